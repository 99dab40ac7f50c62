#pragma once

#include <tactus/core/id.h>
#include <tactus/core/transform.h>
#include <tactus/physics/body.h>

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

namespace tactus {

/// No bound, wherever a joint takes one.
inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// The range that a joint may move in: metres or radians. Equal ends lock it.
struct Limit {
  float min = -unlimited;  ///< The lower end.
  float max = unlimited;   ///< The upper end.
  float stiffness = 0;     ///< N/m or N·m/rad beyond an end. Zero makes the ends hard.
  float damping = 0;       ///< N·s/m or N·m·s/rad beyond a soft end.
};

/// An axis that cannot move.
inline constexpr Limit locked{0, 0};

/// What a motor's stiffness and damping give.
enum class MotorMode : std::uint8_t {
  force,         ///< A force or torque.
  acceleration,  ///< An acceleration, whatever the masses.
};

/// Drives one axis of a joint. With no stiffness and no damping it is rigid: it holds `speed`, or goes to `position`
/// (no faster than `speed`, if that is not zero), as far as `max_force` allows. Otherwise it pushes with
/// stiffness × (position − present position) + damping × (speed − present speed).
struct Motor {
  float speed = 0;                    ///< The target; m/s or rad/s.
  std::optional<float> position{};    ///< The target; metres or radians.
  float max_force = 0;                ///< Newtons or N·m; may be `unlimited`. Zero turns the motor off.
  float stiffness = 0;                ///< N/m or N·m/rad.
  float damping = 0;                  ///< N·s/m or N·m·s/rad.
  MotorMode mode = MotorMode::force;  ///< What stiffness and damping give.
};

/// A joint's frame on each of its bodies, in that body's space (world space for the fixed world). The joint is at
/// zero when they coincide, and its axis is their X.
struct JointFrames {
  Pose a{};  ///< On the first body.
  Pose b{};  ///< On the second body.
};

/// What every kind of joint can be given.
struct JointOptions {
  float break_force = unlimited;   ///< Newtons. Above it the joint is removed and reported.
  float break_torque = unlimited;  ///< N·m, likewise.
  bool collide = false;            ///< Whether its two bodies collide with each other.
  /// Used instead of the anchors and axes, which are in world space at the time the joint is added.
  std::optional<JointFrames> frames{};
};

/// Welds two bodies together as they are.
struct FixedJoint {
  std::optional<Vec3> anchor{};  ///< Where its force is measured. By default the first body's centre of mass.
  JointOptions options{};        ///< Breaking and collision.
};

/// Holds two bodies together at a point that they turn freely about.
struct BallJoint {
  Vec3 anchor{0};          ///< The point.
  JointOptions options{};  ///< Breaking and collision.
};

/// Lets the first body turn about one axis of the second. Its angle counts whole turns.
struct HingeJoint {
  Vec3 anchor{0};          ///< A point on the axis.
  Vec3 axis{0, 1, 0};      ///< Its direction.
  Limit limit{};           ///< Radians from the start.
  Motor motor{};           ///< Off by default.
  JointOptions options{};  ///< Breaking and collision.
};

/// Lets the first body slide along one axis of the second.
struct SliderJoint {
  std::optional<Vec3> anchor{};  ///< Where its force is measured. By default the first body's centre of mass.
  Vec3 axis{1, 0, 0};            ///< The direction.
  Limit limit{};                 ///< Metres from the start.
  Motor motor{};                 ///< Off by default.
  JointOptions options{};        ///< Breaking and collision.
};

/// A ball joint whose axis stays inside a cone and twists within limits, like a shoulder.
struct ConeTwistJoint {
  Vec3 anchor{0};                ///< The point.
  Vec3 axis{0, 1, 0};            ///< The middle of the cone.
  float swing = pi / 4;          ///< The cone's half angle; radians.
  Limit twist{-pi / 4, pi / 4};  ///< Radians about the axis.
  Motor motor{};                 ///< Drives the twist. Off by default.
  JointOptions options{};        ///< Breaking and collision.
};

/// Keeps two points at a distance, like a rod, or within a range of distances, like a cord.
struct DistanceJoint {
  Vec3 anchor_a{0};              ///< The point on the first body.
  Vec3 anchor_b{0};              ///< The point on the second body.
  std::optional<Limit> limit{};  ///< Metres. By default locked as it is now, unless there is a motor.
  Motor motor{};                 ///< Drives the distance, like a winch. Off by default.
  JointOptions options{};        ///< Breaking and collision.
};

/// Pulls and pushes two points towards a distance.
struct SpringJoint {
  Vec3 anchor_a{0};               ///< The point on the first body.
  Vec3 anchor_b{0};               ///< The point on the second body.
  float stiffness = 100;          ///< N/m.
  float damping = 0;              ///< N·s/m.
  std::optional<float> length{};  ///< Metres at rest. By default the present distance.
  Limit limit{};                  ///< Hard stops; metres.
  JointOptions options{};         ///< Breaking and collision.
};

/// A limit on two or three axes taken together.
struct RadialLimit {
  Axes axes{};    ///< Which ones. None turns it off.
  Limit limit{};  ///< Metres or radians.
};

/// Limits and drives each of the six ways in which the first body's frame can move in the second's. All are free
/// unless they are limited or `locked`.
struct SixAxisJoint {
  Vec3 anchor{0};                         ///< The frames' origin.
  Quat rotation{1, 0, 0, 0};              ///< The frames' axes.
  std::array<Limit, 3> linear{};          ///< Along X, Y and Z.
  std::array<Limit, 3> angular{};         ///< About X, Y and Z.
  RadialLimit distance{};                 ///< Three axes: from the origin. Two: from the line of the third.
  RadialLimit cone{};                     ///< Two axes: how far the third swings. Three: the whole turn.
  std::array<Motor, 3> linear_motors{};   ///< Along X, Y and Z.
  std::array<Motor, 3> angular_motors{};  ///< About X, Y and Z.
  JointOptions options{};                 ///< Breaking and collision.
};

/// Which function made a joint.
enum class JointKind : std::uint8_t {
  fixed,       ///< fixed_joint.
  ball,        ///< ball_joint.
  hinge,       ///< hinge_joint.
  slider,      ///< slider_joint.
  cone_twist,  ///< cone_twist_joint.
  distance,    ///< distance_joint.
  spring,      ///< spring_joint.
  six_axis,    ///< six_axis_joint.
};

/// One way in which a joint can move.
enum class JointAxis : std::uint8_t {
  x,         ///< Along X: a slider's.
  y,         ///< Along Y.
  z,         ///< Along Z.
  about_x,   ///< About X: a hinge's, and the twist.
  about_y,   ///< About Y.
  about_z,   ///< About Z.
  distance,  ///< Between the anchors: that of a distance joint or a spring. For a fixed or ball joint it is the gap.
  cone,      ///< The swing away from the axis.
  main,      ///< Whichever of these the kind of joint is about; `distance` for a six-axis joint.
};

/// Any joint, ready to be added. Make one with the functions below.
struct JointDef {
  JointKind kind = JointKind::fixed;     ///< Which function made it.
  std::optional<Vec3> anchor_a{};        ///< In world space. By default the first body's centre of mass.
  std::optional<Vec3> anchor_b{};        ///< In world space. By default the same point.
  Quat rotation{1, 0, 0, 0};             ///< The frames' axes, in world space.
  std::array<Limit, 8> limits{};         ///< By JointAxis.
  std::array<Motor, 8> motors{};         ///< By JointAxis.
  Axes distance_axes{true, true, true};  ///< What JointAxis::distance spans.
  Axes cone_axes{false, true, true};     ///< What JointAxis::cone spans.
  bool keeps_distance = false;           ///< The distance when it is added is locked, or is a spring's length.
  JointOptions options{};                ///< Breaking and collision.
};

JointDef fixed_joint(const FixedJoint& joint = {});      ///< A weld.
JointDef ball_joint(const BallJoint& joint);             ///< A ball and socket.
JointDef hinge_joint(const HingeJoint& joint);           ///< A hinge or an axle.
JointDef slider_joint(const SliderJoint& joint);         ///< A rail.
JointDef cone_twist_joint(const ConeTwistJoint& joint);  ///< A shoulder.
JointDef distance_joint(const DistanceJoint& joint);     ///< A rod or a cord.
JointDef spring_joint(const SpringJoint& joint);         ///< A spring.
JointDef six_axis_joint(const SixAxisJoint& joint);      ///< Any other joint.

/// A handle to one joint. Get it where you need it and keep the id, not the handle. Every call throws if the joint
/// is gone or an argument is bad. Positions and speeds are those of the first body relative to the second, in metres
/// or radians.
class Joint {
 public:
  [[nodiscard]] JointId id() const { return id_; }  ///< Its id.
  [[nodiscard]] JointKind kind() const;             ///< Which function made it.
  [[nodiscard]] BodyRef a() const;                  ///< Its first body; a default one for the fixed world.
  [[nodiscard]] BodyRef b() const;                  ///< Its second body, likewise.
  [[nodiscard]] JointFrames world_frames() const;   ///< Where its two frames are now, in world space.
  [[nodiscard]] float position(JointAxis axis = JointAxis::main) const;  ///< How far it has moved.
  [[nodiscard]] float speed(JointAxis axis = JointAxis::main) const;     ///< How fast it moves.
  [[nodiscard]] Vec3 force() const;   ///< What it put on the first body in the last step; newtons, in world space.
  [[nodiscard]] Vec3 torque() const;  ///< Likewise, about the anchor; N·m.
  /// The part of that which a motor gave; newtons or N·m.
  [[nodiscard]] float motor_force(JointAxis axis = JointAxis::main) const;
  [[nodiscard]] Limit limit(JointAxis axis = JointAxis::main) const;  ///< An axis's range.
  [[nodiscard]] Motor motor(JointAxis axis = JointAxis::main) const;  ///< An axis's motor.

  void set_limit(const Limit& limit, JointAxis axis = JointAxis::main);  ///< Replaces an axis's range.
  void set_motor(const Motor& motor, JointAxis axis = JointAxis::main);  ///< Replaces an axis's motor.
  /// Changes only the motor's target speed.
  void set_target_speed(float speed, JointAxis axis = JointAxis::main);
  /// Changes only the motor's target position, which for a spring is its length at rest.
  void set_target_position(float position, JointAxis axis = JointAxis::main);
  /// Newtons and N·m above which it breaks.
  void set_break_force(float force, float torque = unlimited);

 private:
  friend class PhysicsWorld;
  Joint(PhysicsWorld* world, JointId id) : world_(world), id_(id) {}

  PhysicsWorld* world_;
  JointId id_;
};

}  // namespace tactus
