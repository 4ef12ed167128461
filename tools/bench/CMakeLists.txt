find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
find_package(PNG QUIET)
if(NOT TARGET OpenGL::EGL OR NOT PNG_FOUND)
  message(STATUS "No kiln_bench: it needs EGL and libpng, which tools/bench/run installs")
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp gl/*.cpp)
add_executable(kiln_bench ${sources})
target_include_directories(kiln_bench SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kiln_bench PRIVATE kiln kiln_effects CLI11::CLI11 fmt::fmt OpenGL::OpenGL OpenGL::EGL PNG::PNG)
target_compile_definitions(kiln_bench PRIVATE
  KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KILN_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Nothing in this file is timed, and CLI11 is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(kiln_bench PRIVATE ${kiln_common_headers})
