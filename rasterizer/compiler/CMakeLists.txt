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

function(_kiln_configure_toolchain source)
  _kiln_write_shader_flags(generated/variant_flags.inc)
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
target_link_libraries(kiln PRIVATE PkgConfig::isal ${CMAKE_DL_LIBS})
