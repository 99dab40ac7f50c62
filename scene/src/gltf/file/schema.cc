#include "scene/src/gltf/file/schema.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scene/src/gltf/file/rule.h"

namespace tactus::gltf {
namespace schema {
namespace {

using Kind = Rule::Kind;
using Name = std::string_view;

constexpr double largest = Rule::largest;
constexpr double largest_int = std::numeric_limits<std::int32_t>::max();
constexpr double largest_size = 1e15;

Rule object(Name name, std::initializer_list<Rule> members) {
  return {.kind = Kind::object, .name = name, .inner = members};
}
Rule list(Name name, const Rule& element, std::size_t length = 0) {
  return {.kind = Kind::list, .name = name, .inner = {element}, .length = length};
}
Rule number(Name name, double low = -largest, double high = largest) {
  return {.kind = Kind::number, .name = name, .low = low, .high = high};
}
Rule whole(Name name, double low = 0, double high = largest_int) {
  return {.kind = Kind::whole, .name = name, .low = low, .high = high};
}
Rule index(Name name, Name target) {
  return {.kind = Kind::index, .name = name, .low = 0, .high = largest_int, .target = target};
}
Rule flag(Name name) { return {.kind = Kind::flag, .name = name}; }
Rule text(Name name, std::initializer_list<Name> choices = {}) {
  return {.kind = Kind::text, .name = name, .choices = choices};
}
Rule required(Rule rule) {
  rule.required = true;
  return rule;
}
Rule objects(Name name, std::initializer_list<Rule> members) { return list(name, object("", members)); }
Rule numbers(Name name, std::size_t length = 0, double low = -largest) { return list(name, number("", low), length); }
Rule indices(Name name, Name target) { return list(name, index("", target)); }
Rule extensions(std::initializer_list<Rule> known = {}) { return object("extensions", known); }
Rule attributes(Name name) { return {.kind = Kind::map, .name = name, .inner = {index("", "/accessors")}}; }

Rule buffers() {
  return objects("buffers", {text("uri"), required(whole("byteLength", 0, largest_size)),
                             extensions({object("EXT_meshopt_compression", {flag("fallback")})})});
}

Rule buffer_views() {
  const Rule buffer = required(index("buffer", "/buffers"));
  const Rule offset = whole("byteOffset", 0, largest_size), length = required(whole("byteLength", 0, largest_size));
  const Rule meshopt = object("EXT_meshopt_compression",
                              {buffer, offset, length, required(whole("byteStride", 1, 256)), required(whole("count")),
                               required(text("mode", {"ATTRIBUTES", "TRIANGLES", "INDICES"})),
                               text("filter", {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"})});
  return objects("bufferViews", {buffer, offset, length, whole("byteStride", 0, 252), extensions({meshopt})});
}

Rule accessors() {
  const Rule view = required(index("bufferView", "/bufferViews"));
  const Rule component = required(whole("componentType", 5120, 5126));
  return objects(
      "accessors",
      {index("bufferView", "/bufferViews"), whole("byteOffset", 0, largest_size), component, flag("normalized"),
       required(whole("count")), required(text("type", {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})),
       object("sparse", {required(whole("count")), required(object("indices", {view, whole("byteOffset"), component})),
                         required(object("values", {view, whole("byteOffset")}))})});
}

Rule meshes() {
  const Rule draco =
      object("KHR_draco_mesh_compression", {required(index("bufferView", "/bufferViews")),
                                            required({.kind = Kind::map, .name = "attributes", .inner = {whole("")}})});
  return objects("meshes", {text("name"), numbers("weights"),
                            objects("primitives", {required(attributes("attributes")), index("indices", "/accessors"),
                                                   index("material", "/materials"), whole("mode", 0, 6),
                                                   list("targets", attributes("")), extensions({draco})})});
}

Rule texture_use(Name name) {
  return object(name, {required(index("index", "/textures")), whole("texCoord"), number("scale"), number("strength"),
                       extensions({object("KHR_texture_transform", {numbers("offset", 2), number("rotation"),
                                                                    numbers("scale", 2), whole("texCoord")})})});
}

Rule materials() {
  return objects(
      "materials",
      {text("name"),
       object("pbrMetallicRoughness",
              {numbers("baseColorFactor", 4), texture_use("baseColorTexture"), number("metallicFactor"),
               number("roughnessFactor"), texture_use("metallicRoughnessTexture")}),
       texture_use("normalTexture"), texture_use("occlusionTexture"), texture_use("emissiveTexture"),
       numbers("emissiveFactor", 3), text("alphaMode", {"OPAQUE", "MASK", "BLEND"}), number("alphaCutoff"),
       flag("doubleSided"),
       extensions(
           {object("KHR_materials_unlit", {}),
            object("KHR_materials_emissive_strength", {number("emissiveStrength", 0)}),
            object("KHR_materials_transmission", {number("transmissionFactor"), texture_use("transmissionTexture")}),
            object("KHR_materials_pbrSpecularGlossiness",
                   {numbers("diffuseFactor", 4), texture_use("diffuseTexture"), numbers("specularFactor", 3),
                    number("glossinessFactor"), texture_use("specularGlossinessTexture")})})});
}

Rule cameras() {
  return objects("cameras",
                 {text("name"), required(text("type", {"perspective", "orthographic"})),
                  object("perspective", {required(number("yfov", 0)), required(number("znear", 0)), number("zfar", 0)}),
                  object("orthographic", {required(number("xmag")), required(number("ymag")),
                                          required(number("znear", 0)), required(number("zfar", 0))})});
}

Rule lights() {
  return objects("lights", {text("name"), required(text("type", {"directional", "point", "spot"})),
                            numbers("color", 3, 0), number("intensity", 0), number("range", 0),
                            object("spot", {number("innerConeAngle", 0), number("outerConeAngle", 0)})});
}

Rule animations() {
  return objects(
      "animations",
      {text("name"),
       objects("channels",
               {required(whole("sampler")),
                required(object("target", {index("node", "/nodes"), required(text("path")), extensions()}))}),
       objects("samplers", {required(index("input", "/accessors")), required(index("output", "/accessors")),
                            text("interpolation", {"STEP", "LINEAR", "CUBICSPLINE"})})});
}

Rule shapes() {
  const auto round = [](Name name) {
    return object(name, {number("height", 0), number("radius", 0), number("radiusTop", 0), number("radiusBottom", 0)});
  };
  const Rule mesh = required(index("mesh", "/meshes"));
  return objects("shapes", {required(text("type")), object("box", {numbers("size", 3, 0)}),
                            object("sphere", {number("radius", 0)}), round("capsule"), round("cylinder"),
                            object("plane", {number("sizeX", 0), number("sizeZ", 0), flag("doubleSided")}),
                            object("convex", {mesh}), object("trimesh", {mesh})});
}

Rule physics_materials() {
  const auto combine = [](Name name) { return text(name, {"average", "minimum", "maximum", "multiply"}); };
  return objects("physicsMaterials",
                 {number("staticFriction", 0), number("dynamicFriction", 0), number("restitution", 0),
                  combine("frictionCombine"), combine("restitutionCombine")});
}

Rule collision_filters() {
  return objects("collisionFilters", {list("collisionSystems", text("")), list("collideWithSystems", text("")),
                                      list("notCollideWithSystems", text(""))});
}

Rule physics_joints() {
  const Rule axis = whole("", 0, 2);
  return objects(
      "physicsJoints",
      {objects("limits", {list("linearAxes", axis), list("angularAxes", axis), number("min"), number("max"),
                          number("stiffness", 0), number("damping", 0)}),
       objects("drives", {required(text("type", {"linear", "angular"})), text("mode", {"force", "acceleration"}),
                          required(whole("axis", 0, 2)), number("maxForce", 0), number("positionTarget"),
                          number("velocityTarget"), number("stiffness", 0), number("damping", 0)})});
}

Rule motion() {
  return object("motion",
                {flag("isKinematic"), text("type", {"static", "kinematic", "dynamic"}), number("mass", 0),
                 numbers("centerOfMass", 3), numbers("inertiaDiagonal", 3, 0), numbers("inertiaOrientation", 4),
                 numbers("linearVelocity", 3), numbers("angularVelocity", 3), number("gravityFactor")});
}

Rule joint(Name name, Name joints) {
  return object(
      name, {required(index("connectedNode", "/nodes")), required(index("joint", joints)), flag("enableCollision")});
}

Rule khronos_body() {
  const Rule shape = index("shape", "/extensions/KHR_implicit_shapes/shapes");
  const Rule geometry =
      object("geometry", {shape, index("node", "/nodes"), index("mesh", "/meshes"), flag("convexHull")});
  const Rule filter = index("collisionFilter", "/extensions/KHR_physics_rigid_bodies/collisionFilters");
  const Rule material = index("physicsMaterial", "/extensions/KHR_physics_rigid_bodies/physicsMaterials");
  return object("KHR_physics_rigid_bodies", {motion(), object("collider", {shape, geometry, material, filter}),
                                             object("trigger", {shape, geometry, filter, indices("nodes", "/nodes")}),
                                             joint("joint", "/extensions/KHR_physics_rigid_bodies/physicsJoints")});
}

Rule omi_body() {
  const Rule shape = index("shape", "/extensions/OMI_physics_shape/shapes");
  const Rule filter = index("collisionFilter", "/extensions/OMI_physics_body/collisionFilters");
  const Rule material = index("physicsMaterial", "/extensions/OMI_physics_body/physicsMaterials");
  return object("OMI_physics_body", {motion(), object("collider", {shape, material, filter}),
                                     object("trigger", {shape, filter, indices("nodes", "/nodes")})});
}

Rule nodes() {
  const Rule light = required(index("light", "/extensions/KHR_lights_punctual/lights"));
  return objects("nodes",
                 {text("name"), indices("children", "/nodes"), index("mesh", "/meshes"), index("skin", "/skins"),
                  index("camera", "/cameras"), numbers("matrix", 16), numbers("translation", 3), numbers("rotation", 4),
                  numbers("scale", 3), numbers("weights"),
                  extensions({object("KHR_lights_punctual", {light}),
                              object("EXT_mesh_gpu_instancing", {required(attributes("attributes"))}), khronos_body(),
                              omi_body(), joint("OMI_physics_joint", "/extensions/OMI_physics_joint/physicsJoints")})});
}

Rule document() {
  return object(
      "", {required(object("asset", {required(text("version")), text("generator")})), list("extensionsUsed", text("")),
           index("scene", "/scenes"), objects("scenes", {text("name"), indices("nodes", "/nodes")}), nodes(), meshes(),
           accessors(), buffer_views(), buffers(), materials(),
           objects("textures", {index("sampler", "/samplers"), index("source", "/images"),
                                extensions({object("EXT_texture_webp", {index("source", "/images")})})}),
           objects("images", {text("name"), text("uri"), index("bufferView", "/bufferViews")}),
           objects("samplers", {whole("magFilter"), whole("minFilter"), whole("wrapS"), whole("wrapT")}), cameras(),
           objects("skins",
                   {text("name"), index("inverseBindMatrices", "/accessors"), required(indices("joints", "/nodes"))}),
           animations(),
           extensions({object("KHR_lights_punctual", {lights()}), object("KHR_implicit_shapes", {shapes()}),
                       object("OMI_physics_shape", {shapes()}),
                       object("KHR_physics_rigid_bodies", {physics_materials(), collision_filters(), physics_joints()}),
                       object("OMI_physics_body", {physics_materials(), collision_filters()}),
                       object("OMI_physics_joint", {physics_joints()})})});
}

}  // namespace
}  // namespace schema

std::set<std::string> validate(nlohmann::json& root, const ModelLimits& limits) {
  static const Rule document = schema::document();
  return enforce(document, root, limits.list_entries);
}

bool is_supported_extension(std::string_view name) {
  // The last is only a promise that there is one root node, which needs nothing of a reader.
  constexpr std::array<std::string_view, 17> supported{"EXT_meshopt_compression",
                                                       "EXT_texture_webp",
                                                       "KHR_draco_mesh_compression",
                                                       "KHR_materials_pbrSpecularGlossiness",
                                                       "KHR_materials_transmission",
                                                       "EXT_mesh_gpu_instancing",
                                                       "KHR_implicit_shapes",
                                                       "KHR_lights_punctual",
                                                       "KHR_materials_emissive_strength",
                                                       "KHR_materials_unlit",
                                                       "KHR_mesh_quantization",
                                                       "KHR_physics_rigid_bodies",
                                                       "KHR_texture_transform",
                                                       "OMI_physics_body",
                                                       "OMI_physics_joint",
                                                       "OMI_physics_shape",
                                                       "GODOT_single_root"};
  return std::find(supported.begin(), supported.end(), name) != supported.end();
}

}  // namespace tactus::gltf
