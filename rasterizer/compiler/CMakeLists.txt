# Users' shaders get the flags of the built-in effects, for either family of compiler.
function(_kiln_write_shader_flags file)
  kiln_variants(TRUE variants)
  foreach(CMAKE_CXX_COMPILER_ID GNU Clang)
    foreach(variant IN LISTS variants)
      kiln_variant_flags(${variant} flags)
      list(JOIN flags " " flags)
      string(APPEND rows "{\"${CMAKE_CXX_COMPILER_ID}\", \"${variant}\", \"${flags}\"},\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "${rows}")
endfunction()

# What a shader is compiled with. kiln keeps a copy, to notice when the files no longer match it.
function(_kiln_embed_runtime_files output)
  set(patterns include/kiln/*.hpp core/*.?pp simd/*.hpp shading/*.?pp)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/rasterizer/)
  file(GLOB candidates CONFIGURE_DEPENDS ${patterns})
  list(FILTER candidates EXCLUDE REGEX "/\\.[^/]*$") # An editor's lock files.
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_runtime_files.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${candidates} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output} -P ${script})
  target_sources(kiln PRIVATE ${output})
endfunction()

function(_kiln_configure_toolchain source)
  _kiln_write_shader_flags(generated/variant_flags.inc)
  _kiln_embed_runtime_files(${CMAKE_CURRENT_BINARY_DIR}/generated/runtime_files.inc)
  get_target_property(highway hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
  list(GET highway 0 highway)
  if(highway STREQUAL /usr/include OR NOT highway)
    set(highway "") # Naming the compiler's own folder would break its #include_next.
  endif()
  set_property(SOURCE ${source} PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS
    KILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KILN_HIGHWAY_DIR="${highway}")
endfunction()

_kiln_configure_toolchain(${CMAKE_CURRENT_LIST_DIR}/toolchain.cpp)
