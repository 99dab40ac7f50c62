#pragma once

#include <tactus/core/error.h>
#include <tactus/scene/model.h>

#include <tiny_gltf.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/internal/hasher.h"
#include "scene/src/gltf/file/uri.h"

namespace tactus::gltf {

using Json = nlohmann::json;

/// A file that has been parsed and validated, with its buffers. Every index in it names something. It lives for
/// one load, and so must the bytes and options that it is given.
class Document {
 public:
  Document(std::string_view bytes, std::string name, const std::filesystem::path& folder, const LoadOptions& options);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// The core of the format. Its buffers and images are left empty.
  [[nodiscard]] const tinygltf::Model& core() const { return core_; }
  /// The same file, for its extensions and images.
  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  /// Throws unless the view lies in its buffer.
  [[nodiscard]] std::string_view view_bytes(int view) const;
  /// Of the text and the buffers.
  [[nodiscard]] Hash hash() const { return hash_; }

  std::string read_uri(std::string_view uri) { return uris_.read(uri); }
  /// Counts memory that is about to be allocated against the limit, since a small file can describe a lot.
  void charge(std::uint64_t bytes);
  [[nodiscard]] std::uint64_t memory_left() const { return options_.limits.memory_bytes - charged_; }
  /// Logs each message once.
  void warn(const std::string& message);

 private:
  void load_buffers(std::optional<std::string_view> binary_chunk);
  void parse_core();

  std::string name_;
  const LoadOptions& options_;
  UriReader uris_;
  Json json_;
  tinygltf::Model core_;
  std::vector<std::string> loaded_;
  std::vector<std::string_view> buffers_;
  Hash hash_{};
  std::uint64_t charged_ = 0;
  std::set<std::string> warnings_;
};

/// The member, or an empty object if there is none.
const Json& member(const Json& object, std::string_view name);

/// The elements of a list; none if it is absent.
const Json::array_t& elements(const Json& object, std::string_view name);

inline const Json& extension(const Json& object, std::string_view name) {
  return member(member(object, "extensions"), name);
}

/// A GLM vector from a list whose length has been validated.
template <class Vector>
Vector vector_of(const Json& object, std::string_view name, Vector value) {
  const Json::array_t& list = elements(object, name);
  for (std::size_t at = 0; at < list.size(); ++at) value[static_cast<int>(at)] = list[at].get<float>();
  return value;
}

/// How a message names an object: `mesh "hook"`, or `mesh 3` if it has no name.
std::string label(std::string_view kind, std::size_t index, std::string_view name);

/// Runs `action`, and puts what `describe` returns in front of its error.
template <class Describe, class Action>
decltype(auto) within(Describe&& describe, Action&& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail(describe(), ": ", error.what());
  }
}

}  // namespace tactus::gltf
