#include "audio/internal/audio_run.h"

#include "audio/src/voices/voice_board.h"

namespace tactus {

AudioRun::AudioRun(const AudioSettings& settings) : board_(std::make_unique<VoiceBoard>(settings)), audio_(*board_) {}

AudioRun::~AudioRun() = default;

bool AudioRun::has_voices() const { return !board_->empty(); }
void AudioRun::pass(const AudioInterval& interval) { board_->pass(interval); }
void AudioRun::note_cue(CueId cue, Duration time) { board_->note_cue(cue, time); }
void AudioRun::withdraw(CueId cue) { board_->withdraw(cue); }
void AudioRun::settle(const Pose& view) { board_->settle(view); }
void AudioRun::finish() { board_->finish(); }

void AudioRun::start_over() {
  audio_.stop_all();
  audio_.set_listener(std::nullopt);
}

}  // namespace tactus
