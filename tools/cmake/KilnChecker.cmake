# Runs rasterizer/checker/ on a target of effects. A mistake stops the build; otherwise each variant is compiled
# with the header of facts that the checker writes.
include_guard(GLOBAL)

function(_kiln_check_effects target trust_reads)
  set(facts ${CMAKE_CURRENT_BINARY_DIR}/${target}.facts.hpp)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(WARNING "${target} is not checked for mistakes; for that, set CMAKE_CROSSCOMPILING_EMULATOR.")
    set(inputs everything)
    if(trust_reads)
      set(inputs nothing)
    endif()
    file(CONFIGURE OUTPUT ${facts} @ONLY CONTENT [[
namespace kiln::glsl::detail {
inline bool has_nested_exits() { return true; }
inline InputsOf named_inputs(std::string_view) { return [](const Object&) { return Reads::@inputs@; }; }
}
]])
    add_custom_target(${target}_checked)
  else()
    # With -E, these "objects" are the preprocessor's output.
    set(expanded ${target}_expanded)
    _kiln_add_objects(${expanded} portable ${ARGN})
    target_compile_options(${expanded} PRIVATE -E -w -DKILN_CHECKING)
    set_target_properties(${expanded} PROPERTIES EXPORT_COMPILE_COMMANDS OFF CXX_CLANG_TIDY "" UNITY_BUILD OFF)
    add_custom_command(OUTPUT ${facts}
      COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:kiln::check_shaders> ${facts}.new
              $<$<BOOL:${trust_reads}>:--trust-reads> $<TARGET_OBJECTS:${expanded}>
      COMMAND ${CMAKE_COMMAND} -E copy_if_different ${facts}.new ${facts}
      DEPENDS kiln::check_shaders ${expanded} $<TARGET_OBJECTS:${expanded}>
      COMMENT "Checking ${target}" COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${target}_checked DEPENDS ${facts})
  endif()

  kiln_variants(TRUE variants)
  foreach(variant IN LISTS variants)
    add_dependencies(${target}_${variant} ${target}_checked)
    target_compile_definitions(${target}_${variant} PRIVATE KILN_SOURCE_FACTS="${facts}")
  endforeach()
endfunction()
