# A project that can do without kiln. It fails unless kiln is found just when EXPECTED says.
cmake_minimum_required(VERSION 3.25)
project(optional CXX)

find_package(kiln QUIET COMPONENTS ${COMPONENTS})
if((kiln_FOUND AND NOT EXPECTED) OR (EXPECTED AND NOT kiln_FOUND))
  message(FATAL_ERROR "kiln_FOUND is '${kiln_FOUND}'")
endif()

if(kiln_FOUND)
  file(TOUCH ${PROJECT_BINARY_DIR}/empty.cpp)
  add_executable(app ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(app PRIVATE kiln::rasterizer kiln::effects)
elseif(TARGET kiln::rasterizer)
  message(FATAL_ERROR "kiln was not found, but left targets behind")
endif()
