#pragma once

#include "net/src/wire/messages.h"

namespace tactus::wire {

Challenge new_challenge();

/// Shows that the password is known, and is of no use for any other challenge.
std::string proof_of(std::string_view password, const Challenge& challenge);

Terms terms_of(const Config& config, int rate, double time_scale);

/// Why a host cannot take this guest. Without the password it learns nothing else.
std::optional<std::string> objection_to(const Hello& hello, const Challenge& challenge, std::string_view password,
                                        const Terms& own);

}  // namespace tactus::wire
