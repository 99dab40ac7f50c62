tactus_library(scene)
target_link_libraries(tactus_scene
  PUBLIC Tactus::physics Tactus::render
  PRIVATE $<BUILD_INTERFACE:TactusDep::json>)
