#include "app/src/overlay/inspector.h"

#include <imgui_internal.h>
#include <tactus/core/text.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "app/src/overlay/causes_panel.h"
#include "app/src/overlay/look/widgets.h"
#include "runner/internal/debugger.h"
#include "scene/internal/presentation.h"

namespace tactus {
namespace {

using namespace widgets;

Caption vector_caption(Vec3 v) { return Caption("%.3f   %.3f   %.3f", v.x, v.y, v.z); }

std::string label_of(const Scene& scene, NodeId node) {
  const std::string name = scene.name(node);
  return name.empty() ? concat("node ", node.index) : name;
}

const char* kind_name(BodyKind kind) {
  switch (kind) {
    case BodyKind::fixed: return "static";
    case BodyKind::kinematic: return "kinematic";
    case BodyKind::dynamic: break;
  }
  return "dynamic";
}

void show_body(const Body& body) {
  const char* activity = !body.enabled() ? "disabled" : body.awake() ? "awake" : "asleep";
  const bool moves = body.kind() != BodyKind::fixed;
  heading(body.trigger() ? "Trigger" : "Body",
          moves ? Caption("%s, %s", kind_name(body.kind()), activity) : Caption("%s", kind_name(body.kind())));
  if (!begin_figures("body", 1)) return;
  if (moves) {
    figure("Velocity, m/s", vector_caption(body.linear_velocity()));
    figure("Spin, rad/s", vector_caption(body.angular_velocity()));
  }
  if (body.kind() == BodyKind::dynamic) {
    figure("Mass, kg", Caption("%.4g", body.mass()));
    figure("Kinetic energy, J", Caption("%.4g", body.kinetic_energy()));
  }
  figure("Friction", Caption("%.3g", body.surface().friction));
  figure("Restitution", Caption("%.3g", body.surface().restitution));
  ImGui::EndTable();
}

void show_node(Scene& scene, NodeId node) {
  heading(label_of(scene, node),
          Caption("id %u.%u%s", node.index, node.generation, scene.visible(node) ? "" : ", hidden"));
  if (begin_figures("node", 1)) {
    const Transform world = scene.world_transform(node);
    const Quat turn = world.rotation;
    figure("World position", vector_caption(world.position));
    figure("Rotation", Caption("%.3f  %.3f  %.3f  %.3f", turn.x, turn.y, turn.z, turn.w));
    hint("A quaternion: x, y, z, w");
    if (world.scale != Vec3(1)) figure("Scale", vector_caption(world.scale));
    if (const Mesh mesh = scene.mesh(node)) {
      figure("Triangles", count_caption(static_cast<std::int64_t>(mesh.triangle_count())));
    }
    if (scene.tag(node) != Tag()) figure("Tag", concat(scene.tag(node).value));
    ImGui::EndTable();
  }
  if (scene.has_body(node)) show_body(scene.body(node));
}

}  // namespace

bool Inspector::has_news(Runner& runner) {
  const NodeId chosen = Debugger(runner).chosen();
  if (std::exchange(chosen_, chosen) == chosen || !chosen) return false;
  const Scene& scene = runner.scene();
  for (NodeId above = chosen; scene.contains(above) && (above = scene.parent(above));) open_.insert(above);
  // A list that has just appeared cannot be scrolled yet.
  frames_to_scroll_ = 2;
  return true;
}

void Inspector::show(Runner& runner) {
  Scene& scene = runner.scene();
  if (picking_) pick(runner);
  if (ImGui::Button(picking_ ? "Click a node###pick" : "Pick###pick")) picking_ = !picking_;
  hint("Choose a node by clicking on it in the scene");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##find", "Find by name", filter_.InputBuf, sizeof filter_.InputBuf)) filter_.Build();

  list_rows(scene);
  if (frames_to_scroll_ > 0) {
    --frames_to_scroll_;
    const auto row = std::find_if(rows_.begin(), rows_.end(), [&](const Row& each) { return each.node == chosen_; });
    const float above = static_cast<float>(std::max<std::ptrdiff_t>(row - rows_.begin() - 2, 0));
    ImGui::SetNextWindowScroll({0, above * ImGui::GetTextLineHeightWithSpacing()});
  }
  show_list("graph", rows_.size(), em(chosen_ ? 7.5f : 14), [&](std::size_t i) { show_row(runner, rows_[i]); });
  // A chosen node that is gone stays chosen, since stepping back may bring it back.
  if (chosen_ && (!scene.contains(chosen_) || scene.has_body(chosen_))) show_causes(runner);
  if (scene.contains(chosen_)) show_node(scene, chosen_);
}

void Inspector::pick(Runner& runner) {
  Scene& scene = runner.scene();
  const Debugger debugger(runner);
  const bool on_panel =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (on_panel || !ImGui::IsMousePosValid() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  const Visuals& visuals = scene.visuals();
  const Vec2 cursor(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  const std::optional<Pick> hit = visuals.pick(debugger.presentation().drawn_view().ray(cursor, visuals.window_size()));
  picking_ = false;
  if (!hit) return debugger.choose({});

  // A model's meshes hang under its body, and the body is what one wants to see.
  NodeId owner = hit->node;
  while (owner && !scene.has_body(owner)) owner = scene.parent(owner);
  debugger.choose(owner ? owner : hit->node);
}

void Inspector::list_rows(const Scene& scene) {
  rows_.clear();
  if (filter_.IsActive()) {
    for (const NodeId node : scene.nodes()) {
      if (filter_.PassFilter(scene.name(node).c_str())) rows_.push_back({node});
    }
    return;
  }
  std::vector<Row> waiting;
  const auto add_children = [&](NodeId parent, int depth) {
    const std::vector<NodeId> children = scene.children(parent);
    for (auto child = children.rbegin(); child != children.rend(); ++child) waiting.push_back({*child, depth});
  };
  add_children({}, 0);
  while (!waiting.empty()) {
    const Row row = rows_.emplace_back(waiting.back());
    waiting.pop_back();
    if (open_.contains(row.node)) add_children(row.node, row.depth + 1);
  }
}

void Inspector::show_row(Runner& runner, const Row& row) {
  Scene& scene = runner.scene();
  const bool has_children = !filter_.IsActive() && !scene.children(row.node).empty();
  const float indent = em(0.8f) * static_cast<float>(std::min(row.depth, 12));
  const ImVec2 arrow{ImGui::GetCursorScreenPos().x + indent + em(0.6f), ImGui::GetCursorScreenPos().y + em(0.5f)};

  // The name is no part of the label, where "##" would hide it.
  ImGui::PushID(static_cast<int>(row.node.index));
  const bool clicked = ImGui::Selectable("##node", row.node == chosen_);
  ImGui::PopID();
  if (clicked && has_children && ImGui::GetMousePos().x < arrow.x + em(0.6f)) {
    if (open_.erase(row.node) == 0) open_.insert(row.node);
  } else if (clicked) {
    Debugger(runner).choose(chosen_ = row.node == chosen_ ? NodeId() : row.node);
  }
  if (has_children) fold_arrow(arrow, open_.contains(row.node));
  ImGui::SameLine(indent + em(1.3f));
  plain(label_of(scene, row.node), scene.visible(row.node) ? palette::text : palette::dim);
  if (scene.has_body(row.node)) at_right(Caption("%s ", kind_name(scene.body(row.node).kind())), palette::dim);
}

}  // namespace tactus
