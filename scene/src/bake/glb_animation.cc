#include "scene/src/bake/glb_animation.h"

#include "core/internal/hasher.h"

namespace tactus::bake {
namespace {

struct FlatKeys {
  std::vector<BakedFrame> frames;
  std::vector<float> values;
};

template <class T, class Append>
FlatKeys flattened(const Keys<T>& keys, const Append& append) {
  FlatKeys flat;
  for (const auto& key : keys.keys) {
    flat.frames.push_back(key.frame);
    append(key.value, flat.values);
  }
  return flat;
}

}  // namespace

void GlbAnimation::add(Entry node, const char* path, const Keys<Vec3>& keys, Between between) {
  const FlatKeys flat = flattened(keys, [](Vec3 v, std::vector<float>& out) {
    out.insert(out.end(), {v.x, v.y, v.z});
  });
  add_channel(node, path, flat.frames, flat.values, between);
}

void GlbAnimation::add(Entry node, const Keys<Quat>& rotation) {
  Quat before = rotation.keys[0].value;
  const FlatKeys flat = flattened(rotation, [&](Quat turn, std::vector<float>& out) {
    // Some programs blend the four numbers as they are, so neighbours must be the short way apart.
    before = glm::dot(before, turn) < 0 ? -glm::normalize(turn) : glm::normalize(turn);
    for (const float part : {before.x, before.y, before.z, before.w}) out.push_back(std::clamp(part, -1.0f, 1.0f));
  });
  add_channel(node, "rotation", flat.frames, flat.values, Between::linear);
}

void GlbAnimation::add(Entry node, const Keys<std::vector<float>>& weights, std::size_t targets) {
  const FlatKeys flat = flattened(weights, [&](std::vector<float> own, std::vector<float>& out) {
    own.resize(targets);
    out.insert(out.end(), own.begin(), own.end());
  });
  add_channel(node, "weights", flat.frames, flat.values, Between::linear);
}

void GlbAnimation::add_channel(Entry node, const char* path, std::span<const BakedFrame> frames,
                               std::span<const float> values, Between between) {
  const std::size_t width = values.size() / frames.size();
  file_.json()["nodes"][node][path] = std::vector(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(width));
  if (frames.size() == 1) return;

  std::vector<float> seconds, output;
  const auto add_key = [&](double time, std::size_t key) {
    // Late in a long run, neighbouring steps can round to one float.
    if (!seconds.empty() && static_cast<float>(time) <= seconds.back()) {
      output.resize(output.size() - width);
    } else {
      seconds.push_back(static_cast<float>(time));
    }
    const std::span<const float> value = values.subspan(key * width, width);
    output.insert(output.end(), value.begin(), value.end());
  };
  add_key(seconds_at(frames[0]), 0);
  for (std::size_t key = 1; key < frames.size(); ++key) {
    const double before = seconds_at(frames[key] - 1), now = seconds_at(frames[key]);
    if (between == Between::linear && frames[key - 1] + 1 < frames[key]) add_key(before, key - 1);
    // A jump is in the middle of its step, so that no rounding puts a frame on the wrong side of it.
    add_key(between == Between::step ? (before + now) / 2 : now, key);
  }
  // The last frame is held for a step, since a player that loops shows the first one at the very end.
  const auto last = static_cast<BakedFrame>(times_.size() - 1);
  if (channels_.empty()) add_key(2 * seconds_at(last) - seconds_at(last - 1), frames.size() - 1);

  const auto [input, fresh] = inputs_.try_emplace(hash_bytes(std::as_bytes(std::span(seconds))));
  if (fresh) input->second = file_.add_floats(seconds, 1, GlbFile::Use::times);
  const Entry keys = file_.add_floats(output, std::string_view(path) == "weights" ? 1 : width, GlbFile::Use::other);
  channels_.push_back({{"sampler", samplers_.size()}, {"target", {{"node", node}, {"path", path}}}});
  samplers_.push_back(
      {{"input", input->second}, {"output", keys}, {"interpolation", between == Between::step ? "STEP" : "LINEAR"}});
}

void GlbAnimation::finish(std::string_view name) {
  if (channels_.empty()) return;
  file_.add("animations", {{"name", name}, {"samplers", std::move(samplers_)}, {"channels", std::move(channels_)}});
}

}  // namespace tactus::bake
