#pragma once

#include <tactus/core/state_io.h>
#include <tactus/core/time.h>
#include <tactus/physics/settings.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tactus {

/// The newest save format that this release reads, and the one that it writes.
inline constexpr int save_format = 1;

/// A whole simulation with its app's state, as the bytes of a file. Runner::save makes one and Runner::load takes one,
/// in this process or any other.
///
///     write_save("slot1.save", frame.runner.save());
///     frame.runner.load(read_save("slot1.save"));
struct Save {
  Bytes bytes{};                  ///< They may come from a stranger: all of them are checked before use.
  std::string name = "the save";  ///< What messages call it. read_save gives the file's.
};

/// The most that loading a save, or a keyframe of a recording, accepts. Each is checked before the memory is spent.
struct SaveLimits {
  std::uint64_t file_bytes = std::uint64_t{1} << 30;    ///< As it is stored.
  std::uint64_t memory_bytes = std::uint64_t{2} << 30;  ///< Decompressed bytes and the lists made of them, together.
};

/// What a save says of itself.
struct SaveInfo {
  int format = 0;                                            ///< Of the file.
  int simulation_version = 0;                                ///< That wrote it.
  std::string app{};                                         ///< Config::name of the app that wrote it.
  std::uint64_t seed = 0;                                    ///< That the run started with.
  int rate = 0;                                              ///< Steps a second when it was saved.
  std::vector<std::pair<std::string, std::string>> flags{};  ///< The app's own flags and their values.
  std::vector<std::pair<std::string, std::string>> notes{};  ///< Config::notes.
  StepIndex step = 0;                                        ///< The next step to run.
  Duration time{};                                           ///< Simulation time.
  Hash hash{};                                               ///< What Runner::hash said.
  std::uint64_t nodes = 0;                                   ///< How many there are.
  std::uint64_t bodies = 0;                                  ///< Likewise.
  std::uint64_t joints = 0;                                  ///< Likewise.
  bool holds_setup_assets = true;                            ///< As Config::saves_hold_setup_assets.
  PhysicsEngine engine = PhysicsEngine::tactus;              ///< That it was saved with.
};

/// Replaces the file, whole or not at all, and waits until it is on the disk.
void write_save(const std::filesystem::path& path, const Save& save);

/// Reads a file. Throws unless it is a save that is whole and that this release can read.
Save read_save(const std::filesystem::path& path, const SaveLimits& limits = {});

/// Whether the file can be read and starts as a save does.
bool is_save(const std::filesystem::path& path);

/// For a menu of saves, say. It builds no scene.
SaveInfo describe_save(const Save& save, const SaveLimits& limits = {});

/// The first field in which the simulations of two saves differ, such as `app.score: 3 vs 4`; nothing if none does.
std::optional<std::string> diff_saves(const Save& a, const Save& b, const SaveLimits& limits = {});

}  // namespace tactus
