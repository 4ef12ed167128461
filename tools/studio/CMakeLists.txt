find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(kiln_httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

# Gives the target a function, declared in embedded.hpp, that returns the files matching the patterns.
function(embed_files target function)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} embed.cmake VERBATIM COMMAND ${CMAKE_COMMAND}
    -DFUNCTION=${function} "-DFILES=${files}" -DOUTPUT=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  target_sources(${target} PRIVATE ${source})
endfunction()

# This folder handles a few small messages for each frame, and optimising its JSON takes minutes.
add_compile_options(-O0)

add_library(kiln_studio_common STATIC channel.cpp)
target_link_libraries(kiln_studio_common PUBLIC kiln fmt::fmt nlohmann_json::nlohmann_json)

# The worker, which draws, is part of `kiln`.
file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp)
add_library(kiln_studio_worker STATIC ${worker_sources})
embed_files(kiln_studio_worker effect_sources
  ${PROJECT_SOURCE_DIR}/effects/*.cpp ${PROJECT_SOURCE_DIR}/rasterizer/shading/*.hpp)
target_link_libraries(kiln_studio_worker PRIVATE kiln_studio_common)
target_link_libraries(kiln_cli PRIVATE kiln_studio_worker)

# The server is a program of its own, since cpp-httplib loads OpenSSL, which would slow every start of `kiln`.
file(GLOB server_sources CONFIGURE_DEPENDS server/*.cpp)
add_executable(kiln_studio ${server_sources})
embed_files(kiln_studio page_files page/*.html page/*.css page/*.js page/*.svg)
set_target_properties(kiln_studio PROPERTIES OUTPUT_NAME kiln-studio)
target_link_libraries(kiln_studio PRIVATE kiln_studio_common PkgConfig::kiln_httplib)
add_dependencies(kiln_cli kiln_studio)
