#include <tactus/core/random.h>
#include <tactus/render/image.h>

#include <limits>

#include "scene/src/gltf/model_data.h"
#include "tests/gltf/gltf_file.h"
#include "tests/support/system.h"

namespace tactus::test::files {

constexpr std::string_view lfs_pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 48\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

GltfFile textured_file(const std::string& uri) {
  GltfFile file = triangle_file();
  file.merge(R"({"textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0},
                 "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  file.primitive()["material"] = 0;
  file.add("images", {{"uri", uri}});
  return file;
}

MaterialDef material_of(const Model& model) { return ModelData::of(model).nodes.at(0).material.def(); }

std::string png_of(const Image& image) {
  const Bytes bytes = encode_png(image);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The error for the triangle file after one value is changed.
std::string error_with(const std::string& pointer, std::string_view value) {
  GltfFile file = triangle_file();
  file.set(pointer, value);
  return error_of([&] { file.load(); });
}

TEST(OddGltf, TextLoadsTheSameHoweverItWasSaved) {
  GltfFile file = triangle_file();
  const Hash clean = file.load().hash();
  const std::string text = file.text("", 2);
  const std::string data = base64(file.binary);
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), "\n\n" + text + "\n\x1A",
        replaced(text, "  ", "\t"), replaced(text, "\"count\": 3", "\"count\": 3.0"),
        replaced(text, "\"mesh\": 0", "\"mesh\": 0, // Ours.\n \"skin\": null, \"extras\": {\"a\": [1]}"),
        replaced(text, "data:application/octet-stream;base64", "DATA:application/gltf-buffer;BASE64"),
        replaced(text, data, data.substr(0, 20) + "\\r\\n" + replaced(data.substr(20), "=", "")), file.glb(),
        file.glb('\0'), file.glb() + "trailing"}) {
    EXPECT_EQ(file.decode(variant).hash(), clean) << variant;
    EXPECT_TRUE(file.warnings.empty());
  }
  file.set("/nodes/0/translation", "[0, 1, 0]");
  EXPECT_NE(file.load().hash(), clean);
}

TEST(OddGltf, ContentDecidesTheFormatWhateverTheName) {
  GltfFile file = triangle_file();
  const TempDir folder;
  for (const char* name : {"A.GLB", "b.gltf", "no extension", "狐 ❤/модель.Glb"}) {
    EXPECT_EQ(file.load(folder.write(name, file.glb())).triangles(), 1) << name;
    EXPECT_EQ(file.load(folder.write(name, file.text())).triangles(), 1) << name;
  }
  EXPECT_EQ(file.load(folder / "狐 ❤/модель.Glb").name(), "модель");
}

TEST(OddGltf, FindsABufferHoweverItsUriIsSpelled) {
  GltfFile file = triangle_file();
  const Hash clean = file.load().hash();
  const std::vector<std::pair<std::string, std::string>> spellings{
      {"my data.bin", "my data.bin"},     {"my data.bin", "my%20data.bin"}, {"é狐.bin", "é狐.bin"},
      {"é狐.bin", "%C3%a9%E7%8B%90.bin"}, {"a+b#1.bin", "a+b#1.bin"},       {"100%.bin", "100%.bin"},
      {"a%20b.bin", "a%20b.bin"},         {"sub/a.bin", "sub\\a.bin"},      {"sub/a.bin", ".\\sub%5Ca.bin"},
      {"Sub/A.BIN", "sub/a.bin"},         {"a.bin", "./sub/../a.bin"}};
  for (const auto& [name, uri] : spellings) {
    const TempDir folder;
    folder.write(name, file.binary);
    EXPECT_EQ(file.load(folder.write("m.gltf", file.text(uri))).hash(), clean) << uri;
  }
}

TEST(OddGltf, AnUnknownOptionalExtensionGetsOneWarning) {
  GltfFile file = triangle_file();
  file.merge(R"({"extensionsUsed": ["ACME_glitter", "KHR_texture_transform"], "extensions": {"ACME_glitter": {}}})");
  file.set("/nodes/0/extensions/ACME_glitter", R"({"amount": 11})");
  EXPECT_EQ(file.load().triangles(), 1);
  EXPECT_EQ(file.warnings,
            std::vector<std::string>{R"(test.gltf: the extension "ACME_glitter" is not supported, and is ignored)"});
}

TEST(OddGltf, ATextureThatCannotBeReadWarnsOnceAndShowsThePlaceholder) {
  const TempDir folder;
  folder.write("lfs.png", lfs_pointer);
  folder.write("junk.png", "this is no picture");
  folder.write("wide.png", png_of(make_image({5, 1}, std::vector<Rgba8>(5))));
  const std::vector<std::pair<std::string, std::string>> causes{{"gone.png", "no such file"},
                                                                {"lfs.png", "Git LFS"},
                                                                {"junk.png", "junk.png"},
                                                                {"wide.png", "wide.png"},
                                                                {"../up.png", "outside the model's folder"}};
  for (const auto& [uri, cause] : causes) {
    GltfFile file = textured_file(uri);
    file.options.limits.image_side = 4;
    const MaterialDef material = material_of(file.load(folder.write("m.gltf", file.text())));
    EXPECT_EQ(material.color_texture.image, placeholder_image());
    EXPECT_FALSE(material.normal_texture.image) << "a chequerboard would make bumps";
    ASSERT_EQ(file.warnings.size(), 1) << uri;
    EXPECT_TRUE(contains(file.warnings[0], "m.gltf: image 0"));
    EXPECT_TRUE(contains(file.warnings[0], cause));
  }
}

TEST(OddGltf, ATextureIsReadByItsContent) {
  const TempDir folder;
  const Image image = make_image({2, 1}, {{1, 2, 3, 4}, {5, 6, 7, 8}});
  folder.write("Maps/wood grain.JPG", png_of(image));
  folder.write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x82");
  GltfFile file = textured_file("maps\\wood%20grain.jpg");
  EXPECT_EQ(material_of(file.load(folder.write("m.gltf", file.text()))).color_texture.image, image);
  file = textured_file("sky.hdr");
  EXPECT_TRUE(material_of(file.load(folder.write("m.gltf", file.text()))).color_texture.image.is_hdr());
}

TEST(OddGltf, ANumberThatIsNotOneBecomesZeroWithAWarning) {
  GltfFile file(R"({"nodes": [{"mesh": 0}]})");
  file.mesh({std::numeric_limits<float>::quiet_NaN(), 0, 0, 1, 0, 0, 0, 1, 0});
  EXPECT_EQ(file.load().bounds(), (Bounds{{0, 0, 0}, {1, 1, 0}}));
  ASSERT_EQ(file.warnings.size(), 1);
  EXPECT_TRUE(contains(file.warnings[0], "accessor 0 holds NaN"));
}

TEST(OddGltf, AFileWithNothingToDrawIsAnEmptyModel) {
  GltfFile file(R"({"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {}}]}]})");
  const Model model = file.load();
  EXPECT_TRUE(model);
  EXPECT_EQ(model.triangles(), 0);
  EXPECT_TRUE(model.bounds().empty());
}

TEST(GltfUri, LeavesTheFolderOnlyIfTheAppAllowsIt) {
  GltfFile file = triangle_file();
  const TempDir folder;
  const std::filesystem::path outside = folder.write("model-data/a.bin", file.binary);
  std::filesystem::create_directory(folder / "model");
  std::vector<std::string> uris{"../model-data/a.bin", "..\\model-data\\a.bin", "%2E%2E%2Fmodel-data/a.bin",
                                outside.string(),
                                "file:///" + outside.generic_string().substr(outside.has_root_name() ? 0 : 1)};
  if (on_linux) {
    std::filesystem::create_symlink(outside, folder / "model/link.bin");
    uris.emplace_back("link.bin");
  }
  for (const std::string& uri : uris) {
    const std::filesystem::path path = folder.write("model/m.gltf", file.text(uri));
    file.options.allow_outside_folder = false;
    EXPECT_ERROR(file.load(path), "outside the model's folder") << uri;
    file.options.allow_outside_folder = true;
    EXPECT_EQ(file.load(path).triangles(), 1) << uri;
  }
  EXPECT_ERROR(file.decode(file.text("a.bin")), "a model in memory has no folder");
}

TEST(GltfUri, NeverReachesTheNetwork) {
  GltfFile file = triangle_file();
  file.options.allow_outside_folder = true;
  const TempDir folder;
  // The domain is reserved never to exist.
  for (const char* uri : {"https://models.invalid/a.bin", "//models.invalid/a.bin", "\\\\models.invalid\\a.bin"}) {
    EXPECT_ERROR(file.load(folder.write("m.gltf", file.text(uri))), "it is on the network");
  }
}

TEST(BrokenGltf, WhatIsNoGltfFileIsNamedForWhatItIs) {
  const TempDir folder;
  GltfFile file = triangle_file();
  std::string old_glb = file.glb();
  old_glb[4] = 1;
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "the file is empty"},
      {std::string(lfs_pointer), "this is a Git LFS pointer"},
      {R"({"asset": {"version": "1.0"}, "nodes": {"a": {}}})", "this is a glTF 1.0 file"},
      {R"({"asset": {"version": 1}})", "this is a glTF 1.0 file"},
      {old_glb, "this is a glTF 1.0 file"},
      {R"({"asset": {"version": "3.0"}})", "this is glTF version \"3.0\""},
      {R"({"name": "package"})", "this is JSON but not glTF"},
      {"<!DOCTYPE html>", "this is a web page"},
      {"v 0 0 0\n", "this is not a glTF file"},
      {std::string("\xFF\xFE{\0", 4), "the text is UTF-16"},
      {"{\n\"asset\": {,}}", "its JSON is not valid: parse error at line 2"}};
  for (const auto& [content, cause] : causes) {
    const std::filesystem::path path = folder.write("crane.glb", content);
    EXPECT_ERROR(file.load(path), "crane.glb: " + cause);
  }
  EXPECT_ERROR(file.load(folder / "gone.glb"), "gone.glb: there is no such file");
  EXPECT_ERROR(file.load(folder.path()), "it is a folder");
}

TEST(BrokenGltf, AFileCutAtAnyByteIsCalledTruncated) {
  GltfFile file = triangle_file();
  for (const std::string& whole : {file.glb(), file.text()}) {
    for (std::size_t length = 4; length < whole.size(); ++length) {
      EXPECT_ERROR(file.decode(whole.substr(0, length)), "test.gltf: the file is truncated") << length;
    }
  }
}

TEST(BrokenGltf, ABufferThatCannotBeReadIsNamedWithTheCause) {
  GltfFile file = triangle_file();
  const TempDir folder;
  const std::filesystem::path path = folder.write("m.gltf", file.text("m.bin"));
  EXPECT_ERROR(file.load(path), R"(m.gltf: buffer 0: "m.bin": there is no such file)");
  folder.write("m.bin", lfs_pointer);
  EXPECT_ERROR(file.load(path), R"("m.bin": this is a Git LFS pointer)");
  folder.write("m.bin", file.binary.substr(0, 10));
  EXPECT_ERROR(file.load(path), R"("m.bin" is truncated: it has 10 of its 44 bytes)");
  EXPECT_ERROR(file.decode(file.text("data:;base64,????")), "its data URI: it is not valid base64");
}

TEST(BrokenGltf, AnUnsupportedRequiredExtensionIsRefusedByName) {
  EXPECT_EQ(error_with("/extensionsRequired", R"(["KHR_texture_basisu"])"),
            R"(test.gltf: it requires the extension "KHR_texture_basisu", which is not supported; )"
            "export it again without that");
}

TEST(BrokenGltf, ABadValueIsNamedByItsPath) {
  const std::vector<std::array<std::string, 3>> cases{
      {"/nodes/0/mesh", "3", R"(nodes[0 "leaf"].mesh is out of range: it is 3, but the file's "meshes" list has 1)"},
      {"/nodes/0/mesh", "-1", "mesh must be at least 0, not -1"},
      {"/nodes/0/mesh", "0.5", "mesh must be a whole number"},
      {"/nodes/0/children", "[7]", "children[0] is out of range"},
      {"/nodes/0/scale", "[1, 1]", "scale must be a list of 3, not a list of 2"},
      {"/nodes/0/translation", R"([0, "1", 0])", R"(translation[1] must be a number, not "1")"},
      {"/nodes/0/translation", "[0, 1e39, 0]", "translation[1] must be at most"},
      {"/nodes/0/scale", "[1e30, 1, 1]", R"(node "leaf" is too large)"},
      {"/scene", "0", "scene is out of range"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "9", "attributes.NORMAL is out of range"},
      {"/meshes/0/primitives/0/mode", "7", "mode must be at most 6"},
      {"/accessors/0/count", "100", R"(mesh "hook": accessor 0 needs 1,200 bytes but its buffer view has 36)"},
      {"/accessors/0/count", "2000000000", "accessor 0 needs 24,000,000,000 bytes"},
      {"/accessors/0/count", "2", R"(mesh "hook": index 2 is out of range for 2 vertices)"},
      {"/accessors/0/byteOffset", "4", "accessor 0 needs 40 bytes"},
      {"/accessors/0/type", R"("VEC2")", "accessor 0 is of the wrong type: it must be VEC3"},
      {"/accessors/0/type", "null", R"(accessors[0] has no "type")"},
      {"/accessors/1/componentType", "5122", "accessor 1 must hold unsigned integers"},
      {"/accessors/0/sparse",
       R"({"count": 1, "indices": {"bufferView": 0, "byteOffset": 15, "componentType": 5121}, "values": {"bufferView": 0}})",
       "sparse index 63 is out of range for 3 elements"},
      {"/bufferViews/0/byteOffset", "40", "buffer view 0 ends at byte 76 but its buffer has 44"},
      {"/bufferViews/0/byteStride", "4", "elements of 12 bytes but a stride of 4"},
      {"/bufferViews/0/byteStride", "13", "buffer view 0 has a stride of 13, which is no multiple of 4"},
      {"/cameras", R"([{"type": "perspective"}])", R"(camera 0 has no "perspective")"},
      {"/nodes/0/extensions", R"({"KHR_lights_punctual": {"light": 0}})", "light is out of range"},
      {"/nodes/0/extensions", R"({"OMI_physics_body": {"collider": {"shape": 0}}})", "shape is out of range"},
      {"/nodes/0/extensions", R"({"KHR_physics_rigid_bodies": {"motion": {"mass": -1}}})", "mass must be at least 0"}};
  for (const auto& [pointer, value, cause] : cases) EXPECT_TRUE(contains(error_with(pointer, value), cause));
}

TEST(BrokenGltf, NodesMustMakeTrees) {
  EXPECT_TRUE(contains(error_with("/nodes/0/children", "[0]"), R"(the nodes form a cycle, at or above node "leaf")"));
  EXPECT_TRUE(
      contains(error_with("/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])"), "a cycle"));
  EXPECT_TRUE(contains(error_with("/nodes", R"([{"children": [2]}, {"children": [2]}, {}])"),
                       "node 2 is listed as a child more than once"));
}

TEST(BrokenGltf, ClipsAndSkinsMustFitWhatTheyMove) {
  GltfFile file = triangle_file();
  file.animate("wave", 0, "translation", {0, 1}, {0, 0, 0});
  EXPECT_ERROR(file.load(), R"(animation "wave": its 2 keys need 6 numbers but accessor 3 has 3)");
  file.set("/animations/0/channels/0/sampler", "4");
  EXPECT_ERROR(file.load(), "sampler 4 is out of range");

  file = triangle_file();
  file.animate("wave", 0, "scale", {1, 0}, {1, 1, 1, 2, 2, 2});
  EXPECT_ERROR(file.load(), "run backwards");

  file = triangle_file();
  file.primitive()["attributes"]["JOINTS_0"] = file.accessor(4, std::vector<std::uint8_t>(12, 5));
  file.primitive()["attributes"]["WEIGHTS_0"] = file.accessor(4, std::vector<float>(12, 0.25f));
  file.merge(R"({"skins": [{"joints": [0]}], "nodes": [{"mesh": 0, "skin": 0}]})");
  EXPECT_ERROR(file.load(), "joint 5 of its mesh is out of range for a skin of 1");
}

TEST(BrokenGltf, AnyValueAnywhereLoadsOrGivesAnErrorThatNamesTheFile) {
  GltfFile file;
  const Json whole = Json::parse(read_text(TACTUS_SOURCE_DIR "/tests/fuzz/seeds/gltf/everything.gltf"));
  ASSERT_TRUE(file.decode(whole.dump()).has_physics());
  const Json leaves = whole.flatten();
  const Json odd = Json::parse(R"([null, -1, 0, 1, 0.5, 2, 1e9, 3e38, 1e-40, "", true, [], {}])");
  Random random(1);
  for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
    Json changed = whole;
    const Json::json_pointer pointer(leaf.key());
    changed[random.chance(0.2f) ? pointer.parent_pointer() : pointer] = odd[random.integer(0, 12)];
    try {
      file.decode(changed.dump());
    } catch (const Error& error) {
      EXPECT_TRUE(contains(error.what(), "test.gltf: ")) << leaf.key();
    }
  }
}

TEST(GltfLimits, EachIsEnforcedAndNamed) {
  const auto error_under = [](const ModelLimits& limits) {
    GltfFile file = triangle_file();
    file.set("/nodes/1", R"({"mesh": 0, "children": [0]})");
    file.options.limits = limits;
    return error_of([&] { file.load(); });
  };
  EXPECT_TRUE(contains(error_under({.file_bytes = 100}), "limits.file_bytes"));
  EXPECT_TRUE(contains(error_under({.memory_bytes = 100}), "limits.memory_bytes"));
  EXPECT_TRUE(contains(error_under({.list_entries = 1}), "limits.list_entries"));
  EXPECT_TRUE(contains(error_under({.nodes = 1}), "limits.nodes"));
  EXPECT_TRUE(contains(error_under({.node_depth = 1}), "limits.node_depth"));
  EXPECT_TRUE(contains(error_under({.drawn_vertices = 5}), "limits.drawn_vertices"));
  EXPECT_EQ(error_under({.list_entries = 2, .nodes = 2, .node_depth = 2, .drawn_vertices = 6}), "(nothing was thrown)");
}

TEST(GltfLimits, TheFilesOfAModelShareOneBudget) {
  GltfFile file = triangle_file();
  const TempDir folder;
  folder.write("m.bin", file.binary);
  const std::filesystem::path path = folder.write("m.gltf", file.text("m.bin"));
  file.options.limits.file_bytes = std::filesystem::file_size(path) + file.binary.size();
  EXPECT_EQ(file.load(path).triangles(), 1);
  --file.options.limits.file_bytes;
  EXPECT_ERROR(file.load(path), R"("m.bin": it has 44 bytes)");
}

TEST(GltfLimits, ATinyFileCannotAskForGigabytes) {
  EXPECT_TRUE(contains(error_with("/accessors/0", R"({"count": 2000000000, "type": "VEC3", "componentType": 5126})"),
                       "limits.memory_bytes"));
}

TEST(GltfLimits, DeepNestingIsRefusedWithoutOverflowingTheStack) {
  GltfFile file;
  const std::string start = R"({"asset": {"version": "2.0"}, )";
  EXPECT_ERROR(file.decode(start + "\"extras\": " + std::string(100'000, '[') + std::string(100'000, ']') + "}"),
               "nested more than 256 deep");
  // A quote in a comment must not hide the nesting that follows it.
  EXPECT_ERROR(
      file.decode(R"({/* " */ "asset": {"version": )" + std::string(100'000, '[') + std::string(100'000, ']') + "}}"),
      "nested more than 256 deep");
  std::string chain = start + "\"nodes\": [";
  for (int node = 1; node < 100'000; ++node) chain += concat("{\"children\":[", node, "]},");
  EXPECT_ERROR(file.decode(chain + "{}]}"), "limits.node_depth");
}

}  // namespace tactus::test::files
