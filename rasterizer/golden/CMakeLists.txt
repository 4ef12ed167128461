# The report's style and script are ordinary files, which become strings in the library.
foreach(kind css js)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/report.${kind} text)
  file(CONFIGURE OUTPUT generated/report.${kind}.inc CONTENT "R\"kiln(@text@)kiln\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/report.${kind})
endforeach()
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/report.cpp
  APPEND PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

include(${PROJECT_SOURCE_DIR}/tools/cmake/KilnGoldenTests.cmake)
