target_include_directories(test_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
