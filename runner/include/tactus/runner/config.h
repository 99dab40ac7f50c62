#pragma once

#include <tactus/core/log.h>
#include <tactus/core/time.h>
#include <tactus/physics/settings.h>
#include <tactus/render/environment.h>
#include <tactus/runner/bindings.h>
#include <tactus/runner/findings.h>
#include <tactus/runner/save.h>
#include <tactus/scene/input.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus {

/// One of an app's own command-line flags. Config::flag makes them.
struct Flag {
  std::string name{};                              ///< With its dashes, such as "--level".
  std::string help{};                              ///< One line for `--help`.
  std::string value{};                             ///< What it is set to, as text. At first, the app's default.
  bool takes_value = true;                         ///< False for a switch, which is set to "true".
  std::vector<std::string> choices{};              ///< The values allowed; any, if empty.
  std::function<void(std::string_view)> assign{};  ///< Parses a value into the app's field, or throws a UsageError.
};

/// How an app runs. `App::configure` sets its defaults, and the command line overrides them.
struct Config {
  std::string name{};                ///< Ties recordings and saves to the app. By default its class's name.
  std::string title{};               ///< Of the window. By default `name`.
  PixelSize size{1280, 720};         ///< Of the window or picture.
  std::optional<Quality> quality{};  ///< By default high on a GPU and low on a software renderer.
  /// Overlay, debug keys and timeline. By default off, except under `tactus::run` in a Debug build of the app.
  std::optional<bool> debug_tools{};

  int rate = 120;             ///< Steps a second, from 1 to 100,000.
  int max_steps = 8;          ///< The cap: the most steps in a frame. Time for more is discarded, and reported.
  double time_scale = 1;      ///< Simulated seconds a host second, from 0.000001 to 1,000, rounded to millionths.
  Duration frame_budget{};    ///< Host time that a frame's steps may take before the rest wait; 0 for any.
  bool paused = false;        ///< Whether it starts paused.
  std::uint64_t seed = 0;     ///< Of the scene's random source.
  int threads = 0;            ///< From 1 to 64, or 0 to suit the machine. It never changes a result.
  Duration start_time{};      ///< Simulation time at step 0.
  PhysicsSettings physics{};  ///< Gravity and the solver.

  std::optional<bool> timeline{};                         ///< Whether it can go back. By default with the debug tools.
  std::size_t timeline_budget = std::size_t{256} << 20U;  ///< Bytes that it may hold; rollback comes first.
  bool rollback = false;                                  ///< Whether a late event re-simulates from its own time.
  Duration rollback_window = std::chrono::seconds(1);     ///< How late that event may be.

  /// Whether the user's keys, mouse and gamepads reach steps. Peers that must keep equal hashes turn it off, and post
  /// events from `update`.
  bool step_input = true;

  std::optional<StepIndex> stop_after_steps{};      ///< Ends the run after exactly this many steps.
  std::optional<std::int64_t> stop_after_frames{};  ///< Ends the run after exactly this many frames.
  std::vector<TimedInput> script{};                 ///< Input at exact times, in any order.
  std::string record{};                             ///< A file to record to.
  std::string replay{};            ///< A recording to play. Its seed, rate, physics and flags replace these.
  bool check_determinism = false;  ///< Runs every step twice, and throws a Divergence if the results differ.
  bool trace = false;              ///< Keeps what Runner::trace returns.
  Log log{};                       ///< Where warnings go. It outlives a restart, so it must not refer to the app.
  std::vector<Flag> flags{};       ///< The app's own flags.

  /// With `record`: the file keeps at least this much of the end of the run, and at most twice that.
  std::optional<Duration> record_last{};
  /// With `replay`: the step to start from. It counts on through the recording's resets, restarts and loads.
  std::optional<StepIndex> seek{};
  std::string load{};  ///< A save to start from. Its seed, rate, physics and flags replace these.
  /// Whether `load` may be any app's save, of which only the scene is taken. A restart then goes back to it.
  bool load_scene_only = false;
  /// If not, a save leaves out the meshes, images, materials, shapes and models that are in the scene when `setup`
  /// returns. It is then smaller, and loads only while `setup` makes the same ones.
  bool saves_hold_setup_assets = true;
  SaveLimits save_limits{};  ///< What is too large to load.
  /// Names and values that saves and recordings keep for the app, such as its version. `tactus info` shows them.
  std::vector<std::pair<std::string, std::string>> notes{};
  bool bake = false;  ///< Keeps what Runner::baked returns.
  /// The engine that a loaded save goes on with. By default the one that it was saved with; `--engine` sets it.
  std::optional<PhysicsEngine> load_engine{};
  /// With `replay`. By default `pause` if someone is watching, and otherwise `stop`. Setting another than `stop` says
  /// that the app may have changed, so a seek runs the steps and does not start from the recording's keyframes.
  std::optional<OnDivergence> on_divergence{};
  /// With `replay`: keeps these physics settings, but for the engine, and these flags, in place of the recording's.
  bool replay_keeps_settings = false;
  /// The flags that the user gave, such as "--seed". One that a recording or a save overrides gets a warning.
  std::vector<std::string> given_flags{};
  /// How many play on this machine, from 1 to 4. Each has the gamepad of its number, and the first the keys and mouse.
  int local_players = 1;

  bool fullscreen = false;     ///< Whether the window starts so. `Frame::window` changes this and the next four.
  bool vsync = true;           ///< Whether frames wait for the screen.
  bool cursor_hidden = false;  ///< Whether the cursor is hidden over the scene.
  /// Samples a pixel: 1, 2, 4, 8 or 16, or as many as the device has. By default 4 at high quality and 1 at low.
  std::optional<int> msaa{};
  /// The scene is drawn at this share of the width and height, from 0.25 to 2; panels stay sharp. By default 1, and in
  /// a window less if its GPU turns out not to keep up.
  std::optional<float> render_scale{};
  /// Whether a window's `size` is in pixels on a dense screen too, and not in points. `--size`, `--screenshot` and
  /// `--capture` set it.
  bool size_in_pixels = false;
  float dead_zone = 0.1f;  ///< How far from its middle a gamepad's stick, or from rest a trigger, reads 0; up to 0.9.
  /// The controls of the app's actions, until Runner::set_bindings gives others. They are the user's own, so no
  /// recording or save holds them.
  std::vector<Binding> bindings{};
  std::string audio_out{};  ///< A WAV file to mix the run's sound to, in place of any device.

  /// Declares a switch, such as `--night`, that sets `field`. Recordings and saves store every flag.
  void flag(std::string_view flag_name, bool& field, std::string_view help);
  /// Declares a flag that takes text, which must be one of `choices` if there are any.
  void flag(std::string_view flag_name, std::string& field, std::string_view help,
            std::vector<std::string> choices = {});
  /// Declares a flag that takes a whole number from `min` to `max`.
  void flag(std::string_view flag_name, int& field, std::string_view help, int min = std::numeric_limits<int>::min(),
            int max = std::numeric_limits<int>::max());
  /// Declares a flag that takes a finite number from `min` to `max`.
  void flag(std::string_view flag_name, float& field, std::string_view help,
            float min = std::numeric_limits<float>::lowest(), float max = std::numeric_limits<float>::max());
  /// Declares a flag that takes a time in seconds, not negative, which is read exactly.
  void flag(std::string_view flag_name, Duration& field, std::string_view help);

  /// Sets a declared flag from text. Throws a UsageError if there is no such flag or the text does not suit it.
  void set_flag(std::string_view flag_name, std::string_view value);
};

/// Throws a UsageError that names the first setting that is out of range.
void validate(const Config& config);

}  // namespace tactus
