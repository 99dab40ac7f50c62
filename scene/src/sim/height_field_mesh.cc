#include <tactus/scene/node.h>

namespace tactus {

Mesh height_field_mesh(const HeightFieldDef& def) {
  static_cast<void>(height_field_shape(def));  // It has the same rules.
  const glm::ivec2 last(def.columns - 1, def.rows - 1);
  const auto index = [&](glm::ivec2 at) { return static_cast<std::uint32_t>(at.y * def.columns + at.x); };
  const auto point = [&](glm::ivec2 at) {
    at = glm::clamp(at, glm::ivec2(0), last);
    const Vec2 place = (Vec2(at) - Vec2(last) / 2.0f) * def.spacing;
    return Vec3(place.x, def.heights[index(at)], place.y);
  };
  MeshData data;
  for (int row = 0; row <= last.y; ++row) {
    for (int column = 0; column <= last.x; ++column) {
      const glm::ivec2 at(column, row), across(1, 0), down(0, 1);
      data.positions.push_back(point(at));
      data.normals.push_back(
          glm::normalize(glm::cross(point(at + down) - point(at - down), point(at + across) - point(at - across))));
      data.uvs.push_back(Vec2(at) / Vec2(last));
      if (column == last.x || row == last.y) continue;
      data.indices.insert(data.indices.end(), {index(at), index(at + down), index(at + across), index(at + across),
                                               index(at + down), index(at + across + down)});
    }
  }
  return make_mesh(std::move(data));
}

}  // namespace tactus
