#include <algorithm>
#include <map>
#include <utility>

#include "scene/src/gltf/import.h"

namespace tactus::gltf {
namespace {

std::optional<Track::Property> property_of(std::string_view path) {
  if (path == "translation") return Track::Property::translation;
  if (path == "rotation") return Track::Property::rotation;
  if (path == "scale") return Track::Property::scale;
  if (path == "weights") return Track::Property::weights;
  return std::nullopt;
}

/// The most morph targets of any primitive of the node's mesh.
std::size_t morph_target_count(const Import& import, int node) {
  const int mesh = index_in(import.document.at("nodes", node), "mesh");
  std::size_t count = 0;
  if (mesh < 0) return count;
  for (const Json& primitive : elements(import.document.at("meshes", mesh), "primitives")) {
    count = std::max(count, elements(primitive, "targets").size());
  }
  return count;
}

/// Nothing if the channel moves nothing in the scene.
std::optional<Track> read_track(Import& import, const Json& animation, const Json& channel) {
  const Json::array_t& samplers = elements(animation, "samplers");
  const auto used = channel["sampler"].get<std::size_t>();
  if (used >= samplers.size()) fail("sampler ", used, " is out of range: it has ", samplers.size());
  const int node = channel["target"]["node"];
  const std::optional<Track::Property> property = property_of(channel["target"]["path"].get<std::string>());
  if (!property || import.slots[node] == no_node) return std::nullopt;
  const bool weights = property == Track::Property::weights;
  const int components = weights ? 1 : property == Track::Property::rotation ? 4 : 3;

  const Json& sampler = samplers[used];
  const int input = sampler["input"];
  const int output = sampler["output"];
  const std::string interpolation = sampler.value("interpolation", "LINEAR");
  Track track;
  track.node = import.slots[node];
  track.property = *property;
  track.width = weights ? morph_target_count(import, node) : components;
  if (interpolation == "STEP") track.interpolation = Track::Interpolation::step;
  if (interpolation == "CUBICSPLINE") track.interpolation = Track::Interpolation::cubic;

  const std::span<const float> times = import.accessors.floats(input, 1);
  const std::span<const float> values = import.accessors.floats(output, components);
  if (times.empty() || track.width == 0) return std::nullopt;
  import.document.charge(times.size_bytes() + values.size_bytes());
  if (!std::is_sorted(times.begin(), times.end())) fail("the times in accessor ", input, " run backwards");
  if (times.back() > longest_clip_seconds) fail("accessor ", input, " has a key at ", times.back(), " s");
  const std::size_t needed = times.size() * track.width * (track.interpolation == Track::Interpolation::cubic ? 3 : 1);
  if (values.size() != needed) {
    fail("its ", grouped(times.size()), " keys need ", grouped(needed), " numbers but accessor ", output, " has ",
         grouped(values.size()));
  }
  track.times.assign(times.begin(), times.end());
  track.values.assign(values.begin(), values.end());
  return track;
}

Clip read_clip(Import& import, const Json& animation) {
  std::map<std::pair<NodeIndex, Track::Property>, Track> tracks;
  for (const Json& channel : elements(animation, "channels")) {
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
  for (const Json& animation : elements(import.document.json(), "animations")) {
    const std::size_t index = model.clips.size();
    model.clips.push_back(within([&] { return import.document.label("animation", "animations", index); },
                                 [&] { return read_clip(import, animation); }));
    model.clip_infos.push_back({name_of(animation, "clip", index), from_seconds(model.clips.back().seconds)});
  }
}

}  // namespace tactus::gltf
