#include <tactus/core/text.h>

#include <span>
#include <string>
#include <vector>

#include "scene/internal/scene_owner.h"
#include "tests/bench/compare.h"

namespace tactus::bench {
namespace {

/// A GLB of `tiles` nodes, each with a mesh of 200 triangles, a material and a collider of its own.
std::string tiled_glb(int tiles) {
  constexpr int side = 10;
  constexpr int corners = side * side * 6;
  std::vector<Vec3> positions;
  std::string nodes, meshes, materials, accessors;
  for (int tile = 0; tile < tiles; ++tile) {
    for (int cell = 0; cell < side * side; ++cell) {
      for (const int corner : {0, 2, 1, 1, 2, 3}) {
        const int x = cell % side + corner % 2;
        const int z = cell / side + corner / 2;
        positions.emplace_back(x, 1e-4f * static_cast<float>(tile * x), z);
      }
    }
    const char* comma = tile == 0 ? "" : ",";
    nodes += concat(comma, R"({"name":"tile )", tile, R"(","mesh":)", tile, R"(,"translation":[)", tile % 100 * side,
                    ",0,", tile / 100 * side, R"(],"extensions":{"OMI_physics_body":{"collider":{"shape":0}}}})");
    meshes += concat(comma, R"({"primitives":[{"attributes":{"POSITION":)", tile, R"(},"material":)", tile, "}]}");
    materials +=
        concat(comma, R"({"emissiveFactor":[0,0,)", static_cast<float>(tile) / static_cast<float>(tiles), "]}");
    accessors += concat(comma, R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":)", corners,
                        R"(,"byteOffset":)", sizeof(Vec3) * corners * tile, "}");
  }
  const std::string binary(reinterpret_cast<const char*>(positions.data()), positions.size() * sizeof(Vec3));
  std::string json =
      concat(R"({"asset":{"version":"2.0"},"nodes":[)", nodes, R"(],"meshes":[)", meshes, R"(],"materials":[)",
             materials, R"(],"accessors":[)", accessors, R"(],"bufferViews":[{"buffer":0,"byteLength":)", binary.size(),
             R"(}],"buffers":[{"byteLength":)", binary.size(),
             R"(}],"extensions":{"OMI_physics_shape":{"shapes":[{"type":"box"}]}}})");
  json.resize(json.size() / 4 * 4 + 4, ' ');
  const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  const std::string chunks = word(json.size()) + "JSON" + json + word(binary.size()) + "BIN" + '\0' + binary;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

/// Loads the file and places it. The memory that counts is the file's, the model's and the scene's.
class GltfLoading : public Workload {
 public:
  explicit GltfLoading(int tiles) : tiles_(tiles), file_(tiled_glb(tiles)) {}

  void run() override {
    owner_ = std::make_unique<SceneOwner>();
    model_ = {};
    model_ = decode_model(std::as_bytes(std::span(file_)));
    owner_->scene().place(model_);
  }

  std::vector<Measure> measure() override {
    return {{.name = "triangles a tile", .value = static_cast<double>(model_.triangles()) / tiles_},
            {.name = "bodies a tile",
             .value = static_cast<double>(owner_->simulation().physics().counts().bodies) / tiles_}};
  }

 private:
  int tiles_;
  std::string file_;
  Model model_;
  std::unique_ptr<SceneOwner> owner_;
};

const bool gltf_row_added =
    add_row({.name = "Scaling/glTF",
             .subject = {"a file of 5,000 meshes", [] { return std::make_unique<GltfLoading>(5000); }},
             .peers = {{.name = "one of 500",
                        .make = [] { return std::make_unique<GltfLoading>(500); },
                        .costs_at_most = 13,
                        .memory_at_most = 11}},
             .warm_up = 1,
             .rounds = 8,
             .runs_per_round = 1});

}  // namespace
}  // namespace tactus::bench
