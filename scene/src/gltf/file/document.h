#pragma once

#include <tactus/core/error.h>
#include <tactus/scene/model.h>

#include <filesystem>
#include <map>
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

  /// All but its buffers. The schema has erased what Tactus does not read.
  [[nodiscard]] const Json& json() const { return json_; }
  /// An entry of one of its lists, such as "nodes".
  [[nodiscard]] const Json& at(std::string_view list, std::size_t index) const { return json_[list][index]; }
  /// How a message names that entry: `mesh "hook"`, or `mesh 3` if it has no name.
  [[nodiscard]] std::string label(std::string_view kind, std::string_view list, std::size_t index) const;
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
  void decompress_views();
  /// `range` is a buffer view, or where its compressed bytes are.
  [[nodiscard]] std::string_view range_of(const Json& range, int view) const;

  std::string name_;
  const LoadOptions& options_;
  UriReader uris_;
  Json json_;
  std::vector<std::string> loaded_;
  std::vector<std::string_view> buffers_;
  std::map<int, std::string> decompressed_;  // By buffer view.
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

/// A member that is an index, or -1 if it is absent.
inline int index_in(const Json& object, std::string_view name) { return object.value(name, -1); }

/// The entry's name, or its kind and index if it has none.
std::string name_of(const Json& entry, std::string_view kind, std::size_t index);

/// A GLM vector from a list whose length has been validated.
template <class Vector>
Vector vector_of(const Json& object, std::string_view name, Vector value) {
  const Json::array_t& list = elements(object, name);
  for (std::size_t at = 0; at < list.size(); ++at) value[static_cast<int>(at)] = list[at].get<float>();
  return value;
}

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
