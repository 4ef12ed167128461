# find_package(kiln) gives the targets kiln::kiln, kiln::effects and kiln::cli,
# and the functions kiln_add_effects() and kiln_add_golden_tests().
include(CMakeFindDependencyMacro)
foreach(package fmt glm hwy nlohmann_json PkgConfig TBB tomlplusplus)
  find_dependency(${package})
endforeach()
pkg_check_modules(isal REQUIRED QUIET IMPORTED_TARGET libisal)
pkg_check_modules(tinygltf REQUIRED QUIET IMPORTED_TARGET tinygltf)
pkg_check_modules(tinyobjloader REQUIRED QUIET IMPORTED_TARGET tinyobjloader_double)

include(${CMAKE_CURRENT_LIST_DIR}/kilnTargets.cmake)
get_filename_component(_kiln_root ${CMAKE_CURRENT_LIST_DIR}/../../../include/kiln ABSOLUTE)
set_target_properties(kiln::shading PROPERTIES KILN_ROOT ${_kiln_root})
include(${CMAKE_CURRENT_LIST_DIR}/KilnModules.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/KilnGoldenTests.cmake)
