cmake_minimum_required(VERSION 3.25)
set(parent_version "${CMAKE_PROJECT_VERSION}")
project(kiln VERSION 0.2.0 LANGUAGES CXX DESCRIPTION "A tiled, SIMD, multithreaded CPU triangle rasterizer")
if(NOT PROJECT_IS_TOP_LEVEL AND parent_version STREQUAL "")
  # project() hands kiln's version to a parent that has none, whose packages would then bear it.
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

option(KILN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KILN_BUILD_TOOLS "Build the command line and the other programs in tools/" ${PROJECT_IS_TOP_LEVEL})
option(KILN_INSTALL "Install kiln with the project; it needs KILN_BUILD_TOOLS" ${PROJECT_IS_TOP_LEVEL})
option(KILN_BUILD_FUZZERS "Build the programs in tests/fuzz/, which need Clang's libFuzzer" OFF)
option(KILN_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${KILN_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees impossible sizes in "literal" + std::string.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()

# What most files include, and targets of many files therefore precompile.
set(kiln_common_headers <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <span>
    <string> <variant> <vector> <fmt/core.h> <glm/geometric.hpp> <glm/mat4x4.hpp>)

include(tools/cmake/KilnModules.cmake)
add_subdirectory(rasterizer)
add_subdirectory(effects)

if(KILN_BUILD_TOOLS)
  file(GLOB tool_lists CONFIGURE_DEPENDS tools/*/CMakeLists.txt)
  foreach(tool_list IN LISTS tool_lists)
    cmake_path(GET tool_list PARENT_PATH tool)
    add_subdirectory(${tool})
  endforeach()
  if(KILN_INSTALL)
    include(tools/cmake/Install.cmake)
  endif()
endif()

if(KILN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
