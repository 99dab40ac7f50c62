#include "scene/src/visual/particle_set.h"

#include "core/internal/stored_assets.h"
#include "scene/src/drawn/drawn_poses.h"

namespace tactus {
namespace {

float seconds_in(Duration time) { return static_cast<float>(to_seconds(time)); }

bool has_ended(const Emitter& emitter, Duration time) {
  return !emitter.def.loop && time - emitter.start >= emitter.def.duration + emitter.def.lifetime;
}

// A float holds the age of a loop only if that is kept short.
float age_of(const Emitter& emitter, Duration time) {
  const Duration age = time - emitter.start, period = 256 * emitter.def.lifetime;
  return seconds_in(age < period ? age : period + age % period);
}

}  // namespace

void ParticleSet::add(const ParticleDef& def, Duration now, Origin origin) {
  if (def.count == 0) return;
  EmitterList& list = origin == Origin::run ? of_run_ : of_frames_;
  // A run that has no frames, such as a search, must forget them too.
  if (list.size() % EmitterList::chunk_size == 0) drop_ended(list, now);
  list.add(def, now);
}

void ParticleSet::shift(Duration offset) {
  of_run_.shift(offset);
  of_frames_.shift(offset);
}

void ParticleSet::add_assets(KnownAssets& assets) const {
  of_run_.for_each([&](const Emitter& emitter) { add_asset(emitter.def.image, assets); });
}

void ParticleSet::drop_ended(EmitterList& list, Duration now) const {
  const Duration drawn_at = now - std::chrono::milliseconds(100);
  list.drop([this, drawn_at](const Emitter& emitter) {
    return has_ended(emitter, drawn_at) || (emitter.def.node && !graph_.contains(emitter.def.node));
  });
}

void ParticleSet::expire(Duration now) {
  drop_ended(of_frames_, now);
  of_frames_.drop([&](const Emitter& emitter) { return emitter.start > now; });
}

void ParticleSet::collect(Duration time, DrawnPoses& drawn, std::vector<DrawParticles>& out) const {
  const auto show = [&](const Emitter& emitter, std::uint32_t seed) {
    const ParticleDef& def = emitter.def;
    if (time < emitter.start || has_ended(emitter, time)) return;
    if (def.node && !(graph_.contains(def.node) && graph_.node(def.node.index).shown)) return;
    const Transform place = def.node ? drawn.transform(def.node.index) : Transform{};
    out.push_back({.position = place.apply(def.position),
                   .extent = def.extent,
                   .velocity = place.rotation * def.velocity,
                   .acceleration = def.acceleration,
                   .color = def.color,
                   .end_color = def.end_color.value_or(def.color * Vec4(1, 1, 1, 0)),
                   .spread = def.spread,
                   .drag = def.drag,
                   .size = def.size,
                   .end_size = def.end_size.value_or(def.size),
                   .streak = def.streak,
                   .vary = def.vary,
                   .age = def.loop ? age_of(emitter, time) : seconds_in(time - emitter.start),
                   .lifetime = seconds_in(def.lifetime),
                   .duration = seconds_in(def.loop ? def.lifetime : def.duration),
                   .count = static_cast<std::uint32_t>(def.count),
                   .seed = seed,
                   .loop = def.loop,
                   .additive = def.blend == ParticleBlend::additive,
                   .image = def.image});
  };
  of_run_.for_each([&](const Emitter& emitter) { show(emitter, emitter.seed); });
  of_frames_.for_each([&](const Emitter& emitter) { show(emitter, ~emitter.seed); });
}

}  // namespace tactus
