// A program of its own, because it replaces the global allocator to count what goes through it.

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/support/rig.h"

namespace {

std::atomic<std::int64_t> allocations{0};
std::atomic<std::int64_t> live_bytes{0};

void* counted(std::size_t size, std::size_t alignment) {
  void* block = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
  if (block == nullptr) throw std::bad_alloc();
  ++allocations;
  live_bytes += static_cast<std::int64_t>(malloc_usable_size(block));
  return block;
}

void released(void* block) {
  live_bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

void* operator new(std::size_t size) { return counted(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { released(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { released(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { released(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { released(block); }

namespace tactus::test {
namespace {

struct Tick {
  static constexpr std::string_view event_name = "tick";
  Vec3 value{0};
  void state(State& state) { state("value", value); }
};

TEST(Memory, ASteadyFrameAllocatesNothing) {
  NodeId spinner;
  NodeId hero;
  std::int64_t contacts = 0;
  float gain = 1;
  Rig rig({.setup =
               [&](Scene& scene) {
                 scene.add({.position = {0, -0.5f, 0}, .mesh = box({40, 1, 40}), .body = static_body()});
                 for (int i = 0; i < 200; ++i) {
                   const std::div_t cell = std::div(i, 4);
                   scene.add({.position = Vec3(cell.quot % 8 * 2, cell.rem + 0.5, std::div(cell.quot, 8).quot * 2),
                              .mesh = box(Vec3(1)),
                              .body = dynamic_body(1, {.can_sleep = false})});
                 }
                 spinner = scene.add({.position = {0, 9, 0}, .light = Light{}});
                 scene.add({.parent = spinner, .position = {1, 0, 0}, .mesh = sphere(0.2f), .body = kinematic_body()});
                 scene.add_rope({.from = {.point = Vec3(-9, 9, 0)}, .to = {.point = Vec3(-7, 8, 0), .loose = true}});
                 hero = scene.add({.position = {-5, 1, -5}, .character = CharacterDef{}});
                 scene.visuals().add({.node = spinner, .mesh = sphere(0.1f)});
                 scene
                     .add_vehicle(
                         scene.add({.position = {-12, 1, 9}, .mesh = box({2, 0.6f, 4}), .body = dynamic_body(900)}))
                     .drive(0.1f, 1);
                 scene.add_water({.position = {-12, 1, -12}, .size = {9, 2, 9}, .flow = {0.1f, 0, 0}});
                 scene.add({.position = {-12, 2, -12}, .mesh = cone(0.5f, 0.3f), .body = dynamic_body(40)});
                 scene.visuals().particles({.loop = true});
                 scene.visuals().add_view(
                     {.area = {.size = Vec2(0.2f)}, .follow = Follow{.node = hero, .clearance = 0.3f}});
                 scene.visuals().set_debug_drawing(true);
                 scene.schedule_in(1ms, Tick{});
               },
           .update =
               [&](Frame& frame) {
                 frame.post(Tick{frame.cursor_ray().direction}, {.replace = true});
                 static_cast<void>(frame.edit("gain", gain));
                 static_cast<void>(frame.scene.raycast(frame.cursor_ray()));
               },
           .event =
               [](Event& event) {
                 if (event.source == Source::simulation) event.scene.schedule_in(5ms, event.as<Tick>().value());
               },
           .step =
               [&](Step& step) {
                 step.scene.set_rotation(spinner, rotation_about({0, 1, 0}, static_cast<float>(step.index) / 50));
                 step.scene.character(hero).walk({step.input.axis(Key::a, Key::d) * 0.1f, 0, 0});
                 step.scene.visuals().line(Vec3(0), Vec3(1));
               },
           .after_step = [&](Step& step) { contacts += std::ssize(step.contacts); },
           .state = [&](State& state) { state("gain", gain); }},
          [](Config& config) { config.threads = 2; });
  rig.drawing = true;
  const auto frames = [&](int count) {
    for (int frame = 0; frame < count; ++frame) {
      rig.runner.inject(frame % 2 == 0 ? key_down(Key::d) : key_up(Key::d));
      rig.runner.inject(mouse_motion({1, 1}));
      rig.frame(frame % 3 == 0 ? 30ms : 9ms);
    }
  };
  frames(300);
  const std::int64_t before = allocations;
  frames(120);
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(contacts, 200 * 300);
}

TEST(Memory, APlainNodeTakesUnder400BytesDrawnAndAll) {
  constexpr int count = 50000;
  const std::int64_t before = live_bytes;
  Rig rig({.setup = [](Scene& scene) {
    for (int i = 0; i < count; ++i) scene.add({.position = scene.random().in_sphere(50), .mesh = box(Vec3(0.1f))});
  }});
  rig.drawing = true;
  rig.steps(35);
  EXPECT_EQ(rig.drawn_positions().size(), std::size_t{count});
  EXPECT_LT((live_bytes - before) / count, 400);
}

TEST(Memory, AMillionStepsOfSpawningAndRemovingWithTheTimelineOnStayFlat) {
  std::array<NodeId, 2> nodes{};
  Rig rig(
      {.step =
           [&](Step& step) {
             NodeId& node = nodes[step.index % 2];
             step.scene.remove(node);
             node = step.scene.add(
                 {.name = "spark", .position = {step.index % 2 * 9, 0, 0}, .mesh = sphere(1), .body = dynamic_body(1)});
           },
       .state = [&](State& state) { state("nodes", nodes); }},
      [](Config& config) { config.timeline = true, config.max_steps = 1000; });
  rig.drawing = true;
  const auto bytes_at = [&](StepIndex step) {
    while (rig.runner.step() < step) rig.frame(10s);
    return live_bytes.load();
  };
  const std::int64_t early = bytes_at(100'000);
  EXPECT_LE(bytes_at(1'000'000), early + 4096);
  rig.runner.seek(5);
  EXPECT_TRUE(rig.scene().contains(nodes[0]));
}

}  // namespace
}  // namespace tactus::test
