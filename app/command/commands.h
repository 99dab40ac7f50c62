#pragma once

#include <tactus/scene/model.h>

#include <filesystem>
#include <span>
#include <string>

// The verbs of the `tactus` command.
namespace tactus {

/// `tactus run`. Returns the exit status.
int run_viewer(std::span<const std::string> arguments);

/// Loads a model with progress on a terminal.
Model load_showing_progress(const std::string& path, LoadOptions options);

enum class InfoFormat { text, json };

/// `tactus info`: describes a glTF file, a recording or a save.
std::string describe_file(const std::string& path, const LoadOptions& options, InfoFormat format);

/// `tactus new`: writes a starter project, and returns what to do next. Throws, writing nothing, if a file exists.
std::string write_starter(const std::filesystem::path& folder);

}  // namespace tactus
