#include "app/src/hosts/ui_layer.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <tactus/core/error.h>

#include <cmath>
#include <utility>

#include "app/src/overlay/look/theme.h"

namespace tactus {

UiLayer::UiLayer(float scale, bool es) : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  make_current();
  // Nothing is left in the user's working directory, and every run looks the same.
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme(scale);
  if (!ImGui_ImplOpenGL3_Init(es ? "#version 300 es" : "#version 330 core"))
    fail("Dear ImGui cannot load OpenGL. On Debian, install libgl1");
}

UiLayer::~UiLayer() {
  make_current();
  ImGui_ImplOpenGL3_Shutdown();
}

void UiLayer::make_current() const { ImGui::SetCurrentContext(context_.get()); }

// From 1.92 on, Dear ImGui does this itself.
void UiLayer::set_density([[maybe_unused]] float density) {
#if IMGUI_VERSION_NUM < 19200
  // A window's width in points is rounded, so its density wavers as it is resized.
  if (std::abs(density - density_) < 0.05f) return;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.ConfigData[0].SizePixels *= density / std::exchange(density_, density);
  atlas.Fonts[0]->Scale = 1 / density;
  atlas.ClearTexData();
#endif
}

void UiLayer::begin() {
#if IMGUI_VERSION_NUM < 19200
  // After a change of density, or a font of the app's. The first frame makes the texture itself.
  if (const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
      atlas.TexID != ImTextureID{} && atlas.TexPixelsRGBA32 == nullptr) {
    // Only the texture: the backend of 1.86 would take new vertex buffers to have the size of the old.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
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

void ensure_ui_context() {
  static const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> bare(ImGui::CreateContext(),
                                                                           ImGui::DestroyContext);
  if (ImGui::GetCurrentContext() == nullptr) ImGui::SetCurrentContext(bare.get());
}

}  // namespace tactus
