#pragma once

#include <map>

#include "runner/internal/influences.h"
#include "runner/src/step/step_observer.h"

namespace tactus {

/// Watches steps, and works out what changed one body's motion in each.
///
/// A push of the app's is put down to the event that was being handled, or else to the last input that the callback had
/// asked about and found active, since `if (input.pressed(key)) body.apply_impulse(...)` is how apps are written.
class Accountant : public StepObserver {
 public:
  void set_node(NodeId node);
  [[nodiscard]] NodeId node() const { return node_; }

  void begin_step(Simulation& simulation) override;
  void begin_event(const EventData& event, Source source) override;
  void begin_part(Part part) override;
  void asked(const InputEvent& what, bool active) override;
  void end_step(Simulation& simulation) override;

 protected:
  /// After each step. `position` is empty if the node does not exist.
  virtual void settle(const StepAccount& account, std::optional<Vec3> position) = 0;

 private:
  struct Motion {
    Vec3 linear{0};
    Vec3 angular{0};
    bool awake = false;
  };
  struct Deed {
    Push push;
    std::string source;
  };

  [[nodiscard]] std::optional<Body> body_in(Simulation& simulation) const;
  /// Gives the pushes so far the present source.
  void sign_pushes();
  void add_contacts(Simulation& simulation, const Body& body);
  void add_joints(Simulation& simulation, const Body& body);
  void add_deeds(const Body& body, float dt);
  void add_other(Simulation& simulation, Influence::Kind kind, NodeId giver, Vec3 impulse, float gain);
  /// By a push from another body at `point`.
  [[nodiscard]] float gain_from(Simulation& simulation, const Body& body, BodyId giver, Vec3 impulse, Vec3 point) const;

  NodeId node_;
  const Simulation* simulation_ = nullptr;  // During a step.
  std::map<NodeId, std::string> labels_;    // Of what it has touched, before `after_step` can remove that.
  Motion before_;
  std::vector<Push> pushes_;
  std::vector<Deed> deeds_;
  std::vector<Deed> for_next_step_;  // Forces from `after_step`.
  std::string place_;
  std::optional<InputEvent> cue_;
  bool after_physics_ = false;
  StepAccount account_;
};

}  // namespace tactus
