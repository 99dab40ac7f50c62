cmake_minimum_required(VERSION 3.25)
project(Tactus VERSION 0.1.0 DESCRIPTION "An SDK for real-time 3D physics apps with exact time" LANGUAGES C CXX)

option(TACTUS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TACTUS_BUILD_DEMOS "Build the demos" ${PROJECT_IS_TOP_LEVEL})
option(TACTUS_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TACTUS_STRICT "Turn warnings on, as errors" OFF)
set(TACTUS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Targets.cmake)

foreach(folder IN ITEMS core physics render scene runner app)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(TACTUS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
