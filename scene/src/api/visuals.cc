#include <tactus/scene/visuals.h>

#include "core/internal/state_fields.h"
#include "core/internal/wall.h"
#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"
#include "scene/src/drawn/decor_set.h"
#include "scene/src/drawn/picking.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/visual/annotations.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/lettering.h"
#include "scene/src/visual/particle_set.h"

namespace tactus {
namespace {

bool in_step(const Wall& wall) { return wall.side() == Wall::Side::simulation; }

using Staged = Presentation::Staged;

// For changing one part. What a step changes is undone when the run goes back over that step.
Presentation& staging(const Wall& wall, Presentation& presentation, Staged part) {
  if (in_step(wall)) presentation.note_staged(part);
  return presentation;
}

DecorSet::Removal removal_on(const Wall& wall) {
  return in_step(wall) ? DecorSet::Removal::by_step : DecorSet::Removal::for_good;
}

Hash hash_of_decor(const DecorDef& def) {
  Hasher hasher;
  HashedFields fields(hasher);
  fields.plain("node", def.node);
  fields("transform", Transform{def.position, def.rotation, def.scale});
  fields.asset("mesh", def.mesh);
  fields.asset("material", def.material);
  fields.plain("tint", def.tint);
  fields("light", def.light);
  fields.plain("lifetime", def.lifetime);
  return hasher.finish();
}

// Null unless a step is changing decor that `setup` added.
Fixture* staged_fixture(const Wall& wall, Presentation& presentation, DecorId decor) {
  return in_step(wall) ? presentation.decor().stage(decor) : nullptr;
}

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
  const View valid{checked({view.pose.position, view.pose.rotation}).pose(), view.camera};
  staging(wall_, presentation_, Staged::lens).camera().set_lens(valid.camera);
  staging(wall_, presentation_, Staged::controller).camera().set_view(valid);
}

void Visuals::set_lens(const Camera& camera) {
  validate(camera);
  staging(wall_, presentation_, Staged::lens).camera().set_lens(camera);
}

void Visuals::orbit(const Orbit& orbit) {
  validate(orbit);
  staging(wall_, presentation_, Staged::controller).camera().orbit(orbit);
}

void Visuals::fly(const Fly& fly) {
  validate(fly);
  static_cast<void>(presentation_.camera().view());  // It takes off from where the last controller puts it.
  staging(wall_, presentation_, Staged::controller).camera().fly(fly);
}

void Visuals::follow(const Follow& follow) {
  validate(follow);
  staging(wall_, presentation_, Staged::controller).camera().follow(follow);
}

void Visuals::look_through(NodeId node) {
  static_cast<void>(simulation_.graph().slot(node, "Visuals::look_through"));
  staging(wall_, presentation_, Staged::lens);  // The node's may take its place.
  staging(wall_, presentation_, Staged::controller).camera().look_through(node);
}

Vec2 Visuals::window_size() const { return readable("Visuals::window_size").camera().window(); }
bool Visuals::cursor_captured() const { return readable("Visuals::cursor_captured").camera().cursor_captured(); }
void Visuals::capture_cursor(bool capture) {
  staging(wall_, presentation_, Staged::cursor).camera().capture_cursor(capture);
}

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
void Visuals::highlight(NodeId node) { staging(wall_, presentation_, Staged::highlight).annotations().highlight(node); }
const Environment& Visuals::environment() const { return readable("Visuals::environment").environment(); }

void Visuals::set_environment(const Environment& environment) {
  validate(environment);
  staging(wall_, presentation_, Staged::environment).environment() = environment;
}

void Visuals::line(Vec3 from, Vec3 to, Vec3 color, LineDepth depth) {
  require_finite("line: from", from);
  require_finite("line: to", to);
  require_not_negative("line: color", color);
  const DrawLine line{from, to, Vec4(color, 1)};
  presentation_.annotations().add_line(line, depth, in_step(wall_) ? Lasts::step : Lasts::frame);
}

void Visuals::particles(const ParticleDef& def) {
  validate(def);
  if (def.node) static_cast<void>(simulation_.graph().slot(def.node, "Visuals::particles: node"));
  const bool in_frame = wall_.side() == Wall::Side::presentation;
  presentation_.particles().add(def, simulation_.now(),
                                in_frame ? ParticleSet::Origin::frame : ParticleSet::Origin::run);
}

void Visuals::text(const TextDef& def) {
  validate(def);
  if (def.node) static_cast<void>(simulation_.graph().slot(def.node, "Visuals::text: node"));
  presentation_.lettering().add(def, in_step(wall_) ? Lasts::step : Lasts::frame);
}

bool Visuals::debug_drawing() const { return readable("Visuals::debug_drawing").annotations().debug_drawing(); }
void Visuals::set_debug_drawing(bool on) {
  staging(wall_, presentation_, Staged::debug_drawing).annotations().set_debug_drawing(on);
}

DebugLayers Visuals::debug_layers() const { return readable("Visuals::debug_layers").annotations().layers(); }
void Visuals::set_debug_layers(const DebugLayers& layers) { presentation_.annotations().set_layers(layers); }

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
  if (!in_step(wall_)) return presentation_.decor().add(valid);
  const auto add = [&] { return presentation_.decor().add(valid); };
  if (DecorGate* gate = presentation_.decor_gate()) {
    gate->offer(hash_of_decor(valid), add);
  } else if (!simulation_.rerun()) {
    add();
  }
  return {};
}

void Visuals::remove(DecorId decor) { presentation_.decor().remove(decor, removal_on(wall_)); }
void Visuals::clear_decor() { presentation_.decor().clear(removal_on(wall_)); }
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
  if (Fixture* fixture = staged_fixture(wall_, presentation_, decor)) fixture->transform = valid;
}

void Visuals::set_tint(DecorId decor, Vec4 tint) {
  require_tint(tint);
  if (DecorDef* def = writable(decor, "Visuals::set_tint")) def->tint = tint;
  if (Fixture* fixture = staged_fixture(wall_, presentation_, decor)) fixture->tint = tint;
}

void Visuals::set_visible(DecorId decor, bool visible) {
  if (DecorDef* def = writable(decor, "Visuals::set_visible")) def->visible = visible;
  if (Fixture* fixture = staged_fixture(wall_, presentation_, decor)) fixture->visible = visible;
}

}  // namespace tactus
