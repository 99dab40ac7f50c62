#include "scene/internal/presentation.h"

#include "scene/internal/simulation.h"
#include "scene/src/drawn/gatherer.h"
#include "scene/src/drawn/rope_tubes.h"
#include "scene/src/visual/annotations.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/lettering.h"
#include "scene/src/visual/particle_set.h"
#include "scene/src/visual/view_set.h"

namespace tactus {

Presentation::Presentation(const Simulation& simulation, NodeChanges& changes)
    : simulation_(simulation),
      drawn_(std::make_unique<DrawnPoses>(simulation.graph())),
      camera_(std::make_unique<CameraRig>(simulation.graph(), simulation.physics(), *drawn_)),
      decor_(std::make_unique<DecorSet>()),
      annotations_(std::make_unique<Annotations>(simulation.graph(), simulation.physics())),
      gatherer_(std::make_unique<Gatherer>(simulation.graph(), changes, *drawn_, list_)),
      views_(std::make_unique<ViewSet>(simulation.graph(), simulation.physics(), *drawn_)),
      particles_(std::make_unique<ParticleSet>(simulation.graph())),
      lettering_(std::make_unique<Lettering>(simulation.graph(), *drawn_)) {
  list_.next_view = [this] { return collect_next(); };
}

Presentation::~Presentation() = default;

void Presentation::set_window(Vec2 size) { camera_->set_window(size); }
void Presentation::set_blend(float blend) { drawn_->set_blend(blend); }
float Presentation::blend() const { return drawn_->blend(); }
const View& Presentation::view() { return camera_->view(); }

Presentation::UserChoices Presentation::user_choices() const {
  return {camera_->window(), annotations_->debug_drawing(), took_camera_, annotations_->layers(),
          free_camera_ ? std::optional(free_camera_->view()) : std::nullopt};
}

void Presentation::adopt(const UserChoices& choices) {
  camera_->set_window(choices.window);
  if (choices.debug_drawing) annotations_->set_debug_drawing(true);
  took_camera_ = choices.took_camera;
  if (choices.layers != DebugLayers()) annotations_->set_layers(choices.layers);
  free_camera_at(choices.free_view);
}

void Presentation::advance(const Input& input, Duration host_time, const std::optional<View>& recorded) {
  const bool dragged = input.motion() != Vec2(0) && (input.held(Key::mouse_left) || input.held(Key::mouse_right));
  took_camera_ = took_camera_ || dragged || input.wheel() != Vec2(0);
  drawn_->corrections().fade(host_time);
  drawn_->refresh();
  camera_->impose(took_camera_ ? std::nullopt : recorded);
  camera_->update(input, static_cast<float>(to_seconds(host_time)));
  decor_->age(host_time);
  views_->update(static_cast<float>(to_seconds(host_time)));
  particles_->expire(simulation_.now());
}

void Presentation::smooth_correction(const Simulation::Places& before) {
  simulation_.visit_displaced(before, [&](NodeId node, const Transform& was) { drawn_->corrections().add(node, was); });
}

void Presentation::stop_smoothing() { drawn_->corrections().clear(); }

void Presentation::update() {
  const SceneGraph& graph = simulation_.graph();
  drawn_->refresh();
  list_.clear();
  list_.environment = environment_;
  gatherer_->update(decor_->place(graph, *drawn_), annotations_->highlighted());
  tube_bounds_ = append_rope_tubes(simulation_.ropes(), graph, simulation_.physics(), *drawn_, list_);
  const double behind = (1.0 - blend()) * simulation_.clock().dt();
  particles_->collect(simulation_.now() - from_seconds(behind), *drawn_, list_.particles);
  skip();
}

void Presentation::skip() {
  annotations_->next_frame();
  lettering_->next_frame();
}

void Presentation::reset_time() { particles_->shift(-simulation_.clock().first_instant()); }

const DrawList& Presentation::collect(PixelSize size) {
  window_pixels_ = size;
  collected_ = 0;
  collect_next();
  return list_;
}

bool Presentation::collect_next() {
  const std::span<const ViewSet::Stop> stops = views_->plan(window_pixels_);
  if (collected_ >= stops.size()) return false;
  const auto& [own, destination] = stops[collected_];
  CameraRig& camera = own != nullptr ? *own : *(free_camera_ ? free_camera_ : camera_);
  const View& seen = camera.view();  // This places the camera, so it comes before asking for the distance.
  static_cast<void>(collect(seen, destination.size, camera.focus_distance()));
  list_.destination = destination;
  const float density = static_cast<float>(window_pixels_.height) / std::max(camera_->window().y, 1.0f);
  lettering_->collect_labels(destination.size, destination.texture ? 1 : density, list_);
  if (collected_++ == 0) lettering_->collect_window(window_pixels_, density, list_);
  return true;
}

const DrawList& Presentation::collect(const View& view, PixelSize size, float focus_distance) {
  gatherer_->collect(view, size, focus_distance);
  list_.bounds.include(tube_bounds_);
  annotations_->collect(list_);
  return list_;
}

}  // namespace tactus
