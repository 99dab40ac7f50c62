#pragma once

#include <vector>

#include "render/src/gpu/passes/frame_uniforms.h"

namespace tactus::gpu {

/// Clustered forward shading, with a bit mask for each of the view's columns, rows and depth slices. Of the lights
/// other than the sun, a pixel loops over only those that are in all three of its own. Of more than `capacity` in view,
/// the nearest are kept.
class LightGrid {
 public:
  static constexpr std::size_t capacity = 256;

  explicit LightGrid(Device& device) : device_(device) {}

  /// Uploads the frame's lights and returns how many there are.
  std::int64_t prepare(FrameState& frame);

 private:
  static constexpr int cells = 32;

  struct Candidate {
    const PlacedLight* placed;
    Vec4 sphere;
    float distance;
  };
  /// PunctualLight in lighting.glsl.
  struct Packed {
    Vec4 position;
    Vec4 color;
    Vec4 direction;
    Vec4 shadow;
  };
  using Mask = std::array<std::uint32_t, capacity / 32>;

  /// Returns whether the scene has any, in view or not.
  bool choose(const FrameState& frame);
  static Packed pack(const PlacedLight& placed, const FrameState& frame);
  void mark(std::size_t light, const FrameState& frame);

  Device& device_;
  std::vector<Candidate> chosen_;
  std::vector<Packed> packed_;
  std::array<std::array<Mask, cells>, 3> masks_{};
  BufferObject light_buffer_;
  BufferObject mask_buffer_;
};

}  // namespace tactus::gpu
