#include "runner/src/debug/accountant.h"

#include <tactus/core/text.h>

#include "runner/src/recording/input_words.h"
#include "scene/internal/survey.h"

namespace tactus {
namespace {

using InfluenceKind = Influence::Kind;

// M/s, and rad/s.
constexpr float slowest_motion = 0.03f;
// What turning counts as, beside moving: the speed of a point this many metres from the axis.
constexpr float usual_arm = 0.3f;

bool is_motion(Vec3 linear, Vec3 angular) {
  return std::max(glm::length(linear), glm::length(angular)) > slowest_motion;
}

Vec3 direction_or_zero(Vec3 vector) { return glm::length(vector) > 0 ? glm::normalize(vector) : Vec3(0); }

float speed_gained(Vec3 before, Vec3 after, Vec3 along) {
  const Vec3 direction = direction_or_zero(along);
  return std::max(glm::dot(after, direction) - std::max(glm::dot(before, direction), 0.0f), 0.0f);
}

std::string words_for_question(const InputEvent& what) {
  switch (what.kind) {
    case InputEvent::Kind::down: return control_name(what) + " held";
    case InputEvent::Kind::taps: return control_name(what) + " pressed";
    case InputEvent::Kind::up: return control_name(what) + " released";
    default: return control_name(what);
  }
}

}  // namespace

std::string_view name_of(Influence::Kind kind) {
  constexpr std::array<std::string_view, 11> names{"Contact",    "Joint",        "Let go",           "Force",
                                                   "Impulse",    "Velocity set", "Created",          "Steered",
                                                   "Teleported", "Gravity",      "Friction, damping"};
  return names[static_cast<std::size_t>(kind)];
}

void Accountant::set_node(NodeId node) {
  node_ = node;
  for_next_step_.clear();
}

std::optional<Body> Accountant::body_in(Simulation& simulation) const {
  const BodyId body = body_of(simulation, node_);
  return body ? std::optional(simulation.physics().body(body)) : std::nullopt;
}

void Accountant::begin_step(Simulation& simulation) {
  const StepIndex step = simulation.clock().step();
  deeds_ = account_.step + 1 == step ? for_next_step_ : std::vector<Deed>();
  for_next_step_.clear();
  account_.step = step;
  account_.influences.clear();
  const std::optional<Body> body = body_in(simulation);
  before_ = body ? Motion{body->linear_velocity(), body->angular_velocity(), body->awake()} : Motion{};
  pushes_.clear();
  after_physics_ = false;
  simulation_ = &simulation;
  simulation.physics().log_pushes(&pushes_);
}

void Accountant::begin_event(const EventData& event, Source source) {
  sign_pushes();
  cue_.reset();
  if (const std::optional<KeyEvent> key = event.as<KeyEvent>()) {
    place_ = "event()";
    cue_ = key->down ? InputEvent{.kind = InputEvent::Kind::taps, .key = key->key} : key_up(key->key);
  } else {
    place_ = concat("the ", source == Source::simulation ? "scheduled" : "posted", " event ", in_quotes(event.name));
  }
}

void Accountant::begin_part(Part part) {
  sign_pushes();
  // A character or a clip acts on what `step` told it.
  if (part != Part::physics) cue_.reset();
  place_ = part == Part::step ? "step()" : part == Part::physics ? "its character or clip" : "after_step()";
  after_physics_ = part == Part::after_step;
  if (!after_physics_) return;
  labels_.clear();
  for (const Contact& contact : simulation_->physics().contacts()) {
    if (contact.involves(node_)) labels_[contact.other(node_).node] = simulation_->label(contact.other(node_).node);
  }
}

void Accountant::asked(const InputEvent& what, bool active) {
  // The cursor is always somewhere, so it explains less than a key that was asked about before it.
  if (!active || (what.kind == InputEvent::Kind::cursor && cue_)) return;
  sign_pushes();
  cue_ = what;
}

void Accountant::sign_pushes() {
  for (const Push& push : pushes_) {
    if (push.node != node_) continue;
    const bool waits = after_physics_ && push.kind == Push::Kind::force;
    (waits ? for_next_step_ : deeds_)
        .push_back({push, cue_ ? concat(place_, ", on ", words_for_question(*cue_)) : place_});
  }
  pushes_.clear();
}

void Accountant::end_step(Simulation& simulation) {
  sign_pushes();
  simulation.physics().log_pushes(nullptr);
  const std::optional<Body> body = body_in(simulation);
  account_.was_moving = is_motion(before_.linear, before_.angular);
  account_.moves = body && is_motion(body->linear_velocity(), body->angular_velocity());
  account_.velocity_change = body ? body->linear_velocity() - before_.linear : Vec3(0);
  if (!body) return settle(account_, position_of(simulation, node_));

  const float dt = simulation.clock().dt();
  add_deeds(*body, dt);
  if (body->kind() == BodyKind::dynamic && (before_.awake || body->awake())) {
    add_contacts(simulation, *body);
    add_joints(simulation, *body);
    const Vec3 weight = simulation.physics().gravity() * (body->mass() * body->def().gravity_factor);
    const bool made_late = std::ranges::any_of(deeds_, [](const Deed& deed) {
      return deed.push.kind == Push::Kind::created && deed.source.starts_with("after_step");
    });
    if (weight != Vec3(0) && !made_late)
      account_.influences.push_back({.kind = InfluenceKind::gravity, .impulse = weight * dt});
    Vec3 rest = account_.velocity_change * body->mass();
    for (const Influence& influence : account_.influences) rest -= influence.impulse;
    if (glm::length(rest) > 1e-4f * body->mass())
      account_.influences.push_back({.kind = InfluenceKind::rest, .impulse = rest});
  }
  settle(account_, body->center_of_mass());
}

void Accountant::add_deeds(const Body& body, float dt) {
  const Vec3 linear = body.linear_velocity(), angular = body.angular_velocity();
  for (const auto& [push, source] : deeds_) {
    const bool by_momentum = push.kind <= Push::Kind::impulse;
    if (push.kind == Push::Kind::velocity && push.linear == Vec3(0) && push.angular == Vec3(0)) continue;
    const float factor = push.kind == Push::Kind::force ? dt : by_momentum ? 1 : body.mass();
    const auto kind = static_cast<InfluenceKind>(static_cast<int>(InfluenceKind::force) + static_cast<int>(push.kind));
    auto same = std::ranges::find_if(account_.influences, [&, &source = source](const Influence& other) {
      return other.kind == kind && other.source == source;
    });
    Influence& influence = same != account_.influences.end()
                               ? *same
                               : account_.influences.emplace_back(Influence{.kind = kind, .source = source});
    influence.impulse += push.linear * factor;
    if (by_momentum) influence.twist += push.angular * factor;
    const bool steered = push.kind == Push::Kind::steered;
    const float own = steered ? glm::length(linear) : glm::length(influence.impulse) / body.mass();
    influence.gain = std::min(speed_gained(before_.linear, linear, steered ? linear : influence.impulse), own) +
                     usual_arm * speed_gained(before_.angular, angular, steered ? angular : push.angular);
    // Its story starts here, however slowly it moves.
    if (push.kind == Push::Kind::created || push.kind == Push::Kind::placed)
      influence.gain = std::max(influence.gain, 1.0f);
  }
}

float Accountant::gain_from(Simulation& simulation, const Body& body, BodyId giver, Vec3 impulse, Vec3 point) const {
  PhysicsWorld& physics = simulation.physics();
  if (!giver || (physics.contains(giver) && physics.kind(giver) == BodyKind::fixed)) return 0;
  const Vec3 direction = direction_or_zero(impulse);
  const float before = glm::dot(before_.linear + glm::cross(before_.angular, point - body.center_of_mass()), direction);
  const float after = glm::dot(body.velocity_at(point), direction);
  // A bounce gives back no more than it took, unless what it bounces off is driven.
  const bool driven = physics.contains(giver) && physics.kind(giver) == BodyKind::kinematic &&
                      glm::dot(physics.body(giver).velocity_at(point), direction) > slowest_motion;
  return std::clamp(after - (driven ? std::max(before, 0.0f) : std::abs(before)), 0.0f,
                    glm::length(impulse) / body.mass());
}

void Accountant::add_other(Simulation& simulation, Influence::Kind kind, NodeId giver, Vec3 impulse, float gain) {
  const auto known = labels_.find(giver);
  std::string label = known != labels_.end() ? known->second : giver ? simulation.label(giver) : "the world";
  account_.influences.push_back(
      {.kind = kind, .giver = giver, .source = std::move(label), .impulse = impulse, .gain = gain});
}

void Accountant::add_contacts(Simulation& simulation, const Body& body) {
  // What a parting counts as; m/s.
  constexpr float gain_of_parting = 0.3f;
  const PhysicsWorld& physics = simulation.physics();
  const bool sets_off = glm::length(before_.linear) < gain_of_parting &&
                        glm::length(body.linear_velocity()) > glm::length(before_.linear) + slowest_motion;
  const bool pushed = !account_.influences.empty();
  for (const Contact& contact : physics.contacts()) {
    if (!contact.involves(node_)) continue;
    const BodyRef other = contact.other(node_);
    const Vec3 impulse = contact.normal * (contact.a.node == node_ ? contact.impulse : -contact.impulse);
    if (contact.impulse > 0) {
      add_other(simulation, InfluenceKind::contact, other.node, impulse,
                gain_from(simulation, body, other.body, impulse, contact.point));
    } else if (contact.phase == Phase::end && sets_off && !pushed &&
               (!physics.contains(other.body) || physics.kind(other.body) != BodyKind::fixed)) {
      add_other(simulation, InfluenceKind::parting, other.node, Vec3(0), gain_of_parting);
    }
  }
  for (const BrokenJoint& broken : physics.broken_joints()) {
    if (broken.a.node != node_ && broken.b.node != node_) continue;
    add_other(simulation, InfluenceKind::parting, (broken.a.node == node_ ? broken.b : broken.a).node, Vec3(0),
              gain_of_parting);
  }
}

void Accountant::add_joints(Simulation& simulation, const Body& body) {
  for (const JointId id : simulation.physics().joints_of(body.id())) {
    const Joint joint = simulation.physics().joint(id);
    const bool first = joint.a().node == node_;
    const float seconds = first ? simulation.clock().dt() : -simulation.clock().dt();
    const BodyRef other = first ? joint.b() : joint.a();
    const Vec3 impulse = joint.force() * seconds;
    add_other(simulation, InfluenceKind::joint, other.node, impulse,
              gain_from(simulation, body, other.body, impulse, joint.world_frames().a.position));
    account_.influences.back().twist = joint.torque() * seconds;
  }
}

}  // namespace tactus
