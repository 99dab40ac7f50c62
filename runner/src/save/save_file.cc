// The file of a save, and what can be done with one without an app.

#include "core/internal/files.h"
#include "core/internal/hasher.h"
#include "core/internal/tagged_values.h"
#include "runner/src/save/stored_run.h"

namespace tactus {
namespace {

// The magic, the format (4 bytes), the file's size (8) and a check of those (4). A checksum of all (8) ends the file.
constexpr std::size_t format_at = save_magic.size();
constexpr std::size_t size_at = format_at + 4;
constexpr std::size_t head_check_at = size_at + 8;
constexpr std::size_t save_head_bytes = head_check_at + 4;

std::uint32_t head_check_of(ByteView bytes) {
  return static_cast<std::uint32_t>(hash_bytes(bytes.first(head_check_at)));
}

// Returns what lies between the head and the checksum.
ByteView checked_body(ByteView bytes, const SaveLimits& limits) {
  if (bytes.size() > limits.file_bytes) {
    fail("it has ", grouped(bytes.size()), " bytes and the limit is ", grouped(limits.file_bytes),
         " (SaveLimits::file_bytes)");
  }
  if (starts_with(bytes, recording_magic)) fail("this is a recording, not a save; play it with --replay");
  if (bytes.empty() || !starts_with(bytes, save_magic.substr(0, bytes.size()))) {
    fail("this is not a Tactus save", bytes.empty() ? "; it is empty" : "");
  }
  if (bytes.size() < save_head_bytes) fail("the save is cut off inside its head");
  if (const auto format = number_at<std::uint32_t>(bytes, format_at); format > save_format) {
    fail("the save has format ", format, ", and this release reads up to ", save_format,
         "; open it with a newer Tactus");
  }
  if (head_check_of(bytes) != number_at<std::uint32_t>(bytes, head_check_at)) {
    fail("the save is damaged: the checksum of its head is wrong");
  }
  const auto size = number_at<std::uint64_t>(bytes, size_at);
  if (bytes.size() < size)
    fail("the save is cut off: it has ", grouped(bytes.size()), " of its ", grouped(size), " bytes");
  if (bytes.size() > size || size < save_head_bytes + sizeof(Hash))
    fail("the save is damaged: there is more after its end");
  const ByteView checked = bytes.first(size - sizeof(Hash));
  if (hash_bytes(checked) != number_at<Hash>(bytes, checked.size())) fail("the save is damaged: its checksum is wrong");
  return checked.subspan(save_head_bytes);
}

// One part of a save as a tree of values.
struct OpenPart {
  OpenPart(const StoredRun& run, ByteView part, const SaveLimits& limits) {
    try {
      MemoryBudget budget = budget_of(limits);
      bytes = unpack(part, budget);
      values.open(bytes, budget);
    } catch (const Error& error) {
      fail(run.name, ": ", error.what());
    }
  }

  Bytes bytes;
  TaggedValues values;
};

}  // namespace

Save sealed_save(ByteView parts) {
  Save save;
  Bytes& bytes = save.bytes;
  const std::uint64_t size = save_head_bytes + parts.size() + sizeof(Hash);
  bytes.reserve(size);
  for (const char letter : save_magic) append_number(bytes, letter);
  append_number(bytes, std::uint32_t{save_format});
  append_number(bytes, size);
  append_number(bytes, head_check_of(bytes));
  bytes.insert(bytes.end(), parts.begin(), parts.end());
  append_number(bytes, hash_bytes(bytes));
  return save;
}

Save save_of(Portrait portrait, const std::optional<PastPortrait>& past) {
  if (past) portrait.assets.insert(past->portrait.assets.begin(), past->portrait.assets.end());
  Bytes parts;
  portrait.append_to(parts);
  append_part(parts, pack_assets(portrait.assets));
  if (past) {
    past->portrait.append_to(parts);
    append_part(parts, past->arrivals);
  }
  return sealed_save(parts);
}

StoredRun open_save(const Save& save, const SaveLimits& limits) {
  try {
    ByteView rest = checked_body(save.bytes, limits);
    StoredRun run = StoredRun::take_from(rest, save.name, limits);
    run.assets.push_back(take_part(rest));
    if (rest.empty()) return run;
    const auto past = std::make_shared<StoredRun>(StoredRun::take_from(rest, save.name, limits));
    past->assets = run.assets;
    run.past = past;
    run.past_arrivals = take_part(rest);
    return run;
  } catch (const Error& error) {
    fail(save.name, ": ", error.what());
  }
}

void write_save(const std::filesystem::path& path, const Save& save) {
  const std::string_view content(reinterpret_cast<const char*>(save.bytes.data()), save.bytes.size());
  if (!starts_with(save.bytes, save_magic)) fail(path.string(), ": not written, since the bytes are not a save's");
  if (const std::error_code error = replace_file(path, content, Outlives::power_cut)) {
    fail(path.string(), ": cannot write the save: ", error.message());
  }
}

Save read_save(const std::filesystem::path& path, const SaveLimits& limits) {
  const std::string content = read_file(path, {.max_bytes = limits.file_bytes,
                                               .limit_name = "SaveLimits::file_bytes",
                                               .context = path.string() + ": cannot read the save",
                                               .allow_streams = true});
  const ByteView bytes = std::as_bytes(std::span(content));
  Save save{{bytes.begin(), bytes.end()}, path.string()};
  open_save(save, limits);
  return save;
}

bool is_save(const std::filesystem::path& path) { return file_starts_with(path, save_magic); }

SaveInfo describe_save(const Save& save, const SaveLimits& limits) {
  const RunSummary summary = open_save(save, limits).summary;
  const RunSettings& settings = summary.settings;
  return {.format = static_cast<int>(number_at<std::uint32_t>(save.bytes, format_at)),
          .simulation_version = settings.simulation_version,
          .app = settings.app,
          .seed = settings.seed,
          .rate = summary.rate,
          .flags = settings.flags,
          .notes = settings.notes,
          .step = summary.step,
          .time = summary.time,
          .hash = summary.hash,
          .nodes = summary.nodes,
          .bodies = summary.bodies,
          .joints = summary.joints,
          .holds_setup_assets = summary.holds_setup_assets,
          .engine = settings.physics.engine};
}

std::optional<std::string> diff_saves(const Save& a, const Save& b, const SaveLimits& limits) {
  const StoredRun first = open_save(a, limits), second = open_save(b, limits);
  const RunSummary &one = first.summary, &other = second.summary;
  if (auto kinds = kinds_difference(one.settings, other.settings)) return kinds;
  if (one.step != other.step) return concat("clock.step: ", one.step, " vs ", other.step);
  // Then only presentation can differ, such as where the user has put the camera.
  if (one.hash == other.hash) return std::nullopt;
  const auto difference = [&](ByteView StoredRun::*part) {
    return first_difference(OpenPart(first, first.*part, limits).values, OpenPart(second, second.*part, limits).values);
  };
  // The app's first, since a difference there is the likelier cause of the rest.
  if (const std::optional<std::string> in_app = difference(&StoredRun::app)) return "app." + *in_app;
  return difference(&StoredRun::scene);
}

}  // namespace tactus
