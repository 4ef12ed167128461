if(TARGET kiln_cli AND EXISTS ${PROJECT_SOURCE_DIR}/scenes)
  kiln_add_golden_tests(scenes SCENES ${PROJECT_SOURCE_DIR}/scenes)
endif()
