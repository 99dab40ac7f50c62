#pragma once

// The ground that derby is played on. Blue defends the goal at +Z, and orange the one at -Z.

#include <tactus/tactus.h>

#include <algorithm>
#include <array>

namespace derby {

using namespace tactus;
using namespace std::chrono_literals;

enum class Team : std::uint8_t { blue, orange };
enum class Kind : std::uint8_t { ball, car, crate, water, wall };

inline constexpr std::array teams{Team::blue, Team::orange};
inline constexpr Vec3 up{0, 1, 0};
inline constexpr Vec3 arena_size{56, 16, 84};
inline constexpr Vec3 goal_size{16, 6, 6};
inline constexpr float goal_line = arena_size.z / 2;
inline constexpr float pond_x = 17;
inline constexpr float pond_radius = 7;

inline Vec3 color_of(Team team) { return rgb(team == Team::blue ? 0x1f8fff : 0xff7a1a); }
inline std::string name_of(Team team) { return team == Team::blue ? "Blue" : "Orange"; }
/// The sign of Z in a team's own half.
inline float side_of(Team team) { return team == Team::blue ? 1 : -1; }
/// Takes blue's half of the arena to a team's.
inline Quat turn_to(Team team) { return team == Team::blue ? no_rotation : Quat(0, 0, 1, 0); }

/// Level, but for a pond at each side and banks along the walls, which roll the ball back into play.
inline float ground_height(float x, float z) {
  const float pond = glm::smoothstep(pond_radius, 2.0f, glm::length(Vec2(std::abs(x) - pond_x, z)));
  const float side = std::max(std::abs(x) - (arena_size.x / 2 - 4), 0.0f);
  const float end = std::clamp(std::abs(z) - (goal_line - 4), 0.0f, 4.0f) * glm::smoothstep(8.0f, 14.0f, std::abs(x));
  return 0.09f * (side * side + end * end) - 1.1f * pond;
}

inline bool is_in_arena(Vec3 point) {
  const Vec3 reach = glm::abs(point);
  const bool in_goal = reach.x < goal_size.x / 2 && point.y < goal_size.y && reach.z < goal_line + goal_size.z;
  const bool on_pitch = reach.x < arena_size.x / 2 && point.y < arena_size.y && reach.z < goal_line;
  return (in_goal || on_pitch) && point.y > ground_height(point.x, point.z) - 0.3f;
}

inline void add_pitch(Scene& scene) {
  HeightFieldDef field{.columns = 57, .rows = 97};
  for (int z = -field.rows / 2; z <= field.rows / 2; ++z) {
    for (int x = -field.columns / 2; x <= field.columns / 2; ++x) {
      field.heights.push_back(ground_height(static_cast<float>(x), static_cast<float>(z)));
    }
  }
  const Texture grass{.image = load_image(asset_path("pitch.png")), .sampler = {Wrap::clamp, Wrap::clamp}};
  scene.add({.name = "pitch",
             .mesh = height_field_mesh(field),
             .material = material({.color = Vec3(1), .roughness = 0.9f, .color_texture = grass}),
             .body = static_body({.shape = height_field_shape(field), .surface = {.friction = 0.8f}})});
}

/// A team's half: its goal and walls, a side wall, a ramp and a pond. The other half is the same, turned round.
inline void add_half(Scene& scene, Team team) {
  const NodeId half = scene.add({.name = name_of(team), .rotation = turn_to(team)});
  const Material glow = material({.color = color_of(team), .emissive = color_of(team) * 1.6f});
  const Material board = material({.color = rgb(0x232a38), .roughness = 0.35f});
  const Material net = material({.color = color_of(team), .opacity = 0.3f, .emissive = color_of(team) * 0.4f});
  const auto show = [&](Vec3 middle, Vec3 size, const Material& look, Quat turn = no_rotation) {
    scene.add({.parent = half, .position = middle, .rotation = turn, .mesh = box(size), .material = look});
  };
  // Thick and unseen, up to the roof. Its inner face is at `foot`, and looks along -Z.
  const auto wall = [&](Vec3 foot, float width, float yaw, bool boarded) {
    const Quat turn = rotation_about(up, yaw);
    const BodyDef solid{.shape = box_shape({width, 24, 8}), .surface = {.friction = 0.1f}};
    scene.add({.name = "wall",
               .parent = half,
               .position = foot + turn * Vec3(0, 12, 4),
               .rotation = turn,
               .body = static_body(solid),
               .tag = Kind::wall});
    if (!boarded) return;
    show(foot + turn * Vec3(0, 3.4f, 0.2f), {width, 2.8f, 0.4f}, board, turn);
    show(foot + turn * Vec3(0, 4.9f, 0.2f), {width, 0.2f, 0.5f}, glow, turn);
  };
  const float flank = (arena_size.x - goal_size.x) / 2;
  for (const float side : {-1.0f, 1.0f}) {
    wall({side * (goal_size.x + flank) / 2, -2, goal_line}, flank, 0, true);
    wall({side * arena_size.x / 2, -2, goal_line / 2}, goal_line, side * pi / 2, true);
    wall({side * (arena_size.x / 2 - 4), -2, goal_line - 4}, 11.4f, side * pi / 4, true);
    show({side * (goal_size.x + 0.4f) / 2, goal_size.y / 2, goal_line}, {0.5f, goal_size.y, 0.5f}, glow);
    show(Vec3(side * goal_size.x, goal_size.y, 2 * goal_line + goal_size.z) / 2.0f, {0.1f, goal_size.y, goal_size.z},
         net);
  }
  wall({0, goal_size.y, goal_line}, goal_size.x, 0, false);
  wall({0, -2, goal_line + goal_size.z}, goal_size.x + 8, 0, false);
  show({0, goal_size.y + 0.2f, goal_line}, {goal_size.x + 0.9f, 0.5f, 0.5f}, glow);
  show({0, goal_size.y / 2, goal_line + goal_size.z}, {goal_size.x, goal_size.y, 0.1f}, net);

  scene.add({.name = "ramp",
             .parent = half,
             .position = {pond_x, 0.9f, pond_radius + 5},
             .mesh = wedge({6, 1.8f, 8}),
             .material = material({.color = color_of(team) * 0.55f, .roughness = 0.8f}),
             .body = static_body({.surface = {.friction = 0.8f}})});
  scene.add_water({.position = {side_of(team) * pond_x, -1.15f, 0},
                   .size = {2 * pond_radius, 2, 2 * pond_radius},
                   .drag = 0.8f,
                   .form_drag = 0.1f,
                   .material = material({.color = rgb(0x0a8fc4), .opacity = 0.8f, .roughness = 0.25f}),
                   .tag = Kind::water});
}

/// Stands with a crowd, and floodlights. They are only shown, so they cost a step nothing.
inline void add_stands(Visuals& visuals) {
  Random random(7);
  const Material concrete = material({.color = rgb(0x4b5468)});
  const Material white = material({.color = Vec3(1), .casts_shadow = false});
  visuals.add({.position = {0, -1.3f, 0}, .mesh = plane({900, 900}), .material = material({.color = rgb(0x27402f)})});
  for (const Team team : teams) {
    const DecorId half = visuals.add({.rotation = turn_to(team)});
    const auto stand = [&](float yaw, float distance, int seats) {
      const DecorId block = visuals.add({.parent = half, .rotation = rotation_about(up, yaw)});
      for (int row = 0; row < 6; ++row) {
        const Vec3 tier(0, 1.5 + 1.1 * row, distance + 1.6 * row);
        const Mesh step = box(Vec3(seats + 1, 10, 1.6));
        visuals.add({.parent = block, .position = tier - 4.0f * up, .mesh = step, .material = concrete});
        for (int seat = -seats / 2; seat <= seats / 2; ++seat) {
          if (random.chance(0.25f)) continue;
          const Vec3 shirt = random.chance(0.3f) ? Vec3(0.8f) : color_of(team);
          const Vec3 place = tier + Vec3(seat, random.range(1.3f, 1.6f), 0);
          visuals.add({.parent = block,
                       .position = place,
                       .mesh = box({0.6f, 1, 0.45f}),
                       .material = white,
                       .tint = {shirt, 1}});
        }
      }
    };
    stand(pi / 2, arena_size.x / 2 + 2.5f, 80);
    stand(0, goal_line + goal_size.z + 2, 56);
    for (const float side : {-1.0f, 1.0f}) {
      const Vec3 top(side * 33, 22, 46);
      visuals.add({.parent = half, .position = top - 12.0f * up, .mesh = cylinder(0.35f, 24), .material = concrete});
      visuals.add({.parent = half,
                   .position = top,
                   .rotation = looking_along(-top),
                   .mesh = box({6, 3, 0.8f}),
                   .material = material({.emissive = {3, 2.8f, 2.3f}})});
    }
  }
}

inline void add_arena(Scene& scene) {
  add_pitch(scene);
  for (const Team team : teams) add_half(scene, team);
  scene.add(
      {.name = "roof", .position = {0, arena_size.y + 4, 0}, .body = static_body({.shape = box_shape({80, 8, 110})})});
  add_stands(scene.visuals());
  scene.visuals().set_environment({.background = Sky{.zenith = {0.07f, 0.2f, 0.55f}, .horizon = {0.95f, 0.72f, 0.55f}},
                                   .sun = {.direction = {0.45f, -0.62f, -0.4f}, .shadow_distance = 90},
                                   .fog = {.density = 0.002f}});
}

}  // namespace derby
