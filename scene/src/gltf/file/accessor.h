#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "scene/src/gltf/file/document.h"

namespace tactus::gltf {

/// Decodes accessors of any component type, with their sparse values applied. Each is checked against its views
/// before anything is allocated, and decoded once however many primitives share it.
class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  /// Throws unless the accessor has `components` numbers to an element. NaN and the infinities become zero, with a
  /// warning. The numbers live as long as this does.
  std::span<const float> floats(int index, int components);
  /// Likewise, for an accessor of unsigned integers.
  std::span<const std::uint32_t> integers(int index, int components);
  /// Gives an accessor the numbers that something else has decoded for it.
  void supply(int index, std::vector<float> values);
  void supply(int index, std::vector<std::uint32_t> values) { integers_[index] = std::move(values); }

 private:
  template <class Number>
  std::span<const Number> cached(std::map<int, std::vector<Number>>& cache, int index, int components);

  Document& document_;
  std::map<int, std::vector<float>> floats_;
  std::map<int, std::vector<std::uint32_t>> integers_;
};

}  // namespace tactus::gltf
