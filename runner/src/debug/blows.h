#pragma once

#include <optional>
#include <span>

#include "runner/internal/influences.h"

namespace tactus {

/// An influence that sped a body up, in one step or in several in a row.
struct Blow {
  StepIndex first = 0;
  StepIndex last = 0;
  Influence influence;  ///< Summed over those steps.
};

struct BlowSearch {
  std::optional<Blow> blow;
  bool settled = false;  ///< Whether earlier steps could not change the answer.
};

/// The last large blow in `accounts`, which are in order and may leave out steps of sleep. It looks at the latest bout
/// of motion that has any blow, up to ten seconds of it, and a large one is at least a third of the largest there.
BlowSearch find_last_blow(std::span<const StepAccount> accounts, int rate);

}  // namespace tactus
