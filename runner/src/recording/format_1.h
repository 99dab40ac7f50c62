#pragma once

#include "runner/src/recording/framing.h"

// The payloads of recording format 1, which docs/recordings.md describes. Release 0.1 wrote it. Users' files hold every
// number and every order of fields, so the structs in format_1.cc never change.
namespace tactus::format_1 {

/// Each throws if the bytes are too few or too many, and checks no value. A field that the format lacks keeps its
/// default.
RunSettings decode_header(ByteView payload);
Arrivals decode_step(ByteView payload);
RecordedHashes decode_hashes(ByteView payload);
View decode_view(ByteView payload);
RecordedCommand decode_command(ByteView payload);
StepIndex decode_branch(ByteView payload);

/// From all the records after the header, as far as they go. It checks everything.
std::vector<std::pair<TakeStart, Stretch>> read_takes(RecordWalk& walk);

}  // namespace tactus::format_1
