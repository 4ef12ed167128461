# A library of its own, since effects are checked before they are compiled and should not wait for all of kiln.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(kiln_checker STATIC ${sources})
set_target_properties(kiln_checker PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(kiln_checker PUBLIC cxx_std_20)
target_include_directories(kiln_checker PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

add_executable(kiln_check_shaders ${PROJECT_SOURCE_DIR}/tools/cmake/check_shaders.cpp)
add_executable(kiln::check_shaders ALIAS kiln_check_shaders)
set_target_properties(kiln_check_shaders PROPERTIES OUTPUT_NAME kiln-check-shaders)
target_link_libraries(kiln_check_shaders PRIVATE kiln_checker)
