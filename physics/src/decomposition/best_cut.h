#pragma once

#include "physics/src/decomposition/piece.h"

namespace tactus::decomposition {

/// The two sides of the cut that best opens a hollow in a piece's hull, or nothing if no cut divides the piece.
std::optional<std::array<Piece, 2>> best_cut(const Piece& piece, const Polyhedron& hull, const Hollow& hollow);

}  // namespace tactus::decomposition
