#include "scene/src/gltf/file/container.h"

#include <tactus/core/error.h>

#include <cstdint>
#include <cstring>

namespace tactus::gltf {
namespace {

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  return word;
}

Container open_binary(std::string_view bytes) {
  if (bytes.size() < glb_header_bytes) fail("the file is truncated: it ends inside its header");
  const std::uint32_t version = word_at(bytes, 4);
  if (version == 1) fail("this is a glTF 1.0 file; export it again as glTF 2.0");
  if (version != 2) fail("this is a GLB container of version ", version, "; only version 2 can be read");
  const std::uint32_t length = word_at(bytes, 8);
  if (length > bytes.size()) {
    fail("the file is truncated: it has ", grouped(bytes.size()), " of its ", grouped(length), " bytes");
  }

  Container container;
  for (std::size_t at = glb_header_bytes; at + chunk_header_bytes <= length;) {
    const std::uint32_t size = word_at(bytes, at);
    const std::string_view type = bytes.substr(at + 4, 4);
    const bool first = at == glb_header_bytes;
    at += chunk_header_bytes;
    if (size > length - at) {
      fail("the file is truncated: a chunk needs ", grouped(size), " bytes but ", grouped(length - at), " are left");
    }
    if (first && type != "JSON") break;
    if (first) container.json = bytes.substr(at, size);
    if (type == std::string_view("BIN\0", 4) && !container.binary) container.binary = bytes.substr(at, size);
    at += size;
  }
  if (container.json.empty()) fail("the file is damaged: it does not begin with a JSON chunk");
  return container;
}

}  // namespace

void refuse_lfs_pointer(std::string_view bytes) {
  if (bytes.starts_with("version https://git-lfs")) {
    fail("this is a Git LFS pointer, not the file itself; run `git lfs pull` to fetch it");
  }
}

Container open_container(std::string_view bytes) {
  if (bytes.empty()) fail("the file is empty");
  Container container = bytes.starts_with("glTF") ? open_binary(bytes) : Container{bytes, std::nullopt};
  std::string_view& json = container.json;
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);
  // Some exporters pad with zeros where the format asks for spaces, and DOS tools end text with Ctrl-Z.
  while (json.ends_with('\0') || json.ends_with('\x1A')) json.remove_suffix(1);

  refuse_lfs_pointer(json);
  if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF") || json.substr(0, 2).find('\0') != json.npos) {
    fail("the text is UTF-16 or the file is not glTF; a .gltf file is saved as UTF-8");
  }
  if (json.starts_with("PK\x03\x04") || json.starts_with("\x1F\x8B")) fail("this is an archive; unpack it first");
  const std::size_t start = json.find_first_not_of(" \t\r\n");
  if (start == json.npos) fail("the file is empty");
  if (json[start] == '<') fail("this is a web page or XML, not glTF; download the raw file");
  if (json[start] != '{') fail("this is not a glTF file; export the model as glTF 2.0 (.glb or .gltf)");
  return container;
}

}  // namespace tactus::gltf
