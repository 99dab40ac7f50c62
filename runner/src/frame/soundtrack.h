#pragma once

#include "audio/internal/audio_run.h"
#include "runner/src/frame/pacer.h"
#include "runner/src/step/session.h"

namespace tactus::detail {

/// Keeps a run's sound with its time, its cues and its view.
class Soundtrack {
 public:
  /// The first two must outlive it.
  Soundtrack(Session& session, Pacer& pacer, const AudioSettings& settings)
      : session_(session), pacer_(pacer), run_(settings) {}

  /// With no voices of an app that has been replaced.
  [[nodiscard]] Audio& audio();
  /// Once the frame's steps have run and its cues are published.
  void follow_steps();
  /// Once the app has had its say.
  void follow_view();
  void finish() { run_.finish(); }

 private:
  void heed_restart();

  Session& session_;
  Pacer& pacer_;
  AudioRun run_;
  std::uint64_t app_ = 0;
};

}  // namespace tactus::detail
