/* Dissolves the groups through which the linker shares inline functions, and moves the static initialisers
   to where rasterizer/simd/open_module.cpp runs them. */
FORCE_GROUP_ALLOCATION
SECTIONS {
  .data.rel.ro.kiln_initialisers : ALIGN(8) {
    *(.data.rel.ro.kiln_initialisers)
    kiln_initialisers_begin = .;
    KEEP(*(.init_array))
    kiln_initialisers_end = .;
  }
}
