#include "render/src/gpu/resources/instance_store.h"

namespace tactus::gpu {
namespace {

GLintptr instance_bytes(std::size_t count) { return static_cast<GLintptr>(count * sizeof(Instance)); }

}  // namespace

void InstanceStore::begin(std::size_t count, const std::shared_ptr<const RestingInstances>& resting) {
  filled_ = 0;
  sent_ = 0;
  moves_.clear();
  std::erase_if(copies_, [](const Copy& copy) { return copy.original.expired(); });
  if (resting) update(resting);
  turn_ = (turn_ + 1) % streams_.size();
  reserve(device_, GpuUse::frame, streams_[turn_], GL_ARRAY_BUFFER, count * sizeof(Instance), GL_DYNAMIC_DRAW);
}

void InstanceStore::update(const std::shared_ptr<const RestingInstances>& resting) {
  auto copy = std::ranges::find_if(copies_, [&](const Copy& each) { return each.original.lock() == resting; });
  const std::span<const Instance> instances = resting->instances;
  if (copy == copies_.end()) {
    copy = copies_.insert(copy, {resting, {}, resting->emptied.size()});
    reserve(device_, GpuUse::meshes, copy->buffer, GL_ARRAY_BUFFER, instances.size_bytes(), GL_STATIC_DRAW);
    write(copy->buffer.id(), 0, instances);
  }
  resting_ = copy->buffer.id();
  const std::span<const std::uint32_t> fresh = std::span(resting->emptied).subspan(copy->emptied);
  copy->emptied = resting->emptied.size();
  // A call costs about as much as sending this many.
  if (fresh.size() * 64 > instances.size()) return write(resting_, 0, instances);
  for (const std::uint32_t place : fresh) write(resting_, place, instances.subspan(place, 1));
}

void InstanceStore::add(std::span<const Instance> instances) {
  write(stream(), filled_, instances);
  filled_ += instances.size();
}

void InstanceStore::add(const RestingRun& run) {
  moves_.push_back({run.first, filled_, run.count});
  filled_ += run.count;
}

void InstanceStore::end() {
  if (moves_.empty()) return;
  const GladGLContext& gl = device_.gl;
  gl.BindBuffer(GL_COPY_READ_BUFFER, resting_);
  gl.BindBuffer(GL_ARRAY_BUFFER, stream());
  for (const Move& move : moves_) {
    gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, instance_bytes(move.from), instance_bytes(move.to),
                         instance_bytes(move.count));
  }
}

void InstanceStore::write(GLuint buffer, std::size_t first, std::span<const Instance> instances) {
  if (instances.empty()) return;
  device_.gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
  device_.gl.BufferSubData(GL_ARRAY_BUFFER, instance_bytes(first), instance_bytes(instances.size()), instances.data());
  sent_ += std::ssize(instances);
}

}  // namespace tactus::gpu
