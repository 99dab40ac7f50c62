// A side-on runner. Run with the arrow keys or A and D, and press space to jump. Keep it held to catch a rope, and
// let it go to fly. `rope --input demos/rope/first_gap.txt` plays the first gap.

#include <imgui.h>
#include <tactus/tactus.h>

#include <array>
#include <cmath>
#include <vector>

namespace {

using namespace tactus;

enum class Thing { coin, flag };
enum class Layer { world, rope };

struct Cliff {
  float left;
  float right;
};

constexpr std::array<Cliff, 4> cliffs{{{-24, 10}, {22, 38}, {51, 66}, {85, 125}}};
constexpr std::array<float, 4> rope_places{15.5f, 44, 71.5f, 79};
constexpr float beam_height = 8.5f;
constexpr float river_height = -5;
constexpr float run_speed = 7;
constexpr Vec3 start_place{0, 0.9f, 0};
constexpr Vec3 hands{0, 0.8f, 0};

Material paint(std::uint32_t color, float roughness = 0.85f) {
  return material({.color = rgb(color), .roughness = roughness});
}

void add_tree(Scene& scene, Vec3 foot, float height) {
  scene.add({.position = foot + Vec3(0, 0.1f * height, 0),
             .scale = Vec3(height),
             .mesh = cylinder(0.03f, 0.2f),
             .material = paint(0x5b4030)});
  const Vec4 shade(Vec3(scene.random().range(0.7f, 1.3f)), 1);
  for (const float tier : {0.0f, 1.0f, 2.0f}) {
    scene.add({.position = foot + Vec3(0, (0.38f + 0.22f * tier) * height, 0),
               .scale = Vec3(height * (1 - 0.22f * tier)),
               .mesh = cone(0.24f, 0.46f),
               .material = paint(0x2f6b45),
               .tint = shade});
  }
}

void add_cliff(Scene& scene, Cliff cliff) {
  Random& random = scene.random();
  const float middle = (cliff.left + cliff.right) / 2, width = cliff.right - cliff.left;
  scene.add({.name = "cliff",
             .position = {middle, -0.25f, -4},
             .mesh = rounded_box({width, 0.5f, 13}, 0.12f),
             .material = paint(0x6fa648),
             .body = static_body(
                 {.shape = compound_shape({{.shape = box_shape({width, 8, 13}), .pose = {{0, -3.75f, 0}}}})})});
  for (int layer = 0; layer < 6; ++layer) {
    const float inset = random.range(0.2f, 1);
    scene.add({.position = {middle, -0.9f - 0.9f * layer, -4},
               .mesh = rounded_box({width - inset, 1, 13 - inset}, 0.2f),
               .material = paint(layer % 2 == 0 ? 0xb9825a : 0xa06c4c)});
  }
  for (int tree = 0; tree < static_cast<int>(width / 3); ++tree) {
    const Vec3 foot = random.in_box({cliff.left + 1, 0, -9.5f}, {cliff.right - 1, 0, -3.5f});
    add_tree(scene, foot, random.range(3, 6.5f));
  }
}

void add_landscape(Scene& scene) {
  Random& random = scene.random();
  scene.add({.name = "river",
             .position = {50, river_height, 0},
             .mesh = plane({1200, 1200}),
             .material = paint(0x1f6f8f, 0.25f)});
  for (int peak = 0; peak < 24; ++peak) {
    const float height = random.range(16, 38);
    const Vec3 foot = random.in_box({-10, 0, -190}, {10, 0, -120}) + Vec3(19 * peak - 160, river_height, 0);
    scene.add({.position = foot + Vec3(0, height / 2, 0),
               .scale = Vec3(height),
               .mesh = cone(1.1f, 1),
               .material = paint(0x56757f)});
  }
}

/// A post in the river, with an arm that reaches out over the path.
void add_gallows(Scene& scene, float x) {
  const Material wood = paint(0x7a5236);
  scene.add({.position = {x, 1.9f, -3}, .mesh = cylinder(0.22f, 14), .material = wood});
  scene.add({.position = {x, beam_height + 0.15f, -1.5f}, .mesh = box({0.3f, 0.3f, 4}), .material = wood});
  scene.add({.position = {x, beam_height - 0.9f, -2},
             .rotation = rotation_about({1, 0, 0}, degrees(45)),
             .mesh = box({0.18f, 2.8f, 0.18f}),
             .material = wood});
}

class RopeRunner : public App {
 public:
  void configure(Config& config) override {
    config.name = "rope";
    config.title = "Rope runner";
  }

  void setup(Scene& scene) override {
    scene.visuals().set_environment(
        {.sun = {.direction = {0.45f, -0.65f, -0.6f}, .shadow_distance = 45}, .fog = {.density = 0.0035f}});
    add_landscape(scene);
    for (const Cliff cliff : cliffs) add_cliff(scene, cliff);
    for (const float x : rope_places) {
      add_gallows(scene, x);
      ropes_.push_back(scene.add_rope({.from = {.point = Vec3(x, beam_height, 0)},
                                       .to = {.point = Vec3(x, beam_height - 7.5f, 0), .loose = true},
                                       .radius = 0.045f,
                                       .damping = 0.6f,
                                       .filter = {.layers = Layer::rope}}));
      for (const Vec2 offset : {Vec2(-2.4f, 2.2f), Vec2(1.6f, 2.1f), Vec2(2.9f, 2.7f), Vec2(4.3f, 3.4f)})
        add_coin(scene, {x + offset.x, offset.y, 0});
    }
    const NodeId pole = scene.add({.name = "flag",
                                   .position = {100, 2, -0.8f},
                                   .mesh = cylinder(0.05f, 4),
                                   .material = paint(0xf0f0f0),
                                   .body = static_body({.shape = box_shape({0.5f, 20, 4}), .trigger = true}),
                                   .tag = Thing::flag});
    scene.add(
        {.parent = pole, .position = {0.7f, 1.5f, 0}, .mesh = box({1.4f, 0.9f, 0.03f}), .material = paint(0xe23d3d)});
    add_player(scene);
  }

  void step(Step& step) override {
    Character player = step.scene.character(player_);
    const Input& input = step.input;
    const float run = glm::clamp(input.axis(Key::a, Key::d) + input.axis(Key::left, Key::right), -1.0f, 1.0f);
    player.walk({run * run_speed, 0, 0});
    if (input.pressed(Key::space)) player.jump(5);
    if (!input.held(Key::space)) {
      player.release();
    } else if (!player.on_ground() && !player.hanging()) {
      catch_rope(step.scene, player);
    }
    pose_player(step, player, run);
    for (const NodeId coin : coins_) {
      if (step.scene.contains(coin))
        step.scene.set_rotation(coin, rotation_about({0, 1, 0}, 3 * step.dt * (step.index % 2513)));
    }
  }

  void after_step(Step& step) override {
    for (const TriggerEvent& visit : step.triggers) {
      if (visit.phase != Phase::begin || visit.other.node != player_) continue;
      if (visit.trigger.tag == Thing::flag) finished_ = true;
      if (visit.trigger.tag == Thing::coin) {
        step.scene.remove(visit.trigger.node);
        score_ += 10;
      }
    }
    const Character player = step.scene.character(player_);
    while (player.on_ground() && gaps_ + 1 < cliffs.size() && player.position().x > cliffs[gaps_ + 1].left - 1) {
      ++gaps_;
      score_ += 100;
    }
    if (player.position().y < river_height) {
      step.scene.teleport(player_, {cliffs[gaps_].right - 10, start_place.y, 0});
      player.body().set_linear_velocity(Vec3(0));
      ++falls_;
    }
  }

  // The camera follows the player as drawn, so it is smooth at any frame rate.
  void view(Frame& frame) override {
    const Vec3 player = frame.visuals.drawn(player_).position;
    const Vec3 goal(player.x + 3.5f, 2.6f + 0.3f * player.y, 0);
    focus_ = frame.index == 0 ? goal : glm::mix(goal, focus_, std::exp(-5 * frame.dt));
    frame.visuals.set_view(look_at(focus_ + Vec3(-2.5f, 2, 17), focus_));
  }

  void ui(Frame& /*frame*/) override {
    ImGui::SetNextWindowPos({16, 16});
    ImGui::SetNextWindowBgAlpha(0.55f);
    ImGui::Begin("score", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SetWindowFontScale(2);
    ImGui::Text(finished_ ? "You made it! %d" : "Score %d", score_);
    ImGui::SetWindowFontScale(1);
    ImGui::Text("Gaps %zu of %zu, falls %d", gaps_, cliffs.size() - 1, falls_);
    ImGui::TextUnformatted("Arrows run. Space jumps, and holds a rope.");
    ImGui::End();
  }

  void state(State& state) override {
    state("score", score_);
    state("gaps", gaps_);
    state("falls", falls_);
    state("finished", finished_);
    state("facing", facing_);
    state("stride", stride_);
    state("reach", reach_);
  }

 private:
  void add_coin(Scene& scene, Vec3 place) {
    const NodeId coin = scene.add({.name = "coin",
                                   .position = place,
                                   .body = static_body({.shape = sphere_shape(0.4f), .trigger = true}),
                                   .tag = Thing::coin});
    const NodeId spinner = scene.add({.parent = coin});
    scene.add({.parent = spinner,
               .rotation = rotation_about({1, 0, 0}, degrees(90)),
               .mesh = cylinder(0.26f, 0.07f),
               .material =
                   material({.color = rgb(0xffc832), .metallic = 0.6f, .roughness = 0.3f, .emissive = rgb(0x8a5a00)})});
    coins_.push_back(spinner);
  }

  void add_player(Scene& scene) {
    // Running into a rope would knock it away before the hands got there.
    player_ =
        scene.add({.name = "player",
                   .position = start_place,
                   .character = CharacterDef{.filter = {.collides_with = Layer::world}, .lock_position = {.z = true}}});
    figure_ = scene.add({.parent = player_});
    const Material jacket = paint(0xe8542f, 0.6f);
    scene.add({.parent = figure_, .position = {0, 0.14f, 0}, .mesh = capsule(0.21f, 0.8f), .material = jacket});
    scene.add({.parent = figure_, .position = {0.03f, 0.68f, 0}, .mesh = sphere(0.18f), .material = paint(0xf1c29b)});
    scene.add(
        {.parent = figure_, .position = {0.03f, 0.82f, 0}, .mesh = dome(0.19f), .material = paint(0xffd23f, 0.4f)});
    scene.add({.parent = figure_,
               .position = {-0.24f, 0.2f, 0},
               .mesh = rounded_box({0.2f, 0.42f, 0.32f}, 0.06f),
               .material = paint(0x3c5a4b)});
    const auto limb = [&](Vec3 joint, float radius, float length, const Material& cloth) {
      const NodeId pivot = scene.add({.parent = figure_, .position = joint});
      scene.add({.parent = pivot,
                 .position = {0, radius - length / 2, 0},
                 .mesh = capsule(radius, length),
                 .material = cloth});
      return pivot;
    };
    for (std::size_t i = 0; i < 2; ++i) {
      const float side = i == 0 ? -1 : 1;
      arms_[i] = limb({0, 0.38f, 0.24f * side}, 0.065f, 0.68f, jacket);
      legs_[i] = limb({0, -0.18f, 0.11f * side}, 0.09f, 0.81f, paint(0x27364f));
    }
  }

  void catch_rope(Scene& scene, Character player) {
    for (const RopeId rope : ropes_) {
      if (const NodeId link = scene.rope(rope).nearest_link(player.position() + hands, 0.3f))
        player.grab(scene.body(link).id());
    }
  }

  void pose_player(Step& step, Character player, float run) {
    if (run != 0) facing_ = run;
    const float speed = std::abs(player.velocity().x) / run_speed;
    if (player.on_ground()) stride_ = std::fmod(stride_ + 2.6f * speed * step.dt, 1.0f);
    const bool reaching = !player.on_ground() && step.input.held(Key::space);
    reach_ += ((reaching ? 1.0f : 0.0f) - reach_) * 12 * step.dt;

    const Vec3 sideways(0, 0, 1);
    const float swing = (player.on_ground() ? 4 * std::abs(stride_ - 0.5f) - 1 : 0.5f) * std::min(speed, 1.0f);
    step.scene.set_rotation(figure_, rotation_about({0, 1, 0}, facing_ > 0 ? 0 : pi));
    for (std::size_t i = 0; i < 2; ++i) {
      const float angle = i == 0 ? swing : -swing;
      step.scene.set_rotation(legs_[i], rotation_about(sideways, 0.9f * angle + 0.4f * reach_));
      step.scene.set_rotation(arms_[i], rotation_about(sideways, glm::mix(-angle, 2.75f, reach_)));
    }
  }

  // Set up once.
  NodeId player_;
  NodeId figure_;
  std::array<NodeId, 2> arms_{};
  std::array<NodeId, 2> legs_{};
  std::vector<RopeId> ropes_;
  std::vector<NodeId> coins_;

  int score_ = 0;
  std::size_t gaps_ = 0;
  int falls_ = 0;
  bool finished_ = false;
  float facing_ = 1;
  float stride_ = 0;  // How far through two paces it is, from 0 to 1.
  float reach_ = 0;   // How far its arms are up.

  Vec3 focus_{0};  // Presentation.
};

}  // namespace

int main(int argc, char** argv) { return tactus::run<RopeRunner>(argc, argv); }
