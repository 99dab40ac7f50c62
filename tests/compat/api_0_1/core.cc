// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/core/error.h>
#include <tactus/core/id.h>
#include <tactus/core/log.h>
#include <tactus/core/math.h>
#include <tactus/core/random.h>
#include <tactus/core/state.h>
#include <tactus/core/state_dispatch.h>
#include <tactus/core/state_io.h>
#include <tactus/core/tag.h>
#include <tactus/core/text.h>
#include <tactus/core/time.h>
#include <tactus/core/transform.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_core() {
  static_assert(std::same_as<Vec2, glm::vec2>);
  static_assert(std::same_as<Vec3, glm::vec3>);
  static_assert(std::same_as<Vec4, glm::vec4>);
  static_assert(std::same_as<Quat, glm::quat>);
  static_assert(std::same_as<Mat3, glm::mat3>);
  static_assert(std::same_as<Mat4, glm::mat4>);
  HAS_TYPE(pi, const float);
  HAS_TYPE(no_rotation, const Quat);
  CALL(tactus::degrees(any<float>()), float);
  CALL(tactus::rotation_about(any<Vec3>(), any<float>()), Quat);
  CALL(tactus::rotation_between(any<Vec3>(), any<Vec3>()), Quat);
  CALL(tactus::looking_along(any<Vec3>(), any<Vec3>()), Quat);
  CALL(tactus::looking_along(any<Vec3>()), Quat);
  CALL(tactus::fixed(any<double>(), any<int>()), std::string);
  CALL(tactus::grouped(any<std::uint64_t>()), std::string);
  CALL(tactus::in_quotes(any<std::string_view>()), std::string);
  static_assert(std::same_as<NodeId, Id<NodeKind>>);
  static_assert(std::same_as<BodyId, Id<BodyKindTag>>);
  static_assert(std::same_as<JointId, Id<JointKindTag>>);
  static_assert(std::is_enum_v<Severity>);
  static_assert(numbered_from(0, {Severity::info, Severity::warning, Severity::error}));
  CALL((any<const Pose&>() * any<const Pose&>()), Pose);
  CALL(tactus::inverse(any<const Pose&>()), Pose);
  static_assert(std::same_as<Duration, std::chrono::nanoseconds>);
  static_assert(std::same_as<StepIndex, std::int64_t>);
  CALL(tactus::to_seconds(any<Duration>()), double);
  CALL(tactus::from_seconds(any<double>()), Duration);
  static_assert(std::same_as<Bytes, std::vector<std::byte>>);
  static_assert(std::same_as<StateFunction, std::function<void(State&)>>);
  static_assert(std::is_enum_v<Hash>);
  CALL(tactus::to_string(any<Hash>()), std::string);
  CALL(tactus::save_state(any<const StateFunction&>(), any<Bytes&>()), void);
  CALL(tactus::restore_state(any<const StateFunction&>(), any<std::span<const std::byte>>()), void);
  CALL(tactus::hash_state(any<const StateFunction&>()), Hash);
  CALL(tactus::list_state(any<const StateFunction&>()), std::vector<StateField>);
  CALL(tactus::dump_state(any<const StateFunction&>()), std::string);
  CALL(tactus::first_difference(any<std::span<const StateField>>(), any<std::span<const StateField>>()),
       std::optional<std::string>);
}

void pin(Ray*) {
  using Self = Ray;
  static_assert(Layout<Self>::begins<FIELD(origin, Vec3), FIELD(direction, Vec3)>);
  CALL(any<const Ray&>().at(any<float>()), Vec3);
}

void pin(Error*) { static_assert(std::derived_from<Error, std::runtime_error>); }

void pin(UsageError*) { static_assert(std::derived_from<UsageError, Error>); }

void pin(Divergence*) { static_assert(std::derived_from<Divergence, Error>); }

void pin(Log*) {
  static_assert(std::same_as<Log::Sink, std::function<void(Severity, std::string_view)>>);
  CALL((Log()), Log);
  CALL((Log(any<Log::Sink>())), Log);
  CALL(any<const Log&>().info(any<std::string_view>()), void);
  CALL(any<const Log&>().warn(any<std::string_view>()), void);
  CALL(any<const Log&>().error(any<std::string_view>()), void);
}

void pin(Pose*) {
  using Self = Pose;
  static_assert(Layout<Self>::begins<FIELD(position, Vec3), FIELD(rotation, Quat)>);
  CALL(any<const Pose&>().apply(any<Vec3>()), Vec3);
  CALL((any<const Pose&>() == any<const Pose&>()), bool);
}

void pin(Transform*) {
  using Self = Transform;
  static_assert(Layout<Self>::begins<FIELD(position, Vec3), FIELD(rotation, Quat), FIELD(scale, Vec3)>);
  CALL(any<const Transform&>().apply(any<Vec3>()), Vec3);
  CALL(any<const Transform&>().pose(), Pose);
  CALL(any<const Transform&>().matrix(), Mat4);
  CALL(Transform::from_matrix(any<const Mat4&>()), Transform);
  CALL((any<const Transform&>() == any<const Transform&>()), bool);
}

void pin(Bounds*) {
  using Self = Bounds;
  static_assert(Layout<Self>::begins<FIELD(min, Vec3), FIELD(max, Vec3)>);
  CALL(any<const Bounds&>().empty(), bool);
  CALL(any<const Bounds&>().center(), Vec3);
  CALL(any<const Bounds&>().size(), Vec3);
  CALL(any<Bounds&>().include(any<Vec3>()), void);
  CALL(any<Bounds&>().include(any<const Bounds&>()), void);
  CALL(any<const Bounds&>().overlaps(any<const Bounds&>()), bool);
  CALL(any<const Bounds&>().transformed(any<const Mat4&>()), Bounds);
  CALL((any<const Bounds&>() == any<const Bounds&>()), bool);
}

void pin(Random*) {
  CALL((Random(any<std::uint64_t>())), Random);
  CALL((Random()), Random);
  CALL(any<Random&>().bits(), std::uint64_t);
  CALL(any<Random&>().uniform(), float);
  CALL(any<Random&>().range(any<float>(), any<float>()), float);
  CALL(any<Random&>().integer(any<int>(), any<int>()), int);
  CALL(any<Random&>().chance(any<float>()), bool);
  CALL(any<Random&>().in_box(any<Vec3>(), any<Vec3>()), Vec3);
  CALL(any<Random&>().in_sphere(any<float>()), Vec3);
  CALL(any<Random&>().in_sphere(), Vec3);
  CALL(any<Random&>().direction(), Vec3);
  CALL(any<Random&>().rotation(), Quat);
  CALL(any<Random&>().state(any<State&>()), void);
}

void pin(State*) {
  CALL(any<const State&>().restoring(), bool);
  OVERRIDABLE(State, restoring, bool() const);
}

void pin(StateField*) {
  using Self = StateField;
  static_assert(Layout<Self>::begins<FIELD(path, std::string), FIELD(value, std::string)>);
  CALL((any<const StateField&>() == any<const StateField&>()), bool);
}

void pin(Tag*) {
  HAS_TYPE(Tag::value, std::int64_t);
  CALL((Tag()), Tag);
  CALL((any<Tag>() == any<Tag>()), bool);
}

}  // namespace api_0_1
