#include "tests/bench/physics/quality.h"

#include <cmath>
#include <set>

#include "tests/bench/physics/rounded_hull.h"

namespace tactus::bench {
namespace {

struct Piece {
  const RoundedHull* hull;
  int body;
};

bool counts(const BodySpec& body) { return body.mass > 0 && !body.can_sleep; }

/// How deep each body is in any other that it should collide with.
std::vector<double> penetrations(const PhysicsScene& scene, const std::vector<std::optional<Pose>>& poses) {
  std::vector<std::vector<RoundedHull>> shapes(scene.shapes.size());
  std::transform(scene.shapes.begin(), scene.shapes.end(), shapes.begin(), rounded_hulls);
  std::vector<Piece> pieces;
  std::vector<Bounds> boxes;
  for (int i = 0; i < std::ssize(poses); ++i) {
    const std::optional<Pose>& pose = poses[i];
    if (!pose || scene.bodies[i].can_sleep || !scene.bodies[i].collides) continue;
    for (const RoundedHull& hull : shapes[scene.bodies[i].shape]) {
      pieces.push_back({&hull, i});
      boxes.push_back(hull.placed(*pose).bounds());
    }
  }
  std::set<std::pair<int, int>> joined;
  for (const JointSpec& joint : scene.joints) joined.insert(std::minmax(joint.a, joint.b));

  std::vector<double> depths(poses.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const int a = pieces[i].body;
    if (!counts(scene.bodies[a])) continue;
    const RoundedHull here = pieces[i].hull->placed(*poses[a]);
    for (std::size_t k = 0; k < pieces.size(); ++k) {
      if (!boxes[i].overlaps(boxes[k])) continue;
      const int b = pieces[k].body;
      if (a == b || (b < a && counts(scene.bodies[b])) || joined.contains(std::minmax(a, b))) continue;
      const double depth = penetration_depth(here, pieces[k].hull->placed(*poses[b]));
      for (const int body : {a, b}) depths[body] = std::max(depths[body], depth);
    }
  }
  return depths;
}

}  // namespace

Quality judge(const PhysicsScene& scene, PhysicsEngine& engine) {
  Quality quality;
  std::vector<std::optional<Pose>> poses;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const Pose pose = engine.pose(i);
    const bool finite = std::isfinite(glm::length(pose.position) + glm::length(pose.rotation));
    const bool lost = scene.bodies[i].mass > 0 && (!finite || pose.position.y < scene.lost_below);
    poses.push_back(lost ? std::nullopt : std::optional(pose));
    quality.lost += lost ? 1 : 0;
  }

  const std::vector<double> depths = penetrations(scene, poses);
  int bodies = 0;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (!poses[i] || !counts(scene.bodies[i])) continue;
    ++bodies;
    const Vec3 move = poses[i]->position - scene.bodies[i].pose.position;
    quality.mean_penetration += depths[i];
    quality.mean_height += poses[i]->position.y;
    quality.deepest_penetration = std::max(quality.deepest_penetration, depths[i]);
    quality.farthest_drop = std::max<double>(quality.farthest_drop, -move.y);
    quality.farthest_shift = std::max<double>(quality.farthest_shift, std::hypot(move.x, move.z));
  }
  quality.mean_penetration /= std::max(bodies, 1);
  quality.mean_height /= std::max(bodies, 1);

  int joints = 0;
  for (const JointSpec& joint : scene.joints) {
    if (!poses[joint.a] || (joint.b >= 0 && !poses[joint.b])) continue;
    ++joints;
    const auto anchor_on = [&](int body) {
      const Vec3 start = joint.frame.position;
      return body < 0 ? start : poses[body]->apply(inverse(scene.bodies[body].pose).apply(start));
    };
    const double gap = glm::distance(anchor_on(joint.a), anchor_on(joint.b));
    quality.mean_joint_gap += gap;
    quality.widest_joint_gap = std::max(quality.widest_joint_gap, gap);
  }
  quality.mean_joint_gap /= std::max(joints, 1);
  return quality;
}

}  // namespace tactus::bench
