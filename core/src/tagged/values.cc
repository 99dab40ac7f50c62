#include <cstring>

#include "core/internal/leb128.h"
#include "core/internal/tagged_values.h"

namespace tactus {
namespace {

using RunKind = detail::NumberRun::Kind;

[[noreturn]] void fail_malformed(std::string_view fault) { fail("its values are malformed: ", fault); }

template <class Number>
Number load(const std::byte* at) {
  Number number{};
  std::memcpy(&number, at, sizeof number);
  return number;
}

}  // namespace

class TaggedValues::Parser {
 public:
  Parser(TaggedValues& out, MemoryBudget& budget) : out_(out), values_(out.values_), budget_(budget) {}

  void parse() {
    ByteSource in{out_.message_};
    define_fields(in);
    ByteSource tags = find_columns(in);
    values_.assign(1, {});
    while (!tags.rest.empty()) {
      const auto number = static_cast<FieldNumber>(tags.number(columns_.size() - 1));
      number == FieldNumber{} ? close() : add(number, tags);
    }
    const bool used_up = std::ranges::all_of(columns_, [](const ByteSource& column) { return column.rest.empty(); });
    if (open_.size() != 1 || !used_up) fail_malformed("their tags do not match them");
    values_[0].next = static_cast<std::uint32_t>(values_.size());
  }

 private:
  // Bytes that are taken from the front.
  struct ByteSource {
    std::uint64_t number(std::uint64_t most = UINT64_MAX) {
      std::uint64_t value = 0;
      const std::byte* const next = from_leb128(rest.data(), rest.data() + rest.size(), value);
      if (next == nullptr || value > most) fail_malformed("a number is cut off or out of range");
      rest = rest.subspan(next - rest.data());
      return value;
    }
    std::span<const std::byte> take(std::uint64_t count) {
      if (count > rest.size()) fail_malformed("they end too soon");
      return std::exchange(rest, rest.subspan(count)).first(count);
    }

    std::span<const std::byte> rest;
  };

  static TaggedType read_type(ByteSource& in) {
    TaggedType type{static_cast<TaggedForm>(in.number(static_cast<std::uint8_t>(TaggedForm::run)))};
    if (type.form < TaggedForm::packed) return type;
    type.kind = static_cast<RunKind>(in.number(static_cast<std::uint8_t>(RunKind::unsigned_enum)));
    type.width = static_cast<std::uint8_t>(in.number(8));
    type.numbers = static_cast<std::uint32_t>(in.number(UINT32_MAX));
    const bool fits = type.kind == RunKind::truth ? type.width == 1 : type.kind != RunKind::real || type.width >= 4;
    if (!fits || !std::has_single_bit(type.width) || type.numbers == 0) fail_malformed("there is no such type");
    return type;
  }

  void define_fields(ByteSource& in) {
    const std::uint64_t count = in.number(in.rest.size());
    budget_.spend(count, 2 * sizeof(TaggedField));
    for (std::uint64_t i = 0; i < count; ++i) {
      const auto parent = static_cast<FieldNumber>(in.number(out_.fields_.size() - 1));
      const TaggedType type = read_type(in);
      const std::span<const std::byte> name = in.take(in.number());
      if (type.form == TaggedForm::run && out_.field(parent).type.form != TaggedForm::list) {
        fail_malformed("a run is outside any list");
      }
      out_.fields_.push_back({parent, type, {reinterpret_cast<const char*>(name.data()), name.size()}});
    }
  }

  // Returns the tags.
  ByteSource find_columns(ByteSource& in) {
    const std::uint64_t tag_bytes = in.number();
    ByteSource sizes = in;
    for (const TaggedField& field : out_.fields_) {
      if (!is_group(field.type.form)) in.number();
    }
    const ByteSource tags{in.take(tag_bytes)};
    for (const TaggedField& field : out_.fields_) {
      columns_.push_back({in.take(is_group(field.type.form) ? 0 : sizes.number())});
    }
    if (!in.rest.empty()) fail_malformed("there is more after them");
    return tags;
  }

  void close() {
    if (open_.size() == 1) fail_malformed("a group ends that has not begun");
    Value& group = values_[open_.back()];
    if (out_.field(group.field).type.form == TaggedForm::optional && group.count > 1) {
      fail_malformed("an optional holds two");
    }
    group.next = static_cast<std::uint32_t>(values_.size());
    open_.pop_back();
  }

  void add(FieldNumber number, ByteSource& tags) {
    const TaggedField& field = out_.field(number);
    const std::uint32_t parent = open_.back();
    if (field.parent != values_[parent].field) fail_malformed("a field is out of its place");
    const bool run = field.type.form == TaggedForm::run;
    const auto elements = static_cast<std::uint32_t>(run ? tags.number(UINT32_MAX) : 1);
    if (elements == 0) fail_malformed("a run is empty");
    const std::span<const std::byte> bytes = take(field.type, elements, columns_[static_cast<std::size_t>(number)]);
    values_[parent].count += elements;
    // Runs that follow each other are one, so that they can be taken in other portions than they were written in.
    if (run && values_.back().field == number) return static_cast<void>(values_.back().count += elements);

    budget_.spend(sizeof(Value));
    const auto index = static_cast<std::uint32_t>(values_.size());
    values_.push_back({number, index + 1, static_cast<std::uint32_t>(bytes.data() - out_.message_.data()),
                       run ? elements : static_cast<std::uint32_t>(bytes.size())});
    if (!is_group(field.type.form)) return;
    if (open_.size() > deepest_tagged_group) fail("its values nest over ", grouped(deepest_tagged_group), " deep");
    open_.push_back(index);
  }

  static std::span<const std::byte> take(const TaggedType& type, std::uint64_t elements, ByteSource& column) {
    switch (type.form) {
      case TaggedForm::truth:
      case TaggedForm::signed_whole:
      case TaggedForm::unsigned_whole: {
        const std::byte* const first = column.rest.data();
        column.number(type.form == TaggedForm::truth ? 1 : UINT64_MAX);
        return {first, column.rest.data()};
      }
      case TaggedForm::single_float: return column.take(sizeof(float));
      case TaggedForm::double_float: return column.take(sizeof(double));
      case TaggedForm::text: return column.take(column.number());
      case TaggedForm::packed:
      case TaggedForm::run: {
        if (elements > column.rest.size() / type.bytes()) fail_malformed("they end too soon");
        const std::span<const std::byte> bytes = column.take(elements * type.bytes());
        if (type.kind == RunKind::truth && std::ranges::max(bytes) > std::byte{1}) {
          fail_malformed("a truth value is neither");
        }
        return bytes;
      }
      default: return column.take(0);
    }
  }

  TaggedValues& out_;
  std::vector<Value>& values_;
  MemoryBudget& budget_;
  std::vector<ByteSource> columns_;  // By field.
  std::vector<std::uint32_t> open_{0};
};

void TaggedValues::open(std::span<const std::byte> message, MemoryBudget& budget) {
  if (message.size() > UINT32_MAX) fail_malformed("they take over 4 GiB");
  message_ = message;
  Parser(*this, budget).parse();
}

std::span<const std::byte> TaggedValues::bytes(const Value& value) const {
  const TaggedType& type = field(value.field).type;
  return message_.subspan(value.at, type.form == TaggedForm::run ? value.count * type.bytes() : value.count);
}

std::uint64_t TaggedValues::whole(const Value& value) const {
  std::uint64_t number = 0;
  from_leb128(&message_[value.at], &message_[value.at] + value.count, number);
  return number;
}

TaggedNumber number_in(const TaggedType& type, std::span<const std::byte> bytes, std::size_t index) {
  const std::byte* const at = &bytes[index * type.width];
  if (type.kind == RunKind::real) return type.width == 4 ? TaggedNumber(load<float>(at)) : load<double>(at);
  std::uint64_t bits = 0;
  std::memcpy(&bits, at, type.width);
  const int spare = 64 - 8 * type.width;
  switch (type.kind) {
    case RunKind::truth: return bits != 0;
    case RunKind::signed_whole: return static_cast<std::int64_t>(bits << spare) >> spare;
    case RunKind::unsigned_enum: return static_cast<std::int64_t>(bits);
    default: return bits;
  }
}

}  // namespace tactus
