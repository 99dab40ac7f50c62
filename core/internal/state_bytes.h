#pragma once

#include <tactus/core/state_io.h>

#include <span>

#include "core/internal/hasher.h"

namespace tactus {

/// How arrays of numbers are written.
enum class ArrayCoding {
  portable,  ///< As so many single numbers.
  native,    ///< As they lie in memory, for bytes that stay in the process.
};

/// Appends values to Bytes or a string. Whole numbers and lengths are LEB128 (signed ones zigzag first), floats their
/// little-endian bits, and text its length and its bytes. Recordings hold this encoding, so it cannot change.
template <class Buffer>
class StateWriter : public State {
 public:
  explicit StateWriter(Buffer& out, ArrayCoding coding = ArrayCoding::portable) : out_(out), coding_(coding) {}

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
  bool numbers(const detail::NumberRun& run) override;

 private:
  void put_number(std::uint64_t value);
  void put(std::span<const std::byte> bytes);

  Buffer& out_;
  ArrayCoding coding_;
};

/// Assigns what a StateWriter wrote. The bytes may be damaged: it throws, and never reads or allocates beyond them.
class StateReader : public State {
 public:
  explicit StateReader(std::span<const std::byte> bytes, ArrayCoding coding = ArrayCoding::portable)
      : rest_(bytes), coding_(coding) {}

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
  bool numbers(const detail::NumberRun& run) override;

 private:
  std::uint64_t take_number(std::string_view name);
  std::span<const std::byte> take(std::string_view name, std::uint64_t count);

  std::span<const std::byte> rest_;
  ArrayCoding coding_;
};

/// Adds values to a hash, without their names.
class StateHasher : public State {
 public:
  explicit StateHasher(Hasher& hasher) : hasher_(hasher) {}

 protected:
  void begin(std::string_view /*name*/, Group /*group*/) override {}
  void end() override {}
  void length(std::size_t& count) override { hasher_.add(static_cast<std::uint64_t>(count)); }
  void field(std::string_view /*name*/, bool& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, std::int64_t& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, std::uint64_t& value) override { hasher_.add(value); }
  void field(std::string_view /*name*/, float& value) override { hasher_.add(with_one_nan(value)); }
  void field(std::string_view /*name*/, double& value) override { hasher_.add(with_one_nan(value)); }
  void field(std::string_view /*name*/, std::string& value) override { hasher_.add_all(value); }
  bool numbers(const detail::NumberRun& run) override;

 private:
  Hasher& hasher_;
};

/// A `Base` that hands fields of every type to one function template, `Self::visit(name, value)`.
template <class Self, class Base>
class EveryField : public Base {
 public:
  using Base::Base;

 protected:
  /// Lets `Base` have it.
  template <class T>
  void pass_on(std::string_view name, T& value) {
    Base::field(name, value);
  }

 private:
  void field(std::string_view name, bool& value) final { self().visit(name, value); }
  void field(std::string_view name, std::int64_t& value) final { self().visit(name, value); }
  void field(std::string_view name, std::uint64_t& value) final { self().visit(name, value); }
  void field(std::string_view name, float& value) final { self().visit(name, value); }
  void field(std::string_view name, double& value) final { self().visit(name, value); }
  void field(std::string_view name, std::string& value) final { self().visit(name, value); }

  Self& self() { return static_cast<Self&>(*this); }
};

/// The values that a state function named at one moment. Arrays of numbers cost a `memcpy` to take and to restore, and
/// a `memcmp` to compare.
class StateCopy {
 public:
  /// Replaces the copy. With `expected_bytes`, it is left holding no spare memory.
  void take(const StateFunction& visit, std::optional<std::size_t> expected_bytes = {});
  /// Throws if `visit` names more or fewer values than it did.
  void restore(const StateFunction& visit) const;
  /// Whether `visit` names the same bits now.
  [[nodiscard]] bool matches(const StateFunction& visit) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

 private:
  Bytes bytes_;
};

}  // namespace tactus
