#include "render/src/gpu/passes/draw_queue.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "render/src/assets/tube_mesh.h"

namespace tactus::gpu {
namespace {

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
  features.set(Feature::glass, lit && material.transmission > 0);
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
  const auto small = [&](float scale, float depth) {
    return pixels * scale < most_pixels * (view.perspective ? depth : 1);
  };
  const auto instance_is_small = [&](const Instance& instance) {
    return small(scale_of(instance.world), glm::dot(instance.world.translation() - view.eye, view.forward));
  };
  const auto run_is_small = [&](const RestingRun& run) {
    const float reach = glm::dot(run.bounds.size() * 0.5f, glm::abs(view.forward));
    return !run.in_view || small(batch.resting_scale, glm::dot(run.bounds.center() - view.eye, view.forward) - reach);
  };
  return std::ranges::all_of(batch.in_view, instance_is_small) && std::ranges::all_of(batch.resting, run_is_small);
}

/// Whether it can be drawn from where it rests. Otherwise its runs are copied beside the rest, to stay one draw call.
bool is_one_run(const Batch& batch) {
  return batch.resting.size() == 1 && batch.in_view.empty() && batch.shadow_only.empty();
}

std::size_t instances_to_stream(const DrawList& list) {
  std::size_t count = list.highlights.size() + list.tubes.size();
  for (const Batch& batch : list.batches) {
    if (is_one_run(batch)) continue;
    count += batch.in_view.size() + batch.shadow_only.size();
    for (const RestingRun& run : batch.resting) count += run.count;
  }
  return count;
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
  instances_.begin(instances_to_stream(list), list.resting);

  for (const Batch& batch : list.batches) {
    if (batch.mesh && !batch.empty()) add_batch(batch, frame);
  }
  add_tubes(frame);
  order_glass();
  for (const Highlight& highlight : list.highlights) {
    if (highlight.batch >= list.batches.size() || !list.batches[highlight.batch].mesh) continue;
    Draw& draw = outlined.emplace_back(describe(list.batches[highlight.batch], frame));
    const Instance instance{highlight.world, {}};
    draw.instances = instances_.next();
    instances_.add({&instance, 1});
    if (draw.deformed()) draw.deform = deformations_.add(*draw.batch, *draw.mesh, {&highlight.pose, 1});
    draw.in_view = 1;
    outline_colors.push_back(highlight.color);
  }
  instances_.end();
  deformations_.send();

  // Floors and walls come last, so that the depth test spares the pixels that smaller things cover.
  const auto order = [](const Draw& draw) {
    return std::tuple(draw.screen_size > 1, draw.features.bits, draw.batch == nullptr, draw.batch, draw.first_index);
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
  draw.features.set(Feature::skinned, draw.mesh->has_joints && !batch.joints.empty());
  draw.features.set(Feature::morphed, draw.mesh->morph_target_count > 0 && !batch.morph_weights.empty());
  return draw;
}

void DrawQueue::add_batch(const Batch& batch, const FrameState& frame) {
  Draw draw = describe(batch, frame);
  const Bounds local = batch.mesh.bounds();
  if (draw.features.has(Feature::blended)) {
    glass_draws_.push_back(draw);
    for (std::size_t i = 0; i < batch.in_view.size(); ++i) {
      const PoseIndex pose = i < batch.poses_in_view.size() ? batch.poses_in_view[i] : 0;
      Vec4 center(local.center(), 1);
      if (draw.features.has(Feature::skinned))
        center = batch.joints[batch.joints.size() / batch.poses * pose].matrix() * center;
      add_glass(batch.in_view[i], pose, batch.in_view[i].world.matrix() * center, frame.view);
    }
    return;
  }
  send_instances(batch, draw);
  if (draw.deformed()) {
    poses_ = batch.poses_in_view;
    poses_.resize(batch.in_view.size());
    poses_.insert(poses_.end(), batch.poses_shadow_only.begin(), batch.poses_shadow_only.end());
    poses_.resize(std::max(draw.in_view, draw.casters));
    draw.deform = deformations_.add(batch, *draw.mesh, poses_);
  }
  if (!batch.in_view.empty()) {
    const Bounds world = bounds_of(local, batch.in_view[0].world);
    draw.screen_size = glm::length(world.size()) / std::max(glm::distance(world.center(), frame.view.eye), 1e-9f);
  }
  opaque.push_back(draw);
}

void DrawQueue::send_instances(const Batch& batch, Draw& draw) {
  const bool in_place = is_one_run(batch);
  draw.instances = in_place ? instances_.place_of(batch.resting[0]) : instances_.next();
  const auto send = [&](const std::vector<Instance>& instances, bool in_view) {
    instances_.add(instances);
    std::size_t count = instances.size();
    for (const RestingRun& run : batch.resting) {
      if (run.in_view != in_view) continue;
      if (!in_place) instances_.add(run);
      count += run.count;
    }
    return static_cast<GLsizei>(count);
  };
  draw.in_view = send(batch.in_view, true);
  if (draw.shadow_mesh != nullptr) draw.casters = draw.in_view + send(batch.shadow_only, false);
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
      add_glass(untransformed_, 0, list.tube_points[tube.first + tube.count / 2], frame.view);
      continue;
    }
    draw.shadow_mesh = draw.material->casts_shadow ? draw.mesh : nullptr;
    draw.instances = instances_.next();
    instances_.add({&untransformed_, 1});
    draw.in_view = 1;
    draw.casters = draw.material->casts_shadow ? 1 : 0;
    opaque.push_back(draw);
  }
  if (!tube_data_.indices.empty()) upload(device_, tube_data_, GL_STREAM_DRAW, tube_buffers_);
}

void DrawQueue::add_glass(const Instance& instance, PoseIndex pose, Vec3 center, const ViewSetup& view) {
  const float distance = glm::dot(center - view.eye, view.forward);
  glass_.push_back({sortable(distance), static_cast<std::uint32_t>(glass_draws_.size() - 1), &instance, pose});
}

void DrawQueue::order_glass() {
  std::sort(glass_.begin(), glass_.end(), [](const Glass& a, const Glass& b) {
    return std::tie(b.distance, a.draw, a.instance) < std::tie(a.distance, b.draw, b.instance);
  });
  sorted_glass_.clear();
  for (std::size_t next = 0; next < glass_.size();) {
    const std::uint32_t kind = glass_[next].draw;
    Draw& draw = blended.emplace_back(glass_draws_[kind]);
    draw.instances = {instances_.next().buffer, instances_.next().first + next};
    poses_.clear();
    // A double-sided one is drawn back faces first, so it has to be finished before the next is begun.
    do {
      sorted_glass_.push_back(*glass_[next].instance);
      poses_.push_back(glass_[next].pose);
    } while (++next < glass_.size() && glass_[next].draw == kind && !draw.material->double_sided);
    draw.in_view = static_cast<GLsizei>(poses_.size());
    if (draw.deformed()) draw.deform = deformations_.add(*draw.batch, *draw.mesh, poses_);
  }
  instances_.add(sorted_glass_);
}

}  // namespace tactus::gpu
