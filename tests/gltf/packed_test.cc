// Compressed and converted content. The files in packed/ are our own: derby's dummy through `gltfpack -cc -kn -ac`, a
// sheet of 2 m by 1 m through `draco_encoder`, and two pixels through `cwebp -lossless -exact`.

#include "tests/gltf/gltf_file.h"
#include "tests/gltf/stage.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test::packed {

std::string fixture(const std::string& name) { return read_text(TACTUS_SOURCE_DIR "/tests/gltf/packed/" + name); }

GltfFile draco_file(std::string_view bytes) {
  GltfFile file(R"({"nodes": [{"name": "leaf", "mesh": 0}], "extensionsUsed": ["KHR_draco_mesh_compression"],
    "extensionsRequired": ["KHR_draco_mesh_compression"],
    "accessors": [{"componentType": 5126, "count": 4, "type": "VEC3"}, {"componentType": 5126, "count": 4, "type": "VEC2"},
                  {"componentType": 5123, "count": 6, "type": "SCALAR"}],
    "meshes": [{"name": "sheet", "primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2,
      "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}}}]}]})");
  file.view(bytes);
  return file;
}

MaterialDef material_of(GltfFile& file) {
  file.primitive()["material"] = 0;
  Stage stage;
  return stage.scene.material(stage.scene.get("leaf", stage.scene.place(file.load()))).def();
}

TEST(Draco, GivesTheMeshThatWasPacked) {
  GltfFile file = draco_file(fixture("sheet.drc"));
  Stage stage;
  const Mesh mesh = stage.scene.mesh(stage.scene.get("leaf", stage.scene.place(file.load())));
  EXPECT_TRUE(file.warnings.empty());
  EXPECT_EQ(mesh.triangle_count(), 2U);
  EXPECT_CLOSE(mesh.bounds().size(), Vec3(2, 1, 0), 0.002f);
  for (std::size_t i = 0; i < mesh.data().positions.size(); ++i) {
    EXPECT_CLOSE(mesh.data().positions[i], Vec3(mesh.data().uvs.at(i) * Vec2(2, 1), 0), 0.005f);
  }
}

TEST(Draco, DamageIsAnErrorThatNamesTheMesh) {
  const std::string whole = fixture("sheet.drc");
  for (std::size_t size = 1; size < whole.size(); size += 3) {
    const std::string message = error_of([&] { draco_file(whole.substr(0, size)).load(); });
    EXPECT_TRUE(contains(message, "Draco data is damaged")) << size;
    EXPECT_TRUE(contains(message, "sheet"));
  }
  GltfFile file = draco_file(whole);
  file.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION", "9");
  EXPECT_ERROR(file.load(), "its Draco data has no \"POSITION\"");
  file = draco_file(whole);
  file.set("/accessors/0/count", "2000000000");
  EXPECT_ERROR(file.load(), "limit");
}

TEST(Meshopt, ASkinnedAndAnimatedModelIsAsItWasUnpacked) {
  GltfFile loader;
  const Model plain = loader.load(TACTUS_SOURCE_DIR "/demos/derby/assets/dummy.glb");
  const Model packed = loader.decode(fixture("dummy_meshopt.glb"));
  EXPECT_TRUE(loader.warnings.empty());
  EXPECT_CLOSE(packed.bounds().min, plain.bounds().min, 0.001f);
  EXPECT_CLOSE(packed.bounds().max, plain.bounds().max, 0.001f);

  Stage stage;
  Scene& scene = stage.scene;
  const std::array roots{scene.place(plain), scene.place(packed)};
  for (const NodeId root : roots) scene.play(root, {.clip = "cheer"});
  stage.run(0.25);
  EXPECT_CLOSE(scene.world_position(scene.get("left forearm", roots[1])),
               scene.world_position(scene.get("left forearm", roots[0])), 0.01f);
  int meshes = 0;
  for (const NodeId node : scene.nodes()) {
    if (!scene.mesh(node)) continue;
    ++meshes;
    const MeshData data = scene.mesh(node).data();
    const auto top = std::ranges::max_element(data.positions, {}, [](Vec3 point) { return point.y; });
    EXPECT_CLOSE(data.normals.at(top - data.positions.begin()), Vec3(0, 1, 0), 0.02f);
  }
  EXPECT_EQ(meshes, 2);
}

TEST(Meshopt, DamageIsAnError) {
  const auto file_with = [](std::string_view mode, int stride, int count) {
    GltfFile file = triangle_file();
    file.json["bufferViews"][0]["byteLength"] = stride * count;
    file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
        {"buffer", 0}, {"byteLength", 36}, {"byteStride", stride}, {"count", count}, {"mode", mode}};
    return file;
  };
  EXPECT_ERROR(file_with("ATTRIBUTES", 12, 3).load(), "its meshopt data is damaged or cut short");
  EXPECT_ERROR(file_with("TRIANGLES", 12, 3).load(), "meshopt has no mode TRIANGLES");
}

TEST(WebP, IsDecodedAloneAndAsATexture) {
  const std::string bytes = fixture("two_pixels.webp");
  const Image image = decode_image(std::as_bytes(std::span(bytes)));
  EXPECT_EQ(image, make_image({2, 1}, {{255, 128, 0, 255}, {0, 64, 255, 128}}));
  EXPECT_ERROR(decode_image(std::as_bytes(std::span(bytes)).first(30), "cut.webp"), "cut.webp: ");
  EXPECT_ERROR(decode_image(std::as_bytes(std::span(bytes)), "wide.webp", {.max_side = 1}), "wide.webp: ");

  GltfFile file = triangle_file();
  file.merge(
      R"({"extensionsRequired": ["EXT_texture_webp"], "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
                 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  file.add("images", {{"bufferView", file.view(bytes)}, {"mimeType", "image/webp"}});
  file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor(2, {0.0f, 0, 1, 0, 0, 1});
  EXPECT_EQ(material_of(file).color_texture.image, image);
}

TEST(SpecularGlossiness, PaintAndGoldBecomeWhatTheyWouldHaveBeenAsMetallicRoughness) {
  GltfFile file = triangle_file();
  file.merge(R"({"extensionsRequired": ["KHR_materials_pbrSpecularGlossiness"], "materials": [{"extensions":
    {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.8, 0.1, 0.1, 1], "specularFactor": [0.04, 0.04, 0.04],
                                             "glossinessFactor": 0.75}}}]})");
  const MaterialDef paint = material_of(file);
  EXPECT_TRUE(file.warnings.empty());
  EXPECT_CLOSE(paint.color, Vec3(0.8f, 0.1f, 0.1f), 0.005f);
  EXPECT_NEAR(paint.metallic, 0, 0.001);
  EXPECT_EQ(paint.roughness, 0.25f);

  file.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
           R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34]})");
  EXPECT_CLOSE(material_of(file).color, Vec3(1, 0.77f, 0.34f), 0.005f);
  EXPECT_NEAR(material_of(file).metallic, 1, 0.001);
}

TEST(MaterialExtensions, TransmissionIsKeptAndARequiredOneThatIsApproximatedWarns) {
  GltfFile file = triangle_file();
  file.merge(
      R"({"extensionsRequired": ["KHR_materials_transmission", "KHR_materials_sheen"], "materials": [{"extensions":
    {"KHR_materials_transmission": {"transmissionFactor": 0.75}, "KHR_materials_sheen": {}}}]})");
  EXPECT_EQ(material_of(file).transmission, 0.75f);
  ASSERT_EQ(file.warnings.size(), 1U);
  EXPECT_TRUE(contains(file.warnings[0], "\"KHR_materials_sheen\" is required, and is only approximated"));
}

TEST(Tangents, FollowTheNormalMapsOwnUvSet) {
  GltfFile file = triangle_file();
  file.merge(R"({"textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}]})");
  file.add("images", {{"bufferView", file.view(fixture("two_pixels.webp"))}, {"mimeType", "image/webp"}});
  file.primitive()["attributes"]["TEXCOORD_0"] = file.accessor(2, {0.0f, 0, 1, 0, 0, 1});
  file.primitive()["attributes"]["TEXCOORD_1"] = file.accessor(2, {0.0f, 0, 0, 1, 1, 0});
  file.primitive()["material"] = 0;
  for (const int set : {0, 1}) {
    file.json["materials"][0]["normalTexture"]["texCoord"] = set;
    Stage stage;
    const Mesh mesh = stage.scene.mesh(stage.scene.get("leaf", stage.scene.place(file.load())));
    EXPECT_CLOSE(Vec3(mesh.data().tangents.at(0)), Vec3(1 - set, set, 0), 1e-5f);
  }
}

}  // namespace tactus::test::packed
