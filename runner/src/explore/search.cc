#include "runner/src/explore/search.h"

#include "runner/src/recording/input_words.h"

namespace tactus {
namespace {

// Enough to keep many cores busy, and few enough that a new state is soon built on.
constexpr std::size_t runs_a_round = 16;
constexpr StepIndex steps_a_probed_key = 2;

std::size_t rough_bytes(const Keyframe& keyframe, const Simulation& simulation) {
  const PhysicsCounts counts = simulation.physics().counts();
  return 8192 + keyframe.app.bytes() + 400 * counts.awake_bodies + 300 * counts.contacts + 100 * counts.joints +
         20 * simulation.node_count();
}

// Of all that a key's event could change. That it fired at all is in the parts for input and events.
Hash effect_of_keys(Stepper& stepper) {
  StateHashes hashes = stepper.hash();
  hashes.parts[input_part] = {};
  hashes.parts[events_part] = Hash{stepper.simulation().events().size()};
  return hashes.whole();
}

}  // namespace

// One run from a foothold: it steps, senses, and keeps the states that the archive wants.
class Search::Run {
 public:
  Run(const Search& search, const Foothold& from, StandIn& stand_in, Report& report)
      : trail(std::make_shared<Trail>(from.trail, from.step)),
        search_(search),
        from_(from),
        stand_in_(stand_in),
        report_(report),
        senses_(search.idle_) {
    stand_in.restore(from.state);
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { report_.swayed.insert(report_.swayed.end(), senses_.swayed().begin(), senses_.swayed().end()); }

  // False if the run is over.
  bool step(StepObserver* observer) {
    const Settings& settings = search_.settings_;
    if (stand_in_.step() >= settings.end) return false;
    ++report_.steps;
    report_.end = std::max(report_.end, stand_in_.step() + 1);
    if (const std::optional<StepFailure> failure = stand_in_.run(trail->moves, observer)) {
      const bool counts = !report_.failing && (!settings.like || fail_alike(*failure, *settings.like));
      if (counts) report_.failing = {trail->moves_before(failure->step + 1), *failure};
      return false;
    }
    if (stand_in_.finished()) return false;
    if (!settings.blind) note_novelties();
    return true;
  }

  const std::shared_ptr<Trail> trail;

 private:
  void note_novelties() {
    constexpr StepIndex steps_between_place_footholds = 8;
    const StepIndex step = stand_in_.step();
    const std::size_t moves = from_.moves + trail->moves.size();
    const StepIndex move_cost = search_.rate_ * (search_.settings_.most_moves ? 20 : 1) / 2 + 1;
    const StepIndex cost = step - search_.start_->step + static_cast<StepIndex>(moves) * move_cost;
    std::shared_ptr<Foothold> foothold;
    for (const Novelty& novelty : senses_.sense(stand_in_.stepper())) {
      if (!report_.keys.insert(novelty.key).second) continue;
      const bool wanted = search_.archive_.wants(novelty, cost);
      const bool is_place = novelty.sense == Sense::place || novelty.sense == Sense::place_in_mode;
      // A run that finds something new in every step, as in a falling heap, must not keep them all.
      const StepIndex spacing = (is_place ? steps_between_place_footholds : 0) + footholds_ / 8;
      if (wanted && !foothold && (footholds_ == 0 || step - last_foothold_ > spacing)) {
        Keyframe state = stand_in_.stepper().save();
        const std::size_t bytes = rough_bytes(state, stand_in_.stepper().simulation());
        foothold = std::make_shared<Foothold>(Foothold{std::move(state), trail, step, moves, cost, bytes});
        last_foothold_ = step;
        ++footholds_;
      }
      report_.reached.emplace_back(novelty, wanted ? foothold : nullptr);
    }
  }

  const Search& search_;
  const Foothold& from_;
  StandIn& stand_in_;
  Report& report_;
  Senses senses_;
  StepIndex last_foothold_ = 0;
  StepIndex footholds_ = 0;
};

Search::Search(Troupe& troupe, const Keyframe& start, Settings settings)
    : troupe_(troupe),
      settings_(std::move(settings)),
      start_(std::make_shared<Foothold>(Foothold{start, nullptr, start.scene.clock().step()})),
      rate_(start.scene.clock().rate()),
      random_(settings_.seed),
      archive_(settings_.most_bytes) {
  if (!settings_.most_moves && troupe.first().config().step_input) keys_ = all_keys();
}

std::optional<FailingRun> Search::run(const Moves& lead, StepIndex lead_end, const std::function<bool()>& goes_on) {
  std::optional<FailingRun> failing = learn_idle_run();
  if (!failing) {
    const StepIndex before = spent_;
    failing = play_round({{Plan::Kind::play, start_, lead_end - start_->step, 0, &lead}});
    spent_ = before;
  }
  while (!failing && spent_ < settings_.steps && goes_on()) {
    const StepIndex before = spent_;
    failing = play_round(plan_round());
    if (spent_ == before) break;
  }
  return failing;
}

std::optional<FailingRun> Search::learn_idle_run() {
  StandIn& stand_in = troupe_.first();
  stand_in.restore(start_->state);
  Senses senses(idle_);
  const StepIndex steps = std::min({StepIndex{20} * rate_, settings_.steps / 16, settings_.end - start_->step});
  for (StepIndex done = 0; done < steps && !stand_in.finished(); ++done) {
    ++spent_;
    deepest_ = std::max(deepest_, done + 1);
    if (const std::optional<StepFailure> failure = stand_in.run({})) {
      if (!settings_.like || fail_alike(*failure, *settings_.like)) return FailingRun{{}, *failure};
      break;
    }
    senses.learn(stand_in.stepper(), idle_);
  }
  return std::nullopt;
}

std::vector<Search::Plan> Search::plan_round() {
  std::vector<Plan> plans;
  StepIndex left = settings_.steps - spent_;
  const StepIndex probe_steps = (std::ssize(keys_) + 1) * steps_a_probed_key;
  while (!keys_.empty() && probe_steps <= left / 2 && spent_probing_ * 10 <= spent_ &&
         plans.size() < runs_a_round / 4) {
    const std::shared_ptr<const Foothold> from = spent_probing_ == 0 ? start_ : archive_.take_unprobed();
    if (!from) break;
    plans.push_back({Plan::Kind::probe, from});
    spent_probing_ += probe_steps;
    left -= probe_steps;
  }
  if (const std::optional<Plan> wait = plan_wait(left)) {
    plans.push_back(*wait);
    left -= wait->steps;
  }
  while (plans.size() < runs_a_round && left > 0) {
    const std::shared_ptr<const Foothold> chosen = random_.chance(0.05f) ? nullptr : archive_.choose(random_);
    // Mostly short, with a few long enough for a fall.
    const float seconds = settings_.blind ? 60 : random_.chance(0.03f) ? random_.range(5, 30) : random_.range(0.3f, 3);
    const StepIndex steps =
        std::min(std::max<StepIndex>(static_cast<StepIndex>(seconds * static_cast<float>(rate_)), 8), left);
    const bool leads_on = chosen && chosen->step < settings_.end;
    plans.push_back({Plan::Kind::play, leads_on ? chosen : start_, steps, random_.bits()});
    left -= steps;
  }
  return plans;
}

// For a timer that any input might stop. They get longer, and take an eighth of the steps at most.
std::optional<Search::Plan> Search::plan_wait(StepIndex most_steps) {
  const StepIndex steps = std::max(StepIndex{120} * rate_, spent_waiting_ / 4);
  if (settings_.blind || settings_.most_moves || steps > most_steps || (spent_waiting_ + steps) * 8 > spent_)
    return std::nullopt;
  spent_waiting_ += steps;
  const std::shared_ptr<const Foothold> chosen = archive_.choose(random_);
  return Plan{Plan::Kind::play, chosen ? chosen : start_, steps, 0, &no_moves_};
}

std::optional<FailingRun> Search::play_round(const std::vector<Plan>& plans) {
  std::vector<Report> reports(plans.size());
  troupe_.for_each(plans.size(), [&](std::size_t index, StandIn& stand_in) {
    plans[index].kind == Plan::Kind::probe ? probe(plans[index], stand_in, reports[index])
                                           : play(plans[index], stand_in, reports[index]);
  });
  std::optional<FailingRun> failing;
  for (Report& report : reports) {
    spent_ += report.steps;
    deepest_ = std::max(deepest_, report.end - start_->step);
    for (const auto& [novelty, foothold] : report.reached) archive_.add(novelty, foothold);
    for (const Subject subject : report.swayed) idle_.restless.erase(subject);
    if (!settings_.most_moves && troupe_.first().config().step_input) {
      settings_.controls.read.merge(report.learnt.read);
      settings_.controls.felt.merge(report.learnt.felt);
    }
    if (report.failing && (!failing || report.failing->moves.size() < failing->moves.size()))
      failing = std::move(report.failing);
  }
  std::erase_if(settings_.controls.felt,
                [&](const Control& control) { return settings_.controls.read.contains(control); });
  archive_.shrink_to_fit();
  return failing;
}

void Search::play(const Plan& plan, StandIn& stand_in, Report& report) const {
  Run run(*this, *plan.from, stand_in, report);
  const std::optional<std::size_t> most = settings_.most_moves;
  RandomPlayer player(settings_.controls, stand_in, Random(plan.seed),
                      most ? std::optional(*most - std::min(*most, plan.from->moves)) : std::nullopt);
  auto next = plan.moves != nullptr ? plan.moves->begin() : Moves::const_iterator();
  for (StepIndex done = 0; done < plan.steps; ++done) {
    if (plan.moves == nullptr) player.play(run.trail->moves);
    while (plan.moves != nullptr && next != plan.moves->end() && next->step <= stand_in.step())
      run.trail->moves.push_back(*next++);
    if (!run.step(&player)) break;
  }
  report.learnt.read = player.learnt();
}

void Search::probe(const Plan& plan, StandIn& stand_in, Report& report) const {
  const StepIndex step = plan.from->step;
  const auto effect = [&](const Moves& moves) -> std::optional<Hash> {
    Run run(*this, *plan.from, stand_in, report);
    for (const StepIndex at : {step, step + 1}) {
      std::ranges::copy_if(moves, std::back_inserter(run.trail->moves),
                           [&](const PlayedMove& move) { return move.step == at; });
      if (!run.step(nullptr)) return std::nullopt;
    }
    return effect_of_keys(stand_in.stepper());
  };
  const std::optional<Hash> of_none = effect({});
  for (const Key key : keys_) {
    if (effect({{step, key_down(key)}, {step + 1, key_up(key)}}) != of_none) report.learnt.felt.insert({.key = key});
  }
}

}  // namespace tactus
