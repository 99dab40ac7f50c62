#include <tactus/core/random.h>

#include <filesystem>
#include <set>

#include "core/internal/state_fields.h"
#include "core/internal/workers.h"
#include "physics/src/world/fields.h"
#include "tests/physics/meddler.h"
#include "tests/support/system.h"

namespace tactus::test::snapshots {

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
  SKIP_UNLESS_LINUX();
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
