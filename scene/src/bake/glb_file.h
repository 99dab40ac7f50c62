#pragma once

#include <tactus/core/state_io.h>

#include <nlohmann/json.hpp>
#include <span>

namespace tactus::bake {

using Json = nlohmann::json;

/// A place in one of a glTF file's lists.
using Entry = std::size_t;

/// A .glb file that is being put together.
class GlbFile {
 public:
  /// What an accessor is for, which decides its buffer view's target and whether it needs bounds.
  enum class Use { vertices, positions, indices, times, other };

  /// Appends to a list at the top level.
  Entry add(const char* list, Json item);
  [[nodiscard]] Json& json() { return json_; }
  void use_extension(const char* name);

  Entry add_view(std::span<const std::byte> bytes);
  /// `width` floats make one element.
  Entry add_floats(std::span<const float> floats, std::size_t width, Use use);
  /// Of GLM's vectors or matrices.
  template <class Element>
  Entry add_elements(const std::vector<Element>& elements, Use use) {
    constexpr std::size_t width = sizeof(Element) / sizeof(float);
    return add_floats({reinterpret_cast<const float*>(elements.data()), elements.size() * width}, width, use);
  }
  Entry add_indices(std::span<const std::uint32_t> indices);
  Entry add_joints(std::span<const std::array<std::uint16_t, 4>> joints);

  /// Throws if it would be over 4 GiB.
  [[nodiscard]] Bytes finish();

 private:
  Entry add_accessor(std::span<const std::byte> bytes, Json accessor, Use use);

  Json json_ = Json::object();
  Bytes binary_;
};

template <glm::length_t Length>
Json array_of(const glm::vec<Length, float>& vector) {
  return std::vector<float>(&vector[0], &vector[0] + Length);
}

}  // namespace tactus::bake
