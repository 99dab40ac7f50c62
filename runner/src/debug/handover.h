#pragma once

#include "runner/src/debug/debug_tools.h"

// What a program passes to its next build, beside the recording of its run. It is never kept, so it has no format.
namespace tactus {

Bytes write_handover(detail::DebugTools& tools);
/// As Debugger::take_handover.
void read_handover(ByteView bytes, detail::DebugTools& tools, bool skips);

}  // namespace tactus
