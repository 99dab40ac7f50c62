#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::gltf {

/// Fetches the buffers and images that a model names. It never opens a connection.
class UriReader {
 public:
  /// An empty `folder` is for a model in memory, which can use only data URIs. `budget` is for all files together.
  UriReader(std::filesystem::path folder, bool allow_outside, std::uint64_t budget);

  /// The error gives the cause, and leaves naming the URI to the caller.
  std::string read(std::string_view uri);

 private:
  [[nodiscard]] std::filesystem::path locate(std::string_view uri) const;

  std::filesystem::path folder_;
  bool allow_outside_;
  std::uint64_t budget_;
};

/// How a message names a URI, which may hold megabytes of data.
std::string describe_uri(std::string_view uri);

}  // namespace tactus::gltf
