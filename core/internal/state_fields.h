#pragma once

#include <tactus/core/error.h>

#include <memory>

#include "core/internal/id_pool.h"
#include "core/internal/known_assets.h"
#include "core/internal/state_bytes.h"

// A part of the simulation lists its state once, in a template over one of these two visitors. NamedFields hands the
// list to a State, which describes it, writes it or reads it back. HashedFields hashes it, at the speed of a copy where
// it can.
namespace tactus {

class NamedFields {
 public:
  NamedFields(State& state, KnownAssets& assets) : state_(state), assets_(assets) {}

  [[nodiscard]] bool restoring() const { return state_.restoring(); }

  /// Anything that a State takes.
  void operator()(std::string_view name, auto& value) { state_(name, value); }
  /// A value with no padding or address in it, or a vector or an optional of them.
  void plain(std::string_view name, auto& value) { state_(name, value); }

  /// A mesh, material, shape or model, as its hash. Zero is the default one.
  template <class Asset>
  void asset(std::string_view name, Asset& asset) {
    Hash hash = asset.hash();
    if (!restoring() && hash != Hash{}) assets_.emplace(hash, asset);
    state_(name, hash);
    if (!restoring()) return;
    const auto found = assets_.find(hash);
    const Asset* known = found == assets_.end() ? nullptr : std::any_cast<Asset>(&found->second);
    if (known == nullptr && hash != Hash{})
      fail("the saved state needs ", name, " ", to_string(hash), ", which is missing");
    asset = known != nullptr ? *known : Asset();
  }

  /// What snapshots share. Reading makes a new one.
  template <class T>
  void shared(std::shared_ptr<T>& pointer, const auto& visit) {
    auto copy = pointer && !restoring() ? *pointer : T{};
    visit(copy);
    if (restoring()) pointer = std::make_shared<T>(std::move(copy));
  }
  /// Likewise where it may be null, which the field `name` says.
  template <class T>
  void shared_if(std::string_view name, std::shared_ptr<T>& pointer, const auto& visit) {
    bool present = pointer != nullptr;
    state_(name, present);
    present ? shared(pointer, visit) : pointer.reset();
  }

  template <class T>
  void list(std::string_view name, std::vector<T>& items, const auto& visit) {
    const auto numbered = [&](std::size_t at) { return concat(name, '[', at, ']'); };
    list(name, items, numbered, visit);
  }
  /// Each item under `label(index)`.
  template <class T>
  void list(std::string_view name, std::vector<T>& items, const auto& label, const auto& visit) {
    std::vector<T> read;
    sequence(name, items.size(), label, [&](std::size_t at) { visit(restoring() ? read.emplace_back() : items[at]); });
    if (restoring()) items = std::move(read);
  }

  /// The items whose ids are live, each under `label(index)`, and then the ids. In that order, where two runs differ by
  /// an item, the first difference names it.
  template <class IdType, class T>
  void pool(std::string_view name, IdPool<IdType>& ids, std::vector<T>& items, const auto& label, const auto& visit) {
    std::vector<std::uint32_t> live = live_slots(ids);
    std::vector<T> read;
    sequence(
        name, live.size(), [&](std::size_t at) { return label(live[at]); },
        [&](std::size_t at) { visit(restoring() ? read.emplace_back() : items[live[at]]); });
    state_.group(name, [&] { state_("ids", ids); });
    if (!restoring()) return;
    live = live_slots(ids);
    if (live.size() != read.size() || !ids.consistent()) {
      fail("the saved state's ", name, " do not match their ids");
    }
    items.assign(ids.slots(), T{});
    for (std::size_t at = 0; at < live.size(); ++at) items[live[at]] = std::move(read[at]);
  }

  void group(std::string_view name, const auto& visit) { state_.group(name, visit); }

 private:
  template <class IdType>
  static std::vector<std::uint32_t> live_slots(const IdPool<IdType>& ids) {
    std::vector<std::uint32_t> live;
    for (std::uint32_t slot = 0; slot < ids.slots(); ++slot) {
      if (ids.live(slot)) live.push_back(slot);
    }
    return live;
  }

  // Each item says that it exists, and one more says that it does not, so damaged bytes cannot ask for much memory.
  void sequence(std::string_view name, std::size_t count, const auto& label, const auto& visit) {
    bool exists = true;
    for (std::size_t at = 0; exists; ++at) {
      exists = at < count;
      state_.group(exists && !restoring() ? label(at) : concat(name, ".end"), [&] {
        state_("exists", exists);
        if (exists) visit(at);
      });
    }
  }

  State& state_;
  KnownAssets& assets_;
};

class HashedFields {
 public:
  explicit HashedFields(Hasher& hasher) : hasher_(hasher) {}

  template <class T>
  void operator()(std::string_view name, const T& value) {
    StateHasher state(hasher_);
    state(name, const_cast<T&>(value));  // Only a restore writes.
  }
  void plain(std::string_view /*name*/, const auto& value) { hasher_.add(value); }
  // GLM's versions differ in the order of a quaternion's parts.
  void plain(std::string_view /*name*/, const Quat& value) { hasher_.add(Vec4(value.x, value.y, value.z, value.w)); }
  template <class T>
  void plain(std::string_view /*name*/, const std::vector<T>& values) {
    hasher_.add_all(values);
  }
  template <class T>
  void plain(std::string_view name, const std::optional<T>& value) {
    hasher_.add(value.has_value());
    if (value) plain(name, *value);
  }
  void asset(std::string_view /*name*/, const auto& asset) { hasher_.add(asset.hash()); }

  void shared(const auto& pointer, const auto& visit) { visit(*pointer); }
  void shared_if(std::string_view /*name*/, const auto& pointer, const auto& visit) {
    if (pointer) visit(*pointer);
  }

  void list(std::string_view /*name*/, const auto& items, const auto& visit) {
    hasher_.add(static_cast<std::uint64_t>(items.size()));
    for (const auto& item : items) visit(item);
  }

  void pool(std::string_view /*name*/, const auto& ids, const auto& items, const auto& /*label*/, const auto& visit) {
    ids.hash(hasher_);
    for (std::uint32_t slot = 0; slot < ids.slots(); ++slot) {
      if (ids.live(slot)) visit(items[slot]);
    }
  }

  void group(std::string_view /*name*/, const auto& visit) { visit(); }

 private:
  Hasher& hasher_;
};

}  // namespace tactus
