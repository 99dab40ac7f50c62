#include "app/src/overlay/overlay.h"

#include <tactus/core/error.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "app/src/files/output_file.h"
#include "app/src/overlay/look/widgets.h"
#include "app/src/overlay/match_panel.h"
#include "app/src/overlay/view_panel.h"
#include "app/src/platform/platform.h"
#include "scene/internal/presentation.h"

namespace tactus {
namespace {

using namespace widgets;

constexpr ImGuiWindowFlags docked = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                                    ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNav;

float edge_margin() { return em(0.7f); }
float panel_width() { return em(22.5f); }

/// Opens a window of a set width that is as high as its content. `pivot` says which of its corners is at `corner`.
bool begin_docked(const char* name, ImVec2 corner, ImVec2 pivot, float width) {
  ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, std::max(ImGui::GetIO().DisplaySize.y - 2 * edge_margin(), em(3))});
  return ImGui::Begin(name, nullptr, docked);
}

void show_keys() {
  if (!begin_figures("keys", 1)) return;
  figure("Hide or show the overlay", "F1");
  figure("Debug drawing", "F2");
  figure("Free camera", "F3");
  figure("Pause or resume", "F5");
  figure("Restart", "Shift+F5");
  figure("Quick save", "F6");
  figure("Quick load", "F7");
  figure("Write the timeline to a file", "F8");
  figure("One step back", "F9");
  figure("One step", "F10");
  figure("Screenshot", "F12");
  ImGui::EndTable();
}

std::string quick_save_path(const Runner& runner) { return plain_name(runner.config().name) + "-quick.save"; }

// Each of these three returns what to tell the user.
std::string quick_save(const Runner& runner) {
  write_save(quick_save_path(runner), runner.save());
  return concat("saved step ", grouped(runner.step()), " in ", quick_save_path(runner));
}

std::string quick_load(Runner& runner) {
  if (match_status(runner).active()) fail("a match cannot load a save");
  runner.load(read_save(quick_save_path(runner), runner.config().save_limits));
  return concat("loaded ", quick_save_path(runner));
}

std::string record_timeline(Runner& runner) {
  const std::string path = unused_path(plain_name(runner.config().name), ".tactus").string();
  runner.record_timeline(path);
  return concat("saved ", path, "; play it with --replay");
}

}  // namespace

std::optional<DebugKey> debug_key(Key key, bool shift) {
  switch (key) {
    case Key::f1: return DebugKey::overlay;
    case Key::f2: return DebugKey::debug_drawing;
    case Key::f3: return DebugKey::free_camera;
    case Key::f5: return shift ? DebugKey::restart : DebugKey::pause;
    case Key::f6: return DebugKey::quick_save;
    case Key::f7: return DebugKey::quick_load;
    case Key::f8: return DebugKey::record_timeline;
    case Key::f9: return DebugKey::step_back;
    case Key::f10: return DebugKey::step;
    case Key::f12: return DebugKey::screenshot;
    default: return std::nullopt;
  }
}

void Overlay::show(Runner& runner, const GraphicsReport& graphics) {
  show_match_banner(match_status(runner));
  // A run that has paused itself must say why, even if the overlay was hidden.
  if (const bool has_reason = !runner.pause_reason().empty(); !std::exchange(had_reason_, has_reason) && has_reason)
    hidden_ = false;
  if (!visible(runner)) return inspector_.stop_picking();
  if (ImGui::GetTime() - memory_read_at_ > 0.5) {
    memory_ = resident_bytes();
    memory_read_at_ = ImGui::GetTime();
  }
  show_panel(runner, graphics);
  show_timeline(runner);
}

void Overlay::obey(Runner& runner, DebugKey key) {
  Visuals& visuals = runner.scene().visuals();
  switch (key) {
    case DebugKey::overlay: hidden_ = !hidden_; break;
    case DebugKey::debug_drawing: visuals.set_debug_drawing(!visuals.debug_drawing()); break;
    case DebugKey::free_camera: {
      Presentation& presentation = Debugger(runner).presentation();
      return presentation.set_free_camera(!presentation.has_free_camera());
    }
    case DebugKey::pause: runner.paused() ? runner.resume() : runner.pause(); break;
    case DebugKey::restart: runner.restart(); break;
    case DebugKey::step: runner.single_step(); break;
    case DebugKey::screenshot: wants_picture_ = true; break;
    case DebugKey::quick_save: return attempt(runner, [&] { return quick_save(runner); });
    case DebugKey::quick_load: return attempt(runner, [&] { return quick_load(runner); });
    case DebugKey::record_timeline: return attempt(runner, [&] { return record_timeline(runner); });
    case DebugKey::step_back:
      if (runner.timeline().enabled) runner.step_back();
      break;
  }
}

bool Overlay::needs_cursor(const Runner& runner) const { return visible(runner) && runner.paused(); }

void Overlay::save_picture(const Runner& runner, const Image& picture) {
  wants_picture_ = false;
  save(runner, ".png", [&](const OutputFile& file) { file.write(picture); });
}

bool Overlay::visible(const Runner& runner) const { return !hidden_ && has_debug_tools(runner); }

void Overlay::show_panel(Runner& runner, const GraphicsReport& graphics) {
  const ImVec2 corner{ImGui::GetIO().DisplaySize.x - edge_margin(), edge_margin()};
  if (begin_docked("Tactus", corner, {1, 0}, panel_width())) {
    const Stats stats = runner.stats();
    show_status(runner, stats);
    ImGui::Spacing();
    const auto tab = [](const char* name, const auto& show_content, bool comes_up = false) {
      if (!ImGui::BeginTabItem(name, nullptr, comes_up ? ImGuiTabItemFlags_SetSelected : 0)) return false;
      show_content();
      ImGui::EndTabItem();
      return true;
    };
    if (ImGui::BeginTabBar("tabs")) {
      tab("Time", [&] { show_time(runner, stats, graphics, memory_); });
      if (!tab(
              "Scene", [&] { inspector_.show(runner); }, inspector_.has_news(runner)))
        inspector_.stop_picking();
      tab("State", [&] { state_.show(runner); });
      tab("View", [&] { show_view_panel(runner); });
      // There is room for five, and a match refuses most of the keys.
      const MatchStatus& match = match_status(runner);
      if (match.active()) {
        tab("Match###last", [&] { show_match_panel(match); });
      } else {
        tab("Keys###last", show_keys);
      }
      ImGui::EndTabBar();
    }
  }
  ImGui::End();
}

void Overlay::show_timeline(Runner& runner) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::max(screen.x - panel_width() - 3 * edge_margin(), em(14));
  if (begin_docked("Tactus timeline", {edge_margin(), screen.y - edge_margin()}, {0, 1}, width)) {
    if (notice_seconds_ > 0) wrapped(notice_, palette::amber);
    if (Debugger(runner).presentation().has_free_camera())
      plain("Free camera: F3 goes back to the app's", palette::blue);
    timeline_.show(runner);
  }
  ImGui::End();
  notice_seconds_ -= ImGui::GetIO().DeltaTime;
  if (timeline_.take_export_request()) {
    save(runner, ".csv", [&](const OutputFile& file) { file.write(runner.plots_csv()); });
  }
}

void Overlay::save(const Runner& runner, std::string_view extension,
                   const std::function<void(const OutputFile&)>& write) {
  attempt(runner, [&] {
    const std::filesystem::path path = unused_path(plain_name(runner.config().name), extension);
    write(OutputFile("not saved", path));
    return concat("saved ", path.string());
  });
}

// A full disk is no reason to end the run that the user is looking into.
void Overlay::attempt(const Runner& runner, const std::function<std::string()>& work) {
  try {
    notice_ = work();
    runner.config().log.info(notice_);
  } catch (const Error& error) {
    notice_ = error.what();
    runner.config().log.warn(notice_);
  }
  notice_seconds_ = 4;
}

}  // namespace tactus
