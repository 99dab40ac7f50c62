# The relocatable CMake package, and the Debian package made of it. Each library installs itself in tactus_library.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tactus)
# Before 1.0, a new minor version may change the API.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/TactusConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT TactusTargets NAMESPACE Tactus:: DESTINATION ${package_dir})
install(FILES cmake/TactusConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/TactusConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE docs/licences.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tactus)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME tactus)
  set(CPACK_PACKAGE_CONTACT "The Tactus project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  # The libraries are static, so an app links their dependencies itself.
  list(JOIN TACTUS_LINKED_PACKAGES ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, libegl1, libgl1, libgl1-mesa-dri, libgtest-dev, fonts-dejavu-core")
  include(CPack)
endif()
