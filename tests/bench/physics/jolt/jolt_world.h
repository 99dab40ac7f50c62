#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <tactus/core/error.h>
#include <tactus/core/math.h>

#include <memory>
#include <span>

namespace tactus::bench {

inline constexpr JPH::ObjectLayer static_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;
inline constexpr JPH::ObjectLayer ghost_layer = 2;  // Collides with nothing.

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

struct PairFilter : JPH::ObjectLayerPairFilter {
  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return a != ghost_layer && b != ghost_layer && (a == moving_layer || b == moving_layer);
  }
};

struct TreeFilter : JPH::ObjectVsBroadPhaseLayerFilter {
  bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
    return a == moving_layer || (a == static_layer && b.GetValue() == moving_layer);
  }
};

inline JPH::Ref<JPH::Shape> built(const JPH::ShapeSettings& settings) {
  const JPH::Shape::ShapeResult result = settings.Create();
  if (result.HasError()) fail("Jolt refused a shape: ", result.GetError().c_str());
  return result.Get();
}

inline JPH::Ref<JPH::Shape> jolt_mesh(std::span<const Vec3> points, std::span<const std::uint32_t> indices) {
  JPH::TriangleList triangles;
  const auto corner = [&](std::size_t i) { return to_jolt(points[indices[i]]); };
  for (std::size_t i = 0; i < indices.size(); i += 3) triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
  return built(JPH::MeshShapeSettings(triangles));
}

/// Call it before anything of Jolt's is made.
inline void start_jolt() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  static JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
}

/// An empty world with room for so many bodies.
class JoltWorld {
 public:
  JoltWorld(JPH::uint bodies, int rate, int threads) : dt_(1.0f / rate) {
    if (threads > 1) {
      // The calling thread works too.
      jobs_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
    } else {
      jobs_ = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    }
    layers_.MapObjectToBroadPhaseLayer(static_layer, JPH::BroadPhaseLayer(static_layer));
    layers_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(moving_layer));
    layers_.MapObjectToBroadPhaseLayer(ghost_layer, JPH::BroadPhaseLayer(moving_layer));
    system.Init(bodies, 0, 16 * bodies, 8 * bodies, layers_, tree_filter_, pair_filter_);
  }

  void step() {
    if (system.Update(dt_, 1, &memory_, jobs_.get()) != JPH::EPhysicsUpdateError::None) {
      fail("Jolt ran out of room for contacts");
    }
  }

 private:
  float dt_;
  JPH::TempAllocatorImpl memory_{256U << 20};
  std::unique_ptr<JPH::JobSystem> jobs_;
  JPH::BroadPhaseLayerInterfaceTable layers_{3, 2};
  TreeFilter tree_filter_;
  PairFilter pair_filter_;

 public:
  JPH::PhysicsSystem system;
};

}  // namespace tactus::bench
