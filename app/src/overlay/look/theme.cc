#include "app/src/overlay/look/theme.h"

#include <array>
#include <initializer_list>

#include "app/src/platform/platform.h"

namespace tactus {
namespace {

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
  for (const ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void load_font(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  const std::filesystem::path file = system_font();
  ImFontConfig config;
  config.SizePixels = (file.empty() ? 13.0f : 15.0f) * scale;
#if IMGUI_VERSION_NUM < 19200
  // Before 1.92, glyphs are drawn once, at one size, and must be listed: here Latin, Greek, Cyrillic and symbols.
  static constexpr std::array<ImWchar, 13> ranges{0x0020, 0x024f, 0x0370, 0x04ff, 0x2010, 0x205e, 0x2190,
                                                  0x21ff, 0x2200, 0x2265, 0x25a0, 0x27bf, 0};
  config.GlyphRanges = ranges.data();
  config.OversampleH = 2;
#endif
  if (file.empty()) {
    io.Fonts->AddFontDefault(&config);
  } else {
    io.Fonts->AddFontFromFileTTF(file.string().c_str(), config.SizePixels, &config);
  }
}

}  // namespace

void apply_theme(float scale) {
  ImGui::StyleColorsDark();
  paint(palette::text, {ImGuiCol_Text});
  paint(palette::dim, {ImGuiCol_TextDisabled});
  paint(palette::panel,
        {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
  paint(palette::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ResizeGrip});
  paint(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_ScrollbarGrab});
  paint(palette::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                         ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered});
  paint(palette::deep_blue, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab});
  paint(palette::blue, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
  paint(0, {ImGuiCol_ScrollbarBg});
#if IMGUI_VERSION_NUM >= 19090
  paint(palette::deep_blue, {ImGuiCol_TabSelected});
#else
  paint(palette::deep_blue, {ImGuiCol_TabActive});
#endif

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {9, 4};
  style.ItemSpacing = {7, 4};
  style.CellPadding = {4, 1};
  style.WindowRounding = 8;
  style.ChildRounding = style.PopupRounding = style.FrameRounding = style.TabRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 11;
  style.ScaleAllSizes(scale);
  load_font(scale);
}

}  // namespace tactus
