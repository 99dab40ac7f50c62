tactus_library(scene)
target_link_libraries(tactus_scene
  PUBLIC Tactus::physics Tactus::render
  PRIVATE TactusDep::draco TactusDep::meshoptimizer $<BUILD_INTERFACE:TactusDep::json>)
# So that a program that reads no model links none of Draco.
set_source_files_properties(src/gltf/file/draco.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tactus_for_web(-O2 sim/body_sync.cc sim/animator.cc graph/scene_graph.cc drawn/gatherer.cc drawn/still_index.cc)
