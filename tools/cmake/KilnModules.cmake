# Code that uses Float, Int and Mask is compiled once for each instruction set and chosen at run time.
#
# Each variant is linked into one object and sealed: every symbol but its entry point is made private, and its
# static initialisers wait until it is opened. So the linker cannot hand an AVX-512 copy of a shared inline
# function to other code, and no AVX-512 instruction runs at start-up.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/KilnChecker.cmake)

# kiln_add_effects(TARGET [FUNCTION name] [TRUST_READS] SOURCES file...)
#
# Makes a static library of effect files, and its header TARGET.hpp. That has a struct of parameters for each effect,
# in the namespace TARGET. It also declares, under the target's name unless FUNCTION gives another,
#   namespace kiln { const EffectCode* name(Variant); }
# which EffectLibrary::add takes. With TRUST_READS, no input is added to an effect's `reads`.
function(kiln_add_effects target)
  cmake_parse_arguments(PARSE_ARGV 1 arg TRUST_READS FUNCTION SOURCES)
  if(NOT arg_FUNCTION)
    set(arg_FUNCTION ${target})
  endif()
  kiln_add_module(${target} FUNCTION ${arg_FUNCTION} RETURNS EffectCode EFFECTS SOURCES ${arg_SOURCES})
  target_link_libraries(${target} PUBLIC kiln::rasterizer)
  _kiln_check_effects(${target} ${arg_TRUST_READS} ${arg_SOURCES})
  _kiln_add_effects_header(${target} ${arg_FUNCTION})
endfunction()

# Only the compiled effects know their parameters, so a program that is linked with them writes the header.
function(_kiln_add_effects_header target function)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.header)
  set(header ${folder}/${target}.hpp)
  file(MAKE_DIRECTORY ${folder})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
  set_target_properties(${target} PROPERTIES KILN_HEADER ${header})
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    file(CONFIGURE OUTPUT ${header} CONTENT "#error \"To write this header, set CMAKE_CROSSCOMPILING_EMULATOR.\"\n")
    return()
  endif()

  set(writer ${target}_header_writer)
  add_executable(${writer} EXCLUDE_FROM_ALL
    $<TARGET_OBJECTS:${target}_portable> $<TARGET_OBJECTS:kiln_runtime_portable>)
  set_target_properties(${writer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} LINKER_LANGUAGE CXX)
  target_link_libraries(${writer} PRIVATE kiln::header_writer kiln::shading)
  # An effect may use what its program defines. The writer runs no shader, and needs none of that.
  target_link_options(${writer} PRIVATE -no-pie LINKER:--unresolved-symbols=ignore-in-object-files)
  add_custom_command(OUTPUT ${header}
    COMMAND ${writer} ${header}.new ${target} ${function}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${header}.new ${header}
    DEPENDS ${writer} COMMENT "Writing ${target}.hpp" VERBATIM)
  target_sources(${target} PRIVATE ${header})
endfunction()

# The compiler flags of a variant such as avx2 or avx2_traced. rasterizer/core/isa.cpp checks for the same features.
function(kiln_variant_flags variant result)
  # Modules never use the C library's trigonometry or exponentials, not even to fold constants.
  set(flags -ffp-contract=off -fno-fast-math -fno-math-errno -fno-lto -fvisibility=hidden)
  foreach(name sin cos tan asin acos atan atan2 exp exp2 log log2 log10 pow sinh cosh tanh)
    list(APPEND flags -fno-builtin-${name} -fno-builtin-${name}f)
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(APPEND flags -fno-gnu-unique -Wno-psabi --param=sra-max-scalarization-size-Ospeed=2048)
  endif()

  set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mf16c -DHWY_DISABLE_PCLMUL_AES -DHWY_COMPILE_ONLY_STATIC)
  if(variant MATCHES "^avx512")
    list(APPEND flags ${avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd -mtune=icelake-server
         -mprefer-vector-width=512)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # GCC 12 warns about its own AVX-512 header, and copies vectors in halves, which stalls the next load.
      list(APPEND flags -Wno-uninitialized -Wno-maybe-uninitialized -mmove-max=512 -mstore-max=512)
    endif()
  elseif(variant MATCHES "^avx2")
    list(APPEND flags ${avx2} -mtune=icelake-server)
  elseif(variant MATCHES "^neon")
    # The second keeps Highway 1.0 from asking for the cryptography extension, which some processors lack.
    list(APPEND flags -DHWY_COMPILE_ONLY_STATIC -DTOOLCHAIN_MISS_SYS_AUXV_H)
  else()
    # Highway distrusts its emulation under GCC 12.2 for a fault in alias analysis, so that is turned off.
    list(APPEND flags -DHWY_COMPILE_ONLY_EMU128 -DHWY_BROKEN_EMU128=0 -fno-strict-aliasing)
  endif()
  if(variant MATCHES "_traced$")
    list(APPEND flags -DKILN_TRACED)
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# The variants for this processor. AVX-512 machines trace with AVX2.
function(kiln_variants traced result)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(variants avx512 avx2 portable)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(variants neon portable)
  else()
    set(variants portable)
  endif()
  if(traced)
    list(TRANSFORM variants APPEND _traced OUTPUT_VARIABLE traced_variants)
    list(REMOVE_ITEM traced_variants avx512_traced)
    list(APPEND variants ${traced_variants})
  endif()
  set(${result} ${variants} PARENT_SCOPE)
endfunction()

function(_kiln_add_objects target variant)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  kiln_variant_flags(${variant} flags)
  target_compile_options(${target} PRIVATE ${flags})
  target_link_libraries(${target} PRIVATE kiln::shading)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# kiln_add_module(TARGET FUNCTION name RETURNS Type [EFFECTS] SOURCES file...)
#
# The function returns what the variant's kiln_module_contents() returns, or null for a variant that is not built.
function(kiln_add_module target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EFFECTS "FUNCTION;RETURNS" SOURCES)
  get_target_property(root kiln::shading KILN_ROOT)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  kiln_variants(${arg_EFFECTS} variants)
  set(shared_header "<rasterizer/shading/common.hpp>")
  if(arg_EFFECTS)
    set(shared_header "<kiln/effect.hpp>")
  endif()

  foreach(variant IN LISTS variants)
    _kiln_add_objects(${target}_${variant} ${variant} ${arg_SOURCES} ${root}/rasterizer/simd/open_module.cpp)
    set(parts ${target}_${variant})
    # Parsing the headers takes most of each file's time.
    list(LENGTH arg_SOURCES source_count)
    if(source_count GREATER 3)
      target_precompile_headers(${target}_${variant} PRIVATE ${shared_header})
    endif()
    if(arg_EFFECTS)
      if(NOT TARGET kiln_runtime_${variant})
        file(GLOB runtime CONFIGURE_DEPENDS ${root}/rasterizer/shading/*.cpp)
        _kiln_add_objects(kiln_runtime_${variant} ${variant} ${runtime})
      endif()
      list(APPEND parts kiln_runtime_${variant})
    endif()

    list(TRANSFORM parts REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,EXCLUDE,[.][gp]ch$>" OUTPUT_VARIABLE objects)
    set(entry kiln_open_${arg_FUNCTION}_${variant})
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${target}.${variant}.o)
    add_custom_command(OUTPUT ${sealed}
      COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -fuse-ld=bfd -T ${here}/seal_module.ld -o ${sealed} ${objects}
      COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol kiln_open_module ${sealed}
      COMMAND ${CMAKE_OBJCOPY} --redefine-sym kiln_open_module=${entry} ${sealed}
      DEPENDS ${parts} ${objects} ${here}/seal_module.ld
      COMMENT "Sealing ${target} for ${variant}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND sealed_objects ${sealed})

    string(REGEX REPLACE "^([a-z0-9]+)_traced$" "Isa::\\1 && variant.traced" test ${variant})
    string(REGEX REPLACE "^([a-z0-9]+)$" "Isa::\\1 && !variant.traced" test "${test}")
    string(APPEND DECLARATIONS "extern \"C\" const void* ${entry}();\n")
    string(APPEND CHOICES "  if (variant.isa == ${test}) contents = ${entry}();\n")
  endforeach()

  configure_file(${here}/choose_variant.cpp.in ${target}.cpp @ONLY)
  add_library(${target} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp ${sealed_objects})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${root})
  target_compile_features(${target} PRIVATE cxx_std_20)
  # Only Highway's assertions need its library.
  target_link_libraries(${target} PRIVATE $<$<NOT:$<CONFIG:Release>>:kiln::shading>)
endfunction()
