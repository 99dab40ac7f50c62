# The same app as it is, as a Debug build of an app would be whatever the libraries' build type, and after an edit.
foreach(probe IN ITEMS probe debug_probe edited_probe)
  add_executable(${probe} probe/main.cc)
endforeach()
add_executable(two_hosts probe/two_hosts.cc)
foreach(probe IN ITEMS probe debug_probe edited_probe two_hosts)
  tactus_build_options(${probe})
  target_compile_options(${probe} PRIVATE -O0)
  target_link_libraries(${probe} PRIVATE Tactus::app)
  set_target_properties(${probe} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/tests/bin)
endforeach()
target_compile_definitions(debug_probe PRIVATE TACTUS_DEBUG_APP)
target_compile_definitions(edited_probe PRIVATE PROBE_EDITED)

# Xlib plays the desktop, which asks a window to close and sets the screen's density.
find_library(TACTUS_LIBRARY_X11 X11 REQUIRED)

tactus_tests(app Tactus::tactus TactusDep::json ${TACTUS_LIBRARY_X11})
set_source_files_properties(x_server.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(app_tests probe debug_probe edited_probe two_hosts tactus_command)
target_compile_definitions(app_tests PRIVATE PROBE="$<TARGET_FILE:probe>" DEBUG_PROBE="$<TARGET_FILE:debug_probe>"
  TWO_HOSTS="$<TARGET_FILE:two_hosts>"
  EDITED_PROBE="$<TARGET_FILE:edited_probe>" TACTUS_COMMAND="$<TARGET_FILE:tactus_command>")
