#pragma once

#include <tactus/render/mesh.h>

#include <span>

namespace tactus {

/// Adds a smooth tube through `points`, with round ends, to the positions, normals, tangents, UVs and indices of
/// `mesh`. It allocates only where those lists have to grow. Fewer than two points add nothing.
void append_tube(std::span<const Vec3> points, float radius, MeshData& mesh);

}  // namespace tactus
