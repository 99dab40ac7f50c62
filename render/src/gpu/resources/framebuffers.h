#pragma once

#include "render/src/gpu/resources/device.h"

namespace tactus::gpu {

/// What the main pass draws into for one RenderTarget, and the way from there to the output. At high quality they are
/// multisampled and sRGB, so blending averages light. At low quality shaders encode, and blending averages the codes.
class Framebuffers {
 public:
  Framebuffers(Device& device, Output output) : device_(device), output_(output) {}

  /// Throws if the size is beyond the device.
  void resize(PixelSize size, bool multisampled);
  /// Binds the main pass's framebuffer and clears it.
  void begin(Vec3 color) const;
  /// Moves the picture to the output, and leaves that bound with sRGB encoding off.
  void present() const;
  [[nodiscard]] Image read() const;

 private:
  struct Attached {
    FramebufferObject framebuffer;
    RenderbufferObject color;
    RenderbufferObject depth;
  };

  [[nodiscard]] Attached make_attached(PixelSize size, int samples, bool high) const;
  [[nodiscard]] GLuint output_framebuffer() const { return output_ == Output::window ? 0 : plain_.framebuffer.id(); }
  void copy(GLuint from, GLuint to) const;

  Device& device_;
  Output output_;
  PixelSize size_;
  Attached plain_;
  Attached multisampled_;
};

}  // namespace tactus::gpu
