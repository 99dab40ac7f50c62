#pragma once

#include <tactus/scene/model.h>

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test {

using Json = nlohmann::json;

inline std::string base64(std::string_view bytes) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t part = 0; part < group.size(); ++part) {
      bits |= std::uint32_t{static_cast<unsigned char>(group[part])} << (16 - 8 * part);
    }
    for (std::size_t part = 0; part < 4; ++part)
      text += part <= group.size() ? alphabet[bits >> (18 - 6 * part) & 63] : '=';
  }
  return text;
}

/// Builds a glTF file, and loads it while keeping its warnings.
class GltfFile {
 public:
  /// Merges JSON into the document.
  explicit GltfFile(std::string_view patch = "{}") { merge(patch); }
  void merge(std::string_view patch) { json.merge_patch(Json::parse(patch)); }

  /// Sets what a JSON pointer names.
  void set(const std::string& pointer, std::string_view value) {
    json[Json::json_pointer(pointer)] = Json::parse(value);
  }

  int add(const char* list, const Json& entry) {
    json[list].push_back(entry);
    return static_cast<int>(json[list].size()) - 1;
  }

  int view(std::string_view bytes) {
    const int index = add("bufferViews", {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary += bytes;
    binary.resize((binary.size() + 3) / 4 * 4);
    return index;
  }

  template <class Number = float>
  int accessor(int components, const std::vector<Number>& numbers, bool normalized = false) {
    constexpr int integer = 5120 + (sizeof(Number) == 4 ? 4 : sizeof(Number) == 2 ? 2 : 0) + std::is_unsigned_v<Number>;
    const int bytes = view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    return add("accessors", {{"bufferView", bytes},
                             {"componentType", std::is_integral_v<Number> ? integer : 5126},
                             {"normalized", normalized},
                             {"count", numbers.size() / components},
                             {"type", components == 1    ? "SCALAR"
                                      : components == 16 ? "MAT4"
                                                         : concat("VEC", components)}});
  }

  /// Adds a mesh of one primitive.
  int mesh(const std::vector<float>& positions, const std::vector<std::uint16_t>& indices = {}) {
    Json primitive;
    primitive["attributes"]["POSITION"] = accessor(3, positions);
    if (!indices.empty()) primitive["indices"] = accessor(1, indices);
    return add("meshes", {{"primitives", Json::array({primitive})}});
  }

  /// A cube one metre across.
  int cube() {
    std::vector<float> corners;
    for (int corner = 0; corner < 8; ++corner) {
      for (int axis = 0; axis < 3; ++axis) corners.push_back((corner >> axis & 1) != 0 ? 0.5f : -0.5f);
    }
    return mesh(corners, {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                          2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
  }

  /// Adds a channel to the clip with this name.
  void animate(const std::string& clip, int node, const std::string& path, const std::vector<float>& times,
               const std::vector<float>& values, const char* interpolation = "LINEAR") {
    const int input = accessor(1, times);
    const int output = accessor(path == "weights" ? 1 : path == "rotation" ? 4 : 3, values);
    if (!json.contains("animations") || json["animations"].back()["name"] != clip) add("animations", {{"name", clip}});
    Json& animation = json["animations"].back();
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  /// The text of a .gltf file, whose buffer is embedded unless it is given a `uri`.
  [[nodiscard]] std::string text(const std::string& uri = "", int indent = -1) const {
    Json whole = json;
    if (!binary.empty()) {
      whole["buffers"][0] = {{"byteLength", binary.size()},
                             {"uri", uri.empty() ? "data:application/octet-stream;base64," + base64(binary) : uri}};
    }
    return whole.dump(indent);
  }

  [[nodiscard]] std::string glb(char padding = ' ') const {
    const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    Json whole = json;
    whole["buffers"][0]["byteLength"] = binary.size();
    std::string chunk = whole.dump();
    chunk.resize(chunk.size() / 4 * 4 + 4, padding);
    const std::string chunks = word(chunk.size()) + "JSON" + chunk + word(binary.size()) + "BIN" + '\0' + binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  Model load() { return decode(text()); }
  Model decode(std::string_view bytes) { return decode_model(std::as_bytes(std::span(bytes)), "test.gltf", logged()); }
  Model load(const std::filesystem::path& path) { return load_model(path, logged()); }

  Json json = {{"asset", {{"version", "2.0"}}}};
  std::string binary;
  LoadOptions options;
  std::vector<std::string> warnings;  // Of the last load.

 private:
  LoadOptions logged() {
    warnings.clear();
    LoadOptions with_log = options;
    with_log.log = Log([this](Severity, std::string_view message) { warnings.emplace_back(message); });
    return with_log;
  }
};

/// One node, "leaf", whose mesh "hook" is a triangle with sides of a metre along X and Y.
inline GltfFile triangle_file() {
  GltfFile file(R"({"nodes": [{"name": "leaf", "mesh": 0}]})");
  file.mesh({0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 1, 2});
  file.json["meshes"][0]["name"] = "hook";
  return file;
}

}  // namespace tactus::test
