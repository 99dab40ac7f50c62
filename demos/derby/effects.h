#pragma once

// What the game's cues and its cars sound and look like. None of it is simulated.

#include "game.h"

namespace derby {

class Effects {
 public:
  void play(Frame& frame, const Game& game) {
    if (!frame.audio.playing(tune_)) {
      tune_ =
          frame.audio.play(music_, {.volume = 0.35f, .loop = true, .group = SoundGroup::music, .follows_time = false});
    }
    for (const Cue& cue : frame.cues) {
      if (const auto noise = cue.as<Noise>()) show(frame, *noise, cue.id, color_of(game.scorer()));
    }
    // Trails go by simulation time, so they are as thick at any frame rate, and stop with the run.
    const auto tick = frame.runner.time() / 20ms;
    const bool trails = tick > std::exchange(last_tick_, tick);
    engines_.resize(game.cars().size());
    for (std::size_t i = 0; i < engines_.size(); ++i) {
      run_engine(frame, game.cars()[i], engines_[i]);
      if (trails) leave_trails(frame, game.cars()[i]);
    }
  }

 private:
  static Sound sound(const std::string& name) { return load_sound(asset_path(name + ".ogg")); }

  void show(Frame& frame, const Noise& noise, CueId cue, Vec3 team) const {
    const auto strength = static_cast<float>(noise.strength);
    const bool placed = noise.what <= Noise::Of::splash;
    frame.audio.play(
        noises_.at(static_cast<std::size_t>(noise.what)),
        {.at = placed ? std::optional(noise.at) : std::nullopt, .cue = cue, .volume = strength / 5, .reach = 14});
    const Vec3 fall(0, -13, 0);
    if (noise.what == Noise::Of::splash) {
      frame.visuals.particles({.position = noise.at,
                               .count = 60 * noise.strength,
                               .duration = 200ms,
                               .extent = {2, 0, 2},
                               .velocity = up * (3 + strength),
                               .spread = 3,
                               .acceleration = fall,
                               .size = 0.35f,
                               .color = {0.75f, 0.9f, 1, 0.8f}});
    } else if (placed && noise.strength > 1) {
      frame.visuals.particles({.position = noise.at,
                               .count = 15 * noise.strength,
                               .lifetime = 600ms,
                               .spread = 3 * strength,
                               .acceleration = fall,
                               .size = 0.12f,
                               .color = {4, 2.2f, 0.6f, 1},
                               .streak = 0.04f,
                               .blend = ParticleBlend::additive});
    } else if (noise.what == Noise::Of::goal) {
      frame.visuals.particles({.position = noise.at,
                               .count = 2500,
                               .lifetime = 2200ms,
                               .velocity = up * 6.0f,
                               .spread = 32,
                               .acceleration = fall * 0.3f,
                               .drag = 1.6f,
                               .size = 0.35f,
                               .color = {team * 3.0f, 1},
                               .streak = 0.04f,
                               .blend = ParticleBlend::additive});
    }
  }

  void run_engine(Frame& frame, const Car& car, VoiceId& voice) const {
    if (!frame.audio.playing(voice)) voice = frame.audio.play(engine_, {.at = Vec3(0), .loop = true, .reach = 8});
    const float revs = std::min(std::abs(frame.scene.vehicle(car.node).speed()) / 24, 2.0f) + (car.boosting ? 0.2f : 0);
    frame.audio.set_position(voice, frame.visuals.drawn(car.node).position);
    frame.audio.set_pitch(voice, 0.7f + 1.5f * revs);
    frame.audio.set_volume(voice, 0.15f + 0.25f * revs);
  }

  static void leave_trails(Frame& frame, const Car& car) {
    const Transform body = frame.visuals.drawn(car.node);
    const Vec3 velocity = frame.scene.body(car.node).linear_velocity();
    if (car.boosting) {
      frame.visuals.particles({.position = body.apply({0, -0.1f, 2}),
                               .count = 12,
                               .lifetime = 350ms,
                               .duration = 20ms,
                               .velocity = velocity * 0.7f + body.rotation * Vec3(0, 0, 5),
                               .spread = 1,
                               .size = 0.6f,
                               .end_size = 0.15f,
                               .color = {color_of(car.team) * 2.0f + 0.3f, 0.7f},
                               .blend = ParticleBlend::additive});
    }
    const Vehicle vehicle = frame.scene.vehicle(car.node);
    for (int i = 0; i < vehicle.wheel_count(); ++i) {
      const Wheel wheel = vehicle.wheel(i);
      if (!wheel.ground || wheel.slip < 2) continue;
      frame.visuals.particles({.position = wheel.ground->point + 0.2f * up,
                               .count = 2,
                               .lifetime = 700ms,
                               .velocity = velocity * 0.2f + up,
                               .spread = 0.8f,
                               .size = 0.5f,
                               .end_size = 1.8f,
                               .color = {0.6f, 0.58f, 0.45f, 0.3f}});
    }
  }

  std::array<Sound, 6> noises_{sound("kick"),  sound("crash"), sound("splash"),
                               sound("count"), sound("start"), sound("goal")};
  Sound engine_ = load_sound(asset_path("engine.wav"));
  Sound music_ = load_sound(asset_path("music.ogg"), {.stream = true});
  VoiceId tune_;
  std::vector<VoiceId> engines_;
  std::int64_t last_tick_ = 0;
};

}  // namespace derby
