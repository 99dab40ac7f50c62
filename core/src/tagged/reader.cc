#include <cstring>

#include "core/internal/leb128.h"
#include "core/internal/tagged_state.h"

namespace tactus {

TaggedReader::TaggedReader(const TaggedValues& values, MemoryBudget& budget)
    : all_(values),
      values_(values.values()),
      budget_(budget),
      open_{{.cursor = 1}},
      taken_(values_.size()),
      reported_(values.field_count()) {}

std::vector<std::string> TaggedReader::finish() {
  note_untaken(open_.back());
  return std::move(untaken_);
}

void TaggedReader::begin(std::string_view name, Group group) {
  const auto form = static_cast<TaggedForm>(group);
  if (at_run()) start_element();
  const Open outer = open_.back();
  if (outer.mode != Mode::present) return open_.push_back(outer);
  if (at_run()) return open_.push_back({.mode = Mode::in_run, .cursor = outer.cursor});
  const std::uint32_t found = take(name, {form});
  open_.push_back({found != 0 ? Mode::present : Mode::absent, form, found, found + 1});
}

void TaggedReader::end() {
  const Open closed = open_.back();
  open_.pop_back();
  if (closed.mode == Mode::in_run && open_.back().mode == Mode::present) end_element();
  if (closed.mode != Mode::present || closed.taken == values_[closed.group].count) return;
  if (closed.form != TaggedForm::object) fail_type(closed.group, "one with fewer parts");
  note_untaken(closed);
}

void TaggedReader::length(std::size_t& count) {
  const Open& list = open_.back();
  if (list.mode == Mode::in_run) fail_type(list.cursor, "a list of lists or optionals");
  if (list.mode == Mode::present) count = values_[list.group].count;
}

template <class T>
void TaggedReader::read(std::string_view name, TaggedForm form, T& value) {
  const Open& outer = open_.back();
  if (outer.mode == Mode::absent) return;
  if (const bool whole_element = at_run(); whole_element || outer.mode == Mode::in_run) {
    if (whole_element) start_element();
    const TaggedType& type = type_of(latest_ = outer.cursor);
    if (numbers_taken_ == type.numbers) fail_type(latest_, "a list of elements with more parts");
    const TaggedNumber number =
        number_in(type, all_.bytes(values_[latest_]), elements_taken_ * type.numbers + numbers_taken_++);
    const T* same = nullptr;
    if constexpr (std::is_arithmetic_v<T>) same = std::get_if<T>(&number);
    if (same == nullptr) fail_type(latest_, concat("a list with ", TaggedType{form}.words(), " in each element"));
    value = *same;
    if (whole_element) end_element();
    return;
  }
  const std::uint32_t found = take(name, {form});
  if (found == 0) return;
  const Value& saved = values_[found];
  if constexpr (std::is_same_v<T, std::string>) {
    value.assign(reinterpret_cast<const char*>(all_.bytes(saved).data()), saved.count);
  } else if constexpr (std::is_floating_point_v<T>) {
    std::memcpy(&value, all_.bytes(saved).data(), sizeof value);
  } else if constexpr (std::is_signed_v<T>) {
    value = unzigzag(all_.whole(saved));
  } else {
    value = static_cast<T>(all_.whole(saved));
  }
}

template void TaggedReader::read(std::string_view, TaggedForm, bool&);
template void TaggedReader::read(std::string_view, TaggedForm, std::int64_t&);
template void TaggedReader::read(std::string_view, TaggedForm, std::uint64_t&);
template void TaggedReader::read(std::string_view, TaggedForm, float&);
template void TaggedReader::read(std::string_view, TaggedForm, double&);
template void TaggedReader::read(std::string_view, TaggedForm, std::string&);

bool TaggedReader::numbers(const detail::NumberRun& run) {
  Open& list = open_.back();
  if (list.mode == Mode::absent) return true;
  if (!at_run() || type_of(list.cursor) != TaggedType::of(TaggedForm::run, run)) return false;
  const Value& saved = values_[list.cursor];
  if (run.elements > saved.count - elements_taken_) return false;
  std::memcpy(run.bytes.data(), &all_.bytes(saved)[elements_taken_ * type_of(list.cursor).bytes()], run.bytes.size());
  list.taken += run.elements - 1;
  elements_taken_ += run.elements - 1;
  numbers_taken_ = type_of(list.cursor).numbers;
  end_element();
  return true;
}

bool TaggedReader::packed(std::string_view name, const detail::NumberRun& run) {
  if (open_.back().mode == Mode::in_run) return false;
  const std::uint32_t found = restoring() ? take(name, TaggedType::of(TaggedForm::packed, run)) : 0;
  if (found != 0) std::memcpy(run.bytes.data(), all_.bytes(values_[found]).data(), run.bytes.size());
  return true;
}

void TaggedReader::too_narrow() {
  fail("the field ", in_quotes(all_.path(latest_)), " holds a number that does not fit in its type");
}

std::uint32_t TaggedReader::take(std::string_view name, const TaggedType& wanted) {
  Open& outer = open_.back();
  const bool by_name = outer.form == TaggedForm::object;
  const std::uint32_t found = by_name ? find(outer, name) : outer.cursor;
  if (found == 0) return 0;
  if (found == values_[outer.group].next) fail_type(outer.group, "one with more parts");
  if (!by_name && all_.field(values_[found].field).name != name) fail_type(outer.group, "one with other parts");
  if (type_of(found) != wanted) fail_type(found, wanted.words());
  taken_[found] = true;
  ++outer.taken;
  outer.cursor = values_[found].next;
  return latest_ = found;
}

// From the cursor on and then from the start, so that fields in their old order, or of one name, cost one look each.
std::uint32_t TaggedReader::find(const Open& object, std::string_view name) const {
  for (const auto& [first, end] :
       {std::pair(object.cursor, values_[object.group].next), std::pair(object.group + 1, object.cursor)}) {
    for (std::uint32_t child = first; child < end; child = values_[child].next) {
      if (!taken_[child] && all_.field(values_[child].field).name == name) return child;
    }
  }
  return 0;
}

bool TaggedReader::at_run() const {
  const Open& list = open_.back();
  return list.mode == Mode::present && list.form == TaggedForm::list && list.cursor < values_[list.group].next &&
         type_of(list.cursor).form == TaggedForm::run;
}

void TaggedReader::start_element() { numbers_taken_ = 0; }

void TaggedReader::end_element() {
  Open& list = open_.back();
  if (numbers_taken_ != type_of(list.cursor).numbers) fail_type(list.cursor, "a list of elements with fewer parts");
  ++list.taken;
  if (++elements_taken_ < values_[list.cursor].count) return;
  elements_taken_ = 0;
  list.cursor = values_[list.cursor].next;
}

void TaggedReader::note_untaken(const Open& object) {
  // A path takes a pass over the values to make.
  constexpr std::size_t most = 100;
  for (std::uint32_t child = object.group + 1; child < values_[object.group].next; child = values_[child].next) {
    const auto field = static_cast<std::size_t>(values_[child].field);
    if (taken_[child] || reported_[field] || untaken_.size() == most) continue;
    reported_[field] = true;
    untaken_.push_back(all_.path(child));
  }
}

void TaggedReader::fail_type(std::uint32_t value, std::string_view now) const {
  fail("the field ", in_quotes(all_.path(value)), " was saved as ", type_of(value).words(), ", and is now ", now);
}

std::vector<std::string> read_tagged(const StateFunction& visit, std::span<const std::byte> message,
                                     MemoryBudget& budget) {
  TaggedValues values;
  values.open(message, budget);
  TaggedReader reader(values, budget);
  visit(reader);
  return reader.finish();
}

}  // namespace tactus
