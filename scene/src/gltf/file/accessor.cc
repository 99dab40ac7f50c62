#include "scene/src/gltf/file/accessor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

namespace tactus::gltf {
namespace {

/// Elements in a buffer view, which need not be aligned.
struct Strided {
  const char* first = nullptr;
  std::size_t stride = 0;
  int component_type = 0;
  bool normalized = false;
};

bool is_unsigned_type(int component_type) {
  return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

Strided locate_elements(const Document& document, int index, int view, std::size_t offset, std::size_t count,
                        int component_type, std::size_t components) {
  const std::size_t size = components * tinygltf::GetComponentSizeInBytes(component_type);
  const std::size_t declared_stride = document.core().bufferViews[view].byteStride;
  const std::size_t stride = declared_stride == 0 ? size : declared_stride;
  if (stride < size) fail("accessor ", index, " has elements of ", size, " bytes but a stride of ", stride);
  const std::string_view bytes = document.view_bytes(view);
  const std::size_t needed = offset + (count == 0 ? 0 : (count - 1) * stride + size);
  if (needed > bytes.size()) {
    fail("accessor ", index, " needs ", grouped(needed), " bytes but its buffer view has ", grouped(bytes.size()));
  }
  return {bytes.data() + offset, stride, component_type, false};
}

template <class Stored, class Out>
void convert_as(const Strided& source, std::size_t components, std::span<Out> out) {
  const char* element = source.first;
  for (std::size_t at = 0; at < out.size(); at += components) {
    if (at > 0) element += source.stride;
    for (std::size_t part = 0; part < components; ++part) {
      Stored stored{};
      std::memcpy(&stored, element + part * sizeof(Stored), sizeof(Stored));
      out[at + part] = static_cast<Out>(stored);  // NOLINT(bugprone-signed-char-misuse): it is a number
    }
  }
  if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Out>) {
    if (!source.normalized) return;
    for (Out& value : out) value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0f);
  }
}

template <class Out>
void convert(const Strided& source, std::size_t components, std::span<Out> out) {
  switch (source.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return convert_as<std::int8_t>(source, components, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return convert_as<std::uint8_t>(source, components, out);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return convert_as<std::int16_t>(source, components, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return convert_as<std::uint16_t>(source, components, out);
    case TINYGLTF_COMPONENT_TYPE_INT: return convert_as<std::int32_t>(source, components, out);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return convert_as<std::uint32_t>(source, components, out);
    default: return convert_as<float>(source, components, out);
  }
}

/// Where the parts of an accessor are. A part that it does not have is left null.
struct AccessorLayout {
  std::size_t components = 0;
  Strided dense;
  Strided sparse_indices;
  Strided sparse_values;
};

AccessorLayout layout_of(const Document& document, int index) {
  const tinygltf::Accessor& accessor = document.core().accessors[index];
  AccessorLayout layout;
  layout.components = tinygltf::GetNumComponentsInType(accessor.type);
  if (accessor.bufferView >= 0) {
    layout.dense = locate_elements(document, index, accessor.bufferView, accessor.byteOffset, accessor.count,
                                   accessor.componentType, layout.components);
  }
  if (const auto& sparse = accessor.sparse; sparse.isSparse) {
    if (static_cast<std::size_t>(sparse.count) > accessor.count) {
      fail("accessor ", index, " has more sparse values than elements");
    }
    if (!is_unsigned_type(sparse.indices.componentType)) fail("accessor ", index, " needs unsigned sparse indices");
    layout.sparse_indices = locate_elements(document, index, sparse.indices.bufferView, sparse.indices.byteOffset,
                                            sparse.count, sparse.indices.componentType, 1);
    layout.sparse_values = locate_elements(document, index, sparse.values.bufferView, sparse.values.byteOffset,
                                           sparse.count, accessor.componentType, layout.components);
  }
  layout.dense.normalized = layout.sparse_values.normalized = accessor.normalized;
  return layout;
}

template <class Out>
std::vector<Out> decode_accessor(Document& document, int index) {
  const tinygltf::Accessor& accessor = document.core().accessors[index];
  const AccessorLayout layout = layout_of(document, index);
  const std::size_t components = layout.components;
  document.charge(accessor.count * components * sizeof(Out));
  std::vector<Out> out(accessor.count * components);
  if (accessor.bufferView >= 0) convert<Out>(layout.dense, components, out);
  if (!accessor.sparse.isSparse) return out;
  std::vector<std::uint32_t> targets(accessor.sparse.count);
  std::vector<Out> values(targets.size() * components);
  convert<std::uint32_t>(layout.sparse_indices, 1, targets);
  convert<Out>(layout.sparse_values, components, values);
  for (std::size_t at = 0; at < targets.size(); ++at) {
    if (targets[at] >= accessor.count) {
      fail("accessor ", index, ": sparse index ", targets[at], " is out of range for ", accessor.count, " elements");
    }
    std::copy_n(&values[at * components], components, &out[targets[at] * components]);
  }
  return out;
}

}  // namespace

template <class Number>
std::span<const Number> Accessors::cached(std::map<int, std::vector<Number>>& cache, int index, int components) {
  const int type = document_.core().accessors[index].type;
  const int found = tinygltf::GetNumComponentsInType(type);
  if (found != components || type == TINYGLTF_TYPE_MAT2) {
    fail("accessor ", index, " is of the wrong type: it must be ",
         components == 1    ? "SCALAR"
         : components == 16 ? "MAT4"
                            : concat("VEC", components));
  }
  if (const auto known = cache.find(index); known != cache.end()) return known->second;
  std::vector<Number>& values = cache[index] = decode_accessor<Number>(document_, index);
  if constexpr (std::is_floating_point_v<Number>) {
    const auto broken = [](float value) { return !std::isfinite(value); };
    if (std::any_of(values.begin(), values.end(), broken)) {
      document_.warn(concat("accessor ", index, " holds NaN or infinity, which is read as 0"));
      std::replace_if(values.begin(), values.end(), broken, 0.0f);
    }
  }
  return values;
}

std::span<const float> Accessors::floats(int index, int components) { return cached(floats_, index, components); }

std::span<const std::uint32_t> Accessors::integers(int index, int components) {
  if (!is_unsigned_type(document_.core().accessors[index].componentType)) {
    fail("accessor ", index, " must hold unsigned integers");
  }
  return cached(integers_, index, components);
}

}  // namespace tactus::gltf
