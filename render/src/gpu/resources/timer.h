#pragma once

#include <array>
#include <optional>

#include "render/src/gpu/resources/device.h"

namespace tactus::gpu {

/// Times frames on the GPU without waiting for it. Software renderers time only the submitting, and WebGL has no
/// timestamps, so there it is off.
class Timer {
 public:
  explicit Timer(Device& device) : device_(device) {}

  void begin() { stamp(0); }
  void end() {
    stamp(1);
    if (timing()) ++begun_;
  }

  /// The latest frame that the GPU has finished.
  std::optional<Duration> latest() {
    for (; read_ < begun_; ++read_) {
      const Pair& pair = pairs_[read_ % pairs_.size()];
      GLint ready = GL_FALSE;
      device_.gl.GetQueryObjectiv(pair[1].id(), GL_QUERY_RESULT_AVAILABLE, &ready);
      if (ready == GL_FALSE) break;
      std::array<GLint64, 2> times{};
      for (std::size_t i = 0; i < 2; ++i) device_.gl.GetQueryObjecti64v(pair[i].id(), GL_QUERY_RESULT, &times[i]);
      latest_ = Duration(times[1] - times[0]);
    }
    return latest_;
  }

 private:
  using Pair = std::array<QueryObject, 2>;

  [[nodiscard]] bool timing() const { return !device_.software && !device_.es && begun_ - read_ < pairs_.size(); }

  void stamp(std::size_t which) {
    if (!timing()) return;
    QueryObject& query = pairs_[begun_ % pairs_.size()][which];
    if (!query) query = QueryObject(device_);
    device_.gl.QueryCounter(query.id(), GL_TIMESTAMP);
  }

  Device& device_;
  std::array<Pair, 4> pairs_;
  std::size_t begun_ = 0;
  std::size_t read_ = 0;
  std::optional<Duration> latest_;
};

}  // namespace tactus::gpu
