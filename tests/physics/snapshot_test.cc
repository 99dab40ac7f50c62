#include <tactus/core/random.h>

#include <filesystem>
#include <set>

#include "core/internal/state_fields.h"
#include "core/internal/workers.h"
#include "physics/src/world/fields.h"
#include "tests/physics/rig.h"

namespace tactus::test::snapshots {

// Makes random changes of every kind. It is a plain value, so that a copy can go with a snapshot.
class Meddler {
 public:
  explicit Meddler(std::uint64_t seed) : random_(seed) {}

  void populate(Rig& rig, int count) {
    rig.put(static_body({.shape = sheet_shape(8, 12, [](float x, float z) { return 0.05f * (x * x + z * z); })}),
            Vec3(0));
    for (int i = 0; i < count; ++i) add_body(rig);
  }

  void meddle(Rig& rig) {
    std::erase_if(bodies_, [&](BodyId id) { return !rig.contains(id); });
    std::erase_if(joints_, [&](JointId id) { return !rig.contains(id); });
    if (bodies_.size() < 4 || random_.chance(0.1f)) return add_body(rig);
    Body body = rig.body(pick(bodies_));
    const Vec3 vector = random_.in_sphere(3);
    const bool coin = random_.chance(0.5f);
    switch (random_.integer(0, 27)) {
      case 0:
      case 1: return rig.remove(body.id());
      case 2: return rig.teleport(body.id(), place());
      case 3: return rig.set_shape(body.id(), pick(shapes_));
      case 4:
        return body.set_kind(random_.chance(0.6f) ? BodyKind::dynamic : (coin ? BodyKind::kinematic : BodyKind::fixed));
      case 5: return body.set_mass(coin ? 0.2f : 30);
      case 6: return body.set_center_of_mass(vector * 0.03f);
      case 7: return body.set_surface({.friction = 0.9f, .rolling_friction = 0.02f, .restitution = coin ? 0.7f : 0});
      case 8: return body.set_trigger(coin && random_.chance(0.5f));
      case 9: return body.set_filter({.collides_with = coin ? Layers::all() : Layers::numbered(1)});
      case 10: return body.apply_force(vector * 50.0f, at(body));
      case 11: return body.set_locks({.z = coin}, {.x = coin});
      case 12: return rig.set_ignored(body.id(), pick(bodies_), random_.chance(0.7f));
      case 13:
        if (body.kind() == BodyKind::kinematic)
          rig.move_kinematic(body.id(), {at(body) + vector * 0.02f, body.pose().rotation});
        return;
      case 14:
        if (!joints_.empty())
          coin ? rig.remove_joint(pick(joints_)) : rig.joint(pick(joints_)).set_target_speed(vector.x);
        return;
      case 15:
      case 16: return add_joint(rig, body);
      case 17: return rig.set_gravity(Vec3(0, -standard_gravity, 0) + vector * 0.2f);
      case 18:
        return body.set_inertia(coin ? std::optional(glm::abs(vector) + 0.1f) : std::nullopt, random_.rotation());
      case 19:
        body.set_continuous(coin);
        body.set_damping(0.1f, 0.2f);
        return body.set_gravity_factor(1 + vector.x / 6);
      case 20:
        if (body.kind() != BodyKind::fixed) coin ? body.set_linear_velocity(vector) : body.set_angular_velocity(vector);
        return;
      case 21:
        if (!joints_.empty()) rig.joint(pick(joints_)).set_limit({0, coin ? 0 : std::abs(vector.x)});
        return;
      case 22:
        if (!joints_.empty()) rig.joint(pick(joints_)).set_motor({.position = std::abs(vector.x), .max_force = 20});
        return;
      case 23:
      case 24: return direct_character(rig, body, vector);
      default:
        rig.set_impulse_fraction(coin ? 0.3f : 0);
        body.apply_impulse(vector * body.mass() * (random_.chance(0.2f) ? 20.0f : 1.0f), at(body));
        return rig.set_impulse_fraction(0);
    }
  }

  // Quiet spells let bodies fall asleep.
  void advance(Rig& rig) {
    if (++steps_ % 200 < 90 && random_.chance(0.7f)) meddle(rig);
  }

 private:
  template <class T>
  T pick(const std::vector<T>& items) {
    return items[random_.integer(0, static_cast<int>(items.size()) - 1)];
  }

  Pose place() { return {random_.in_box({-2.5f, 0.6f, -2.5f}, {2.5f, 3, 2.5f}), random_.rotation()}; }

  void add_body(Rig& rig) {
    const BodyDef def =
        dynamic_body(1, {.shape = pick(shapes_), .surface = {.rolling_friction = 0.05f, .spinning_friction = 0.05f}});
    bodies_.push_back(rig.add(def, place()));
  }

  void direct_character(Rig& rig, const Body& body, Vec3 vector) {
    if (!rig.contains(character_)) character_ = Characters::add(rig, {.mass = 10}, place());
    Character hero = Characters::get(rig, character_);
    hero.walk({vector.x, 0, vector.z});
    if (vector.y > 1) hero.jump(3);
    vector.y < -1 ? hero.grab(body.id()) : hero.release();
  }

  void add_joint(Rig& rig, const Body& body) {
    const BodyId other = random_.chance(0.2f) ? BodyId{} : pick(bodies_);
    if (other == body.id()) return;
    const Vec3 anchor = at(body), axis = random_.direction(), far = other ? rig.pose(other).position : Vec3(0, 4, 0);
    const JointOptions options{.break_force = random_.chance(0.5f) ? 150 : unlimited, .collide = random_.chance(0.3f)};
    const Motor motor{.speed = 1, .max_force = 5};
    const std::vector<JointDef> defs = {
        fixed_joint({.options = options}),
        ball_joint({anchor, options}),
        hinge_joint({anchor, axis, {-1, 1}, motor, options}),
        slider_joint({anchor, axis, {-1, 1}, motor, options}),
        cone_twist_joint({.anchor = anchor, .axis = axis, .options = options}),
        distance_joint({.anchor_a = anchor, .anchor_b = far, .options = options}),
        spring_joint({.anchor_a = anchor, .anchor_b = far, .options = options}),
        six_axis_joint({.anchor = anchor, .distance = {{true, true, true}, {0, 1, 50}}, .options = options})};
    joints_.push_back(rig.add_joint(body.id(), other, pick(defs)));
  }

  Random random_;
  std::vector<Shape> shapes_ = solid_shapes(0.7f);
  std::vector<BodyId> bodies_;
  std::vector<JointId> joints_;
  BodyId character_;
  int steps_ = 0;
};

// The state, and all that the step reported.
Hash outcome(const Rig& rig) {
  Hasher hasher;
  rig.hash(hasher);
  for (const MovedBody& moved : rig.moved()) hasher.add(moved.pose);
  for (const Contact& contact : rig.contacts()) {
    hasher.add(contact.phase);
    hasher.add(std::array{contact.a, contact.b});
    hasher.add(std::array{contact.point, contact.normal, Vec3(contact.impulse, contact.approach_speed, 0)});
  }
  for (const TriggerEvent& event : rig.triggers()) {
    hasher.add(event.phase);
    hasher.add(std::array{event.trigger, event.other});
  }
  for (const BrokenJoint& broken : rig.broken_joints()) hasher.add(broken.joint);
  for (const DisabledBody& disabled : rig.disabled_bodies()) hasher.add(disabled.body);
  hasher.add(rig.counts());
  return hasher.finish();
}

StateFunction names_of(PhysicsWorld::Snapshot& snapshot, KnownAssets& shapes) {
  return [&](State& state) {
    NamedFields fields(state, shapes);
    snapshot.state(fields, [](NodeId node) { return concat("node ", node.index); });
  };
}

std::vector<StateField> fields_of(const Rig& rig) {
  PhysicsWorld::Snapshot snapshot = rig.save();
  KnownAssets shapes;
  return list_state(names_of(snapshot, shapes));
}

Bytes write(const Rig& rig, KnownAssets& shapes) {
  PhysicsWorld::Snapshot snapshot = rig.save();
  Bytes bytes;
  save_state(names_of(snapshot, shapes), bytes);
  return bytes;
}

PhysicsWorld::Snapshot read(const Bytes& bytes, KnownAssets& shapes) {
  PhysicsWorld::Snapshot snapshot;
  restore_state(names_of(snapshot, shapes), bytes);
  return snapshot;
}

const PhysicsSettings small_world{.bounds = {Vec3(-20), Vec3(20)}};

// R1
TEST(Snapshot, TakenMidContactGivesTheSameHundredSteps) {
  Rig rig({}, 60);
  Meddler(1).populate(rig, 50);
  rig.run(100 * rig.dt);
  ASSERT_GT(rig.counts().contacts, 40U);
  const PhysicsWorld::Snapshot snapshot = rig.save();
  std::vector<Hash> hashes;
  rig.run(100 * rig.dt, [&] { hashes.push_back(outcome(rig)); });

  Rig fresh(weightless, 60);
  for (Rig* target : {&rig, &fresh}) {
    target->restore(snapshot);
    std::vector<Hash> again;
    target->run(100 * rig.dt, [&] { again.push_back(outcome(*target)); });
    EXPECT_EQ(again, hashes);
  }
}

TEST(Snapshot, RestoredAtRandomAmongRandomEditsMatchesAnUninterruptedRun) {
  constexpr int steps = 600;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Rig straight(small_world, 60);
    Meddler meddler(seed);
    meddler.populate(straight, 30);
    const auto start = std::tuple(0, meddler, straight.save());
    std::vector<Hash> expected;
    // Snapshots are taken between the edits and the step, so that they hold pending forces and partings.
    const auto advance = [](Rig& rig, Meddler& with, int step) {
      rig.step(step % 50 == 49 ? rig.dt / 2 : rig.dt);
      const Hash hash = outcome(rig);
      with.advance(rig);
      return hash;
    };
    expected.reserve(steps);
    for (int step = 0; step < steps; ++step) expected.push_back(advance(straight, meddler, step));

    Random random(seed + 100);
    auto rig = std::make_unique<Rig>(small_world, 60);
    auto saved = start;
    bool go_back = true;
    for (int step = 0; step < steps; ++step) {
      if (go_back) {
        if (random.chance(0.5f)) rig = std::make_unique<Rig>(weightless, 60);
        std::tie(step, meddler, std::ignore) = saved;
        rig->restore(std::get<2>(saved));
      }
      if (random.chance(0.1f)) saved = {step, meddler, rig->save()};
      ASSERT_EQ(advance(*rig, meddler, step), expected[step]) << "seed " << seed << ", step " << step;
      go_back = random.chance(0.05f);
    }
    EXPECT_EQ(first_difference(fields_of(*rig), fields_of(straight)), std::nullopt);
  }
}

TEST(Hash, ChangesExactlyWhenANamedFieldDoes) {
  Rig rig(small_world, 60);
  Meddler meddler(7);
  meddler.populate(rig, 8);
  rig.run(0.5f);
  std::set<Hash> hashes = {rig.digest()};
  std::vector<StateField> fields = fields_of(rig);
  for (int i = 0; i < 150; ++i) {
    const Hash before = rig.digest();
    i % 5 == 4 ? rig.step(rig.dt) : meddler.meddle(rig);
    const std::vector<StateField> last = std::exchange(fields, fields_of(rig));
    EXPECT_EQ(rig.digest() == before, fields == last) << first_difference(fields, last).value_or("no field differs");
    hashes.insert(rig.digest());
  }
  EXPECT_GT(hashes.size(), 100U);
}

TEST(NamedState, ReadIntoAnotherWorldAmongRandomEditsGivesTheSameBytesAndFuture) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Rig straight(small_world, 60);
    Meddler meddler(seed);
    meddler.populate(straight, 20);
    Meddler twin = meddler;
    Rig copy(weightless, 60);
    KnownAssets shapes;
    for (int step = 0; step < 300; ++step) {
      if (step % 3 == 0) {
        const Bytes bytes = write(straight, shapes);
        if (step > 0) {
          ASSERT_TRUE(write(copy, shapes) == bytes) << "seed " << seed << ", step " << step;
        }
        copy.restore(read(bytes, shapes));
      }
      straight.step(straight.dt);
      copy.step(copy.dt);
      ASSERT_EQ(outcome(copy), outcome(straight)) << "seed " << seed << ", step " << step;
      meddler.advance(straight);
      twin.advance(copy);
    }
  }
}

// Some of each kind of state, with a free slot in each pool.
void fill(Rig& rig) {
  const Body floor = rig.floor(), gone = rig.crate({-3, 0.5f, 0}), crate = rig.crate({0, 0.5f, 0});
  const Body rock = rig.put(dynamic_body(1, {.shape = solid_shapes(1)[5], .inertia = Vec3(1)}), {0, 1.49f, 0});
  rig.put(static_body({.shape = sphere_shape(0.2f), .trigger = true}), at(crate));
  rig.pin(gone, fixed_joint());
  rig.pin(rock, slider_joint({.axis = {0, 1, 0}, .motor = {.position = -1, .max_force = 5}}));
  const Body link = rig.ball({5, 2, 0}, 0.1f);
  Characters::get(rig, Characters::add(rig, {}, {{5, 0.9f, 0}})).grab(link.id());
  rig.set_ignored(floor.id(), rock.id(), true);
  rig.run(3 * rig.dt);
  rig.remove(gone.id());
  rig.body(crate.id()).apply_torque({0, 1, 0});
}

// Changing the lowest bit of each byte changes every field, and also makes every kind of damage.
TEST(NamedState, EveryFieldIsHashedAndSurvivesASnapshotAndDamageIsRefusedOrHarmless) {
  Rig rig(small_world, 60), other;
  fill(rig);
  KnownAssets shapes;
  const Bytes bytes = write(rig, shapes);
  const Hash hash = rig.digest();
  const std::vector<StateField> fields = fields_of(rig);
  for (const std::string_view part : {"has_target", "target_position", "manifolds[0]", "passed_through[0]",
                                      "partings[0]", "ignored_pairs[0]", "bodies.ids.free[0]", "joints.ids.free[0]"}) {
    const auto is_part = [&](const StateField& field) { return field.path.find(part) != std::string::npos; };
    EXPECT_TRUE(std::any_of(fields.begin(), fields.end(), is_part)) << part;
  }

  std::size_t accepted = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Bytes changed = bytes;
    changed[at] ^= std::byte{1};
    try {
      rig.restore(read(changed, shapes));
    } catch (const Error&) {
      continue;
    }
    ++accepted;
    ASSERT_NE(rig.digest(), hash) << at << ": " << first_difference(fields_of(rig), fields).value_or("it is lost");
    other.restore(rig.save());
    ASSERT_EQ(other.digest(), rig.digest()) << at;
    ASSERT_TRUE(write(other, shapes) == write(rig, shapes)) << at;
    rig.step(rig.dt);
  }
  EXPECT_GT(accepted, bytes.size() * 3 / 4);
  EXPECT_LT(accepted, bytes.size());
}

// How many times a list names each byte of a T.
template <class T>
struct ByteCounter {
  template <class Field>
  void plain(std::string_view /*name*/, const Field& field) {
    const auto offset = reinterpret_cast<const std::byte*>(&field) - reinterpret_cast<const std::byte*>(&value);
    for (std::size_t at = 0; at < sizeof field; ++at) ++counts.at(offset + at);
  }

  T value{};
  std::vector<int> counts = std::vector(sizeof(T), 0);
};

template <class T>
void expect_each_byte_named_once(void (*list)(ByteCounter<T>&, T&)) {
  ByteCounter<T> counter;
  list(counter, counter.value);
  EXPECT_EQ(counter.counts, std::vector(sizeof(T), 1));
}

TEST(NamedState, NamesEveryByteOfWhatIsHashedAsBytes) {
  expect_each_byte_named_once<sim::BodyState>(sim::body_state_fields);
  expect_each_byte_named_once<sim::Pending>(sim::pending_fields);
  expect_each_byte_named_once<sim::JointLoad>(sim::joint_load_fields);
  expect_each_byte_named_once<sim::Manifold>(sim::manifold_fields);
}

TEST(NamedState, KeepsAllOfACharactersDefinition) {
  Rig rig, copy;
  const Filter filter{.layers = Layers::numbered(3), .collides_with = Layers::numbered(4)};
  const BodyId hero = Characters::add(rig, {.filter = filter, .lock_position = {.z = true}}, {});
  KnownAssets shapes;
  copy.restore(read(write(rig, shapes), shapes));
  EXPECT_EQ(Characters::get(copy, hero).def().filter, filter);
  EXPECT_EQ(Characters::get(copy, hero).def().lock_position, Axes{.z = true});
}

TEST(NamedState, AMissingShapeIsNamed) {
  Rig rig;
  const Shape shape = rig.crate(Vec3(0)).shape();
  KnownAssets shapes, no_shapes;
  EXPECT_ERROR(read(write(rig, shapes), no_shapes), concat("needs shape ", to_string(shape.hash())));
}

TEST(NamedState, NamesTheNodeAndTheField) {
  Rig one, other;
  one.add(dynamic_body(1), {{0, 1.25f, 0}}, NodeId{7, 1});
  other.add(dynamic_body(1), {{0, 1.5f, 0}}, NodeId{7, 1});
  const std::string difference = first_difference(fields_of(one), fields_of(other)).value_or("");
  EXPECT_TRUE(contains(difference, "node 7"));
  EXPECT_TRUE(contains(difference, "position.y: 1.25 vs 1.5"));
}

// One heap large enough for its solver's loops to be shared, and scattered small islands.
TEST(Threads, ChangeNoBitOfAStep) {
  std::vector<Hash> expected;
  for (const int threads : {1, 2, 5}) {
    Workers workers(threads);
    Rig rig(sleepless, 60, &workers);
    Meddler meddler(3);
    meddler.populate(rig, 80);
    rig.put(static_body({.shape = box_shape({60, 1, 60})}), {50, -0.5f, 0});
    const BodyDef brick = dynamic_body(1, {.shape = box_shape({1, 0.5f, 1})});
    for (int i = 0; i < 2 * 34 * 34; ++i) {
      const int row = i / 34 % 34, layer = i / (34 * 34);
      rig.put(brick, Vec3(i % 34, 0, row) * 1.05f + Vec3(30, 0.25f, -17) + Vec3(0.5f) * static_cast<float>(layer));
    }
    std::vector<Hash> hashes;
    rig.run(20 * rig.dt, [&] {
      hashes.push_back(outcome(rig));
      meddler.meddle(rig);
    });
    if (expected.empty()) expected = hashes;
    EXPECT_EQ(hashes, expected) << threads << " threads";
  }
}

TEST(Threads, NoneStartsForAWorldWithNothingToShare) {
  const auto running = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); };
  const auto before = running();
  Workers workers(4);
  Rig rig({}, 60, &workers);
  rig.run(0.1f);
  rig.floor();
  rig.crate({0, 1, 0});
  rig.run(1);
  EXPECT_EQ(running(), before);
}

}  // namespace tactus::test::snapshots
