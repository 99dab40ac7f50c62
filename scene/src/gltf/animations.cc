#include <algorithm>
#include <map>
#include <utility>

#include "scene/src/gltf/import.h"

namespace tactus::gltf {
namespace {

constexpr float longest_clip_seconds = 1e9f;

std::optional<Track::Property> property_of(std::string_view path) {
  if (path == "translation") return Track::Property::translation;
  if (path == "rotation") return Track::Property::rotation;
  if (path == "scale") return Track::Property::scale;
  if (path == "weights") return Track::Property::weights;
  return std::nullopt;
}

/// The most morph targets of any primitive of the node's mesh.
std::size_t morph_target_count(const Import& import, int node) {
  const tinygltf::Model& core = import.document.core();
  std::size_t count = 0;
  if (core.nodes[node].mesh < 0) return count;
  for (const tinygltf::Primitive& primitive : core.meshes[core.nodes[node].mesh].primitives) {
    count = std::max(count, primitive.targets.size());
  }
  return count;
}

/// Nothing if the channel moves nothing in the scene.
std::optional<Track> read_track(Import& import, const tinygltf::Animation& animation,
                                const tinygltf::AnimationChannel& channel) {
  if (static_cast<std::size_t>(channel.sampler) >= animation.samplers.size()) {
    fail("sampler ", channel.sampler, " is out of range: it has ", animation.samplers.size());
  }
  const std::optional<Track::Property> property = property_of(channel.target_path);
  if (!property || import.slots[channel.target_node] == no_node) return std::nullopt;
  const bool weights = property == Track::Property::weights;
  const int components = weights ? 1 : property == Track::Property::rotation ? 4 : 3;

  const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
  Track track;
  track.node = import.slots[channel.target_node];
  track.property = *property;
  track.width = weights ? morph_target_count(import, channel.target_node) : components;
  if (sampler.interpolation == "STEP") track.interpolation = Track::Interpolation::step;
  if (sampler.interpolation == "CUBICSPLINE") track.interpolation = Track::Interpolation::cubic;

  const std::span<const float> times = import.accessors.floats(sampler.input, 1);
  const std::span<const float> values = import.accessors.floats(sampler.output, components);
  if (times.empty() || track.width == 0) return std::nullopt;
  import.document.charge(times.size_bytes() + values.size_bytes());
  if (!std::is_sorted(times.begin(), times.end())) fail("the times in accessor ", sampler.input, " run backwards");
  if (times.back() > longest_clip_seconds) fail("accessor ", sampler.input, " has a key at ", times.back(), " s");
  const std::size_t needed = times.size() * track.width * (track.interpolation == Track::Interpolation::cubic ? 3 : 1);
  if (values.size() != needed) {
    fail("its ", grouped(times.size()), " keys need ", grouped(needed), " numbers but accessor ", sampler.output,
         " has ", grouped(values.size()));
  }
  track.times.assign(times.begin(), times.end());
  track.values.assign(values.begin(), values.end());
  return track;
}

Clip read_clip(Import& import, const tinygltf::Animation& animation) {
  std::map<std::pair<NodeIndex, Track::Property>, Track> tracks;
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    if (std::optional<Track> track = read_track(import, animation, channel)) {
      Track& kept = tracks[{track->node, track->property}];
      kept = std::move(*track);
    }
  }
  Clip clip;
  for (auto& [key, track] : tracks) {
    clip.seconds = std::max(clip.seconds, track.times.back());
    clip.tracks.push_back(std::move(track));
  }
  return clip;
}

}  // namespace

void read_clips(Import& import) {
  ModelData& model = import.model;
  for (const tinygltf::Animation& animation : import.document.core().animations) {
    const std::size_t index = model.clips.size();
    model.clips.push_back(within([&] { return label("animation", index, animation.name); },
                                 [&] { return read_clip(import, animation); }));
    model.clip_infos.push_back(
        {animation.name.empty() ? concat("clip ", index) : animation.name, from_seconds(model.clips.back().seconds)});
  }
}

}  // namespace tactus::gltf
