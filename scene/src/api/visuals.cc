#include <tactus/scene/visuals.h>

#include "core/internal/wall.h"
#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/visual/annotations.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/decor_set.h"
#include "scene/src/visual/picking.h"

namespace tactus {
namespace {

bool in_step(const Wall& wall) { return wall.side() == Wall::Side::simulation; }

}  // namespace

Presentation& Visuals::readable(std::string_view what) const {
  wall_.check_presentation_read(what);
  // The scene may have been changed since the last look, from between frames.
  presentation_.drawn().refresh();
  return presentation_;
}

// Whether decor has expired depends on frames, so a step must not fail for it.
DecorDef* Visuals::writable(DecorId decor, std::string_view what) {
  DecorSet& all = presentation_.decor();
  return in_step(wall_) && !all.contains(decor) ? nullptr : &all.at(decor, what);
}

View Visuals::view() const { return readable("Visuals::view").camera().view(); }

void Visuals::set_view(const View& view) {
  validate(view.camera);
  presentation_.camera().set_view({checked({view.pose.position, view.pose.rotation}).pose(), view.camera});
}

void Visuals::set_lens(const Camera& camera) {
  validate(camera);
  presentation_.camera().set_lens(camera);
}

void Visuals::orbit(const Orbit& orbit) {
  if (orbit.target) require_finite("orbit.target", *orbit.target);
  if (orbit.distance) require_positive("orbit.distance", *orbit.distance);
  require_finite("orbit.yaw", orbit.yaw);
  require_between("orbit.pitch", orbit.pitch, -pi / 2, pi / 2);
  presentation_.camera().orbit(orbit);
}

void Visuals::fly(const Fly& fly) {
  require_positive("fly.speed", fly.speed);
  static_cast<void>(presentation_.camera().view());  // It takes off from where the last controller puts it.
  presentation_.camera().fly(fly);
}

void Visuals::follow(const Follow& follow) {
  require_finite("follow.offset", follow.offset);
  require_finite("follow.aim", follow.aim);
  require_not_negative("follow.lag", follow.lag);
  presentation_.camera().follow(follow);
}

void Visuals::look_through(NodeId node) {
  static_cast<void>(simulation_.graph().slot(node, "Visuals::look_through"));
  presentation_.camera().look_through(node);
}

Vec2 Visuals::window_size() const { return readable("Visuals::window_size").camera().window(); }
Ray Visuals::ray(Vec2 point) const { return view().ray(point, window_size()); }
std::optional<Vec2> Visuals::project(Vec3 world) const { return view().project(world, window_size()); }
bool Visuals::cursor_captured() const { return readable("Visuals::cursor_captured").camera().cursor_captured(); }
void Visuals::capture_cursor(bool capture) { presentation_.camera().capture_cursor(capture); }

Transform Visuals::drawn(NodeId node) const {
  readable("Visuals::drawn");
  return presentation_.drawn().transform(simulation_.graph().slot(node, "Visuals::drawn"));
}

std::optional<Pick> Visuals::pick(const Ray& ray) const {
  readable("Visuals::pick");
  require_finite("ray.origin", ray.origin);
  return pick_drawn(simulation_.graph(), presentation_.drawn(),
                    {ray.origin, require_direction("ray.direction", ray.direction)});
}

NodeId Visuals::highlighted() const { return readable("Visuals::highlighted").annotations().highlighted(); }
void Visuals::highlight(NodeId node) { presentation_.annotations().highlight(node); }
const Environment& Visuals::environment() const { return readable("Visuals::environment").environment(); }

void Visuals::set_environment(const Environment& environment) {
  validate(environment);
  presentation_.environment() = environment;
}

void Visuals::line(Vec3 from, Vec3 to, Vec3 color, LineDepth depth) {
  require_finite("line: from", from);
  require_finite("line: to", to);
  require_not_negative("line: color", color);
  const DrawLine line{from, to, Vec4(color, 1)};
  Annotations& annotations = presentation_.annotations();
  in_step(wall_) ? annotations.add_step_line(line, depth) : annotations.add_frame_line(line, depth);
}

bool Visuals::debug_drawing() const { return readable("Visuals::debug_drawing").annotations().debug_drawing(); }
void Visuals::set_debug_drawing(bool on) { presentation_.annotations().set_debug_drawing(on); }

DecorId Visuals::add(const DecorDef& def) {
  DecorDef valid = def;
  valid.rotation = checked({def.position, def.rotation, def.scale}).rotation;
  require_tint(def.tint);
  if (def.light) validate(*def.light);
  if (def.node && def.parent) fail("Visuals::add: decor rides on a node or on other decor, not on both");
  if (def.node) static_cast<void>(simulation_.graph().slot(def.node, "Visuals::add: node"));
  if (in_step(wall_) && !def.lifetime) {
    fail(
        "Visuals::add: decor that a step adds needs a lifetime, since it does not rewind; for one that stays, add a "
        "node");
  }
  if (def.parent && writable(def.parent, "Visuals::add: parent") == nullptr) return {};
  if (in_step(wall_) && simulation_.rerun()) return {};
  const DecorId id = presentation_.decor().add(valid);
  return in_step(wall_) ? DecorId{} : id;
}

void Visuals::remove(DecorId decor) { presentation_.decor().remove(decor); }
void Visuals::clear_decor() { presentation_.decor().clear(); }
bool Visuals::contains(DecorId decor) const { return readable("Visuals::contains").decor().contains(decor); }

const DecorDef& Visuals::decor(DecorId decor) const {
  return readable("Visuals::decor").decor().at(decor, "Visuals::decor");
}

void Visuals::set_transform(DecorId decor, const Transform& transform) {
  const Transform valid = checked(transform);
  DecorDef* def = writable(decor, "Visuals::set_transform");
  if (def == nullptr) return;
  def->position = valid.position;
  def->rotation = valid.rotation;
  def->scale = valid.scale;
}

void Visuals::set_tint(DecorId decor, Vec4 tint) {
  require_tint(tint);
  if (DecorDef* def = writable(decor, "Visuals::set_tint")) def->tint = tint;
}

void Visuals::set_visible(DecorId decor, bool visible) {
  if (DecorDef* def = writable(decor, "Visuals::set_visible")) def->visible = visible;
}

}  // namespace tactus
