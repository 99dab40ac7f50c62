#pragma once

#include <array>

#include "render/internal/draw_list.h"
#include "render/src/gpu/resources/device.h"

namespace tactus::gpu {

/// Where a draw's instances start.
struct InstancePlace {
  GLuint buffer = 0;
  std::size_t first = 0;
};

/// Instances in GPU memory: a stream that is filled anew for each picture, and copies of the resting ones.
class InstanceStore {
 public:
  explicit InstanceStore(Device& device) : device_(device) {}

  /// Empties the stream and makes room in it for `count`. `resting`, which may be null, is what runs refer to.
  void begin(std::size_t count, const std::shared_ptr<const RestingInstances>& resting);

  /// Where the next addition to the stream goes.
  [[nodiscard]] InstancePlace next() const { return {stream(), filled_}; }
  void add(std::span<const Instance> instances);
  /// The GPU copies these itself, at `end`.
  void add(const RestingRun& run);
  /// After the last addition, since writing to a buffer that the GPU is copying into would wait for it.
  void end();
  /// Where they are, to be drawn without any copy.
  [[nodiscard]] InstancePlace place_of(const RestingRun& run) const { return {resting_, run.first}; }

  /// How many have come from main memory since `begin`.
  [[nodiscard]] std::int64_t sent() const { return sent_; }

 private:
  struct Copy {
    std::weak_ptr<const RestingInstances> original;
    BufferObject buffer;
    std::size_t emptied = 0;
  };

  struct Move {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t count = 0;
  };

  [[nodiscard]] GLuint stream() const { return streams_[turn_].id(); }
  void update(const std::shared_ptr<const RestingInstances>& resting);
  void write(GLuint buffer, std::size_t first, std::span<const Instance> instances);

  Device& device_;
  // They take turns, so that filling one does not wait for the draws that read it. Orphaning one this large has some
  // drivers map new pages in every frame, which triples the cost of 50,000 moving nodes.
  std::array<BufferObject, 3> streams_;
  std::size_t turn_ = 0;
  std::size_t filled_ = 0;
  std::vector<Move> moves_;
  std::vector<Copy> copies_;  // One for each scene that is drawn.
  GLuint resting_ = 0;
  std::int64_t sent_ = 0;
};

}  // namespace tactus::gpu
