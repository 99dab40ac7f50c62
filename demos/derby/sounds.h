#pragma once

// What the game's cues and its cars sound like.

#include "game.h"

namespace derby {

class Sounds {
 public:
  void play(Frame& frame, const Game& game) {
    if (!frame.audio.playing(tune_)) {
      tune_ =
          frame.audio.play(music_, {.volume = 0.35f, .loop = true, .group = SoundGroup::music, .follows_time = false});
    }
    for (const Cue& cue : frame.cues) {
      const std::optional<Noise> noise = cue.as<Noise>();
      if (!noise) continue;
      VoiceDef voice{.cue = cue.id, .volume = static_cast<float>(noise->strength) / 5, .reach = 14};
      if (noise->what <= Noise::Of::splash) voice.at = noise->at;
      frame.audio.play(noises_.at(static_cast<std::size_t>(noise->what)), voice);
    }
    engines_.resize(game.cars().size());
    for (std::size_t i = 0; i < engines_.size(); ++i) run_engine(frame, game.cars()[i], engines_[i]);
  }

 private:
  static Sound sound(const std::string& name) { return load_sound(asset_path(name + ".ogg")); }

  void run_engine(Frame& frame, const Car& car, VoiceId& voice) const {
    if (!frame.audio.playing(voice)) voice = frame.audio.play(engine_, {.at = Vec3(0), .loop = true, .reach = 8});
    const float revs = std::min(std::abs(frame.scene.vehicle(car.node).speed()) / 24, 2.0f) + (car.boosting ? 0.2f : 0);
    frame.audio.set_position(voice, frame.visuals.drawn(car.node).position);
    frame.audio.set_pitch(voice, 0.7f + 1.5f * revs);
    frame.audio.set_volume(voice, 0.15f + 0.25f * revs);
  }

  std::array<Sound, 6> noises_{sound("kick"),  sound("crash"), sound("splash"),
                               sound("count"), sound("start"), sound("goal")};
  Sound engine_ = load_sound(asset_path("engine.wav"));
  Sound music_ = load_sound(asset_path("music.ogg"), {.stream = true});
  VoiceId tune_;
  std::vector<VoiceId> engines_;
};

}  // namespace derby
