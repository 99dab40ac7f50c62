#include "runner/src/step/edits.h"

#include <tactus/core/error.h>

#include "core/internal/state_bytes.h"
#include "runner/src/feed/arrival_queue.h"

namespace tactus {
namespace {

// Reads into one top-level field, and passes over the others.
class FieldReader final : public EveryField<FieldReader, StateReader> {
 public:
  FieldReader(std::string_view name, std::string_view bytes, bool assigns)
      : EveryField(std::as_bytes(std::span(bytes))), name_(name), assigns_(assigns) {}

  [[nodiscard]] bool found() const { return found_; }
  // At the top level it says yes, so that the app rebuilds what it derives. A number passed over keeps its value.
  [[nodiscard]] bool restoring() const override { return assigns_ && (depth_ == 0 || inside_); }

 protected:
  void begin(std::string_view name, Group /*group*/) override {
    enter(name);
    ++depth_;
  }
  void end() override { --depth_; }
  void length(std::size_t& count) override {
    if (inside_) StateReader::length(count);
  }
  bool numbers(const detail::NumberRun& run) override { return !inside_ || StateReader::numbers(run); }

 private:
  friend EveryField;

  void enter(std::string_view name) {
    if (depth_ > 0) return;
    const bool wanted = name == name_ && !std::exchange(found_, true);
    inside_ = wanted && assigns_;
  }

  template <class T>
  void visit(std::string_view name, T& value) {
    enter(name);
    if (inside_) pass_on(name, value);
  }

  std::string_view name_;
  bool assigns_;
  int depth_ = 0;
  bool inside_ = false;
  bool found_ = false;
};

void visit_field(const StateFunction& app_state, std::string_view name, FieldReader& reader) {
  app_state(reader);
  if (!reader.found()) fail("Frame::edit: the app's state() names no field ", in_quotes(name), " at its top level");
}

}  // namespace

void apply_edit(const StateFunction& app_state, const EventData& edit) {
  FieldReader reader(edit.name, edit.fields, true);
  visit_field(app_state, edit.name, reader);
  reader.finish();
}

void with_edits(const StateFunction& app_state, std::span<const EventData> edits, const std::function<void()>& look) {
  if (edits.empty()) return look();
  StateCopy before;
  before.take(app_state);
  try {
    for (const EventData& edit : edits) apply_edit(app_state, edit);
    look();
  } catch (...) {
    before.restore(app_state);
    throw;
  }
  before.restore(app_state);
}

std::any& EditDesk::slot(std::string_view name, const StateFunction& app_state) {
  if (const auto known = copies_.find(name); known != copies_.end()) return known->second.value;
  FieldReader finder(name, {}, false);
  visit_field(app_state, name, finder);
  return copies_[std::string(name)].value;
}

bool EditDesk::open(std::string_view name, StateFunction visit_copy) {
  Copy& copy = copies_.find(name)->second;
  copy.visit = std::move(visit_copy);
  return !std::exchange(copy.open, true);
}

void EditDesk::watch(std::string_view name) {
  Copy& copy = copies_.find(name)->second;
  if (const EventData* waiting = queue_.waiting_edit(name)) waiting->restore(copy.visit);
  copy.as_handed_out.save(copy.visit);
}

void EditDesk::post_changes() {
  for (auto& [name, copy] : copies_) {
    if (!std::exchange(copy.open, false)) continue;
    scratch_.save(copy.visit);
    if (scratch_.fields != copy.as_handed_out.fields) queue_.add_edit({name, scratch_.fields});
  }
}

}  // namespace tactus
