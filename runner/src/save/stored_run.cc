#include "runner/src/save/stored_run.h"

#include <fstream>

#include "runner/internal/setting_checks.h"
#include "scene/internal/stored_assets.h"

namespace tactus {

void RunSummary::state(State& state) {
  state("settings", settings);
  state("step", step);
  state("time", time);
  state("rate", rate);
  state("hash", hash);
  state("nodes", nodes);
  state("bodies", bodies);
  state("joints", joints);
  state("holds_setup_assets", holds_setup_assets);
  check_rate(rate);
}

void Portrait::append_to(Bytes& out) const {
  append_part(out, pack_values([&](State& state) { RunSummary(summary).state(state); }));
  append_part(out, scene);
  append_part(out, app);
}

StoredRun StoredRun::take_from(ByteView& rest, std::string name, const SaveLimits& limits) {
  RunSummary summary;
  MemoryBudget budget = budget_of(limits);
  unpack_values([&](State& state) { summary.state(state); }, take_part(rest), budget);
  const ByteView scene = take_part(rest);
  return {std::move(name), std::move(summary), scene, take_part(rest)};
}

Bytes pack_assets(const KnownAssets& assets) {
  return pack_values([&](State& state) { write_assets(state, assets); });
}

void unpack_assets(ByteView packed, KnownAssets& known, MemoryBudget& budget) {
  unpack_values([&](State& state) { read_assets(state, known); }, packed, budget);
}

MemoryBudget budget_of(const SaveLimits& limits) { return {limits.memory_bytes, "SaveLimits::memory_bytes"}; }

bool starts_with(ByteView bytes, std::string_view magic) {
  return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()).starts_with(magic);
}

bool file_starts_with(const std::filesystem::path& path, std::string_view magic) {
  std::string start(magic.size(), '\0');
  return std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == magic;
}

}  // namespace tactus
