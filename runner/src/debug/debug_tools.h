#pragma once

#include "runner/src/debug/examiner.h"
#include "runner/src/debug/ghost.h"

namespace tactus::detail {

/// What a Runner keeps for a Debugger, and draws for it.
struct DebugTools {
  explicit DebugTools(Session& its_session) : session(its_session), examiner(its_session) {}

  /// Adds the chosen body's path and the ghost to the next picture.
  void draw();
  /// It belongs to the present take.
  void set_ghost(Ghost its_ghost);

  Session& session;
  Examiner examiner;
  std::optional<Ghost> ghost;
  std::uint64_t ghosts_take = 0;
  bool shows_ghost = true;
  std::size_t ghost_pieces = 0;  ///< In the latest picture.
};

}  // namespace tactus::detail
