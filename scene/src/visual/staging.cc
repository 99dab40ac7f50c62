// Presentation: what steps have set of it, which goes back and forth with them.

#include "core/internal/checks.h"
#include "render/internal/stored_assets.h"
#include "scene/internal/presentation.h"
#include "scene/src/drawn/decor_set.h"
#include "scene/src/visual/annotations.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/particle_set.h"

namespace tactus {

struct Presentation::Snapshot::Content {
  StagingCounts counts{};
  Environment environment;
  CameraRig::Choice camera;
  NodeId highlighted;
  bool debug_drawing = false;
  bool cursor_captured = false;
  std::shared_ptr<const std::vector<Fixture>> fixtures;
  EmitterList particles;
};

std::size_t Presentation::Snapshot::bytes(const Snapshot& beside) const {
  if (!content_) return 0;
  const bool shared = beside.content_ && beside.content_->fixtures == content_->fixtures;
  return sizeof(Content) + (shared ? 0 : content_->fixtures->size() * sizeof(Fixture)) +
         content_->particles.bytes_beside(beside.content_ ? beside.content_->particles : EmitterList());
}

void Presentation::Snapshot::state(NamedFields& fields) {
  Content content = *content_;
  constexpr std::array<std::string_view, std::tuple_size_v<StagingCounts>> names{
      "environment", "controller", "lens", "highlight", "debug_drawing", "cursor"};
  fields.group("times_set", [&] {
    for (std::size_t part = 0; part < names.size(); ++part) fields(names[part], content.counts[part]);
  });
  fields.group("environment", [&] { environment_fields(fields, content.environment); });
  fields.group("camera", [&] { content.camera.state(fields); });
  fields.plain("highlighted", content.highlighted);
  fields("debug_drawing", content.debug_drawing);
  fields("cursor_captured", content.cursor_captured);
  std::vector<Fixture> fixtures = *content.fixtures;
  fields.list("decor", fixtures, [&](Fixture& fixture) { fixture.state(fields); });
  content.particles.state(fields);
  if (!fields.restoring()) return;
  // If the app now sets up other decor, there is no telling which is which.
  if (fixtures.size() == content.fixtures->size()) {
    for (std::size_t at = 0; at < fixtures.size(); ++at) {
      if (!fixtures[at].staged) fixtures[at] = (*content.fixtures)[at];
    }
    content.fixtures = std::make_shared<std::vector<Fixture>>(std::move(fixtures));
  }
  content_ = std::make_shared<const Content>(std::move(content));
}

Presentation::Snapshot Presentation::save() const {
  Snapshot snapshot;
  snapshot.content_ = std::make_shared<const Snapshot::Content>(Snapshot::Content{
      staged_, environment_, camera_->choice(), annotations_->highlighted(), annotations_->debug_drawing(),
      camera_->cursor_captured(), decor_->fixtures(), particles_->of_run()});
  return snapshot;
}

void Presentation::restore(const Snapshot& snapshot, Restore what) {
  const Snapshot::Content& saved = *snapshot.content_;
  const auto set_since = [&](Staged part) {
    return staged_[static_cast<std::size_t>(part)] != saved.counts[static_cast<std::size_t>(part)];
  };
  if (what == Restore::surroundings || set_since(Staged::environment)) environment_ = saved.environment;
  if (what != Restore::staged || set_since(Staged::controller)) camera_->choose(saved.camera);
  if (what != Restore::staged || set_since(Staged::lens)) camera_->set_lens(saved.camera.view.camera);
  if (set_since(Staged::highlight)) annotations_->highlight(saved.highlighted);
  if (set_since(Staged::debug_drawing)) annotations_->set_debug_drawing(saved.debug_drawing);
  if (set_since(Staged::cursor)) camera_->capture_cursor(saved.cursor_captured);
  decor_->restore(saved.fixtures);
  particles_->restore(saved.particles);
  staged_ = saved.counts;
}

void Presentation::end_setup() { decor_->make_fixtures(); }

void Presentation::add_assets(KnownAssets& assets) const {
  add_images(environment_, assets);
  particles_->add_assets(assets);
}

}  // namespace tactus
