#include "render/internal/egl_context.h"

#include <tactus/core/error.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>

namespace tactus {
namespace {

constexpr std::string_view egl_advice = "; install a driver (on Debian: libegl1 and libgl1-mesa-dri)";

// EGL is opened when it is first needed, so that programs which draw nothing run where there is none. It is never
// closed, and no display is terminated: the process shares both, and drivers leave threads behind.
PFNEGLGETPROCADDRESSPROC egl_entry() {
  static const auto entry = [] {
    void* library = dlopen("libEGL.so.1", RTLD_NOW);
    return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(library ? dlsym(library, "eglGetProcAddress") : nullptr);
  }();
  if (entry == nullptr) fail("no OpenGL for offscreen drawing: libEGL.so.1 cannot be loaded", egl_advice);
  return entry;
}

template <class Function>
Function egl_function(const char* name) {
  const auto function = reinterpret_cast<Function>(egl_entry()(name));
  if (function == nullptr) fail("no OpenGL for offscreen drawing: EGL has no ", name, egl_advice);
  return function;
}

}  // namespace

struct EglContext::Handles {
  ~Handles() {
    if (context == EGL_NO_CONTEXT) return;
    release();
    destroy(display, context);
  }

  void release() const {
    if (current() == context) bind(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }

  bool open(EGLenum platform, void* device, bool debug) {
    display = egl_function<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(platform, device, nullptr);
    if (display == EGL_NO_DISPLAY || !egl_function<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) ||
        !egl_function<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API)) {
      return false;
    }
    // clang-format off
    const std::array<EGLint, 9> attributes{
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_FLAGS_KHR, debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
        EGL_NONE};
    // clang-format on
    const auto create = egl_function<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    context = create(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context != EGL_NO_CONTEXT;
  }

  // Some vendors' drivers have no surfaceless platform, and offer their devices instead.
  bool open_any_device(bool debug) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(egl_entry()("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query == nullptr || !query(devices.size(), devices.data(), &count)) return false;
    for (EGLint i = 0; i < count; ++i) {
      if (open(EGL_PLATFORM_DEVICE_EXT, devices[i], debug)) return true;
    }
    return false;
  }

  PFNEGLMAKECURRENTPROC bind = egl_function<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
  PFNEGLGETCURRENTCONTEXTPROC current = egl_function<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
  PFNEGLDESTROYCONTEXTPROC destroy = egl_function<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;
};

EglContext::EglContext(bool debug) : handles_(std::make_unique<Handles>()) {
  if (!handles_->open(EGL_PLATFORM_SURFACELESS_MESA, nullptr, debug) && !handles_->open_any_device(debug)) {
    fail("no OpenGL for offscreen drawing: no EGL driver gives an OpenGL 3.3 core context", egl_advice);
  }
  make_current();
}

EglContext::~EglContext() = default;

void EglContext::release() { handles_->release(); }

void EglContext::make_current() {
  if (handles_->current() == handles_->context) return;
  if (!handles_->bind(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, handles_->context)) {
    fail("the offscreen OpenGL context cannot be made current; is another context in use on this thread?");
  }
}

GlFunction EglContext::load(const char* name) { return egl_entry()(name); }

}  // namespace tactus
