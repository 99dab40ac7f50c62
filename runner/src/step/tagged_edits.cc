#include "runner/src/step/tagged_edits.h"

#include "core/internal/state_bytes.h"
#include "core/internal/tagged_state.h"
#include "runner/src/save/stored_run.h"
#include "runner/src/step/edits.h"

namespace tactus {
namespace {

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
    if (wanted(name)) pass_on(name, value);
  }

  std::string_view name_;
  int depth_ = 0;
  bool inside_ = false;
};

}  // namespace

void tag_edits(const StateFunction& app_state, Arrivals& arrivals) {
  for (Arrival& arrival : arrivals) {
    auto* edit = std::get_if<FieldEdit>(&arrival.what);
    if (edit == nullptr || !edit->tagged.empty()) continue;
    FieldWriter writer(edit->field.name);
    try {
      with_edits(app_state, {&edit->field, 1}, [&] { app_state(writer); });
    } catch (const Error&) {
      continue;  // Its step is going to say so.
    }
    Bytes message;
    writer.finish(message);
    edit->tagged.assign(reinterpret_cast<const char*>(message.data()), message.size());
  }
}

std::vector<std::string> apply_tagged_edit(const StateFunction& app_state, const FieldEdit& edit) {
  MemoryBudget budget = budget_of({});
  return read_tagged(app_state, std::as_bytes(std::span(edit.tagged)), budget);
}

}  // namespace tactus
