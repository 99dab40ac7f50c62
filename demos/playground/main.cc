// Stacks to knock down, and sliders that overload the runner on purpose.

#include <imgui.h>
#include <tactus/tactus.h>

#include <chrono>
#include <deque>

namespace {

using namespace tactus;

// The mouse depends on the view, so update() turns it into these, and only they reach the simulation.
struct Throw {
  static constexpr std::string_view event_name = "throw";
  Ray ray;
  void state(State& state) { state("ray", ray); }
};

struct Grab {
  static constexpr std::string_view event_name = "grab";
  NodeId node;  // None lets go.
  Vec3 point{0};
  void state(State& state) {
    state("node", node);
    state("point", point);
  }
};

struct Pull {
  static constexpr std::string_view event_name = "pull";
  Vec3 to{0};
  void state(State& state) { state("to", to); }
};

class Playground : public App {
 public:
  void configure(Config& config) override {
    config.title = "Tactus playground";
    config.debug_tools = true;
    config.flag("--step-cost", step_cost_ms_, "Milliseconds that each step wastes, to cause an overload", 0, 1000);
  }

  void setup(Scene& scene) override {
    scene.add({.name = "floor",
               .position = {0, -0.5f, 0},
               .mesh = box({600, 1, 600}),
               .material = material({.color = rgb(0x8a9099), .roughness = 0.9f}),
               .body = static_body({.shape = ground()})});
    add_pyramid(scene);
    add_wall(scene);
    add_tower(scene);
    add_cannon(scene);
    add_wrecking_ball(scene);
    scene.visuals().set_environment(
        {.fog = {.density = 0.0012f}, .grid = {.visible = true, .height = 0.002f, .opacity = 0.35f}});
    hand_ = scene.add({.name = "hand", .body = kinematic_body()});
    scene.visuals().orbit({.target = Vec3(1.1f, 2.6f, 0),
                           .distance = 19.5f,
                           .yaw = degrees(10),
                           .pitch = degrees(14),
                           .left_button = false});
  }

  void update(Frame& frame) override {
    const Input& input = frame.input;
    if (input.pressed(Key::mouse_left)) press_ = {input.cursor(), frame.scene.raycast(frame.cursor_ray())};
    if (!press_) return;
    if (!press_->dragging && press_->hit && glm::distance(input.cursor(), press_->cursor) > 6 &&
        frame.scene.contains(press_->hit->node) && frame.scene.body(press_->hit->node).kind() == BodyKind::dynamic) {
      press_->dragging = true;
      frame.post(Grab{press_->hit->node, press_->hit->point});
      frame.visuals.highlight(press_->hit->node);
    }
    if (press_->dragging) frame.post(Pull{frame.cursor_ray().at(press_->hit->distance)}, {.replace = true});
    if (input.held(Key::mouse_left)) return;
    if (press_->dragging) {
      frame.post(Grab{});
      frame.visuals.highlight({});
    } else {
      frame.post(Throw{frame.cursor_ray()});
    }
    press_.reset();
  }

  void event(Event& event) override {
    Scene& scene = event.scene;
    if (const auto thrown = event.as<Throw>())
      shoot(scene, thrown->ray.at(1.5f), thrown->ray.direction * power_, 0.3f, 6);
    if (const auto pull = event.as<Pull>()) scene.set_position(hand_, pull->to);
    if (const auto grab = event.as<Grab>()) {
      scene.remove(grip_);
      if (!scene.contains(grab->node)) return;
      scene.teleport(hand_, grab->point);
      const Motor spring{.position = 0,
                         .max_force = scene.body(grab->node).mass() * 400,
                         .stiffness = 300,
                         .damping = 30,
                         .mode = MotorMode::acceleration};
      grip_ = scene.add_joint(grab->node, hand_,
                              six_axis_joint({.anchor = grab->point, .linear_motors = {spring, spring, spring}}));
    }
  }

  void step(Step& step) override {
    Scene& scene = step.scene;
    const float turn = step.input.axis(Key::right, Key::left) * step.dt;
    if (turn != 0) scene.set_rotation(cannon_, rotation_about({0, 1, 0}, turn) * scene.rotation(cannon_));
    for (int shot = 0; shot < step.input.presses(Key::space); ++shot) {
      const Transform barrel = scene.world_transform(barrel_);
      shoot(scene, barrel.apply({0, 1.5f, 0}), barrel.rotation * Vec3(0, power_, 0) + step.random.in_sphere(0.6f),
            0.34f, 25);
    }
    if (step.input.pressed(Key::w)) scene.remove(latch_);
    step.plot("wrecking ball speed", glm::length(scene.body(wrecking_ball_).linear_velocity()));

    // It reads the host's clock, but nothing in the simulation depends on what it reads.
    const auto until = std::chrono::steady_clock::now() + from_seconds(step_cost_ms_ / 1000);
    while (step_cost_ms_ > 0 && !step.rerun && std::chrono::steady_clock::now() < until) {
    }
  }

  void ui(Frame& frame) override {
    ImGui::SetNextWindowPos({12, 12}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Playground", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextUnformatted("Space fires, arrows aim, W swings.\nClick to throw, drag to lift.\nRight-drag to orbit.");
    ImGui::PushItemWidth(150);
    ImGui::SliderFloat("Power", &frame.edit("power", power_), 5, 80, "%.0f m/s", ImGuiSliderFlags_AlwaysClamp);
    int rate = frame.runner.rate();
    if (ImGui::SliderInt("Rate", &rate, 10, 1000, "%d Hz",
                         ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic)) {
      frame.runner.set_rate(rate);
    }
    int cap = frame.runner.max_steps();
    if (ImGui::SliderInt("Cap", &cap, 1, 32, "%d steps", ImGuiSliderFlags_AlwaysClamp)) frame.runner.set_max_steps(cap);
    ImGui::SliderFloat("Step cost", &step_cost_ms_, 0, 30, "%.1f ms", ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopItemWidth();
    ImGui::End();
  }

  void state(State& state) override {
    state("power", power_);
    state("shots", shots_);
    state("balls", balls_);
    state("grip", grip_);
  }

 private:
  struct Press {
    Vec2 cursor{0};
    std::optional<Hit> hit;
    bool dragging = false;
  };

  // Endless, so that nothing falls for ever.
  static Shape ground() { return compound_shape({{.shape = plane_shape(), .pose = {.position = {0, 0.5f, 0}}}}); }

  void add_block(Scene& scene, std::string_view kind, Vec3 position, Vec3 size, Vec3 color) {
    scene.add({.name = concat(kind, ' ', scene.node_count()),
               .position = position,
               .mesh = box(size),
               .material = paint_,
               .tint = Vec4(color, 1),
               .body = dynamic_body(size.x * size.y * size.z * 12)});
  }

  void add_pyramid(Scene& scene) {
    constexpr std::array colors{0x1f6fb2U, 0x1c93b8U, 0x22b0a0U, 0x6cc160U, 0xe0c53aU, 0xf29d2cU, 0xec6a35U, 0xd93a45U};
    for (int row = 0; row < 8; ++row) {
      for (int i = 0; i < 8 - row; ++i) {
        add_block(scene, "crate", Vec3(i * 0.76 + row * 0.38 - 1.8, 0.35 + row * 0.7, -1), Vec3(0.7f),
                  rgb(colors[row]));
      }
    }
  }

  void add_wall(Scene& scene) {
    for (int row = 0; row < 9; ++row) {
      for (int i = 0; i < 6 - row % 2; ++i) {
        const Vec3 color = glm::mix(rgb(0xb5482e), rgb(0xe08a56), scene.random().uniform());
        // The short rows are spread out, to reach under the middles of the end bricks above them.
        const double x = row % 2 == 0 ? i * 0.82 : 0.36 + i * 0.845;
        add_block(scene, "brick", Vec3(x - 7.65, 0.2 + row * 0.4, -0.5), {0.8f, 0.4f, 0.45f}, color);
      }
    }
  }

  void add_tower(Scene& scene) {
    for (int level = 0; level < 14; ++level) {
      for (const float side : {-0.55f, 0.55f}) {
        const bool across = level % 2 == 0;
        const Vec3 offset = across ? Vec3(0, 0, side) : Vec3(side, 0, 0);
        const Vec3 color = glm::mix(rgb(0xd9b27c), rgb(0xf2dcb0), scene.random().uniform());
        add_block(scene, "plank", Vec3(5.8, 0.17 + level * 0.34, -1.5) + offset,
                  across ? Vec3(1.7f, 0.34f, 0.45f) : Vec3(0.45f, 0.34f, 1.7f), color);
      }
    }
  }

  void add_cannon(Scene& scene) {
    cannon_ = scene.add(
        {.name = "cannon", .position = {4.2f, 0.55f, 4.6f}, .rotation = rotation_about({0, 1, 0}, degrees(31))});
    barrel_ = scene.add({.name = "barrel",
                         .parent = cannon_,
                         .position = {0, 0.25f, -0.3f},
                         .rotation = rotation_about({1, 0, 0}, degrees(-77)),
                         .mesh = tube(0.44f, 0.35f, 2),
                         .material = iron_});
    scene.add({.name = "breech", .parent = barrel_, .position = {0, -1, 0}, .mesh = sphere(0.44f), .material = iron_});
    for (const float side : {-0.56f, 0.56f}) {
      scene.add({.name = "wheel",
                 .parent = cannon_,
                 .position = {side, 0, 0},
                 .rotation = rotation_about({0, 0, 1}, pi / 2),
                 .mesh = cylinder(0.55f, 0.16f),
                 .material = paint_,
                 .tint = Vec4(rgb(0x9c5a2c), 1)});
    }
  }

  void add_wrecking_ball(Scene& scene) {
    const Vec3 pivot(-5.6f, 7.4f, -0.8f);
    const Vec4 yellow(rgb(0xf2b705), 1);
    for (const float side : {-2.9f, 2.9f}) {
      scene.add({.name = "post",
                 .position = {pivot.x + side, pivot.y / 2, pivot.z},
                 .mesh = box({0.3f, pivot.y, 0.3f}),
                 .material = paint_,
                 .tint = yellow,
                 .body = static_body()});
    }
    scene.add({.name = "beam",
               .position = pivot + Vec3(0, 0.15f, 0),
               .mesh = box({6.4f, 0.3f, 0.36f}),
               .material = paint_,
               .tint = yellow});
    const Vec3 outward(0, -0.28f, -0.96f);
    wrecking_ball_ = scene.add({.name = "wrecking ball",
                                .position = pivot + outward * 5.8f,
                                .mesh = sphere(0.85f),
                                .material = iron_,
                                .body = dynamic_body(300)});
    scene.add_rope({.name = "cable",
                    .from = {.point = pivot},
                    .to = {.node = wrecking_ball_, .point = pivot + outward * 4.95f},
                    .links = 14,
                    .radius = 0.05f,
                    .link_mass = 1,
                    .material = iron_});
    latch_ = scene.add_joint(wrecking_ball_, {}, fixed_joint());
  }

  void shoot(Scene& scene, Vec3 from, Vec3 velocity, float radius, float mass) {
    balls_.push_back(scene.add({.name = concat("ball ", ++shots_),
                                .position = from,
                                .mesh = sphere(radius),
                                .material = chrome_,
                                .body = dynamic_body(mass, {.surface = {.rolling_friction = 0.03f, .restitution = 0.3f},
                                                            .linear_velocity = velocity})}));
    if (balls_.size() <= 40) return;
    scene.remove(balls_.front());
    balls_.pop_front();
  }

  // Simulation state.
  float power_ = 28;
  int shots_ = 0;
  std::deque<NodeId> balls_;
  JointId grip_;

  // Fixed once setup() has run.
  const Material paint_ = material({.color = Vec3(1), .roughness = 0.55f});
  const Material iron_ = material({.color = rgb(0x4a4f58), .metallic = 0.9f, .roughness = 0.35f});
  const Material chrome_ = material({.color = rgb(0xe8e8ee), .metallic = 1, .roughness = 0.18f});
  NodeId cannon_;
  NodeId barrel_;
  NodeId hand_;
  NodeId wrecking_ball_;
  JointId latch_;

  // Presentation.
  std::optional<Press> press_;
  float step_cost_ms_ = 0;
};

}  // namespace

int main(int argc, char** argv) { return tactus::run<Playground>(argc, argv); }
