#pragma once

#include <tactus/scene/particles.h>

#include <functional>
#include <memory>
#include <vector>

namespace tactus {

class NamedFields;

/// Throws if a field is out of range.
void validate(const ParticleDef& def);

/// One call of Visuals::particles.
struct Emitter {
  ParticleDef def;
  Duration start{};
  std::uint32_t seed = 0;
};

/// Emitters, oldest first, in chunks that copies share. So a copy, which every snapshot takes, is cheap.
class EmitterList {
 public:
  /// Beyond either limit, the oldest that do not loop give way.
  static constexpr std::size_t most_emitters = 16384;
  static constexpr std::int64_t most_particles = 4'000'000;
  static constexpr std::size_t chunk_size = 16;

  void add(const ParticleDef& def, Duration start);
  /// Drops those that `unwanted` picks.
  void drop(const std::function<bool(const Emitter&)>& unwanted);
  void shift(Duration offset);

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::shared_ptr<Chunk>& chunk : chunks_) {
      for (const Emitter& emitter : *chunk) visit(emitter);
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes_beside(const EmitterList& other) const;
  /// Reading throws unless they are valid.
  void state(NamedFields& fields);

 private:
  using Chunk = std::vector<Emitter>;

  void append(const Emitter& emitter);
  [[nodiscard]] std::vector<Emitter> all() const;
  void assign(const std::vector<Emitter>& emitters);

  std::vector<std::shared_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
  std::int64_t particles_ = 0;
  std::uint32_t added_ = 0;
};

}  // namespace tactus
