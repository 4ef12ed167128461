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

kiln_add_effects(my_effects SOURCES halves.cpp)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE my_effects Catch2::Catch2)
