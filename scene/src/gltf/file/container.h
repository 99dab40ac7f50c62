#pragma once

#include <optional>
#include <string_view>

namespace tactus::gltf {

/// The parts of a .gltf or .glb file, as views into its bytes.
struct Container {
  std::string_view json;
  std::optional<std::string_view> binary;
};

/// Throws if `bytes` are what Git leaves in place of a large file that it has not fetched.
void refuse_lfs_pointer(std::string_view bytes);

/// Tells text from binary by content, never by the file's name.
Container open_container(std::string_view bytes);

}  // namespace tactus::gltf
