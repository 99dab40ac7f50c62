#pragma once

#include <algorithm>

#include "scene/src/graph/node_data.h"

// A run as the Baker keeps it.
namespace tactus {

/// A moment of the animation: the start, or the end of a step.
using BakedFrame = std::uint32_t;
inline constexpr BakedFrame no_frame = UINT32_MAX;

/// A place in BakedRun::nodes, or in a node's looks.
using BakedIndex = std::uint32_t;
inline constexpr BakedIndex not_baked = UINT32_MAX;

/// A value, and the frames in which it changed.
template <class T>
struct Keys {
  struct Key {
    BakedFrame frame;
    T value;
  };

  /// Returns how many keys that added.
  std::size_t set(BakedFrame frame, const T& value) {
    if (!keys.empty() && keys.back().value == value) return 0;
    keys.push_back({frame, value});
    return 1;
  }
  /// The first, before that.
  [[nodiscard]] const T& at(BakedFrame frame) const {
    return std::prev(std::ranges::upper_bound(keys.begin() + 1, keys.end(), frame, {}, &Key::frame))->value;
  }
  /// Returns how many keys that dropped.
  std::size_t drop_after(BakedFrame frame) {
    const std::size_t before = keys.size();
    while (!keys.empty() && keys.back().frame > frame) keys.pop_back();
    return before - keys.size();
  }

  std::vector<Key> keys;
};

/// What a node draws. glTF cannot animate any of it.
struct Look {
  Mesh mesh;
  Material material;
  Vec4 tint{1};
  std::shared_ptr<const Skin> skin;
};

/// One node, from when it is added to when it is removed.
struct BakedNode {
  NodeId id;
  std::uint32_t scene = 0;  ///< Ids start again with each restart or load.
  BakedFrame born = 0;
  BakedFrame gone = no_frame;
  std::string name{};
  Keys<BakedIndex> parent{};  ///< Whose space the transform is in, which for a body is the world's.
  Keys<Vec3> position{};
  Keys<Quat> rotation{};
  Keys<Vec3> scale{};
  Keys<std::vector<float>> weights{};
  Keys<BakedIndex> look{};
  std::vector<Look> looks{};
  std::optional<Light> light{};  ///< As it was at first.
  std::optional<Camera> camera{};

  [[nodiscard]] Transform transform_at(BakedFrame frame) const {
    return {position.at(frame), rotation.at(frame), scale.at(frame)};
  }
};

/// What the run was seen from.
struct BakedView {
  Keys<Vec3> position;
  Keys<Quat> rotation;
  Camera lens;  ///< As it was at first.
};

struct BakedRun {
  BakedView view;
  std::vector<Duration> times;   ///< By frame.
  std::vector<BakedNode> nodes;  ///< By when they were born.
  std::vector<BakedIndex> by_slot;
  std::uint32_t scene = 0;
  std::size_t keys = 0;
};

Bytes write_glb(const BakedRun& run, std::string_view name);

}  // namespace tactus
