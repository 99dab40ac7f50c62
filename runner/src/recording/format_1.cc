#include "runner/src/recording/format_1.h"

namespace tactus::format_1 {
namespace {

// The frozen structs. They are made of numbers, strings and each other, and call no `state` of the engine's.

using Floats3 = std::array<float, 3>;

struct StoredPhysics {
  Floats3 gravity{};
  std::int32_t iterations = 0;
  bool sleeping = false;
  float sleep_speed = 0;
  float sleep_spin = 0;
  float sleep_time = 0;
  float bounce_speed = 0;
  bool chains = false;
  Floats3 bounds_min{};
  Floats3 bounds_max{};

  void state(State& state) {
    state("gravity", gravity);
    state("iterations", iterations);
    state("sleeping", sleeping);
    state("sleep_speed", sleep_speed);
    state("sleep_spin", sleep_spin);
    state("sleep_time", sleep_time);
    state("bounce_speed", bounce_speed);
    state("chains", chains);
    state("bounds_min", bounds_min);
    state("bounds_max", bounds_max);
  }
};

struct StoredHeader {
  std::int32_t simulation_version = 0;
  std::string app;
  std::uint64_t seed = 0;
  std::int32_t rate = 0;
  std::int32_t max_steps = 0;
  double time_scale = 0;
  std::int64_t start_time = 0;
  StoredPhysics physics;
  std::vector<std::pair<std::string, std::string>> flags;

  void state(State& state) {
    state("simulation_version", simulation_version);
    state("app", app);
    state("seed", seed);
    state("rate", rate);
    state("max_steps", max_steps);
    state("time_scale", time_scale);
    state("start_time", start_time);
    state("physics", physics);
    state("flags", flags);
  }
};

struct StoredInput {
  enum class Kind : std::uint8_t { down, up, cursor, motion, wheel, axis, focus_lost, taps };

  Kind kind = Kind::down;
  std::int64_t key = 0;
  std::array<float, 2> value{};
  std::int32_t count = 0;
  std::int64_t axis = 0;
  std::int64_t pad = 0;

  [[nodiscard]] bool has_key() const { return kind == Kind::down || kind == Kind::up || kind == Kind::taps; }
  void state(State& state) {
    state("kind", kind);
    if (has_key()) {
      state("key", key);
    } else if (kind != Kind::focus_lost) {
      state("value", value);
    }
    if (kind == Kind::taps) state("count", count);
    if (kind == Kind::axis) {
      state("axis", axis);
      state("pad", pad);
    }
  }
};

struct StoredEvent {
  std::string name;
  std::string fields;

  void state(State& state) {
    state("name", name);
    state("fields", fields);
  }
};

struct StoredEdit : StoredEvent {};

struct StoredRate {
  std::int32_t rate = 0;

  void state(State& state) { state("rate", rate); }
};

struct StoredArrival {
  std::int64_t time = 0;
  std::int64_t source = 0;
  std::uint64_t sequence = 0;
  std::variant<StoredInput, StoredEvent, StoredEdit, StoredRate> what;

  void state(State& state) {
    state("time", time);
    state("source", source);
    state("sequence", sequence);
    state("what", what);
  }
};

struct StoredHashes {
  std::int64_t whole = 0;
  std::array<std::uint16_t, 7> parts{};

  void state(State& state) {
    state("whole", whole);
    state("parts", parts);
  }
};

struct StoredView {
  Floats3 position{};
  std::array<float, 4> rotation{};  // x, y, z, w
  std::int32_t projection = 0;
  float fov = 0;
  float height = 0;
  float near_plane = 0;
  float far_plane = 0;

  void state(State& state) {
    state("position", position);
    state("rotation", rotation);
    state("projection", projection);
    state("fov", fov);
    state("height", height);
    state("near_plane", near_plane);
    state("far_plane", far_plane);
  }
};

struct StoredCommand {
  std::int64_t command = 0;
  std::int64_t step = 0;
  double value = 0;

  void state(State& state) {
    state("command", command);
    state("step", step);
    state("value", value);
  }
};

// From those to the runner's own.

Vec3 loaded(const Floats3& v) { return {v[0], v[1], v[2]}; }

PhysicsSettings loaded(const StoredPhysics& p) {
  return {.gravity = loaded(p.gravity),
          .iterations = p.iterations,
          .sleeping = p.sleeping,
          .sleep_speed = p.sleep_speed,
          .sleep_spin = p.sleep_spin,
          .sleep_time = p.sleep_time,
          .bounce_speed = p.bounce_speed,
          .chains = p.chains,
          .bounds = {loaded(p.bounds_min), loaded(p.bounds_max)}};
}

InputEvent loaded(const StoredInput& input) {
  return {.kind = static_cast<InputEvent::Kind>(input.kind),
          .key = input.has_key() ? static_cast<Key>(input.key) : InputEvent().key,
          .value = {input.value[0], input.value[1]},
          .axis = static_cast<PadAxis>(input.axis),
          .pad = static_cast<Pad>(input.pad),
          .count = input.count};
}

EventData loaded(const StoredEvent& event) { return {.name = event.name, .fields = event.fields}; }
FieldEdit loaded(const StoredEdit& edit) { return {{.name = edit.name, .fields = edit.fields}}; }
RateChange loaded(StoredRate change) { return {change.rate}; }

template <class Stored>
Stored read_payload(ByteView payload) {
  Stored value{};
  restore_state([&](State& state) { state({}, value); }, payload);
  return value;
}

}  // namespace

RunSettings decode_header(ByteView payload) {
  auto header = read_payload<StoredHeader>(payload);
  return {.simulation_version = header.simulation_version,
          .app = std::move(header.app),
          .seed = header.seed,
          .rate = header.rate,
          .max_steps = header.max_steps,
          .time_scale = header.time_scale,
          .start_time = Duration(header.start_time),
          .physics = loaded(header.physics),
          .flags = std::move(header.flags)};
}

Arrivals decode_step(ByteView payload) {
  const auto all = read_payload<std::vector<StoredArrival>>(payload);
  Arrivals step;
  step.reserve(all.size());
  for (const StoredArrival& one : all) {
    step.push_back({.time = Duration(one.time), .source = static_cast<Source>(one.source), .sequence = one.sequence});
    std::visit([&](const auto& what) { step.back().what = loaded(what); }, one.what);
  }
  return step;
}

RecordedHashes decode_hashes(ByteView payload) {
  const auto kept = read_payload<StoredHashes>(payload);
  RecordedHashes hashes{.whole = static_cast<Hash>(kept.whole)};
  static_assert(state_part_names.size() >= std::tuple_size_v<decltype(kept.parts)>);
  std::copy(kept.parts.begin(), kept.parts.end(), hashes.parts.begin());
  return hashes;
}

View decode_view(ByteView payload) {
  const auto view = read_payload<StoredView>(payload);
  const auto [x, y, z, w] = view.rotation;
  return {.pose = {.position = loaded(view.position), .rotation = Quat(w, x, y, z)},
          .camera = {.projection = static_cast<Projection>(view.projection),
                     .fov = view.fov,
                     .height = view.height,
                     .near_plane = view.near_plane,
                     .far_plane = view.far_plane}};
}

RecordedCommand decode_command(ByteView payload) {
  const auto command = read_payload<StoredCommand>(payload);
  return {static_cast<Command>(command.command), command.step, command.value};
}

StepIndex decode_branch(ByteView payload) { return read_payload<std::int64_t>(payload); }

std::vector<std::pair<TakeStart, Stretch>> read_takes(RecordWalk& walk) {
  std::vector<std::pair<TakeStart, Stretch>> takes(1);
  while (const std::optional<Record> record = walk.next()) {
    Stretch& take = takes.back().second;
    // Hashes follow every step and open every take. Only the end can come instead, after a step that failed.
    const bool anywhere = record->type == RecordType::end || record->type == RecordType::command;
    if (!anywhere && take.hashes(take.end()).has_value() == (record->type == RecordType::hashes)) {
      fail("its records are out of order");
    }
    switch (record->type) {
      case RecordType::step: take.add_step(decode_step(record->payload)); break;
      case RecordType::hashes: take.set_hashes(decode_hashes(record->payload)); break;
      case RecordType::view: take.set_view(decode_view(record->payload)); break;
      case RecordType::branch: take.branch(decode_branch(record->payload)); break;
      case RecordType::command:
        decode_command(record->payload);
        take.count_command();
        break;
      case RecordType::reset: takes.emplace_back(TakeStart::reset, Stretch()); break;
      case RecordType::restart: takes.emplace_back(TakeStart::restart, Stretch()); break;
      case RecordType::end: break;
      default: fail("a record of type ", static_cast<int>(record->type), " is out of place");
    }
  }
  return takes;
}

}  // namespace tactus::format_1
