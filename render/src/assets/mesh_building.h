#pragma once

#include <tactus/render/mesh.h>

namespace tactus {

/// How many sides a round primitive has. Both are multiples of 16, so that vertices lie on every axis.
enum class Detail { coarse = 16, fine = 32 };

/// A mesh whose vertices are made when they are first asked for. Its dimensions have been checked.
Mesh primitive_mesh(const Primitive& primitive);

/// A mesh of what another one's `data()` was, bit for bit. Throws if no mesh has such data.
Mesh remade_mesh(MeshData data);

/// The vertices of a primitive: the same bits from every compiler, since colliders are made from them.
MeshData primitive_data(const Primitive& primitive, Detail detail);

/// Throws unless `data` keeps every rule of MeshData.
void validate(const MeshData& data);

/// Gives each triangle vertices of its own, with its normal. `data` has indices.
void add_flat_normals(MeshData& data);

/// Derives tangents from UV set 0. `data` has indices, normals and UVs.
void add_tangents(MeshData& data);

/// Some unit vector at right angles to the unit vector `v`.
Vec3 any_perpendicular(Vec3 v);

}  // namespace tactus
