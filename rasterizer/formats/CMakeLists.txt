find_package(tomlplusplus REQUIRED)
target_link_libraries(kiln PRIVATE tomlplusplus::tomlplusplus)
