#include "core/internal/leb128.h"
#include "core/internal/tagged_state.h"

namespace tactus {
namespace {

void append_raw(std::string& out, std::span<const std::byte> bytes) {
  out.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

void append_raw(Bytes& out, std::string_view text) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  out.insert(out.end(), bytes.begin(), bytes.end());
}

void define(const TaggedField& field, Bytes& out) {
  append_leb128(out, static_cast<std::uint32_t>(field.parent));
  append_leb128(out, static_cast<std::uint8_t>(field.type.form));
  if (field.type.form >= TaggedForm::packed) {
    append_leb128(out, static_cast<std::uint8_t>(field.type.kind));
    append_leb128(out, field.type.width);
    append_leb128(out, field.type.numbers);
  }
  append_leb128(out, field.name.size());
  append_raw(out, field.name);
}

}  // namespace

void TaggedWriter::finish(Bytes& message) {
  message.clear();
  append_leb128(message, fields_.size() - defined_);
  for (; defined_ < fields_.size(); ++defined_) define(fields_[defined_].field, message);
  std::size_t size = tags_.size();
  append_leb128(message, size);
  for (const Column& column : fields_) {
    if (!is_group(column.field.type.form)) append_leb128(message, column.values.size());
    size += column.values.size();
  }
  if (message.size() + size > UINT32_MAX) fail("the state takes over 4 GiB, which cannot be stored");
  message.reserve(message.size() + size);
  append_raw(message, tags_);
  tags_.clear();
  for (Column& column : fields_) {
    append_raw(message, column.values);
    column.values.clear();
  }
  follower_ = &first_;
}

TaggedWriter::Column& TaggedWriter::tag(std::string_view name, const TaggedType& type) {
  // A follower has the parent that it had when it was noted, since both places are those of one field.
  Column*& guess = *follower_;
  if (guess == nullptr || guess->field.type != type || guess->field.name != name) {
    guess = &find_or_define(open_.empty() ? FieldNumber{} : open_.back()->number, name, type);
  }
  append_leb128(tags_, static_cast<std::uint32_t>(guess->number));
  follower_ = &guess->followers[0];
  return *guess;
}

TaggedWriter::Column& TaggedWriter::find_or_define(FieldNumber parent, std::string_view name, const TaggedType& type) {
  if (const auto known = by_name_.find({parent, type, name}); known != by_name_.end()) return *known->second;
  const auto number = static_cast<FieldNumber>(fields_.size());
  Column& column = fields_.emplace_back(Column{{parent, type, std::string(name)}, {}, {}, number});
  by_name_.emplace(std::tuple(parent, type, std::string_view(column.field.name)), &column);
  return column;
}

void TaggedWriter::begin(std::string_view name, Group group) {
  if (open_.size() == deepest_tagged_group) {
    fail("the state nests over ", grouped(deepest_tagged_group), " deep at ", in_quotes(name),
         ", and cannot be stored");
  }
  open_.push_back(&tag(name, {static_cast<TaggedForm>(group)}));
  follower_ = &open_.back()->followers[1];
}

void TaggedWriter::end() {
  tags_.push_back(0);
  follower_ = &open_.back()->followers[0];
  open_.pop_back();
}

void TaggedWriter::field(std::string_view name, bool& value) {
  tag(name, {TaggedForm::truth}).values.push_back(value ? 1 : 0);
}

void TaggedWriter::field(std::string_view name, std::int64_t& value) {
  append_leb128(tag(name, {TaggedForm::signed_whole}).values, zigzag(value));
}

void TaggedWriter::field(std::string_view name, std::uint64_t& value) {
  append_leb128(tag(name, {TaggedForm::unsigned_whole}).values, value);
}

void TaggedWriter::field(std::string_view name, float& value) {
  append_raw(tag(name, {TaggedForm::single_float}).values, std::as_bytes(std::span(&value, 1)));
}

void TaggedWriter::field(std::string_view name, double& value) {
  append_raw(tag(name, {TaggedForm::double_float}).values, std::as_bytes(std::span(&value, 1)));
}

void TaggedWriter::field(std::string_view name, std::string& value) {
  std::string& values = tag(name, {TaggedForm::text}).values;
  append_leb128(values, value.size());
  values += value;
}

bool TaggedWriter::numbers(const detail::NumberRun& run) {
  append_raw(tag({}, TaggedType::of(TaggedForm::run, run)).values, run.bytes);
  append_leb128(tags_, run.elements);
  return true;
}

bool TaggedWriter::packed(std::string_view name, const detail::NumberRun& run) {
  append_raw(tag(name, TaggedType::of(TaggedForm::packed, run)).values, run.bytes);
  return true;
}

Bytes write_tagged(const StateFunction& visit) {
  TaggedWriter writer;
  visit(writer);
  Bytes message;
  writer.finish(message);
  return message;
}

}  // namespace tactus
