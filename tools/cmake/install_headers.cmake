# A script that installs the public headers, the headers that the docs name, the sources that users' effects are
# compiled with, and whatever those include.
include(${CMAKE_CURRENT_LIST_DIR}/included_files.cmake)

function(_kiln_install_headers root)
  file(GLOB_RECURSE pages ${root}/docs/*.md)
  foreach(page IN LISTS pages)
    file(READ ${page} text)
    string(REGEX MATCHALL "[a-z_]+/[a-z_/]+[.]hpp" names "${text}")
    list(APPEND documented ${names})
  endforeach()
  list(TRANSFORM documented REPLACE "^(rasterizer/)?(.+)" "rasterizer/\\2")

  file(GLOB public RELATIVE ${root} ${root}/rasterizer/include/kiln/*.hpp)
  kiln_shader_runtime_files(${root} runtime)
  kiln_with_included_files(${root} files ${public} ${documented} ${runtime} rasterizer/simd/open_module.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    string(REPLACE rasterizer/include/kiln "" folder ${folder})
    file(INSTALL ${root}/${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/include/kiln/${folder})
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()

cmake_path(SET _kiln_root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
_kiln_install_headers(${_kiln_root})
