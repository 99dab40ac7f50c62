// A vehicle is one rigid body on rays. Its wheels' forces are found before the step and handed to whichever engine runs
// that.

#include "physics/internal/vehicles.h"

#include "physics/src/engine/surface_rules.h"
#include "physics/src/forces/loads.h"
#include "physics/src/forces/wheel_solver.h"
#include "physics/src/query/probe.h"

namespace tactus::sim {
namespace {

constexpr float steepest_ground = 0.3f;  // The cosine between its normal and the chassis' up.
constexpr float rim_mass_share = 0.04f;  // Of what a wheel carries.
constexpr float peak_slip = 0.08f;       // Over the speed. A tyre gives its most at this.
constexpr float steadying_grip = 1.2f;   // The wheels that trail have this much more sideways, so the tail follows.
constexpr float reverse_share = 0.4f;    // Of the top speed.
constexpr float creeping_speed = 0.5f;   // M/s. Above it, the throttle against the motion brakes.

Vec3 velocity_of(const BodyData& body, Vec3 point) {
  return body.motion.linear + glm::cross(body.motion.angular, point - body.motion.center);
}

// One vehicle in one step.
class VehicleStep {
 public:
  VehicleStep(World& world, std::uint32_t chassis, const VehicleModel& model, VehicleMotion& motion, float dt)
      : world_(world), index_(chassis), body_(world.bodies[chassis]), model_(model), motion_(motion), dt_(dt) {}

  void run(const IsAboard& aboard) {
    const VehicleControls& controls = motion_.controls;
    const float held = controls.brake + (controls.handbrake ? 1.0f : 0.0f);
    const bool let_off = held < std::exchange(motion_.held, held);
    const bool disturbed = find_ground(aboard) || let_off;
    if (body_.dynamic() && (controls.throttle != 0 || (disturbed && !body_.motion.awake))) wake(world_, index_);
    steer();
    const bool pushes = body_.dynamic() && body_.motion.awake;
    if (pushes) push();
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      WheelMotion& wheel = motion_.wheels[at];
      const float radius = model_.wheels[at].radius;
      if (!wheel.ground) {
        spin_freely(model_.wheels[at], wheel);
      } else if (!pushes) {
        wheel.spin = motion_.speed / radius;
      }
      wheel.angle += wheel.spin * dt_;
      wheel.angle -= 2 * pi * std::trunc(wheel.angle / (2 * pi));
    }
  }

 private:
  struct Grip {
    Vec3 velocity{0};  // Of the ground.
    float friction = 0;
  };

  template <class T>
  static std::vector<T>& scratch() {
    thread_local std::vector<T> items;
    items.clear();
    return items;
  }

  [[nodiscard]] Vec3 up() const { return body_.basis[1]; }
  [[nodiscard]] Vec3 forward() const { return -body_.basis[2]; }

  // Returns whether that is not what a vehicle could sleep on.
  bool find_ground(const IsAboard& aboard) {
    const std::function<bool(std::uint32_t)> passes = [this, &aboard](std::uint32_t other) {
      constexpr float litter_share = 0.001f;  // Of the chassis' mass. What is lighter, and loose, would give way.
      const BodyData& body = world_.bodies[other];
      if (!body.dynamic()) return aboard(world_.setups[other].node);
      return body.joints.empty() && body.mass.kilograms < litter_share * body_.mass.kilograms;
    };
    bool disturbed = false;
    Vec3 ground_velocity(0);
    float grounded = 0;
    for (std::size_t at = 0; at < model_.wheels.size(); ++at) {
      const WheelModel& spec = model_.wheels[at];
      WheelMotion& wheel = motion_.wheels[at];
      Grip& grip = grips_.emplace_back();
      const float reach = spec.travel + spec.radius;
      const auto hit = body_.motion.disabled
                           ? std::nullopt
                           : probe(world_, index_, {body_.motion.pose.apply(spec.position), -up()}, reach, passes);
      if (!hit || glm::dot(hit->normal, up()) < steepest_ground) {
        disturbed = disturbed || wheel.ground;
        wheel = {.spin = wheel.spin, .angle = wheel.angle};
        continue;
      }
      const BodyData& ground = world_.bodies[hit->proxy->body];
      const Vec3 belt = belt_velocity(world_, *hit->proxy);
      grip = {velocity_of(ground, hit->point) + belt - hit->normal * glm::dot(hit->normal, belt),
              combined(model_.tyre, surface_of(world_, *hit->proxy)).friction};
      const float moved = std::exchange(wheel.compression, reach - hit->distance) - (reach - hit->distance);
      disturbed = disturbed || ground.motion.awake || ground.conveys || std::abs(moved) > 0.01f * spec.travel;
      wheel.ground = world_.body_ids.id_at(hit->proxy->body);
      wheel.point = hit->point;
      wheel.normal = hit->normal;
      ground_velocity += grip.velocity;
      friction_ += grip.friction;
      ++grounded;
    }
    friction_ = grounded > 0 ? friction_ / grounded : 1;
    motion_.speed = glm::dot(body_.motion.linear - ground_velocity / std::max(grounded, 1.0f), forward());
    return disturbed;
  }

  // The sideways acceleration at which it neither slides nor tips.
  [[nodiscard]] float safe_cornering() const {
    constexpr float tipping_margin = 0.7f;
    float load = 0, half_track = 0, height = 0;
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      const WheelMotion& wheel = motion_.wheels[at];
      load += wheel.load;
      half_track = std::max(half_track, std::abs(model_.wheels[at].position.x - body_.local_center.x));
      if (wheel.ground) height = std::max(height, model_.tipping * glm::dot(body_.motion.center - wheel.point, up()));
    }
    const float pull = weight() > 0 ? weight() : load / body_.mass.kilograms;
    return pull * std::min(friction_, half_track * height > 0 ? tipping_margin * half_track / height : unlimited);
  }

  // M/s².
  [[nodiscard]] float weight() const {
    return glm::length(world_.settings.gravity * world_.setups[index_].def.gravity_factor);
  }

  // Ackermann steering: every wheel that steers is at right angles to the one centre of the turn.
  void steer() {
    const float most_change = model_.steer_time > 0 ? dt_ / model_.steer_time : 2;
    motion_.steering += std::clamp(motion_.controls.steer - motion_.steering, -most_change, most_change);
    float curvature = 0;
    if (motion_.steering != 0 && model_.wheelbase > 0) {
      const Vec3 lock = rotation_by({0, 0, model_.max_steer}) * Vec3(1, 0, 0);
      const float held = safe_cornering() / std::max(motion_.speed * motion_.speed, 1e-6f);
      curvature = motion_.steering * std::min(lock.y / lock.x / model_.wheelbase, model_.assists ? held : unlimited);
    }
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      const WheelModel& spec = model_.wheels[at];
      const bool turned = spec.steers && curvature != 0;
      motion_.wheels[at].steer = turned ? arc_tangent(spec.lead * curvature, 1 - spec.position.x * curvature) : 0;
    }
  }

  [[nodiscard]] bool throttle_brakes() const {
    return motion_.controls.throttle * motion_.speed < 0 && std::abs(motion_.speed) > creeping_speed;
  }

  // M/s², for a rim at that speed. It fades over the last fifth of the top speed.
  [[nodiscard]] float drive_at(float rim) const {
    const float throttle = throttle_brakes() ? 0 : motion_.controls.throttle;
    const float top = model_.top_speed * (throttle < 0 ? -reverse_share : 1);
    return throttle * model_.acceleration * std::clamp(5 * (1 - rim / top), 0.0f, 1.0f);
  }

  // M/s².
  [[nodiscard]] float braking() const {
    const VehicleControls& controls = motion_.controls;
    const float pedal = std::max(controls.brake, throttle_brakes() ? std::abs(controls.throttle) : 0);
    return std::max(pedal * model_.braking, controls.throttle == 0 ? model_.coasting : 0);
  }

  void spin_freely(const WheelModel& spec, WheelMotion& wheel) const {
    constexpr float eagerness = 3;
    const float rim =
        wheel.spin * spec.radius + (spec.driven ? eagerness * drive_at(wheel.spin * spec.radius) * dt_ : 0);
    const float lost = spec.handbrake && motion_.controls.handbrake ? unlimited : eagerness * braking() * dt_;
    wheel.spin = (rim - std::clamp(rim, -lost, lost)) / spec.radius;
  }

  // Ground that is lighter than the chassis is pushed as if it were as heavy, or a wheel would shoot a pebble away.
  [[nodiscard]] float reaction_share(const BodyData& ground) const {
    return std::min(ground.mass.kilograms / body_.mass.kilograms, 1.0f);
  }

  [[nodiscard]] WheelRow row(Vec3 direction, Vec3 arm, const Grip& grip, float force) const {
    WheelRow made{direction, glm::cross(arm, direction), direction * Vec3(body_.mass.inverse)};
    made.turn = inverse_inertia_ * made.lever;
    made.response = glm::dot(direction, made.push) + glm::dot(made.lever, made.turn);
    made.ground_speed = glm::dot(direction, grip.velocity);
    made.impulse = force * dt_;
    return made;
  }

  // Mass splitting: each wheel takes it that all the others push the ground as it does.
  void yield_ground(const WheelMotion& wheel, WheelRow& tangent) const {
    const BodyData& ground = world_.bodies[wheel.ground.index];
    const Vec3 lever = glm::cross(wheel.point - ground.motion.center, tangent.direction);
    const float response = glm::dot(tangent.direction, tangent.direction * Vec3(ground.mass.inverse)) +
                           glm::dot(lever, spin_from(ground, lever));
    tangent.ground_give =
        response * reaction_share(ground) * std::ranges::count(motion_.wheels, wheel.ground, &WheelMotion::ground);
  }

  void add_suspension(std::size_t at, WheelContact& contact) const {
    constexpr float fastest_push_out = 1;  // M/s.
    const WheelModel& spec = model_.wheels[at];
    const auto sprung = [&](std::size_t which) {
      return std::min(motion_.wheels[which].compression, model_.wheels[which].travel);
    };
    const float mass = body_.mass.kilograms / grips_.size(), rate = 2 * pi * model_.frequency;
    const float stiffness = mass * rate * rate;
    contact.spring = stiffness * (sprung(at) + model_.anti_roll * (sprung(at) - sprung(spec.partner))) * dt_;
    contact.damping = (2 * model_.damping * mass * rate + stiffness * (1 + 2 * model_.anti_roll) * dt_) * dt_;
    const float beyond = (motion_.wheels[at].compression - spec.travel) / dt_;
    contact.least_rise = beyond > 0 ? std::min(0.2f * beyond, fastest_push_out) : beyond;
  }

  // The engine and the brakes are shared out by load, so that no wheel gives way long before the others.
  void add_torques(std::size_t at, float all_load, float driven_load, WheelContact& contact) const {
    constexpr float margin = 0.98f, least_room = 0.4f;
    const WheelModel& spec = model_.wheels[at];
    const WheelMotion& wheel = motion_.wheels[at];
    const float most = contact.friction * wheel.load, sideways = wheel.traction.y / contact.side_grip;
    const float room = std::max(std::sqrt(positive_part(most * most - sideways * sideways)), least_room * most);
    const auto impulse_for = [&](float acceleration, float shared_load) {
      const float mass = shared_load > 0 ? body_.mass.kilograms * wheel.load / shared_load : 0;
      if (model_.assists && std::abs(acceleration) * mass > margin * room)
        acceleration = std::copysign(margin * room / mass, acceleration);
      return acceleration * (mass + contact.rim_mass) * dt_;
    };
    const bool locked = spec.handbrake && motion_.controls.handbrake;
    contact.rim_mass = rim_mass_share * body_.mass.kilograms / grips_.size();
    contact.free_rim = wheel.spin * spec.radius;
    if (spec.driven) contact.free_rim += impulse_for(drive_at(contact.free_rim), driven_load) / contact.rim_mass;
    contact.brake = locked ? unlimited : impulse_for(braking(), all_load);
  }

  [[nodiscard]] WheelContact contact_of(std::size_t at) const {
    const WheelMotion& wheel = motion_.wheels[at];
    const Grip& grip = grips_[at];
    const Vec3 axle =
        wheel.steer == 0 ? body_.basis[0] : body_.basis * (rotation_by({0, -wheel.steer, 0}) * Vec3(1, 0, 0));
    const Vec3 along = glm::normalize(glm::cross(wheel.normal, axle));
    const Vec3 arm = wheel.point - body_.motion.center;
    const Vec3 raised = arm - up() * (glm::dot(arm, up()) * (1 - model_.tipping));
    WheelContact contact{row(wheel.normal, arm, grip, wheel.load), row(along, raised, grip, wheel.traction.x),
                         row(glm::cross(along, wheel.normal), raised, grip, wheel.traction.y)};
    if (world_.bodies[wheel.ground.index].dynamic()) {
      yield_ground(wheel, contact.along);
      yield_ground(wheel, contact.across);
    }
    contact.friction = grip.friction;
    contact.side_grip = model_.wheels[at].steers == (motion_.speed < -creeping_speed) ? steadying_grip : 1;
    contact.give = peak_slip * std::abs(glm::dot(velocity_of(body_, wheel.point) - grip.velocity, along));
    add_suspension(at, contact);
    return contact;
  }

  // Light ground bears more of the springs' force than of the rest, as far as that is stable at this rate of steps.
  void push_back(const WheelMotion& wheel, Vec3 force, float sprung) {
    const BodyData& ground = world_.bodies[wheel.ground.index];
    if (!ground.dynamic()) return;
    // A vehicle that is coming to rest leaves it asleep, or the two would keep each other awake.
    if (!ground.motion.awake && body_.motion.rest_time == 0) wake(world_, wheel.ground.index);
    const float share = reaction_share(ground), phase = 2 * pi * model_.frequency * dt_;
    const float springs_share = std::clamp(share / (8 * phase * phase), share, 1.0f);
    force = -(force * share + wheel.normal * (positive_part(sprung) * (springs_share - share)));
    if (ground.motion.awake)
      add_load(world_, wheel.ground.index, force, glm::cross(wheel.point - ground.motion.center, force));
  }

  void push() {
    for (int axis = 0; axis < 3; ++axis) inverse_inertia_[axis] = spin_from(body_, Mat3(1)[axis]);
    float all_load = 0, driven_load = 0;
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      all_load += motion_.wheels[at].load;
      driven_load += model_.wheels[at].driven ? motion_.wheels[at].load : 0;
    }
    std::vector<WheelContact>& contacts = scratch<WheelContact>();
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      if (motion_.wheels[at].ground) add_torques(at, all_load, driven_load, contacts.emplace_back(contact_of(at)));
    }
    if (contacts.empty()) return;
    solve_wheels(contacts, coming_velocity(world_, index_, dt_),
                 body_.motion.angular + inverse_inertia_ * world_.pending_of(index_).torque * dt_);

    Vec3 force(0), torque(0);
    auto contact = contacts.begin();
    for (std::size_t at = 0; at < grips_.size(); ++at) {
      WheelMotion& wheel = motion_.wheels[at];
      if (!wheel.ground) continue;
      Vec3 own(0);
      for (const WheelRow* each : {&contact->normal, &contact->along, &contact->across}) {
        own += each->direction * (each->impulse / dt_);
        torque += each->lever * (each->impulse / dt_);
      }
      force += own;
      push_back(wheel, own, contact->spring / dt_);
      // A blow on the bump stop says nothing of the next step.
      wheel.load = (contact->normal.impulse - (contact->least_rise < 0 ? contact->bump : 0)) / dt_;
      wheel.traction = Vec2(contact->along.impulse, contact->across.impulse) / dt_;
      wheel.spin = contact->rim / model_.wheels[at].radius;
      wheel.slip = contact->slip;
      wheel.skidding = contact->skidding;
      ++contact;
    }
    add_load(world_, index_, force, torque);
  }

  World& world_;
  std::uint32_t index_;
  const BodyData& body_;
  const VehicleModel& model_;
  VehicleMotion& motion_;
  float dt_;
  std::vector<Grip>& grips_ = scratch<Grip>();  // By wheel.
  float friction_ = 0;                          // The mean of theirs.
  Mat3 inverse_inertia_{0};
};

}  // namespace
}  // namespace tactus::sim

namespace tactus {

void drive_vehicle(PhysicsWorld& world, BodyId chassis, const VehicleModel& model, VehicleMotion& motion,
                   const IsAboard& aboard, float dt) {
  sim::VehicleStep(world.data(), chassis.index, model, motion, dt).run(aboard);
}

void settle_wheels(const PhysicsWorld& world, BodyId chassis, const VehicleModel& model, VehicleMotion& motion,
                   float dt) {
  const sim::World& data = world.data();
  const sim::BodyData& body = data.bodies[chassis.index];
  const Vec3 up = body.basis[1];
  for (std::size_t at = 0; at < model.wheels.size(); ++at) {
    const WheelModel& spec = model.wheels[at];
    WheelMotion& wheel = motion.wheels[at];
    if (!wheel.ground) continue;
    const Vec3 top = body.motion.pose.apply(spec.position);
    const Vec3 ground = wheel.point + sim::velocity_of(data.bodies[wheel.ground.index], wheel.point) * dt;
    const float distance =
        glm::dot(top - ground, wheel.normal) / std::max(glm::dot(up, wheel.normal), sim::steepest_ground);
    wheel.compression = std::clamp(spec.travel + spec.radius - distance, 0.0f, spec.travel + spec.radius);
    wheel.point = top - up * distance;
  }
}

}  // namespace tactus
