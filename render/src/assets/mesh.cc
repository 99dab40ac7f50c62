#include <tactus/render/mesh.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <numeric>

#include "core/internal/hasher.h"
#include "render/src/assets/access.h"
#include "render/src/assets/mesh_building.h"

namespace tactus {
namespace {

// Neighbours in an index list are usually neighbours in space, so boxes around runs of them spare a ray most tests.
constexpr std::size_t indices_per_run = std::size_t{3} * 64;

struct MeshGeometry {
  explicit MeshGeometry(MeshData from) : data(std::move(from)) {
    if (data.topology != Topology::triangles) return;
    runs.resize((data.indices.size() + indices_per_run - 1) / indices_per_run);
    for (std::size_t i = 0; i < data.indices.size(); ++i) {
      runs[i / indices_per_run].include(data.positions[data.indices[i]]);
    }
  }

  MeshData data;
  std::vector<Bounds> runs;
};

struct StoredMesh : RenderAccess::MeshContent {
  mutable std::once_flag made;
  mutable std::unique_ptr<const MeshGeometry> geometry;
};

const MeshGeometry& geometry_of(const RenderAccess::MeshContent& content) {
  const auto& stored = static_cast<const StoredMesh&>(content);
  if (stored.primitive.kind != PrimitiveKind::none) {
    std::call_once(stored.made, [&] {
      stored.geometry = std::make_unique<const MeshGeometry>(primitive_data(stored.primitive, Detail::fine));
    });
  }
  return *stored.geometry;
}

Hash hash_of(const MeshData& data) {
  Hasher hasher;
  hasher.add(data.topology);
  hasher.add_all(data.positions);
  hasher.add_all(data.normals);
  hasher.add_all(data.tangents);
  hasher.add_all(data.uvs);
  hasher.add_all(data.uvs1);
  hasher.add_all(data.colors);
  hasher.add_all(data.joints);
  hasher.add_all(data.weights);
  hasher.add_all(data.indices);
  for (const MorphTarget& target : data.morph_targets) {
    hasher.add_all(target.positions);
    hasher.add_all(target.normals);
    hasher.add_all(target.tangents);
  }
  return hasher.finish();
}

bool ray_meets_box(const Ray& ray, const Bounds& bounds, float limit) {
  float enter = 0;
  float leave = limit;
  for (int axis = 0; axis < 3; ++axis) {
    if (ray.direction[axis] == 0) {
      if (ray.origin[axis] < bounds.min[axis] || ray.origin[axis] > bounds.max[axis]) return false;
      continue;
    }
    const float a = (bounds.min[axis] - ray.origin[axis]) / ray.direction[axis];
    const float b = (bounds.max[axis] - ray.origin[axis]) / ray.direction[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter * 0.9999f <= leave;
}

// Möller and Trumbore's test, with a little slack so that no ray slips between two triangles.
std::optional<MeshHit> ray_meets_triangle(const Ray& ray, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
  constexpr double slack = 1e-9;
  const glm::dvec3 direction = ray.direction;
  const glm::dvec3 normal = glm::cross(b - a, c - a);
  const double facing = -glm::dot(direction, normal);
  if (facing == 0) return std::nullopt;
  const glm::dvec3 from_a = glm::dvec3(ray.origin) - a;
  const glm::dvec3 swept = glm::cross(from_a, direction);
  const double u = glm::dot(c - a, swept) / facing;
  const double v = -glm::dot(b - a, swept) / facing;
  const double distance = glm::dot(from_a, normal) / facing;
  if (!(u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0)) return std::nullopt;
  return MeshHit{.distance = static_cast<float>(distance), .normal = glm::normalize(facing > 0 ? normal : -normal)};
}

Mesh sealed_mesh(MeshData data) {
  auto stored = std::make_shared<StoredMesh>();
  stored->hash = hash_of(data);
  for (const std::uint32_t index : data.indices) stored->bounds.include(data.positions[index]);
  stored->geometry = std::make_unique<const MeshGeometry>(std::move(data));
  return RenderAccess::wrap<Mesh>(std::move(stored));
}

}  // namespace

const MeshData& Mesh::data() const {
  static const MeshData nothing;
  return content_ ? geometry_of(*content_).data : nothing;
}

std::size_t Mesh::triangle_count() const {
  const MeshData& own = data();
  return own.topology == Topology::triangles ? own.indices.size() / 3 : 0;
}

std::optional<MeshHit> Mesh::raycast(const Ray& ray) const {
  float nearest = std::numeric_limits<float>::max();
  if (!content_ || !ray_meets_box(ray, content_->bounds, nearest)) return std::nullopt;
  const MeshGeometry& geometry = geometry_of(*content_);
  const std::vector<Vec3>& positions = geometry.data.positions;
  const std::vector<std::uint32_t>& indices = geometry.data.indices;
  std::optional<MeshHit> best;
  for (std::size_t run = 0; run < geometry.runs.size(); ++run) {
    if (!ray_meets_box(ray, geometry.runs[run], nearest)) continue;
    const std::size_t end = std::min(indices.size(), (run + 1) * indices_per_run);
    for (std::size_t i = run * indices_per_run; i < end; i += 3) {
      const auto hit =
          ray_meets_triangle(ray, positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]);
      if (!hit || hit->distance >= nearest) continue;
      nearest = hit->distance;
      best = hit;
      best->triangle = static_cast<std::uint32_t>(i / 3);
    }
  }
  return best;
}

Mesh make_mesh(MeshData data) {
  validate(data);
  if (data.indices.empty()) {
    data.indices.resize(data.positions.size());
    std::iota(data.indices.begin(), data.indices.end(), 0U);
  }
  for (Vec4& weights : data.weights) {
    const float sum = weights.x + weights.y + weights.z + weights.w;
    weights = sum > 1e-6f ? weights / sum : Vec4(1, 0, 0, 0);
  }
  if (data.topology == Topology::triangles) {
    if (data.normals.empty()) add_flat_normals(data);
    if (data.tangents.empty() && !data.uvs.empty()) add_tangents(data);
  }
  return sealed_mesh(std::move(data));
}

Mesh remade_mesh(MeshData data) {
  validate(data);
  const bool lacks_frames = data.normals.empty() || (data.tangents.empty() && !data.uvs.empty());
  if (data.indices.empty() || (data.topology == Topology::triangles && lacks_frames)) {
    fail("a saved mesh lacks its indices, normals or tangents");
  }
  return sealed_mesh(std::move(data));
}

Mesh primitive_mesh(const Primitive& primitive) {
  static_assert(sizeof(Primitive) == 24, "it is hashed as bytes, so it may have no padding");
  auto stored = std::make_shared<StoredMesh>();
  stored->hash = hash_bytes(std::as_bytes(std::span(&primitive, 1)));
  stored->bounds = {primitive.size * -0.5f, primitive.size * 0.5f};
  stored->primitive = primitive;
  return RenderAccess::wrap<Mesh>(std::move(stored));
}

}  // namespace tactus
