#pragma once

#include <memory>

#include "render/internal/renderer.h"

namespace tactus {

/// An OpenGL 3.3 core context that needs no display. Only Linux has it.
class EglContext {
 public:
  /// Makes the context current. Throws, saying what to install, where there is no EGL or no driver.
  /// A debug context reports more to the renderer's log and may be slower.
  explicit EglContext(bool debug = false);
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;
  ~EglContext();

  /// Needed before drawing if the thread uses another context too. Cheap if this one is current already.
  void make_current();
  /// Leaves the thread without a context of EGL's, so that one of GLX's can be made current.
  void release();

  /// The GlLoader for these contexts.
  static GlFunction load(const char* name);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace tactus
