#pragma once

#include <tactus/core/random.h>
#include <tactus/core/time.h>
#include <tactus/physics/contact.h>
#include <tactus/physics/joint.h>
#include <tactus/physics/query.h>
#include <tactus/scene/events.h>
#include <tactus/scene/forces.h>
#include <tactus/scene/model.h>
#include <tactus/scene/node.h>
#include <tactus/scene/ragdoll.h>
#include <tactus/scene/rope.h>
#include <tactus/scene/vehicle.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tactus {

class SceneGraph;
class Simulation;
class Visuals;
class Wall;

/// Everything that is simulated: a graph of nodes, their bodies and joints, timed events and a random source.
///
///     const NodeId ball = scene.add({.position = {0, 4, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
///     scene.body(ball).apply_impulse({0, 5, 0});
///
/// It can be read anywhere, and changed in `setup` and inside steps; a change from `update`, `view` or `ui` throws.
/// So does a stale id or a bad value, and a call that throws has changed nothing.
class Scene {
 public:
  /// How deeply nodes can nest.
  static constexpr int max_depth = 10000;

  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// @name Nodes
  /// @{
  NodeId add(const NodeDef& def);  ///< Adds a node.
  void remove(NodeId node);        ///< Removes it with its children, bodies and joints. Twice is harmless.
  void clear();                    ///< Removes every node and scheduled event, for the next level.
  [[nodiscard]] bool contains(NodeId node) const;          ///< Whether it still exists.
  [[nodiscard]] NodeId find(std::string_view name) const;  ///< Searches all nodes for a name; a default id if none.
  [[nodiscard]] NodeId find(std::string_view name, NodeId root) const;  ///< Searches `root` and what is under it.
  /// As `find`, but throws if there is none. A default `root` searches all nodes.
  [[nodiscard]] NodeId get(std::string_view name, NodeId root = {}) const;
  [[nodiscard]] std::size_t node_count() const;                   ///< How many nodes there are.
  [[nodiscard]] std::vector<NodeId> nodes() const;                ///< Every node, in the order of their ids.
  [[nodiscard]] NodeId parent(NodeId node) const;                 ///< A default id if it has none.
  [[nodiscard]] std::vector<NodeId> children(NodeId node) const;  ///< Oldest first. A default id gives the roots.
  void set_parent(NodeId node, NodeId parent, Keep keep = Keep::world);  ///< A default `parent` makes it a root.
  [[nodiscard]] std::string name(NodeId node) const;                     ///< Its name.
  void set_name(NodeId node, std::string_view name);                     ///< Renames it.
  [[nodiscard]] Tag tag(NodeId node) const;                              ///< Its tag.
  void set_tag(NodeId node, Tag tag);                                    ///< Changes its tag.
  /// @}

  /// @name Placement
  /// The setters take the parent's space and move a node's children and bodies with it. A kinematic body travels there
  /// during the step, carrying its load; a dynamic body jumps. Drawing blends the move unless it is a jump.
  /// @{
  [[nodiscard]] Transform transform(NodeId node) const;        ///< In its parent's space.
  [[nodiscard]] Vec3 position(NodeId node) const;              ///< In its parent's space.
  [[nodiscard]] Quat rotation(NodeId node) const;              ///< In its parent's space.
  [[nodiscard]] Vec3 scale(NodeId node) const;                 ///< In its parent's space.
  [[nodiscard]] Transform world_transform(NodeId node) const;  ///< In the world, without any shear.
  [[nodiscard]] Vec3 world_position(NodeId node) const;        ///< In the world.
  [[nodiscard]] Mat4 world_matrix(NodeId node) const;          ///< In the world.
  [[nodiscard]] Bounds bounds(NodeId node = {}) const;  ///< The world box around its and its children's meshes, or all.
  void set_transform(NodeId node, const Transform& transform);  ///< Moves, turns and scales it.
  void set_position(NodeId node, Vec3 position);                ///< Moves it.
  void set_rotation(NodeId node, Quat rotation);                ///< Turns it.
  void set_scale(NodeId node, Vec3 scale);                      ///< Scales it.
  /// Makes it jump to a place in the world, with no streak and no push. A body keeps its velocity.
  void teleport(NodeId node, Vec3 position, std::optional<Quat> rotation = {});
  /// @}

  /// @name Looks
  /// These are simulation state, so they rewind. For what need not, see Visuals.
  /// @{
  [[nodiscard]] Mesh mesh(NodeId node) const;                           ///< What is drawn.
  void set_mesh(NodeId node, const Mesh& mesh);                         ///< Its collider stays as it is.
  [[nodiscard]] Material material(NodeId node) const;                   ///< How it is drawn.
  void set_material(NodeId node, const Material& material);             ///< Changes how it is drawn.
  [[nodiscard]] Vec4 tint(NodeId node) const;                           ///< Its colour multiplier.
  void set_tint(NodeId node, Vec4 tint);                                ///< Linear RGBA.
  [[nodiscard]] bool visible(NodeId node) const;                        ///< Its own switch; a parent may hide it too.
  void set_visible(NodeId node, bool visible);                          ///< Shows or hides it with its children.
  [[nodiscard]] std::optional<Light> light(NodeId node) const;          ///< Its light.
  void set_light(NodeId node, const std::optional<Light>& light);       ///< Sets or removes its light.
  [[nodiscard]] std::optional<Camera> camera(NodeId node) const;        ///< Its lens.
  void set_camera(NodeId node, const std::optional<Camera>& camera);    ///< Sets or removes its lens.
  [[nodiscard]] std::vector<float> morph_weights(NodeId node) const;    ///< By its mesh's morph targets.
  void set_morph_weights(NodeId node, std::span<const float> weights);  ///< Missing ones are zero.
  /// @}

  /// @name Physics
  /// @{
  [[nodiscard]] bool has_body(NodeId node) const;    ///< Whether it has a body.
  [[nodiscard]] Body body(NodeId node);              ///< Its body. Throws if it has none.
  [[nodiscard]] const Body body(NodeId node) const;  ///< Likewise, to read.
  void set_body(NodeId node, const BodyDef& def);    ///< Gives it a new body. An old one goes, with its joints.
  void remove_body(NodeId node);                     ///< Removes its body and joints, if it has any.
  void set_shape(NodeId node, const Shape& shape);   ///< Changes its body's shape, which its scale then scales.
  /// One compound of the meshes of `root` and all under it that have no body of their own, for a body on `root`.
  [[nodiscard]] Shape subtree_shape(NodeId root, BodyKind kind = BodyKind::dynamic) const;
  [[nodiscard]] Character character(NodeId node);              ///< Its character. Throws if it has none.
  [[nodiscard]] const Character character(NodeId node) const;  ///< Likewise, to read.
  [[nodiscard]] bool has_character(NodeId node) const;         ///< Whether it is a character.
  /// Makes it a character, upright, in place of any body, whose velocity it keeps. `set_body` and `remove_body` undo
  /// that.
  void set_character(NodeId node, const CharacterDef& def = {});

  /// Joins two bodies. A default id is the fixed world, with a warning if a `find` has just failed.
  JointId add_joint(NodeId a, NodeId b, const JointDef& def);
  void remove(JointId joint);                            ///< Removes a joint. Twice is harmless.
  [[nodiscard]] bool contains(JointId joint) const;      ///< Whether it still exists.
  [[nodiscard]] Joint joint(JointId joint);              ///< A handle to it.
  [[nodiscard]] const Joint joint(JointId joint) const;  ///< Likewise, to read.

  [[nodiscard]] Vec3 gravity() const;     ///< M/s².
  void set_gravity(Vec3 gravity);         ///< Wakes every body.
  NodeId add_water(const WaterDef& def);  ///< Adds a box of water.
  /// Pushes the dynamic bodies around a point away from it, and returns them in the order of their ids.
  std::vector<BodyRef> blast(const Blast& blast);
  /// @}

  /// @name Queries
  /// These see bodies, not meshes. They work from any callback, and have no effect on the simulation.
  /// @{

  /// The nearest body along a ray. A ray passes out of a solid that it starts inside without hitting it.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray, const RayOptions& options = {}) const;
  /// Whether any body is along a ray, which is quicker to find out.
  [[nodiscard]] bool raycast_any(const Ray& ray, const RayOptions& options = {}) const;
  /// The first hit on each body along a ray, nearest first.
  [[nodiscard]] std::vector<Hit> raycast_all(const Ray& ray, const RayOptions& options = {}) const;
  /// The first body that a shape of convex parts meets as it moves from `from` by `motion`, without turning.
  [[nodiscard]] std::optional<Hit> sweep(const Shape& shape, const Pose& from, Vec3 motion,
                                         const QueryFilter& filter = {}) const;
  /// The bodies that a shape of convex parts overlaps, in the order of their ids.
  [[nodiscard]] std::vector<BodyRef> overlap(const Shape& shape, const Pose& pose,
                                             const QueryFilter& filter = {}) const;
  /// @}

  /// @name Ropes
  /// @{
  RopeId add_rope(const RopeDef& def);               ///< Adds a rope or a chain.
  void remove(RopeId rope);                          ///< Removes it with its links. Twice is harmless.
  [[nodiscard]] bool contains(RopeId rope) const;    ///< Whether any of it still exists.
  [[nodiscard]] Rope rope(RopeId rope);              ///< A handle to it.
  [[nodiscard]] const Rope rope(RopeId rope) const;  ///< Likewise, to read.
  /// @}

  /// @name Vehicles and ragdolls
  /// @{
  Vehicle add_vehicle(NodeId chassis, const VehicleDef& def = {});  ///< Gives a node with a body wheels.
  void remove_vehicle(NodeId chassis);                              ///< Removes them, with what hangs on them.
  [[nodiscard]] bool has_vehicle(NodeId chassis) const;             ///< Whether it has them.
  [[nodiscard]] Vehicle vehicle(NodeId chassis);                    ///< A handle to it.
  [[nodiscard]] const Vehicle vehicle(NodeId chassis) const;        ///< Likewise, to read.

  /// Lets the skinned model under `root` fall from its present pose, with its present motion.
  Ragdoll add_ragdoll(NodeId root, const RagdollDef& def = {});
  [[nodiscard]] bool has_ragdoll(NodeId root) const;       ///< Whether it is one, or is still recovering.
  [[nodiscard]] Ragdoll ragdoll(NodeId root);              ///< A handle to it.
  [[nodiscard]] const Ragdoll ragdoll(NodeId root) const;  ///< Likewise, to read.
  /// @}

  /// @name Models
  /// @{
  NodeId place(const Model& model, const PlaceDef& def = {});  ///< Adds a copy of a model, and returns its root.
  void play(NodeId root, const PlayDef& def = {});             ///< Starts a clip of a placed model.
  void stop(NodeId root);                                      ///< Stops all its clips where they are.
  [[nodiscard]] bool playing(NodeId root, std::string_view clip = {}) const;  ///< Whether this clip, or any, runs.
  /// A handle to that clip, or to the latest to be started. Throws unless it is playing.
  [[nodiscard]] PlayingClip clip(NodeId root, std::string_view clip = {});
  [[nodiscard]] const PlayingClip clip(NodeId root, std::string_view clip = {}) const;  ///< Likewise, to read.
  /// @}

  /// @name Time and chance
  /// @{

  /// Makes `event` reach `App::event` at exactly this simulation time. Throws if that is before the present step. A
  /// time that other events of this step have already passed is moved up to theirs, so that time never runs back.
  template <EventType T>
  EventId schedule_at(Duration time, T event) {
    return schedule(time, EventData::of(std::move(event)));
  }
  /// Likewise, `delay` after now().
  template <EventType T>
  EventId schedule_in(Duration delay, T event) {
    return schedule(after(delay), EventData::of(std::move(event)));
  }
  bool cancel(EventId event);  ///< Stops a scheduled event. False if it has fired or was cancelled.
  /// Simulation time: in `event` the event's, in `step` the step's start, and in `after_step` its end.
  [[nodiscard]] Duration now() const;
  [[nodiscard]] Random& random();  ///< The seeded source. Drawing from it changes the simulation.
  /// @}

  /// The view, the environment and all else that is only shown. A step can change it, but cannot read it.
  [[nodiscard]] Visuals& visuals();

 private:
  friend class PlayingClip;
  friend class Ragdoll;
  friend class Rope;
  friend class SceneOwner;
  friend class Vehicle;
  Scene(const Wall& wall, Simulation& simulation, Visuals& visuals);

  EventId schedule(Duration time, EventData event);
  [[nodiscard]] Duration after(Duration delay) const;
  [[nodiscard]] NodeId noting_miss(std::string_view name, NodeId found) const;
  void warn_of_miss(std::string_view what);

  const Wall& wall_;
  Simulation& simulation_;
  SceneGraph& graph_;  // The simulation's.
  Visuals& visuals_;
  // Only for a warning: the name that `find` last failed on, the graph's epoch then, and the name last warned of.
  mutable std::string missed_name_;
  mutable std::uint64_t missed_in_ = 0;
  std::string warned_name_;
};

}  // namespace tactus
