// Tagged values in words: their types, their paths, and where two trees of them differ.

#include "core/internal/leb128.h"
#include "core/internal/tagged_values.h"

namespace tactus {
namespace {

using TaggedValue = TaggedValues::Value;

std::string_view text_in(const TaggedValues& all, const TaggedValue& value) {
  const std::span<const std::byte> bytes = all.bytes(value);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The first text that is called "name" among a group's own fields.
std::string_view name_in(const TaggedValues& all, std::uint32_t group) {
  const std::span<const TaggedValue> values = all.values();
  for (std::uint32_t child = group + 1; child < values[group].next; child = values[child].next) {
    const TaggedField& field = all.field(values[child].field);
    if (field.type.form == TaggedForm::text && field.name == "name") return text_in(all, values[child]);
  }
  return {};
}

std::string number_text(const TaggedNumber& number) {
  if (const bool* truth = std::get_if<bool>(&number)) return *truth ? "true" : "false";
  return std::visit([](auto value) { return concat(value); }, number);
}

std::string value_text(const TaggedValues& all, const TaggedValue& value) {
  constexpr std::size_t longest = 200;
  const TaggedType& type = all.field(value.field).type;
  switch (type.form) {
    case TaggedForm::truth: return number_text(all.whole(value) != 0);
    case TaggedForm::signed_whole: return concat(unzigzag(all.whole(value)));
    case TaggedForm::unsigned_whole: return concat(all.whole(value));
    case TaggedForm::single_float:
    case TaggedForm::double_float: {
      const TaggedType real{TaggedForm::packed, detail::NumberRun::Kind::real, static_cast<std::uint8_t>(value.count),
                            1};
      return number_text(number_in(real, all.bytes(value), 0));
    }
    case TaggedForm::text: return in_quotes(text_in(all, value).substr(0, longest));
    case TaggedForm::list:
    case TaggedForm::optional: return concat(type.words(), " of ", value.count);
    default: return type.words();
  }
}

// Of two values of one field and type, without what is in them.
std::optional<std::string> values_difference(const TaggedValues& a, const TaggedValues& b, std::uint32_t at) {
  const TaggedValue &in_a = a.values()[at], &in_b = b.values()[at];
  const TaggedType& type = a.field(in_a.field).type;
  if (type.form == TaggedForm::object || type.form == TaggedForm::tuple) return std::nullopt;
  if (is_group(type.form) ? in_a.count == in_b.count : std::ranges::equal(a.bytes(in_a), b.bytes(in_b))) {
    return std::nullopt;
  }
  if (type.form < TaggedForm::packed) return concat(a.path(at), ": ", value_text(a, in_a), " vs ", value_text(b, in_b));
  if (in_a.count != in_b.count) return concat(a.path(at), ": ", in_a.count, " elements vs ", in_b.count);
  const std::span<const std::byte> bytes = a.bytes(in_a);
  const auto index =
      static_cast<std::size_t>(std::ranges::mismatch(bytes, b.bytes(in_b)).in1 - bytes.begin()) / type.width;
  return concat(a.path(at), type.form == TaggedForm::run ? concat('[', index / type.numbers, ']') : "",
                type.numbers > 1 ? concat('[', index % type.numbers, ']') : "", ": ",
                number_text(number_in(type, bytes, index)), " vs ", number_text(number_in(type, b.bytes(in_b), index)));
}

}  // namespace

std::string TaggedType::words() const {
  constexpr std::array forms{
      "a struct",       "a vector, an id or a map's entry", "a list",  "an optional", "a truth value",
      "a whole number", "an unsigned whole number",         "a float", "a double",    "text"};
  if (form < TaggedForm::packed) return forms[static_cast<std::size_t>(form)];
  using Kind = detail::NumberRun::Kind;
  const std::string_view one = kind == Kind::truth            ? "truth value"
                               : kind == Kind::real           ? (width == 4 ? "float" : "double")
                               : kind == Kind::unsigned_whole ? "unsigned whole number"
                                                              : "whole number";
  if (form == TaggedForm::packed) return concat(numbers, ' ', one, 's');
  return numbers == 1 ? concat("a list of ", one, 's') : concat("a list of ", numbers, ' ', one, "s each");
}

std::string TaggedValues::path(std::uint32_t value) const {
  std::string text;
  for (std::uint32_t group = 0; group != value;) {
    std::uint32_t child = group + 1;
    std::size_t element = 0;
    for (; values_[child].next <= value; child = values_[child].next) ++element;
    const TaggedForm form = field(values_[group].field).type.form;
    const TaggedField& own = field(values_[child].field);
    if (form == TaggedForm::list && own.type.form != TaggedForm::run) {
      const std::string_view name = name_in(*this, child);
      text += concat('[', element, ']', name.empty() ? "" : " " + in_quotes(name));
    } else if (!own.name.empty()) {
      text += concat(text.empty() ? "" : (text.ends_with('"') ? " " : "."), own.name);
    }
    group = child;
  }
  return text;
}

std::optional<std::string> first_difference(const TaggedValues& a, const TaggedValues& b) {
  const auto described = [](const TaggedValues& all, std::uint32_t at) {
    return concat(all.path(at), ": ", value_text(all, all.values()[at]));
  };
  const auto common = static_cast<std::uint32_t>(std::min(a.values().size(), b.values().size()));
  for (std::uint32_t at = 1; at < common; ++at) {
    const TaggedField &in_a = a.field(a.values()[at].field), &in_b = b.field(b.values()[at].field);
    // Up to here the two have defined the same fields in the same order.
    if (in_a.parent != in_b.parent || in_a.type != in_b.type || in_a.name != in_b.name) {
      return concat(described(a, at), " vs ", described(b, at));
    }
    if (auto difference = values_difference(a, b, at)) return difference;
  }
  if (a.values().size() > common) return described(a, common) + " vs absent";
  if (b.values().size() > common) return concat(b.path(common), ": absent vs ", value_text(b, b.values()[common]));
  return std::nullopt;
}

}  // namespace tactus
