pkg_check_modules(kiln_isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
find_package(tinyexr REQUIRED)
find_path(KILN_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(kiln_rasterizer SYSTEM PRIVATE ${KILN_STB_INCLUDE_DIR})
target_link_libraries(kiln_rasterizer PRIVATE PkgConfig::kiln_isal tinyexr::tinyexr)
# After a precompiled header, GCC 12 cannot build stb_image's SSE2 code without optimisation.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/decode_image.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
