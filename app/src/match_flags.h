#pragma once

#include <tactus/net/match.h>

#include "app/src/flag_table.h"

namespace tactus {

/// What the command line says of a match.
struct MatchFlags {
  std::optional<std::string> host;
  std::optional<std::string> join;
  std::optional<LinkFaults> link;
  MatchOptions options;

  void declare(FlagTable& flags, Config& config);
  /// After parsing. Throws a UsageError.
  void check(const FlagTable& flags, const Config& config) const;
  [[nodiscard]] bool wanted() const { return host || join; }
  /// Null unless one is wanted.
  [[nodiscard]] std::unique_ptr<Transport> open_transport() const;
};

}  // namespace tactus
