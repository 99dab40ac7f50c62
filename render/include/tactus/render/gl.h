#pragma once

#include <cstdint>
#include <functional>

namespace tactus {

using GlFunction = void (*)();  ///< Any function of OpenGL's.
/// Finds one by its name, as `glfwGetProcAddress` and `QOpenGLContext::getProcAddress` do.
using GlLoader = std::function<GlFunction(const char* name)>;

/// OpenGL's name for a framebuffer. Zero is the context's own.
enum class FramebufferId : std::uint32_t {};

}  // namespace tactus
