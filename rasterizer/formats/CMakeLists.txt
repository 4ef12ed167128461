find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(assimp REQUIRED)
pkg_check_modules(kiln_tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)
# The double-precision build keeps the detail of surveyed models, whose coordinates run into the millions.
pkg_check_modules(kiln_tinyobjloader REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader_double)
target_link_libraries(kiln PRIVATE tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PkgConfig::kiln_tinygltf PkgConfig::kiln_tinyobjloader)

# Assimp is not linked but loaded on first use; see polygons/assimp_scene.cpp.
target_include_directories(kiln SYSTEM PRIVATE $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/polygons/assimp_scene.cpp PROPERTIES
  COMPILE_DEFINITIONS KILN_ASSIMP_LIBRARY="$<TARGET_SONAME_FILE:assimp::assimp>")
