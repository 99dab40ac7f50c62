#include "audio/src/voices/voice_board.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus {

VoiceBoard::VoiceBoard(const AudioSettings& settings)
    : log_(settings.log),
      wants_device_(settings.audible && settings.file.empty()),
      output_(settings.file.empty() ? nullptr : open_tape(settings.file)) {
  group_volumes.fill(1);
}

void VoiceBoard::want_device(std::unique_ptr<Output> (*open)()) {
  if (!std::exchange(wants_device_, false)) return;
  try {
    output_ = open();
  } catch (const Error& error) {
    log_.warn(concat(error.what(), ", so the app is silent"));
  }
}

VoiceId VoiceBoard::add(const Sound& sound, const VoiceDef& def) {
  if (voices_.size() == Audio::max_voices) {
    const VoiceId oldest = std::ranges::min_element(voices_, {}, [](const Voice& voice) { return voice.def.loop; })->id;
    stop([&](const Voice& voice) { return voice.id == oldest; });
  }
  const VoiceId id{++started_, 1};
  const auto cue = cue_times_.find(def.cue);
  const Duration time = cue == cue_times_.end() ? host_now_ : host_time_of(cue->second);
  const double length = to_seconds(sound.duration());
  const double offset = def.loop ? std::fmod(to_seconds(def.start), length) : to_seconds(def.start);
  if (offset >= length) return id;
  const double since = to_seconds(host_now_ - time) * def.pitch * (def.follows_time ? rate_ : 1);
  voices_.push_back(
      {id, sound, def, offset + since, Order{time, Order::Kind::start, id, def.cue, {}, sound, offset, def.loop}});
  return id;
}

VoiceBoard::Voice* VoiceBoard::find(VoiceId id) {
  const auto found = std::ranges::find(voices_, id, &Voice::id);
  return found == voices_.end() ? nullptr : &*found;
}

void VoiceBoard::stop(const std::function<bool(const Voice&)>& chosen) {
  std::erase_if(voices_, [&](const Voice& voice) {
    if (!chosen(voice)) return false;
    if (output_) output_->take({host_now_, Order::Kind::stop, voice.id, voice.def.cue});
    return true;
  });
}

Mix VoiceBoard::mix_of(const Voice& voice) const {
  const VoiceDef& def = voice.def;
  const double pitch = def.pitch * (def.follows_time ? rate_ : 1);
  Mix mix{def.volume * group_volumes[static_cast<std::size_t>(def.group)] * master_volume,
          pitch == 0 ? 0 : static_cast<float>(std::clamp(pitch, 0.01, 8.0))};
  if (!def.at) return mix;
  const Vec3 offset = inverse(listener.value_or(view_)).apply(*def.at);
  const float distance = std::min(glm::length(offset), 1e30f);
  mix.gain *= def.reach / std::max(distance, def.reach);
  // What passes through the listener's head must not leap from ear to ear.
  const float near = def.reach / 10;
  mix.direction = distance > near ? offset / distance : offset / near + Vec3(0, 0, distance / near - 1);
  if (!(glm::length(mix.direction) > 1e-3f)) mix.direction = {0, 0, -1};
  return mix;
}

Duration VoiceBoard::host_time_of(Duration time) const {
  if (stretches_.empty()) return host_now_;
  const auto before = std::ranges::find_if(stretches_.rbegin(), stretches_.rend(),
                                           [&](const Stretch& stretch) { return stretch.start <= time; });
  if (before == stretches_.rend()) return stretches_.front().host_start;
  return std::min(before->host_start + from_seconds(to_seconds(time - before->start) / before->rate), host_now_);
}

// While the run keeps its pace, the last stretch goes on.
void VoiceBoard::note_stretch(const Stretch& next) {
  constexpr std::size_t most_stretches = 4096;
  if (!stretches_.empty() && stretches_.back().rate == next.rate) {
    const Stretch& last = stretches_.back();
    const double slip = to_seconds(next.host_start - last.host_start) - to_seconds(next.start - last.start) / last.rate;
    if (std::abs(slip) < 1e-6) return;
  }
  stretches_.push_back(next);
  if (stretches_.size() > most_stretches) stretches_.pop_front();
}

void VoiceBoard::give_orders() {
  for (Voice& voice : voices_) {
    const Mix mix = mix_of(voice);
    Order order = std::exchange(voice.start, std::nullopt)
                      .value_or(Order{host_now_, Order::Kind::change, voice.id, voice.def.cue});
    order.mix = mix;
    if ((std::exchange(voice.mix, mix) != mix || order.kind == Order::Kind::start) && output_) output_->take(order);
  }
}

// Loops belong to the app, which holds their ids, so they go on whichever way it went.
void VoiceBoard::jump(Duration by) {
  stretches_.clear();
  const auto moves = [](const Voice& voice) { return voice.def.follows_time && !voice.def.loop; };
  for (Voice& voice : voices_) {
    if (!moves(voice)) continue;
    voice.position += to_seconds(by) * voice.def.pitch;
    voice.start = {host_now_, Order::Kind::start, voice.id, voice.def.cue, {}, voice.sound, voice.position};
  }
  stop([&](const Voice& voice) {
    return moves(voice) && (voice.position < 0 || voice.position >= to_seconds(voice.sound.duration()));
  });
}

void VoiceBoard::pass(const AudioInterval& interval) {
  constexpr Duration leeway = std::chrono::milliseconds(250);  // For a match, which speeds up and waits.
  const Duration ran = from_seconds(std::min(to_seconds(interval.host) * interval.rate, 1e9));
  const Duration moved = interval.now - std::exchange(now_, interval.now).value_or(interval.now - ran);
  if (interval.rate == 0 ? moved != Duration::zero() : moved < -leeway || moved > ran + leeway) jump(moved - ran);
  rate_ = interval.rate;
  give_orders();
  if (rate_ > 0) note_stretch({host_now_, interval.now - std::clamp(moved, Duration::zero(), ran), rate_});
  host_now_ += interval.host;
  cue_times_.clear();
  for (Voice& voice : voices_) {
    voice.position += to_seconds(interval.host) * voice.mix.pitch;
    if (voice.def.loop) voice.position = std::fmod(voice.position, to_seconds(voice.sound.duration()));
  }
  // The output ends these by itself, and a device may have started them late.
  std::erase_if(voices_, [](const Voice& voice) { return voice.position >= to_seconds(voice.sound.duration()); });
}

void VoiceBoard::withdraw(CueId cue) {
  std::erase_if(voices_, [&](const Voice& voice) { return voice.def.cue == cue; });
  if (output_) output_->withdraw(cue);
}

void VoiceBoard::settle(const Pose& view) {
  view_ = view;
  give_orders();
  if (output_) output_->reach(host_now_);
}

void VoiceBoard::finish() {
  give_orders();
  if (const std::unique_ptr<Output> output = std::move(output_)) output->finish(host_now_);
}

}  // namespace tactus
