tactus_library(app)
target_link_libraries(tactus_app PUBLIC Tactus::runner TactusDep::imgui
  PRIVATE TactusDep::glfw $<BUILD_INTERFACE:TactusDep::cli11>)
target_compile_definitions(tactus_app PRIVATE TACTUS_VERSION="${Tactus_VERSION}")

# What an app links. The generator expression is evaluated in the app's own build, whatever the library's was.
add_library(tactus_sdk INTERFACE)
add_library(Tactus::tactus ALIAS tactus_sdk)
set_target_properties(tactus_sdk PROPERTIES EXPORT_NAME tactus)
target_link_libraries(tactus_sdk INTERFACE tactus_app)
target_compile_definitions(tactus_sdk INTERFACE $<$<CONFIG:Debug>:TACTUS_DEBUG_APP>)

if(TACTUS_INSTALL)
  install(TARGETS tactus_sdk EXPORT TactusTargets)
endif()
if(PROJECT_IS_TOP_LEVEL OR TACTUS_INSTALL)
  add_subdirectory(command)
endif()
