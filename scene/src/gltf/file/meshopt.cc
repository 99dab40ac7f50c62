// The library undoes the compression. The filters after it are worked out here, since its own round differently on
// each processor, and meshes and clips go into hashes.

#include "scene/src/gltf/file/meshopt.h"

#include <meshoptimizer.h>
#include <tactus/core/error.h>
#include <tactus/core/math.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace tactus::gltf {
namespace {

template <class Element, class Change>
void change_elements(std::string& bytes, const Change& change) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Element)) {
    Element element{};
    std::memcpy(&element, &bytes[at], sizeof element);
    change(element);
    std::memcpy(&bytes[at], &element, sizeof element);
  }
}

template <class Whole>
Whole to_normalized(float value) {
  return static_cast<Whole>(std::round(std::clamp(value, -1.0f, 1.0f) * std::numeric_limits<Whole>::max()));
}

// The third number says what stands for 1, and the fourth is left alone.
template <class Whole>
void unfold_octahedron(std::array<Whole, 4>& element) {
  Vec3 unit(element[0], element[1], 0);
  unit.z = static_cast<float>(element[2]) - std::abs(unit.x) - std::abs(unit.y);
  const float folded = std::max(-unit.z, 0.0f);
  for (int axis = 0; axis < 2; ++axis) unit[axis] += unit[axis] < 0 ? folded : -folded;
  const float length = std::max(glm::length(unit), 1e-6f);
  for (int axis = 0; axis < 3; ++axis) element[axis] = to_normalized<Whole>(unit[axis] / length);
}

// Three components, and the place of the largest in the lowest bits of what stands for 1.
void complete_quaternion(std::array<std::int16_t, 4>& element) {
  const Vec3 known = Vec3(element[0], element[1], element[2]) / (static_cast<float>(element[3] | 3) * std::sqrt(2.0f));
  const int largest = element[3] & 3;
  element[largest] = to_normalized<std::int16_t>(std::sqrt(std::max(1 - glm::dot(known, known), 0.0f)));
  for (int part = 0; part < 3; ++part) element[(largest + 1 + part) % 4] = to_normalized<std::int16_t>(known[part]);
}

// A signed exponent in the highest byte, over a signed mantissa.
void apply_exponent(std::int32_t& element) {
  const auto mantissa = static_cast<std::int32_t>(static_cast<std::uint32_t>(element) << 8U) >> 8;
  element = std::bit_cast<std::int32_t>(std::ldexp(static_cast<float>(mantissa), element >> 24));
}

// The library would assert.
bool is_possible(const MeshoptLayout& layout) {
  const std::size_t stride = layout.stride;
  if (layout.mode != "ATTRIBUTES") {
    return (stride == 2 || stride == 4) && layout.filter == "NONE" &&
           (layout.mode == "INDICES" || layout.count % 3 == 0);
  }
  if (layout.filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
  return layout.filter == "QUATERNION" ? stride == 8 : stride % 4 == 0;
}

}  // namespace

std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout) {
  if (!is_possible(layout)) {
    fail("meshopt has no mode ", layout.mode, " with the filter ", layout.filter, " for ", grouped(layout.count),
         " elements of ", layout.stride, " bytes");
  }
  // No mode packs better than this, so a small file cannot have a large allocation made for it.
  constexpr std::uint64_t best_ratio = 128;
  if (std::uint64_t{layout.count} * layout.stride > best_ratio * bytes.size())
    fail("its meshopt data is damaged or cut short");
  std::string out(layout.count * layout.stride, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
  if (layout.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (layout.mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(out.data(), layout.count, layout.stride, reinterpret_cast<const unsigned char*>(bytes.data()),
             bytes.size()) != 0) {
    fail("its meshopt data is damaged or cut short");
  }
  if (layout.filter == "EXPONENTIAL") change_elements<std::int32_t>(out, apply_exponent);
  if (layout.filter == "QUATERNION") change_elements<std::array<std::int16_t, 4>>(out, complete_quaternion);
  if (layout.filter == "OCTAHEDRAL" && layout.stride == 4)
    change_elements<std::array<std::int8_t, 4>>(out, unfold_octahedron<std::int8_t>);
  if (layout.filter == "OCTAHEDRAL" && layout.stride == 8)
    change_elements<std::array<std::int16_t, 4>>(out, unfold_octahedron<std::int16_t>);
  return out;
}

}  // namespace tactus::gltf
