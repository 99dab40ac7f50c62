// Sounds from files, by libsndfile.

#include <sndfile.h>
#include <tactus/core/error.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <utility>

#include "audio/src/sounds/sound_data.h"
#include "core/internal/files.h"

namespace tactus {
namespace {

class MemoryReader final : public SoundReader {
 public:
  MemoryReader(std::shared_ptr<const std::string> bytes, std::string_view name) : bytes_(std::move(bytes)) {
    static SF_VIRTUAL_IO calls{
        [](void* self) -> sf_count_t { return std::ssize(*of(self).bytes_); },
        [](sf_count_t offset, int whence, void* self) { return of(self).move(offset, whence); },
        [](void* out, sf_count_t count, void* self) { return of(self).take(static_cast<char*>(out), count); }, nullptr,
        [](void* self) { return of(self).at_; }};
    // The library keeps the cause of a failure to open in one place for the whole process.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    file_.reset(sf_open_virtual(&calls, SFM_READ, &info_, this));
    if (file_) return;
    if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT)
      fail(name, ": not a WAV or Ogg Vorbis sound; convert it to one of those");
    fail(name, ": the sound is damaged or cut short (", sf_strerror(nullptr), ")");
  }
  MemoryReader(const MemoryReader&) = delete;
  MemoryReader& operator=(const MemoryReader&) = delete;

  [[nodiscard]] const SF_INFO& info() const { return info_; }

  void seek(SampleCount to) override { sf_seek(file_.get(), to, SEEK_SET); }

  // As floats, since the library's own shorts wrap around where a file is too loud.
  [[nodiscard]] std::size_t read(std::span<std::int16_t> out) override {
    floats_.resize(out.size());
    floats_.resize(std::max<sf_count_t>(sf_read_float(file_.get(), floats_.data(), std::ssize(floats_)), 0));
    std::ranges::transform(floats_, out.begin(), to_pcm);
    return floats_.size();
  }

 private:
  static MemoryReader& of(void* self) { return *static_cast<MemoryReader*>(self); }

  sf_count_t move(sf_count_t offset, int whence) {
    const sf_count_t size = std::ssize(*bytes_), from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? at_ : size);
    return at_ = from + std::clamp(offset, -from, size - from);
  }

  sf_count_t take(char* out, sf_count_t count) {
    count = static_cast<sf_count_t>(bytes_->copy(out, static_cast<std::size_t>(count), static_cast<std::size_t>(at_)));
    at_ += count;
    return count;
  }

  std::shared_ptr<const std::string> bytes_;
  sf_count_t at_ = 0;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
  std::vector<float> floats_;
};

// A block at a time, so that a header's claim alone takes no memory.
std::vector<std::int16_t> read_all(SoundReader& reader, std::size_t count) {
  constexpr std::size_t block = 1U << 16U;
  std::vector<std::int16_t> samples;
  for (bool more = true; more && samples.size() < count;) {
    const std::size_t had = samples.size(), wanted = std::min(block, count - had);
    samples.resize(had + wanted);
    samples.resize(had + reader.read(std::span(samples).subspan(had)));
    more = samples.size() == had + wanted;
  }
  return samples;
}

// The library takes a WAV file to end where it is cut. Recorders that write to a pipe leave a huge size in its place.
void refuse_cut_wav(std::string_view bytes, std::string_view name) {
  constexpr std::uint32_t unknown_size = 0x7F000000, miscount = 64;
  std::uint32_t size = 0;
  if (bytes.starts_with("RIFF") && bytes.size() >= 8) std::memcpy(&size, &bytes[4], sizeof size);
  if (size < unknown_size && size > bytes.size() + miscount) {
    fail(name, ": the sound is cut short (it has ", grouped(bytes.size()), " of its ", grouped(size + 8), " bytes)");
  }
}

Sound sound_of(std::string bytes, const std::string& name, const SoundOptions& options) {
  if (bytes.empty()) fail(name, ": the file is empty");
  refuse_cut_wav(bytes, name);
  const auto file = std::make_shared<const std::string>(std::move(bytes));
  MemoryReader reader(file, name);
  SoundData data{reader.info().samplerate, reader.info().channels, reader.info().frames};
  check_sound_format(name, data.rate, data.channels);
  if (data.length <= 0) fail(name, ": it has no samples, or is cut short");
  if (data.seconds() > 24 * 3600) fail(name, ": the sound is cut short, or is over a day long");
  if (options.stream) {
    data.open = [file, name] { return std::make_unique<MemoryReader>(file, name); };
    return SoundData::handle(std::move(data));
  }
  const std::uint64_t count = data.length * data.channels;
  if (count > options.max_bytes / 2) {
    fail(name, ": the sound needs ", grouped(2 * count), " bytes and the limit is ", grouped(options.max_bytes),
         "; load it with .stream = true");
  }
  data.samples = read_all(reader, static_cast<std::size_t>(count));
  // Decoders differ by a few samples from what a header says.
  const SampleCount claimed = std::exchange(data.length, std::ssize(data.samples) / data.channels);
  if (data.length == 0 || claimed - data.length > data.rate / 10) {
    fail(name, ": the sound is damaged or cut short (it has ", grouped(data.length), " of its ", grouped(claimed),
         " samples)");
  }
  return SoundData::handle(std::move(data));
}

}  // namespace

Sound decode_sound(std::span<const std::byte> bytes, std::string_view name, const SoundOptions& options) {
  if (bytes.size() > options.max_file_bytes) {
    fail(name, ": the file has ", grouped(bytes.size()), " bytes and the limit is ", grouped(options.max_file_bytes));
  }
  return sound_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, std::string(name), options);
}

Sound load_sound(const std::filesystem::path& path, const SoundOptions& options) {
  const std::string name = path.string();
  return sound_of(read_file(path, {.max_bytes = options.max_file_bytes,
                                   .limit_name = "max_file_bytes",
                                   .context = name + ": cannot be read"}),
                  name, options);
}

}  // namespace tactus
