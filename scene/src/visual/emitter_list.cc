#include "scene/src/visual/emitter_list.h"

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "scene/internal/sim_clock.h"

namespace tactus {
namespace {

void emitter_fields(NamedFields& fields, Emitter& emitter) {
  ParticleDef& def = emitter.def;
  fields.plain("start", emitter.start);
  fields.plain("seed", emitter.seed);
  fields.plain("node", def.node);
  fields.plain("position", def.position);
  fields.plain("count", def.count);
  fields.plain("lifetime", def.lifetime);
  fields.plain("duration", def.duration);
  fields.plain("loop", def.loop);
  fields.plain("extent", def.extent);
  fields.plain("velocity", def.velocity);
  fields.plain("spread", def.spread);
  fields.plain("acceleration", def.acceleration);
  fields.plain("drag", def.drag);
  fields.plain("size", def.size);
  fields.plain("end_size", def.end_size);
  fields.plain("color", def.color);
  fields.plain("end_color", def.end_color);
  fields.plain("streak", def.streak);
  fields.plain("vary", def.vary);
  fields.choice("blend", def.blend, ParticleBlend::additive);
  fields.look("image", def.image);
  if (!fields.restoring()) return;
  validate(def);
  if (emitter.start > latest_saved_time || emitter.start < -latest_saved_time)
    fail("in the saved state, particles start at an impossible time");
}

}  // namespace

void validate(const ParticleDef& def) {
  if (def.count < 0 || def.count > 1'000'000)
    fail("particles.count must be from 0 to 1,000,000, not ", grouped(def.count));
  require_between("particles.lifetime in seconds", static_cast<float>(to_seconds(def.lifetime)), 1e-6f, 3600);
  require_between("particles.duration in seconds", static_cast<float>(to_seconds(def.duration)), 0, 3600);
  require_finite("particles.position", def.position);
  require_not_negative("particles.extent", def.extent);
  require_finite("particles.velocity", def.velocity);
  require_not_negative("particles.spread", def.spread);
  require_finite("particles.acceleration", def.acceleration);
  require_not_negative("particles.drag", def.drag);
  require_not_negative("particles.size", def.size);
  require_not_negative("particles.end_size", def.end_size.value_or(0));
  for (int part = 0; part < 4; ++part) {
    require_not_negative("particles.color", def.color[part]);
    require_not_negative("particles.end_color", def.end_color.value_or(Vec4(0))[part]);
  }
  require_not_negative("particles.streak", def.streak);
  require_between("particles.vary", def.vary, 0, 1);
  if (def.blend > ParticleBlend::additive) fail("particles.blend is not one of ParticleBlend's values");
}

void EmitterList::append(const Emitter& emitter) {
  if (chunks_.empty() || chunks_.back()->size() >= chunk_size) chunks_.push_back(std::make_shared<Chunk>());
  if (chunks_.back().use_count() > 1) chunks_.back() = std::make_shared<Chunk>(*chunks_.back());
  chunks_.back()->push_back(emitter);
  ++size_;
  particles_ += emitter.def.count;
}

void EmitterList::add(const ParticleDef& def, Duration start) {
  append({def, start, ++added_});
  // Well under the limit, so that this is seldom.
  const auto crowded = [&] { return 4 * size_ > 3 * most_emitters || 4 * particles_ > 3 * most_particles; };
  if (size_ <= most_emitters && particles_ <= most_particles) return;
  drop([&](const Emitter& emitter) { return !emitter.def.loop && crowded(); });
  drop([&](const Emitter& /*emitter*/) { return size_ > most_emitters || particles_ > most_particles; });
}

void EmitterList::drop(const std::function<bool(const Emitter&)>& unwanted) {
  for (std::shared_ptr<Chunk>& chunk : chunks_) {
    if (std::ranges::none_of(*chunk, unwanted)) continue;
    if (chunk.use_count() > 1) chunk = std::make_shared<Chunk>(*chunk);
    std::erase_if(*chunk, [&](const Emitter& emitter) {
      if (!unwanted(emitter)) return false;
      --size_;
      particles_ -= emitter.def.count;
      return true;
    });
  }
  std::erase_if(chunks_, [](const std::shared_ptr<Chunk>& chunk) { return chunk->empty(); });
}

std::vector<Emitter> EmitterList::all() const {
  std::vector<Emitter> emitters;
  for_each([&](const Emitter& emitter) { emitters.push_back(emitter); });
  return emitters;
}

void EmitterList::assign(const std::vector<Emitter>& emitters) {
  chunks_.clear();
  size_ = particles_ = 0;
  for (const Emitter& emitter : emitters) append(emitter);
}

void EmitterList::shift(Duration offset) {
  std::vector<Emitter> emitters = all();
  for (Emitter& emitter : emitters) emitter.start = std::max(emitter.start + offset, -latest_saved_time);
  assign(emitters);
}

std::size_t EmitterList::bytes_beside(const EmitterList& other) const {
  std::size_t bytes = chunks_.size() * sizeof(chunks_[0]);
  auto next = other.chunks_.begin();
  for (const std::shared_ptr<Chunk>& chunk : chunks_) {
    const auto same = std::find(next, other.chunks_.end(), chunk);
    if (same == other.chunks_.end()) {
      bytes += chunk->size() * sizeof(Emitter);
    } else {
      next = same;
    }
  }
  return bytes;
}

void EmitterList::state(NamedFields& fields) {
  std::vector<Emitter> emitters = all();
  fields.list("particles", emitters, [&](Emitter& emitter) { emitter_fields(fields, emitter); });
  fields("emitted", added_);
  if (!fields.restoring()) return;
  assign(emitters);
  if (size_ > most_emitters || particles_ > most_particles) fail("the saved state has too many particles");
}

}  // namespace tactus
