#include "runner/src/explore/senses.h"

#include <bit>
#include <cmath>

#include "scene/internal/survey.h"

namespace tactus {
namespace {

constexpr StepIndex steps_between_places = 4;
constexpr std::size_t most_readings = 512;

// SplitMix64's finaliser, over a running value.
template <class A, class B>
std::uint64_t mixed(A a, B b) {
  std::uint64_t x = static_cast<std::uint64_t>(a) * 0x9E3779B97F4A7C15U + static_cast<std::uint64_t>(b) + 1;
  x = (x ^ x >> 30U) * 0xBF58476D1CE4E5B9U;
  x = (x ^ x >> 27U) * 0x94D049BB133111EBU;
  return x ^ x >> 31U;
}

// FNV-1a. Names that count, as in "crate 7", are one.
std::uint64_t hash_of_name(std::string_view name, bool with_digits) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char letter : name) {
    if (with_digits || letter < '0' || letter > '9')
      hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  }
  return hash;
}

// Exact up to `exact_bits`, and from there on in eighths of an octave.
std::uint64_t rough_whole(std::int64_t value, int exact_bits) {
  const std::uint64_t size = value < 0 ? -static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  const int width = static_cast<int>(std::bit_width(size));
  const int dropped = width > exact_bits ? width - 4 : 0;
  return (size >> dropped << dropped) * 2 + (value < 0 ? 1 : 0);
}

// In quarters of an octave.
std::uint64_t rough_real(float value) {
  return std::abs(value) < 1.0f / 64 ? 0 : std::bit_cast<std::uint32_t>(value) >> 21U;
}

Subject subject_of_node(const Simulation& simulation, NodeId node) {
  return Subject{hash_of_name(name_of(simulation, node), false)};
}

// Gives each value of the app's state a reading. Its subject is its path, without the indices of long lists.
class ValueReader final : public State {
 public:
  explicit ValueReader(std::vector<Senses::Reading>& readings) : readings_(readings) {}

  std::size_t visited = 0;

 protected:
  void node_follows() override { id_follows_ = true; }
  void body_follows() override { id_follows_ = true; }
  void begin(std::string_view name, Group /*group*/) override {
    open_.push_back({path_of(name), 0, std::exchange(id_follows_, false)});
  }
  void end() override { open_.pop_back(); }
  void length(std::size_t& count) override { whole(mixed(open_.back().path, 0), static_cast<std::int64_t>(count)); }
  void field(std::string_view name, bool& value) override { whole(path_of(name), value ? 1 : 0); }
  void field(std::string_view name, std::int64_t& value) override { whole(path_of(name), value); }
  void field(std::string_view name, std::uint64_t& value) override {
    // Of an id, only whether it names anything.
    if (!open_.back().is_id) return whole(path_of(name), static_cast<std::int64_t>(value));
    if (name == "generation") whole(open_.back().path, value != 0 ? 1 : 0);
  }
  void field(std::string_view name, float& value) override {
    add(path_of(name), rough_real(value), std::bit_cast<std::uint32_t>(value), false);
  }
  void field(std::string_view name, double& value) override {
    add(path_of(name), rough_real(static_cast<float>(std::clamp(value, -1e30, 1e30))),
        std::bit_cast<std::uint64_t>(value), false);
  }
  void field(std::string_view name, std::string& value) override {
    const std::uint64_t text = hash_of_name(value, true);
    add(path_of(name), text, text, false);
  }
  // A large array of whole numbers, such as a board, is one value.
  bool numbers(const detail::NumberRun& run) override {
    constexpr std::size_t most_taken_apart = 64;
    const std::size_t count = run.bytes.size() / run.width;
    if (count <= most_taken_apart) return false;
    visited += count / 16;
    if (run.kind == detail::NumberRun::Kind::real) return true;
    const auto all = static_cast<std::uint64_t>(hash_bytes(run.bytes));
    add(path_of({}), all, all, false);
    return true;
  }

 private:
  struct Open {
    std::uint64_t path = 0;
    std::uint64_t items = 0;
    bool is_id = false;
  };

  std::uint64_t path_of(std::string_view name) {
    constexpr std::uint64_t most_told_apart = 16;
    Open& outer = open_.back();
    return mixed(outer.path, name.empty() ? 1 + std::min(outer.items++, most_told_apart) : hash_of_name(name, true));
  }
  void whole(std::uint64_t path, std::int64_t value) {
    constexpr std::int64_t largest_mode = 8;
    add(path, rough_whole(value, 5), static_cast<std::uint64_t>(value), value >= -1 && value <= largest_mode);
  }
  void add(std::uint64_t path, std::uint64_t rough, std::uint64_t exact, bool discrete) {
    if (++visited <= most_readings) readings_.push_back({Subject{path}, Hash{rough}, Hash{exact}, discrete});
  }

  std::vector<Senses::Reading>& readings_;
  std::vector<Open> open_{Open{}};
  bool id_follows_ = false;
};

Senses::Reading reading_of_place(Subject subject, Vec3 position, float size) {
  const float cell = size > 0 ? std::max(size, 0.25f) : 1;
  std::uint64_t rough = 0, exact = 0;
  for (int axis = 0; axis < 3; ++axis) {
    // A body often rests at a round height, which must not lie on the edge of a cell.
    const float cells = std::clamp(std::floor(position[axis] / cell + 0.23f), -1e15f, 1e15f);
    rough = mixed(rough, rough_whole(static_cast<std::int64_t>(cells), 8));
    exact = mixed(exact, std::bit_cast<std::uint32_t>(position[axis]));
  }
  return {subject, Hash{rough}, Hash{exact}};
}

bool is_change(const std::vector<Senses::Reading>& now, const std::vector<Senses::Reading>& before, std::size_t at) {
  return at >= before.size() || now[at].subject != before[at].subject || now[at].rough != before[at].rough;
}

}  // namespace

void Senses::read(Stepper& stepper) {
  const Simulation& simulation = stepper.simulation();
  const StepIndex step = simulation.clock().step();
  values_before_ = values_;
  if (state_size_ <= most_readings || step % IdleRun::steps_between_samples == 0) {
    values_.clear();
    ValueReader reader(values_);
    stepper.app_state()(reader);
    state_size_ = reader.visited;
  }
  places_before_ = places_;
  if (step % steps_between_places != 0) return;
  places_.clear();
  visit_moved_nodes(simulation, [&](NodeId node, Vec3 position, float size) {
    if (places_.size() < most_readings)
      places_.push_back(reading_of_place(subject_of_node(simulation, node), position, size));
  });
}

std::unordered_map<Subject, Hash> Senses::sample() const {
  std::unordered_map<Subject, Hash> sums;
  for (const auto* readings : {&values_, &places_}) {
    for (const Reading& reading : *readings) sums[reading.subject] = Hash{mixed(sums[reading.subject], reading.exact)};
  }
  return sums;
}

void Senses::learn(Stepper& stepper, IdleRun& idle) {
  read(stepper);
  const StepIndex step = stepper.simulation().clock().step();
  if (step % IdleRun::steps_between_samples != 0) return;
  // What only settles in the first moments is not restless.
  const bool settled =
      idle.samples.size() * IdleRun::steps_between_samples > std::size_t{2} * stepper.simulation().clock().rate();
  const auto& sums = idle.samples[step] = sample();
  if (!settled) return;
  for (const auto* readings : {&values_, &places_}) {
    for (const Reading& reading : *readings) {
      const Hash sum = sums.at(reading.subject);
      if (first_sample_.try_emplace(reading.subject, sum).first->second != sum) idle.restless.insert(reading.subject);
    }
  }
}

bool Senses::heeds(Subject subject) const {
  return !idle_.restless.contains(subject) || std::ranges::find(swayed_, subject) != swayed_.end();
}

void Senses::add(Sense sense, Subject subject, Hash what) {
  found_.push_back({sense, subject, Hash{mixed(mixed(sense, subject), what)}});
}

std::span<const Novelty> Senses::sense(Stepper& stepper) {
  const Simulation& simulation = stepper.simulation();
  const StepIndex step = simulation.clock().step();
  found_.clear();
  read(stepper);
  if (const auto then = idle_.samples.find(step); then != idle_.samples.end() && !idle_.restless.empty()) {
    for (const auto& [subject, sum] : sample()) {
      const auto alone = then->second.find(subject);
      if (!heeds(subject) && (alone == then->second.end() || alone->second != sum)) swayed_.push_back(subject);
    }
  }

  std::uint64_t mode = 0;
  for (std::size_t at = 0; at < values_.size(); ++at) {
    const Reading& value = values_[at];
    const bool changed = is_change(values_, values_before_, at);
    if ((!changed && !value.discrete) || !heeds(value.subject)) continue;
    if (changed) add(Sense::value, value.subject, value.rough);
    if (value.discrete) mode += mixed(value.subject, value.rough);
  }
  const bool new_mode = std::exchange(mode_, Hash{mode}) != Hash{mode};
  if (new_mode) add(Sense::mode, {}, mode_);
  for (std::size_t at = 0; at < places_.size(); ++at) {
    const Reading& place = places_[at];
    if ((!new_mode && !is_change(places_, places_before_, at)) || !heeds(place.subject)) continue;
    add(Sense::place, place.subject, place.rough);
    add(Sense::place_in_mode, place.subject, Hash{mixed(place.rough, mode)});
  }

  const auto meeting = [&](const BodyRef& a, const BodyRef& b, int how) {
    const auto kind = [&](const BodyRef& body) {
      return mixed(subject_of_node(simulation, body.node), body.tag.value);
    };
    add(Sense::contact, {}, Hash{mixed(kind(a) + kind(b), how)});
  };
  for (const Contact& contact : simulation.physics().contacts()) {
    if (contact.phase == Phase::begin) meeting(contact.a, contact.b, 0);
  }
  for (const TriggerEvent& event : simulation.physics().triggers()) {
    if (event.phase == Phase::begin) meeting(event.trigger, event.other, 1);
  }
  for (const BrokenJoint& joint : simulation.physics().broken_joints()) meeting(joint.a, joint.b, 2);
  if (step % simulation.clock().rate() == 0) add(Sense::age, {}, Hash{static_cast<std::uint64_t>(step)});
  return found_;
}

}  // namespace tactus
