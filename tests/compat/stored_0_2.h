#pragma once

#include "tests/compat/release_0_1.h"

// How save_1.save and format_2.tactus were made. Like them, this is never edited.
namespace release_0_2 {

using namespace release_0_1;

/// Adds an asset of each kind that the yard lacks, with no help from its `setup`.
inline void add_visitors(Scene& scene) {
  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const std::vector<std::uint32_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  const Shape rock =
      compound_shape({{hull_shape(corners), {}, Surface{.friction = 2}}, {cone_shape(1, 1), {{0, 2, 0}}}});
  scene.add({.name = "rock",
             .position = {-10, 0.1f, -10},
             .mesh = make_mesh({.positions = corners, .uvs = std::vector(4, Vec2(0.5f)), .indices = indices}),
             .material = material({.metallic = 1, .color_texture = {make_image({2, 1}, {{1, 2, 3, 4}, {5, 6, 7, 8}})}}),
             .body = dynamic_body(5, {.shape = rock})});
  scene.add({.name = "tent", .position = {10, 0, -10}, .body = static_body({.shape = mesh_shape(corners, indices)})});
  scene.add({.name = "dune",
             .position = {-10, 0, 10},
             .body = static_body({.shape = height_field_shape({2, 2, {1, 1, 1, 1}})})});
  scene.play(scene.place(load_model(TACTUS_SOURCE_DIR "/tests/fuzz/seeds/gltf/everything.gltf",
                                    {.log = Log([](Severity, std::string_view) {})}),
                         {.name = "dancer", .position = {0, 20, 0}, .physics = false}));
  scene.schedule_in(5s, Bell{});
}

/// The run of format_1.tactus; then the save, which is loaded; a reset; and enough steps for a keyframe.
inline void store(const std::string& save, const std::string& recording) {
  HeadlessOptions options = recording_options(recording);
  options.configure = [](Config& config) { config.rollback = true, config.notes = {{"level", "one"}}; };
  Headless<Yard> run(options);
  play(run);
  add_visitors(run.scene());
  write_save(save, run.runner().save());
  run.runner().load(read_save(save));
  run.steps(10);
  run.runner().reset();
  run.steps(1100);
}

}  // namespace release_0_2
