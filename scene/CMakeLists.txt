tactus_library(scene)
target_link_libraries(tactus_scene
  PUBLIC Tactus::physics Tactus::render
  PRIVATE $<BUILD_INTERFACE:TactusDep::json>)
tactus_for_web(-O2 sim/body_sync.cc sim/animator.cc graph/scene_graph.cc visual/gatherer.cc visual/still_index.cc)
