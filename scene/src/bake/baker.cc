#include "scene/internal/baker.h"

#include "scene/internal/simulation.h"
#include "scene/src/bake/baked_run.h"
#include "scene/src/graph/scene_graph.h"
#include "scene/src/sim/rope_set.h"

namespace tactus {
namespace {

// A key takes up to 20 bytes in the file and may need another to hold the value before it. A .glb has at most 4 GiB.
constexpr std::size_t most_keys = 100'000'000;

// Each tint is a material of its own, so one that fades goes in steps of this share.
constexpr float tint_step = 1.0f / 32;

bool looks_alike(const Look& a, const Look& b) {
  const Vec4 allowed = glm::max(a.tint, 1.0f) * tint_step;
  return a.mesh == b.mesh && a.material == b.material && (a.skin != nullptr) == (b.skin != nullptr) &&
         glm::all(glm::lessThanEqual(glm::abs(a.tint - b.tint), allowed));
}

BakedIndex index_of_look(BakedNode& node, const Look& look) {
  if (!look.mesh) return not_baked;
  const BakedIndex last = node.look.keys.empty() ? not_baked : node.look.keys.back().value;
  if (last != not_baked && looks_alike(node.looks[last], look)) return last;
  const auto known = std::ranges::find_if(node.looks, [&](const Look& other) { return looks_alike(other, look); });
  const auto index = static_cast<BakedIndex>(known - node.looks.begin());
  if (known == node.looks.end()) node.looks.push_back(look);
  return index;
}

// A rope is drawn as one tube, which becomes a capsule on each link.
std::vector<Look> rope_looks(const Simulation& simulation) {
  std::vector<Look> by_slot;
  for (const std::shared_ptr<const RopeData>& rope : simulation.ropes().all()) {
    if (!rope || !rope->tube) continue;
    const Look look{capsule(rope->radius, rope->link_length + 2 * rope->radius), rope->material, Vec4(1), nullptr};
    by_slot.resize(simulation.graph().slots());
    for (const NodeId link : rope->links) {
      if (simulation.graph().contains(link)) by_slot[link.index] = look;
    }
  }
  return by_slot;
}

// Ends the nodes that are gone, and begins those that are new.
void match_nodes(BakedRun& run, const SceneGraph& graph, BakedFrame frame) {
  run.by_slot.resize(std::max<std::size_t>(run.by_slot.size(), graph.slots()), not_baked);
  for (Slot slot = 0; slot < run.by_slot.size(); ++slot) {
    BakedIndex& index = run.by_slot[slot];
    if (index != not_baked && (run.nodes[index].scene != run.scene || !graph.contains(run.nodes[index].id))) {
      run.nodes[std::exchange(index, not_baked)].gone = frame;
    }
    if (index != not_baked || !graph.live(slot)) continue;
    index = static_cast<BakedIndex>(run.nodes.size());
    const NodeExtras& extras = graph.extras(slot);
    run.nodes.push_back(
        {.id = graph.id(slot), .scene = run.scene, .born = frame, .light = extras.light, .camera = extras.camera});
    run.keys += sizeof(BakedNode) / 20;
  }
}

}  // namespace

Baker::Baker(const Simulation& simulation, const View& view) : run_(std::make_unique<BakedRun>()) {
  run_->times.emplace_back();
  begin_take(simulation, Nodes::same);
  note_nodes(simulation);
  run_->view.lens = view.camera;
  note_view(view);
}

Baker::~Baker() = default;

StepIndex Baker::next_step() const { return take_step_ + static_cast<StepIndex>(run_->times.size() - 1 - take_frame_); }

void Baker::begin_take(const Simulation& simulation, Nodes nodes) {
  take_step_ = simulation.clock().step();
  take_time_ = simulation.clock().start();
  take_frame_ = run_->times.size() - 1;
  if (nodes == Nodes::others) ++run_->scene;
}

void Baker::add_step(const Simulation& simulation, const View& view) {
  if (++run_->keys > most_keys) {
    fail("step ", simulation.clock().step(), ": the baked run has over ", grouped(most_keys),
         " keys, which is the limit; bake fewer steps, or at a lower rate");
  }
  run_->times.push_back(run_->times[take_frame_] + (simulation.clock().start() - take_time_));
  note_nodes(simulation);
  note_view(view);
}

void Baker::note_view(const View& view) {
  const auto frame = static_cast<BakedFrame>(run_->times.size() - 1);
  run_->keys += run_->view.position.set(frame, view.pose.position) + run_->view.rotation.set(frame, view.pose.rotation);
}

void Baker::note_nodes(const Simulation& simulation) {
  BakedRun& run = *run_;
  const SceneGraph& graph = simulation.graph();
  const auto frame = static_cast<BakedFrame>(run.times.size() - 1);
  match_nodes(run, graph, frame);
  const std::vector<Look> on_ropes = rope_looks(simulation);
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (!graph.live(slot)) continue;
    BakedNode& node = run.nodes[run.by_slot[slot]];
    const NodeData& data = graph.node(slot);
    const NodeExtras& extras = graph.extras(slot);
    const NodeTransform& stored = graph.transform(slot);
    node.name = extras.name;
    const bool on_rope = !data.mesh && !on_ropes.empty();
    const BakedIndex look = !data.shown ? not_baked
                            : on_rope   ? index_of_look(node, on_ropes[slot])
                                        : index_of_look(node, {data.mesh, data.material, data.tint, extras.skin});
    run.keys += node.parent.set(frame, stored.in_world ? not_baked : run.by_slot[data.parent]) +
                node.position.set(frame, stored.current.position) + node.rotation.set(frame, stored.current.rotation) +
                node.scale.set(frame, stored.current.scale) + node.look.set(frame, look) +
                node.weights.set(frame, extras.weights) * std::max<std::size_t>(extras.weights.size() / 4, 1);
  }
}

void Baker::branch(const Simulation& simulation) {
  const StepIndex step = simulation.clock().step();
  if (step >= next_step()) return;
  BakedRun& run = *run_;
  const auto frame = static_cast<BakedFrame>(take_frame_ + std::max<StepIndex>(step - take_step_, 0));
  run.times.resize(frame + std::size_t{1});
  run.keys -= run.view.position.drop_after(frame) + run.view.rotation.drop_after(frame);
  while (!run.nodes.empty() && run.nodes.back().born > frame) run.nodes.pop_back();
  std::ranges::fill(run.by_slot, not_baked);
  for (BakedIndex index = 0; index < run.nodes.size(); ++index) {
    BakedNode& node = run.nodes[index];
    if (node.gone <= frame) continue;
    node.gone = no_frame;
    run.by_slot[node.id.index] = index;
    run.keys -= node.parent.drop_after(frame) + node.position.drop_after(frame) + node.rotation.drop_after(frame) +
                node.scale.drop_after(frame) + node.look.drop_after(frame) + node.weights.drop_after(frame);
  }
  // The take's first frame may be the last of the one before, so it stays, and an earlier start follows it.
  if (step < take_step_) begin_take(simulation, Nodes::same);
}

Bytes Baker::glb(std::string_view name) const { return write_glb(*run_, name); }

}  // namespace tactus
