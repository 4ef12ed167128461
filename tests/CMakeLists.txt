find_package(Catch2 REQUIRED)

# Tests spend their time in the library, so their own code is compiled for a quick build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC kiln Catch2::Catch2)
target_precompile_headers(test_support PRIVATE <tests/support/catch.hpp> <filesystem> <functional> <random>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KILN_BINARY_DIR="${PROJECT_BINARY_DIR}")

# The files tests/NAME/*_test.cpp make the program test_NAME. That folder's CMakeLists.txt may add to it.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    target_precompile_headers(test_${folder} REUSE_FROM test_support)
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
  file(GLOB folder_list CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
  if(folder_list)
    include(${folder_list})
  endif()
endforeach()

# These are compiled by `kiln --shader` or by another project. Listing them here lets clang-tidy read them.
file(GLOB_RECURSE unbuilt_shaders CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/docs/*.cpp ${PROJECT_SOURCE_DIR}/tools/bench/workloads/*.cpp install/consumer/halves.cpp)
_kiln_add_objects(unbuilt_shaders portable ${unbuilt_shaders})
add_library(unbuilt_consumer OBJECT EXCLUDE_FROM_ALL install/consumer/consumer.cpp)
target_link_libraries(unbuilt_consumer PRIVATE kiln Catch2::Catch2)
