#include "app/src/overlay/step_axis.h"

#include <algorithm>
#include <cmath>

namespace tactus {

float StepAxis::x_of(StepIndex step) const {
  const double part = static_cast<double>(step - first) / static_cast<double>(std::max<StepIndex>(last - first, 1));
  return area.min.x + (area.width() - 1) * static_cast<float>(std::clamp(part, 0.0, 1.0));
}

StepIndex StepAxis::step_at(float x) const {
  const double part = std::clamp((x - area.min.x) / std::max(area.width() - 1, 1.0f), 0.0f, 1.0f);
  return first + std::llround(part * static_cast<double>(last - first));
}

void TimelineZoom::update(const TimelineInfo& timeline, StepIndex present) {
  const auto first = static_cast<double>(timeline.first), last = static_cast<double>(timeline.last);
  const bool moved = std::exchange(present_, present) != present;
  if (width_ >= last - first) width_.reset();
  if (width_) {
    if (moved) left_ = std::clamp(left_, static_cast<double>(present) - *width_, static_cast<double>(present));
    left_ = std::clamp(left_, first, last - *width_);
  }
  first_ = width_ ? std::llround(left_) : timeline.first;
  last_ = width_ ? std::min<StepIndex>(first_ + std::llround(*width_), timeline.last) : timeline.last;
}

void TimelineZoom::handle_mouse(Runner& runner, const StepAxis& axis, bool zooms) {
  if (!ImGui::IsMousePosValid() || !runner.timeline().enabled) return;
  const ImGuiIO& io = ImGui::GetIO();
  if (const StepIndex step = axis.step_at(io.MousePos.x); ImGui::IsItemActive() && step != runner.step())
    runner.seek(step);
  if (!ImGui::IsItemHovered()) return;
  const auto width = width_.value_or(static_cast<double>(axis.last - axis.first));
  const double part = (io.MousePos.x - axis.area.min.x) / std::max(axis.area.width(), 1.0f);
  if (zooms && io.MouseWheel != 0) {
    constexpr double fewest_steps = 16;
    const double under_cursor = (width_ ? left_ : static_cast<double>(axis.first)) + part * width;
    width_ = std::max(width * std::pow(0.7, io.MouseWheel), fewest_steps);
    left_ = under_cursor - part * *width_;
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) left_ -= width * io.MouseDelta.x / std::max(axis.area.width(), 1.0f);
}

}  // namespace tactus
