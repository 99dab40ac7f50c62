#include "app/src/hosts/ui_layer.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <tactus/core/error.h>

#include "app/src/overlay/look/theme.h"

namespace tactus {

UiLayer::UiLayer(UiScale scale) : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  make_current();
  // Nothing is left in the user's working directory, and every run looks the same.
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme(scale.points, scale.density);
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) fail("Dear ImGui cannot load OpenGL. On Debian, install libgl1");
}

UiLayer::~UiLayer() {
  make_current();
  ImGui_ImplOpenGL3_Shutdown();
}

void UiLayer::make_current() const { ImGui::SetCurrentContext(context_.get()); }

void UiLayer::begin() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void UiLayer::check_balanced() const {
  // Dear ImGui's fallback window is always at the bottom.
  if (context_->CurrentWindowStack.Size > 1) {
    fail("ui: ImGui::Begin(", in_quotes(context_->CurrentWindow->Name), ") has no ImGui::End");
  }
}

void UiLayer::draw() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool UiLayer::covers(Vec2 point) const {
  if (context_->OpenPopupStack.Size > 0) return true;
  for (const ImGuiWindow* window : context_->Windows) {
    if (!window->Active || window->Hidden || (window->Flags & ImGuiWindowFlags_NoMouseInputs) != 0) continue;
    ImRect area = window->OuterRectClipped;
    // An edge can be grabbed from just outside.
    if ((window->Flags & (ImGuiWindowFlags_NoResize | ImGuiWindowFlags_AlwaysAutoResize)) == 0) area.Expand(4);
    if (area.Contains(ImVec2(point.x, point.y))) return true;
  }
  return false;
}

bool UiLayer::wants_keyboard() const { return context_->IO.WantTextInput; }

}  // namespace tactus
