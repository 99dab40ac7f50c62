#include <new>

#include "core/internal/files.h"
#include "scene/src/gltf/import.h"
#include "scene/src/gltf/rest_pose.h"

namespace tactus {
namespace {

void measure_model(ModelData& model, const ModelLimits& limits) {
  std::uint64_t vertices = 0;
  for (const ModelNode& node : model.nodes) {
    if (!node.mesh) continue;
    model.triangles += node.mesh.triangle_count();
    vertices += node.mesh.data().positions.size();
  }
  if (vertices > limits.drawn_vertices) {
    fail("it draws ", grouped(vertices), " vertices, over the ", grouped(limits.drawn_vertices),
         " that limits.drawn_vertices allows");
  }
  model.bounds = RestPose(model).bounds();
}

/// Adds what the document's hash lacks: which scene was chosen, the images and the scale of the lights.
Hash hash_model(const gltf::Import& import) {
  Hasher hasher;
  hasher.add(import.document.hash());
  hasher.add_all(import.order);
  for (const ModelNode& node : import.model.nodes) {
    hasher.add(node.material.hash());
    if (node.light) hasher.add(node.light->intensity);
  }
  return hasher.finish();
}

Model import_model(std::string_view bytes, const std::string& source, const std::filesystem::path& folder,
                   const LoadOptions& options) {
  if (bytes.size() > options.limits.file_bytes) {
    fail("it has ", grouped(bytes.size()), " bytes, over the ", grouped(options.limits.file_bytes),
         " that limits.file_bytes allows");
  }
  auto model = std::make_shared<ModelData>();
  model->name = std::filesystem::path(source).stem().string();
  gltf::Document document(bytes, source, folder, options);
  gltf::Import import(document, *model);
  gltf::choose_nodes(import);
  gltf::read_nodes(import);
  gltf::read_skins(import);
  measure_model(*model, options.limits);
  gltf::read_lights_and_cameras(import);
  gltf::read_clips(import);
  gltf::read_physics(import);
  model->has_physics = !model->bodies.empty();
  model->hash = hash_model(import);
  if (options.progress) options.progress(1);
  return ModelData::handle(std::move(model));
}

template <class Load>
Model naming_the_file(const std::string& source, Load&& load) {
  try {
    return gltf::within([&] { return source; }, load);
  } catch (const std::bad_alloc&) {
    fail(source, ": there is not enough memory to load it");
  }
}

}  // namespace

Model load_model(const std::filesystem::path& path, const LoadOptions& options) {
  const std::string source = path.string();
  if (source.empty()) fail("load_model: the path is empty");
  return naming_the_file(source, [&] {
    const std::string bytes =
        read_file(path, {.max_bytes = options.limits.file_bytes, .limit_name = "limits.file_bytes"});
    return import_model(bytes, source, std::filesystem::absolute(path).parent_path(), options);
  });
}

Model decode_model(std::span<const std::byte> bytes, std::string_view name, const LoadOptions& options) {
  const std::string source(name);
  return naming_the_file(source, [&] {
    return import_model({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, source, {}, options);
  });
}

}  // namespace tactus
