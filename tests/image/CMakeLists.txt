target_include_directories(test_image SYSTEM PRIVATE ${KILN_STB_INCLUDE_DIR})
register_apart(image data)
