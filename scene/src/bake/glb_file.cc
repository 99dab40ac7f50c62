#include "scene/src/bake/glb_file.h"

#include <tactus/core/error.h>

namespace tactus::bake {
namespace {

// glTF's numbers, which are OpenGL's.
constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;

constexpr std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

void append_bytes(Bytes& out, std::span<const std::byte> bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

void append_words(Bytes& out, std::string_view tag_first, std::size_t number, std::string_view tag_after) {
  const auto word = static_cast<std::uint32_t>(number);
  append_bytes(out, std::as_bytes(std::span(tag_first)));
  append_bytes(out, std::as_bytes(std::span(&word, 1)));
  append_bytes(out, std::as_bytes(std::span(tag_after)));
}

}  // namespace

Entry GlbFile::add(const char* list, Json item) {
  json_[list].push_back(std::move(item));
  return json_[list].size() - 1;
}

void GlbFile::use_extension(const char* name) {
  Json& used = json_["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

Entry GlbFile::add_view(std::span<const std::byte> bytes) {
  const std::size_t offset = binary_.size();
  append_bytes(binary_, bytes);
  binary_.resize(padded(binary_.size()));
  return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

Entry GlbFile::add_accessor(std::span<const std::byte> bytes, Json accessor, Use use) {
  accessor["bufferView"] = add_view(bytes);
  if (use <= Use::indices) json_["bufferViews"].back()["target"] = use == Use::indices ? index_buffer : vertex_buffer;
  return add("accessors", std::move(accessor));
}

Entry GlbFile::add_floats(std::span<const float> floats, std::size_t width, Use use) {
  const std::string type = width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : concat("VEC", width));
  Json accessor{{"componentType", float_type}, {"type", type}, {"count", floats.size() / width}};
  if (use == Use::positions || use == Use::times) {
    std::vector<float> least(floats.begin(), floats.begin() + static_cast<std::ptrdiff_t>(width)), greatest = least;
    for (std::size_t at = 0; at < floats.size(); ++at) {
      least[at % width] = std::min(least[at % width], floats[at]);
      greatest[at % width] = std::max(greatest[at % width], floats[at]);
    }
    accessor["min"] = least;
    accessor["max"] = greatest;
  }
  return add_accessor(std::as_bytes(floats), std::move(accessor), use);
}

Entry GlbFile::add_indices(std::span<const std::uint32_t> indices) {
  return add_accessor(std::as_bytes(indices),
                      {{"componentType", unsigned_int_type}, {"type", "SCALAR"}, {"count", indices.size()}},
                      Use::indices);
}

Entry GlbFile::add_joints(std::span<const std::array<std::uint16_t, 4>> joints) {
  return add_accessor(std::as_bytes(joints),
                      {{"componentType", unsigned_short_type}, {"type", "VEC4"}, {"count", joints.size()}},
                      Use::vertices);
}

Bytes GlbFile::finish() {
  if (!binary_.empty()) add("buffers", {{"byteLength", binary_.size()}});
  std::string text = json_.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize(padded(text.size()), ' ');
  const std::size_t size = 20 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size());
  if (size > UINT32_MAX) fail("the baked run takes ", grouped(size), " bytes, and a .glb file can have at most 4 GiB");
  Bytes file;
  file.reserve(size);
  append_words(file, "glTF", 2, "");
  append_words(file, "", size, "");
  append_words(file, "", text.size(), "JSON");
  append_bytes(file, std::as_bytes(std::span(text)));
  if (!binary_.empty()) append_words(file, "", binary_.size(), {"BIN\0", 4});
  append_bytes(file, binary_);
  return file;
}

}  // namespace tactus::bake
