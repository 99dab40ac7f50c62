#pragma once

#include <tactus/core/error.h>
#include <tactus/core/state_io.h>

#include <any>
#include <map>

namespace tactus {

/// State names an image, mesh, material, shape or model by its hash. Writing state adds here each one that it names,
/// and reading finds them here.
using KnownAssets = std::map<Hash, std::any>;

/// Reading state did not find one.
class MissingAsset : public Error {
 public:
  using Error::Error;
};

}  // namespace tactus
