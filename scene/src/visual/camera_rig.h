#pragma once

#include <tactus/scene/input.h>
#include <tactus/scene/visuals.h>

#include <variant>

namespace tactus {

class DrawnPoses;
class NamedFields;
class PhysicsWorld;
class SceneGraph;

/// Each throws if a field is out of range.
void validate(const Orbit& orbit);
void validate(const Fly& fly);
void validate(const Follow& follow);

/// The view, and the controller that moves it.
class CameraRig {
 public:
  struct Fixed {};
  struct Riding {
    NodeId node;
  };
  /// Saves hold the indices.
  using Controller = std::variant<Orbit, Fixed, Fly, Follow, Riding>;

  /// What has been asked of the camera.
  struct Choice {
    Controller controller;
    View view;
    bool automatic = true;

    /// Reading throws unless it is valid.
    void state(NamedFields& fields);
  };

  CameraRig(const SceneGraph& graph, const PhysicsWorld& physics, DrawnPoses& drawn)
      : graph_(graph), physics_(physics), drawn_(drawn) {}

  /// Where the camera is. A controller that has just been chosen is first put in its place.
  [[nodiscard]] const View& view();
  /// Metres to what it orbits or follows, or 0.
  [[nodiscard]] float focus_distance() const { return focus_distance_; }

  void set_view(const View& view);
  void set_lens(const Camera& camera) { view_.camera = camera; }
  void orbit(const Orbit& orbit);
  void fly(const Fly& fly);
  void follow(const Follow& follow);
  void look_through(NodeId node);
  [[nodiscard]] Choice choice() const { return {controller_, view_, automatic_}; }
  /// All but the lens.
  void choose(const Choice& choice);
  /// Shows this view, a recording's, in place of the controller's, until it is given nothing.
  void impose(const std::optional<View>& view) { imposed_ = view; }
  /// A camera that nobody has placed frames the next level. Says whether it will.
  bool scene_cleared();

  /// In the points that the cursor is given in.
  [[nodiscard]] Vec2 window() const { return window_; }
  void set_window(Vec2 size) { window_ = size; }
  /// How much of the window its picture takes.
  void set_share(Vec2 share) { share_ = share; }
  [[nodiscard]] bool cursor_captured() const { return cursor_captured_; }
  void capture_cursor(bool capture) { cursor_captured_ = capture; }

  /// Once a frame, after the steps.
  void update(const Input& input, float dt);

 private:
  void drive(Fixed& /*fixed*/, const Input& /*input*/, float /*dt*/) {}
  void drive(Orbit& orbit, const Input& input, float dt);
  void drive(Fly& fly, const Input& input, float dt);
  void drive(Follow& follow, const Input& input, float dt);
  void drive(Riding& riding, const Input& input, float dt);
  [[nodiscard]] Quat turn_of(const Follow& follow, Quat node);
  [[nodiscard]] Vec3 kept_clear(const Follow& follow, Vec3 node, float dt);

  const SceneGraph& graph_;
  const PhysicsWorld& physics_;
  DrawnPoses& drawn_;
  Controller controller_;
  View view_;
  std::optional<View> imposed_;
  Vec3 followed_point_{0};
  Vec3 free_eye_{0};          // Where a follower would be with nothing in its way.
  float drawn_in_ = 1;        // The share of the way there that it has room for.
  Quat heading_{1, 0, 0, 0};  // A level follower's.
  float focus_distance_ = 0;
  Vec2 window_{1280, 720};
  Vec2 share_{1};
  bool cursor_captured_ = false;
  bool placed_ = false;
  bool automatic_ = true;
};

}  // namespace tactus
