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

add_library(kiln STATIC)
add_library(kiln::kiln ALIAS kiln)
target_compile_features(kiln PUBLIC cxx_std_20)
target_include_directories(kiln PUBLIC ${include_folders})
# A multiply and an add that the compiler fuses on one machine only would change pixels.
target_compile_options(kiln PUBLIC -ffp-contract=off)
target_link_libraries(kiln PUBLIC glm::glm PRIVATE kiln_stages fmt::fmt TBB::tbb)
target_precompile_headers(kiln PRIVATE ${kiln_common_headers})

# Every source in these folders is part of the library. A folder's own CMakeLists.txt adds what it depends on.
foreach(folder core platform image pipeline compiler scene formats inspect golden)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(kiln PRIVATE ${sources})
  file(GLOB folder_list CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
  if(folder_list)
    include(${folder_list})
  endif()
endforeach()
