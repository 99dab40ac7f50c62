#include "runner/src/tools/mark_book.h"

#include <algorithm>

#include "runner/src/recording/input_words.h"

namespace tactus {
namespace {

constexpr std::size_t most_marks = std::size_t{1} << 15U;
constexpr std::size_t most_marks_in_step = 16;
constexpr std::size_t longest_mark_text = 400;
constexpr StepIndex steps_between_repeats = 16;

auto first_mark_from(std::vector<TimelineMark>& marks, StepIndex step) {
  return std::partition_point(marks.begin(), marks.end(), [&](const TimelineMark& mark) { return mark.step < step; });
}

}  // namespace

void MarkBook::add(StepIndex step, TimelineMark::Kind kind, std::string_view text) {
  if (on_) insert(step, kind, text, kind <= TimelineMark::Kind::log ? steps_between_repeats : 0);
}

void MarkBook::add(StepIndex step, const Arrivals& arrivals) {
  if (!on_) return;
  for (const Arrival& arrival : arrivals) {
    if (const auto* input = std::get_if<InputEvent>(&arrival.what)) {
      const bool glides = (input->kind >= InputEvent::Kind::cursor && input->kind <= InputEvent::Kind::axis) ||
                          (input->kind == InputEvent::Kind::action && input->value.x != std::round(input->value.x));
      insert(step, TimelineMark::Kind::input, glides ? control_name(*input) : words_for(arrival),
             glides ? steps_between_repeats : 0);
    } else if (const auto* event = std::get_if<EventData>(&arrival.what)) {
      add(step, TimelineMark::Kind::event, event->name);
    } else {
      add(step, TimelineMark::Kind::event, words_for(arrival));
    }
  }
}

void MarkBook::insert(StepIndex step, TimelineMark::Kind kind, std::string_view text, StepIndex spacing) {
  text = text.substr(0, longest_mark_text);
  std::size_t in_step = 0;
  const auto place = first_mark_from(marks_, step + 1);
  for (auto near = std::make_reverse_iterator(place); near != marks_.rend() && near->step >= step - spacing; ++near) {
    if (near->kind != kind) continue;
    if (near->text == text || (near->step == step && ++in_step == most_marks_in_step)) return;
  }
  marks_.insert(place, {step, kind, std::string(text)});
  if (marks_.size() > most_marks) marks_.erase(marks_.begin(), marks_.begin() + most_marks / 4);
}

void MarkBook::drop_from(StepIndex step) { marks_.erase(first_mark_from(marks_, step), marks_.end()); }
void MarkBook::drop_before(StepIndex step) { marks_.erase(marks_.begin(), first_mark_from(marks_, step)); }

}  // namespace tactus
