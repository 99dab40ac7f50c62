// How much work each island gets. What a substep of length h leaves unsolved yields like a spring of stiffness m/h²,
// where m is the mass of the lighter body. So n times the substeps make an island n² times as stiff.

#include "physics/src/step/effort.h"

#include <cmath>

#include "core/internal/exact_math.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

constexpr float most_turn = 0.04f, most_loose_turn = 0.3f;  // Radians a substep.
constexpr float shortfall = 1.25f;          // An island may wish for this many times the substeps that it gets.
constexpr std::uint32_t deepest_doll = 12;  // A deeper chain is a rope.

int usual_substeps(const PhysicsSettings& settings) { return (settings.iterations + 1) / 2; }

// A few levels, so that islands can be packed. `wish` is the factor on the usual number.
std::uint16_t substeps_for(float wish, int usual) {
  constexpr std::array levels{1, 2, 3, 4, 6, 8, 12, 16};
  const auto is_enough = [&](int level) { return wish < shortfall * static_cast<float>(level); };
  return static_cast<std::uint16_t>(usual * *std::find_if(levels.begin(), levels.end() - 1, is_enough));
}

// An island as a stack of bodies of its mean size.
class Stack {
 public:
  Stack(const Demand& demand, float gravity) {
    if (gravity == 0 || demand.size == 0) return;
    const float size = demand.size / static_cast<float>(demand.bodies);
    // Bodies that have just been placed have no forces to go by. Its height tells the burden steadily, and its forces
    // tell a stack from a heap that lies along a hillside.
    burden_ = std::min((demand.highest - demand.lowest) / (4 * size), static_cast<float>(demand.bodies) / 2);
    if (4 * demand.unloaded <= demand.contacts || demand.joints > 0)
      burden_ = std::min(burden_, 3 * demand.load / (demand.mass * gravity));
    strain_ = burden_ * gravity / size;
  }

  // The factor on substeps of length `h` that keeps it from buckling. A column of n bodies buckles under its own weight
  // when n³·g·h² is about a body's height (Greenhill).
  [[nodiscard]] float against_buckling(float h) const {
    constexpr float safety = 10;
    return std::sqrt(safety * strain_) * burden_ * h;
  }

  // Twice as far as the give of its contacts tilts a block in a wide pyramid; radians.
  [[nodiscard]] float lean(float h) const { return std::min(4 * strain_ * h * h, 0.02f); }

 private:
  float burden_ = 0;  // What a body bears on average, in its own weights.
  float strain_ = 0;  // As in ContactDemand.
};

// The factor on the usual substeps that an island's fastest joint calls for.
float for_turning(const Demand& demand, const PhysicsSettings& settings, float h) {
  const bool loose = demand.is_ragdoll() || !settings.chains;
  return std::max(demand.spin, demand.whip) * h / (loose ? most_loose_turn : most_turn);
}

// A rope that swings in the air is solved exactly, so it has no give, and its substeps need only follow its motion.
std::uint16_t substeps_in_air(const Demand& demand, int usual, float dt) {
  constexpr float least_rate = 235, least_share = 0.39f;  // Two substeps at the defaults.
  const auto most = static_cast<float>(usual);
  const float rate = std::max(std::max(demand.spin / most_turn, demand.rope_rate) / shortfall, least_rate);
  return static_cast<std::uint16_t>(std::ceil(std::clamp(rate * dt, least_share * most, most)));
}

// The factor that its worst place calls for. The yields are shares of a body's size.
float for_worst_place(const Demand& demand, float h) {
  const float most_yield = demand.is_ragdoll() ? 0.1f : 0.002f;
  const float easy_ratio = demand.is_ragdoll() ? 50 : 4;
  return std::sqrt(std::max(demand.greatest_strain * h * h / most_yield, demand.mass_ratio / easy_ratio));
}

// The factor that its mean load calls for.
float for_load(const Demand& demand, float h, bool large) {
  constexpr float most_mean_yield = 0.004f;
  const float most_joint_yield = large ? 0.02f : 0.005f;
  const float mean_strain = demand.is_ragdoll() ? 0 : demand.strain / static_cast<float>(demand.contacts + 1);
  return std::sqrt(std::max(mean_strain * h * h / most_mean_yield, demand.joint_strain * h * h / most_joint_yield));
}

// No number of sweeps is enough for unlike masses, thin sheets or a towering column, and a stack that has just been
// placed has no forces to start from.
bool needs_exact_contacts(const Demand& demand, const PhysicsSettings& settings, float h, bool towering) {
  const bool thin = towering || demand.greatest_strain * h * h > 0.05f;
  const bool just_placed = demand.load == 0 && demand.unloaded > 4 && !demand.deep;
  const bool unlike = demand.mass_ratio >= (demand.strikes ? 3 : 8);
  // Where many more contacts bear a body than it needs, the active set takes too many rounds to choose among them.
  const bool affordable =
      demand.contacts <= (thin ? 256 : 48) && demand.near <= 2 * demand.bodies + 8 && demand.joints <= 200;
  return demand.contacts > 0 && (thin || just_placed || unlike) && affordable && !demand.is_ragdoll() &&
         (demand.joints == 0 || settings.chains);
}

}  // namespace

ContactDemand weigh_contact(ManifoldSlot& slot, const BodyData& a, const BodyData& b, float dt) {
  constexpr float least_approach = 0.02f;  // M/s. Anything slower is the stirring of bodies at rest.
  const Manifold& manifold = slot.manifold;
  const float size = b.dynamic() ? std::min(a.inner_radius, b.inner_radius) : a.inner_radius;
  const float lighter = b.dynamic() ? std::min(a.mass.kilograms, b.mass.kilograms) : a.mass.kilograms;
  ContactDemand demand{.load = (manifold.forces[0] + manifold.forces[1]) + (manifold.forces[2] + manifold.forces[3]),
                       .mass_ratio = b.dynamic() ? std::max(a.mass.kilograms, b.mass.kilograms) / lighter : 1,
                       .bounces = manifold.material.restitution > 0};
  demand.strain = demand.load / (lighter * size);
  demand.near = demand.load > 0 || manifold.least_gap() < 2 * contact_slop_share * size;
  demand.deep = manifold.least_gap() < -0.1f * size;
  slot.closing_speed = 0;
  if (demand.load > 0 && !demand.bounces) return demand;

  // The speeds are those before the kicks, since it is not yet known which of the two bodies will fall with its kick.
  const Vec3 normal = b.basis * manifold.normal;
  const float kick_a = glm::dot(normal, a.kick.whole), kick_b = glm::dot(normal, b.kick.whole);
  const float most_pull = positive_part(-kick_a) + positive_part(kick_b);
  const float closing = glm::dot(normal, b.motion.linear - a.motion.linear) + (kick_a - kick_b) +
                        glm::dot(b.motion.angular, glm::cross(b.basis * manifold.offset, normal));
  const Vec3 tilting = into(b.basis, glm::cross(normal, b.motion.angular - a.motion.angular));
  for (std::uint32_t k = 0; k < manifold.count; ++k) {
    const float speed = closing + glm::dot(tilting, manifold.points[k]);
    if (manifold.forces[k] > 0 || speed <= least_approach) continue;
    demand.strikes = demand.strikes || manifold.gaps[k] < (speed + most_pull) * dt + contact_slop_share * size;
    slot.closing_speed = std::max(slot.closing_speed, speed);
  }
  return demand;
}

// A ragdoll's masses are near enough to each other for the sweeps, until something pulls hard on it or parts it.
bool needs_exact_solve(const World& world, const Chain& chain, float dt) {
  constexpr float most_stretch = 0.01f;  // Of the size of a body.
  if (chain.size < 2 || !chain.narrow) return false;
  if (!chain.limp || chain.depth > deepest_doll || chain.mass > widest_ratio * chain.lightest) return true;
  const float h = dt / static_cast<float>(usual_substeps(world.settings));
  const auto joints = world.chains.joints_of(chain);
  return std::any_of(joints.begin(), joints.end(), [&](std::uint32_t joint) {
    const BodyData &a = world.bodies[world.joint_ends[joint].a], &b = world.bodies[world.joint_ends[joint].b];
    const float size_a = a.mass.moments.w, size_b = b.mass.moments.w;
    const float bearable = most_stretch * 10 * std::min(a.mass.kilograms * size_a, b.mass.kilograms * size_b) / (h * h);
    const JointFrames& frames = world.joints[joint].frames;
    const Vec3 gap = offset_between(a, b) + arm_of(a, frames.a) - arm_of(b, frames.b);
    const float widest_gap = std::min(size_a, size_b) / 2;
    return squared(world.loads[joint].force) > bearable * bearable || squared(gap) > widest_gap * widest_gap;
  });
}

float calming_inertia(const Chain& chain, float link_length, float link_mass, float dt) {
  // A step can follow a spread of `widest_spread` × dt at any likely speed, so it need be no more.
  constexpr float short_chain = 6, widest_spread = 100;
  constexpr float spread_share = 0.05f;
  const float rest = positive_part(static_cast<float>(chain.depth) - short_chain) * link_length;
  const float radius = chain.narrow ? std::min(spread_share * rest, widest_spread * dt) : 0;
  return link_mass * radius * radius;
}

float rope_rate(const World& world, const Chain& chain, std::uint32_t joint, float link_length, float whip) {
  const float calming = world.joint_ends[joint].calming_inertia;
  if (chain.depth <= deepest_doll || chain.closed || calming == 0) return unlimited;
  const JointSetup& setup = world.joints[joint];
  const BodyData &a = end_body(world, setup.a), &b = end_body(world, setup.b);
  const auto anchor_velocity = [](const BodyData& body, const Pose& frame) {
    return body.motion.linear + glm::cross(body.motion.angular, arm_of(body, frame));
  };
  const Vec3 velocity = anchor_velocity(a, setup.frames.a);
  const float tension = world.loads[joint].tension;
  // A heavy load may snap it straight, unless it is taut already: pulled about as hard as swinging that load would.
  const bool slack = tension * static_cast<float>(chain.depth) * link_length < chain.mass * squared(velocity) / 2;
  // A blow shows as anchors that part. And the tension must not call for more inertia than the links have anyway, or
  // they would lose energy whenever the substeps changed.
  const float parting = glm::distance(velocity, anchor_velocity(b, setup.frames.b)) / link_length;
  return std::max(std::max(parting, slack ? whip : 0) / most_turn, std::sqrt(2 * tension * link_length / calming));
}

Effort choose_effort(const Demand& demand, const PhysicsSettings& settings, float dt) {
  const auto usual = static_cast<std::uint16_t>(usual_substeps(settings));
  const std::uint32_t weight = demand.contacts + demand.joints;
  if (weight == 0) return {};
  if (demand.bodies == 1 && demand.joints == 0) {
    // The sweeps converge, so it needs no substeps.
    const auto sweeps =
        static_cast<std::uint16_t>(weight <= 2 && !(demand.strikes && demand.bounces) ? (usual + 1) / 2 : usual);
    return {.sweeps = sweeps,
            .landing_sweeps = demand.strikes ? sweeps : std::uint16_t{0},
            .alone = true,
            .touching = true};
  }

  // Only a small island can afford to be solved for its worst place. These are its weight times its factor.
  constexpr float affordable_for_worst = 1200, affordable_for_load = 30000, affordable_for_height = 20000;
  const float h = dt / static_cast<float>(usual);
  const bool small = weight <= 64, large = weight >= large_group;
  const float turning = for_turning(demand, settings, h);
  const float affordable = affordable_for_worst / static_cast<float>(weight);
  const auto within = [&](float factor, float budget, float most_for_any) {
    return std::min(factor, std::max(affordable, std::clamp(budget / static_cast<float>(weight), most_for_any, 6.0f)));
  };
  const Stack stack(demand, glm::length(settings.gravity));
  // An app that has lowered its rate has asked for speed, but a towering stack still needs short substeps.
  const bool hurried = dt >= 0.01f;
  const float for_420_a_second = std::min(84 * dt, 6.0f);  // At the usual five substeps.
  const float whole =
      std::max(within(for_load(demand, h, large), affordable_for_load, hurried ? 2 : 4),
               within(stack.against_buckling(h), affordable_for_height, hurried ? for_420_a_second : 2));
  const float wish = std::max(std::min(std::max(for_worst_place(demand, h), turning), affordable), whole);

  Effort effort{.substeps = substeps_for(wish, usual),
                .sweeps = 1,
                .jointed = demand.joints > 0,
                .touching = demand.contacts > 0};
  if (effort.jointed && demand.rope_rate < unlimited && !demand.driven && demand.near == 0 && !demand.strikes) {
    if (effort.substeps == usual) effort.substeps = substeps_in_air(demand, usual, dt);
    if (!effort.touching) effort.sweeps = 0;
  }
  effort.poses = effort.jointed ? effort.substeps : 1;
  if (large && whole < 2 && !effort.jointed) {
    // A large heap is never packed, so it needs no level. One that is far from its limits does with fewer than usual.
    effort.substeps = static_cast<std::uint16_t>(std::ceil(std::max(whole - 0.05f, 0.59f) * static_cast<float>(usual)));
  }
  // It could not afford what its height calls for.
  if (stack.against_buckling(effort.substep(dt)) > shortfall) effort.towering_lean = stack.lean(effort.substep(dt));
  // A large net needs its substeps for their stiffness, but while it hardly turns they can share one pose. That
  // leaves one pass to project its gaps, so it gets a substep more.
  const bool is_net = large && effort.jointed && !demand.driven && demand.chain_ratio == 1;
  if (is_net && demand.spin * dt < 0.1f) {
    effort.poses = 1;
    ++effort.substeps;
  }
  // Only friction is then left to the sweeps.
  if (needs_exact_contacts(demand, settings, h, effort.towering_lean > 0))
    effort.exact_substeps = substeps_for(std::min(wish, std::max(2.0f, turning)), usual);
  if (demand.strikes) effort.landing_sweeps = small && !demand.is_ragdoll() ? usual : 1;
  if (demand.strikes && demand.bounces) effort.rebound_rounds = small ? 16 : 1;
  effort.braces = demand.chain_ratio > widest_ratio && effort.rebound_rounds == 0;
  return effort;
}

}  // namespace tactus::sim
