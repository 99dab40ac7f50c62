#include "app/src/overlay/view_panel.h"

#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "app/src/overlay/look/widgets.h"
#include "runner/internal/debugger.h"
#include "scene/internal/presentation.h"

namespace tactus {
namespace {

using namespace widgets;

void show_layers(Visuals& visuals) {
  constexpr std::array<std::pair<const char*, bool DebugLayers::*>, 8> switches{
      {{"Colliders", &DebugLayers::colliders},
       {"Terrain", &DebugLayers::terrain},
       {"Triggers", &DebugLayers::triggers},
       {"Contacts", &DebugLayers::contacts},
       {"Joints", &DebugLayers::joints},
       {"Body bounds", &DebugLayers::body_bounds},
       {"Mesh bounds", &DebugLayers::mesh_bounds},
       {"Axes", &DebugLayers::axes}}};
  bool on = visuals.debug_drawing();
  if (ImGui::Checkbox("Debug drawing (F2)", &on)) visuals.set_debug_drawing(on);
  if (!begin_figures("layers", 2)) return;
  DebugLayers layers = visuals.debug_layers();
  for (const auto& [name, layer] : switches) {
    ImGui::TableNextColumn();
    if (!ImGui::Checkbox(name, &(layers.*layer))) continue;
    visuals.set_debug_layers(layers);
    if (layers.*layer) visuals.set_debug_drawing(true);
  }
  ImGui::EndTable();
}

void show_ghost(const Debugger& debugger) {
  std::optional<Debugger::GhostStatus> ghost = debugger.ghost();
  heading("The build before");
  if (!ghost) return wrapped("With --watch, a rebuilt program shows the old run as a ghost.", palette::dim);
  if (ImGui::Checkbox("Show its ghost", &ghost->shown)) debugger.show_ghost(ghost->shown);
  at_right(!ghost->here ? Caption("none at this step") : Caption("meshes that differ: %zu", ghost->pieces),
           palette::dim);
}

}  // namespace

void show_view_panel(Runner& runner) {
  const Debugger debugger(runner);
  show_layers(runner.scene().visuals());
  heading("Camera");
  bool free = debugger.presentation().has_free_camera();
  if (ImGui::Checkbox("Free camera (F3)", &free)) debugger.presentation().set_free_camera(free);
  wrapped("Dragging turns it; W, A, S, D, Q and E move it, faster with Shift. The app gets none of those meanwhile.",
          palette::dim);
  show_ghost(debugger);
}

}  // namespace tactus
