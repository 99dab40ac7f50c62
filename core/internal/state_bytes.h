#pragma once

#include <tactus/core/state_io.h>

#include <span>

#include "core/internal/hasher.h"

namespace tactus {

/// Appends values to Bytes or a string. Whole numbers and lengths are LEB128 (signed ones zigzag first), floats their
/// little-endian bits, and text its length and its bytes. Recordings hold this encoding, so it cannot change.
template <class Buffer>
class StateWriter : public State {
 public:
  explicit StateWriter(Buffer& out) : out_(out) {}

 protected:
  void begin(std::string_view /*name*/, Group /*group*/) override {}
  void end() override {}
  void length(std::size_t& count) override;
  void field(std::string_view name, bool& value) override;
  void field(std::string_view name, std::int64_t& value) override;
  void field(std::string_view name, std::uint64_t& value) override;
  void field(std::string_view name, float& value) override;
  void field(std::string_view name, double& value) override;
  void field(std::string_view name, std::string& value) override;

 private:
  void put_number(std::uint64_t value);
  void put(std::span<const std::byte> bytes);

  Buffer& out_;
};

/// Assigns what a StateWriter wrote. The bytes may be damaged: it throws, and never reads or allocates beyond them.
class StateReader : public State {
 public:
  explicit StateReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  [[nodiscard]] bool restoring() const override { return true; }
  /// Throws if bytes are left over.
  void finish() const;

 protected:
  void begin(std::string_view /*name*/, Group /*group*/) override {}
  void end() override {}
  void length(std::size_t& count) override;
  void field(std::string_view name, bool& value) override;
  void field(std::string_view name, std::int64_t& value) override;
  void field(std::string_view name, std::uint64_t& value) override;
  void field(std::string_view name, float& value) override;
  void field(std::string_view name, double& value) override;
  void field(std::string_view name, std::string& value) override;

 private:
  std::uint64_t take_number(std::string_view name);
  std::span<const std::byte> take(std::string_view name, std::uint64_t count);

  std::span<const std::byte> rest_;
};

/// Adds values to a hash, without their names.
class StateHasher final : public State {
 public:
  explicit StateHasher(Hasher& hasher) : hasher_(hasher) {}

 protected:
  void begin(std::string_view /*name*/, Group /*group*/) override {}
  void end() override {}
  void length(std::size_t& count) override { hasher_.add(static_cast<std::uint64_t>(count)); }
  void field(std::string_view /*name*/, bool& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, std::int64_t& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, std::uint64_t& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, float& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, double& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, std::string& value) override { hasher_.add_all(value); }

 private:
  Hasher& hasher_;
};

}  // namespace tactus
