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

void add_pairs(Facts& facts, std::string_view name, const std::vector<std::pair<std::string, std::string>>& pairs) {
  const std::string list =
      joined(pairs, [](const auto& pair) { return concat(in_quotes(pair.first), ": ", in_quotes(pair.second)); });
  facts.add(name, concat('{', list, '}'), list);
}

/// What a recording and a save have in common.
template <class Info>
Facts run_facts(std::string_view kind, const Info& info) {
  Facts facts;
  facts.add("kind", in_quotes(kind), kind);
  facts.add_name("app", info.app);
  facts.add_count("format", info.format);
  facts.add("simulation_version", concat(info.simulation_version), concat(info.simulation_version));
  facts.add("engine", in_quotes(engine_name(info.engine)), engine_name(info.engine));
  facts.add("seed", concat(info.seed), concat(info.seed));
  facts.add("rate", concat(info.rate), concat(info.rate, " Hz"));
  add_pairs(facts, "flags", info.flags);
  add_pairs(facts, "notes", info.notes);
  return facts;
}

Facts facts_of(const SaveInfo& save) {
  Facts facts = run_facts("save", save);
  facts.add("step", concat(save.step), concat(grouped(save.step), " (", fixed(to_seconds(save.time), 3), " s)"));
  facts.add("sim_time_ns", concat(save.time.count()), "");
  facts.add_count("nodes", save.nodes);
  facts.add_count("bodies", save.bodies);
  facts.add_count("joints", save.joints);
  facts.add("state_hash", in_quotes(to_string(save.hash)), to_string(save.hash));
  facts.add_truth("holds_setup_assets", save.holds_setup_assets);
  return facts;
}

Facts facts_of(const RecordingInfo& recording) {
  Facts facts = run_facts("recording", recording);
  facts.add_count("max_steps", recording.max_steps);
  facts.add("time_scale", concat(recording.time_scale), concat(recording.time_scale));
  facts.add_count("first_step", recording.first_step);
  facts.add("steps", concat(recording.steps),
            concat(grouped(recording.steps), " (", fixed(to_seconds(recording.duration), 3), " s)"));
  facts.add("duration_ns", concat(recording.duration.count()), "");
  facts.add_count("inputs", recording.inputs);
  facts.add_count("events", recording.events);
  facts.add_count("commands", recording.commands);
  facts.add_count("keyframes", recording.keyframes);
  const std::string hash = recording.final_hash ? to_string(*recording.final_hash) : "";
  facts.add("state_hash", hash.empty() ? "null" : in_quotes(hash), hash);
  facts.add_truth("complete", recording.complete);
  return facts;
}

}  // namespace

std::string describe_file(const std::string& path, const LoadOptions& options, InfoFormat format) {
  if (is_save(path)) return facts_of(describe_save(read_save(path))).as(format);
  if (is_recording(path)) return facts_of(describe_recording(path)).as(format);
  return facts_of(load_showing_progress(path, options)).as(format);
}

}  // namespace tactus
