#pragma once

#include <tactus/physics/joint.h>

#include <array>
#include <span>
#include <string_view>

namespace tactus::sim {

/// JointAxis as an index.
inline constexpr int first_angular_axis = 3;
inline constexpr int distance_axis = 6;
inline constexpr int cone_axis = 7;
inline constexpr int axis_count = 8;
inline constexpr std::array<std::string_view, axis_count> axis_names = {"x",       "y",       "z",        "about_x",
                                                                        "about_y", "about_z", "distance", "cone"};

inline int count_chosen(Axes axes) { return (axes.x ? 1 : 0) + (axes.y ? 1 : 0) + (axes.z ? 1 : 0); }
inline bool is_free(const Limit& limit) { return limit.min == -unlimited && limit.max == unlimited; }
inline bool is_hard(const Limit& limit) { return limit.stiffness == 0; }
inline bool is_locked(const Limit& limit) { return limit.min == limit.max && is_hard(limit); }

enum class RowKind : std::uint8_t {
  lock,
  closed_lock,  ///< Stands for a distance or a cone of nothing, which has no direction of its own to push in.
  speed_motor,
  position_motor,
  soft_limit,
  stop,     ///< A hard limit.
  contact,  ///< Never a joint's.
};

constexpr bool is_lock(RowKind kind) { return kind <= RowKind::closed_lock; }
constexpr bool is_motor(RowKind kind) { return kind == RowKind::speed_motor || kind == RowKind::position_motor; }
/// Whether the row holds a position, so that its error is projected out.
constexpr bool is_rigid(RowKind kind) { return is_lock(kind) || kind >= RowKind::stop; }

/// Which rows a joint has, without their numbers. Joints of one form run the same code, so they can share lanes.
struct JointForm {
  struct Row {
    RowKind kind = RowKind::lock;
    std::uint8_t axis = 0;

    bool operator==(const Row&) const = default;
  };

  std::array<Row, std::size_t{2} * axis_count> rows{};  ///< Locks, then motors and soft limits, then stops.
  std::uint8_t row_count = 0;
  std::uint8_t lock_count = 0;
  /// Rotation is split into a twist about this axis, which may be any number of turns, and a swing of it.
  std::uint8_t twist_axis = 0;
  Axes distance_axes{};
  bool whole_cone = false;    ///< The cone is the whole turn, not only the swing.
  bool pinned = false;        ///< Its first three locks hold the anchors together.
  bool counts_turns = false;  ///< Even if no row looks at the twist.
  bool rigid = false;         ///< It holds its bodies at a distance, as opposed to only springing or turning them.
  bool driven = false;        ///< It has a motor or a spring.
  bool limp = false;          ///< It is pinned, turns between limits, and is not driven: a ragdoll's.

  [[nodiscard]] std::span<const Row> used_rows() const { return std::span(rows).first(row_count); }

  /// Whether the frames' rotations matter, which for a ball joint they do not.
  [[nodiscard]] bool turns() const { return !pinned || row_count > 3 || counts_turns; }

  /// A speed motor on an axis of the swing drives a spin about that axis of B's frame, and has no position.
  [[nodiscard]] bool only_spins(RowKind kind, int axis) const {
    const int about = axis - first_angular_axis;
    return kind == RowKind::speed_motor && about >= 0 && about < 3 && about != twist_axis;
  }

  bool operator==(const JointForm&) const = default;
};

JointForm form_of(const JointDef& def);

}  // namespace tactus::sim
