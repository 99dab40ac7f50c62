#include "runner/src/explore/shrinker.h"

#include <bit>

namespace tactus {
namespace {

bool same_move(const PlayedMove& a, const PlayedMove& b) {
  const auto bytes = [](PlayedMove move) { return hash_state([&](State& state) { state("what", move.what); }); };
  if (a.step != b.step || a.source != b.source || a.offset != b.offset) return false;
  return a.input() != nullptr && b.input() != nullptr ? *a.input() == *b.input() : bytes(a) == bytes(b);
}

// The first step that they give other moves.
StepIndex first_difference(const Moves& a, const Moves& b) {
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same_move);
  constexpr StepIndex never = std::numeric_limits<StepIndex>::max();
  return std::min(in_a != a.end() ? in_a->step : never, in_b != b.end() ? in_b->step : never);
}

void shift_from(Moves& moves, std::size_t first, StepIndex steps) {
  for (std::size_t at = first; at < moves.size(); ++at) moves[at].step += steps;
}

void erase_moves(Moves& moves, std::size_t first, std::size_t end) {
  moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(first), moves.begin() + static_cast<std::ptrdiff_t>(end));
}

std::optional<std::size_t> next_of_control(const Moves& moves, std::size_t at) {
  if (moves[at].input() == nullptr) return std::nullopt;
  for (std::size_t next = at + 1; next < moves.size(); ++next) {
    if (moves[next].input() != nullptr && Control::of(*moves[next].input()) == Control::of(*moves[at].input()))
      return next;
  }
  return std::nullopt;
}

// Into the last of those of that kind. False if there are not two.
bool merge_moves(Moves& moves, std::size_t first, std::size_t end, InputEvent::Kind kind) {
  Moves kept;
  std::optional<std::size_t> sum;
  for (std::size_t at = moves.size(); at-- > 0;) {
    const InputEvent* input = moves[at].input();
    const bool merges = at >= first && at < end && input != nullptr && input->kind == kind;
    if (merges && sum) {
      std::get<InputEvent>(kept[*sum].what).value += input->value;
      continue;
    }
    if (merges) sum = kept.size();
    kept.push_back(std::move(moves[at]));
  }
  std::ranges::reverse(kept);
  return std::exchange(moves, kept).size() > kept.size();
}

}  // namespace

Shrinker::Shrinker(Troupe& troupe, const Keyframe& start, FailingRun failing, Settings settings)
    : troupe_(troupe),
      settings_(std::move(settings)),
      first_(start.scene.clock().step()),
      rate_(start.scene.clock().rate()),
      way_{start},
      random_(settings_.seed) {
  troupe.first().restore(start);
  const std::span<const Key> held = troupe.first().stepper().simulation().input().held();
  held_at_start_.assign(held.begin(), held.end());
  tidy_moves(failing.moves, held_at_start_);
  adopt(std::move(failing));
}

void Shrinker::run() {
  simplify();
  do {
    for (bool helped = true; helped && may_go_on();) {
      helped = drop_controls();
      helped = add_up() || helped;
      helped = squeeze() || helped;
      helped = drop_stretches() || helped;
      helped = drop_pairs() || helped;
      helped = hasten() || helped;
    }
  } while (may_go_on() && (search_afresh() || shake()));
  if (simplify()) hasten();
}

bool Shrinker::may_go_on() {
  cut_short_ = cut_short_ || spent_ >= settings_.steps || !settings_.goes_on(best_);
  return !cut_short_;
}

void Shrinker::adopt(FailingRun failing) {
  constexpr StepIndex most_keyframes = 24;
  const StepIndex parts_at = std::min(first_difference(best_.moves, failing.moves), failing.failure.step);
  while (way_.size() > 1 && way_.back().scene.clock().step() > parts_at) way_.pop_back();
  best_ = std::move(failing);
  const StepIndex between = std::max<StepIndex>((best_.failure.step - first_) / most_keyframes, 16);
  StandIn& stand_in = troupe_.first();
  stand_in.restore(way_.back());
  while (way_.back().scene.clock().step() + between <= best_.failure.step && !stand_in.run(best_.moves)) {
    ++spent_;
    if (stand_in.step() == way_.back().scene.clock().step() + between) way_.push_back(stand_in.stepper().save());
  }
}

Shrinker::Trial Shrinker::trial(StandIn& stand_in, Moves moves, Accept accept) const {
  for (PlayedMove& move : moves) move.step = std::max(move.step, first_);
  tidy_moves(moves, held_at_start_);
  const StepIndex best_step = best_.failure.step;
  const StepIndex parts_at = first_difference(best_.moves, moves);
  if (parts_at > best_step) return {};
  // Fewer moves may take longer.
  const StepIndex last = moves.size() < best_.moves.size()
                             ? best_step + std::max<StepIndex>((best_step - first_) / 4, StepIndex{3} * rate_)
                         : accept == Accept::better ? best_step - 1
                                                    : best_step;
  const auto from = std::ranges::find_if(way_.rbegin(), way_.rend(),
                                         [&](const Keyframe& kept) { return kept.scene.clock().step() <= parts_at; });
  stand_in.restore(*from);
  Trial result;
  while (stand_in.step() <= last && !stand_in.finished()) {
    ++result.steps;
    const std::optional<StepFailure> failure = stand_in.run(moves);
    if (!failure) continue;
    std::erase_if(moves, [&](const PlayedMove& move) { return move.step > failure->step; });
    if (fail_alike(*failure, best_.failure) && moves.size() <= best_.moves.size())
      result.failing = {std::move(moves), *failure};
    break;
  }
  return result;
}

// Ways are tried several at a time, but only those up to the first that helps count, so the threads change nothing.
bool Shrinker::try_each(const std::function<std::size_t()>& count, const Change& change, Accept accept) {
  bool helped = false;
  for (std::size_t next = 0; next < count() && may_go_on();) {
    std::vector<Trial> trials(std::min(troupe_.size(), count() - next));
    troupe_.for_each(trials.size(), [&](std::size_t index, StandIn& stand_in) {
      Moves moves = best_.moves;
      if (change(next + index, moves)) trials[index] = trial(stand_in, std::move(moves), accept);
    });
    for (Trial& tried : trials) {
      spent_ += tried.steps;
      if (tried.failing) {
        adopt(std::move(*tried.failing));
        helped = true;
        break;
      }
      ++next;
      if (spent_ >= settings_.steps) break;
    }
  }
  return helped;
}

bool Shrinker::drop_controls() {
  std::set<std::string> names;
  for (const PlayedMove& move : best_.moves) names.insert(move.control());
  const std::vector controls(names.begin(), names.end());
  return try_each([&] { return controls.size(); },
                  [&](std::size_t way, Moves& moves) {
                    return std::erase_if(moves,
                                         [&](const PlayedMove& move) { return move.control() == controls[way]; }) > 0;
                  });
}

// The mouse's motion in a stretch becomes one move, or its wheel's turns do.
bool Shrinker::add_up() {
  bool helped = false;
  for (std::size_t length = std::bit_ceil(best_.moves.size()); length > 1; length /= 2) {
    helped |= try_each([&] { return (best_.moves.size() + length - 1) / length * 2; },
                       [&](std::size_t way, Moves& moves) {
                         const std::size_t first = way / 2 * length;
                         return merge_moves(moves, first, std::min(first + length, moves.size()),
                                            way % 2 == 0 ? InputEvent::Kind::motion : InputEvent::Kind::wheel);
                       });
  }
  return helped;
}

// Shortens every gap at once. Trying many moves one by one costs the square of their number, so it pays to do this
// first.
bool Shrinker::squeeze() {
  constexpr std::size_t many_moves = 64;
  constexpr std::array<StepIndex, 5> longest_gaps{0, 1, 4, 16, 64};
  return try_each([&] { return best_.moves.size() > many_moves ? longest_gaps.size() : 0; },
                  [&](std::size_t way, Moves& moves) {
                    StepIndex was = first_;
                    StepIndex is = first_;
                    for (PlayedMove& move : moves) {
                      is += std::min(move.step - was, longest_gaps[way]);
                      was = std::exchange(move.step, is);
                    }
                    return true;
                  });
}

// Each stretch goes with its time, or without it.
bool Shrinker::drop_stretches() {
  bool helped = false;
  for (std::size_t length = std::bit_ceil(best_.moves.size()); length > 0; length /= 2) {
    helped |= try_each([&] { return (best_.moves.size() + length - 1) / length * 2; },
                       [&](std::size_t way, Moves& moves) {
                         const std::size_t first = way / 2 * length, end = std::min(first + length, moves.size());
                         if (way % 2 == 0 && end == moves.size()) return false;
                         if (way % 2 == 0) shift_from(moves, end, moves[first].step - moves[end].step);
                         erase_moves(moves, first, end);
                         return true;
                       });
  }
  return helped;
}

// A press with its release, or a release with the next press. Then what follows may come sooner, by all of the time
// between the two, so that two holds become one of their whole length.
bool Shrinker::drop_pairs() {
  return try_each([&] { return best_.moves.size() * 3; },
                  [](std::size_t way, Moves& moves) {
                    const std::size_t first = way / 3;
                    const std::optional<std::size_t> second = next_of_control(moves, first);
                    if (!second) return false;
                    const StepIndex between = moves[*second].step - moves[first].step;
                    if (way % 3 == 1) shift_from(moves, *second, -between);
                    if (way % 3 == 2) {
                      const std::optional<std::size_t> third = next_of_control(moves, *second);
                      if (!third) return false;
                      moves[*third].step -= between;
                    }
                    erase_moves(moves, *second, *second + 1);
                    erase_moves(moves, first, first + 1);
                    return true;
                  });
}

// By ever smaller amounts: a move with all after it, or a move by itself, in either direction.
bool Shrinker::hasten() {
  bool helped = false;
  const auto longest = static_cast<std::uint64_t>(std::max<StepIndex>(best_.failure.step - first_, 1));
  for (auto steps = static_cast<StepIndex>(std::bit_floor(longest)); steps > 0; steps /= 2) {
    helped |= try_each([&] { return best_.moves.size() * 3; },
                       [&](std::size_t way, Moves& moves) {
                         const std::size_t at = way / 3;
                         const StepIndex gap = moves[at].step - (at > 0 ? moves[at - 1].step : first_);
                         if (way % 3 == 0) {
                           shift_from(moves, at, -std::min(steps, gap));
                           return gap * 2 > steps;
                         }
                         moves[at].step += way % 3 == 1 ? -steps : steps;
                         return moves[at].step >= first_ && moves[at].step < best_.failure.step;
                       });
  }
  return helped;
}

// Towards what a script says most plainly.
bool Shrinker::simplify() {
  const auto plainer = [](PlayedMove& move, std::size_t how) {
    auto* input = std::get_if<InputEvent>(&move.what);
    if (how == 0 && input != nullptr) move.source = Source::script;
    if (how == 1) move.offset = {};
    if (how == 2 && input != nullptr)
      input->value = input->kind == InputEvent::Kind::axis || input->kind == InputEvent::Kind::action
                         ? glm::sign(input->value)
                         : glm::round(input->value);
  };
  const bool all = try_each([] { return std::size_t{3}; },
                            [&](std::size_t way, Moves& moves) {
                              for (PlayedMove& move : moves) plainer(move, way);
                              return true;
                            },
                            Accept::no_worse);
  constexpr std::size_t most_one_by_one = 64;
  return try_each([&] { return best_.moves.size() <= most_one_by_one ? best_.moves.size() * 3 : 0; },
                  [&](std::size_t way, Moves& moves) {
                    plainer(moves[way / 3], way % 3);
                    return true;
                  },
                  Accept::no_worse) ||
         all;
}

// Leaves a move or a pair out, and tries to make up for it by moving the others at random.
bool Shrinker::shake() {
  const std::size_t before = best_.moves.size();
  const std::uint64_t seed = random_.bits();
  try_each([&] { return before > 1 && best_.moves.size() == before ? std::min<std::size_t>(40 * before, 400) : 0; },
           [&](std::size_t way, Moves& moves) {
             Random random(seed + way);
             const auto any = [&] { return static_cast<std::size_t>(random.bits() % moves.size()); };
             const std::size_t dropped = any();
             const std::optional<std::size_t> partner = next_of_control(moves, dropped);
             if (partner && moves.size() > 2 && random.chance(0.6f)) erase_moves(moves, *partner, *partner + 1);
             erase_moves(moves, dropped, dropped + 1);
             for (int change = random.integer(1, 3); change > 0; --change) {
               const std::size_t at = any();
               const int reach = std::max(rate_ >> random.integer(0, 4), 1);
               const StepIndex steps = random.integer(-reach, reach);
               if (random.chance(0.5f)) {
                 shift_from(moves, at, steps);
               } else {
                 moves[at].step += steps;
               }
             }
             return true;
           });
  return best_.moves.size() < before;
}

bool Shrinker::search_afresh() {
  constexpr StepIndex usual_steps = 100'000;
  if (best_.moves.size() < 2) return false;
  Search::Settings settings{
      .steps = std::min(usual_steps, settings_.steps - spent_),
      .seed = random_.bits(),
      .most_bytes = settings_.most_bytes,
      .end = best_.failure.step + std::max<StepIndex>(best_.failure.step - first_, StepIndex{10} * rate_),
      .like = best_.failure,
      .most_moves = best_.moves.size() - 1};
  for (const PlayedMove& move : best_.moves) {
    if (move.input() != nullptr && move.input()->kind != InputEvent::Kind::focus_lost)
      settings.controls.read.insert(Control::of(*move.input()));
  }
  Search search(troupe_, way_.front(), std::move(settings));
  std::optional<FailingRun> found = search.run({}, first_, [&] { return may_go_on(); });
  spent_ += search.spent();
  if (found) tidy_moves(found->moves, held_at_start_);
  if (!found || found->moves.size() >= best_.moves.size()) return false;
  adopt(std::move(*found));
  return true;
}

}  // namespace tactus
