#include "render/src/gpu/passes/draw_queue.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "render/src/assets/tube_mesh.h"

namespace tactus::gpu {
namespace {

bool blends(const MaterialDef& material) {
  return material.alpha_mode == AlphaMode::blend ||
         (material.alpha_mode == AlphaMode::automatic && material.opacity < 1);
}

Features features_of(const MeshBuffers& mesh, const MaterialDef& material) {
  const bool lit = mesh.has_normals && !material.unlit;
  Features features;
  const auto textures = textures_of(material);
  for (std::size_t i = 0; i < (lit ? textures.size() : 1); ++i) {
    features.set(static_cast<Feature>(i), static_cast<bool>(textures[i]->image));
  }
  if (!mesh.has_tangents) features.set(Feature::normal_texture, false);
  features.set(Feature::lit, lit);
  features.set(Feature::vertex_colors, mesh.has_colors);
  features.set(Feature::points, mesh.mode == GL_POINTS);
  features.set(Feature::masked, material.alpha_mode == AlphaMode::mask);
  features.set(Feature::blended, blends(material));
  features.set(Feature::double_sided, lit && material.double_sided && mesh.mode == GL_TRIANGLES);
  return features;
}

bool has_coarse_form(PrimitiveKind kind) {
  return kind != PrimitiveKind::none && kind != PrimitiveKind::box && kind != PrimitiveKind::plane &&
         kind != PrimitiveKind::wedge;
}

/// Whether the coarse form's outline would be within half a pixel of the fine one's, for every instance.
bool looks_small(const Batch& batch, const FrameState& frame) {
  constexpr float most_pixels = 24;
  const ViewSetup& view = frame.view;
  const Primitive primitive = batch.mesh.primitive();
  const float pixels = (primitive.radius + primitive.minor_radius) * frame.size.height / (2 * view.half_extent.y);
  return std::all_of(batch.in_view.begin(), batch.in_view.end(), [&](const Instance& instance) {
    float scale_squared = 0;
    for (const Vec4& row : instance.world.rows) scale_squared = std::max(scale_squared, glm::dot(Vec3(row), Vec3(row)));
    const float depth = view.perspective ? glm::dot(instance.world.translation() - view.eye, view.forward) : 1;
    return pixels * std::sqrt(scale_squared) < most_pixels * depth;
  });
}

// Sorting needs an order among all keys, which NaN would break.
float sortable(float key) { return std::isnan(key) ? 0 : key; }

}  // namespace

void DrawQueue::build(const FrameState& frame) {
  const DrawList& list = frame.list;
  opaque.clear();
  blended.clear();
  outlined.clear();
  outline_colors.clear();
  glass_draws_.clear();
  glass_.clear();
  deformations_.clear();

  std::size_t instances = list.highlights.size() + list.tubes.size();
  for (const Batch& batch : list.batches) instances += batch.in_view.size() + batch.shadow_only.size();
  turn_ = (turn_ + 1) % instance_buffers_.size();
  reserve(device_, GpuUse::frame, instance_buffers_[turn_], GL_ARRAY_BUFFER, instances * sizeof(Instance));
  instances_sent_ = 0;

  for (const Batch& batch : list.batches) {
    if (batch.mesh && !(batch.in_view.empty() && batch.shadow_only.empty())) add_batch(batch, frame);
  }
  add_tubes(frame);
  order_glass();
  for (const Highlight& highlight : list.highlights) {
    if (highlight.batch >= list.batches.size() || !list.batches[highlight.batch].mesh) continue;
    Draw& draw = outlined.emplace_back(describe(list.batches[highlight.batch], frame));
    const Instance instance{highlight.world, {}};
    draw.first_instance = send({&instance, 1});
    draw.in_view = 1;
    outline_colors.push_back(highlight.color);
  }
  send_deformations();

  // Floors and walls come last, so that the depth test spares the pixels that smaller things cover.
  const auto order = [](const Draw& draw) {
    return std::tuple(draw.screen_size > 1, draw.features.bits, draw.first_instance);
  };
  std::sort(opaque.begin(), opaque.end(), [&](const Draw& a, const Draw& b) { return order(a) < order(b); });
}

Draw DrawQueue::describe(const Batch& batch, const FrameState& frame) {
  const MaterialDef& material = batch.material.def();
  const PrimitiveKind kind = batch.mesh.primitive().kind;
  const bool may_simplify = !frame.high && has_coarse_form(kind) && !material.wireframe;
  const Detail detail = may_simplify && looks_small(batch, frame) ? Detail::coarse : Detail::fine;

  Draw draw;
  draw.mesh = &meshes_.find(batch.mesh, detail, material.wireframe);
  if (material.casts_shadow && !blends(material) && draw.mesh->mode == GL_TRIANGLES) {
    draw.shadow_mesh = may_simplify ? &meshes_.find(batch.mesh, Detail::coarse, false) : draw.mesh;
  }
  draw.material = &material;
  draw.batch = &batch;
  draw.features = features_of(*draw.mesh, material);
  draw.mirrored = batch.mirrored;
  draw.closed = kind != PrimitiveKind::none && kind != PrimitiveKind::plane && !draw.features.has(Feature::masked);
  add_deformation(batch, draw);
  return draw;
}

void DrawQueue::add_deformation(const Batch& batch, Draw& draw) {
  const MeshBuffers& mesh = *draw.mesh;
  const auto next = [&] { return static_cast<GLint>(deformations_.size()); };
  const GLint first_joint = next();
  if (mesh.has_joints) {
    for (const Affine& joint : batch.joints)
      deformations_.insert(deformations_.end(), joint.rows.begin(), joint.rows.end());
  }
  const GLint first_weight = next();
  const int targets = std::min(static_cast<int>(batch.morph_weights.size()), mesh.morph_target_count);
  for (int i = 0; i < targets; ++i) {
    if (batch.morph_weights[i] != 0) deformations_.emplace_back(i, batch.morph_weights[i], 0, 0);
  }
  draw.deform = {first_joint,       (first_weight - first_joint) / 3,
                 first_weight,      next() - first_weight,
                 mesh.vertex_count, mesh.morph_stride};
  draw.features.set(Feature::skinned, first_weight > first_joint);
  draw.features.set(Feature::morphed, next() > first_weight);
}

void DrawQueue::add_batch(const Batch& batch, const FrameState& frame) {
  Draw draw = describe(batch, frame);
  const Bounds local = batch.mesh.bounds();
  if (draw.features.has(Feature::blended)) {
    glass_draws_.push_back(draw);
    Vec4 center(local.center(), 1);
    if (draw.features.has(Feature::skinned)) center = batch.joints[0].matrix() * center;
    for (const Instance& instance : batch.in_view) {
      add_glass(instance, instance.world.matrix() * center, frame.view);
    }
    return;
  }
  draw.first_instance = send(batch.in_view);
  draw.in_view = static_cast<GLsizei>(batch.in_view.size());
  if (draw.shadow_mesh != nullptr) {
    send(batch.shadow_only);
    draw.casters = draw.in_view + static_cast<GLsizei>(batch.shadow_only.size());
  }
  if (draw.in_view > 0) {
    const Bounds world = bounds_of(local, batch.in_view[0].world);
    draw.screen_size = glm::length(world.size()) / std::max(glm::distance(world.center(), frame.view.eye), 1e-9f);
  }
  opaque.push_back(draw);
}

void DrawQueue::add_tubes(const FrameState& frame) {
  const DrawList& list = frame.list;
  tube_data_.positions.clear();
  tube_data_.normals.clear();
  tube_data_.tangents.clear();
  tube_data_.uvs.clear();
  tube_data_.indices.clear();
  tube_buffers_.has_normals = tube_buffers_.has_tangents = true;
  for (const DrawTube& tube : list.tubes) {
    Draw draw;
    draw.first_index = tube_data_.indices.size();
    append_tube(std::span(list.tube_points).subspan(tube.first, tube.count), tube.radius, tube_data_);
    draw.index_count = static_cast<GLsizei>(tube_data_.indices.size() - draw.first_index);
    if (draw.index_count == 0) continue;
    draw.mesh = &tube_buffers_;
    draw.material = &tube.material.def();
    draw.features = features_of(tube_buffers_, *draw.material);
    if (draw.features.has(Feature::blended)) {
      glass_draws_.push_back(draw);
      add_glass(untransformed_, list.tube_points[tube.first + tube.count / 2], frame.view);
      continue;
    }
    draw.shadow_mesh = draw.material->casts_shadow ? draw.mesh : nullptr;
    draw.first_instance = send({&untransformed_, 1});
    draw.in_view = 1;
    draw.casters = draw.material->casts_shadow ? 1 : 0;
    opaque.push_back(draw);
  }
  if (!tube_data_.indices.empty()) upload(device_, tube_data_, GL_STREAM_DRAW, tube_buffers_);
}

void DrawQueue::add_glass(const Instance& instance, Vec3 center, const ViewSetup& view) {
  const float distance = glm::dot(center - view.eye, view.forward);
  glass_.push_back({sortable(distance), static_cast<std::uint32_t>(glass_draws_.size() - 1), &instance});
}

void DrawQueue::order_glass() {
  std::sort(glass_.begin(), glass_.end(), [](const Glass& a, const Glass& b) {
    return std::tie(b.distance, a.draw, a.instance) < std::tie(a.distance, b.draw, b.instance);
  });
  sorted_glass_.clear();
  for (std::size_t i = 0; i < glass_.size(); ++i) {
    const Draw& draw = glass_draws_[glass_[i].draw];
    // A double-sided one is drawn back faces first, so it has to be finished before the next is begun.
    if (i == 0 || glass_[i - 1].draw != glass_[i].draw || draw.material->double_sided) {
      blended.emplace_back(draw).first_instance = instances_sent_ + i;
    }
    ++blended.back().in_view;
    sorted_glass_.push_back(*glass_[i].instance);
  }
  send(sorted_glass_);
}

std::size_t DrawQueue::send(std::span<const Instance> instances) {
  if (!instances.empty()) {
    device_.gl.BindBuffer(GL_ARRAY_BUFFER, instance_buffer());
    device_.gl.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(instances_sent_ * sizeof(Instance)),
                             static_cast<GLsizeiptr>(instances.size_bytes()), instances.data());
  }
  return std::exchange(instances_sent_, instances_sent_ + instances.size());
}

void DrawQueue::send_deformations() {
  if (deformations_.empty()) return;
  constexpr int width = 1024;
  constexpr PixelFormat format{GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(Vec4)};
  const auto rows = static_cast<int>((deformations_.size() + width - 1) / width);
  if (rows > device_.max_texture_side) fail("there are more joints in view than ", device_.name, " can hold");
  deformations_.resize(static_cast<std::size_t>(rows) * width, Vec4(0));
  if (deformation_texture_.bytes() < std::int64_t{format.bytes} * width * rows) {
    deformation_texture_ = make_texture(device_, GpuUse::frame, format, {width, rows}, GL_NEAREST);
  }
  device_.bind(Unit::deformations, GL_TEXTURE_2D, deformation_texture_.id());
  device_.gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, format.layout, format.type, deformations_.data());
}

}  // namespace tactus::gpu
