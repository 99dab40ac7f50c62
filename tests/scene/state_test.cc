// The scene's named state, against the fast copy and the fast hash.

#include <regex>
#include <set>

#include "core/internal/state_fields.h"
#include "scene/internal/scene_owner.h"
#include "scene/src/graph/scene_graph.h"
#include "tests/support/expect.h"

namespace tactus::state_test {

using namespace std::chrono_literals;

struct Sample {
  void name(State& state) {
    NamedFields fields(state, assets);
    simulation.state(fields);
  }
  Bytes write() {
    Bytes bytes;
    save_state([&](State& state) { name(state); }, bytes);
    return bytes;
  }
  void read(std::span<const std::byte> bytes) {
    restore_state([&](State& state) { name(state); }, bytes);
  }
  std::vector<StateField> fields() {
    return list_state([&](State& state) { name(state); });
  }
  Hash hash() {
    return simulation.hash([](State&) {}).whole();
  }
  void step() {
    simulation.begin_step();
    simulation.step_physics();
    simulation.end_step();
  }

  /// Some of everything, with free slots in each pool.
  void fill() {
    const NodeId gone = scene.add({});
    const NodeId arm = scene.add({.name = "arm", .scale = Vec3(2), .light = Light{}, .camera = Camera{}});
    const NodeId hand = scene.add({.mesh = box(Vec3(1)), .material = material({.metallic = 1}), .body = static_body()});
    scene.add({.parent = arm, .visible = false});
    scene.set_parent(hand, arm, Keep::local);
    const NodeId root = scene.place(load_model(TACTUS_SOURCE_DIR "/tests/fuzz/seeds/gltf/everything.gltf",
                                               {.log = Log([](Severity, std::string_view) {})}),
                                    {.physics = false});
    scene.play(root, {.fade = 1s});
    const RopeDef rope{.from = {.point = Vec3(9, 9, 0)}, .to = {.point = Vec3(10, 9, 0)}, .links = 2};
    const RopeId first_rope = scene.add_rope(rope);
    scene.add_rope(rope);
    scene.remove(first_rope);
    scene.remove(gone);
    const EventId cancelled = scene.schedule_in(1s, KeyEvent{});
    scene.schedule_in(3s, KeyEvent{Key::c, true});
    scene.schedule_in(2s, KeyEvent{Key::b, true});
    scene.cancel(cancelled);
    simulation.input().apply(key_down(Key::a));
    scene.random().bits();
    step();
    simulation.set_rate(77);
    step();
  }

  SceneOwner owner;
  Simulation& simulation = owner.simulation();
  Scene& scene = owner.scene();
  KnownAssets assets;
};

TEST(SceneState, ReadIntoAnotherSceneGivesTheSameBytesHashAndFuture) {
  Sample original;
  original.fill();
  const Bytes bytes = original.write();
  Sample copy;
  copy.scene.add({.name = "to be replaced"});
  copy.assets = original.assets;
  copy.read(bytes);
  EXPECT_EQ(copy.write(), bytes);

  for (const NodeId node : original.scene.nodes()) {
    const auto derived = [&](Sample& sample) {
      const NodeData& data = sample.simulation.graph().node(node.index);
      return std::tuple(data.first_child, data.previous_sibling, data.bodies_below, data.depth, data.shown);
    };
    EXPECT_EQ(derived(copy), derived(original)) << node.index;
    EXPECT_EQ(copy.scene.bounds(node), original.scene.bounds(node)) << node.index;
  }
  for (int step = 0; step < 20; ++step) {
    ASSERT_EQ(copy.hash(), original.hash()) << step;
    for (Sample* sample : {&original, &copy}) {
      sample->scene.add({.parent = sample->scene.find("arm")});
      sample->scene.set_position(sample->scene.find("arm"), Vec3(sample->scene.random().uniform()));
      sample->step();
    }
  }
  for (const Key key : {Key::b, Key::c}) {
    EXPECT_EQ(copy.simulation.events().pop().as<KeyEvent>().value_or(KeyEvent{}).key, key);
  }
}

/// From `animation.models[0].nodes[2].index: 3 vs 2`, gives `nodes`.
std::string field_in(const std::string& difference) {
  std::smatch found;
  return std::regex_search(difference, found, std::regex(R"((\w+)(?:(?:\[\d+\])+\.\w+)?: )")) ? found.str(1)
                                                                                              : difference;
}

// Changing the lowest bit of each byte changes every field, and also makes every kind of damage.
TEST(SceneState, EveryFieldIsHashedAndSurvivesASnapshotAndDamageChangesNothing) {
  Sample sample;
  sample.fill();
  const Bytes bytes = sample.write();
  const Hash hash = sample.hash();
  const std::vector<StateField> fields = sample.fields();
  const Simulation::Snapshot start = sample.simulation.save();
  std::set<std::string> unhashed;
  std::size_t accepted = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Bytes changed = bytes;
    changed[at] ^= std::byte{1};
    bool whole = false;
    try {
      restore_state(
          [&](State& state) {
            sample.name(state);
            whole = true;
          },
          changed);
    } catch (const Error&) {
      // Only the caller can know that bytes are left over.
      if (whole) sample.simulation.restore(start);
      ASSERT_EQ(sample.hash(), hash) << at;
      continue;
    }
    ++accepted;
    const Bytes written = sample.write();
    const Hash changed_hash = sample.hash();
    if (changed_hash == hash) unhashed.insert(field_in(first_difference(sample.fields(), fields).value_or("")));
    const Simulation::Snapshot snapshot = sample.simulation.save();
    sample.simulation.restore(start);
    ASSERT_EQ(sample.hash(), hash) << at;
    sample.simulation.restore(snapshot);
    ASSERT_EQ(sample.write(), written) << at;
    ASSERT_EQ(sample.hash(), changed_hash) << at;
    sample.simulation.restore(start);
  }
  EXPECT_GT(accepted, bytes.size() / 2);
  EXPECT_EQ(unhashed, std::set<std::string>{});
}

TEST(SceneState, AMissingAssetIsNamedAndNothingChanges) {
  Sample original;
  original.scene.add({.mesh = sphere(1)});
  Sample other;
  const NodeId kept = other.scene.add({.name = "kept"});
  EXPECT_ERROR(other.read(original.write()), concat("needs mesh ", to_string(sphere(1).hash())));
  EXPECT_EQ(other.scene.name(kept), "kept");
}

TEST(SceneState, TheFirstDifferenceNamesANodeThatOnlyOneRunHas) {
  Sample fewer;
  Sample more;
  for (Sample* sample : {&fewer, &more}) sample->scene.add({});
  more.scene.add({.name = "stray"});
  EXPECT_TRUE(test::contains(first_difference(more.fields(), fewer.fields()).value_or(""), "stray"));
}

// One that had lost track of its changes would copy all the scenery again.
TEST(SceneState, ASnapshotSharesTheSceneryWhateverWasLookedAtOrDroppedSinceTheLast) {
  Sample sample;
  Simulation& simulation = sample.simulation;
  for (int i = 0; i < 3000; ++i)
    sample.scene.add({.position = {i, 0, 0}, .body = static_body({.shape = sphere_shape(0.4f)})});
  sample.scene.add({.position = {0, 9, 0}, .body = dynamic_body(1, {.shape = sphere_shape(0.4f)})});
  sample.step();
  const Simulation::Snapshot first = simulation.save();
  const std::vector<std::function<void()>> errands{
      [&] { simulation.peek(first, [] {}); }, [&] { static_cast<void>(simulation.save()); },
      [&] {
        const Simulation::Places predicted = simulation.places();
        simulation.restore(first);
        int displaced = 0;
        simulation.visit_displaced(predicted, [&](NodeId, const Transform&) { ++displaced; });
        EXPECT_EQ(displaced, 1);
      }};
  for (const std::function<void()>& errand : errands) {
    sample.step();
    errand();
    sample.step();
    EXPECT_LT(simulation.save().bytes(first), first.bytes({}) / 50);
  }
}

}  // namespace tactus::state_test
