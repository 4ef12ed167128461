add_test(NAME parent_project COMMAND ${CMAKE_CURRENT_LIST_DIR}/parent/check ${PROJECT_SOURCE_DIR})

# The project in consumer/ compiles this. Listing it here lets clang-tidy read it.
add_library(unbuilt_check OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/consumer/check_triangle.cpp)
target_link_libraries(unbuilt_check PRIVATE kiln)
