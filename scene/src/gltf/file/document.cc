#include "scene/src/gltf/file/document.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scene/src/gltf/file/container.h"
#include "scene/src/gltf/file/meshopt.h"
#include "scene/src/gltf/file/schema.h"

namespace tactus::gltf {
namespace {

constexpr int max_json_depth = 256;
constexpr std::uint64_t bytes_per_json_value = 64;
constexpr std::size_t max_warnings = 100;
constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";

struct JsonOutline {
  std::uint64_t values = 0;
  bool unfinished = false;
};

/// Measures the text before a tree is built from it.
JsonOutline outline_of(std::string_view text) {
  constexpr std::string_view line_ends("\r\n\0", 3);  // Where the parser ends a comment.
  JsonOutline outline;
  std::int64_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (letter == '\\') ++at;
    } else if (letter == '/') {
      const std::size_t end = text.substr(at, 2) == "/*" ? text.find("*/", at + 2) : text.find_first_of(line_ends, at);
      if (end == text.npos) break;
      at = end + (text[end] == '*' ? 1 : 0);
    } else if (letter == ',') {
      ++outline.values;
    } else if (letter == '{' || letter == '[') {
      ++outline.values;
      if (++depth > max_json_depth) fail("its JSON is nested more than ", max_json_depth, " deep");
    } else if (letter == '}' || letter == ']') {
      --depth;
    }
  }
  outline.unfinished = depth > 0;
  return outline;
}

Json parse_json(std::string_view text, const JsonOutline& outline) {
  try {
    return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    if (outline.unfinished && error.byte >= text.size()) fail("the file is truncated: its JSON stops before the end");
    // What follows these marks is the text that was last read, which may be long or unprintable.
    std::string_view cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), std::size_t{300}));
    fail("its JSON is not valid: ", cause.substr(cause.find("] ") + 2));
  } catch (const Json::out_of_range&) {
    fail("its JSON has a number too large for a double");
  }
}

void refuse_other_versions(const Json& root) {
  const Json& asset = member(root, "asset");
  const auto text_of = [](const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); };
  const std::string version = text_of(member(asset, "version"));
  // Version 1 keeps its objects by name, and its oldest files do not say what they are.
  if (version.starts_with('1') || (!asset.contains("version") && root.contains("techniques"))) {
    fail("this is a glTF 1.0 file; export it again as glTF 2.0");
  }
  if (!root.contains("asset")) fail("this is JSON but not glTF: it has no \"asset\"");
  if (asset.contains("version") && version != "2" && !version.starts_with("2.")) {
    fail("this is glTF version ", in_quotes(version), "; only 2.0 can be read");
  }
  if (asset.contains("minVersion") && text_of(asset["minVersion"]) != "2.0") {
    fail("it needs a reader of glTF ", in_quotes(text_of(asset["minVersion"])), "; only 2.0 can be read");
  }
}

// One that only refines a surface, which is drawn well enough without it.
bool is_approximated(std::string_view extension) { return extension.find("_materials_") != extension.npos; }

void refuse_unsupported_extensions(const Json& root) {
  for (const Json& entry : elements(root, "extensionsRequired")) {
    if (!entry.is_string()) fail("extensionsRequired must be a list of names");
    const auto& name = entry.get_ref<const std::string&>();
    if (is_supported_extension(name) || is_approximated(name)) continue;
    const bool compression = name.ends_with("_compression");
    fail("it requires the extension ", in_quotes(name), ", which is not supported; export it again without ",
         compression ? "mesh compression" : "that");
  }
}

/// The format allows them, for extensions that animate other things.
void drop_channels_without_nodes(Json& root) {
  for (std::size_t at = 0; at < elements(root, "animations").size(); ++at) {
    Json& channels = root["animations"][at]["channels"];
    if (channels.is_null()) channels = Json::array();
    std::erase_if(channels.get_ref<Json::array_t&>(), [](const Json& one) { return !one["target"].contains("node"); });
  }
}

/// Of its canonical text, so that how the file was laid out does not show. Images count by their pixels, elsewhere.
Hash hash_json(const Json& root, Hash seed) {
  std::string core = "{";
  for (const auto& [key, part] : root.items()) {
    if (key != "images" && key != "extensions") core += concat('"', key, "\":", part.dump(), ',');
  }
  core.back() = '}';
  const std::string extensions = member(root, "extensions").dump();
  return hash_bytes(std::as_bytes(std::span(extensions)), hash_bytes(std::as_bytes(std::span(core)), seed));
}

}  // namespace

Document::Document(std::string_view bytes, std::string name, const std::filesystem::path& folder,
                   const LoadOptions& options)
    : name_(std::move(name)),
      options_(options),
      uris_(folder, options.allow_outside_folder, options.limits.file_bytes - bytes.size()) {
  const Container container = open_container(bytes);
  const JsonOutline outline = outline_of(container.json);
  charge(outline.values * bytes_per_json_value);
  json_ = parse_json(container.json, outline);
  refuse_other_versions(json_);
  refuse_unsupported_extensions(json_);

  const Json::array_t required = elements(json_, "extensionsRequired");
  std::set<std::string> unknown = validate(json_, options.limits);
  for (const Json& each : required) unknown.insert(each.get<std::string>());
  for (const Json& used : elements(json_, "extensionsUsed")) unknown.insert(used.get<std::string>());
  for (const std::string& extension_name : unknown) {
    if (is_supported_extension(extension_name)) continue;
    const bool needed = std::count(required.begin(), required.end(), extension_name) > 0;
    warn(concat("the extension ", in_quotes(extension_name),
                needed ? " is required, and is only approximated: its materials are drawn without it"
                       : " is not supported, and is ignored"));
  }
  load_buffers(container.binary);
  decompress_views();
  for (std::size_t camera = 0; camera < elements(json_, "cameras").size(); ++camera) {
    const std::string type = at("cameras", camera)["type"];
    if (!at("cameras", camera).contains(type)) fail(label("camera", "cameras", camera), " has no \"", type, '"');
  }
  drop_channels_without_nodes(json_);
  hash_ = hash_json(json_, hash_);
}

void Document::load_buffers(std::optional<std::string_view> binary_chunk) {
  const std::size_t count = elements(json_, "buffers").size();
  loaded_.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    Json& buffer = json_["buffers"][index];
    const auto length = buffer["byteLength"].get<std::uint64_t>();
    std::string what = concat("buffer ", index);
    std::string_view bytes;
    if (extension(buffer, meshopt_extension).value("fallback", false)) {
      buffers_.emplace_back();
      continue;
    }
    if (buffer.contains("uri")) {
      const auto& uri = buffer["uri"].get_ref<const std::string&>();
      what += ": " + describe_uri(uri);
      bytes = loaded_[index] = within([&] { return what; }, [&] { return uris_.read(uri); });
    } else if (index == 0 && binary_chunk) {
      bytes = *binary_chunk;
    }
    // A buffer with no data is the stand-in that compression leaves. It is an error only if something reads it.
    if (bytes.size() < length && (index == 0 || buffer.contains("uri"))) {
      fail(what, " is truncated: it has ", grouped(bytes.size()), " of its ", grouped(length), " bytes");
    }
    buffers_.push_back(bytes.substr(0, length));
    hash_ = hash_bytes(std::as_bytes(std::span(buffers_.back())), hash_);
  }
  json_.erase("buffers");
}

std::string Document::label(std::string_view kind, std::string_view list, std::size_t index) const {
  const std::string name = at(list, index).value("name", "");
  return name.empty() ? concat(kind, ' ', index) : concat(kind, ' ', in_quotes(name));
}

void Document::decompress_views() {
  for (std::size_t view = 0; view < elements(json_, "bufferViews").size(); ++view) {
    const Json& packed = extension(at("bufferViews", view), meshopt_extension);
    if (packed.empty()) continue;
    const std::string_view bytes = range_of(packed, static_cast<int>(view));
    const MeshoptLayout layout{packed["mode"], packed.value("filter", "NONE"), packed["count"], packed["byteStride"]};
    charge(std::uint64_t{layout.count} * layout.stride);
    decompressed_[static_cast<int>(view)] =
        within([&] { return concat("buffer view ", view); }, [&] { return decode_meshopt(bytes, layout); });
  }
}

std::string_view Document::view_bytes(int view) const {
  const auto found = decompressed_.find(view);
  return found != decompressed_.end() ? std::string_view(found->second) : range_of(at("bufferViews", view), view);
}

std::string_view Document::range_of(const Json& range, int view) const {
  const std::string_view buffer = buffers_[index_in(range, "buffer")];
  const auto offset = range.value("byteOffset", std::uint64_t{0});
  const auto length = range["byteLength"].get<std::uint64_t>();
  if (offset + length > buffer.size()) {
    fail("buffer view ", view, " ends at byte ", grouped(offset + length), " but its buffer has ",
         grouped(buffer.size()));
  }
  return buffer.substr(offset, length);
}

void Document::charge(std::uint64_t bytes) {
  if (bytes > memory_left()) {
    fail("the model needs more than the ", grouped(options_.limits.memory_bytes),
         " bytes that limits.memory_bytes allows");
  }
  if (bytes > PTRDIFF_MAX - charged_) fail("the model needs more memory than this system can address");
  charged_ += bytes;
}

void Document::warn(const std::string& message) {
  if (warnings_.size() > max_warnings || !warnings_.insert(message).second) return;
  options_.log.warn(concat(name_, ": ", warnings_.size() > max_warnings ? "further warnings are left out" : message));
}

const Json& member(const Json& object, std::string_view name) {
  static const Json nothing = Json::object();
  const auto found = object.find(name);
  return found == object.end() ? nothing : *found;
}

const Json::array_t& elements(const Json& object, std::string_view name) {
  static const Json::array_t none;
  const Json& list = member(object, name);
  return list.is_array() ? list.get_ref<const Json::array_t&>() : none;
}

std::string name_of(const Json& entry, std::string_view kind, std::size_t index) {
  std::string name = entry.value("name", "");
  return name.empty() ? concat(kind, ' ', index) : name;
}

}  // namespace tactus::gltf
