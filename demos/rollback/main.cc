// Two Runners play one match over a bad link. Each applies its own moves at once, and the other's when they arrive,
// at their original times, by rolling back. The window's Runner is the left peer; the right one runs inside it.

#include <imgui.h>
#include <tactus/tactus.h>

#include <array>
#include <cstdio>
#include <map>

namespace {

using namespace tactus;
using namespace std::chrono_literals;

struct Steer {
  static constexpr std::string_view event_name = "steer";
  Vec2 direction{0};
  void state(State& state) { state("direction", direction); }
};

/// The simulation, which both peers run.
class Match : public App {
 public:
  void configure(Config& config) override {
    config.name = "Rollback";  // For both peers, so that one can load the other's save.
    config.rollback = true;
    config.step_input = false;  // Keys are local. Only what both peers hear may reach a step.
  }

  void setup(Scene& scene) override {
    const Surface lively{.friction = 0.1f, .restitution = 0.7f};
    scene.add({.name = "rink",
               .position = {0, -0.1f, 0},
               .mesh = box({8, 0.2f, 8}),
               .material = material({.color = rgb(0xdfe6ea)}),
               .body = static_body()});
    for (int side = 0; side < 4; ++side) {
      const Quat turn = rotation_about({0, 1, 0}, static_cast<float>(side) * pi / 2);
      scene.add({.name = "board",
                 .position = turn * Vec3(0, 0.3f, 4),
                 .rotation = turn,
                 .mesh = box({8.3f, 0.6f, 0.3f}),
                 .material = material({.color = rgb(0x39424e)}),
                 .body = static_body({.surface = lively})});
    }
    const BodyDef sliding{.surface = lively, .linear_damping = 0.6f, .lock_position = {.y = true}};
    for (int i = 0; i < 2; ++i) {
      pucks_[i] = scene.add({.name = concat("puck ", i),
                             .position = Vec3(i * 5 - 2.5, 0.52, 0),
                             .mesh = sphere(0.5f),
                             .material = material({.color = rgb(i == 0 ? 0x1f78d1 : 0xe8542f)}),
                             .body = dynamic_body(3, sliding)});
    }
    for (int i = 0; i < 4; ++i) {
      scene.add({.name = "ball",
                 .position = Vec3(0, 0.37, i * 1.4 - 2.1),
                 .mesh = sphere(0.35f),
                 .material = material({.color = rgb(0xf2c230)}),
                 .body = dynamic_body(0.5f, sliding)});
    }
  }

  void event(Event& event) override {
    if (const auto steer = event.as<Steer>()) steering_[event.source == sender(0) ? 0 : 1] = steer->direction;
  }

  void step(Step& step) override {
    for (int i = 0; i < 2; ++i) step.scene.body(pucks_[i]).apply_force(Vec3(steering_[i].x, 0, steering_[i].y) * 30.0f);
  }

  void state(State& state) override { state("steering", steering_); }

 private:
  std::array<NodeId, 2> pucks_;
  std::array<Vec2, 2> steering_{Vec2(0), Vec2(0)};
};

/// Steers at random moments, and keeps quiet for the last second of every three so that the peers can meet.
struct Bot {
  Random random;
  Duration next = 1ns;

  std::pair<Duration, Steer> move() {
    const Duration time = next;
    next += random.integer(60'000, 400'000) * 1us;
    if (next % 3s > 2s) next += 1s;
    const Vec3 direction = random.direction();
    return {time, Steer{{direction.x, direction.z}}};
  }
};

class Rollback : public Match {
 public:
  void configure(Config& config) override {
    Match::configure(config);
    config.title = "Tactus rollback";
    config.flag("--latency", latency_ms_, "Milliseconds that a move takes to reach the other peer", 0, 500);
    config.flag("--jitter", jitter_ms_, "Further milliseconds, at random, which also reorder moves", 0, 300);
  }

  void setup(Scene& scene) override {
    Match::setup(scene);
    scene.visuals().orbit({.target = Vec3(right_side.x / 2, 0, -0.8f), .distance = 18, .yaw = 0, .pitch = degrees(52)});
  }

  void update(Frame& frame) override {
    if (!right_) connect(frame);
    const bool live = !frame.runner.timeline().replaying;
    // After a reset or a branch the left peer has a past that the right one never saw.
    if (live && frame.runner.step() < right_->step()) frame.runner.restart();

    const Duration now = frame.runner.time();
    const Vec2 keys(frame.input.axis(Key::left, Key::right), frame.input.axis(Key::up, Key::down));
    if (live && keys != keys_.value_or(Vec2(0)))
      send(frame.runner, 0, frame.runner.next_step_time(), Steer{*(keys_ = keys)});
    for (int peer = keys_ ? 1 : 0; peer < 2; ++peer) {
      while (bots_[peer].next < now + 200ms) {
        const auto [time, steer] = bots_[peer].move();
        send(frame.runner, peer, time, steer);
      }
    }
    for (auto packet = link_.begin(); packet != link_.end() && packet->first <= now; packet = link_.erase(packet)) {
      const auto& [to, steer, post] = packet->second;
      to.post(steer, post);
    }
  }

  void view(Frame& frame) override {
    if (!right_) connect(frame);
    right_->set_rate(frame.runner.rate());
    for (int i = 0; i < 64 && right_->step() < frame.runner.step(); ++i) right_->frame();
    for (const auto& [node, twin] : twins_) {
      Transform place = right_->scene().world_transform(node);
      place.position += right_side;
      frame.visuals.set_transform(twin, place);
    }
    summary_ = {describe("left", frame.runner), describe("right", *right_)};
  }

  void ui(Frame& frame) override {
    ImGui::SetNextWindowPos({12, 12}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Rollback", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextUnformatted("The arrows take over the blue puck.");
    ImGui::SliderFloat("Latency", &latency_ms_, 0, 500, "%.0f ms", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("Jitter", &jitter_ms_, 0, 300, "%.0f ms", ImGuiSliderFlags_AlwaysClamp);
    for (const std::string& line : summary_) ImGui::TextUnformatted(line.c_str());
    const bool same = frame.runner.hash() == right_->hash();
    ImGui::TextColored(same ? ImVec4(0.4f, 0.9f, 0.5f, 1) : ImVec4(1, 0.8f, 0.3f, 1),
                       same ? "Bit for bit the same" : "Moves are on their way");
    ImGui::End();
  }

  void shutdown() override {
    if (right_) std::fprintf(stderr, "%s\n%s\n", summary_[0].c_str(), summary_[1].c_str());
  }

 private:
  struct Packet {
    Poster to;
    Steer steer;
    Post post;
  };

  static constexpr Vec3 right_side{9.5f, 0, 0};

  static std::string describe(std::string_view side, const Runner& runner) {
    return concat(side, ": step ", runner.step(), ", hash ", to_string(runner.hash()), ", ", runner.stats().rollbacks,
                  " rollbacks");
  }

  void connect(Frame& frame) {
    const Config& left = frame.runner.config();
    Launch launch([] { return std::make_unique<Match>(); });
    launch.config.seed = left.seed;
    launch.config.rate = left.rate;
    right_.emplace(std::move(launch), host_, clock_);
    if (frame.runner.step() > 0) right_->load(frame.runner.save());  // The left one was loaded, so this one joins late.
    bots_ = {Bot{Random(left.seed * 2)}, Bot{Random(left.seed * 2 + 1)}};
    // Moves that may still have been on their way are sent again. To hear one twice does no harm.
    for (Bot& bot : bots_) {
      while (bot.next < frame.runner.time() - 900ms) bot.move();
    }
    const Scene& scene = right_->scene();
    for (const NodeId node : scene.nodes()) {
      twins_.emplace_back(node, frame.visuals.add({.mesh = scene.mesh(node), .material = scene.material(node)}));
    }
  }

  void send(const Runner& left, int from, Duration time, const Steer& steer) {
    const std::array posters{left.poster(), right_->poster()};
    const Post post{.time = time, .source = sender(from), .sequence = sent_[from]++};
    posters[from].post(steer, post);
    const float luck = Random(time.count()).uniform();  // The same when a move is sent again.
    const Duration delay = from_seconds((latency_ms_ + jitter_ms_ * luck) / 1000);
    if (delay == 0s) {
      posters[1 - from].post(steer, post);
    } else {
      link_.insert({time + delay, {posters[1 - from], steer, post}});
    }
  }

  // All of this is presentation: to the left peer's simulation, it is the outside world.
  Host host_;
  VirtualClock clock_;
  std::optional<Runner> right_;
  std::vector<std::pair<NodeId, DecorId>> twins_;
  std::multimap<Duration, Packet> link_;
  std::array<Bot, 2> bots_;
  std::array<std::uint64_t, 2> sent_{};
  std::optional<Vec2> keys_;
  float latency_ms_ = 120;
  float jitter_ms_ = 200;
  std::array<std::string, 2> summary_;
};

}  // namespace

int main(int argc, char** argv) { return tactus::run<Rollback>(argc, argv); }
