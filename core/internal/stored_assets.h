#pragma once

#include <typeindex>

#include "core/internal/state_fields.h"

namespace tactus {

/// How one type of asset is stored by its content.
struct AssetKind {
  /// `fields(fields, asset)` names the content. Reading, it checks that and makes the asset.
  template <class Asset>
  static AssetKind of(std::string_view name, void (*fields)(NamedFields&, Asset&),
                      void (*add_parts)(const Asset&, KnownAssets&) = nullptr) {
    return {name, typeid(Asset),
            [=](NamedFields& named, std::any& asset) {
              fields(named, named.restoring() ? asset.emplace<Asset>() : std::any_cast<Asset&>(asset));
            },
            [=](const std::any& asset, KnownAssets& assets) {
              if (add_parts != nullptr) add_parts(std::any_cast<const Asset&>(asset), assets);
            }};
  }

  std::string_view name;  ///< Of their list in a file.
  std::type_index type;
  std::function<void(NamedFields&, std::any&)> fields;
  std::function<void(const std::any&, KnownAssets&)> add_parts;  ///< The assets that it names.
};

/// Adds one, unless it is the default one.
template <class Asset>
void add_asset(const Asset& asset, KnownAssets& assets) {
  if (asset.hash() != Hash{}) assets.try_emplace(asset.hash(), asset);
}

}  // namespace tactus
