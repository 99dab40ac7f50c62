#pragma once

#include <tactus/scene/events.h>
#include <tactus/scene/input.h>

namespace tactus {

/// The most players in a match.
inline constexpr int most_players = 8;

/// A player's seat, from 0 up to 7. It is the same on every peer, and may be given again once its player has left.
enum class PlayerId : std::uint8_t {};

/// One player, during one step.
struct Player {
  PlayerId id{};        ///< Its seat.
  const Input& input;   ///< What it did. Its own gamepad is always the first.
  bool joined = false;  ///< Whether this is its first step.
  bool left = false;    ///< Whether this is its last. All its keys have come up.
};

/// The source of a player's input and posts in a match.
constexpr Source source_of(PlayerId player) {
  return static_cast<Source>(static_cast<std::uint32_t>(sender(UINT16_MAX)) + 1 + static_cast<std::uint32_t>(player));
}

/// The player whose source that is, if it is one's.
constexpr std::optional<PlayerId> player_of(Source source) {
  const std::uint32_t seat = static_cast<std::uint32_t>(source) - static_cast<std::uint32_t>(source_of(PlayerId{}));
  return seat < most_players ? std::optional(static_cast<PlayerId>(seat)) : std::nullopt;
}

}  // namespace tactus
