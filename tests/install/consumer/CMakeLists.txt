# A project that uses kiln from outside, as docs/install.md describes. tests/install/run builds it.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(KILN_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(kiln GIT_REPOSITORY ${KILN_GIT_URL} GIT_TAG ${KILN_GIT_TAG})
  FetchContent_MakeAvailable(kiln)
else()
  find_package(kiln REQUIRED)
endif()
find_package(Catch2 REQUIRED)

# The script `build` copies the programs of docs/library.md to this folder.
set(guide ${PROJECT_BINARY_DIR}/guide)

kiln_add_effects(my_effects SOURCES ${guide}/stripes.cpp halves.cpp)

add_executable(triangle ${guide}/triangle.cpp)
target_link_libraries(triangle PRIVATE kiln::rasterizer my_effects)
add_executable(check_triangle check_triangle.cpp)
target_link_libraries(check_triangle PRIVATE kiln::rasterizer)

add_executable(from_memory ${guide}/from_memory.cpp)
target_link_libraries(from_memory PRIVATE kiln::rasterizer kiln::effects)

# This program, main() and all, lies in a shared library with every part of kiln.
add_library(shared SHARED ${guide}/from_file.cpp)
target_link_libraries(shared PRIVATE kiln::kiln kiln::effects)
target_link_options(shared PRIVATE LINKER:-z,defs,-z,text)
set_property(TARGET shared PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,kiln::kiln,kiln::rasterizer)
file(TOUCH ${guide}/empty.cpp)
add_executable(from_file ${guide}/empty.cpp)
target_link_libraries(from_file PRIVATE shared)

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE kiln::kiln kiln::effects my_effects Catch2::Catch2)
