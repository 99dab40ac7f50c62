#include <cstdlib>

#include "core/internal/hasher.h"
#include "runner/src/save/stored_run.h"
#include "tests/fuzz/fuzz_app.h"

namespace tactus::fuzz {
namespace {

/// No change gets through compression and checksums by chance, so an input that is no save is taken for a save's parts
/// as they are before those, with a mark between them.
Save packed(std::string_view parts) {
  constexpr std::string_view mark = "|PART|";
  Bytes body;
  for (std::size_t start = 0; start <= parts.size();) {
    const std::size_t end = std::min(parts.find(mark, start), parts.size());
    append_part(body, pack(std::as_bytes(std::span(parts.substr(start, end - start)))));
    start = end + mark.size();
  }
  return sealed_save(body);
}

void require(bool holds) {
  if (!holds) std::abort();
}

/// Returns whether it was accepted.
bool try_save(const Save& save, PhysicsEngine engine) {
  GatheringHost host;
  VirtualClock clock;
  Launch launch([] { return std::make_unique<Guest>(); });
  launch.config.load_engine = engine;
  launch.config.rollback = launch.config.rollback && engine == PhysicsEngine::tactus;
  Runner runner(std::move(launch), host, clock);
  const Save own = runner.save();
  try {
    static_cast<void>(diff_saves(save, own, limits));
    runner.load(save);
  } catch (const Error&) {
    require(runner.save().bytes == own.bytes);
    return false;
  }
  // What was accepted can be saved and loaded again, and run and drawn.
  const Hash loaded = runner.hash();
  try {
    runner.load(runner.save());
  } catch (const Error& error) {
    require(std::string_view(error.what()).find("limit") != std::string_view::npos);
  }
  require(runner.hash() == loaded);
  runner.scene().visuals().set_debug_drawing(true);
  try {
    for (int frame = 0; frame < 4; ++frame) runner.frame();
  } catch (const Error&) {
    // Such as a clip that scales a body beyond any size.
  }
  return true;
}

}  // namespace
}  // namespace tactus::fuzz

// Any bytes either load, or are refused with an Error and change nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tactus;
  const ByteView given = std::as_bytes(std::span(bytes, size));
  const Save save = starts_with(given, save_magic) ? Save{{given.begin(), given.end()}}
                                                   : fuzz::packed({reinterpret_cast<const char*>(bytes), size});
  if (fuzz::try_save(save, PhysicsEngine::tactus)) fuzz::try_save(save, PhysicsEngine::bullet);
  return 0;
}
