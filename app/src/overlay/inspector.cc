#include "app/src/overlay/inspector.h"

#include <imgui_internal.h>
#include <tactus/core/text.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include <climits>

#include "app/src/overlay/widgets.h"
#include "core/internal/state_rows.h"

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

/// A scrolling list of one-line rows, of which only those in view are made.
template <class ShowRow>
void show_list(const char* id, std::size_t count, float height, const ShowRow& show_row) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::well);
  if (ImGui::BeginChild(id, {0, height})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) show_row(static_cast<std::size_t>(i));
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace

void Inspector::show_scene(Scene& scene) {
  if (picking_) pick(scene);
  if (ImGui::Button(picking_ ? "Click a node###pick" : "Pick###pick")) picking_ = !picking_;
  hint("Choose a node by clicking on it in the scene");
  ImGui::SameLine();
  bool debug_drawing = scene.visuals().debug_drawing();
  if (ImGui::Checkbox("Draw physics (F2)", &debug_drawing)) scene.visuals().set_debug_drawing(debug_drawing);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##find", "Find by name", filter_.InputBuf, sizeof filter_.InputBuf)) filter_.Build();

  list_rows(scene);
  if (std::exchange(scroll_to_chosen_, false)) {
    const auto row = std::find_if(rows_.begin(), rows_.end(), [&](const Row& each) { return each.node == chosen_; });
    const float above = static_cast<float>(std::max<std::ptrdiff_t>(row - rows_.begin() - 4, 0));
    ImGui::SetNextWindowScroll({0, above * ImGui::GetTextLineHeightWithSpacing()});
  }
  show_list("graph", rows_.size(), em(14), [&](std::size_t i) { show_row(scene, rows_[i]); });
  // A chosen node that is gone stays chosen, since stepping back may bring it back.
  if (scene.contains(chosen_)) show_node(scene, chosen_);
}

void Inspector::show_state(Runner& runner) {
  constexpr std::size_t rows_in_view = 22;
  const StateFunction app_state = [&](State& state) { runner.app().state(state); };
  const std::size_t total = list_state_rows(app_state, {}).total;
  if (total == 0) return wrapped("The app's state() names nothing.", palette::dim);
  // Only the rows in view become text: a state may hold millions of numbers.
  RowWindow window{.count = rows_in_view + 2, .longest_text = 200};
  std::vector<StateField> fields;
  const float height = static_cast<float>(std::min(total, rows_in_view)) * ImGui::GetTextLineHeightWithSpacing();
  show_list("state", std::min<std::size_t>(total, INT_MAX), height, [&](std::size_t row) {
    if (row < window.first || row >= window.first + fields.size()) {
      window.first = row;
      fields = list_state_rows(app_state, window).fields;
    }
    if (fields.empty()) return ImGui::NewLine();
    plain(fields[row - window.first].path, palette::dim);
    at_right(fields[row - window.first].value);
  });
}

void Inspector::choose(Scene& scene, NodeId node) {
  chosen_ = node;
  scene.visuals().highlight(node);
}

void Inspector::pick(Scene& scene) {
  const bool on_panel =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (on_panel || !ImGui::IsMousePosValid() || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  const Visuals& visuals = scene.visuals();
  const std::optional<Pick> hit = visuals.pick(visuals.ray({ImGui::GetMousePos().x, ImGui::GetMousePos().y}));
  picking_ = false;
  if (!hit) return choose(scene, {});

  // A model's meshes hang under its body, and the body is what one wants to see.
  NodeId owner = hit->node;
  while (owner && !scene.has_body(owner)) owner = scene.parent(owner);
  choose(scene, owner ? owner : hit->node);
  for (NodeId above = scene.parent(chosen_); above; above = scene.parent(above)) open_.insert(above);
  scroll_to_chosen_ = true;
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

void Inspector::show_row(Scene& scene, const Row& row) {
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
    choose(scene, row.node == chosen_ ? NodeId() : row.node);
  }
  if (has_children) {
    const float r = em(0.27f);
    const bool open = open_.contains(row.node);
    ImGui::GetWindowDrawList()->AddTriangleFilled({arrow.x - r, arrow.y - r}, {arrow.x + r, arrow.y - (open ? r : 0)},
                                                  {arrow.x - (open ? 0 : r), arrow.y + r}, palette::dim);
  }
  ImGui::SameLine(indent + em(1.3f));
  plain(label_of(scene, row.node), scene.visible(row.node) ? palette::text : palette::dim);
  if (scene.has_body(row.node)) at_right(Caption("%s ", kind_name(scene.body(row.node).kind())), palette::dim);
}

}  // namespace tactus
