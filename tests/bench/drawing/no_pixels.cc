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

}  // namespace
}  // namespace tactus::bench
