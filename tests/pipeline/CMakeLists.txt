kiln_add_effects(pipeline_test_effects SOURCES ${CMAKE_CURRENT_LIST_DIR}/effects/show.cpp)
target_sources(test_pipeline PRIVATE ${CMAKE_CURRENT_LIST_DIR}/fixture.cpp ${CMAKE_CURRENT_LIST_DIR}/oracle.cpp)
find_package(TBB REQUIRED)
target_link_libraries(test_pipeline PRIVATE kiln_effects pipeline_test_effects TBB::tbb)
# The oracle is slow on purpose, and here the tests do spend their time in their own code.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/oracle.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
