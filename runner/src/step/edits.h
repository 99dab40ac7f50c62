#pragma once

#include <tactus/core/state_io.h>
#include <tactus/scene/events.h>

#include <any>
#include <map>

#include "runner/internal/arrival.h"

namespace tactus {

class ArrivalQueue;

/// An edit that gives the top-level field `name` what `visit` has under that name.
FieldEdit edit_of_field(std::string_view name, const StateFunction& visit);

/// Leaves the other fields, and returns the paths of the values that the state has no field for. An edit that is not
/// tagged throws instead.
std::vector<std::string> apply_edit(const StateFunction& app_state, const FieldEdit& edit);

/// Runs `look` with `edits` applied, and then puts the state back, also if that throws or one does not fit.
void with_edits(const StateFunction& app_state, std::span<const FieldEdit> edits, const std::function<void()>& look);

/// The copies that Frame::edit hands out. It posts those that a callback changed.
class EditDesk {
 public:
  explicit EditDesk(ArrivalQueue& queue) : queue_(queue) {}

  std::any& slot(std::string_view name, const StateFunction& app_state);
  /// False if this callback has the copy already.
  bool open(std::string_view name, std::function<void(State&, std::string_view)> visit_copy);
  /// Once the copy has the field's value: shows an edit that is still waiting, and notes what the copy is now.
  void watch(std::string_view name);
  void post_changes();

 private:
  struct Copy {
    std::any value;
    std::function<void(State&, std::string_view)> visit_as;
    StateFunction visit;  // Under its field's name.
    EventData as_handed_out;
    bool open = false;
  };

  ArrivalQueue& queue_;
  std::map<std::string, Copy, std::less<>> copies_;
  EventData scratch_;
};

}  // namespace tactus
