#pragma once

#include <tactus/core/id.h>
#include <tactus/core/tag.h>
#include <tactus/core/time.h>
#include <tactus/physics/debug_layers.h>
#include <tactus/physics/surface.h>
#include <tactus/render/camera.h>
#include <tactus/render/environment.h>
#include <tactus/render/light.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>
#include <tactus/scene/particles.h>
#include <tactus/scene/text.h>

#include <optional>
#include <string_view>

namespace tactus {

class Presentation;
class Simulation;
class ViewSet;
class Wall;

/// A camera that circles a point. Dragging turns it, the middle button slides it and the wheel zooms.
struct Orbit {
  std::optional<Vec3> target{};     ///< What it circles. By default the middle of the scene.
  std::optional<float> distance{};  ///< Metres. By default enough to see the scene.
  float yaw = degrees(30);          ///< Radians about Y; at 0 it looks along -Z.
  float pitch = degrees(20);        ///< Radians above the horizon.
  bool left_button = true;          ///< Whether the left button turns it, as the right one does.
};

/// A camera that flies from where the view is now. WASD, Q and E move it, Shift hurries, and the mouse turns it while
/// the right button is held or the cursor is captured.
struct Fly {
  float speed = 5;  ///< M/s.
};

/// A camera that keeps a node in view, as it is drawn.
struct Follow {
  NodeId node{};         ///< What it follows. While that does not exist, the camera stays where it is.
  Vec3 offset{0, 3, 8};  ///< From the node to the camera; metres.
  Vec3 aim{0};           ///< From the node to the point that it looks at; metres.
  float lag = 0.15f;     ///< Seconds in which it closes 63% of the gap to its place; 0 is rigid.
  bool turns = false;    ///< Whether `offset` and `aim` turn with the node.
  bool level = false;    ///< With `turns`: only as far as it turns about Y, so that a car's camera does not roll.
  /// Unless zero, it comes closer to keep this far out of static and kinematic bodies, such as walls and hills; metres.
  float clearance = 0;
  Layers layers = Layers::all();  ///< Only bodies on one of these are in its way.
};

/// A part of the window, in shares of its size from the top left corner.
struct ViewArea {
  Vec2 corner{0};  ///< Its top left.
  Vec2 size{1};    ///< Its width and height.
};

using ViewId = Id<struct ViewKind>;  ///< A further view of the scene.

/// A further view: in a part of the window, over those before it, or on materials.
struct ViewDef {
  ViewArea area{};                 ///< Where in the window.
  View view{};                     ///< Its lens, and its place unless one of the next two gives that.
  std::optional<Follow> follow{};  ///< Makes it follow a node.
  NodeId through{};                ///< Or ride on one, with that node's lens if it has one.
  /// Draws it, not in the window, but wherever a material has this image. See view_texture.
  Image texture{};
  PixelSize size{512, 512};  ///< Of that picture; up to 4,096 a side.
};

/// A small dark image that stands for a view: give it to a material, and to ViewDef::texture. Equal names give equal
/// images.
Image view_texture(std::string_view name);

using DecorId = Id<struct DecorKind>;  ///< A presentation-only node.

/// A node that is only shown: a marker, a spark, a lamp. It is in no hash.
struct DecorDef {
  NodeId node{};                       ///< A simulated node to ride on. It is not drawn while that does not exist.
  DecorId parent{};                    ///< Or other decor to ride on, and to be removed with.
  Vec3 position{0};                    ///< In the space of what it rides on.
  Quat rotation{1, 0, 0, 0};           ///< Likewise.
  Vec3 scale{1};                       ///< Likewise.
  Mesh mesh{};                         ///< What is drawn.
  Material material{};                 ///< How it is drawn.
  Vec4 tint{1};                        ///< Multiplies the material's colour.
  std::optional<Light> light{};        ///< A light that shines along its -Z.
  bool visible = true;                 ///< Whether it and what rides on it are drawn.
  std::optional<Duration> lifetime{};  ///< Host time after which it is removed.
};

/// Where a ray meets a drawn mesh.
struct Pick {
  NodeId node{};       ///< The mesh's node.
  Tag tag{};           ///< That node's tag.
  Vec3 point{0};       ///< In the world.
  Vec3 normal{0};      ///< Of the triangle, on the ray's side.
  float distance = 0;  ///< Metres along the ray.
};

/// Whether things hide a line.
enum class LineDepth {
  on_top,    ///< It is drawn over everything.
  in_scene,  ///< What is in front of it hides it.
};

/// Presentation: the view, the environment, lines and decor. None of it is hashed, and it can be changed from any
/// callback. What a step changes goes back and forth with that step, and into saves. Reading it inside a step throws,
/// because it depends on the frame rate.
class Visuals {
 public:
  Visuals(const Visuals&) = delete;
  Visuals& operator=(const Visuals&) = delete;

  /// @name The view
  /// Until one of these is called, the camera frames the scene and orbits.
  /// @{
  [[nodiscard]] View view() const;      ///< Where the camera is, and its lens.
  void set_view(const View& view);      ///< Puts the camera there, and stops any controller.
  void set_lens(const Camera& camera);  ///< Changes only the lens.
  void orbit(const Orbit& orbit = {});  ///< Lets the user orbit. With no arguments it frames the scene again.
  void fly(const Fly& fly = {});        ///< Lets the user fly.
  void follow(const Follow& follow);    ///< Follows a node. It may be called every frame.
  void look_through(NodeId node);       ///< Rides on a node, with its lens if it has one.
  /// @}

  /// @name Further views
  /// Up to 16. They belong to the user's screen and not to the run, so a step cannot change them. A stale id throws.
  /// @{
  [[nodiscard]] ViewArea area() const;                ///< Where the main view is.
  void set_area(const ViewArea& area);                ///< Moves it. What no view covers is black.
  ViewId add_view(const ViewDef& def);                ///< Adds one.
  void change_view(ViewId view, const ViewDef& def);  ///< It may be called every frame.
  void remove_view(ViewId view);                      ///< Twice is harmless.
  [[nodiscard]] bool has_view(ViewId view) const;     ///< Whether it still exists.
  [[nodiscard]] View view_of(ViewId view) const;      ///< Where its camera is, and its lens.
  /// @}

  /// @name The window
  /// @{
  [[nodiscard]] Vec2 window_size() const;                       ///< In the points that the cursor is given in.
  [[nodiscard]] Ray ray(Vec2 point) const;                      ///< What the main view sees at a window point.
  [[nodiscard]] std::optional<Vec2> project(Vec3 world) const;  ///< Where a point is seen; nothing if it is behind.
  [[nodiscard]] bool cursor_captured() const;                   ///< Whether the cursor is captured.
  void capture_cursor(bool capture);                            ///< Hides and holds the cursor, leaving its motion.
  /// @}

  /// @name Nodes as they are drawn
  /// @{
  [[nodiscard]] Transform drawn(NodeId node) const;  ///< Its world transform, blended between the last two steps.
  [[nodiscard]] std::optional<Pick> pick(const Ray& ray) const;  ///< The nearest visible mesh, without its morphs.
  [[nodiscard]] NodeId highlighted() const;                      ///< The outlined node, or a default id.
  void highlight(NodeId node);                                   ///< Outlines it and its children; a default id, none.
  /// @}

  [[nodiscard]] const Environment& environment() const;  ///< Sky, sun, fog, grid and exposure.
  void set_environment(const Environment& environment);  ///< Replaces them.

  /// Starts particles, now. Those that a step or `setup` starts go back and forth with the run, and into saves.
  void particles(const ParticleDef& def);
  /// Shows text for as long as a line would show. Call it from `view`.
  void text(const TextDef& def);

  /// @name Lines
  /// A line added in a step shows until the next step, and any other for one frame.
  /// @{
  /// Adds a line, in a linear colour.
  void line(Vec3 from, Vec3 to, Vec3 color = Vec3(1), LineDepth depth = LineDepth::on_top);
  [[nodiscard]] bool debug_drawing() const;          ///< Whether physics is drawn as lines.
  void set_debug_drawing(bool on);                   ///< Shows colliders, contacts, joints, bounds and sleep.
  [[nodiscard]] DebugLayers debug_layers() const;    ///< What debug drawing shows.
  void set_debug_layers(const DebugLayers& layers);  ///< Chooses that. Going back and restarting leave it as it is.
  /// @}

  /// @name Decor
  /// A stale id throws, except inside a step, where the call does nothing.
  /// @{

  /// Adds decor. Inside a step it needs a lifetime, and the id is a default one, since ids depend on what frames did.
  /// It is shown as a cue is: once however often the step runs, and no longer if a rollback undoes it.
  DecorId add(const DecorDef& def);
  void remove(DecorId decor);                                ///< Removes it and what rides on it. Twice is harmless.
  void clear_decor();                                        ///< Removes all decor.
  [[nodiscard]] bool contains(DecorId decor) const;          ///< Whether it still exists.
  [[nodiscard]] const DecorDef& decor(DecorId decor) const;  ///< What it is now, until decor is next changed.
  void set_transform(DecorId decor, const Transform& transform);  ///< Moves it.
  void set_tint(DecorId decor, Vec4 tint);                        ///< Colours it.
  void set_visible(DecorId decor, bool visible);                  ///< Shows or hides it.
                                                                  /// @}

 private:
  friend class Scene;
  friend class SceneOwner;
  Visuals(const Wall& wall, const Simulation& simulation, Presentation& presentation)
      : wall_(wall), simulation_(simulation), presentation_(presentation) {}

  Presentation& readable(std::string_view what) const;
  DecorDef* writable(DecorId decor, std::string_view what);
  ViewSet& views(std::string_view what) const;

  const Wall& wall_;
  const Simulation& simulation_;
  Presentation& presentation_;
};

}  // namespace tactus
