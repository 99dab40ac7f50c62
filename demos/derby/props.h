#pragma once

// What stands about the pitch to be knocked over: stacks of crates, and dummies that get up again.

#include <vector>

#include "arena.h"

namespace derby {

class Props {
 public:
  void add(Scene& scene) {
    const Model dummy = load_model(asset_path("dummy.glb"));
    const Material wood = material({.color = Vec3(1), .color_texture = {load_image(asset_path("crate.png"))}});
    for (const Team team : teams) {
      for (const Vec3 place : {Vec3(-1.3f, 0.6f, 0), Vec3(0, 0.6f, 0), Vec3(1.3f, 0.6f, 0), Vec3(-0.65f, 1.8f, 0),
                               Vec3(0.65f, 1.8f, 0), Vec3(0, 3, 0)}) {
        const Vec3 home = turn_to(team) * (Vec3(-14, 0, 17) + place);
        crates_.push_back({scene.add({.name = "crate",
                                      .mesh = box(Vec3(1.2f)),
                                      .material = wood,
                                      .body = dynamic_body(40),
                                      .tag = Kind::crate}),
                           {home, no_rotation}});
      }
      for (const Vec3 place : {Vec3(-7, 0, 9), Vec3(11, 0, 33)}) {
        const Vec3 home = turn_to(team) * place;
        dummies_.push_back({scene.place(dummy, {.scale = Vec3(1.35f)}), {home, looking_along(home)}});
      }
    }
    put_back(scene);
  }

  void put_back(Scene& scene) {
    for (const auto& [crate, home] : crates_) {
      scene.teleport(crate, home.position, home.rotation);
      scene.body(crate).set_linear_velocity(Vec3(0));
      scene.body(crate).set_angular_velocity(Vec3(0));
    }
    for (const auto& [dummy, home] : dummies_) {
      if (scene.has_ragdoll(dummy)) scene.ragdoll(dummy).recover({.time = 0s, .moves_root = false});
      scene.teleport(dummy, home.position, home.rotation);
    }
    play(scene, "idle");
  }

  void play(Scene& scene, const std::string& clip) const {
    for (const Prop& dummy : dummies_) scene.play(dummy.node, {.clip = clip, .fade = 300ms});
  }

  /// A dummy has no body until something is about to hit it.
  void step(Scene& scene) const {
    for (const Prop& each : dummies_) {
      if (scene.has_ragdoll(each.node)) {
        Ragdoll ragdoll = scene.ragdoll(each.node);
        if (ragdoll.at_rest() && has_room_to_stand(scene, ragdoll.position())) ragdoll.recover({.time = 900ms});
        continue;
      }
      for (const BodyRef& near : scene.overlap(reach_, {scene.position(each.node) + up})) {
        const Vec3 velocity = scene.body(near.node).linear_velocity();
        if (glm::length(velocity) < 2) continue;
        scene.add_ragdoll(each.node, {.mass = 60, .velocity = velocity * 0.6f + up * (0.25f * glm::length(velocity))});
        break;
      }
    }
  }

  /// The crates, and the parts of the dummies that have fallen.
  [[nodiscard]] std::vector<NodeId> bodies(const Scene& scene) const {
    std::vector<NodeId> all;
    for (const Prop& crate : crates_) all.push_back(crate.node);
    for (const Prop& dummy : dummies_) {
      if (scene.has_ragdoll(dummy.node)) std::ranges::copy(scene.ragdoll(dummy.node).parts(), std::back_inserter(all));
    }
    return all;
  }

 private:
  struct Prop {
    NodeId node;
    Pose home;
  };

  /// One that got up beside a wall would have its arm in that.
  [[nodiscard]] bool has_room_to_stand(const Scene& scene, Vec3 at) const {
    const auto is_wall = [](const BodyRef& near) { return near.tag == Kind::wall; };
    return at.y < ground_height(at.x, at.z) + 0.5f && std::ranges::none_of(scene.overlap(span_, {at + up}), is_wall);
  }

  Shape span_ = sphere_shape(1.8f);
  Shape reach_ = sphere_shape(0.8f);
  std::vector<Prop> crates_;  // Only `setup` changes these, so they are not state.
  std::vector<Prop> dummies_;
};

}  // namespace derby
