kiln_add_effects(probe_effects SOURCES ${CMAKE_CURRENT_LIST_DIR}/probes.cpp)
target_link_libraries(test_inspect PRIVATE kiln_effects probe_effects)
