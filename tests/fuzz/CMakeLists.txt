# NAME_fuzzer.cpp makes the program fuzz_NAME. tools/fuzz runs them.
set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE ${here} ${here}/*_fuzzer.cpp)

add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL ${here}/exercise.cpp support/paths.cpp support/skip.cpp)
add_library(fuzz_text OBJECT EXCLUDE_FROM_ALL ${here}/mutate_text.cpp)
target_link_libraries(fuzz_support PUBLIC kiln kiln_effects)

foreach(source IN LISTS fuzzers)
  string(REPLACE _fuzzer.cpp "" name ${source})
  add_executable(fuzz_${name} ${here}/${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)

  if(KILN_BUILD_FUZZERS)
    # Enough to show that it still works: its seeds once each, or else a few inputs of its own.
    file(GLOB inputs CONFIGURE_DEPENDS ${here}/seeds/${name}/*)
    if(NOT inputs)
      set(inputs -runs=200 -seed=1)
    endif()
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${inputs})
  else()
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL TRUE) # clang-tidy still reads it.
  endif()
endforeach()

foreach(name scene gltf polygons)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_text)
endforeach()
