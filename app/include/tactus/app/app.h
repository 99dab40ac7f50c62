#pragma once

#include <tactus/runner/callbacks.h>
#include <tactus/runner/frame.h>
#include <tactus/runner/step.h>

#include <concepts>
#include <filesystem>
#include <memory>
#include <string_view>

namespace tactus {

/// What an app derives from. Override the callbacks that you need, and pass the class to `run` or `Headless`.
class App : public Callbacks {};

/// The release of Tactus that is linked, such as "0.2.0".
std::string_view version();

/// Where a file of the folder that CMake's `tactus_package` was given is, in a build, a shipped folder or a page,
/// whatever the working directory: `load_model(asset_path("fox.glb"))`.
std::filesystem::path asset_path(const std::filesystem::path& name);

/// The system's sans-serif font, which the overlay uses too. A game that is shipped should bring its own. Throws if the
/// system has none that Tactus knows.
Font default_font();

namespace detail {
/// How to open windows and draw. A program that links only Tactus::headless has none.
struct Graphics;
#if defined(TACTUS_LINKS_HEADLESS) && !defined(TACTUS_LINKS_GRAPHICS)
static constexpr const Graphics* graphics() { return nullptr; }
#else
extern const Graphics linked_graphics;
static constexpr const Graphics* graphics() { return &linked_graphics; }
#endif

int run(AppFactory make_app, int argc, const char* const* argv, bool is_debug_build, const Graphics* its_graphics);

#ifdef TACTUS_DEBUG_APP
constexpr bool debug_build = true;
#else
constexpr bool debug_build = false;
#endif
}  // namespace detail

/// All that `main` does: reads the command line, runs a `T` in a window or headless, and writes what was asked for.
/// It throws nothing, and returns the exit status: 0 done, 1 failed, 2 bad usage, 3 diverged, 4 a failed check, or what
/// Step::finish was given. `arguments` are copied, and go to the constructor, again on each restart.
/// In a browser it returns at once and the run goes on, so `arguments` must not refer to `main`'s variables.
template <std::derived_from<App> T, class... Arguments>
int run(int argc, const char* const* argv, Arguments... arguments) {
  return detail::run([=] { return std::make_unique<T>(arguments...); }, argc, argv, detail::debug_build,
                     detail::graphics());
}

}  // namespace tactus
