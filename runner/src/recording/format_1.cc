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

// Between those and the runner's own.

Floats3 stored(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 loaded(const Floats3& v) { return {v[0], v[1], v[2]}; }

StoredPhysics stored(const PhysicsSettings& p) {
  return {stored(p.gravity), p.iterations,   p.sleeping, p.sleep_speed,        p.sleep_spin,
          p.sleep_time,      p.bounce_speed, p.chains,   stored(p.bounds.min), stored(p.bounds.max)};
}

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

StoredInput stored(const InputEvent& input) {
  return {static_cast<StoredInput::Kind>(input.kind),
          static_cast<std::int64_t>(input.key),
          {input.value.x, input.value.y},
          input.count,
          static_cast<std::int64_t>(input.axis),
          static_cast<std::int64_t>(input.pad)};
}

InputEvent loaded(const StoredInput& input) {
  return {.kind = static_cast<InputEvent::Kind>(input.kind),
          .key = input.has_key() ? static_cast<Key>(input.key) : InputEvent().key,
          .value = {input.value[0], input.value[1]},
          .axis = static_cast<PadAxis>(input.axis),
          .pad = static_cast<Pad>(input.pad),
          .count = input.count};
}

StoredEvent stored(const EventData& event) { return {event.name, event.fields}; }
EventData loaded(const StoredEvent& event) { return {.name = event.name, .fields = event.fields}; }
StoredEdit stored(const FieldEdit& edit) { return {stored(edit.field)}; }
FieldEdit loaded(const StoredEdit& edit) { return {{.name = edit.name, .fields = edit.fields}}; }
StoredRate stored(RateChange change) { return {change.rate}; }
RateChange loaded(StoredRate change) { return {change.rate}; }

template <class Stored>
void write_payload(Stored value, Bytes& payload) {
  save_state([&](State& state) { state({}, value); }, payload);
}

template <class Stored>
Stored read_payload(std::span<const std::byte> payload) {
  Stored value{};
  restore_state([&](State& state) { state({}, value); }, payload);
  return value;
}

}  // namespace

void encode(const RecordingHeader& header, Bytes& payload) {
  write_payload(StoredHeader{header.simulation_version, header.app, header.seed, header.rate, header.max_steps,
                             header.time_scale, header.start_time.count(), stored(header.physics), header.flags},
                payload);
}

RecordingHeader decode_header(std::span<const std::byte> payload) {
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

// As a list of StoredArrival, without making one: this runs in every recorded step.
void encode(const Arrivals& step, Bytes& payload) {
  const auto visit = [&](State& state) {
    std::uint64_t length = step.size();
    state("length", length);
    for (const Arrival& arrival : step) {
      StoredArrival one{arrival.time.count(), static_cast<std::int64_t>(arrival.source), arrival.sequence, {}};
      std::visit([&](const auto& what) { one.what = stored(what); }, arrival.what);
      state({}, one);
    }
  };
  save_state(visit, payload);
}

Arrivals decode_step(std::span<const std::byte> payload) {
  const auto all = read_payload<std::vector<StoredArrival>>(payload);
  Arrivals step;
  step.reserve(all.size());
  for (const StoredArrival& one : all) {
    step.push_back({.time = Duration(one.time), .source = static_cast<Source>(one.source), .sequence = one.sequence});
    std::visit([&](const auto& what) { step.back().what = loaded(what); }, one.what);
  }
  return step;
}

void encode(const RecordedHashes& hashes, Bytes& payload) {
  StoredHashes kept{static_cast<std::int64_t>(hashes.whole)};
  std::copy_n(hashes.parts.begin(), kept.parts.size(), kept.parts.begin());
  write_payload(kept, payload);
}

RecordedHashes decode_hashes(std::span<const std::byte> payload) {
  const auto kept = read_payload<StoredHashes>(payload);
  RecordedHashes hashes{.whole = static_cast<Hash>(kept.whole)};
  static_assert(state_part_names.size() >= std::tuple_size_v<decltype(kept.parts)>);
  std::copy(kept.parts.begin(), kept.parts.end(), hashes.parts.begin());
  return hashes;
}

void encode(const View& view, Bytes& payload) {
  const Quat& turn = view.pose.rotation;
  const Camera& lens = view.camera;
  write_payload(StoredView{stored(view.pose.position),
                           {turn.x, turn.y, turn.z, turn.w},
                           static_cast<std::int32_t>(lens.projection),
                           lens.fov,
                           lens.height,
                           lens.near_plane,
                           lens.far_plane},
                payload);
}

View decode_view(std::span<const std::byte> payload) {
  const auto view = read_payload<StoredView>(payload);
  const auto [x, y, z, w] = view.rotation;
  return {.pose = {.position = loaded(view.position), .rotation = Quat(w, x, y, z)},
          .camera = {.projection = static_cast<Projection>(view.projection),
                     .fov = view.fov,
                     .height = view.height,
                     .near_plane = view.near_plane,
                     .far_plane = view.far_plane}};
}

void encode(const RecordedCommand& command, Bytes& payload) {
  write_payload(StoredCommand{static_cast<std::int64_t>(command.command), command.step, command.value}, payload);
}

RecordedCommand decode_command(std::span<const std::byte> payload) {
  const auto command = read_payload<StoredCommand>(payload);
  return {static_cast<Command>(command.command), command.step, command.value};
}

void encode(StepIndex branch, Bytes& payload) { write_payload<std::int64_t>(branch, payload); }
StepIndex decode_branch(std::span<const std::byte> payload) { return read_payload<std::int64_t>(payload); }

}  // namespace tactus::format_1
