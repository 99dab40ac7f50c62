#pragma once

// What the libraries ask of the operating system about this process. A port adds it to its file in core/src/system.
namespace tactus {

/// Whether a debugger is attached. False where the system cannot tell.
bool being_debugged();

}  // namespace tactus
