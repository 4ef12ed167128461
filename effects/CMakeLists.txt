file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# tests/effects/ draws each of these with every input too, which proves its `reads`.
kiln_add_effects(kiln_effects FUNCTION builtin_effects TRUST_READS SOURCES ${sources})
add_library(kiln::effects ALIAS kiln_effects)
