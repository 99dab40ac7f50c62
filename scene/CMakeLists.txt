tactus_library(scene)
target_link_libraries(tactus_scene
  PUBLIC Tactus::physics Tactus::render
  PRIVATE TactusDep::tinygltf $<BUILD_INTERFACE:TactusDep::json>)
