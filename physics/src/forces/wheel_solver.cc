// A spring is a soft constraint (Catto 2011), so it is stable at any rate of steps. So is a tyre: its force grows with
// its slip over its speed, as in the brush model, up to the friction ellipse. At rest that makes it rigid, so a parked
// vehicle does not creep.

#include "physics/src/forces/wheel_solver.h"

#include <algorithm>

namespace tactus::sim {
namespace {

class Chassis {
 public:
  Chassis(Vec3 linear, Vec3 angular) : linear_(linear), angular_(angular) {}

  void apply(const WheelRow& row, float impulse) {
    linear_ += row.push * impulse;
    angular_ += row.turn * impulse;
  }
  void set(WheelRow& row, float impulse) { apply(row, impulse - std::exchange(row.impulse, impulse)); }
  // Over the ground, as it would be without the row's own impulse.
  [[nodiscard]] float free_speed(const WheelRow& row) const {
    return glm::dot(row.direction, linear_) + glm::dot(row.lever, angular_) - row.ground_speed -
           row.response * row.impulse;
  }

 private:
  Vec3 linear_;
  Vec3 angular_;
};

void solve_suspension(WheelContact& wheel, Chassis& chassis) {
  const float speed = chassis.free_speed(wheel.normal), response = wheel.normal.response;
  const float sprung = positive_part((wheel.spring - wheel.damping * speed) / (1 + wheel.damping * response));
  const float stopped = response > 0 ? (wheel.least_rise - speed) / response : 0;
  wheel.bump = positive_part(stopped - sprung);
  chassis.set(wheel.normal, sprung + wheel.bump);
}

// The brake and the tyre are solved together, since a wheel is too light to pass forces between two rows: it is locked
// if the brake can hold it so, and otherwise turns against the whole brake.
void solve_tyre(WheelContact& wheel, Chassis& chassis) {
  const float bound = wheel.friction * wheel.normal.impulse;
  const float softness = bound > 0 ? wheel.give / bound : 0;
  const Vec2 speed(chassis.free_speed(wheel.along), chassis.free_speed(wheel.across));
  const Vec2 response(wheel.along.response + wheel.along.ground_give, wheel.across.response + wheel.across.ground_give);
  const auto grip = [&](float rim, float rim_response) {
    const Vec2 wanted =
        Vec2(rim - speed.x, -speed.y) / (response + Vec2(rim_response + softness, softness / wheel.side_grip) + 1e-20f);
    const float size = glm::length(Vec2(wanted.x, wanted.y / wheel.side_grip));
    wheel.skidding = size > bound;
    return wheel.skidding ? wanted * (bound / size) : wanted;
  };
  Vec2 impulse = grip(0, 0);
  wheel.rim = 0;
  if (const float to_hold = wheel.rim_mass * wheel.free_rim - impulse.x; std::abs(to_hold) > wheel.brake) {
    const float braked = wheel.free_rim - std::copysign(wheel.brake, to_hold) / wheel.rim_mass;
    impulse = grip(braked, 1 / wheel.rim_mass);
    wheel.rim = braked - impulse.x / wheel.rim_mass;
  }
  wheel.slip = glm::length(speed + response * impulse - Vec2(wheel.rim, 0));
  chassis.set(wheel.along, impulse.x);
  chassis.set(wheel.across, impulse.y);
}

}  // namespace

void solve_wheels(std::span<WheelContact> wheels, Vec3 linear, Vec3 angular) {
  constexpr int passes = 4;
  Chassis chassis(linear, angular);
  for (const WheelContact& wheel : wheels) {
    for (const WheelRow* row : {&wheel.normal, &wheel.along, &wheel.across}) chassis.apply(*row, row->impulse);
  }
  // Each pass goes the other way, or the first wheel's side would pull.
  for (int pass = 0; pass < passes; ++pass) {
    const auto at = [&](std::size_t place) -> auto& {
      return wheels[pass % 2 == 0 ? place : wheels.size() - 1 - place];
    };
    for (std::size_t place = 0; place < wheels.size(); ++place) solve_suspension(at(place), chassis);
    for (std::size_t place = 0; place < wheels.size(); ++place) solve_tyre(at(place), chassis);
  }
}

}  // namespace tactus::sim
