#include <tactus/core/text.h>

#include <cstdlib>

#include "tests/bench/drawing/cubes.h"

// With GALLIUM_NOOP=1 Mesa draws nothing, which leaves the engine's own cost: the part that still counts on a GPU.
// Mesa reads it once, so these rows have a program of their own. The rows with pixels check the same scenes' pictures.
namespace tactus::bench {
namespace {

const bool added_without_pixels = setenv("GALLIUM_NOOP", "1", 1) == 0 && add_cube_rows();

// Made beforehand, so that they do not count as the engine's memory.
CubeField many_cubes(20'000, 20'000, true);
CubeField few_cubes(2000, 2000, true);

const bool added_node_scaling = add_row({.name = "Drawing/TenTimesTheNodes/20000",
                                         .subject = {"Tactus", [] { return make_gathered_cubes(many_cubes); }},
                                         .peers = {{.name = "2,000 moving nodes",
                                                    .make = [] { return make_gathered_cubes(few_cubes); },
                                                    .costs_at_most = 13,
                                                    .memory_at_most = 11}},
                                         .runs_per_round = 20,
                                         .items = 20'000,
                                         .bytes_each_at_most = 400});

std::unique_ptr<Workload> make_split_cubes(bool moving, bool second_view) {
  CubeField field(10'000, 10'000, moving);
  field.second_view = second_view;
  return make_tactus_cubes(field);
}

bool add_view_row(bool moving) {
  return add_row(
      {.name = concat("Drawing/SecondView/10000 ", moving ? "moving" : "still"),
       .subject = {"Tactus", [=] { return make_split_cubes(moving, true); }},
       .peers = {{.name = "one view", .make = [=] { return make_split_cubes(moving, false); }, .costs_at_most = 1.8}},
       .warm_up = 60,
       .runs_per_round = 50});
}

const bool added_views = add_view_row(true) && add_view_row(false);

std::unique_ptr<Workload> make_particles() {
  CubeField field(1000, 1000, false);
  field.particles = 100'000;
  return make_tactus_cubes(field);
}

const bool added_particles = add_row(
    {.name = "Drawing/Particles/100000", .subject = {"Tactus", make_particles}, .warm_up = 60, .runs_per_round = 100});

}  // namespace
}  // namespace tactus::bench
