#pragma once

#include <tactus/core/id.h>
#include <tactus/core/tag.h>
#include <tactus/physics/body.h>
#include <tactus/physics/character.h>
#include <tactus/render/camera.h>
#include <tactus/render/light.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include <optional>
#include <string>

namespace tactus {

/// What a node is made from. Name only the fields that you need, in this order.
struct NodeDef {
  std::string name{};             ///< For `find`, dumps and messages. It need not be unique.
  NodeId parent{};                ///< By default none.
  Vec3 position{0};               ///< In the parent's space; metres.
  Quat rotation{1, 0, 0, 0};      ///< In the parent's space.
  Vec3 scale{1};                  ///< Scales its mesh, its collider and its children.
  Mesh mesh{};                    ///< What is drawn.
  Material material{};            ///< How it is drawn.
  Vec4 tint{1};                   ///< Multiplies the material's colour. Nodes that differ only in this draw together.
  std::optional<BodyDef> body{};  ///< Makes it physical. With no shape given, it gets one that matches the mesh.
  std::optional<CharacterDef> character{};  ///< Makes it a walking capsule, in place of a body.
  std::optional<Light> light{};             ///< A light that shines along its -Z.
  std::optional<Camera> camera{};           ///< A lens that Visuals::look_through can use.
  Tag tag{};                                ///< Your own label, which contacts and hits report.
  bool visible = true;                      ///< Whether it and its children are drawn. A hidden body still collides.
};

/// What stays the same when a node gets another parent.
enum class Keep {
  world,  ///< Where it is in the world.
  local,  ///< Its position, rotation and scale, now in the new parent's space.
};

/// The shape that a body of this kind gets from a mesh: the exact one for a box, sphere, capsule, cylinder or cone, a
/// 10 cm slab under a plane, a hull for the other convex forms, and otherwise its triangles or, if dynamic, their hull.
Shape shape_of(const Mesh& mesh, BodyKind kind);

/// The triangles of height_field_shape, smoothly shaded, with UVs from 0 to 1 across the whole.
Mesh height_field_mesh(const HeightFieldDef& def);

}  // namespace tactus
