#include "scene/src/gltf/file/accessor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

namespace tactus::gltf {
namespace {

/// The format's numbers for them, which are OpenGL's.
enum class ComponentType { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

ComponentType component_type_of(const Json& object) { return ComponentType{object["componentType"].get<int>()}; }

std::size_t size_of(ComponentType type) {
  return type <= ComponentType::uint8 ? 1 : type <= ComponentType::uint16 ? 2 : 4;
}

bool is_unsigned_type(ComponentType type) {
  return type == ComponentType::uint8 || type == ComponentType::uint16 || type == ComponentType::uint32;
}

/// Elements in a buffer view, which need not be aligned.
struct Strided {
  const char* first = nullptr;
  std::size_t stride = 0;
  ComponentType component_type = ComponentType::float32;
  bool normalized = false;
};

/// `part` is the accessor, or its sparse indices or values.
Strided locate_elements(const Document& document, int index, const Json& part, std::size_t count,
                        ComponentType component_type, std::size_t components) {
  const int view = index_in(part, "bufferView");
  // In 64 bits, also where a size_t is less.
  const std::uint64_t offset = part.value("byteOffset", std::uint64_t{0});
  const std::size_t size = components * size_of(component_type);
  const std::size_t declared_stride = document.at("bufferViews", view).value("byteStride", std::size_t{0});
  const std::size_t stride = declared_stride == 0 ? size : declared_stride;
  if (declared_stride % 4 != 0) fail("buffer view ", view, " has a stride of ", stride, ", which is no multiple of 4");
  if (stride < size) fail("accessor ", index, " has elements of ", size, " bytes but a stride of ", stride);
  const std::string_view bytes = document.view_bytes(view);
  const std::uint64_t needed = offset + (count == 0 ? 0 : std::uint64_t{count - 1} * stride + size);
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
    case ComponentType::int8: return convert_as<std::int8_t>(source, components, out);
    case ComponentType::uint8: return convert_as<std::uint8_t>(source, components, out);
    case ComponentType::int16: return convert_as<std::int16_t>(source, components, out);
    case ComponentType::uint16: return convert_as<std::uint16_t>(source, components, out);
    case ComponentType::int32: return convert_as<std::int32_t>(source, components, out);
    case ComponentType::uint32: return convert_as<std::uint32_t>(source, components, out);
    default: return convert_as<float>(source, components, out);
  }
}

/// Where the parts of an accessor are. A part that it does not have is left null.
struct AccessorLayout {
  std::size_t count = 0;
  std::size_t sparse_count = 0;
  Strided dense;
  Strided sparse_indices;
  Strided sparse_values;
};

AccessorLayout layout_of(const Document& document, int index, std::size_t components) {
  const Json& accessor = document.at("accessors", index);
  const ComponentType type = component_type_of(accessor);
  AccessorLayout layout;
  layout.count = accessor["count"];
  if (accessor.contains("bufferView")) {
    layout.dense = locate_elements(document, index, accessor, layout.count, type, components);
  }
  if (const Json& sparse = member(accessor, "sparse"); !sparse.empty()) {
    layout.sparse_count = sparse["count"];
    if (layout.sparse_count > layout.count) fail("accessor ", index, " has more sparse values than elements");
    const ComponentType index_type = component_type_of(sparse["indices"]);
    if (!is_unsigned_type(index_type)) fail("accessor ", index, " needs unsigned sparse indices");
    layout.sparse_indices = locate_elements(document, index, sparse["indices"], layout.sparse_count, index_type, 1);
    layout.sparse_values = locate_elements(document, index, sparse["values"], layout.sparse_count, type, components);
  }
  layout.dense.normalized = layout.sparse_values.normalized = accessor.value("normalized", false);
  return layout;
}

template <class Out>
std::vector<Out> decode_accessor(Document& document, int index, std::size_t components) {
  const AccessorLayout layout = layout_of(document, index, components);
  document.charge(std::uint64_t{layout.count} * components * sizeof(Out));
  std::vector<Out> out(layout.count * components);
  if (layout.dense.first != nullptr) convert<Out>(layout.dense, components, out);
  std::vector<std::uint32_t> targets(layout.sparse_count);
  std::vector<Out> values(targets.size() * components);
  convert<std::uint32_t>(layout.sparse_indices, 1, targets);
  convert<Out>(layout.sparse_values, components, values);
  for (std::size_t at = 0; at < targets.size(); ++at) {
    if (targets[at] >= layout.count) {
      fail("accessor ", index, ": sparse index ", targets[at], " is out of range for ", layout.count, " elements");
    }
    std::copy_n(&values[at * components], components, &out[targets[at] * components]);
  }
  return out;
}

void zero_broken(Document& document, int index, std::span<float> values) {
  const auto broken = [](float value) { return !std::isfinite(value); };
  if (std::none_of(values.begin(), values.end(), broken)) return;
  document.warn(concat("accessor ", index, " holds NaN or infinity, which is read as 0"));
  std::replace_if(values.begin(), values.end(), broken, 0.0f);
}

}  // namespace

template <class Number>
std::span<const Number> Accessors::cached(std::map<int, std::vector<Number>>& cache, int index, int components) {
  const std::string type = components == 1 ? "SCALAR" : components == 16 ? "MAT4" : concat("VEC", components);
  if (document_.at("accessors", index)["type"].get_ref<const std::string&>() != type) {
    fail("accessor ", index, " is of the wrong type: it must be ", type);
  }
  if (const auto known = cache.find(index); known != cache.end()) return known->second;
  std::vector<Number>& values = cache[index] = decode_accessor<Number>(document_, index, components);
  if constexpr (std::is_floating_point_v<Number>) zero_broken(document_, index, values);
  return values;
}

void Accessors::supply(int index, std::vector<float> values) {
  zero_broken(document_, index, floats_[index] = std::move(values));
}

std::span<const float> Accessors::floats(int index, int components) { return cached(floats_, index, components); }

std::span<const std::uint32_t> Accessors::integers(int index, int components) {
  if (!is_unsigned_type(component_type_of(document_.at("accessors", index)))) {
    fail("accessor ", index, " must hold unsigned integers");
  }
  return cached(integers_, index, components);
}

}  // namespace tactus::gltf
