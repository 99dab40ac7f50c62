#include "runner/src/recording/departure.h"

#include <tactus/core/text.h>

namespace tactus {
namespace {

std::string listed_fields(std::string_view label, const std::vector<std::string>& paths) {
  constexpr std::size_t most_listed = 4;
  std::string text;
  for (std::size_t at = 0; at < std::min(paths.size(), most_listed); ++at) {
    text += concat(at == 0 ? label : ", ", in_quotes(paths[at]));
  }
  return paths.size() > most_listed ? concat(text, " and ", paths.size() - most_listed, " more") : text;
}

std::string fields_change(const FieldNames::Comparison& fields) {
  const std::string added =
      listed_fields(fields.added.size() == 1 ? "has the new field " : "has the new fields ", fields.added);
  const std::string removed = listed_fields("no longer has ", fields.removed);
  return concat("state() ", added, added.empty() || removed.empty() ? "" : " and ", removed);
}

}  // namespace

void DepartureJudge::note_scenery(const RecordedHashes& recorded, const RecordedHashes& own) {
  const bool known = recorded.full && recorded.placement && own.placement;
  scenery_offset_ = known ? static_cast<std::uint16_t>(own.placement->scenery - recorded.placement->scenery) : 0;
}

Departure DepartureJudge::judge(const RecordedHashes& recorded, RecordedHashes own, const FieldNames& fields,
                                const StateFunction& app_state) const {
  using Kind = Departure::Kind;
  if (own.placement) own.placement->all -= scenery_offset_;
  const std::string parts = recorded.difference(own).value_or("");
  if (!recorded.placement || !own.placement) return {.kind = Kind::motion, .message = parts};
  if (recorded.placement->all != own.placement->all) {
    return {.kind = Kind::motion, .message = parts + "; this is a change of motion"};
  }

  auto rest = recorded.differing_parts(own);
  const bool looks = rest[graph_part];
  rest[graph_part] = false;
  const FieldNames::Comparison named = rest[app_part] ? fields.compare(app_state) : FieldNames::Comparison();
  const bool renamed = !named.added.empty() || !named.removed.empty();
  // With a field gone, the others' values cannot be checked.
  if (renamed)
    rest[app_part] = named.removed.empty() && static_cast<std::uint16_t>(named.hash) != recorded.parts[app_part];
  if (rest.any()) {
    return {.kind = Kind::values,
            .message = concat(parts, "; ", renamed ? fields_change(named) + ", and " : "",
                              "values differ, though everything is still in its recorded place")};
  }
  if (!renamed) return {.kind = Kind::looks, .message = parts + "; so far this is a change of looks alone"};
  return {
      .kind = Kind::fields,
      .message = concat(parts, "; so far, ", looks ? "besides looks, " : "", "only in that ", fields_change(named))};
}

}  // namespace tactus
