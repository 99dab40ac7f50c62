#pragma once

#include "physics/src/shapes/wide_tree.h"

namespace tactus::sim {

/// Reorders more than four items into two sets for a tree, by the surface area heuristic, and returns how many come
/// first. Each set has about a quarter of them or more. With `in_fours`, the first has a multiple of four.
std::size_t split_items(std::span<WideTree::Item> items, bool in_fours);

}  // namespace tactus::sim
