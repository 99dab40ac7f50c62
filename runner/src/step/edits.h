#pragma once

#include <tactus/core/state_io.h>
#include <tactus/scene/events.h>

#include <any>
#include <map>

namespace tactus {

class ArrivalQueue;

/// Assigns `edit.fields` to the top-level field called `edit.name`, and leaves the others. Throws if there is none.
void apply_edit(const StateFunction& app_state, const EventData& edit);

/// Runs `look` with `edits` applied, and then puts the state back, also if that throws.
void with_edits(const StateFunction& app_state, std::span<const EventData> edits, const std::function<void()>& look);

/// The copies that Frame::edit hands out. It posts those that a callback changed.
class EditDesk {
 public:
  explicit EditDesk(ArrivalQueue& queue) : queue_(queue) {}

  std::any& slot(std::string_view name, const StateFunction& app_state);
  /// False if this callback has the copy already.
  bool open(std::string_view name, StateFunction visit_copy);
  /// Once the copy has the field's value: shows an edit that is still waiting, and notes what the copy is now.
  void watch(std::string_view name);
  void post_changes();

 private:
  struct Copy {
    std::any value;
    StateFunction visit;
    EventData as_handed_out;
    bool open = false;
  };

  ArrivalQueue& queue_;
  std::map<std::string, Copy, std::less<>> copies_;
  EventData scratch_;
};

}  // namespace tactus
