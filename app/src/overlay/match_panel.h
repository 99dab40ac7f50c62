#pragma once

#include <tactus/net/match.h>

namespace tactus {

/// Each peer's link, and the desyncs.
void show_match_panel(const MatchStatus& match);

/// Says why no step runs, while a match has not started. It is for players, so it needs no debug tools.
void show_match_banner(const MatchStatus& match);

}  // namespace tactus
