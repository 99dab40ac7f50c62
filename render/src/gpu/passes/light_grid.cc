#include "render/src/gpu/passes/light_grid.h"

#include <algorithm>
#include <cmath>

#include "render/src/gpu/passes/shadow_pass.h"

namespace tactus::gpu {

std::int64_t LightGrid::prepare(FrameState& frame) {
  // The shaders go by the scene and not by the view, or a lamp that came into it would need others for every material.
  if (!choose(frame)) return 0;
  frame.features.set(Feature::lights);
  // Four slices to a doubling of depth, with the subject in the middle one.
  const std::size_t words = (chosen_.size() + 31) / 32;
  frame.uniforms.slicing = {4, cells / 2.0f - 4 * std::log2(frame.view.subject_depth), words, 0};

  packed_.clear();
  masks_ = {};
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    packed_.push_back(pack(*chosen_[i].placed, frame));
    mark(i, frame);
  }
  fill_block(device_, light_buffer_, Block::lights, capacity * sizeof(Packed), std::as_bytes(std::span(packed_)));
  fill_block(device_, mask_buffer_, Block::light_masks, sizeof(masks_), std::as_bytes(std::span(masks_)));
  return static_cast<std::int64_t>(chosen_.size());
}

bool LightGrid::choose(const FrameState& frame) {
  chosen_.clear();
  bool any = false;
  for (const PlacedLight& placed : frame.list.lights) {
    if (&placed == frame.view.sun_node) continue;
    any = true;
    if (placed.light.color * placed.light.intensity == Vec3(0)) continue;
    if (placed.light.kind == LightKind::directional) {
      chosen_.push_back({&placed, Vec4(frame.view.eye, 1e30f), -1});
      continue;
    }
    const Vec4 sphere = sphere_around(placed, frame.list.environment.exposure);
    const float distance = glm::distance(placed.pose.position, frame.view.eye);
    if (frame.view.sees(sphere) && std::isfinite(distance)) chosen_.push_back({&placed, sphere, distance});
  }
  if (chosen_.size() <= capacity) return any;
  std::nth_element(chosen_.begin(), chosen_.begin() + capacity, chosen_.end(),
                   [](const Candidate& a, const Candidate& b) { return a.distance < b.distance; });
  chosen_.resize(capacity);
  return true;
}

LightGrid::Packed LightGrid::pack(const PlacedLight& placed, const FrameState& frame) {
  const Light& light = placed.light;
  const float exposure = frame.list.environment.exposure;
  const float reach = reach_of(light, exposure);
  Packed packed{.position = {placed.pose.position - frame.view.eye,
                             light.kind == LightKind::directional ? -1 : 1 / (reach * reach)},
                .color = {light.color * (light.intensity * exposure), 0},
                .direction = {placed.pose.rotation * Vec3(0, 0, -1), 1},
                .shadow = Vec4(-1)};
  if (light.kind != LightKind::spot) return packed;

  packed.color.w = 1 / std::max(std::cos(light.inner_angle) - std::cos(light.outer_angle), 1e-4f);
  packed.direction.w = -std::cos(light.outer_angle) * packed.color.w;
  const auto side = static_cast<float>(spot_map_side(frame));
  for (int i = 0; i < frame.view.shadow_spot_count; ++i) {
    if (frame.view.shadow_spots[i] == &placed) packed.shadow = {i, 2 * spot_map_spread(light) / side, 0.5f / side, 0};
  }
  return packed;
}

void LightGrid::mark(std::size_t light, const FrameState& frame) {
  const ViewSetup& view = frame.view;
  const Vec3 from_eye = Vec3(chosen_[light].sphere) - view.eye;
  const float radius = chosen_[light].sphere.w;
  const Vec3 local(glm::dot(from_eye, view.right), glm::dot(from_eye, view.up), glm::dot(from_eye, view.forward));
  const auto set = [&](int axis, int cell) { masks_[axis][cell][light / 32] |= 1U << (light % 32); };

  for (int axis = 0; axis < 2; ++axis) {
    const auto beyond_edge = [&](int edge) {
      const float across = (2.0f * edge / cells - 1) * view.half_extent[axis];
      return view.perspective ? (local[axis] - across * local.z) / std::sqrt(1 + across * across)
                              : local[axis] - across;
    };
    for (int cell = 0; cell < cells; ++cell) {
      if (beyond_edge(cell) > -radius && beyond_edge(cell + 1) < radius) set(axis, cell);
    }
  }
  const auto slice_at = [&](float depth) {
    const float slice = std::log2(std::max(depth, 1e-9f)) * frame.uniforms.slicing.x + frame.uniforms.slicing.y;
    return static_cast<int>(std::clamp(slice, 0.0f, cells - 1.0f));
  };
  for (int slice = slice_at(local.z - radius); slice <= slice_at(local.z + radius); ++slice) set(2, slice);
}

}  // namespace tactus::gpu
