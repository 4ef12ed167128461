# What `cmake --install` and the Debian package hold. docs/install.md describes the layout.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/kiln)

foreach(name rasterizer shading stages header_writer effects cli)
  set_target_properties(kiln_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS kiln_${name} EXPORT kilnRasterizerTargets ARCHIVE DESTINATION lib)
endforeach()
install(TARGETS kiln EXPORT kilnTargets ARCHIVE DESTINATION lib)
foreach(part kilnRasterizerTargets kilnTargets)
  install(EXPORT ${part} NAMESPACE kiln:: DESTINATION ${package_folder})
endforeach()
if(TARGET kiln_studio)
  install(TARGETS kiln_studio)
endif()

install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake)
install(FILES $<TARGET_PROPERTY:kiln_effects,KILN_HEADER> DESTINATION include/kiln)

write_basic_package_version_file(kilnConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY tools/cmake/ DESTINATION ${package_folder} FILES_MATCHING
  PATTERN kilnConfig.cmake PATTERN Kiln*.cmake PATTERN *.in PATTERN *.ld)
install(FILES ${PROJECT_BINARY_DIR}/kilnConfigVersion.cmake DESTINATION ${package_folder})

install(DIRECTORY scenes effects DESTINATION share/kiln PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/kiln)
install(DIRECTORY tools/slurm DESTINATION share/doc/kiln/tools USE_SOURCE_PERMISSIONS)
# The docs and the course's scenes reach these by relative paths.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/doc-links)
foreach(folder scenes effects)
  file(CREATE_LINK ../../kiln/${folder} ${PROJECT_BINARY_DIR}/doc-links/${folder} SYMBOLIC)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/doc-links/ DESTINATION share/doc/kiln)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/kiln)
install(FILES tools/cli/completion.bash DESTINATION share/bash-completion/completions RENAME kiln)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The kiln project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Assimp is loaded on first use, so the linker does not know of it.
find_package(assimp REQUIRED)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libassimp${assimp_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libhwy-dev")
file(STRINGS tools/packages/build.txt libraries REGEX "^[a-z0-9+.-]+-dev")
list(TRANSFORM libraries REPLACE " .*" "")
list(JOIN libraries ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
