#pragma once

#include <unordered_map>
#include <unordered_set>

#include "runner/src/step/stepper.h"

namespace tactus {

/// What can be new about a state.
enum class Sense : std::uint8_t {
  value,          ///< Of one of the app's fields, roughly.
  mode,           ///< All its truth values, enums and small counts together.
  contact,        ///< Two kinds of node have met, or their joint has broken.
  place,          ///< A kind of node is in a cell of about its own size.
  place_in_mode,  ///< Both at once, since a locked door is another place for one who has the key.
  age,            ///< How long the run has gone on.
};
inline constexpr std::size_t sense_count = 6;

/// A field, or all the nodes whose names differ only in their digits.
enum class Subject : std::uint64_t {};

struct Novelty {
  Sense sense = Sense::value;
  Subject subject{};
  Hash key{};  ///< Of all three.
};

/// What the app does with nobody playing. A subject that changes by itself, such as a timer or a windmill, is always
/// somewhere new, and would draw the search away. It is heeded only once input has been seen to make a difference to
/// it.
struct IdleRun {
  static constexpr StepIndex steps_between_samples = 16;

  std::unordered_set<Subject> restless;
  std::unordered_map<StepIndex, std::unordered_map<Subject, Hash>> samples;
};

/// Turns the states of one run, step by step, into things that may be new.
class Senses {
 public:
  explicit Senses(const IdleRun& idle) : idle_(idle) {}

  /// After a step: what it has reached that the step before had not. Valid until the next call.
  [[nodiscard]] std::span<const Novelty> sense(Stepper& stepper);
  /// Likewise, in a run with no input, which fills in `idle`. That must be the one that it was made with.
  void learn(Stepper& stepper, IdleRun& idle);
  /// The restless subjects that this run has made a difference to.
  [[nodiscard]] const std::vector<Subject>& swayed() const { return swayed_; }

  struct Reading {
    Subject subject{};
    Hash rough{};
    Hash exact{};
    bool discrete = false;
  };

 private:
  void read(Stepper& stepper);
  [[nodiscard]] std::unordered_map<Subject, Hash> sample() const;
  [[nodiscard]] bool heeds(Subject subject) const;
  void add(Sense sense, Subject subject, Hash what);

  const IdleRun& idle_;
  std::vector<Reading> values_;
  std::vector<Reading> places_;
  std::vector<Reading> values_before_;
  std::vector<Reading> places_before_;
  std::size_t state_size_ = 0;
  Hash mode_{};
  std::vector<Novelty> found_;
  std::vector<Subject> swayed_;
  std::unordered_map<Subject, Hash> first_sample_;
};

}  // namespace tactus
