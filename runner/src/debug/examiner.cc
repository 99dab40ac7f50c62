#include "runner/src/debug/examiner.h"

#include <tactus/scene/visuals.h>

#include "scene/internal/survey.h"

namespace tactus {
namespace {

constexpr std::size_t most_path_points = std::size_t{1} << 14U;
// Steps of one awake body that it will run unasked, for the path: a few tenths of a second.
constexpr StepIndex body_steps_for_path = 200'000;

StepIndex affordable_steps(const Simulation& simulation) {
  return body_steps_for_path / (static_cast<StepIndex>(simulation.physics().counts().awake_bodies) + 10);
}

std::string words_for_blow(const Blow& blow, const std::string& struck) {
  const Influence& influence = blow.influence;
  const float size = glm::length(influence.impulse);
  return concat(blow.last > blow.first ? "From step " : "Step ", grouped(blow.first), ", ", struck, ": ",
                name_of(influence.kind), size > 0 ? concat(", ", fixed(size, size < 10 ? 2 : 0), " N·s,") : "", " by ",
                influence.source);
}

// A body at rest that is struck and strikes another in one step, as in a Newton's cradle, has gained nothing by it.
std::optional<Blow> blow_passed_on(const StepAccount& account) {
  const auto size = [](const Influence& influence) {
    return influence.giver || influence.by_app() ? glm::length(influence.impulse) : 0;
  };
  const auto largest = std::ranges::max_element(account.influences, {}, size);
  const auto weight = std::ranges::find(account.influences, Influence::Kind::gravity, &Influence::kind);
  const float least = weight == account.influences.end() ? 0 : 3 * glm::length(weight->impulse);
  if (account.was_moving || largest == account.influences.end() || size(*largest) <= least) return std::nullopt;
  return Blow{account.step, account.step, *largest};
}

}  // namespace

void Examiner::choose(NodeId node) {
  keep_up();
  trail_.clear();
  arrived_.reset();
  follow(node);
}

void Examiner::follow(NodeId node) {
  set_node(node);
  account_.reset();
  path_.clear();
  caught_up_.reset();
  session_.playhead().set_observer(node ? this : nullptr);
  session_.stepper().scene().visuals().highlight(node);
}

void Examiner::keep_up() {
  const Playhead& playhead = session_.playhead();
  if (std::exchange(revision_, playhead.revision()) == playhead.revision()) return;
  arrived_.reset();
  caught_up_.reset();
  path_.erase(path_.upper_bound(step()), path_.end());
  if (std::exchange(takes_, playhead.takes()) == playhead.takes()) return;
  trail_.clear();
  if (node()) follow(node());
}

void Examiner::settle(const StepAccount& account, std::optional<Vec3> position) {
  keep_up();
  account_ = account;
  if (collected_ != nullptr) collected_->push_back(account);
  if (position) path_[account.step + 1] = *position;
  if (path_.size() <= most_path_points) return;
  const bool drops_first = account.step - path_.begin()->first > path_.rbegin()->first - account.step;
  path_.erase(drops_first ? path_.begin() : std::prev(path_.end()));
}

const StepAccount* Examiner::account() {
  keep_up();
  return account_ && account_->step + 1 == step() ? &*account_ : nullptr;
}

const std::map<StepIndex, Vec3>& Examiner::path() {
  keep_up();
  return path_;
}

bool Examiner::behind() {
  if (!node() || session_.playhead().destination()) return false;
  const StepIndex past = step() - session_.playhead().reach().first;
  Stepper& stepper = session_.stepper();
  if (past <= 0 || (!stepper.restores_exactly() && past > affordable_steps(stepper.simulation()))) return false;
  return account() == nullptr || !caught_up_;
}

void Examiner::catch_up() {
  Playhead& playhead = session_.playhead();
  const StepIndex present = step();
  const bool has_path = caught_up_ && present > caught_up_->first && present <= caught_up_->second;
  // Two at least, for the forces that the step before has left.
  const StepIndex wanted =
      std::min(affordable_steps(session_.stepper().simulation()), StepIndex{4} * session_.clock().rate());
  const StepIndex first = std::max(present - std::max<StepIndex>(has_path ? 0 : wanted, 2), playhead.reach().first);
  playhead.go_to(first);
  playhead.run_to(present);
  if (!has_path) caught_up_ = {first, present};
}

std::vector<StepAccount> Examiner::accounts_of(StepIndex first, StepIndex end) {
  Playhead& playhead = session_.playhead();
  const auto sleeping_pose = [&](StepIndex at) -> std::optional<Pose> {
    playhead.go_to(at);
    Simulation& simulation = session_.stepper().simulation();
    const BodyId body = body_of(simulation, node());
    const bool sleeps = body && !simulation.physics().body(body).awake();
    return sleeps ? std::optional(simulation.physics().pose(body)) : std::nullopt;
  };
  const std::optional<Pose> at_end = session_.stepper().restores_exactly() ? sleeping_pose(end) : std::nullopt;
  if (sleeping_pose(first) == at_end && at_end) return {{.step = first}, {.step = end - 1}};
  std::vector<StepAccount> accounts;
  collected_ = &accounts;
  try {
    playhead.run_to(end);
  } catch (...) {
    collected_ = nullptr;
    throw;
  }
  collected_ = nullptr;
  return accounts;
}

std::optional<Blow> Examiner::search(StepIndex end, std::span<const NodeId> struck) {
  constexpr StepIndex steps_at_a_time = 256;
  const StepIndex earliest = session_.playhead().reach().first;
  std::vector<StepAccount> accounts;
  BlowSearch found;
  for (StepIndex until = end; until > earliest && !found.settled;) {
    // Bullet runs from the start whatever is asked for.
    const StepIndex reach =
        session_.stepper().restores_exactly() ? std::max(steps_at_a_time, (end - until) / 8) : until;
    const StepIndex first = std::max(until - reach, earliest);
    std::vector<StepAccount> earlier = accounts_of(first, std::exchange(until, first));
    if (accounts.empty() && !earlier.empty() && !struck.empty()) {
      std::erase_if(earlier.back().influences, [&](const Influence& influence) {
        return std::ranges::find(struck, influence.giver) != struck.end();
      });
      if (std::optional<Blow> passed_on = blow_passed_on(earlier.back())) return passed_on;
    }
    for (StepAccount& account : earlier)
      std::erase_if(account.influences, [](const Influence& each) { return each.gain == 0; });
    accounts.insert(accounts.begin(), std::make_move_iterator(earlier.begin()), std::make_move_iterator(earlier.end()));
    found = find_last_blow(accounts, session_.clock().rate());
  }
  return found.blow;
}

void Examiner::trace_back() {
  keep_up();
  session_.arrive();
  const StepIndex present = step();
  if (!node()) return;
  if (arrived_ && arrived_->present != present) arrived_.reset();
  std::vector<NodeId> struck = arrived_ ? arrived_->struck : std::vector<NodeId>();
  const std::string label = session_.stepper().simulation().label(node());
  const std::optional<Blow> blow = search(!arrived_ ? present : arrived_->blow + (struck.empty() ? 0 : 1), struck);
  Playhead& playhead = session_.playhead();
  playhead.go_to(blow ? blow->first + 1 : present);
  session_.app().pause_condition().rearm();
  if (!blow) {
    const std::string line = concat("Nothing else has struck ", label, " since step ", grouped(playhead.reach().first));
    if (trail_.empty() || trail_.back() != line) trail_.push_back(line);
    return;
  }
  trail_.push_back(words_for_blow(*blow, label));
  const NodeId giver = blow->influence.giver;
  if (!giver || !arrived_ || arrived_->blow != blow->first) struck.clear();
  if (giver) {
    struck.push_back(node());
    // A bullet is often removed in the step in which it hits.
    if (!position_of(session_.stepper().simulation(), giver)) playhead.go_to(blow->first);
    follow(giver);
  }
  arrived_ = {blow->first, step(), std::move(struck)};
}

}  // namespace tactus
