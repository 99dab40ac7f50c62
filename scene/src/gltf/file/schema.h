#pragma once

#include <tactus/scene/model.h>

#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <string_view>

namespace tactus::gltf {

/// Checks the type and range of every member that Tactus reads, and that every index names something. Whatever it
/// does not know is erased, so what is left can be read without another check. Returns the unknown extensions.
std::set<std::string> validate(nlohmann::json& root, const ModelLimits& limits);

/// Whether a file may require the extension.
bool is_supported_extension(std::string_view name);

}  // namespace tactus::gltf
