# kiln_add_golden_tests(NAME SCENES path... [GOLDEN folder] [SHADERS file...] [OPTIONS option...])
#
# Adds a test NAME.SCENE, labelled "golden", that runs `kiln check` on each input, and on each scene file in
# a folder. Its report is golden-reports/NAME.SCENE/index.html in the current build folder.
# `KILN_UPDATE_GOLDENS=1 ctest -L golden` updates the baselines.
function(kiln_add_golden_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GOLDEN" "SCENES;SHADERS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCENES)
    message(FATAL_ERROR "Usage: kiln_add_golden_tests(NAME SCENES path... [GOLDEN folder] [SHADERS file...] [OPTIONS option...])")
  endif()
  set(options ${arg_OPTIONS})
  if(arg_GOLDEN)
    list(APPEND options --golden ${arg_GOLDEN})
  endif()
  list(TRANSFORM arg_SHADERS PREPEND --shader=)

  foreach(path IN LISTS arg_SCENES)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    if(IS_DIRECTORY ${path})
      file(GLOB_RECURSE scenes CONFIGURE_DEPENDS RELATIVE ${path} ${path}/*.[tT][oO][mM][lL])
      list(FILTER scenes EXCLUDE REGEX "(^|/)\\.")
      if(NOT scenes)
        message(FATAL_ERROR "kiln_add_golden_tests: there are no scene files in ${path}")
      endif()
    else()
      cmake_path(GET path FILENAME scenes)
      cmake_path(GET path PARENT_PATH path)
    endif()

    foreach(scene IN LISTS scenes)
      cmake_path(REMOVE_EXTENSION scene LAST_ONLY OUTPUT_VARIABLE stem)
      cmake_path(APPEND path ${scene} OUTPUT_VARIABLE file)
      add_test(NAME ${name}.${stem} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMAND kiln::cli check ${file} ${options} ${arg_SHADERS}
                --report ${CMAKE_CURRENT_BINARY_DIR}/golden-reports/${name}.${stem})
      set_tests_properties(${name}.${stem} PROPERTIES
        LABELS golden SKIP_REGULAR_EXPRESSION "\n0 passed, 0 failed, 1 skipped")
    endforeach()
  endforeach()
endfunction()
