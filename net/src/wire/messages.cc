#include "net/src/wire/messages.h"

#include <tactus/core/error.h>

#include <bit>

#include "scene/internal/input_context.h"

namespace tactus {
namespace {

void step_field(State& state, std::string_view name, StepIndex& step) {
  constexpr std::uint64_t last_step = std::uint64_t{1} << 50U;
  auto number = static_cast<std::uint64_t>(step);
  state(name, number);
  if (number > last_step) fail("there is no step ", number);
  step = static_cast<StepIndex>(number);
}

void require_players(std::span<const PlayerId> players) {
  const auto exists = [](PlayerId player) { return static_cast<int>(player) < most_players; };
  if (players.size() > most_players || !std::ranges::all_of(players, exists)) fail("there is no such player");
}

// A stick's position in 127ths is most of the traffic, and takes two bytes: the player with a form that is its axis and
// sign, and then its size. Form 0 is any other item.
constexpr unsigned forms = 1 + 2 * (static_cast<unsigned>(PadAxis::right_trigger) + 1);
using turn_limits::stick_positions;

InputEvent stick_of(unsigned form, int size) {
  return {.kind = InputEvent::Kind::axis,
          .value = {static_cast<float>(form % 2 == 0 ? -size : size) / stick_positions, 0},
          .axis = static_cast<PadAxis>((form - 1) / 2)};
}

std::pair<unsigned, std::uint8_t> short_form(const TurnItem& item) {
  const auto* input = std::get_if<InputEvent>(&item.what);
  if (input == nullptr || input->kind != InputEvent::Kind::axis || item.offset != Duration::zero() ||
      std::abs(input->value.x) > 1) {
    return {};
  }
  const unsigned form = 1 + 2 * static_cast<unsigned>(input->axis) + (input->value.x < 0 ? 1 : 0);
  const auto size = static_cast<std::uint8_t>(std::lround(std::abs(input->value.x) * stick_positions));
  const InputEvent same = stick_of(form, size);
  const auto bits = [](const InputEvent& event) {
    return std::bit_cast<std::uint64_t>(std::array{event.value.x, event.value.y});
  };
  return same.pad == input->pad && bits(same) == bits(*input) ? std::pair(form, size)
                                                              : std::pair<unsigned, std::uint8_t>();
}

void item_fields(State& state, TurnItem& item) {
  auto [form, size] = state.restoring() ? std::pair<unsigned, std::uint8_t>() : short_form(item);
  unsigned head = static_cast<unsigned>(item.player) + most_players * form;
  state("head", head);
  item.player = static_cast<PlayerId>(head % most_players);
  form = head / most_players;
  if (form >= forms) fail("there is no such input");
  if (form > 0) {
    state("size", size);
    if (size > stick_positions) fail("a stick is beyond its end");
    item.what = stick_of(form, size);
    return;
  }
  state("offset", item.offset);
  state("what", item.what);
  if (item.offset < Duration::zero()) fail("an input is before its step");
  if (std::holds_alternative<RateChange>(item.what)) fail("the rate cannot change in a match");
  if (const auto* edit = std::get_if<FieldEdit>(&item.what); edit != nullptr && !edit->tagged.empty())
    fail("an edit is a recording's");
  if (const auto* change = std::get_if<PlayerChange>(&item.what)) require_players({&change->player, 1});
  if (const auto* input = std::get_if<InputEvent>(&item.what); input != nullptr && state.restoring()) {
    constexpr int keys = 512;
    validate(*input);
    if (input->kind == InputEvent::Kind::taps || static_cast<int>(input->key) >= keys) fail("there is no such input");
  }
}

}  // namespace

void Turn::state(State& state) {
  step_field(state, "step", step);
  std::size_t count = items.size();
  state("count", count);
  if (count > turn_limits::items_in_step) fail("a step has more than ", turn_limits::items_in_step, " inputs");
  items.resize(count);
  for (TurnItem& item : items) item_fields(state, item);
}

void StateCheck::state(State& state) {
  step_field(state, "step", step);
  state("hash", hash);
}

void RunEnd::state(State& state) {
  state("last", last);
  state("cause", cause);
  state("status", status);
}

void PeerStatus::state(State& state) {
  state("number", number);
  state("players", players);
  state("ping", ping);
  state("loss", loss);
  state("lead", lead);
  state("rollback", rollback);
  state("bytes_sent", bytes_sent);
  state("bytes_received", bytes_received);
  require_players(players);
}

namespace wire {

void Hello::state(State& state) {
  state("proof", proof);
  state("terms", terms);
  state("players", players);
  if (players < 0 || players > most_players) fail("a peer cannot have ", players, " players");
}

void Welcome::state(State& state) {
  state("number", number);
  state("players_wanted", players_wanted);
  state("started", started);
}

void SavePart::state(State& state) {
  state("total", total);
  state("bytes", bytes);
}

void WantState::state(State& state) {
  state("check", check);
  state("with_assets", with_assets);
}

void Carried::state(State& state) {
  state("back", back);
  state("entry", entry);
}

void Packet::state(State& state) {
  state("number", number);
  state("echo", echo);
  state("held_ms", held_ms);
  state("received", received);
  state("length", length);
  step_field(state, "step", standing.step);
  step_field(state, "through", standing.through);
  step_field(state, "rollback", standing.rollback);
  state("entries", entries);
}

void Seating::state(State& state) {
  state("players", players);
  step_field(state, "step", step);
  require_players(players);
  if (players.empty()) fail("a seating has no players");
}

Bytes encode(Message message) {
  Bytes bytes;
  save_state([&](State& state) { state("message", message); }, bytes);
  return bytes;
}

std::string encode(Entry entry) {
  EventData packed;
  packed.save([&](State& state) { state("entry", entry); });
  return std::move(packed.fields);
}

Message decode_message(std::span<const std::byte> bytes) {
  if (bytes.size() > Transport::most_message_bytes)
    fail("a message has ", grouped(static_cast<std::int64_t>(bytes.size())), " bytes");
  Message message;
  restore_state([&](State& state) { state("message", message); }, bytes);
  return message;
}

Entry decode_entry(std::string_view bytes) {
  Entry entry;
  restore_state([&](State& state) { state("entry", entry); }, std::as_bytes(std::span(bytes)));
  const auto* table = std::get_if<PeerTable>(&entry);
  if (table != nullptr && table->size() > most_peers) fail("a table has too many peers");
  return entry;
}

}  // namespace wire
}  // namespace tactus
