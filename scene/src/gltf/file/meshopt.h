#pragma once

#include <string>
#include <string_view>

namespace tactus::gltf {

/// As EXT_meshopt_compression has it.
struct MeshoptLayout {
  std::string mode;
  std::string filter;
  std::size_t count = 0;
  std::size_t stride = 0;
};

/// The bytes of a compressed buffer view. Throws if the layout is impossible or they are damaged.
std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout);

}  // namespace tactus::gltf
