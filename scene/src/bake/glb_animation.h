#pragma once

#include <map>

#include "scene/src/bake/baked_run.h"
#include "scene/src/bake/glb_file.h"

namespace tactus::bake {

/// The one animation of a file. Each of its channels has keys only where its value changes.
class GlbAnimation {
 public:
  /// Between two frames, a value either goes evenly or jumps.
  enum class Between { linear, step };

  GlbAnimation(GlbFile& file, std::span<const Duration> times) : file_(file), times_(times) {}

  /// Gives a node's property its first value and, if that ever changes, a channel.
  void add(Entry node, const char* path, const Keys<Vec3>& keys, Between between);
  void add(Entry node, const Keys<Quat>& rotation);
  void add(Entry node, const Keys<std::vector<float>>& weights, std::size_t targets);
  void finish(std::string_view name);

 private:
  /// `values` has the same number of floats for each of `frames`.
  void add_channel(Entry node, const char* path, std::span<const BakedFrame> frames, std::span<const float> values,
                   Between between);
  [[nodiscard]] double seconds_at(BakedFrame frame) const { return to_seconds(times_[frame]); }

  GlbFile& file_;
  std::span<const Duration> times_;
  std::map<Hash, Entry> inputs_;
  Json samplers_;
  Json channels_;
};

}  // namespace tactus::bake
