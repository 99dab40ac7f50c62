// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/physics/body.h>
#include <tactus/physics/character.h>
#include <tactus/physics/contact.h>
#include <tactus/physics/joint.h>
#include <tactus/physics/query.h>
#include <tactus/physics/settings.h>
#include <tactus/physics/shape.h>
#include <tactus/physics/surface.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_physics() {
  static_assert(std::is_enum_v<Combine>);
  static_assert(
      numbered_from(0, {Combine::average, Combine::minimum, Combine::maximum, Combine::multiply, Combine::automatic}));
  CALL(tactus::combined(any<const Surface&>(), any<const Surface&>()), Surface);
  CALL(tactus::box_shape(any<Vec3>()), Shape);
  CALL(tactus::sphere_shape(any<float>()), Shape);
  CALL(tactus::capsule_shape(any<float>(), any<float>()), Shape);
  CALL(tactus::cylinder_shape(any<float>(), any<float>()), Shape);
  CALL(tactus::cone_shape(any<float>(), any<float>()), Shape);
  CALL(tactus::plane_shape(), Shape);
  CALL(tactus::hull_shape(any<std::span<const Vec3>>(), any<int>()), Shape);
  CALL(tactus::hull_shape(any<std::span<const Vec3>>()), Shape);
  CALL(tactus::mesh_shape(any<std::span<const Vec3>>(), any<std::span<const std::uint32_t>>()), Shape);
  CALL(tactus::height_field_shape(any<HeightFieldDef>()), Shape);
  CALL(tactus::compound_shape(any<const std::vector<ShapePart>&>()), Shape);
  CALL(tactus::decomposed_shape(any<std::span<const Vec3>>(), any<std::span<const std::uint32_t>>(),
                                any<const DecompositionDef&>()),
       Shape);
  CALL(tactus::decomposed_shape(any<std::span<const Vec3>>(), any<std::span<const std::uint32_t>>()), Shape);
  CALL(tactus::scaled(any<const Shape&>(), any<Vec3>()), Shape);
  static_assert(std::is_enum_v<BodyKind>);
  static_assert(numbered_from(0, {BodyKind::fixed, BodyKind::kinematic, BodyKind::dynamic}));
  CALL(tactus::static_body(any<BodyDef>()), BodyDef);
  CALL(tactus::static_body(), BodyDef);
  CALL(tactus::kinematic_body(any<BodyDef>()), BodyDef);
  CALL(tactus::kinematic_body(), BodyDef);
  CALL(tactus::dynamic_body(any<float>(), any<BodyDef>()), BodyDef);
  CALL(tactus::dynamic_body(any<float>()), BodyDef);
  static_assert(std::is_enum_v<Phase>);
  static_assert(numbered_from(0, {Phase::begin, Phase::stay, Phase::end}));
  static_assert(std::is_enum_v<DisableReason>);
  static_assert(numbered_from(0, {DisableReason::not_finite, DisableReason::out_of_bounds}));
  HAS_TYPE(unlimited, const float);
  HAS_TYPE(locked, const Limit);
  static_assert(std::is_enum_v<MotorMode>);
  static_assert(numbered_from(0, {MotorMode::force, MotorMode::acceleration}));
  static_assert(std::is_enum_v<JointKind>);
  static_assert(numbered_from(0, {JointKind::fixed, JointKind::ball, JointKind::hinge, JointKind::slider,
                                  JointKind::cone_twist, JointKind::distance, JointKind::spring, JointKind::six_axis}));
  static_assert(std::is_enum_v<JointAxis>);
  static_assert(numbered_from(0, {JointAxis::x, JointAxis::y, JointAxis::z, JointAxis::about_x, JointAxis::about_y,
                                  JointAxis::about_z, JointAxis::distance, JointAxis::cone, JointAxis::main}));
  CALL(tactus::fixed_joint(any<const FixedJoint&>()), JointDef);
  CALL(tactus::fixed_joint(), JointDef);
  CALL(tactus::ball_joint(any<const BallJoint&>()), JointDef);
  CALL(tactus::hinge_joint(any<const HingeJoint&>()), JointDef);
  CALL(tactus::slider_joint(any<const SliderJoint&>()), JointDef);
  CALL(tactus::cone_twist_joint(any<const ConeTwistJoint&>()), JointDef);
  CALL(tactus::distance_joint(any<const DistanceJoint&>()), JointDef);
  CALL(tactus::spring_joint(any<const SpringJoint&>()), JointDef);
  CALL(tactus::six_axis_joint(any<const SixAxisJoint&>()), JointDef);
}

void pin(Surface*) {
  using Self = Surface;
  static_assert(Layout<Self>::begins<FIELD(friction, float), FIELD(rolling_friction, float),
                                     FIELD(spinning_friction, float), FIELD(restitution, float),
                                     FIELD(friction_combine, Combine), FIELD(restitution_combine, Combine)>);
  CALL((any<const Surface&>() == any<const Surface&>()), bool);
}

void pin(Layers*) {
  HAS_TYPE(Layers::capacity, const int);
  CALL((Layers()), Layers);
  CALL(Layers::all(), Layers);
  CALL(Layers::none(), Layers);
  CALL(Layers::numbered(any<std::int64_t>()), Layers);
  CALL(Layers::from_bits(any<std::uint64_t>()), Layers);
  CALL(any<const Layers&>().bits(), std::uint64_t);
  CALL(any<const Layers&>().intersects(any<Layers>()), bool);
  CALL((any<Layers>() | any<Layers>()), Layers);
  CALL((any<Layers>() & any<Layers>()), Layers);
  CALL((~any<Layers>()), Layers);
  CALL((any<Layers>() == any<Layers>()), bool);
}

void pin(Filter*) {
  using Self = Filter;
  static_assert(Layout<Self>::begins<FIELD(layers, Layers), FIELD(collides_with, Layers)>);
  CALL(any<const Filter&>().accepts(any<const Filter&>()), bool);
  CALL((any<const Filter&>() == any<const Filter&>()), bool);
}

void pin(Shape*) {
  CALL((Shape()), Shape);
  CALL(static_cast<bool>(any<const Shape&>()), bool);
  CALL(any<const Shape&>().bounds(), Bounds);
  CALL(any<const Shape&>().volume(), float);
  CALL(any<const Shape&>().center_of_mass(), Vec3);
  CALL(any<const Shape&>().hash(), Hash);
  CALL((any<const Shape&>() == any<const Shape&>()), bool);
}

void pin(HeightFieldDef*) {
  using Self = HeightFieldDef;
  static_assert(Layout<Self>::begins<FIELD(columns, int), FIELD(rows, int), FIELD(heights, std::vector<float>),
                                     FIELD(spacing, Vec2)>);
}

void pin(ShapePart*) {
  using Self = ShapePart;
  static_assert(Layout<Self>::begins<FIELD(shape, Shape), FIELD(pose, Pose), FIELD(surface, std::optional<Surface>),
                                     FIELD(filter, std::optional<Filter>)>);
}

void pin(DecompositionDef*) {
  using Self = DecompositionDef;
  static_assert(Layout<Self>::begins<FIELD(concavity, float), FIELD(max_vertices, int)>);
}

void pin(Axes*) {
  using Self = Axes;
  static_assert(Layout<Self>::begins<FIELD(x, bool), FIELD(y, bool), FIELD(z, bool)>);
  CALL((any<Axes>() == any<Axes>()), bool);
}

void pin(BodyDef*) {
  using Self = BodyDef;
  static_assert(
      Layout<Self>::begins<FIELD(kind, BodyKind), FIELD(mass, float), FIELD(shape, Shape), FIELD(surface, Surface),
                           FIELD(filter, Filter), FIELD(trigger, bool), FIELD(linear_velocity, Vec3),
                           FIELD(angular_velocity, Vec3), FIELD(center_of_mass, std::optional<Vec3>),
                           FIELD(inertia, std::optional<Vec3>), FIELD(inertia_rotation, Quat),
                           FIELD(linear_damping, float), FIELD(angular_damping, float), FIELD(gravity_factor, float),
                           FIELD(lock_position, Axes), FIELD(lock_rotation, Axes), FIELD(can_sleep, bool),
                           FIELD(continuous, bool)>);
}

void pin(BodyRef*) {
  using Self = BodyRef;
  static_assert(Layout<Self>::begins<FIELD(body, BodyId), FIELD(node, NodeId), FIELD(tag, Tag)>);
}

void pin(Body*) {
  CALL(any<const Body&>().id(), BodyId);
  CALL(any<const Body&>().ref(), BodyRef);
  CALL(any<const Body&>().kind(), BodyKind);
  CALL(any<const Body&>().mass(), float);
  CALL(any<const Body&>().inertia(), Vec3);
  CALL(any<const Body&>().shape(), Shape);
  CALL(any<const Body&>().surface(), Surface);
  CALL(any<const Body&>().filter(), Filter);
  CALL(any<const Body&>().trigger(), bool);
  CALL(any<const Body&>().def(), BodyDef);
  CALL(any<const Body&>().pose(), Pose);
  CALL(any<const Body&>().center_of_mass(), Vec3);
  CALL(any<const Body&>().bounds(), Bounds);
  CALL(any<const Body&>().linear_velocity(), Vec3);
  CALL(any<const Body&>().angular_velocity(), Vec3);
  CALL(any<const Body&>().velocity_at(any<Vec3>()), Vec3);
  CALL(any<const Body&>().kinetic_energy(), float);
  CALL(any<const Body&>().awake(), bool);
  CALL(any<const Body&>().enabled(), bool);
  CALL(any<Body&>().apply_force(any<Vec3>()), void);
  CALL(any<Body&>().apply_force(any<Vec3>(), any<Vec3>()), void);
  CALL(any<Body&>().apply_torque(any<Vec3>()), void);
  CALL(any<Body&>().apply_impulse(any<Vec3>()), void);
  CALL(any<Body&>().apply_impulse(any<Vec3>(), any<Vec3>()), void);
  CALL(any<Body&>().apply_angular_impulse(any<Vec3>()), void);
  CALL(any<Body&>().set_linear_velocity(any<Vec3>()), void);
  CALL(any<Body&>().set_angular_velocity(any<Vec3>()), void);
  CALL(any<Body&>().set_kind(any<BodyKind>()), void);
  CALL(any<Body&>().set_mass(any<float>()), void);
  CALL(any<Body&>().set_center_of_mass(any<std::optional<Vec3>>()), void);
  CALL(any<Body&>().set_inertia(any<std::optional<Vec3>>(), any<Quat>()), void);
  CALL(any<Body&>().set_inertia(any<std::optional<Vec3>>()), void);
  CALL(any<Body&>().set_surface(any<const Surface&>()), void);
  CALL(any<Body&>().set_filter(any<const Filter&>()), void);
  CALL(any<Body&>().set_trigger(any<bool>()), void);
  CALL(any<Body&>().set_damping(any<float>(), any<float>()), void);
  CALL(any<Body&>().set_gravity_factor(any<float>()), void);
  CALL(any<Body&>().set_locks(any<Axes>(), any<Axes>()), void);
  CALL(any<Body&>().set_can_sleep(any<bool>()), void);
  CALL(any<Body&>().set_continuous(any<bool>()), void);
  CALL(any<Body&>().wake(), void);
}

void pin(CharacterDef*) {
  using Self = CharacterDef;
  static_assert(Layout<Self>::begins<FIELD(radius, float), FIELD(height, float), FIELD(mass, float),
                                     FIELD(max_slope, float), FIELD(step_height, float), FIELD(acceleration, float),
                                     FIELD(air_acceleration, float), FIELD(swing_acceleration, float),
                                     FIELD(push_force, float), FIELD(filter, Filter), FIELD(lock_position, Axes)>);
}

void pin(Ground*) {
  static_assert(std::derived_from<Ground, BodyRef>);
  using Self = Ground;
  static_assert(Layout<Self, BodyRef>::begins<FIELD(point, Vec3), FIELD(normal, Vec3), FIELD(velocity, Vec3)>);
}

void pin(Character*) {
  CALL(any<const Character&>().id(), BodyId);
  CALL(any<const Character&>().body(), Body);
  CALL(any<const Character&>().def(), CharacterDef);
  CALL(any<const Character&>().position(), Vec3);
  CALL(any<const Character&>().feet(), Vec3);
  CALL(any<const Character&>().velocity(), Vec3);
  CALL(any<const Character&>().on_ground(), bool);
  CALL(any<const Character&>().ground(), std::optional<Ground>);
  CALL(any<const Character&>().hanging(), bool);
  CALL(any<const Character&>().held(), std::optional<BodyRef>);
  CALL(any<Character&>().walk(any<Vec3>()), void);
  CALL(any<Character&>().jump(any<float>()), bool);
  CALL(any<Character&>().grab(any<BodyId>(), any<std::optional<Vec3>>()), void);
  CALL(any<Character&>().grab(any<BodyId>()), void);
  CALL(any<Character&>().release(), void);
}

void pin(Contact*) {
  using Self = Contact;
  static_assert(Layout<Self>::begins<FIELD(phase, Phase), FIELD(a, BodyRef), FIELD(b, BodyRef), FIELD(point, Vec3),
                                     FIELD(normal, Vec3), FIELD(impulse, float)>);
  CALL(any<const Contact&>().involves(any<NodeId>()), bool);
  CALL(any<const Contact&>().involves(any<Tag>()), bool);
  CALL(any<const Contact&>().other(any<NodeId>()), BodyRef);
}

void pin(TriggerEvent*) {
  using Self = TriggerEvent;
  static_assert(Layout<Self>::begins<FIELD(phase, Phase), FIELD(trigger, BodyRef), FIELD(other, BodyRef)>);
}

void pin(BrokenJoint*) {
  using Self = BrokenJoint;
  static_assert(Layout<Self>::begins<FIELD(joint, JointId), FIELD(a, BodyRef), FIELD(b, BodyRef), FIELD(force, float),
                                     FIELD(torque, float)>);
}

void pin(DisabledBody*) {
  using Self = DisabledBody;
  static_assert(Layout<Self>::begins<FIELD(body, BodyRef), FIELD(reason, DisableReason)>);
}

void pin(Limit*) {
  using Self = Limit;
  static_assert(
      Layout<Self>::begins<FIELD(min, float), FIELD(max, float), FIELD(stiffness, float), FIELD(damping, float)>);
}

void pin(Motor*) {
  using Self = Motor;
  static_assert(
      Layout<Self>::begins<FIELD(speed, float), FIELD(position, std::optional<float>), FIELD(max_force, float),
                           FIELD(stiffness, float), FIELD(damping, float), FIELD(mode, MotorMode)>);
}

void pin(JointFrames*) {
  using Self = JointFrames;
  static_assert(Layout<Self>::begins<FIELD(a, Pose), FIELD(b, Pose)>);
}

void pin(JointOptions*) {
  using Self = JointOptions;
  static_assert(Layout<Self>::begins<FIELD(break_force, float), FIELD(break_torque, float), FIELD(collide, bool),
                                     FIELD(frames, std::optional<JointFrames>)>);
}

void pin(FixedJoint*) {
  using Self = FixedJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, std::optional<Vec3>), FIELD(options, JointOptions)>);
}

void pin(BallJoint*) {
  using Self = BallJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, Vec3), FIELD(options, JointOptions)>);
}

void pin(HingeJoint*) {
  using Self = HingeJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, Vec3), FIELD(axis, Vec3), FIELD(limit, Limit), FIELD(motor, Motor),
                                     FIELD(options, JointOptions)>);
}

void pin(SliderJoint*) {
  using Self = SliderJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, std::optional<Vec3>), FIELD(axis, Vec3), FIELD(limit, Limit),
                                     FIELD(motor, Motor), FIELD(options, JointOptions)>);
}

void pin(ConeTwistJoint*) {
  using Self = ConeTwistJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, Vec3), FIELD(axis, Vec3), FIELD(swing, float), FIELD(twist, Limit),
                                     FIELD(motor, Motor), FIELD(options, JointOptions)>);
}

void pin(DistanceJoint*) {
  using Self = DistanceJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor_a, Vec3), FIELD(anchor_b, Vec3), FIELD(limit, std::optional<Limit>),
                                     FIELD(motor, Motor), FIELD(options, JointOptions)>);
}

void pin(SpringJoint*) {
  using Self = SpringJoint;
  static_assert(
      Layout<Self>::begins<FIELD(anchor_a, Vec3), FIELD(anchor_b, Vec3), FIELD(stiffness, float), FIELD(damping, float),
                           FIELD(length, std::optional<float>), FIELD(limit, Limit), FIELD(options, JointOptions)>);
}

void pin(RadialLimit*) {
  using Self = RadialLimit;
  static_assert(Layout<Self>::begins<FIELD(axes, Axes), FIELD(limit, Limit)>);
}

void pin(SixAxisJoint*) {
  using Self = SixAxisJoint;
  static_assert(Layout<Self>::begins<FIELD(anchor, Vec3), FIELD(rotation, Quat), FIELD(linear, std::array<Limit, 3>),
                                     FIELD(angular, std::array<Limit, 3>), FIELD(distance, RadialLimit),
                                     FIELD(cone, RadialLimit), FIELD(linear_motors, std::array<Motor, 3>),
                                     FIELD(angular_motors, std::array<Motor, 3>), FIELD(options, JointOptions)>);
}

void pin(JointDef*) {
  using Self = JointDef;
  static_assert(Layout<Self>::begins<FIELD(kind, JointKind), FIELD(anchor_a, std::optional<Vec3>),
                                     FIELD(anchor_b, std::optional<Vec3>), FIELD(rotation, Quat),
                                     FIELD(limits, std::array<Limit, 8>), FIELD(motors, std::array<Motor, 8>),
                                     FIELD(distance_axes, Axes), FIELD(cone_axes, Axes), FIELD(keeps_distance, bool),
                                     FIELD(options, JointOptions)>);
}

void pin(Joint*) {
  CALL(any<const Joint&>().id(), JointId);
  CALL(any<const Joint&>().kind(), JointKind);
  CALL(any<const Joint&>().a(), BodyRef);
  CALL(any<const Joint&>().b(), BodyRef);
  CALL(any<const Joint&>().world_frames(), JointFrames);
  CALL(any<const Joint&>().position(any<JointAxis>()), float);
  CALL(any<const Joint&>().position(), float);
  CALL(any<const Joint&>().speed(any<JointAxis>()), float);
  CALL(any<const Joint&>().speed(), float);
  CALL(any<const Joint&>().force(), Vec3);
  CALL(any<const Joint&>().torque(), Vec3);
  CALL(any<const Joint&>().motor_force(any<JointAxis>()), float);
  CALL(any<const Joint&>().motor_force(), float);
  CALL(any<const Joint&>().limit(any<JointAxis>()), Limit);
  CALL(any<const Joint&>().limit(), Limit);
  CALL(any<const Joint&>().motor(any<JointAxis>()), Motor);
  CALL(any<const Joint&>().motor(), Motor);
  CALL(any<Joint&>().set_limit(any<const Limit&>(), any<JointAxis>()), void);
  CALL(any<Joint&>().set_limit(any<const Limit&>()), void);
  CALL(any<Joint&>().set_motor(any<const Motor&>(), any<JointAxis>()), void);
  CALL(any<Joint&>().set_motor(any<const Motor&>()), void);
  CALL(any<Joint&>().set_target_speed(any<float>(), any<JointAxis>()), void);
  CALL(any<Joint&>().set_target_speed(any<float>()), void);
  CALL(any<Joint&>().set_target_position(any<float>(), any<JointAxis>()), void);
  CALL(any<Joint&>().set_target_position(any<float>()), void);
  CALL(any<Joint&>().set_break_force(any<float>(), any<float>()), void);
  CALL(any<Joint&>().set_break_force(any<float>()), void);
}

void pin(QueryFilter*) {
  using Self = QueryFilter;
  static_assert(Layout<Self>::begins<FIELD(layers, Layers), FIELD(ignore, NodeId), FIELD(ignore_body, BodyId),
                                     FIELD(triggers, bool)>);
}

void pin(RayOptions*) {
  using Self = RayOptions;
  static_assert(Layout<Self>::begins<FIELD(max_distance, float), FIELD(layers, Layers), FIELD(ignore, NodeId),
                                     FIELD(ignore_body, BodyId), FIELD(triggers, bool)>);
}

void pin(Hit*) {
  static_assert(std::derived_from<Hit, BodyRef>);
  using Self = Hit;
  static_assert(Layout<Self, BodyRef>::begins<FIELD(point, Vec3), FIELD(normal, Vec3), FIELD(distance, float)>);
}

void pin(PhysicsSettings*) {
  using Self = PhysicsSettings;
  static_assert(Layout<Self>::begins<FIELD(gravity, Vec3), FIELD(iterations, int), FIELD(sleeping, bool),
                                     FIELD(sleep_speed, float), FIELD(sleep_spin, float), FIELD(sleep_time, float),
                                     FIELD(bounce_speed, float), FIELD(chains, bool), FIELD(bounds, Bounds)>);
  CALL(any<PhysicsSettings&>().state(any<State&>()), void);
}

}  // namespace api_0_1
