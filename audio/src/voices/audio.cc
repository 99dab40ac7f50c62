#include <tactus/audio/audio.h>

#include "audio/src/voices/voice_board.h"
#include "core/internal/checks.h"

namespace tactus {
namespace {

float checked_volume(std::string_view field, float volume) {
  require_between(field, volume, 0, 16);
  return volume;
}

float checked_pitch(std::string_view field, float pitch) {
  require_between(field, pitch, 0.05f, 8);
  return pitch;
}

}  // namespace

VoiceId Audio::play(const Sound& sound, const VoiceDef& def) {
  if (!sound) fail("Audio::play: the sound is empty; get one from load_sound or make_sound");
  if (def.at) require_finite("Audio::play: at", *def.at);
  checked_volume("Audio::play: volume", def.volume);
  checked_pitch("Audio::play: pitch", def.pitch);
  require_positive("Audio::play: reach", def.reach);
  require_not_negative("Audio::play: start in seconds", static_cast<float>(to_seconds(def.start)));
  // Named only here, so that a page that plays nothing holds no OpenAL.
  board_.want_device(open_speaker);
  return board_.add(sound, def);
}

void Audio::stop(VoiceId voice) {
  board_.stop([&](const VoiceBoard::Voice& each) { return each.id == voice; });
}
void Audio::stop_all() {
  board_.stop([](const VoiceBoard::Voice& /*each*/) { return true; });
}
bool Audio::playing(VoiceId voice) const { return board_.find(voice) != nullptr; }
Duration Audio::time(VoiceId voice) const {
  return playing(voice) ? from_seconds(board_.find(voice)->position) : Duration::zero();
}

void Audio::set_position(VoiceId voice, Vec3 at) {
  require_finite("Audio::set_position: at", at);
  if (!playing(voice)) return;
  std::optional<Vec3>& place = board_.find(voice)->def.at;
  if (!place) fail("Audio::set_position: the voice has no place; give it one with VoiceDef::at");
  place = at;
}

void Audio::set_volume(VoiceId voice, float volume) {
  checked_volume("Audio::set_volume: volume", volume);
  if (playing(voice)) board_.find(voice)->def.volume = volume;
}

void Audio::set_pitch(VoiceId voice, float pitch) {
  checked_pitch("Audio::set_pitch: pitch", pitch);
  if (playing(voice)) board_.find(voice)->def.pitch = pitch;
}

float Audio::volume(SoundGroup group) const { return board_.group_volumes[static_cast<std::size_t>(group)]; }

void Audio::set_volume(SoundGroup group, float volume) {
  board_.group_volumes[static_cast<std::size_t>(group)] = checked_volume("Audio::set_volume: volume", volume);
}

float Audio::master_volume() const { return board_.master_volume; }
void Audio::set_master_volume(float volume) {
  board_.master_volume = checked_volume("Audio::set_master_volume: volume", volume);
}

void Audio::set_listener(const std::optional<Pose>& pose) {
  if (pose) require_finite("Audio::set_listener: position", pose->position);
  board_.listener =
      pose ? std::optional(Pose{pose->position, require_rotation("Audio::set_listener: rotation", pose->rotation)})
           : std::nullopt;
}

}  // namespace tactus
