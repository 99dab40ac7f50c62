#pragma once

#include <deque>
#include <map>

#include "core/internal/tagged_values.h"

namespace tactus {

/// Writes a series of messages. A field is defined in the first one that uses it. All values of a field lie side by
/// side, apart from the tags that say which comes when, so that both compress well.
class TaggedWriter : public State {
 public:
  TaggedWriter() { fields_.emplace_back(); }

  /// Replaces `message` with what has been named since the last call.
  void finish(Bytes& message);

 protected:
  void begin(std::string_view name, Group group) override;
  void end() override;
  void length(std::size_t& /*count*/) override {}
  void field(std::string_view name, bool& value) override;
  void field(std::string_view name, std::int64_t& value) override;
  void field(std::string_view name, std::uint64_t& value) override;
  void field(std::string_view name, float& value) override;
  void field(std::string_view name, double& value) override;
  void field(std::string_view name, std::string& value) override;
  bool numbers(const detail::NumberRun& run) override;
  bool packed(std::string_view name, const detail::NumberRun& run) override;

 private:
  struct Column {
    TaggedField field;
    std::string values;
    // The fields that came next the last time, which spares most look-ups: after it, and as a group's first.
    std::array<Column*, 2> followers{};
    FieldNumber number{};
  };

  Column& tag(std::string_view name, const TaggedType& type);
  Column& find_or_define(FieldNumber parent, std::string_view name, const TaggedType& type);

  std::deque<Column> fields_;
  std::map<std::tuple<FieldNumber, TaggedType, std::string_view>, Column*> by_name_;
  std::size_t defined_ = 1;  // Of the fields, in earlier messages.
  std::string tags_;
  std::vector<Column*> open_;
  Column* first_ = nullptr;
  Column** follower_ = &first_;
};

/// Assigns tagged values by name, in any order. A field that has no value keeps what it holds, and one whose type is
/// another is an error that names it.
class TaggedReader final : public State {
 public:
  /// Both must outlive it.
  TaggedReader(const TaggedValues& values, MemoryBudget& budget);

  /// Not inside a group that has no value, so that its containers stay as they are.
  [[nodiscard]] bool restoring() const override { return open_.back().mode != Mode::absent; }
  /// Call it last. The paths of the fields whose values nobody asked for, each once.
  [[nodiscard]] std::vector<std::string> finish();

 protected:
  void begin(std::string_view name, Group group) override;
  void end() override;
  void length(std::size_t& count) override;
  void field(std::string_view name, bool& value) override { read(name, TaggedForm::truth, value); }
  void field(std::string_view name, std::int64_t& value) override { read(name, TaggedForm::signed_whole, value); }
  void field(std::string_view name, std::uint64_t& value) override { read(name, TaggedForm::unsigned_whole, value); }
  void field(std::string_view name, float& value) override { read(name, TaggedForm::single_float, value); }
  void field(std::string_view name, double& value) override { read(name, TaggedForm::double_float, value); }
  void field(std::string_view name, std::string& value) override { read(name, TaggedForm::text, value); }
  bool numbers(const detail::NumberRun& run) override;
  bool packed(std::string_view name, const detail::NumberRun& run) override;
  void will_hold(std::size_t count, std::size_t bytes_each) override { budget_.spend(count, bytes_each); }
  void too_narrow() override;

 private:
  using Value = TaggedValues::Value;
  enum class Mode : std::uint8_t {
    present,
    absent,
    in_run,  // A part of one element of a run, which is being taken a number at a time.
  };
  struct Open {
    Mode mode = Mode::present;
    TaggedForm form = TaggedForm::object;
    std::uint32_t group = 0;
    std::uint32_t cursor = 0;  // The child that is likely to be asked for next.
    std::uint32_t taken = 0;   // Children, counted as Value::count does.
  };

  template <class T>
  void read(std::string_view name, TaggedForm form, T& value);
  /// Zero if there is none.
  std::uint32_t take(std::string_view name, const TaggedType& wanted);
  std::uint32_t find(const Open& object, std::string_view name) const;
  [[nodiscard]] bool at_run() const;
  void start_element();
  void end_element();
  void note_untaken(const Open& object);
  [[noreturn]] void fail_type(std::uint32_t value, std::string_view now) const;
  [[nodiscard]] const TaggedType& type_of(std::uint32_t value) const { return all_.field(values_[value].field).type; }

  const TaggedValues& all_;
  std::span<const Value> values_;
  MemoryBudget& budget_;
  std::vector<Open> open_;
  std::vector<bool> taken_;  // By value.
  std::uint32_t latest_ = 0;
  // In the run at the innermost list's cursor.
  std::size_t elements_taken_ = 0;
  std::size_t numbers_taken_ = 0;  // Of the next element.
  std::vector<bool> reported_;     // By field.
  std::vector<std::string> untaken_;
};

/// One message that stands alone.
Bytes write_tagged(const StateFunction& visit);
/// Returns what TaggedReader::finish does.
std::vector<std::string> read_tagged(const StateFunction& visit, std::span<const std::byte> message,
                                     MemoryBudget& budget);

}  // namespace tactus
