#pragma once

namespace tactus {

/// g++ and clang have it on every target, WebAssembly included.
__extension__ using Int128 = __int128;

}  // namespace tactus
