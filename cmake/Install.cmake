# The relocatable CMake package, and the Debian package made of it. Each library installs itself in tactus_library.
include(cmake/Version.cmake)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tactus)
tactus_write_version_file(${PROJECT_BINARY_DIR} ${PROJECT_VERSION})
install(EXPORT TactusTargets NAMESPACE Tactus:: DESTINATION ${package_dir})
if(tactus_has_graphics)
  install(EXPORT TactusGraphicsTargets NAMESPACE Tactus:: DESTINATION ${package_dir})
endif()
configure_file(cmake/TactusConfig.cmake.in TactusConfig.cmake @ONLY)
install(FILES cmake/Dependencies.cmake cmake/WithoutGraphics.cmake cmake/Package.cmake cmake/CopyAssets.cmake
  cmake/Ship.cmake ${PROJECT_BINARY_DIR}/TactusConfig.cmake ${PROJECT_BINARY_DIR}/TactusConfigVersion.cmake DESTINATION ${package_dir})
install(FILES LICENSE docs/licences.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tactus)
install(DIRECTORY ${licences_folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/tactus)

# A copy for another target brings the toolchain file with which a project finds it.
if(TACTUS_TARGET)
  install(DIRECTORY cmake/cross DESTINATION ${package_dir} USE_SOURCE_PERMISSIONS PATTERN libraries EXCLUDE)
  file(CONFIGURE OUTPUT toolchain.cmake @ONLY CONTENT [[
list(APPEND CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_LIST_DIR}")
include("${CMAKE_CURRENT_LIST_DIR}/@package_dir@/cross/@TACTUS_TARGET@.cmake")
]])
  install(FILES ${PROJECT_BINARY_DIR}/toolchain.cmake DESTINATION .)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME tactus)
  set(CPACK_PACKAGE_CONTACT "The Tactus project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  # The libraries are static, so an app links their dependencies itself.
  get_property(linked_packages GLOBAL PROPERTY TACTUS_DEBIAN_PACKAGES)
  list(JOIN linked_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, libegl1, libgl1, libgl1-mesa-dri, libgtest-dev, fonts-dejavu-core")
  include(CPack)
endif()
