#pragma once

#include "core/internal/known_assets.h"
#include "runner/src/save/packing.h"
#include "runner/src/save/run_settings.h"

// A run between two steps, as a save or a recording's keyframe holds it.
namespace tactus {

/// What can be told of it without building it.
struct RunSummary {
  RunSettings settings;
  StepIndex step = 0;
  Duration time{};
  int rate = 0;
  Hash hash{};
  std::uint64_t nodes = 0;
  std::uint64_t bodies = 0;
  std::uint64_t joints = 0;
  bool holds_setup_assets = true;

  void state(State& state);
};

/// One that is about to be written.
struct Portrait {
  RunSummary summary;
  Bytes scene;         ///< The simulation, and what steps have set of presentation; packed.
  Bytes app;           ///< Packed.
  KnownAssets assets;  ///< Those that have to be written with it, and their parts.

  /// Its summary, scene and app, as three parts.
  void append_to(Bytes& out) const;
};

/// An earlier state, and what has arrived since.
struct PastPortrait {
  Portrait portrait;
  Bytes arrivals;  ///< Packed.
};

/// One that has been read. It refers to the file's bytes, of which only the summary has been unpacked.
struct StoredRun {
  /// Takes what Portrait::append_to wrote off `rest`.
  static StoredRun take_from(ByteView& rest, std::string name, const SaveLimits& limits);

  std::string name;  ///< Of the file.
  RunSummary summary;
  ByteView scene;
  ByteView app;
  std::vector<ByteView> assets{};           ///< Each pack after those that hold the parts of its assets.
  std::shared_ptr<const StoredRun> past{};  ///< Only in a save, and only if rollback was on.
  ByteView past_arrivals{};
  /// Whether a mesh or material that `setup` no longer makes is replaced by the node's present one.
  bool borrows_looks = false;
};

Bytes pack_assets(const KnownAssets& assets);
void unpack_assets(ByteView packed, KnownAssets& known, MemoryBudget& budget);
MemoryBudget budget_of(const SaveLimits& limits);

/// docs/saves.md describes the bytes. This puts the head and the checksum around the parts.
Save sealed_save(ByteView parts);
Save save_of(Portrait portrait, const std::optional<PastPortrait>& past = {});
/// Throws, in the save's name, unless it is whole and this release can read it. `save` must outlive the result.
StoredRun open_save(const Save& save, const SaveLimits& limits);

/// How a save of any format starts. The format's number follows, in 4 bytes.
inline constexpr std::string_view save_magic{"\x89TACSAV\n", 8};
/// Likewise a recording.
inline constexpr std::string_view recording_magic{"\x89TACTUS\n", 8};

bool starts_with(ByteView bytes, std::string_view magic);
bool file_starts_with(const std::filesystem::path& path, std::string_view magic);

}  // namespace tactus
