find_package(Catch2 REQUIRED)

# Tests spend their time in the library, so their own code is compiled for a quick build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC kiln Catch2::Catch2)
target_precompile_headers(test_support PRIVATE <tests/support/catch.hpp> <filesystem> <functional> <random>)
set(skip_status 77)
set_source_files_properties(support/main.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS KILN_SKIP_STATUS=${skip_status})
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KILN_BINARY_DIR="${PROJECT_BINARY_DIR}")

function(register_cases name folder filter)
  add_test(NAME ${name} COMMAND test_${folder} ${filter} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skip_status} FAIL_REGULAR_EXPRESSION "No tests ran")
endfunction()

# Makes the cases with each tag a test of their own, FOLDER.TAG, so that when they skip the rest still count.
function(register_apart folder)
  foreach(tag IN LISTS ARGN)
    register_cases(${folder}.${tag} ${folder} "[${tag}]")
    set_property(TARGET test_${folder} APPEND_STRING PROPERTY KILN_FILTER "~[${tag}]")
  endforeach()
endfunction()

# The files tests/NAME/*_test.cpp make the program test_NAME. That folder's CMakeLists.txt may add to it.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    target_precompile_headers(test_${folder} REUSE_FROM test_support)
    register_cases(${folder} ${folder} $<TARGET_PROPERTY:test_${folder},KILN_FILTER>)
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
