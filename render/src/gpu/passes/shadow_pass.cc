#include "render/src/gpu/passes/shadow_pass.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tactus::gpu {
namespace {

// Texels around what a map covers, for the filter and for snapping.
constexpr float map_margin = 8;

Bounds overlap_of(const Bounds& a, const Bounds& b) { return {glm::max(a.min, b.min), glm::min(a.max, b.max)}; }

/// World axes to the sun's, whose z runs along its rays.
Mat4 sun_axes(const ViewSetup& view) {
  const Vec3 x = any_perpendicular(view.to_sun);
  return glm::transpose(Mat3(x, glm::cross(view.to_sun, x), -view.to_sun));
}

bool is_rigid(const Draw& draw) { return draw.batch != nullptr && !draw.deformed(); }

/// Calls `visit(box, size)` for boxes around all casters, each with the size of the largest in it.
template <class Visit>
void for_each_caster(const Draw& draw, const Visit& visit) {
  const Batch& batch = *draw.batch;
  const Bounds local = batch.mesh.bounds();
  for (const std::vector<Instance>* instances : {&batch.in_view, &batch.shadow_only}) {
    for (const Instance& instance : *instances) {
      const Bounds bounds = bounds_of(local, instance.world);
      visit(bounds, glm::length(bounds.size()));
    }
  }
  for (const RestingRun& run : batch.resting) visit(run.bounds, glm::length(local.size()) * batch.resting_scale);
}

bool has_shadowed_spot(const DrawList& list) {
  return std::ranges::any_of(list.lights, [](const PlacedLight& placed) {
    return placed.light.kind == LightKind::spot && placed.light.casts_shadow;
  });
}

/// The area of a lone, level slab that is seen and lit from above; else zero.
float floor_area(const Draw& draw, const ViewSetup& view) {
  if (draw.batch == nullptr || draw.batch->in_view.size() != 1 || draw.casters != 1 || view.to_sun.y <= 0) return 0;
  const PrimitiveKind kind = draw.batch->mesh.primitive().kind;
  if (kind != PrimitiveKind::box && kind != PrimitiveKind::plane && kind != PrimitiveKind::cylinder &&
      kind != PrimitiveKind::rounded_box) {
    return 0;
  }
  const Affine& world = draw.batch->in_view[0].world;
  const Bounds bounds = bounds_of(draw.batch->mesh.bounds(), world);
  const Vec3 size = bounds.size();
  const bool level = world.rows[1].x == 0 && world.rows[1].z == 0;
  return level && size.y * 8 < std::min(size.x, size.z) && view.eye.y > bounds.max.y ? size.x * size.z : 0;
}

/// Whether a lone instance lies wholly to one side of a map.
bool misses(const Draw& draw, const Mat4& view_projection, Vec3 eye) {
  if (draw.casters != 1 || !is_rigid(draw)) return false;
  bool outside = false;
  for_each_caster(draw, [&](const Bounds& bounds, float /*size*/) {
    const Mat4 rows = glm::transpose(view_projection);
    for (const Vec4 plane : {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]}) {
      const float reach = glm::dot(glm::abs(Vec3(plane)), bounds.size() * 0.5f);
      outside = outside || glm::dot(plane, Vec4(bounds.center() - eye, 1)) < -reach;
    }
  });
  return outside;
}

}  // namespace

// lighting.glsl has the cosine of this widest angle.
float spot_map_spread(const Light& light) { return std::tan(std::min(light.outer_angle, degrees(82))) * 1.04f; }

void ShadowPass::prepare(FrameState& frame) {
  sun_.count = 0;
  spots_.count = 0;
  ground_ = nullptr;
  const std::vector<Draw>& draws = tools_.queue.opaque;
  const bool any_caster = std::ranges::any_of(draws, [](const Draw& draw) { return draw.casters > 0; });

  // The shaders go by the scene's lights and not by what is in view, so that turning round compiles nothing.
  frame.features.set(Feature::sun_shadow, frame.view.sun_casts);
  if (frame.view.sun_casts) {
    const auto longer = static_cast<unsigned>(std::max(frame.size.width, frame.size.height));
    const int side = std::clamp(static_cast<int>(std::bit_ceil(longer)), 512, 2048);
    resize(sun_, frame.high ? side : std::max(side / 2, 512), frame.high ? 2 : 1,
           {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2});
    frame.uniforms.sun_space = sun_axes(frame.view);
    frame.uniforms.cascade_ends = Vec4(1e-9f);  // With no map, shadows have faded out at every depth.
    if (frame.view.sun_shadow && any_caster) frame.high ? fit_cascades(frame) : fit_single_map(frame);
  }
  frame.features.set(Feature::spot_shadows, has_shadowed_spot(frame.list));
  if (frame.features.has(Feature::spot_shadows)) fit_spots(frame);
}

void ShadowPass::resize(Atlas& atlas, int map_side, int maps_across, PixelFormat format) {
  Device& device = tools_.device;
  atlas.map_side = std::min(map_side, device.max_target_side / maps_across);
  const int side = atlas.map_side * maps_across;
  if (side == atlas.side) return;
  atlas.texture = make_texture(device, GpuUse::shadows, format, {side, side}, GL_LINEAR);
  device.gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  device.gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
  atlas.framebuffer = make_framebuffer(device, atlas.texture, GL_DEPTH_ATTACHMENT);
  atlas.side = side;
}

// A cascade covers the sphere around its slice of the view, whose size does not change as the camera turns.
void ShadowPass::fit_cascades(FrameState& frame) {
  const ViewSetup& view = frame.view;
  const Mat4& axes = frame.uniforms.sun_space;
  const Bounds scene = frame.list.bounds.transformed(axes);
  const float corner_squared = glm::dot(view.half_extent, view.half_extent);
  const float first =
      std::max(view.shadow_begin, std::min(round_up_in_steps(view.subject_depth, 1) / 4, view.shadow_end / 8));
  float begin = view.shadow_begin;
  for (int i = 0; i < max_cascades; ++i) {
    const float fraction = static_cast<float>(i + 1) / max_cascades;
    const float end = view.perspective ? first * std::pow(view.shadow_end / first, fraction)
                                       : glm::mix(view.shadow_begin, view.shadow_end, fraction);
    const float middle = std::min((begin + end) / 2 * (view.perspective ? 1 + corner_squared : 1), end);
    const float radius =
        std::sqrt((end - middle) * (end - middle) + corner_squared * (view.perspective ? end * end : 1));
    const Vec3 center = axes * Vec4(view.eye + view.forward * middle, 1);
    const Bounds slice{center - radius, center + radius};
    const Vec2 scene_size(round_up_in_steps(scene.size().x, 2), round_up_in_steps(scene.size().y, 2));
    const Bounds covered = overlap_of(slice, scene);
    place_sun_map(frame, covered.empty() ? slice : covered,
                  Vec2(std::min(2 * radius, std::max(scene_size.x, scene_size.y))));
    frame.uniforms.cascade_ends[i] = end;
    begin = end * 0.9f;  // The shader blends cascades over the last tenth.
  }
}

// One map has few texels to spare, so it covers only where there are both casters and a view of them.
void ShadowPass::fit_single_map(FrameState& frame) {
  const ViewSetup& view = frame.view;
  const bool asked = frame.list.environment.sun.shadow_distance > 0;
  const float end = asked || !view.perspective ? view.shadow_end : std::min(view.shadow_end, 4.5f * view.subject_depth);
  Bounds slice;
  Bounds world_slice;
  for (const float depth : {view.shadow_begin, end}) {
    for (const Vec3 corner : view.corners(depth)) {
      world_slice.include(corner);
      slice.include(Vec3(frame.uniforms.sun_space * Vec4(corner, 1)));
    }
  }
  slice = overlap_of(slice, overlap_of(world_slice, frame.list.bounds).transformed(frame.uniforms.sun_space));
  const Bounds casters = find_casters(frame);
  slice.min.z = std::min(slice.min.z, casters.min.z);
  const Bounds covered = overlap_of(slice, casters);
  if (covered.empty()) return;
  place_sun_map(frame, covered, {round_up_in_steps(covered.size().x, 3), round_up_in_steps(covered.size().y, 3)});
  frame.uniforms.cascade_ends = Vec4(end);
}

// Returns the casters' box in the sun's axes. A floor with nothing sizeable under it is no caster: it would take most
// of the map's texels and most of its time.
Bounds ShadowPass::find_casters(const FrameState& frame) {
  const std::vector<Draw>& draws = tools_.queue.opaque;
  const Mat4& axes = frame.uniforms.sun_space;
  float largest = 0;
  for (const Draw& draw : draws) {
    const float area = floor_area(draw, frame.view);
    if (area > largest) ground_ = &draw;
    largest = std::max(largest, area);
  }
  if (ground_ == nullptr) return frame.list.bounds.transformed(axes);

  const Bounds ground = bounds_of(ground_->batch->mesh.bounds(), ground_->batch->in_view[0].world);
  const float sizeable = std::sqrt(largest) / 6;
  bool covers_something = false;
  Bounds above;
  for (const Draw& draw : draws) {
    if (&draw == ground_ || draw.batch == nullptr) continue;
    const auto visit = [&](const Bounds& bounds, float size) {
      const bool low = bounds.min.y < ground.min.y - 0.01f * sizeable;
      covers_something = covers_something || (low && size > sizeable);
      if (bounds.max.y > ground.min.y && draw.casters > 0) above.include(bounds);
    };
    for_each_caster(draw, visit);
    // A deformed mesh can be anywhere in the scene.
    if (!is_rigid(draw)) above.include(frame.list.bounds);
  }
  for (const DrawTube& tube : frame.list.tubes) {
    for (const Vec3 point : std::span(frame.list.tube_points).subspan(tube.first, tube.count)) {
      above.include(Bounds{point - 2 * tube.radius, point + 2 * tube.radius});
    }
  }
  if (covers_something) ground_ = nullptr;
  return (covers_something ? frame.list.bounds : above).transformed(axes);
}

// Adds a map of `size` metres around `covered`, which is in the sun's axes. It moves by whole texels, so the edges of
// shadows stand still while the camera does not.
void ShadowPass::place_sun_map(FrameState& frame, const Bounds& covered, Vec2 size) {
  const int index = sun_.count++;
  const auto side = static_cast<float>(sun_.map_side);
  const glm::dvec2 texel = glm::max(size, Vec2(1e-6f)) / (side - 2 * map_margin);
  const glm::dvec2 snapped = glm::round(glm::dvec2(covered.center()) / texel) * texel;
  const glm::dvec3 eye = glm::dmat3(frame.uniforms.sun_space) * glm::dvec3(frame.view.eye);
  const Vec3 center = glm::dvec3(snapped, covered.center().z) - eye;
  // Casters nearer to the sun than the map begins are flattened onto it by depth clamping.
  const Vec3 extent(texel * double{side}, covered.size().z + 32 * std::max(texel.x, texel.y));

  Mat4 projection(1);
  for (int axis = 0; axis < 3; ++axis) projection[axis][axis] = 2 / extent[axis];
  projection[3] = Vec4(-2.0f * center / extent, 1);
  Map& map = sun_.maps[index];
  map = {projection * frame.uniforms.sun_space, glm::ivec2(index % 2, index / 2) * sun_.map_side};

  const Vec3 share(Vec2(side / sun_.side), 1);
  const Vec3 corner(Vec2(map.corner) / static_cast<float>(sun_.side), 0);
  frame.uniforms.cascade_scale[index] = Vec4(share / extent, std::max(texel.x, texel.y));
  frame.uniforms.cascade_offset[index] = Vec4((0.5f - center / extent) * share + corner, 1.0f / sun_.side);
}

void ShadowPass::fit_spots(FrameState& frame) {
  resize(spots_, spot_map_side(frame), 2, {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4});
  spots_.count = frame.view.shadow_spot_count;
  for (int i = 0; i < spots_.count; ++i) {
    const PlacedLight& spot = *frame.view.shadow_spots[i];
    const float far = reach_of(spot.light, frame.list.environment.exposure);
    // What is closer to the lamp than this, such as its own bulb, casts no shadow.
    const float near = std::min(far, frame.view.subject_depth) / 50;
    const float zoom = 1 / spot_map_spread(spot.light);
    const Mat4 projection(zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, (far + near) / (near - far), -1, 0, 0,
                          2 * far * near / (near - far), 0);
    const Pose from_eye = inverse(Pose{spot.pose.position - frame.view.eye, spot.pose.rotation});
    const glm::ivec2 cell(i % 2, i / 2);
    spots_.maps[i] = {projection * Transform{from_eye.position, from_eye.rotation}.matrix(), cell * spots_.map_side};
    const Transform to_atlas{.position = {Vec2(cell) * 0.5f + 0.25f, 0.5f}, .scale = {0.25f, 0.25f, 0.5f}};
    frame.uniforms.spot_space[i] = to_atlas.matrix() * spots_.maps[i].view_projection;
  }
}

void ShadowPass::draw(const FrameState& frame, RenderStats& stats) {
  const GladGLContext& gl = tools_.device.gl;
  gl.Enable(GL_POLYGON_OFFSET_FILL);
  gl.PolygonOffset(1, 2);
  const bool clamps = !tools_.device.es;
  if (clamps) gl.Enable(GL_DEPTH_CLAMP);
  draw_atlas(sun_, clamps ? Features{} : Features{Feature::depth_clamp}, frame, stats);
  if (clamps) gl.Disable(GL_DEPTH_CLAMP);
  draw_atlas(spots_, {}, frame, stats);
  tools_.device.bind(Unit::sun_shadow_map, GL_TEXTURE_2D, sun_.texture.id());
  tools_.device.bind(Unit::spot_shadow_map, GL_TEXTURE_2D, spots_.texture.id());
  gl.Disable(GL_POLYGON_OFFSET_FILL);
}

void ShadowPass::draw_atlas(const Atlas& atlas, Features features, const FrameState& frame, RenderStats& stats) const {
  if (atlas.count == 0) return;
  const GladGLContext& gl = tools_.device.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, atlas.framebuffer.id());
  gl.Clear(GL_DEPTH_BUFFER_BIT);
  // A map's outermost texels stay clear, so that whatever lies beyond it is lit.
  gl.Enable(GL_SCISSOR_TEST);
  for (const Map& map : std::span(atlas.maps).first(atlas.count)) {
    gl.Viewport(map.corner.x, map.corner.y, atlas.map_side, atlas.map_side);
    gl.Scissor(map.corner.x + 1, map.corner.y + 1, atlas.map_side - 2, atlas.map_side - 2);
    MeshPainter painter(tools_, map.view_projection);
    for (const Draw& draw : tools_.queue.opaque) {
      const bool left_out = &draw == ground_ && &atlas == &sun_;
      if (draw.casters == 0 || left_out || misses(draw, map.view_projection, frame.view.eye)) continue;
      painter.shadow(draw, features);
      ++stats.shadow_draw_calls;
    }
  }
  gl.Disable(GL_SCISSOR_TEST);
}

}  // namespace tactus::gpu
