#pragma once

#include <tactus/render/gl.h>

namespace tactus {

/// A host's OpenGL context. A thread can have one of GLX's current or one of EGL's, never both, so each lets go before
/// another is made, or made current.
class GlContext {
 public:
  GlContext() { release_latest(); }
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  virtual ~GlContext() {
    if (latest == this) latest = nullptr;
  }

  void make_current() {
    if (latest != this) release_latest();
    bind();
    latest = this;
  }

  [[nodiscard]] virtual GlLoader loader() const = 0;

 protected:
  /// Cheap if it is current already.
  virtual void bind() = 0;
  /// Does nothing unless it is current.
  virtual void release() = 0;

 private:
  static void release_latest() {
    if (latest != nullptr) latest->release();
    latest = nullptr;
  }

  // Which context is current belongs to the thread, so this does too.
  static inline thread_local GlContext* latest = nullptr;
};

}  // namespace tactus
