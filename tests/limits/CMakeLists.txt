# A sanitizer reserves terabytes of addresses, which no cap on memory allows.
if(TARGET kiln_cli AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_dependencies(test_limits kiln_cli)
else()
  set_target_properties(test_limits PROPERTIES EXCLUDE_FROM_ALL TRUE)
  set_tests_properties(limits PROPERTIES DISABLED TRUE)
endif()
