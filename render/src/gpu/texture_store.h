#pragma once

#include <tactus/render/material.h>

#include "render/src/gpu/device.h"
#include "render/src/gpu/residency.h"

namespace tactus::gpu {

/// Whether an image's bytes are sRGB colours or plain numbers.
enum class Encoding { srgb, linear };

/// An image as a texture can hold it: no larger than `max_side`, and no brighter than a half float.
Image fit_for_texture(Image image, int max_side);

PixelFormat format_of(const Image& image, Encoding encoding);
const void* pixels_of(const Image& image);

/// Materials' images and samplers.
class TextureStore {
 public:
  explicit TextureStore(Device& device) : device_(device) {}

  void bind(Unit unit, const Texture& texture, Encoding encoding);
  void sweep() { copies_.sweep(); }
  [[nodiscard]] std::int64_t size() const { return copies_.size(); }

 private:
  GLuint sampler_for(const Sampler& sampler);

  Device& device_;
  Residency<TextureObject> copies_;
  std::unordered_map<int, SamplerObject> samplers_;
};

}  // namespace tactus::gpu
