#pragma once

#include "render/src/gpu/resources/programs.h"

namespace tactus::gpu {

/// What the main pass draws into for one RenderTarget, and the way from there to a picture in sRGB codes. At high
/// quality the scene's buffer encodes, so blending averages light. At low quality shaders encode, and blending averages
/// the codes.
class Framebuffers {
 public:
  struct Shape {
    PixelSize picture;
    PixelSize scene;
    int samples = 1;
    bool high = false;

    friend bool operator==(const Shape&, const Shape&) = default;
  };

  Framebuffers(Device& device, Programs& programs) : device_(device), programs_(programs) {}

  /// Throws if a size is beyond the device.
  void reshape(const Shape& shape);
  /// Binds the main pass's framebuffer and clears it.
  void begin(Vec3 color) const;
  /// Makes the picture of the scene, and leaves it bound.
  void resolve() const;
  /// Leaves `framebuffer` bound.
  void show(FramebufferId framebuffer) const;
  /// Copies the picture into the other's, at that corner from its top left, and leaves the other bound.
  void place_in(const Framebuffers& other, glm::ivec2 corner) const;
  /// Copies it into an sRGB texture's framebuffer, as a material reads an image.
  void copy_to_texture(GLuint framebuffer) const;
  void bind_picture() const { device_.gl.BindFramebuffer(GL_FRAMEBUFFER, picture().framebuffer.id()); }
  [[nodiscard]] PixelSize size() const { return shape_.picture; }
  [[nodiscard]] Image read() const;

 private:
  struct Layer {
    FramebufferObject framebuffer;
    TextureObject color;
  };

  [[nodiscard]] Layer make_layer(PixelSize size, GLenum format) const;
  [[nodiscard]] RenderbufferObject attach(GLenum attachment, GLenum format, const Shape& shape) const;
  [[nodiscard]] const Layer& picture() const { return picture_.framebuffer ? picture_ : scene_; }
  void paint(const Layer& from, GLuint to, Features features, glm::ivec2 corner = {0, 0}) const;

  Device& device_;
  Programs& programs_;
  Shape shape_;
  FramebufferObject multisampled_;  // Only with several samples, which resolve into the scene.
  RenderbufferObject samples_;
  RenderbufferObject depth_;
  Layer scene_;
  Layer picture_;  // Only where the scene has another size or encoding.
};

}  // namespace tactus::gpu
