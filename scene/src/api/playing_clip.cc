#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/sim/animator.h"

namespace tactus {

PlayingClip Scene::clip(NodeId root, std::string_view clip) { return std::as_const(*this).clip(root, clip); }

const PlayingClip Scene::clip(NodeId root, std::string_view clip) const {
  static_cast<void>(graph_.slot(root, "Scene::clip"));
  return {this, root, simulation_.animator().clip_playing(graph_, root, clip)};
}

std::string PlayingClip::name() const { return scene_->simulation_.animator().read(root_, clip_).info->name; }
Duration PlayingClip::duration() const { return scene_->simulation_.animator().read(root_, clip_).info->duration; }
Duration PlayingClip::time() const { return scene_->simulation_.animator().read(root_, clip_).time; }
float PlayingClip::speed() const { return scene_->simulation_.animator().read(root_, clip_).speed; }
float PlayingClip::weight() const { return scene_->simulation_.animator().read(root_, clip_).weight; }

void PlayingClip::set_time(Duration time) {
  scene_->wall_.check_simulation_write("PlayingClip::set_time");
  scene_->simulation_.animator().set_time(scene_->graph_, scene_->simulation_.bodies(), root_, clip_, time);
}

void PlayingClip::set_speed(float speed) {
  scene_->wall_.check_simulation_write("PlayingClip::set_speed");
  scene_->simulation_.animator().set_speed(root_, clip_, speed);
}

void PlayingClip::set_weight(float weight) {
  scene_->wall_.check_simulation_write("PlayingClip::set_weight");
  scene_->simulation_.animator().set_weight(root_, clip_, weight);
}

}  // namespace tactus
