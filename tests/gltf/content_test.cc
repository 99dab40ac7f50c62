#include <tactus/render/image.h>

#include <sstream>

#include "scene/src/gltf/model_data.h"
#include "tests/gltf/gltf_file.h"

namespace tactus::test::content {

using Indices = std::vector<std::uint32_t>;

ModelNode node_of(const Model& model, std::size_t index = 0) { return ModelData::of(model).nodes.at(index); }

/// The corners of the first node's mesh, in drawing order, each named by its X.
Indices corners_of(const Model& model) {
  const Mesh mesh = node_of(model).mesh;
  Indices corners;
  for (const std::uint32_t index : mesh.data().indices) {
    corners.push_back(static_cast<std::uint32_t>(mesh.data().positions[index].x));
  }
  return corners;
}

TEST(GltfSamples, HaveTheExpectedTrianglesAndBounds) {
  SKIP_WITHOUT_PUBLIC_DATA();
  std::istringstream table(read_text(public_data() / "gltf/expected.tsv"));
  std::string row;
  std::getline(table, row);
  int rows = 0;
  for (std::string path; std::getline(table, path, '\t') && std::getline(table, row); ++rows) {
    SCOPED_TRACE(path);
    GltfFile loader;
    const Model model = loader.load(public_data() / "gltf" / path);
    for (const std::string& warning : loader.warnings) EXPECT_TRUE(contains(warning, "KHR_materials_"));
    std::istringstream fields(row);
    std::uint64_t triangles = 0;
    Bounds box;
    fields >> triangles;
    EXPECT_EQ(model.triangles(), triangles);
    if (!(fields >> box.min.x >> box.min.y >> box.min.z >> box.max.x >> box.max.y >> box.max.z)) continue;
    const float tolerance = 0.001f * std::max({box.size().x, box.size().y, box.size().z});
    EXPECT_CLOSE(model.bounds().min, box.min, tolerance);
    EXPECT_CLOSE(model.bounds().max, box.max, tolerance);
  }
  EXPECT_GE(rows, 26);
}

TEST(GltfSamples, EveryImageLoadsAsATexture) {
  SKIP_WITHOUT_PUBLIC_DATA();
  int images = 0;
  for (const auto& entry : std::filesystem::directory_iterator(public_data() / "images")) {
    if (entry.path().extension() != ".png") continue;
    GltfFile file = triangle_file();
    file.merge(R"({"materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}]})");
    file.primitive()["material"] = 0;
    file.add("images", {{"bufferView", file.view(read_text(entry.path()))}});
    EXPECT_EQ(node_of(file.load()).material.def().emissive_texture.image, load_image(entry.path())) << entry.path();
    ++images;
  }
  EXPECT_GE(images, 30);
}

TEST(GltfMesh, EveryModeBecomesAListInTheRightOrder) {
  const std::vector<Indices> expected{{0, 1, 2, 3, 4},
                                      {0, 1, 2, 3},
                                      {0, 1, 1, 2, 2, 3, 3, 4, 4, 0},
                                      {0, 1, 1, 2, 2, 3, 3, 4},
                                      {0, 1, 2},
                                      {0, 1, 2, 1, 3, 2, 2, 3, 4},
                                      {1, 2, 0, 2, 3, 0, 3, 4, 0}};
  for (int mode = 0; mode < 7; ++mode) {
    GltfFile file(R"({"nodes": [{"mesh": 0}]})");
    file.mesh({0, 0, 0, 1, 1, 0, 2, 4, 0, 3, 9, 0, 4, 16, 0});
    file.primitive()["mode"] = mode;
    const Model model = file.load();
    EXPECT_EQ(corners_of(model), expected[mode]) << "mode " << mode;
    EXPECT_EQ(model.triangles(), mode < 4 ? 0 : expected[mode].size() / 3);
  }
}

TEST(GltfMesh, GetsFlatNormalsAndTangentsWhereItHasNone) {
  GltfFile file = triangle_file();
  file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor<float>(2, {0, 1, 1, 1, 0, 0});
  const Mesh mesh = node_of(file.load()).mesh;
  EXPECT_CLOSE(mesh.data().normals.at(0), Vec3(0, 0, 1), 1e-6f);
  EXPECT_CLOSE(Vec3(mesh.data().tangents.at(0)), Vec3(1, 0, 0), 1e-6f);
}

TEST(GltfMesh, ReadsQuantizedAttributes) {
  GltfFile file(R"({"extensionsRequired": ["KHR_mesh_quantization"], "nodes": [{"mesh": 0, "scale": [0.5, 1, 1]}]})");
  file.set("/meshes/0/primitives/0", R"({"attributes": {}})");
  Json attributes = {{"POSITION", file.accessor<std::int16_t>(3, {-300, 0, 0, 8, 0, 0, 0, 5, 0})},
                     {"NORMAL", file.accessor<std::int8_t>(3, {0, 0, -128, 0, 0, 127, 0, 0, 127}, true)},
                     {"TEXCOORD_1", file.accessor<std::uint16_t>(2, {65535, 0, 0, 0, 0, 0}, true)},
                     {"COLOR_0", file.accessor<std::uint8_t>(3, {255, 51, 0, 0, 0, 0, 0, 0, 0}, true)}};
  file.primitive()["attributes"] = attributes;
  const Model model = file.load();
  const Mesh mesh = node_of(model).mesh;
  EXPECT_EQ(model.bounds(), (Bounds{{-150, 0, 0}, {4, 5, 0}}));
  EXPECT_EQ(mesh.data().normals.at(0), Vec3(0, 0, -1));
  EXPECT_EQ(mesh.data().uvs1.at(0), Vec2(1, 0));
  EXPECT_EQ(mesh.data().colors.at(0), Vec4(1, 0.2f, 0, 1));
}

TEST(GltfMesh, ReadsInterleavedAndSparseAccessors) {
  GltfFile file = triangle_file();
  file.primitive()["attributes"]["POSITION"] = file.accessor<float>(4, {9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0});
  file.json["bufferViews"].back()["byteStride"] = 16;
  file.json["accessors"].back().update({{"type", "VEC3"}, {"byteOffset", 4}});
  EXPECT_EQ(file.load().bounds(), (Bounds{{0, 0, 0}, {1, 1, 0}}));

  file.accessor<std::uint8_t>(1, {2});
  file.accessor<float>(3, {0, 7, -2});
  file.set("/accessors/2/sparse",
           R"({"count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})");
  EXPECT_EQ(file.load().bounds(), (Bounds{{0, 0, -2}, {1, 7, 0}}));
  file.json["accessors"][2].erase("bufferView");
  EXPECT_EQ(file.load().bounds(), (Bounds{{0, 0, -2}, {0, 7, 0}}));
}

TEST(GltfMesh, CountsOnlyTheVerticesThatItDraws) {
  GltfFile file(R"({"nodes": [{"mesh": 0}]})");
  file.mesh({50, 50, 50, 1, 0, 0, 60, 60, 60, 2, 0, 0, 3, 1, 0}, {4, 1, 3});
  const Model model = file.load();
  EXPECT_EQ(model.bounds(), (Bounds{{1, 0, 0}, {3, 1, 0}}));
  EXPECT_EQ(corners_of(model), (Indices{3, 1, 2}));
  EXPECT_EQ(model.points().size(), 3);
}

TEST(GltfMesh, KeepsTheFourHeaviestOfEightJoints) {
  GltfFile file(R"({"nodes": [{"mesh": 0}]})");
  file.mesh({0, 0, 0});
  file.primitive()["mode"] = 0;
  const Json sets = {{"JOINTS_0", file.accessor<std::uint8_t>(4, {0, 1, 2, 3})},
                     {"JOINTS_1", file.accessor<std::uint8_t>(4, {4, 5, 6, 7})},
                     {"WEIGHTS_0", file.accessor<float>(4, {0.3f, 0.01f, 0.2f, 0.02f})},
                     {"WEIGHTS_1", file.accessor<float>(4, {0.03f, 0.25f, 0, 0.19f})}};
  file.primitive()["attributes"].update(sets);
  VertexJoints joints = node_of(file.load()).mesh.data().joints.at(0);
  std::sort(joints.begin(), joints.end());
  EXPECT_EQ(joints, (VertexJoints{0, 2, 5, 7}));
}

TEST(GltfBounds, AreOverVerticesAndNotOverTurnedBoxes) {
  GltfFile file = triangle_file();
  file.set("/nodes/0/rotation", "[0, 0, 0.383, 0.924]");
  EXPECT_CLOSE(file.load().bounds().max, Vec3(0.7071f, 0.7071f, 0), 1e-3f);
}

TEST(GltfBounds, FollowTheMorphWeightsAndSkinAtRest) {
  GltfFile file = triangle_file();
  file.primitive()["targets"][0]["POSITION"] = file.accessor<float>(3, {0, 0, 0, 4, 0, 0, 0, 0, 0});
  file.set("/meshes/0/weights", "[0.5]");
  EXPECT_EQ(file.load().bounds().max, Vec3(3, 1, 0));
  file.set("/nodes/0/weights", "[1]");
  EXPECT_EQ(file.load().bounds().max, Vec3(5, 1, 0));

  // The transform of a skinned node itself does not count.
  file.primitive()["attributes"]["JOINTS_0"] = file.accessor(4, std::vector<std::uint8_t>(12, 0));
  file.primitive()["attributes"]["WEIGHTS_0"] = file.accessor(4, std::vector<float>(12, 0.25f));
  const int binds = file.accessor<float>(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1});
  file.add("skins", {{"joints", {1}}, {"inverseBindMatrices", binds}});
  file.set("/nodes/0", R"({"mesh": 0, "skin": 0, "translation": [100, 0, 0]})");
  file.set("/nodes/1", R"({"translation": [0, 10, 0]})");
  EXPECT_EQ(file.load().bounds(), (Bounds{{0, 7, 0}, {3, 8, 0}}));
}

TEST(GltfNodes, EveryInstanceAndPrimitiveIsCountedAndSharesItsMesh) {
  GltfFile file = triangle_file();
  file.json["meshes"][0]["primitives"].push_back(Json(file.primitive()));
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", file.accessor<float>(3, {0, 0, 0, 10, 0, 0, 0, 0, 5})},
      {"SCALE", file.accessor<float>(3, {1, 1, 1, 2, 2, 2, 1, 1, 1})}};
  const Model model = file.load();
  EXPECT_EQ(model.triangles(), 6);
  EXPECT_EQ(model.bounds(), (Bounds{{0, 0, 0}, {12, 2, 5}}));
  EXPECT_FALSE(node_of(model).mesh);
  EXPECT_EQ(&node_of(model, 1).mesh.data(), &node_of(model, 6).mesh.data());
}

TEST(GltfNodes, TheDefaultSceneIsUsedUnlessAnotherIsNamed) {
  GltfFile file = triangle_file();
  file.merge(R"({"scene": 1, "scenes": [{"name": "near", "nodes": [0]}, {"nodes": [1, 2]}]})");
  file.set("/nodes/1", R"({"children": [2], "translation": [8, 0, 0]})");
  file.set("/nodes/2", R"({"mesh": 0})");
  const Model far = file.load();
  EXPECT_EQ(far.bounds().min.x, 8);
  EXPECT_EQ(far.triangles(), 1) << "a child that the scene lists as well is drawn once";
  EXPECT_EQ(quoted_list(far.scenes()), R"("near", "scene 1")");
  file.options.scene = "near";
  EXPECT_EQ(file.load().bounds().min.x, 0);
  EXPECT_NE(file.load().hash(), far.hash());
  file.options.scene = "attic";
  EXPECT_ERROR(file.load(), R"(test.gltf: it has no scene "attic"; it has "near", "scene 1")");
}

TEST(GltfMaterial, CarriesEveryFactorMapAndExtension) {
  GltfFile file = triangle_file();
  EXPECT_EQ(node_of(file.load()).material.def().metallic, 1) << "the format's default material";
  const Image image = make_image({1, 1}, {{10, 20, 30, 40}});
  const Bytes png = encode_png(image);
  file.add("images",
           {{"uri", "data:image/png;base64," + base64({reinterpret_cast<const char*>(png.data()), png.size()})}});
  file.primitive()["material"] = 0;
  file.merge(R"({"samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
    "textures": [{"source": 0, "sampler": 0}],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
      "normalTexture": {"index": 0, "scale": 2, "texCoord": 1}, "occlusionTexture": {"index": 0, "strength": 0.5},
      "pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 1.0000001, 0.75], "metallicFactor": 0.125,
        "roughnessFactor": 0, "metallicRoughnessTexture": {"index": 0}, "baseColorTexture": {"index": 0, "extensions":
          {"KHR_texture_transform": {"offset": [1, 2], "rotation": 3, "scale": [4, 5], "texCoord": 1}}}},
      "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 8}}}]})");
  const Texture plain{
      .image = image,
      .sampler = {Wrap::clamp, Wrap::mirror, TextureFilter::nearest, TextureFilter::linear, Mipmaps::nearest}};
  EXPECT_EQ(node_of(file.load()).material, material({.color = {0.25f, 0.5f, 1},
                                                     .opacity = 0.75f,
                                                     .metallic = 0.125f,
                                                     .roughness = 0,
                                                     .emissive = {8, 4, 0},
                                                     .color_texture = {image, plain.sampler, 1, {1, 2}, 3, {4, 5}},
                                                     .metallic_roughness_texture = plain,
                                                     .normal_texture = {image, plain.sampler, 1},
                                                     .occlusion_texture = plain,
                                                     .normal_scale = 2,
                                                     .occlusion_strength = 0.5f,
                                                     .alpha_mode = AlphaMode::mask,
                                                     .alpha_cutoff = 0.25f,
                                                     .unlit = true,
                                                     .double_sided = true}));
  EXPECT_TRUE(file.warnings.empty());
}

TEST(GltfCamera, KeepsItsLensAndPlace) {
  GltfFile file(R"({"nodes": [{"translation": [0, 0, 4], "children": [1]},
      {"name": "eye", "camera": 0, "translation": [1, 0, 0]}, {"camera": 1}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
      {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 1, "zfar": 9}}]})");
  const Model model = file.load();
  ASSERT_EQ(model.cameras().size(), 2);
  EXPECT_EQ(model.cameras()[0].name, "eye");
  EXPECT_EQ(model.cameras()[0].view, (View{{{1, 0, 4}}, {.fov = 0.5f, .near_plane = 0.25f}}));
  EXPECT_EQ(model.cameras()[1].view.camera,
            (Camera{.projection = Projection::orthographic, .height = 6, .near_plane = 1, .far_plane = 9}));
}

TEST(GltfLight, KeepsItsUnitsUnlessTheyWouldWashThePictureOut) {
  GltfFile file = triangle_file();
  file.set("/nodes/1", R"({"translation": [0.5, 0.5, 5], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
  file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "spot", "color": [1, 0, 0], "intensity": 50,
    "range": 9, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}})");
  const auto light = [&] { return node_of(file.load(), 1).light.value_or(Light{}); };
  EXPECT_TRUE(file.load().has_lights());
  EXPECT_EQ(light(), (Light{LightKind::spot, {1, 0, 0}, 50, 9, 0.25f, 0.5f}));

  file.set("/extensions/KHR_lights_punctual/lights/0/intensity", "68300");
  EXPECT_FLOAT_EQ(light().intensity, 3 * 5 * 5);
  file.json["asset"]["generator"] = "Khronos glTF Blender I/O v4.2";
  EXPECT_FLOAT_EQ(light().intensity, 100);
  file.options.light_scale = 1;
  EXPECT_EQ(light().intensity, 68300);
}

TEST(GltfLoad, ReportsProgressThatRisesToOne) {
  GltfFile file = triangle_file();
  file.set("/nodes/1", R"({"mesh": 0})");
  std::vector<float> fractions;
  file.options.progress = [&](float fraction) { fractions.push_back(fraction); };
  file.load();
  ASSERT_EQ(fractions.size(), 3);
  EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
  EXPECT_EQ(fractions.back(), 1);
}

TEST(GltfHull, OfAFlatModelHasSomeThickness) {
  const Shape hull = triangle_file().load().hull();
  EXPECT_GT(hull.volume(), 0);
  EXPECT_CLOSE(hull.bounds().size(), Vec3(1, 1, 0), 0.02f);
  EXPECT_ERROR(static_cast<void>(GltfFile().load().hull()), R"(model "test" draws nothing)");
}

}  // namespace tactus::test::content
