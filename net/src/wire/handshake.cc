#include "net/src/wire/handshake.h"

#include <sodium.h>
#include <tactus/core/error.h>
#include <tactus/runner/recording.h>

#include <array>
#include <map>
#include "physics/internal/known_answers.h"

namespace tactus::wire {
namespace {

using Digest = std::array<unsigned char, crypto_generichash_BYTES>;

void start_sodium() {
  if (sodium_init() < 0) fail("libsodium cannot be started");
}

Digest blake2b(std::string_view text, std::span<const unsigned char> key) {
  Digest digest{};
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                     key.data(), key.size());
  return digest;
}

}  // namespace

Challenge new_challenge() {
  start_sodium();
  Challenge challenge{std::string(sizeof(Digest), ' ')};
  randombytes_buf(challenge.nonce.data(), challenge.nonce.size());
  return challenge;
}

std::string proof_of(std::string_view password, const Challenge& challenge) {
  start_sodium();
  const Digest proof = blake2b(challenge.nonce, blake2b(password, {}));
  return {proof.begin(), proof.end()};
}

Terms terms_of(const Config& config, int rate, double time_scale) {
  Terms terms{{"the protocol", concat(protocol)},
              {"the app", config.name},
              {"the simulation version", concat(simulation_version)},
              {"the engine", std::string(engine_name(config.physics.engine))},
              {"the hash of what Bullet computes", to_string(bullet_answers(config.physics.engine))},
              {"--seed", concat(config.seed)},
              {"--rate", concat(rate)},
              {"--time-scale", concat(time_scale)}};
  for (const auto& [name, value] : config.notes) {
    if (name == "version") terms.emplace_back("the app's version", value);
  }
  PhysicsSettings physics = config.physics;
  for (StateField& field : list_state([&](State& state) { state("physics", physics); })) {
    terms.emplace_back(std::move(field.path), std::move(field.value));
  }
  for (const Flag& flag : config.flags) terms.emplace_back(flag.name, flag.value);
  return terms;
}

std::optional<std::string> objection_to(const Hello& hello, const Challenge& challenge, std::string_view password,
                                        const Terms& own) {
  const std::string proof = proof_of(password, challenge);
  if (hello.proof.size() != proof.size() || sodium_memcmp(hello.proof.data(), proof.data(), proof.size()) != 0) {
    return "the password is wrong";
  }
  const auto value_in = [](const Terms& terms, const std::string& name) {
    const auto found = std::ranges::find(terms, name, &Terms::value_type::first);
    return found != terms.end() ? std::optional(found->second) : std::nullopt;
  };
  constexpr std::size_t most_letters = 200;
  const auto words = [&](const std::optional<std::string>& value) {
    return value ? in_quotes(value->substr(0, most_letters)) : "not set";
  };
  for (const Terms* terms : {&own, &hello.terms}) {
    for (const auto& term : *terms) {
      const std::optional<std::string> hosts = value_in(own, term.first), guests = value_in(hello.terms, term.first);
      if (hosts != guests) {
        return concat(term.first.substr(0, most_letters), " is ", words(hosts), " for the host and ", words(guests),
                      " for the guest");
      }
    }
  }
  return std::nullopt;
}

}  // namespace tactus::wire
