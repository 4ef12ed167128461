# find_package(kiln) gives the targets kiln::kiln, kiln::rasterizer, kiln::effects and kiln::cli, and the
# functions kiln_add_effects() and kiln_add_golden_tests().
# find_package(kiln COMPONENTS rasterizer) leaves out kiln::kiln, and so needs fewer libraries.
include(CMakeFindDependencyMacro)

# As find_dependency(), this leaves the file with kiln not found if the library is missing.
macro(_kiln_find_module name module)
  pkg_check_modules(kiln_${name} QUIET IMPORTED_TARGET ${module})
  if(NOT kiln_${name}_FOUND)
    set(kiln_NOT_FOUND_MESSAGE "kiln needs ${module}, which pkg-config did not find.")
    set(kiln_FOUND FALSE)
    return()
  endif()
endmacro()

foreach(_kiln_component IN LISTS kiln_FIND_COMPONENTS)
  if(NOT _kiln_component STREQUAL "rasterizer" AND kiln_FIND_REQUIRED_${_kiln_component})
    set(kiln_NOT_FOUND_MESSAGE "kiln has no component '${_kiln_component}'; its only one is 'rasterizer'.")
    set(kiln_FOUND FALSE)
    return()
  endif()
endforeach()

foreach(_kiln_package fmt glm hwy PkgConfig TBB tinyexr)
  find_dependency(${_kiln_package})
endforeach()
_kiln_find_module(isal libisal)
set(_kiln_parts kilnRasterizerTargets)

if(NOT kiln_FIND_COMPONENTS STREQUAL "rasterizer")
  find_dependency(tomlplusplus)
  _kiln_find_module(tinygltf tinygltf)
  _kiln_find_module(tinyobjloader tinyobjloader_double)
  list(APPEND _kiln_parts kilnTargets)
endif()

foreach(_kiln_part IN LISTS _kiln_parts ITEMS KilnModules KilnGoldenTests)
  include(${CMAKE_CURRENT_LIST_DIR}/${_kiln_part}.cmake)
endforeach()
get_filename_component(_kiln_root ${CMAKE_CURRENT_LIST_DIR}/../../../include/kiln ABSOLUTE)
set_target_properties(kiln::shading PROPERTIES KILN_ROOT ${_kiln_root})
set(kiln_rasterizer_FOUND TRUE)
