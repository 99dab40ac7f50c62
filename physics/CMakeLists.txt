tactus_library(physics)
target_link_libraries(tactus_physics PUBLIC Tactus::core PRIVATE TactusDep::bullet)
# The same solver twice, for vectors of two widths.
set_source_files_properties(src/solver/lanes/four_lanes.cc src/solver/lanes/eight_lanes.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The wide one needs inlining, so it is optimised in every kind of build.
set_source_files_properties(src/solver/lanes/eight_lanes.cc
  PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
# The step gains a few percent from this, which the other libraries do not repay in time to compile.
target_compile_options(tactus_physics PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-O2,-O3>>)
# clang flattens only one level of calls.
tactus_for_web("-O3;-mllvm;-inline-threshold=1200" solver/lanes/four_lanes.cc)
tactus_for_web(-Oz query/debug_lines.cc shapes/polyhedron.cc shapes/shape*.cc shapes/stored_shapes.cc shapes/geometry.cc
  world/named_state.cc world/saved_checks.cc world/joint_defs.cc bullet/bullet_*.cc)
tactus_for_web(-Os decomposition/*.cc world/restore.cc query/queries.cc query/colliders.cc
  forces/*.cc)
