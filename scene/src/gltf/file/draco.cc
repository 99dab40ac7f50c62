#include "scene/src/gltf/file/draco.h"

#include <draco/compression/decode.h>

namespace tactus::gltf {
namespace {

std::unique_ptr<draco::Mesh> decoded_mesh(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) fail("its Draco data is damaged or cut short (", result.status().error_msg_string(), ")");
    return std::move(result).value();
  } catch (const std::length_error&) {
    fail("its Draco data is damaged (it claims an impossible size)");
  }
}

template <class Number>
std::vector<Number> values_of(const draco::PointAttribute& attribute, std::uint32_t points) {
  const auto components = static_cast<std::int8_t>(attribute.num_components());
  std::vector<Number> values(std::size_t{points} * components);
  for (std::uint32_t point = 0; point < points; ++point) {
    const draco::AttributeValueIndex at = attribute.mapped_index(draco::PointIndex(point));
    if (at.value() >= attribute.size() ||
        !attribute.ConvertValue(at, components, &values[std::size_t{point} * components])) {
      fail("its Draco data is damaged (a value is out of range)");
    }
  }
  return values;
}

}  // namespace

void decode_draco(Document& document, Accessors& accessors, const Json& primitive) {
  const Json& packed = extension(primitive, draco_extension);
  if (!primitive.contains("indices")) fail("it has Draco data but no indices");
  // What the file says that it holds is counted first, since the library allocates as it likes.
  const auto count_of = [&](const Json& accessor) {
    return document.at("accessors", accessor)["count"].get<std::uint64_t>();
  };
  std::uint64_t claimed = count_of(primitive["indices"]) * sizeof(std::uint32_t);
  for (const Json& accessor : primitive["attributes"]) claimed += count_of(accessor) * sizeof(Vec4);
  document.charge(claimed);

  const std::unique_ptr<draco::Mesh> mesh = decoded_mesh(document.view_bytes(packed["bufferView"]));
  std::vector<std::uint32_t> indices;
  document.charge(std::uint64_t{mesh->num_faces()} * sizeof(draco::Mesh::Face));
  for (std::uint32_t face = 0; face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face))) indices.push_back(corner.value());
  }
  accessors.supply(primitive["indices"], std::move(indices));

  for (const auto& [name, id] : packed["attributes"].items()) {
    if (!primitive["attributes"].contains(name)) continue;
    const int index = primitive["attributes"][name];
    const Json& accessor = document.at("accessors", index);
    const int place = mesh->GetAttributeIdByUniqueId(id.get<std::uint32_t>());
    if (place < 0) fail("its Draco data has no ", in_quotes(name));
    draco::PointAttribute& attribute = *mesh->attribute(place);
    const int components = attribute.num_components();
    if (accessor["type"] != (components == 1 ? "SCALAR" : concat("VEC", components)))
      fail("its Draco data has ", in_quotes(name), " of another type than accessor ", index);
    document.charge(std::uint64_t{mesh->num_points()} * components * sizeof(float));
    attribute.set_normalized(accessor.value("normalized", false));
    if (name.starts_with("JOINTS_")) {
      accessors.supply(index, values_of<std::uint32_t>(attribute, mesh->num_points()));
    } else {
      accessors.supply(index, values_of<float>(attribute, mesh->num_points()));
    }
  }
}

}  // namespace tactus::gltf
