#pragma once

#include <tactus/scene/input.h>
#include <tactus/scene/visuals.h>

#include <variant>

namespace tactus {

/// The view, and the controller that moves it.
class CameraRig {
 public:
  /// Where the camera is. A controller that has just been chosen is first put in its place.
  [[nodiscard]] const View& view(SceneData& data);
  /// Metres to what it orbits or follows, or 0.
  [[nodiscard]] float focus_distance() const { return focus_distance_; }

  void set_view(const View& view);
  void set_lens(const Camera& camera) { view_.camera = camera; }
  void orbit(const Orbit& orbit);
  void fly(const Fly& fly);
  void follow(const Follow& follow);
  void look_through(NodeId node);
  /// Shows this view, a recording's, in place of the controller's, until it is given nothing.
  void impose(const std::optional<View>& view) { imposed_ = view; }
  /// A camera that nobody has placed frames the next level.
  void scene_cleared();

  /// Once a frame, after the steps.
  void update(SceneData& data, const Input& input, float dt);

 private:
  struct Still {};
  struct Riding {
    NodeId node;
  };

  void drive(SceneData& /*data*/, Still& /*still*/, const Input& /*input*/, float /*dt*/) {}
  void drive(SceneData& data, Orbit& orbit, const Input& input, float dt);
  void drive(SceneData& data, Fly& fly, const Input& input, float dt);
  void drive(SceneData& data, Follow& follow, const Input& input, float dt);
  void drive(SceneData& data, Riding& riding, const Input& input, float dt);

  std::variant<Orbit, Still, Fly, Follow, Riding> controller_;
  View view_;
  std::optional<View> imposed_;
  Vec3 followed_point_{0};
  float focus_distance_ = 0;
  bool placed_ = false;
  bool automatic_ = true;
};

}  // namespace tactus
