# A project that adds kiln's source, and fails if that changes its variables or its directory's flags.
cmake_minimum_required(VERSION 3.25)
project(parent CXX)
enable_testing()

# "NAME=VALUE" for all that this directory can see.
function(describe result)
  get_cmake_property(variables VARIABLES)
  list(FILTER variables EXCLUDE REGEX "^(ARG[CNV].*|CMAKE_CURRENT_FUNCTION.*|before|result)$")
  foreach(name IN LISTS variables)
    string(REGEX REPLACE "[][;]" " " value "${${name}}")
    list(APPEND described "${name}=${value}")
  endforeach()
  foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    list(APPEND described "${name}=${value}")
  endforeach()
  set(${result} ${described} PARENT_SCOPE)
endfunction()

# Whoever uses pkg-config first makes its cache entries.
find_package(PkgConfig REQUIRED)
describe(before)
include(FetchContent)
FetchContent_Declare(kiln SOURCE_DIR ${KILN_SOURCE})
FetchContent_MakeAvailable(kiln)
describe(changed)

list(REMOVE_ITEM changed ${before})
list(FILTER changed EXCLUDE REGEX "^[^=]*(kiln|KILN)[^=]*=")
# Where find_package() found each library, and the notes that CMake's own modules keep.
list(FILTER changed EXCLUDE REGEX "^([A-Za-z0-9_]+_DIR=.*/cmake|__cmake_|FETCHCONTENT_|FIND_PACKAGE_|prefix_result=)")
if(changed)
  list(JOIN changed "\n  " changed)
  message(FATAL_ERROR "kiln changed:\n  ${changed}")
endif()

file(TOUCH ${PROJECT_BINARY_DIR}/own.cpp)
add_library(own OBJECT ${PROJECT_BINARY_DIR}/own.cpp)
