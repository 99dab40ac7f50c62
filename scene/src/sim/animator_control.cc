// Animator: reading and changing a clip while it plays.

#include "core/internal/checks.h"
#include "scene/src/gltf/model_data.h"
#include "scene/src/graph/scene_graph.h"
#include "scene/src/sim/animator.h"

namespace tactus {

void Animator::Playback::go_on_from(double time, double seconds) {
  start = from_seconds(std::max(speed < 0 ? seconds - time : time, 0.0));
  since = elapsed;
}

const Model* Animator::model_of(NodeId root) const {
  const std::size_t index = index_of(root);
  return index < actors_.size() ? &actors_[index].placement->model : nullptr;
}

std::uint32_t Animator::clip_playing(const SceneGraph& graph, NodeId root, std::string_view name) const {
  if (const Model* model = model_of(root)) {
    const std::vector<Playback>& playing = actors_[index_of(root)].playing;
    for (auto playback = playing.rbegin(); playback != playing.rend(); ++playback) {
      if (name.empty() || model->clips()[playback->clip].name == name) return playback->clip;
    }
  }
  fail("Scene::clip: ", graph.label(root), " is not playing ", name.empty() ? "any clip" : in_quotes(name),
       "; ask Scene::playing first");
}

std::pair<Animator::Actor&, Animator::Playback&> Animator::playback_of(NodeId root, std::uint32_t clip) {
  if (const std::size_t index = index_of(root); index < actors_.size()) {
    std::vector<Playback>& playing = actors_[index].playing;
    const auto found = std::ranges::find(playing.rbegin(), playing.rend(), clip, &Playback::clip);
    if (found != playing.rend()) return {actors_[index], *found};
  }
  fail("the clip is no longer playing; ask Scene::playing first");
}

Animator::Reading Animator::read(NodeId root, std::uint32_t clip) {
  const auto [actor, playback] = playback_of(root, clip);
  const ModelData& model = ModelData::of(actor.placement->model);
  return {&model.clip_infos[clip], from_seconds(playback.time_in(model.clips[clip].seconds)), playback.speed,
          playback.blend_weight()};
}

void Animator::set_time(SceneGraph& graph, BodySync& bodies, NodeId root, std::uint32_t clip, Duration time) {
  const auto [actor, playback] = playback_of(root, clip);
  const float seconds = ModelData::of(actor.placement->model).clips[clip].seconds;
  require_between("PlayingClip::set_time: the time in seconds", static_cast<float>(to_seconds(time)), 0, seconds);
  playback.go_on_from(to_seconds(time), seconds);
  for (const Playback& each : actor.playing) pose(graph, bodies, actor, each, {});
}

void Animator::set_speed(NodeId root, std::uint32_t clip, float speed) {
  const auto [actor, playback] = playback_of(root, clip);
  require_finite("PlayingClip::set_speed: speed", speed);
  if (speed == playback.speed) return;
  const float seconds = ModelData::of(actor.placement->model).clips[clip].seconds;
  const double time = playback.time_in(seconds);
  playback.speed = speed;
  playback.go_on_from(time, seconds);
}

void Animator::set_weight(NodeId root, std::uint32_t clip, float weight) {
  Playback& playback = playback_of(root, clip).second;
  require_between("PlayingClip::set_weight: weight", weight, 0, 1);
  playback.weight = weight;
  playback.layer = true;
}

}  // namespace tactus
