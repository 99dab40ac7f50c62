// Presentation: what belongs to the user who is looking into a run.

#include "core/internal/state_fields.h"
#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"
#include "scene/src/drawn/decor_set.h"
#include "scene/src/visual/annotations.h"
#include "scene/src/visual/camera_rig.h"

namespace tactus {
namespace {

void layer_fields(State& state, DebugLayers& layers) {
  state("colliders", layers.colliders);
  state("terrain", layers.terrain);
  state("triggers", layers.triggers);
  state("body_bounds", layers.body_bounds);
  state("contacts", layers.contacts);
  state("joints", layers.joints);
  state("mesh_bounds", layers.mesh_bounds);
  state("axes", layers.axes);
}

}  // namespace

void Presentation::viewpoint(State& state) {
  KnownAssets none;
  NamedFields fields(state, none);
  UserChoices choices = user_choices();
  const View seen = view();
  CameraRig::Choice own = camera_->choice();
  // A replay shows its recorded view in place of the controller's.
  if (seen != own.view) own = {CameraRig::Fixed{}, seen, false};
  bool free = has_free_camera();
  CameraRig::Choice flying{Fly{}, drawn_view(), false};
  fields.group("camera", [&] { own.state(fields); });
  fields("free", free);
  fields.group("free_camera", [&] { flying.state(fields); });
  fields("debug_drawing", choices.debug_drawing);
  fields.group("layers", [&] { layer_fields(state, choices.layers); });
  if (!state.restoring()) return;
  camera_->choose(own);
  camera_->set_lens(own.view.camera);
  choices.took_camera = true;
  choices.free_view = free ? std::optional(flying.view) : std::nullopt;
  adopt(choices);
}

void Presentation::set_free_camera(bool on) {
  if (on != has_free_camera()) free_camera_at(on ? std::optional(view()) : std::nullopt);
}

void Presentation::free_camera_at(const std::optional<View>& view) {
  free_camera_.reset();
  if (!view) return;
  free_camera_ = std::make_unique<CameraRig>(simulation_.graph(), simulation_.physics(), *drawn_);
  free_camera_->set_view(*view);
  free_camera_->fly({.speed = std::max(camera_->focus_distance() / 2, Fly().speed)});
}

void Presentation::steer_free_camera(const Input& input, Duration host_time) {
  if (free_camera_) free_camera_->update(input, static_cast<float>(to_seconds(host_time)));
}

const View& Presentation::drawn_view() { return free_camera_ ? free_camera_->view() : view(); }

void Presentation::set_ghost(std::span<const GhostPiece> pieces) { decor_->set_ghost(pieces); }

}  // namespace tactus
