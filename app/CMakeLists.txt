# What a program that only simulates links: Headless, and `run` with no window or picture.
tactus_library(headless EXCEPT hosts overlay)
target_link_libraries(tactus_headless PUBLIC Tactus::net PRIVATE $<BUILD_INTERFACE:TactusDep::cli11>)
target_compile_definitions(tactus_headless PRIVATE TACTUS_VERSION="${Tactus_VERSION}" INTERFACE TACTUS_LINKS_HEADLESS)

if(tactus_has_graphics)
  tactus_library(app GRAPHICS hosts overlay)
  target_link_libraries(tactus_app PUBLIC Tactus::headless TactusDep::imgui PRIVATE Tactus::gpu TactusDep::glfw)
  target_compile_definitions(tactus_app PUBLIC TACTUS_LINKS_GRAPHICS)

  # What an app links. The generator expression is evaluated in the app's own build, whatever the library's was.
  add_library(tactus_sdk INTERFACE)
  add_library(Tactus::tactus ALIAS tactus_sdk)
  set_target_properties(tactus_sdk PROPERTIES EXPORT_NAME tactus)
  target_link_libraries(tactus_sdk INTERFACE tactus_app)
  target_compile_definitions(tactus_sdk INTERFACE $<$<CONFIG:Debug>:TACTUS_DEBUG_APP>)
  if(TACTUS_INSTALL)
    install(TARGETS tactus_sdk EXPORT TactusGraphicsTargets)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL OR TACTUS_INSTALL)
  add_subdirectory(command)
endif()
