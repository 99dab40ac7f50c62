#include "runner/src/explore/exploring.h"

#include "core/internal/decimal.h"
#include "core/internal/files.h"
#include "core/internal/printable.h"
#include "runner/src/explore/shrinker.h"
#include "runner/src/recording/input_words.h"

namespace tactus {
namespace {

// Where exploring starts, and what is known of the way on from there.
struct Outset {
  RunSettings settings;
  Keyframe state;
  Hash hash{};
  Moves lead{};
  StepIndex lead_end = 0;
  std::optional<StepFailure> failure{};  // At the lead's end.
};

Outset outset_here(detail::Session& session, const Config& config) {
  Stepper& stepper = session.stepper();
  if (!stepper.restores_exactly()) {
    throw UsageError(concat("--explore branches from snapshots, which Bullet cannot restore exactly: ",
                            session.feed().replay() != nullptr ? "it needs a recording that was made with" : "use",
                            " --engine tactus"));
  }
  return {RunSettings::of(config), stepper.save(), stepper.hash().whole(), {}, session.clock().step()};
}

Outset outset_of_script(detail::Session& session, const Config& config, StepIndex most_steps) {
  Outset outset = outset_here(session, config);
  std::vector<TimedInput> script = config.script;
  std::ranges::stable_sort(script, {}, &TimedInput::time);
  SimClock clock = session.clock();
  const StepIndex first = clock.step();
  for (const TimedInput& input : script) {
    while (input.time >= clock.next_instant() && clock.step() - first < most_steps) clock.advance();
    if (input.time >= clock.next_instant()) {
      config.log.warn(
          concat("exploring plays only the first ", grouped(most_steps), " steps of the script; give it more"));
      outset.lead_end = clock.step();
      break;
    }
    if (input.time < clock.first_instant() && first > 0) continue;
    outset.lead.push_back(move_of({input.time, Source::script, 0, input.event}, clock));
    outset.lead_end = clock.step() + StepIndex{10} * clock.rate();
  }
  return outset;
}

// Of the take that fails, or else of the first that disables a body, or else of the last.
Outset outset_of_replay(detail::Session& session, const Config& config, const std::function<bool()>& goes_on) {
  Playhead& playhead = session.playhead();
  Outset outset = outset_here(session, config);
  std::optional<Outset> to_disabled_body;
  for (std::uint64_t take = playhead.takes(); !outset.failure && goes_on() && session.has_next_step();) {
    if (std::exchange(take, playhead.takes()) != playhead.takes()) outset = outset_here(session, config);
    const StepIndex step = session.clock().step();
    for (const Arrival& arrival : session.feed().known(step)) outset.lead.push_back(move_of(arrival, session.clock()));
    outset.lead_end = step + 1;
    try {
      if (!playhead.advance()) outset.failure = session.findings().failure();
    } catch (const Error&) {
      if (!session.findings().failure()) throw;
      outset.failure = session.findings().failure();
    }
    if (outset.failure || to_disabled_body) continue;
    if (std::optional<StepFailure> disabled = session.stepper().disabled_body(step)) {
      to_disabled_body.emplace(outset).failure = std::move(disabled);
    }
  }
  session.restart();
  return !outset.failure && to_disabled_body ? *to_disabled_body : outset;
}

// Finds words for the fields of a step's posted events, in their order.
class PostReader final : public StepObserver {
 public:
  void begin_step(Simulation& /*simulation*/) override { posts_.clear(); }
  void begin_event(const EventData& event, Source source) override {
    posted_ = source != Source::simulation && event.name != KeyEvent::event_name;
    if (posted_) posts_.emplace_back();
  }
  void read_event(const StateFunction& fields) override {
    constexpr std::size_t longest = 200;
    if (!posted_ || !posts_.back().empty()) return;
    for (const StateField& field : list_state(fields)) {
      const std::string path = field.path.substr(field.path.starts_with('.') ? 1 : 0);
      posts_.back() += concat(posts_.back().empty() ? ": " : ", ", path, path.empty() ? "" : " ", field.value);
    }
    posts_.back() = printable(posts_.back().substr(0, longest));
  }
  void asked(const InputEvent& /*what*/, bool /*active*/) override {}

  /// Empty if the app has not read it.
  [[nodiscard]] std::string words(std::size_t post) const { return post < posts_.size() ? posts_[post] : ""; }

 private:
  std::vector<std::string> posts_;
  bool posted_ = false;
};

// Plays it in an app that has done nothing else, as its replay will, and fills in what came of that.
void perform(const AppFactory& make_app, const Outset& outset, const FailingRun& run, const std::string& record,
             Exploration& result) {
  StandIn stand_in(make_app, outset.settings);
  stand_in.look_for(run.failure);
  const bool from_setup = result.from_setup = stand_in.stepper().hash().whole() == outset.hash;
  if (!from_setup) stand_in.restore(outset.state);
  Scribe scribe(stand_in.app(), stand_in.config());
  if (!record.empty()) scribe.start_recording(record, std::nullopt, from_setup ? TakeStart::launch : TakeStart::load);
  Arrivals arrivals;
  PostReader reader;
  while (!result.failure && stand_in.step() <= run.failure.step) {
    arrivals_of(run.moves, stand_in.app().clock(), arrivals);
    scribe.before_step(arrivals);
    result.failure = stand_in.run(run.moves, &reader);
    std::size_t posts = 0;
    for (const Arrival& arrival : arrivals) {
      const auto* input = std::get_if<InputEvent>(&arrival.what);
      if (input != nullptr) result.inputs.push_back({arrival.time, *input});
      result.events += input == nullptr ? 1 : 0;
      result.script += concat(fits_script(arrival) ? "" : "# ", seconds_text(arrival.time), ' ', words_for(arrival),
                              std::holds_alternative<EventData>(arrival.what) ? reader.words(posts++) : "", '\n');
    }
    if (!result.failure || result.failure->kind == StepFailure::Kind::disabled_body) scribe.after_step();
  }
  scribe.finish_recording();
}

bool repeats_afresh(const AppFactory& make_app, const Outset& outset, const FailingRun& run) {
  Exploration result;
  perform(make_app, outset, run, {}, result);
  return result.failure && result.failure->step == run.failure.step && fail_alike(*result.failure, run.failure);
}

void check_options(const ExploreOptions& options) {
  if (options.steps < 0) throw UsageError("the steps to explore cannot be negative");
  if (options.longest && options.longest < 1) throw UsageError("an explored run must be allowed at least one step");
  if (options.record.empty() || is_stream(options.record)) return;
  // Before the search, so that its result is not lost for want of a folder.
  const std::error_code cause = std::filesystem::is_directory(options.record)
                                    ? std::make_error_code(std::errc::is_a_directory)
                                    : try_beside(options.record);
  if (cause) fail(options.record, ": cannot write the recording: ", cause.message());
}

std::vector<std::string> names_of(const Controls& controls) {
  std::vector<std::string> names;
  for (const auto* some : {&controls.read, &controls.felt}) {
    for (const Control& control : *some) names.push_back(control_name(control.event()));
  }
  return names;
}

}  // namespace

Exploration explore_session(detail::Session& session, const Config& config, const ExploreOptions& options) {
  check_options(options);
  session.arrive();
  ExploreProgress progress;
  const auto goes_on = [&] { return !options.progress || options.progress(progress); };
  const Outset outset = session.feed().replay() != nullptr ? outset_of_replay(session, config, goes_on)
                                                           : outset_of_script(session, config, options.steps);
  const AppFactory& make_app = session.app().factory();
  const StepIndex first = outset.state.scene.clock().step();
  const std::uint64_t seed = options.seed.value_or(config.seed);
  Troupe troupe(make_app, outset.settings, thread_count(config.threads));

  Exploration result;
  std::optional<FailingRun> found;
  if (outset.failure) {
    found = {outset.lead, *outset.failure};
  } else {
    Search::Settings settings{
        .steps = options.steps, .seed = seed, .most_bytes = config.timeline_budget, .blind = options.blind};
    if (options.longest) settings.end = first + std::min(*options.longest, settings.end - first);
    Search search(troupe, outset.state, std::move(settings));
    found = search.run(outset.lead, outset.lead_end, [&] {
      progress = {search.spent(), static_cast<std::int64_t>(search.novelties())};
      return goes_on();
    });
    result.steps = search.spent();
    result.novelties = static_cast<std::int64_t>(search.novelties());
    result.deepest = search.deepest();
    result.controls = names_of(search.controls());
  }
  if (!found) return result;
  if (!repeats_afresh(make_app, outset, *found)) {
    throw Divergence(
        concat("exploring met a failure that a fresh run with the same input does not: ", found->failure.message,
               ". A step depends on something that state() does not name, or that copies of the app share; "
               "try --check-determinism, and --threads 1"));
  }

  constexpr StepIndex least_shrinking_steps = 1'000'000;
  constexpr StepIndex trials_of_a_long_run = 200;
  const StepIndex steps =
      std::max({options.steps, least_shrinking_steps, trials_of_a_long_run * (found->failure.step - first)});
  troupe.look_for(found->failure);
  Shrinker shrinker(troupe, outset.state, *found, {steps, seed, config.timeline_budget, [&](const FailingRun& best) {
                                                     progress.inputs = std::ssize(best.moves);
                                                     return goes_on();
                                                   }});
  shrinker.run();
  result.shrinking_steps = shrinker.spent();
  if (shrinker.cut_short()) {
    config.log.warn(concat("shrinking was cut short after ", grouped(shrinker.spent()),
                           " steps; to go on, explore its recording with more than that"));
  }
  const bool holds = repeats_afresh(make_app, outset, shrinker.best());
  if (!holds)
    config.log.warn("the shrunk run does not fail in a fresh app, so this is the whole one; try --check-determinism");
  perform(make_app, outset, holds ? shrinker.best() : *found, options.record, result);
  return result;
}

}  // namespace tactus
