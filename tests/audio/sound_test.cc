#include <tactus/audio/sound.h>

#include "tests/support/expect.h"
#include "tests/support/files.h"

// libsndfile 1.2.0 keeps this one block when an Ogg file ends inside its headers. A file that we left open would leak
// others too.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer looks for this name
extern "C" const char* __lsan_default_suppressions() { return "leak:vorbis_info_init"; }

namespace tactus::test::sounds {

using namespace std::chrono_literals;

const std::filesystem::path assets = TACTUS_SOURCE_DIR "/demos/derby/assets";

Sound decode(std::string_view bytes, const SoundOptions& options = {}) {
  return decode_sound(std::as_bytes(std::span(bytes)), "boom", options);
}

TEST(Sounds, AreReadFromWavAndOggWhateverTheirNames) {
  const TempDir dir;
  const Sound wav = load_sound(dir.write("really a wav.ogg", read_text(assets / "engine.wav")));
  EXPECT_EQ(wav.duration(), 500ms);
  EXPECT_EQ(wav.rate(), 32000);
  EXPECT_EQ(wav.channels(), 1);
  EXPECT_EQ(load_sound(assets / "music.ogg", {.stream = true, .max_bytes = 0}).duration(), 15s);
  EXPECT_EQ(load_sound(assets / "kick.ogg").duration(), 400ms);
}

TEST(Sounds, ThatAreBadGiveAnErrorThatNamesThem) {
  const std::string ogg = read_text(assets / "goal.ogg");
  EXPECT_ERROR(load_sound(assets / "none.wav"), "none.wav: cannot be read");
  EXPECT_ERROR(decode(""), "boom: the file is empty");
  EXPECT_ERROR(decode("<html>Not found, and no sound either</html>"), "boom: not a WAV or Ogg Vorbis sound");
  EXPECT_ERROR(decode(ogg.substr(0, 200)), "boom: ");
  EXPECT_ERROR(decode(read_text(assets / "engine.wav").substr(0, 16000)), "boom: the sound is cut short");
  EXPECT_ERROR(decode(ogg, {.max_file_bytes = 100}), "the limit is 100");
  EXPECT_ERROR(decode(ogg, {.max_bytes = 1000}), ".stream = true");
  EXPECT_ERROR(make_sound(std::vector{0.0f, NAN}), "sample");
  EXPECT_ERROR(make_sound(std::vector(6, 0.0f), 48000, 6), "channels");
  EXPECT_ERROR(make_sound(std::vector(6, 0.0f), 10), "10");
}

}  // namespace tactus::test::sounds
