# These install the build in a scratch folder, and configure projects against that.
if(NOT TACTUS_INSTALL OR TACTUS_SANITIZE)
  return()
endif()

include(${Tactus_SOURCE_DIR}/cmake/Version.cmake)
foreach(version IN ITEMS 0.10.0 1.0.0 2.3.4)
  tactus_write_version_file(${CMAKE_CURRENT_BINARY_DIR}/later/${version} ${version})
  file(TOUCH ${CMAKE_CURRENT_BINARY_DIR}/later/${version}/TactusConfig.cmake)
endforeach()

set(cases Versions Headless)
if(tactus_has_graphics)
  list(APPEND cases Graphics)
endif()
foreach(case IN LISTS cases)
  add_test(NAME Package.${case} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py ${case})
  # Installing writes its manifest in the build folder, so they take turns.
  set_tests_properties(Package.${case} PROPERTIES RESOURCE_LOCK install TIMEOUT 600 ENVIRONMENT
    "TACTUS_BUILD=${Tactus_BINARY_DIR};TACTUS_VERSION=${Tactus_VERSION};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
