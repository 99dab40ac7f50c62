#pragma once

#include <tactus/render/material.h>

#include <functional>

#include "render/src/gpu/resources/device.h"
#include "render/src/gpu/resources/residency.h"

namespace tactus::gpu {

/// Whether an image's bytes are sRGB colours or plain numbers.
enum class Encoding { srgb, linear };

PixelFormat format_of(const Device& device, const Image& image, Encoding encoding);
/// Its pixels in that format. WebGL fills four channels only from four.
std::span<const std::byte> pixels_of(const Device& device, const Image& image, std::vector<Vec4>& room);

/// Materials' images and samplers.
class TextureStore {
 public:
  explicit TextureStore(Device& device) : device_(device) {}

  void bind(Unit unit, const Texture& texture, Encoding encoding);
  /// From now on `bind` shows, in place of `image`, what `paint` draws into the framebuffer that it is given.
  void replace(const Image& image, PixelSize size, const std::function<void(GLuint framebuffer)>& paint);
  /// Gives back their own pixels to the images that have not been replaced since the last call.
  void end_replacements();
  void sweep() { copies_.sweep(); }
  [[nodiscard]] std::int64_t size() const { return copies_.size(); }

 private:
  struct Replacement {
    TextureObject texture;
    FramebufferObject framebuffer;
    PixelSize size;
    bool fresh = false;
  };

  GLuint texture_for(const Image& image, Encoding encoding);
  GLuint sampler_for(const Sampler& sampler);

  Device& device_;
  Residency<TextureObject> copies_;
  std::unordered_map<Hash, Replacement> replacements_;
  std::unordered_map<int, SamplerObject> samplers_;
};

}  // namespace tactus::gpu
