pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(kiln SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kiln PRIVATE PkgConfig::isal)
