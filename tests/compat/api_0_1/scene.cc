// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/scene/events.h>
#include <tactus/scene/input.h>
#include <tactus/scene/key.h>
#include <tactus/scene/model.h>
#include <tactus/scene/node.h>
#include <tactus/scene/rope.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_scene() {
  static_assert(std::is_enum_v<Key>);
  static_assert(numbered_from(32, {Key::space}));
  static_assert(numbered_from(39, {Key::apostrophe}));
  static_assert(numbered_from(
      44, {Key::comma, Key::minus, Key::period, Key::slash, Key::digit_0, Key::digit_1, Key::digit_2, Key::digit_3,
           Key::digit_4, Key::digit_5, Key::digit_6, Key::digit_7, Key::digit_8, Key::digit_9}));
  static_assert(numbered_from(59, {Key::semicolon}));
  static_assert(numbered_from(61, {Key::equal}));
  static_assert(numbered_from(65, {Key::a,
                                   Key::b,
                                   Key::c,
                                   Key::d,
                                   Key::e,
                                   Key::f,
                                   Key::g,
                                   Key::h,
                                   Key::i,
                                   Key::j,
                                   Key::k,
                                   Key::l,
                                   Key::m,
                                   Key::n,
                                   Key::o,
                                   Key::p,
                                   Key::q,
                                   Key::r,
                                   Key::s,
                                   Key::t,
                                   Key::u,
                                   Key::v,
                                   Key::w,
                                   Key::x,
                                   Key::y,
                                   Key::z,
                                   Key::left_bracket,
                                   Key::backslash,
                                   Key::right_bracket}));
  static_assert(numbered_from(96, {Key::grave}));
  static_assert(
      numbered_from(256, {Key::escape, Key::enter, Key::tab, Key::backspace, Key::insert, Key::del, Key::right,
                          Key::left, Key::down, Key::up, Key::page_up, Key::page_down, Key::home, Key::end}));
  static_assert(numbered_from(280, {Key::caps_lock, Key::scroll_lock, Key::num_lock, Key::print_screen, Key::pause}));
  static_assert(numbered_from(290, {Key::f1, Key::f2, Key::f3, Key::f4, Key::f5, Key::f6, Key::f7, Key::f8, Key::f9,
                                    Key::f10, Key::f11, Key::f12}));
  static_assert(numbered_from(
      320, {Key::keypad_0, Key::keypad_1, Key::keypad_2, Key::keypad_3, Key::keypad_4, Key::keypad_5, Key::keypad_6,
            Key::keypad_7, Key::keypad_8, Key::keypad_9, Key::keypad_decimal, Key::keypad_divide, Key::keypad_multiply,
            Key::keypad_subtract, Key::keypad_add, Key::keypad_enter, Key::keypad_equal}));
  static_assert(
      numbered_from(340, {Key::left_shift, Key::left_control, Key::left_alt, Key::left_super, Key::right_shift,
                          Key::right_control, Key::right_alt, Key::right_super, Key::menu}));
  static_assert(
      numbered_from(400, {Key::mouse_left, Key::mouse_right, Key::mouse_middle, Key::mouse_back, Key::mouse_forward}));
  static_assert(
      numbered_from(448, {Key::pad_a, Key::pad_b, Key::pad_x, Key::pad_y, Key::pad_left_bumper, Key::pad_right_bumper,
                          Key::pad_back, Key::pad_start, Key::pad_guide, Key::pad_left_stick, Key::pad_right_stick,
                          Key::pad_up, Key::pad_right, Key::pad_down, Key::pad_left}));
  static_assert(std::is_enum_v<PadAxis>);
  static_assert(numbered_from(0, {PadAxis::left_x, PadAxis::left_y, PadAxis::right_x, PadAxis::right_y,
                                  PadAxis::left_trigger, PadAxis::right_trigger}));
  static_assert(std::is_enum_v<Pad>);
  static_assert(numbered_from(0, {Pad::first, Pad::second, Pad::third, Pad::fourth}));
  CALL(tactus::on_pad(any<Key>(), any<Pad>()), Key);
  CALL(tactus::key_name(any<Key>()), std::string_view);
  CALL(tactus::key_named(any<std::string_view>()), std::optional<Key>);
  static_assert(std::is_enum_v<EventId>);
  static_assert(std::is_enum_v<Source>);
  static_assert(numbered_from(0, {Source::simulation, Source::script, Source::window, Source::app}));
  CALL(tactus::sender(any<std::uint16_t>()), Source);
  CALL(tactus::key_down(any<Key>()), InputEvent);
  CALL(tactus::key_up(any<Key>()), InputEvent);
  CALL(tactus::cursor_at(any<Vec2>()), InputEvent);
  CALL(tactus::mouse_motion(any<Vec2>()), InputEvent);
  CALL(tactus::wheel_turn(any<Vec2>()), InputEvent);
  CALL(tactus::pad_axis(any<PadAxis>(), any<float>(), any<Pad>()), InputEvent);
  CALL(tactus::pad_axis(any<PadAxis>(), any<float>()), InputEvent);
  CALL(tactus::focus_lost(), InputEvent);
  CALL(tactus::load_model(any<const std::filesystem::path&>(), any<const LoadOptions&>()), Model);
  CALL(tactus::load_model(any<const std::filesystem::path&>()), Model);
  CALL(tactus::decode_model(any<std::span<const std::byte>>(), any<std::string_view>(), any<const LoadOptions&>()),
       Model);
  CALL(tactus::decode_model(any<std::span<const std::byte>>()), Model);
  static_assert(std::is_enum_v<Keep>);
  static_assert(numbered_from(0, {Keep::world, Keep::local}));
  CALL(tactus::shape_of(any<const Mesh&>(), any<BodyKind>()), Shape);
  static_assert(std::same_as<RopeId, Id<RopeKind>>);
  static_assert(std::same_as<DecorId, Id<DecorKind>>);
  static_assert(std::is_enum_v<LineDepth>);
  static_assert(numbered_from(0, {LineDepth::on_top, LineDepth::in_scene}));
}

void pin(EventData*) {
  using Self = EventData;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(fields, std::string)>);
  CALL(any<EventData&>().state(any<State&>()), void);
  CALL(any<EventData&>().save(any<const StateFunction&>()), void);
  CALL(any<const EventData&>().restore(any<const StateFunction&>()), void);
}

void pin(KeyEvent*) {
  using Self = KeyEvent;
  static_assert(Layout<Self>::begins<FIELD(key, Key), FIELD(down, bool)>);
  HAS_TYPE(KeyEvent::event_name, const std::string_view);
  CALL(any<KeyEvent&>().state(any<State&>()), void);
}

void pin(InputEvent*) {
  using Self = InputEvent;
  static_assert(Layout<Self>::begins<FIELD(kind, InputEvent::Kind), FIELD(key, Key), FIELD(value, Vec2),
                                     FIELD(axis, PadAxis), FIELD(pad, Pad), FIELD(count, int)>);
  static_assert(std::is_enum_v<InputEvent::Kind>);
  static_assert(numbered_from(
      0, {InputEvent::Kind::down, InputEvent::Kind::up, InputEvent::Kind::cursor, InputEvent::Kind::motion,
          InputEvent::Kind::wheel, InputEvent::Kind::axis, InputEvent::Kind::focus_lost, InputEvent::Kind::taps}));
  CALL(any<InputEvent&>().state(any<State&>()), void);
  CALL((any<const InputEvent&>() == any<const InputEvent&>()), bool);
}

void pin(TimedInput*) {
  using Self = TimedInput;
  static_assert(Layout<Self>::begins<FIELD(time, Duration), FIELD(event, InputEvent)>);
}

void pin(Input*) {
  CALL(any<const Input&>().held(any<Key>()), bool);
  CALL(any<const Input&>().pressed(any<Key>()), bool);
  CALL(any<const Input&>().released(any<Key>()), bool);
  CALL(any<const Input&>().presses(any<Key>()), int);
  CALL(any<const Input&>().releases(any<Key>()), int);
  CALL(any<const Input&>().axis(any<Key>(), any<Key>()), float);
  CALL(any<const Input&>().axis(any<PadAxis>(), any<Pad>()), float);
  CALL(any<const Input&>().axis(any<PadAxis>()), float);
  CALL(any<const Input&>().cursor(), Vec2);
  CALL(any<const Input&>().motion(), Vec2);
  CALL(any<const Input&>().wheel(), Vec2);
}

void pin(ClipInfo*) {
  using Self = ClipInfo;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(duration, Duration)>);
}

void pin(CameraInfo*) {
  using Self = CameraInfo;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(view, View)>);
}

void pin(Model*) {
  CALL((Model()), Model);
  CALL(static_cast<bool>(any<const Model&>()), bool);
  CALL(any<const Model&>().name(), const std::string&);
  CALL(any<const Model&>().triangles(), std::uint64_t);
  CALL(any<const Model&>().bounds(), Bounds);
  CALL(any<const Model&>().points(), std::vector<Vec3>);
  CALL(any<const Model&>().hull(), Shape);
  CALL(any<const Model&>().clips(), std::span<const ClipInfo>);
  CALL(any<const Model&>().cameras(), std::span<const CameraInfo>);
  CALL(any<const Model&>().scenes(), std::span<const std::string>);
  CALL(any<const Model&>().has_physics(), bool);
  CALL(any<const Model&>().has_lights(), bool);
  CALL(any<const Model&>().hash(), Hash);
}

void pin(ModelLimits*) {
  using Self = ModelLimits;
  static_assert(
      Layout<Self>::begins<FIELD(file_bytes, std::uint64_t), FIELD(memory_bytes, std::uint64_t), FIELD(image_side, int),
                           FIELD(list_entries, std::uint64_t), FIELD(nodes, std::uint64_t),
                           FIELD(node_depth, std::uint64_t), FIELD(drawn_vertices, std::uint64_t)>);
}

void pin(LoadOptions*) {
  using Self = LoadOptions;
  static_assert(Layout<Self>::begins<FIELD(scene, std::string), FIELD(allow_outside_folder, bool),
                                     FIELD(light_scale, std::optional<float>), FIELD(limits, ModelLimits),
                                     FIELD(log, Log), FIELD(progress, std::function<void(float)>)>);
}

void pin(PlaceDef*) {
  using Self = PlaceDef;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(parent, NodeId), FIELD(position, Vec3),
                                     FIELD(rotation, Quat), FIELD(scale, Vec3), FIELD(tag, Tag),
                                     FIELD(body, std::optional<BodyDef>), FIELD(physics, bool), FIELD(lights, bool)>);
}

void pin(PlayDef*) {
  using Self = PlayDef;
  static_assert(Layout<Self>::begins<FIELD(clip, std::string), FIELD(speed, float), FIELD(loop, bool),
                                     FIELD(start, Duration), FIELD(fade, Duration)>);
}

void pin(NodeDef*) {
  using Self = NodeDef;
  static_assert(Layout<Self>::begins<FIELD(name, std::string), FIELD(parent, NodeId), FIELD(position, Vec3),
                                     FIELD(rotation, Quat), FIELD(scale, Vec3), FIELD(mesh, Mesh),
                                     FIELD(material, Material), FIELD(tint, Vec4), FIELD(body, std::optional<BodyDef>),
                                     FIELD(character, std::optional<CharacterDef>), FIELD(light, std::optional<Light>),
                                     FIELD(camera, std::optional<Camera>), FIELD(tag, Tag), FIELD(visible, bool)>);
}

void pin(RopeEnd*) {
  using Self = RopeEnd;
  static_assert(Layout<Self>::begins<FIELD(node, NodeId), FIELD(point, std::optional<Vec3>), FIELD(loose, bool)>);
}

void pin(RopeDef*) {
  using Self = RopeDef;
  static_assert(
      Layout<Self>::begins<FIELD(name, std::string), FIELD(from, RopeEnd), FIELD(to, RopeEnd),
                           FIELD(length, std::optional<float>), FIELD(links, std::optional<int>), FIELD(radius, float),
                           FIELD(link_mass, float), FIELD(damping, float), FIELD(break_force, float),
                           FIELD(surface, Surface), FIELD(filter, Filter), FIELD(tag, Tag),
                           FIELD(material, std::optional<Material>), FIELD(link_mesh, Mesh)>);
}

void pin(Rope*) {
  CALL(any<const Rope&>().id(), RopeId);
  CALL(any<const Rope&>().link_count(), int);
  CALL(any<const Rope&>().link(any<int>()), NodeId);
  CALL(any<const Rope&>().joint(any<int>()), JointId);
  CALL(any<const Rope&>().length(), float);
  CALL(any<const Rope&>().stretch(), float);
  CALL(any<const Rope&>().tension(), float);
  CALL(any<const Rope&>().intact(), bool);
  CALL(any<const Rope&>().nearest_link(any<Vec3>(), any<float>()), NodeId);
  CALL(any<const Rope&>().nearest_link(any<Vec3>()), NodeId);
  CALL(any<Rope&>().cut(any<int>()), void);
  CALL(any<Rope&>().cut_near(any<Vec3>()), bool);
}

void pin(Scene*) {
  HAS_TYPE(Scene::max_depth, const int);
  CALL(any<Scene&>().add(any<const NodeDef&>()), NodeId);
  CALL(any<Scene&>().remove(any<NodeId>()), void);
  CALL(any<Scene&>().clear(), void);
  CALL(any<const Scene&>().contains(any<NodeId>()), bool);
  CALL(any<const Scene&>().find(any<std::string_view>()), NodeId);
  CALL(any<const Scene&>().find(any<std::string_view>(), any<NodeId>()), NodeId);
  CALL(any<const Scene&>().node_count(), std::size_t);
  CALL(any<const Scene&>().nodes(), std::vector<NodeId>);
  CALL(any<const Scene&>().parent(any<NodeId>()), NodeId);
  CALL(any<const Scene&>().children(any<NodeId>()), std::vector<NodeId>);
  CALL(any<Scene&>().set_parent(any<NodeId>(), any<NodeId>(), any<Keep>()), void);
  CALL(any<Scene&>().set_parent(any<NodeId>(), any<NodeId>()), void);
  CALL(any<const Scene&>().name(any<NodeId>()), std::string);
  CALL(any<Scene&>().set_name(any<NodeId>(), any<std::string_view>()), void);
  CALL(any<const Scene&>().tag(any<NodeId>()), Tag);
  CALL(any<Scene&>().set_tag(any<NodeId>(), any<Tag>()), void);
  CALL(any<const Scene&>().transform(any<NodeId>()), Transform);
  CALL(any<const Scene&>().position(any<NodeId>()), Vec3);
  CALL(any<const Scene&>().rotation(any<NodeId>()), Quat);
  CALL(any<const Scene&>().scale(any<NodeId>()), Vec3);
  CALL(any<const Scene&>().world_transform(any<NodeId>()), Transform);
  CALL(any<const Scene&>().world_position(any<NodeId>()), Vec3);
  CALL(any<const Scene&>().world_matrix(any<NodeId>()), Mat4);
  CALL(any<const Scene&>().bounds(any<NodeId>()), Bounds);
  CALL(any<const Scene&>().bounds(), Bounds);
  CALL(any<Scene&>().set_transform(any<NodeId>(), any<const Transform&>()), void);
  CALL(any<Scene&>().set_position(any<NodeId>(), any<Vec3>()), void);
  CALL(any<Scene&>().set_rotation(any<NodeId>(), any<Quat>()), void);
  CALL(any<Scene&>().set_scale(any<NodeId>(), any<Vec3>()), void);
  CALL(any<Scene&>().teleport(any<NodeId>(), any<Vec3>(), any<std::optional<Quat>>()), void);
  CALL(any<Scene&>().teleport(any<NodeId>(), any<Vec3>()), void);
  CALL(any<const Scene&>().mesh(any<NodeId>()), Mesh);
  CALL(any<Scene&>().set_mesh(any<NodeId>(), any<const Mesh&>()), void);
  CALL(any<const Scene&>().material(any<NodeId>()), Material);
  CALL(any<Scene&>().set_material(any<NodeId>(), any<const Material&>()), void);
  CALL(any<const Scene&>().tint(any<NodeId>()), Vec4);
  CALL(any<Scene&>().set_tint(any<NodeId>(), any<Vec4>()), void);
  CALL(any<const Scene&>().visible(any<NodeId>()), bool);
  CALL(any<Scene&>().set_visible(any<NodeId>(), any<bool>()), void);
  CALL(any<const Scene&>().light(any<NodeId>()), std::optional<Light>);
  CALL(any<Scene&>().set_light(any<NodeId>(), any<const std::optional<Light>&>()), void);
  CALL(any<const Scene&>().camera(any<NodeId>()), std::optional<Camera>);
  CALL(any<Scene&>().set_camera(any<NodeId>(), any<const std::optional<Camera>&>()), void);
  CALL(any<const Scene&>().morph_weights(any<NodeId>()), std::vector<float>);
  CALL(any<Scene&>().set_morph_weights(any<NodeId>(), any<std::span<const float>>()), void);
  CALL(any<const Scene&>().has_body(any<NodeId>()), bool);
  CALL(any<Scene&>().body(any<NodeId>()), Body);
  CALL(any<Scene&>().set_body(any<NodeId>(), any<const BodyDef&>()), void);
  CALL(any<Scene&>().remove_body(any<NodeId>()), void);
  CALL(any<Scene&>().set_shape(any<NodeId>(), any<const Shape&>()), void);
  CALL(any<const Scene&>().subtree_shape(any<NodeId>(), any<BodyKind>()), Shape);
  CALL(any<const Scene&>().subtree_shape(any<NodeId>()), Shape);
  CALL(any<Scene&>().character(any<NodeId>()), Character);
  CALL(any<Scene&>().add_joint(any<NodeId>(), any<NodeId>(), any<const JointDef&>()), JointId);
  CALL(any<Scene&>().remove(any<JointId>()), void);
  CALL(any<const Scene&>().contains(any<JointId>()), bool);
  CALL(any<Scene&>().joint(any<JointId>()), Joint);
  CALL(any<const Scene&>().gravity(), Vec3);
  CALL(any<Scene&>().set_gravity(any<Vec3>()), void);
  CALL(any<const Scene&>().raycast(any<const Ray&>(), any<const RayOptions&>()), std::optional<Hit>);
  CALL(any<const Scene&>().raycast(any<const Ray&>()), std::optional<Hit>);
  CALL(any<const Scene&>().raycast_any(any<const Ray&>(), any<const RayOptions&>()), bool);
  CALL(any<const Scene&>().raycast_any(any<const Ray&>()), bool);
  CALL(any<const Scene&>().raycast_all(any<const Ray&>(), any<const RayOptions&>()), std::vector<Hit>);
  CALL(any<const Scene&>().raycast_all(any<const Ray&>()), std::vector<Hit>);
  CALL(any<const Scene&>().sweep(any<const Shape&>(), any<const Pose&>(), any<Vec3>(), any<const QueryFilter&>()),
       std::optional<Hit>);
  CALL(any<const Scene&>().sweep(any<const Shape&>(), any<const Pose&>(), any<Vec3>()), std::optional<Hit>);
  CALL(any<const Scene&>().overlap(any<const Shape&>(), any<const Pose&>(), any<const QueryFilter&>()),
       std::vector<BodyRef>);
  CALL(any<const Scene&>().overlap(any<const Shape&>(), any<const Pose&>()), std::vector<BodyRef>);
  CALL(any<Scene&>().add_rope(any<const RopeDef&>()), RopeId);
  CALL(any<Scene&>().remove(any<RopeId>()), void);
  CALL(any<const Scene&>().contains(any<RopeId>()), bool);
  CALL(any<Scene&>().rope(any<RopeId>()), Rope);
  CALL(any<Scene&>().place(any<const Model&>(), any<const PlaceDef&>()), NodeId);
  CALL(any<Scene&>().place(any<const Model&>()), NodeId);
  CALL(any<Scene&>().play(any<NodeId>(), any<const PlayDef&>()), void);
  CALL(any<Scene&>().play(any<NodeId>()), void);
  CALL(any<Scene&>().stop(any<NodeId>()), void);
  CALL(any<const Scene&>().playing(any<NodeId>(), any<std::string_view>()), bool);
  CALL(any<const Scene&>().playing(any<NodeId>()), bool);
  CALL(any<Scene&>().cancel(any<EventId>()), bool);
  CALL(any<const Scene&>().now(), Duration);
  CALL(any<Scene&>().random(), Random&);
  CALL(any<Scene&>().visuals(), Visuals&);
}

void pin(Orbit*) {
  using Self = Orbit;
  static_assert(Layout<Self>::begins<FIELD(target, std::optional<Vec3>), FIELD(distance, std::optional<float>),
                                     FIELD(yaw, float), FIELD(pitch, float), FIELD(left_button, bool)>);
}

void pin(Fly*) {
  using Self = Fly;
  static_assert(Layout<Self>::begins<FIELD(speed, float)>);
}

void pin(Follow*) {
  using Self = Follow;
  static_assert(Layout<Self>::begins<FIELD(node, NodeId), FIELD(offset, Vec3), FIELD(aim, Vec3), FIELD(lag, float),
                                     FIELD(turns, bool)>);
}

void pin(DecorDef*) {
  using Self = DecorDef;
  static_assert(Layout<Self>::begins<FIELD(node, NodeId), FIELD(parent, DecorId), FIELD(position, Vec3),
                                     FIELD(rotation, Quat), FIELD(scale, Vec3), FIELD(mesh, Mesh),
                                     FIELD(material, Material), FIELD(tint, Vec4), FIELD(light, std::optional<Light>),
                                     FIELD(visible, bool), FIELD(lifetime, std::optional<Duration>)>);
}

void pin(Pick*) {
  using Self = Pick;
  static_assert(Layout<Self>::begins<FIELD(node, NodeId), FIELD(tag, Tag), FIELD(point, Vec3), FIELD(normal, Vec3),
                                     FIELD(distance, float)>);
}

void pin(Visuals*) {
  CALL(any<const Visuals&>().view(), View);
  CALL(any<Visuals&>().set_view(any<const View&>()), void);
  CALL(any<Visuals&>().set_lens(any<const Camera&>()), void);
  CALL(any<Visuals&>().orbit(any<const Orbit&>()), void);
  CALL(any<Visuals&>().orbit(), void);
  CALL(any<Visuals&>().fly(any<const Fly&>()), void);
  CALL(any<Visuals&>().fly(), void);
  CALL(any<Visuals&>().follow(any<const Follow&>()), void);
  CALL(any<Visuals&>().look_through(any<NodeId>()), void);
  CALL(any<const Visuals&>().window_size(), Vec2);
  CALL(any<const Visuals&>().ray(any<Vec2>()), Ray);
  CALL(any<const Visuals&>().project(any<Vec3>()), std::optional<Vec2>);
  CALL(any<const Visuals&>().cursor_captured(), bool);
  CALL(any<Visuals&>().capture_cursor(any<bool>()), void);
  CALL(any<const Visuals&>().drawn(any<NodeId>()), Transform);
  CALL(any<const Visuals&>().pick(any<const Ray&>()), std::optional<Pick>);
  CALL(any<const Visuals&>().highlighted(), NodeId);
  CALL(any<Visuals&>().highlight(any<NodeId>()), void);
  CALL(any<const Visuals&>().environment(), const Environment&);
  CALL(any<Visuals&>().set_environment(any<const Environment&>()), void);
  CALL(any<Visuals&>().line(any<Vec3>(), any<Vec3>(), any<Vec3>(), any<LineDepth>()), void);
  CALL(any<Visuals&>().line(any<Vec3>(), any<Vec3>()), void);
  CALL(any<const Visuals&>().debug_drawing(), bool);
  CALL(any<Visuals&>().set_debug_drawing(any<bool>()), void);
  CALL(any<Visuals&>().add(any<const DecorDef&>()), DecorId);
  CALL(any<Visuals&>().remove(any<DecorId>()), void);
  CALL(any<Visuals&>().clear_decor(), void);
  CALL(any<const Visuals&>().contains(any<DecorId>()), bool);
  CALL(any<const Visuals&>().decor(any<DecorId>()), const DecorDef&);
  CALL(any<Visuals&>().set_transform(any<DecorId>(), any<const Transform&>()), void);
  CALL(any<Visuals&>().set_tint(any<DecorId>(), any<Vec4>()), void);
  CALL(any<Visuals&>().set_visible(any<DecorId>(), any<bool>()), void);
}

}  // namespace api_0_1
