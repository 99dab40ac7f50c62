#include "scene/src/sim/animator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/internal/checks.h"
#include "core/internal/stored_assets.h"
#include "scene/internal/sim_clock.h"
#include "scene/src/gltf/model_data.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

std::vector<std::uint32_t> choose_clips(const ModelData& model, const std::string& name) {
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t clip = 0; clip < model.clips.size(); ++clip) {
    const auto overlaps = [&](std::uint32_t earlier) { return model.clips[clip].overlaps(model.clips[earlier]); };
    if (!name.empty() && model.clip_infos[clip].name == name) return {clip};
    if (name.empty() && std::none_of(chosen.begin(), chosen.end(), overlaps)) chosen.push_back(clip);
  }
  if (!chosen.empty()) return chosen;
  std::vector<std::string> names;
  for (const ClipInfo& info : model.clip_infos) names.push_back(info.name);
  fail("play: model ", in_quotes(model.name), " has no clip ", in_quotes(name), "; it has ", quoted_list(names));
}

/// A body follows the clip if its own node is animated, or if it is static and hangs from one that is.
void make_kinematic(const SceneGraph& graph, BodySync& bodies, const ModelData& model, const Clip& clip,
                    std::span<const NodeId> nodes) {
  enum class Moved : std::uint8_t { no, from_above, itself };
  std::vector<Moved> moved(nodes.size(), Moved::no);
  for (const Track& track : clip.tracks) {
    if (track.property != Track::Property::weights) moved[track.node] = Moved::itself;
  }
  for (NodeIndex node = 0; node < nodes.size(); ++node) {
    const NodeIndex parent = model.nodes[node].parent;
    if (moved[node] == Moved::no && parent != no_node && moved[parent] != Moved::no) moved[node] = Moved::from_above;
    if (moved[node] == Moved::no || !graph.contains(nodes[node]) || !graph.node(nodes[node].index).body) continue;
    Body body = bodies.body(nodes[node].index);
    if (moved[node] == Moved::from_above && body.kind() != BodyKind::fixed) continue;
    body.set_kind(BodyKind::kinematic);
    body.set_linear_velocity(Vec3(0));
    body.set_angular_velocity(Vec3(0));
  }
}

/// Clips hide things by scaling them to nothing, which a collider cannot follow.
Vec3 solid_scale(Vec3 scale) {
  for (int axis = 0; axis < 3; ++axis) scale[axis] = std::copysign(std::max(std::abs(scale[axis]), 1e-3f), scale[axis]);
  return scale;
}

bool ends_as_it_starts(const Track& track) {
  Vec4 first(0);
  Vec4 last(0);
  track.sample(track.times.front(), {&first.x, 4});
  track.sample(track.times.back(), {&last.x, 4});
  if (track.property == Track::Property::rotation && glm::dot(first, last) < 0) last = -last;
  return glm::distance(first, last) < 1e-3f;
}

void pose_property(const Track& track, float time, float blend_weight, bool solid, Transform& transform) {
  std::array<float, 4> value{};
  track.sample(time, value);
  const Vec3 vector(value[0], value[1], value[2]);
  if (track.property == Track::Property::translation) {
    transform.position = blend_weight < 1 ? glm::mix(transform.position, vector, blend_weight) : vector;
  } else if (track.property == Track::Property::rotation) {
    const Quat rotation(value[3], vector);
    transform.rotation = blend_weight < 1 ? blend_rotations(transform.rotation, rotation, blend_weight) : rotation;
  } else {
    transform.scale = blend_weight < 1 ? glm::mix(transform.scale, vector, blend_weight) : vector;
    if (solid) transform.scale = solid_scale(transform.scale);
  }
}

void copy_property(Track::Property property, const Transform& from, Transform& to) {
  if (property == Track::Property::translation) to.position = from.position;
  if (property == Track::Property::rotation) to.rotation = from.rotation;
  if (property == Track::Property::scale) to.scale = from.scale;
}

void actors_fields(auto& fields, auto& actors) {
  fields.list("models", actors, [&](auto& actor) {
    fields.plain("root", actor.root);
    fields.shared(actor.placement, [&](auto& placement) {
      fields.asset("model", placement.model);
      fields.plain("nodes", placement.nodes);
    });
    fields.list("playing", actor.playing, [&](auto& playback) {
      fields.plain("clip", playback.clip);
      fields.plain("speed", playback.speed);
      fields.plain("loop", playback.loop);
      fields.plain("start", playback.start);
      fields.plain("fade", playback.fade);
      fields.plain("elapsed", playback.elapsed);
      fields.unusual("since", playback.since, Duration::zero());
      fields.unusual("weight", playback.weight, 1);
      fields.unusual("layer", playback.layer, false);
    });
  });
}

}  // namespace

double Animator::Playback::travelled(Duration ago) const {
  return to_seconds(start) + to_seconds(elapsed - since - ago) * std::abs(speed);
}

double Animator::Playback::time_in(double seconds) const {
  const double gone = loop && seconds > 0 ? std::fmod(travelled(), seconds) : std::min(travelled(), seconds);
  return speed < 0 ? seconds - gone : gone;
}

float Animator::Playback::blend_weight(Duration ago) const {
  return weight * (elapsed - ago >= fade ? 1 : static_cast<float>(to_seconds(elapsed - ago) / to_seconds(fade)));
}

void Animator::add(NodeId root, const Model& model, std::vector<NodeId> nodes) {
  actors_.push_back({root, std::make_shared<const Placement>(Placement{model, std::move(nodes)}), {}});
}

// From the back, since a model is most often played just after it is placed.
std::size_t Animator::index_of(NodeId root) const {
  for (std::size_t at = actors_.size(); at-- > 0;) {
    if (actors_[at].root == root) return at;
  }
  return actors_.size();
}

void Animator::play(SceneGraph& graph, BodySync& bodies, NodeId root, const PlayDef& def) {
  const std::size_t index = index_of(root);
  if (index == actors_.size()) {
    fail("play: node ", in_quotes(graph.extras(root.index).name),
         " has no clips; give it what place() returned for a model with some");
  }
  require_finite("play: speed", def.speed);
  require_not_negative("play: start", static_cast<float>(to_seconds(def.start)));
  require_not_negative("play: fade", static_cast<float>(to_seconds(def.fade)));
  require_between("play: weight", def.weight, 0, 1);
  Actor& actor = actors_[index];
  const ModelData& model = ModelData::of(actor.placement->model);
  for (const std::uint32_t clip : choose_clips(model, def.clip)) {
    actor.playing.push_back({.clip = clip,
                             .speed = def.speed,
                             .loop = def.loop,
                             .start = def.start,
                             .fade = def.fade,
                             .weight = def.weight,
                             .layer = def.weight < 1});
    pose(graph, bodies, actor, actor.playing.back(), {});
    make_kinematic(graph, bodies, model, model.clips[clip], actor.placement->nodes);
  }
  drop_ended(actor);
}

void Animator::stop(NodeId root) {
  if (const std::size_t index = index_of(root); index < actors_.size()) actors_[index].playing.clear();
}

bool Animator::playing(NodeId root, std::string_view clip) const {
  const std::size_t index = index_of(root);
  if (index == actors_.size()) return false;
  const Actor& actor = actors_[index];
  return std::any_of(actor.playing.begin(), actor.playing.end(), [&](const Playback& playback) {
    return clip.empty() || actor.placement->model.clips()[playback.clip].name == clip;
  });
}

void Animator::step(SceneGraph& graph, BodySync& bodies, Duration length) {
  std::erase_if(actors_, [&](const Actor& actor) { return !graph.contains(actor.root); });
  for (Actor& actor : actors_) {
    for (Playback& playback : actor.playing) {
      playback.elapsed += length;
      pose(graph, bodies, actor, playback, length);
    }
    drop_ended(actor);
  }
}

void Animator::drop_ended(Actor& actor) {
  const std::vector<Clip>& clips = ModelData::of(actor.placement->model).clips;
  std::vector<Playback>& playing = actor.playing;
  for (std::size_t at = 0; at < playing.size();) {
    const Playback& playback = playing[at];
    const Clip& clip = clips[playback.clip];
    const auto replaces = [&](const Playback& newer) {
      return newer.elapsed >= newer.fade &&
             (newer.clip == playback.clip || (!newer.layer && clips[newer.clip].overlaps(clip)));
    };
    const auto here = playing.begin() + static_cast<std::ptrdiff_t>(at);
    const bool over = !playback.loop && playback.elapsed >= playback.fade && playback.travelled() >= clip.seconds;
    if (over || std::any_of(here + 1, playing.end(), replaces)) {
      playing.erase(here);
    } else {
      ++at;
    }
  }
}

void Animator::pose(SceneGraph& graph, BodySync& bodies, const Actor& actor, const Playback& playback,
                    Duration length) {
  const Placement& placement = *actor.placement;
  const ModelData& model = ModelData::of(placement.model);
  const Clip& clip = model.clips[playback.clip];
  const double seconds = clip.seconds;
  const auto time = static_cast<float>(playback.time_in(seconds));
  const float blend_weight = playback.blend_weight();
  if (blend_weight == 0 && !playback.layer) return;
  const bool starts = length == Duration::zero();
  const bool wraps = playback.loop && seconds > 0 &&
                     std::floor(playback.travelled() / seconds) != std::floor(playback.travelled(length) / seconds);
  const auto rewritten = [&](const Track& track) {
    const auto rewrites = [&](const Playback& older) { return model.clips[older.clip].moves(track); };
    return std::any_of(actor.playing.data(), &playback, rewrites);
  };
  // Unless an older clip has just rewritten a property, it still holds the weight that the last step mixed in. A layer
  // starts again from the pose at rest instead.
  const auto weight_of = [&](const Track& track) {
    if (blend_weight == 1 || playback.layer || rewritten(track)) return blend_weight;
    return (blend_weight - playback.blend_weight(length)) / (1 - playback.blend_weight(length));
  };

  for (auto first = clip.tracks.begin(); first != clip.tracks.end();) {
    const auto last = std::find_if(first, clip.tracks.end(), [&](const Track& one) { return one.node != first->node; });
    const NodeId node = placement.nodes[first->node];
    const std::span<const Track> tracks(first, last);
    first = last;
    if (!graph.contains(node)) continue;
    const Transform before = bodies.local(node.index);
    Transform transform = before;
    bool jumps = starts;
    for (const Track& track : tracks) {
      const bool from_rest = playback.layer && !rewritten(track);
      if (track.property == Track::Property::weights) {
        pose_weights(graph, placement, track, time, weight_of(track), from_rest);
      } else {
        if (from_rest) copy_property(track.property, model.nodes[track.node].local, transform);
        pose_property(track, time, weight_of(track), model.has_physics, transform);
        jumps = jumps || (wraps && !ends_as_it_starts(track));
      }
    }
    if (transform == before) continue;
    // The first pose places the model, so all its bodies go along. After that, the dynamic ones are their own.
    bodies.set_local(node.index, checked(transform), jumps ? Move::jump : Move::blend,
                     starts ? BodySync::Carry::all : BodySync::Carry::all_but_dynamic);
  }
}

void Animator::pose_weights(SceneGraph& graph, const Placement& placement, const Track& track, float time,
                            float blend_weight, bool from_rest) {
  const ModelData& model = ModelData::of(placement.model);
  weights_.resize(track.width);
  for (NodeIndex part = track.node; part <= track.node + model.nodes[track.node].parts; ++part) {
    const NodeId node = placement.nodes[part];
    if (!graph.contains(node)) continue;
    // The app may have given the node another mesh.
    const Mesh& mesh = graph.node(node.index).mesh;
    if (!mesh || mesh != model.nodes[part].mesh) continue;
    track.sample(time, weights_);
    if (blend_weight < 1) {
      std::vector<float> present = from_rest ? model.nodes[part].weights : graph.extras(node.index).weights;
      present.resize(track.width);
      for (std::size_t at = 0; at < track.width; ++at) weights_[at] = glm::mix(present[at], weights_[at], blend_weight);
    }
    graph.set_weights(node.index, checked_weights(std::span(weights_).first(model.nodes[part].weights.size())));
  }
}

void Animator::look_ahead(NodeId root, float seconds, std::span<const NodeId> nodes,
                          std::span<Transform> locals) const {
  if (model_of(root) == nullptr) return;
  const Actor& actor = actors_[index_of(root)];
  for (const Playback& playback : actor.playing) {
    const Clip& clip = ModelData::of(actor.placement->model).clips[playback.clip];
    const float time = static_cast<float>(playback.time_in(clip.seconds)) + playback.speed * seconds;
    for (const Track& track : clip.tracks) {
      const auto node = std::ranges::find(nodes, actor.placement->nodes[track.node]);
      if (node == nodes.end() || track.property == Track::Property::weights) continue;
      pose_property(track, time, playback.blend_weight(), false, locals[node - nodes.begin()]);
    }
  }
}

void Animator::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  actors_fields(fields, actors_);
}

void Animator::state(NamedFields& fields) {
  actors_fields(fields, actors_);
  if (!fields.restoring()) return;
  for (const Actor& actor : actors_) {
    const Model& model = actor.placement->model;
    const auto unknown = [&](const Playback& playback) {
      return playback.clip >= model.clips().size() || !std::isfinite(playback.speed) ||
             std::min({playback.start, playback.fade, playback.elapsed, playback.since}) < Duration::zero() ||
             playback.since > playback.elapsed || !(playback.weight >= 0 && playback.weight <= 1) ||
             playback.elapsed > latest_saved_time;
    };
    if (!model || actor.placement->nodes.size() != ModelData::of(model).nodes.size() ||
        std::any_of(actor.playing.begin(), actor.playing.end(), unknown)) {
      fail("in the saved state, the animation of node ", actor.root.index, " does not fit its model");
    }
  }
}

void Animator::add_assets(KnownAssets& assets) const {
  for (const Actor& actor : actors_) add_asset(actor.placement->model, assets);
}

std::size_t Animator::bytes() const {
  std::size_t bytes = actors_.size() * sizeof(Actor) + weights_.size() * sizeof(float);
  for (const Actor& actor : actors_) bytes += actor.playing.size() * sizeof(Playback);
  return bytes;
}

}  // namespace tactus
