add_test(NAME sealed_modules
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/sealed_modules.sh ${CMAKE_NM} ${CMAKE_OBJDUMP}
          $<TARGET_FILE:kiln> $<TARGET_FILE:kiln_rasterizer> $<TARGET_FILE:kiln_stages> $<TARGET_FILE:kiln_effects>)
