find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kiln_cli ${sources})
add_executable(kiln::cli ALIAS kiln_cli)
set_target_properties(kiln_cli PROPERTIES OUTPUT_NAME kiln)
target_link_libraries(kiln_cli PRIVATE kiln kiln_effects CLI11::CLI11 fmt::fmt TBB::tbb)

# Optimising CLI11 fully takes longer than the rest of this folder, and gains nothing.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
# This file compiles toml++'s printer from its headers, and prints only a few lines.
set_source_files_properties(toml_text.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(kiln_cli SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
target_precompile_headers(kiln_cli PRIVATE ${kiln_common_headers})
