#pragma once

#include <tactus/runner/findings.h>

#include "runner/src/recording/records.h"

namespace tactus {

/// Says how far a replay has left its recording.
class DepartureJudge {
 public:
  /// At the start of a take: whatever scenery stands elsewhere now has not moved there.
  void note_scenery(const RecordedHashes& recorded, const RecordedHashes& own);
  /// Of two states that differ. `fields` are the recording's. The message starts with "the state differs".
  [[nodiscard]] Departure judge(const RecordedHashes& recorded, RecordedHashes own, const FieldNames& fields,
                                const StateFunction& app_state) const;

 private:
  std::uint16_t scenery_offset_ = 0;
};

}  // namespace tactus
