#include <tactus/tactus.h>

#include "app/command/commands.h"

namespace tactus {
namespace {

/// The same facts as lines for a person and as JSON.
class Facts {
 public:
  /// `json` is a JSON value. A fact with no `text` has no line.
  void add(std::string_view name, std::string_view json, std::string_view text) {
    json_ += concat(json_.empty() ? "{\n  " : ",\n  ", in_quotes(name), ": ", json);
    if (text.empty()) return;
    std::string label(name);
    std::replace(label.begin(), label.end(), '_', ' ');
    label.resize(20, ' ');
    text_ += concat(label, text, '\n');
  }
  void add_count(std::string_view name, std::uint64_t count) { add(name, concat(count), grouped(count)); }
  void add_truth(std::string_view name, bool value) { add(name, value ? "true" : "false", value ? "yes" : "no"); }
  void add_name(std::string_view name, std::string_view value) { add(name, in_quotes(value), in_quotes(value)); }

  [[nodiscard]] std::string as(InfoFormat format) const { return format == InfoFormat::json ? json_ + "\n}\n" : text_; }

 private:
  std::string json_;
  std::string text_;
};

template <class Items, class Describe>
std::string joined(const Items& items, const Describe& describe) {
  std::string text;
  for (const auto& item : items) text += concat(text.empty() ? "" : ", ", describe(item));
  return text;
}

template <class Items, class Name>
void add_names(Facts& facts, std::string_view name, const Items& items, const Name& name_of) {
  const std::string list = joined(items, [&](const auto& item) { return in_quotes(name_of(item)); });
  facts.add(name, concat('[', list, ']'), list);
}

Facts facts_of(const Model& model) {
  Facts facts;
  facts.add("kind", "\"gltf\"", "glTF model");
  facts.add_name("name", model.name());
  facts.add_count("triangles", model.triangles());
  if (const Bounds bounds = model.bounds(); bounds.empty()) {
    facts.add("bounds", "null", "none: it draws nothing");
  } else {
    const auto array = [](Vec3 v) { return concat('[', v.x, ", ", v.y, ", ", v.z, ']'); };
    facts.add("bounds", concat("{\"min\": ", array(bounds.min), ", \"max\": ", array(bounds.max), '}'),
              concat(bounds.min, " to ", bounds.max));
  }
  add_names(facts, "scenes", model.scenes(), [](const std::string& scene) { return scene; });
  add_names(facts, "clips", model.clips(), [](const ClipInfo& clip) { return clip.name; });
  add_names(facts, "cameras", model.cameras(), [](const CameraInfo& camera) { return camera.name; });
  facts.add_truth("physics", model.has_physics());
  facts.add_truth("lights", model.has_lights());
  return facts;
}

Facts facts_of(const RecordingInfo& recording) {
  Facts facts;
  facts.add("kind", "\"recording\"", "recording");
  facts.add_name("app", recording.app);
  facts.add_count("format", recording.format);
  facts.add_count("simulation_version", recording.simulation_version);
  facts.add("seed", concat(recording.seed), concat(recording.seed));
  facts.add("rate", concat(recording.rate), concat(recording.rate, " Hz"));
  facts.add_count("max_steps", recording.max_steps);
  facts.add("time_scale", concat(recording.time_scale), concat(recording.time_scale));
  const std::string flags = joined(
      recording.flags, [](const auto& flag) { return concat(in_quotes(flag.first), ": ", in_quotes(flag.second)); });
  facts.add("flags", concat('{', flags, '}'), flags);
  facts.add("steps", concat(recording.steps),
            concat(grouped(recording.steps), " (", fixed(to_seconds(recording.duration), 3), " s)"));
  facts.add("duration_ns", concat(recording.duration.count()), "");
  facts.add_count("inputs", recording.inputs);
  facts.add_count("events", recording.events);
  facts.add_count("commands", recording.commands);
  const std::string hash = recording.final_hash ? to_string(*recording.final_hash) : "";
  facts.add("state_hash", hash.empty() ? "null" : in_quotes(hash), hash);
  facts.add_truth("complete", recording.complete);
  return facts;
}

}  // namespace

std::string describe_file(const std::string& path, const LoadOptions& options, InfoFormat format) {
  if (is_recording(path)) return facts_of(describe_recording(path)).as(format);
  return facts_of(load_showing_progress(path, options)).as(format);
}

}  // namespace tactus
