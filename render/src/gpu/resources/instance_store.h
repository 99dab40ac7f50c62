#pragma once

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
  [[nodiscard]] InstancePlace next() const { return {stream_.id(), filled_}; }
  void add(std::span<const Instance> instances);
  /// The GPU copies these itself.
  void add(const RestingRun& run);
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

  void update(const std::shared_ptr<const RestingInstances>& resting);
  void write(GLuint buffer, std::size_t first, std::span<const Instance> instances);

  Device& device_;
  BufferObject stream_;
  std::size_t filled_ = 0;
  std::vector<Copy> copies_;  // One for each scene that is drawn.
  GLuint resting_ = 0;
  std::int64_t sent_ = 0;
};

}  // namespace tactus::gpu
