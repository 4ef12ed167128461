# Which of kiln's files others need. These functions run in scripts, so their answers are never stale.
cmake_policy(VERSION 3.25)

# The given files, and all under `root` that they include, directly or not. Paths are from `root`.
function(kiln_with_included_files root result)
  set(waiting ${ARGN})
  set(found "")
  while(waiting)
    list(POP_FRONT waiting file)
    if(file IN_LIST found OR NOT EXISTS ${root}/${file})
      continue()
    endif()
    list(APPEND found ${file})
    file(STRINGS ${root}/${file} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    list(APPEND waiting ${includes})
  endwhile()
  list(SORT found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# What a user's shader is compiled with: <kiln/effect.hpp> and a few sources.
function(kiln_shader_runtime_files root result)
  file(GLOB sources RELATIVE ${root} ${root}/rasterizer/shading/[!.]*.cpp)
  kiln_with_included_files(${root} files rasterizer/include/kiln/effect.hpp rasterizer/core/math.cpp ${sources})
  set(${result} ${files} PARENT_SCOPE)
endfunction()
