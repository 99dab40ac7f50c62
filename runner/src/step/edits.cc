#include "runner/src/step/edits.h"

#include <tactus/core/error.h>

#include "core/internal/state_bytes.h"
#include "core/internal/tagged_state.h"
#include "runner/src/feed/arrival_queue.h"
#include "runner/src/save/stored_run.h"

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
    if (inside_) StateReader::field(name, value);
  }

  std::string_view name_;
  bool assigns_;
  int depth_ = 0;
  bool inside_ = false;
  bool found_ = false;
};

// Writes one top-level field, and passes over the others.
class FieldWriter final : public EveryField<FieldWriter, TaggedWriter> {
 public:
  explicit FieldWriter(std::string_view name) : name_(name) {}

 protected:
  void begin(std::string_view name, Group group) override {
    if (wanted(name)) TaggedWriter::begin(name, group);
    ++depth_;
  }
  void end() override {
    --depth_;
    if (inside_) TaggedWriter::end();
  }
  bool numbers(const detail::NumberRun& run) override { return !inside_ || TaggedWriter::numbers(run); }
  bool packed(std::string_view name, const detail::NumberRun& run) override {
    return !wanted(name) || TaggedWriter::packed(name, run);
  }

 private:
  friend EveryField;

  bool wanted(std::string_view name) { return inside_ = depth_ == 0 ? name == name_ : inside_; }
  template <class T>
  void visit(std::string_view name, T& value) {
    if (wanted(name)) TaggedWriter::field(name, value);
  }

  std::string_view name_;
  int depth_ = 0;
  bool inside_ = false;
};

void visit_field(const StateFunction& app_state, std::string_view name, FieldReader& reader) {
  app_state(reader);
  if (!reader.found()) fail("Frame::edit: the app's state() names no field ", in_quotes(name), " at its top level");
}

}  // namespace

FieldEdit edit_of_field(std::string_view name, const StateFunction& visit) {
  FieldWriter writer(name);
  visit(writer);
  Bytes message;
  writer.finish(message);
  return {{std::string(name), {reinterpret_cast<const char*>(message.data()), message.size()}}, true};
}

std::vector<std::string> apply_edit(const StateFunction& app_state, const FieldEdit& edit) {
  if (edit.tagged) {
    MemoryBudget budget = budget_of({});
    return read_tagged(app_state, std::as_bytes(std::span(edit.field.fields)), budget);
  }
  FieldReader reader(edit.field.name, edit.field.fields, true);
  visit_field(app_state, edit.field.name, reader);
  reader.finish();
  return {};
}

void with_edits(const StateFunction& app_state, std::span<const FieldEdit> edits, const std::function<void()>& look) {
  if (edits.empty()) return look();
  StateCopy before;
  before.take(app_state);
  try {
    for (const FieldEdit& edit : edits) {
      const std::vector<std::string> missed = apply_edit(app_state, edit);
      if (!missed.empty()) fail("an edit is of the field ", in_quotes(missed[0]), ", which state() does not name");
    }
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

bool EditDesk::open(std::string_view name, std::function<void(State&, std::string_view)> visit_copy) {
  const auto found = copies_.find(name);
  found->second.visit_as = std::move(visit_copy);
  found->second.visit = [found](State& state) { found->second.visit_as(state, found->first); };
  return !std::exchange(found->second.open, true);
}

void EditDesk::watch(std::string_view name) {
  Copy& copy = copies_.find(name)->second;
  if (const FieldEdit* waiting = queue_.waiting_edit(name)) apply_edit(copy.visit, *waiting);
  copy.as_handed_out.save(copy.visit);
}

void EditDesk::post_changes() {
  for (auto& [name, copy] : copies_) {
    if (!std::exchange(copy.open, false)) continue;
    scratch_.save(copy.visit);
    if (scratch_.fields != copy.as_handed_out.fields) queue_.add_edit(edit_of_field(name, copy.visit));
  }
}

}  // namespace tactus
