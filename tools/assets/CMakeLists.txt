# The art is committed, so this program is built only on request: see tools/assets/refresh.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(kiln_assets EXCLUDE_FROM_ALL ${sources})

find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

target_link_libraries(kiln_assets PRIVATE kiln nlohmann_json::nlohmann_json TBB::tbb)
target_include_directories(kiln_assets SYSTEM PRIVATE ${KILN_STB_INCLUDE_DIR})
