#include "scene/src/api/scene_checks.h"
#include "scene/src/visual/picking.h"

namespace tactus {
namespace {

VisualWorld& readable(SceneData& data, std::string_view what) {
  data.wall.check_presentation_read(what);
  // The scene may have been changed since the last look, from between frames.
  data.drawn.set_blend(data.drawn.blend());
  return data.visual_world;
}

bool in_step(const SceneData& data) { return data.wall.side() == Wall::Side::simulation; }

// Whether decor has expired depends on frames, so a step must not fail for it.
DecorDef* writable_decor(SceneData& data, DecorId decor, std::string_view what) {
  DecorSet& all = data.visual_world.decor;
  return in_step(data) && !all.contains(decor) ? nullptr : &all.at(decor, what);
}

}  // namespace

View Visuals::view() const { return readable(data_, "Visuals::view").camera.view(data_); }

void Visuals::set_view(const View& view) {
  validate(view.camera);
  data_.visual_world.camera.set_view({checked({view.pose.position, view.pose.rotation}).pose(), view.camera});
}

void Visuals::set_lens(const Camera& camera) {
  validate(camera);
  data_.visual_world.camera.set_lens(camera);
}

void Visuals::orbit(const Orbit& orbit) {
  if (orbit.target) require_finite("orbit.target", *orbit.target);
  if (orbit.distance) require_positive("orbit.distance", *orbit.distance);
  require_finite("orbit.yaw", orbit.yaw);
  require_between("orbit.pitch", orbit.pitch, -pi / 2, pi / 2);
  data_.visual_world.camera.orbit(orbit);
}

void Visuals::fly(const Fly& fly) {
  require_positive("fly.speed", fly.speed);
  static_cast<void>(data_.visual_world.camera.view(data_));  // It takes off from where the last controller puts it.
  data_.visual_world.camera.fly(fly);
}

void Visuals::follow(const Follow& follow) {
  require_finite("follow.offset", follow.offset);
  require_finite("follow.aim", follow.aim);
  require_not_negative("follow.lag", follow.lag);
  data_.visual_world.camera.follow(follow);
}

void Visuals::look_through(NodeId node) {
  static_cast<void>(data_.graph.slot(node, "Visuals::look_through"));
  data_.visual_world.camera.look_through(node);
}

Vec2 Visuals::window_size() const { return readable(data_, "Visuals::window_size").window; }
Ray Visuals::ray(Vec2 point) const { return view().ray(point, window_size()); }
std::optional<Vec2> Visuals::project(Vec3 world) const { return view().project(world, window_size()); }
bool Visuals::cursor_captured() const { return readable(data_, "Visuals::cursor_captured").cursor_captured; }
void Visuals::capture_cursor(bool capture) { data_.visual_world.cursor_captured = capture; }

Transform Visuals::drawn(NodeId node) const {
  readable(data_, "Visuals::drawn");
  return data_.drawn.transform(data_.graph.slot(node, "Visuals::drawn"));
}

std::optional<Pick> Visuals::pick(const Ray& ray) const {
  readable(data_, "Visuals::pick");
  require_finite("ray.origin", ray.origin);
  return pick_drawn(data_, {ray.origin, require_direction("ray.direction", ray.direction)});
}

NodeId Visuals::highlighted() const { return readable(data_, "Visuals::highlighted").highlighted; }
void Visuals::highlight(NodeId node) { data_.visual_world.highlighted = node; }
const Environment& Visuals::environment() const { return readable(data_, "Visuals::environment").environment; }

void Visuals::set_environment(const Environment& environment) {
  validate(environment);
  data_.visual_world.environment = environment;
}

void Visuals::line(Vec3 from, Vec3 to, Vec3 color, LineDepth depth) {
  require_finite("line: from", from);
  require_finite("line: to", to);
  require_not_negative("line: color", color);
  VisualWorld& world = data_.visual_world;
  (in_step(data_) ? world.step_lines : world.frame_lines).push_back({{from, to, Vec4(color, 1)}, depth});
}

bool Visuals::debug_drawing() const { return readable(data_, "Visuals::debug_drawing").debug_drawing; }
void Visuals::set_debug_drawing(bool on) { data_.visual_world.debug_drawing = on; }

DecorId Visuals::add(const DecorDef& def) {
  DecorDef valid = def;
  valid.rotation = checked({def.position, def.rotation, def.scale}).rotation;
  require_tint(def.tint);
  if (def.light) validate(*def.light);
  if (def.node && def.parent) fail("Visuals::add: decor rides on a node or on other decor, not on both");
  if (def.node) static_cast<void>(data_.graph.slot(def.node, "Visuals::add: node"));
  if (in_step(data_) && !def.lifetime) {
    fail(
        "Visuals::add: decor that a step adds needs a lifetime, since it does not rewind; for one that stays, add a "
        "node");
  }
  if (def.parent && writable_decor(data_, def.parent, "Visuals::add: parent") == nullptr) return {};
  if (in_step(data_) && data_.rerun) return {};
  const DecorId id = data_.visual_world.decor.add(valid);
  return in_step(data_) ? DecorId{} : id;
}

void Visuals::remove(DecorId decor) { data_.visual_world.decor.remove(decor); }
void Visuals::clear_decor() { data_.visual_world.decor.clear(); }
bool Visuals::contains(DecorId decor) const { return readable(data_, "Visuals::contains").decor.contains(decor); }

const DecorDef& Visuals::decor(DecorId decor) const {
  return readable(data_, "Visuals::decor").decor.at(decor, "Visuals::decor");
}

void Visuals::set_transform(DecorId decor, const Transform& transform) {
  const Transform valid = checked(transform);
  DecorDef* def = writable_decor(data_, decor, "Visuals::set_transform");
  if (def == nullptr) return;
  def->position = valid.position;
  def->rotation = valid.rotation;
  def->scale = valid.scale;
}

void Visuals::set_tint(DecorId decor, Vec4 tint) {
  require_tint(tint);
  if (DecorDef* def = writable_decor(data_, decor, "Visuals::set_tint")) def->tint = tint;
}

void Visuals::set_visible(DecorId decor, bool visible) {
  if (DecorDef* def = writable_decor(data_, decor, "Visuals::set_visible")) def->visible = visible;
}

}  // namespace tactus
