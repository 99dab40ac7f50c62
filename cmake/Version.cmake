include(CMakePackageConfigHelpers)

# Writes what find_package asks of a release. Each keeps all of the ones before it, so any newer one will do.
function(tactus_write_version_file folder version)
  write_basic_package_version_file(${folder}/TactusConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
endfunction()
