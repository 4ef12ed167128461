find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)

set(include_folders
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>
  $<INSTALL_INTERFACE:include/kiln>)

# What code needs that is compiled once per instruction set. It uses Highway's headers and not its library.
add_library(kiln_shading INTERFACE)
add_library(kiln::shading ALIAS kiln_shading)
set_target_properties(kiln_shading PROPERTIES KILN_ROOT ${PROJECT_SOURCE_DIR})
target_compile_features(kiln_shading INTERFACE cxx_std_20)
target_include_directories(kiln_shading INTERFACE ${include_folders})
target_link_libraries(kiln_shading INTERFACE hwy::hwy)

file(GLOB stage_sources CONFIGURE_DEPENDS stages/*.cpp)
kiln_add_module(kiln_stages FUNCTION stages_for RETURNS Stages SOURCES ${stage_sources})

add_subdirectory(checker)

# Linked with each target of effects, to write that target's header.
add_library(kiln_header_writer STATIC ${PROJECT_SOURCE_DIR}/tools/cmake/header_writer.cpp)
add_library(kiln::header_writer ALIAS kiln_header_writer)
target_include_directories(kiln_header_writer PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kiln_header_writer PRIVATE -O0)

# An archive of every source in the folders. A folder's own CMakeLists.txt adds what it depends on.
function(_kiln_add_archive target)
  add_library(${target} STATIC)
  # Nothing replaces these functions at load time, so code for a shared library can inline them as a program's does.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_link_libraries(${target} PRIVATE fmt::fmt TBB::tbb ${CMAKE_DL_LIBS})
  target_precompile_headers(${target} PRIVATE ${kiln_common_headers} <tbb/parallel_for.h>)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    file(GLOB folder_list CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
    if(folder_list)
      include(${folder_list})
    endif()
  endforeach()
endfunction()

# From scenes and draw lists in memory to images.
_kiln_add_archive(kiln_rasterizer core platform image pipeline scene)
add_library(kiln::rasterizer ALIAS kiln_rasterizer)
target_compile_features(kiln_rasterizer PUBLIC cxx_std_20)
target_include_directories(kiln_rasterizer PUBLIC ${include_folders})
# A multiply and an add that the compiler fuses on one machine only would change pixels.
target_compile_options(kiln_rasterizer PUBLIC -ffp-contract=off)
target_link_libraries(kiln_rasterizer PUBLIC glm::glm PRIVATE kiln_stages)

# The same with the shader compiler, the loaders and the reports.
_kiln_add_archive(kiln compiler formats inspect golden)
add_library(kiln::kiln ALIAS kiln)
target_link_libraries(kiln PUBLIC kiln_rasterizer PRIVATE kiln_checker)
