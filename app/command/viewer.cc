#include <tactus/tactus.h>

#include <cmath>
#include <map>

#include "app/command/commands.h"
#include "app/src/program.h"
#include "app/src/progress.h"

namespace tactus {
namespace {

/// What `tactus run` shows. It outlives restarts, so that the file is read once.
struct Exhibit {
  Model model;  // Empty for a save.
  std::string name;
  LoadOptions options;
  float light_scale = 0;
};

class Viewer : public App {
 public:
  explicit Viewer(Exhibit& exhibit) : exhibit_(exhibit) {}

  void configure(Config& config) override {
    config.name = "tactus run";
    config.flag("--drop", copies_, "Drop this many copies, scaled to 1 m, as convex hulls, on a floor", 0, 100000);
    config.flag("--clip", clip_, "The animation to play, or none; by default all that fit together");
    config.flag("--camera", camera_, "One of the file's cameras, or orbit; by default its first");
    config.flag("--scene", exhibit_.options.scene, "One of the file's scenes, in place of its default");
    config.flag("--light-scale", exhibit_.light_scale, "Multiplies its lights; 0 suits them to the scene", 0);
    config.flag("--allow-outside", exhibit_.options.allow_outside_folder, "Let it name files outside its own folder");
  }

  void setup(Scene& scene) override {
    if (exhibit_.model) {
      copies_ > 0 ? drop_copies(scene) : place_whole(scene);
    } else if (copies_ > 0 || !clip_.empty() || !camera_.empty() || !exhibit_.options.scene.empty()) {
      throw UsageError("--drop, --clip, --camera and --scene are for a glTF file, not for a save");
    }
  }

  // The file's camera is where the view starts. Touching the mouse takes it from there.
  void update(Frame& frame) override {
    const bool touched = frame.input.pressed(Key::mouse_left) || frame.input.pressed(Key::mouse_right) ||
                         frame.input.pressed(Key::mouse_middle) || frame.input.wheel() != Vec2(0);
    if (!touched || !std::exchange(on_file_camera_, false)) return;
    const Pose eye = frame.visuals.view().pose;
    const Vec3 back = eye.rotation * Vec3(0, 0, 1);
    const Bounds bounds = exhibit_.model.bounds();
    const float distance =
        std::max({glm::dot(eye.position - bounds.center(), back), 0.1f * glm::length(bounds.size()), 0.01f});
    frame.visuals.orbit({.target = eye.position - back * distance,
                         .distance = distance,
                         .yaw = tactus::atan2(back.x, back.z),
                         .pitch = tactus::asin(std::clamp(back.y, -1.0f, 1.0f))});
  }

 private:
  void place_whole(Scene& scene) {
    const Model& model = exhibit_.model;
    const NodeId root = scene.place(model, {.name = exhibit_.name});
    if (clip_ != "none" && (!clip_.empty() || !model.clips().empty())) scene.play(root, {.clip = clip_});
    if (camera_ == "orbit" || (camera_.empty() && model.cameras().empty())) return;

    std::string names;
    for (const CameraInfo& camera : model.cameras()) {
      names += in_quotes(camera.name) + ", ";
      if (!camera_.empty() && camera.name != camera_) continue;
      // Riding on its node follows any animation, but names need not be unique.
      const NodeId node = scene.find(camera.name, root);
      node&& scene.camera(node) ? scene.visuals().look_through(node) : scene.visuals().set_view(camera.view);
      on_file_camera_ = true;
      return;
    }
    throw UsageError(concat("--camera takes one of ", names, "orbit, not ", in_quotes(camera_)));
  }

  /// In layers of a square grid, far enough apart that no two start out touching, however they are turned.
  void drop_copies(Scene& scene) {
    const Model& model = exhibit_.model;
    const Vec3 size = model.bounds().size();
    const float longest = std::max({size.x, size.y, size.z});
    if (!(longest > 0)) fail("--drop: ", in_quotes(model.name()), " draws nothing that could be dropped");
    const float scale = 1 / longest;
    const float spacing = glm::length(size) * scale + 0.02f;
    int side = 1;
    while (side * side * side * 8 < copies_) ++side;
    const float width = static_cast<float>(side) * spacing;

    const float floor = 40 + 12 * width;
    scene.add({.name = "floor",
               .position = {0, -0.5f, 0},
               .mesh = box({floor, 1, floor}),
               .material = material({.color = rgb(0x8d949c), .roughness = 0.9f}),
               .body = static_body()});
    for (int i = 0; i < copies_; ++i) {
      const glm::ivec3 cell(i % side, i / (side * side), i / side % side);
      const Vec3 center = (Vec3(cell) + 0.5f) * spacing + Vec3(-width / 2, 0.3f, -width / 2);
      const Quat rotation = scene.random().rotation();
      scene.place(model, {.name = concat(exhibit_.name, ' ', i + 1),
                          .position = center - rotation * (model.bounds().center() * scale),
                          .rotation = rotation,
                          .scale = Vec3(scale),
                          .body = dynamic_body(1),
                          .lights = false});
    }
    const float heap = tactus::pow(static_cast<float>(copies_), 1 / 3.0f);
    scene.visuals().orbit({.target = Vec3(0, 0.08f * heap, 0), .distance = 2 + 1.15f * heap, .pitch = degrees(25)});
  }

  Exhibit& exhibit_;
  int copies_ = 0;
  std::string clip_;
  std::string camera_;
  bool on_file_camera_ = false;
};

void exhibit_save(const std::string& file, Config& config) {
  if (!config.load.empty())
    throw UsageError(concat("--load goes with a glTF file, and ", in_quotes(file), " is a save"));
  config.title = concat(std::filesystem::path(file).filename().string(), " - Tactus");
  if (!config.replay.empty()) return;
  config.load = file;
  config.load_scene_only = true;
}

// Nodes are named after the model's file, so a replay names them as the recording did, whatever it is called now.
void exhibit_model(const std::string& file, Exhibit& exhibit, Config& config) {
  const RecordingInfo recorded = config.replay.empty()
                                     ? RecordingInfo()
                                     : describe_recording(config.replay, Log([](Severity, std::string_view) {}));
  // The Runner applies a recording's flags later, and these decide what is loaded.
  for (const auto& [name, value] : recorded.flags) {
    if (name == "--scene" || name == "--light-scale") config.set_flag(name, value);
  }
  if (exhibit.light_scale > 0) exhibit.options.light_scale = exhibit.light_scale;
  exhibit.model = load_showing_progress(file, exhibit.options);
  config.title = concat(exhibit.model.name(), " - Tactus");

  std::map<std::string, std::string> notes(recorded.notes.begin(), recorded.notes.end());
  const std::string hash = to_string(exhibit.model.hash());
  exhibit.name = notes.try_emplace("model", exhibit.model.name()).first->second;
  const std::string& wanted = notes.try_emplace("model_hash", hash).first->second;
  if (wanted != hash && recorded.simulation_version == simulation_version) {
    throw Divergence(concat(file, ": this is not the model that ", config.replay,
                            " was recorded with: its content has changed, or it is another than ",
                            in_quotes(exhibit.name), " (hash ", hash, ", not ", in_quotes(wanted), ")"));
  }
  config.notes = {{"model", exhibit.name}, {"model_hash", hash}};
}

}  // namespace

Model load_showing_progress(const std::string& path, LoadOptions options) {
  Progress progress;
  options.progress = [&](float done) {
    if (progress.due()) progress.show(concat("loading ", in_quotes(path), " (", fixed(100.0 * done, 0), "%)"));
  };
  return load_model(path, options);
}

int run_viewer(std::span<const std::string> arguments) {
  // In a page the run outlives this call.
  const auto exhibit = std::make_shared<Exhibit>();
  const auto load = [exhibit](const RunOptions& options, Config& config) {
    if (is_recording(options.file)) {
      throw UsageError(
          concat(in_quotes(options.file), " is a recording. Give it to the program that made it, as --replay"));
    }
    is_save(options.file) ? exhibit_save(options.file, config) : exhibit_model(options.file, *exhibit, config);
  };
  return run_program({.usage = {.name = "tactus run", .file_help = "A .gltf or .glb file, or any app's save"},
                      .make_app = [exhibit] { return std::make_unique<Viewer>(*exhibit); },
                      .debug_build = detail::debug_build,
                      .graphics = detail::graphics(),
                      .prepare = load},
                     arguments);
}

}  // namespace tactus
