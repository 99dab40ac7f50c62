#include "physics/src/collision/box_tree.h"

#include <gtest/gtest.h>
#include <tactus/core/random.h>

#include <map>
#include <set>

namespace tactus::test::box_trees {

using Boxes = std::map<std::uint32_t, Bounds>;

const std::vector<char> unread(20000);  // For casts to prefetch.

Bounds random_box(Random& random, Vec3 near, float spread) {
  const Vec3 corner = near + random.in_sphere(spread);
  return {corner, corner + random.in_box(Vec3(0), Vec3(3))};
}

/// Where a ray enters a box, by the slab test in doubles.
std::optional<double> entry_of(const Bounds& box, glm::dvec3 origin, glm::dvec3 direction) {
  const glm::dvec3 low = (glm::dvec3(box.min) - origin) / direction, high = (glm::dvec3(box.max) - origin) / direction;
  const glm::dvec3 in = glm::min(low, high), out = glm::max(low, high);
  const double entry = std::max({in.x, in.y, in.z, 0.0});
  return entry <= std::min({out.x, out.y, out.z}) ? std::optional(entry) : std::nullopt;
}

void expect_like_a_list(const sim::BoxTree& tree, const Boxes& boxes, Random& random) {
  const Bounds query = sim::grown(random_box(random, Vec3(0), 20), 2);
  std::multiset<std::uint32_t> found, wanted;
  tree.visit(query, [&](std::uint32_t id) { found.insert(id); });
  for (const auto& [id, box] : boxes) {
    if (box.overlaps(query)) wanted.insert(id);
  }
  ASSERT_EQ(found, wanted);

  const Vec3 origin = random.direction() * 40.0f, direction = glm::normalize(random.in_sphere(10) - origin);
  double first = 100;
  for (const auto& [id, box] : boxes) first = std::min(first, entry_of(box, origin, direction).value_or(100));
  float reach = 100;
  tree.cast({{origin, origin}, direction}, reach, unread.data(), [&](std::uint32_t id) {
    reach = std::min(reach, static_cast<float>(entry_of(boxes.at(id), origin, direction).value_or(100)));
  });
  ASSERT_EQ(reach, static_cast<float>(first));
}

TEST(BoxTree, FindsWhatAListWouldAsItemsComeMoveAndGo) {
  Random random(1);
  sim::BoxTree tree;
  Boxes boxes;
  for (int round = 0; round < 6000 && !HasFatalFailure(); ++round) {
    const auto id = static_cast<std::uint32_t>(random.range(0.0f, 400.0f));
    const bool emptying = round / 1500 == 2;
    if (!boxes.contains(id)) {
      if (!emptying) tree.insert(id, boxes[id] = random_box(random, Vec3(0), 20));
    } else if (emptying || round % 4 == 0) {
      tree.erase(id);
      boxes.erase(id);
    } else {
      boxes[id] = random_box(random, boxes[id].min, round % 4 == 1 ? 10 : 0.3f);
      tree.move(id, boxes[id]);
    }
    if (round % 5 == 0) expect_like_a_list(tree, boxes, random);
  }
}

// Unbalanced, these would be thousands of levels deep and overflow the stack of a search.
TEST(BoxTree, StaysShallowWhenItemsComeInOrderOrAllInOnePlace) {
  for (const float spacing : {1.0f, 0.0f}) {
    sim::BoxTree tree;
    constexpr std::uint32_t count = 20000;
    for (std::uint32_t id = 0; id < count; ++id)
      tree.insert(id, {Vec3(id * spacing, 0, 0), Vec3(id * spacing + 1, 1, 1)});
    std::uint32_t visited = 0, met = 0;
    tree.visit({Vec3(-1), Vec3(count)}, [&](std::uint32_t) { ++visited; });
    tree.cast({{Vec3(count + 1, 0.5f, 0.5f), Vec3(count + 1, 0.5f, 0.5f)}, {-1, 0, 0}}, 1e6f, unread.data(),
              [&](std::uint32_t) { ++met; });
    EXPECT_EQ(visited, count);
    EXPECT_EQ(met, count);
  }
}

}  // namespace tactus::test::box_trees
