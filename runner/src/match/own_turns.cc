#include "runner/src/match/own_turns.h"

namespace tactus {
namespace {

// Beyond these, posts are refused. Input is never lost, and is bounded by its own folding.
constexpr std::size_t most_waiting_posts = 1024;

bool glides(const InputEvent& event) {
  return event.kind >= InputEvent::Kind::cursor && event.kind <= InputEvent::Kind::axis;
}

}  // namespace

std::size_t turn_limits::bytes_of(const TurnItem& item) {
  constexpr std::size_t least = 16;
  if (const auto* event = std::get_if<EventData>(&item.what)) return least + event->name.size() + event->fields.size();
  if (const auto* edit = std::get_if<FieldEdit>(&item.what))
    return least + edit->field.name.size() + edit->field.fields.size();
  return least;
}

OwnTurns::OwnTurns(Feed& feed, std::vector<PlayerId> players, const SimClock& clock)
    : feed_(feed), players_(std::move(players)), clock_(clock) {
  if (clock.step() > 0) feed.queue().skip_script(clock.first_instant());
}

TurnItem OwnTurns::item_of(Arrival& arrival) const {
  std::size_t seat = 0;
  if (auto* input = std::get_if<InputEvent>(&arrival.what)) {
    seat = route_to_player(*input, players_.size());
    if (input->kind == InputEvent::Kind::axis && arrival.source == Source::window) {
      const long position = std::lround(std::clamp(input->value.x, -1.0f, 1.0f) * turn_limits::stick_positions);
      input->value.x = static_cast<float>(position) / turn_limits::stick_positions;
    }
  }
  const std::optional<PlayerId> named = player_of(arrival.source);
  return {named && std::ranges::count(players_, *named) > 0 ? *named : players_[seat],
          std::max(arrival.time - clock_.first_instant(), Duration::zero()), std::move(arrival.what)};
}

void OwnTurns::hold_back(const TurnItem& item) {
  const auto& event = std::get<InputEvent>(item.what);
  for (TurnItem& earlier : gliding_) {
    auto& held = std::get<InputEvent>(earlier.what);
    if (earlier.player != item.player || held.kind != event.kind || held.axis != event.axis || held.pad != event.pad)
      continue;
    const bool adds_up = event.kind == InputEvent::Kind::motion || event.kind == InputEvent::Kind::wheel;
    held.value = adds_up ? held.value + event.value : event.value;
    return;
  }
  gliding_.push_back(item);
}

Turn OwnTurns::next() {
  arrivals_.clear();
  feed_.take_own(clock_, arrivals_);
  for (TurnItem& item : waiting_) item.offset = {};
  const std::size_t old = waiting_.size();
  for (Arrival& arrival : arrivals_) {
    TurnItem item = item_of(arrival);
    const auto* input = std::get_if<InputEvent>(&item.what);
    if (input != nullptr && glides(*input) && arrival.source == Source::window) {
      hold_back(item);
    } else if (input != nullptr && input->kind == InputEvent::Kind::taps) {
      const Key key = input->key;
      for (int tap = std::min<int>(input->count, turn_limits::items_in_step); tap > 0; --tap) {
        for (const InputEvent& change : {key_down(key), key_up(key)}) waiting_.push_back({item.player, {}, change});
      }
    } else if (turn_limits::bytes_of(item) > turn_limits::bytes_in_step) {
      feed_.refuse(1, concat("in a match, one may have ", grouped(turn_limits::bytes_in_step), " bytes at most"));
    } else if (input == nullptr && waiting_.size() >= most_waiting_posts) {
      feed_.refuse(1, concat("in a match, a peer may send ", grouped(turn_limits::bytes_a_second), " bytes a second"));
    } else {
      waiting_.push_back(std::move(item));
    }
  }
  // A click must find the cursor where it was made.
  if (!gliding_.empty() && (clock_.step() >= next_glide_ || waiting_.size() > old)) {
    waiting_.insert(waiting_.begin() + static_cast<std::ptrdiff_t>(old), gliding_.begin(), gliding_.end());
    gliding_.clear();
    next_glide_ = clock_.step() + (clock_.rate() + 59) / 60;
  }

  Turn turn{clock_.step()};
  const double seconds = static_cast<double>(turn.step) / clock_.rate();
  for (TurnItem& item : waiting_) {
    const auto bytes = static_cast<double>(turn_limits::bytes_of(item));
    if (turn.items.size() == turn_limits::items_in_step || !bytes_.spend(bytes, seconds)) break;
    if (const auto* edit = std::get_if<FieldEdit>(&item.what)) sent_edits_.emplace_back(turn.step, edit->field);
    turn.items.push_back(std::move(item));
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(turn.items));
  clock_.advance();
  return turn;
}

std::vector<EventData> OwnTurns::edits_from(StepIndex step) {
  std::erase_if(sent_edits_, [&](const auto& sent) { return sent.first < step; });
  std::vector<EventData> edits;
  edits.reserve(sent_edits_.size());
  for (const auto& sent : sent_edits_) edits.push_back(sent.second);
  for (const TurnItem& item : waiting_) {
    if (const auto* edit = std::get_if<FieldEdit>(&item.what)) edits.push_back(edit->field);
  }
  return edits;
}

}  // namespace tactus
