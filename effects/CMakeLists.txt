file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kiln_add_effects(kiln_effects FUNCTION builtin_effects SOURCES ${sources})
add_library(kiln::effects ALIAS kiln_effects)
