#include <algorithm>

#include "core/internal/checks.h"
#include "scene/src/gltf/import.h"
#include "scene/src/gltf/rest_pose.h"

namespace tactus::gltf {
namespace {

Light light_of(const Json& source) {
  const std::string type = source["type"];
  const Json& spot = member(source, "spot");
  Light light{.kind = type == "spot" ? LightKind::spot : LightKind::point,
              .color = vector_of(source, "color", Vec3(1)),
              .intensity = source.value("intensity", 1.0f),
              .range = source.value("range", 0.0f),
              .outer_angle = std::clamp(spot.value("outerConeAngle", pi / 4), 0.002f, pi / 2)};
  if (type == "directional") light.kind = LightKind::directional;
  light.inner_angle = std::min(spot.value("innerConeAngle", 0.0f), light.outer_angle - 0.001f);
  return light;
}

Camera camera_of(const Json& source) {
  const std::string type = source["type"];
  const Json& lens = source[type];
  Camera camera{.near_plane = lens["znear"].get<float>(), .far_plane = lens.value("zfar", 0.0f)};
  if (type == "orthographic") {
    camera.projection = Projection::orthographic;
    camera.height = 2 * std::abs(lens["ymag"].get<float>());
  } else {
    camera.fov = std::clamp(lens["yfov"].get<float>(), degrees(0.1f), degrees(179));
  }
  if (camera.far_plane <= camera.near_plane) camera.far_plane = 0;
  return camera;
}

/// The format's units are photometric, and leave exposure to the viewer. Blender multiplies its watts by 683 lm/W
/// unless it is told not to, so undoing that gives the picture that its user saw.
float automatic_light_scale(const Import& import, const RestPose& rest) {
  constexpr float white_lux = 3;
  constexpr float lumens_per_watt = 683;
  const Bounds bounds = import.model.bounds;
  if (bounds.empty()) return 1;
  float peak_lux = 0;
  for (NodeIndex slot = 0; slot < import.model.nodes.size(); ++slot) {
    const std::optional<Light>& light = import.model.nodes[slot].light;
    if (!light) continue;
    const float reach =
        std::max({glm::distance(Vec3(rest.matrix(slot)[3]), bounds.center()), glm::length(bounds.size()) / 4, 0.001f});
    peak_lux = std::max(peak_lux, light->intensity / (light->kind == LightKind::directional ? 1 : reach * reach));
  }
  const bool blender = import.document.json()["asset"].value("generator", "").find("Blender") != std::string::npos;
  if (blender && peak_lux > 20) return 1 / lumens_per_watt;
  return peak_lux > 100 ? white_lux / peak_lux : 1;
}

}  // namespace

void read_lights_and_cameras(Import& import) {
  const Json& json = import.document.json();
  const RestPose rest(import.model);
  for (const int index : import.order) {
    const NodeIndex slot = import.slots[index];
    ModelNode& node = import.model.nodes[slot];
    if (const Json& use = extension(json["nodes"][index], "KHR_lights_punctual"); !use.empty()) {
      node.light = light_of(extension(json, "KHR_lights_punctual")["lights"][use["light"].get<std::size_t>()]);
      import.model.has_lights = true;
    }
    if (const int camera = index_in(json["nodes"][index], "camera"); camera >= 0) {
      const Camera lens = camera_of(json["cameras"][camera]);
      within([&] { return import.node_label(index); }, [&] { tactus::validate(lens); });
      node.camera = lens;
      import.model.cameras.push_back({node.name, { Transform::from_matrix(rest.matrix(slot)).pose(), lens }});
    }
  }

  const std::optional<float> given = import.document.options().light_scale;
  const float scale = given ? *given : automatic_light_scale(import, rest);
  require_not_negative("light_scale", scale);
  for (ModelNode& node : import.model.nodes) {
    if (!node.light) continue;
    Light& light = *node.light;
    light.intensity *= scale;
    within([&] { return "node " + in_quotes(node.name); }, [&] { tactus::validate(light); });
  }
}

}  // namespace tactus::gltf
