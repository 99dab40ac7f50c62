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

/// How NamedFields names the items of a list.
enum class ItemNames {
  labels,  ///< Each by what it is, such as `node "crate 7"`, for a person.
  none,    ///< As the elements of a list, for a file.
};

class NamedFields {
 public:
  /// An item of a pool takes memory even where its id is not live.
  static constexpr std::uint32_t most_slots = 1U << 24U;

  NamedFields(State& state, KnownAssets& assets, ItemNames names = ItemNames::labels)
      : state_(state), assets_(assets), names_(names), restoring_(state.restoring()) {}

  [[nodiscard]] bool restoring() const { return restoring_; }
  [[nodiscard]] KnownAssets& assets() const { return assets_; }
  /// When reading, before making something that takes much more memory than its values do.
  void will_hold(std::size_t count, std::size_t bytes_each) { StateDispatch::will_hold(state_, count, bytes_each); }

  /// Anything that a State takes.
  void operator()(std::string_view name, auto& value) { state_(name, value); }
  /// A value with no padding or address in it, or a vector or an optional of them.
  template <class T>
  void plain(std::string_view name, T& value) {
    if constexpr (detail::Plain<T> && !detail::SingleNumber<T> && !std::is_same_v<T, Duration>) {
      StateDispatch::packed(state_, name, value);
    } else {
      state_(name, value);
    }
  }

  /// A plain value that older files lack. It is hashed only if it is not `usual`, so their hashes still hold.
  template <class T>
  void unusual(std::string_view name, T& value, const std::type_identity_t<T>& /*usual*/) {
    plain(name, value);
  }

  /// An enum whose values run from zero to `last`.
  template <class Enum>
  void choice(std::string_view name, Enum& value, Enum last) {
    state_(name, value);
    if (value < Enum{} || value > last) fail("the saved state has ", static_cast<int>(value), " as a ", name);
  }
  /// A variant, with `visit` naming the fields of what it holds.
  template <class Variant>
  void one_of(std::string_view name, Variant& value, const auto& visit) {
    state_.group(name, [&] {
      std::size_t index = value.index();
      state_("index", index);
      if (index != value.index()) StateDispatch::emplace_alternative<0>(name, value, index);
      std::visit(visit, value);
    });
  }

  /// An image, mesh, material, shape or model, as its hash. Zero is the default one.
  template <class Asset>
  void asset(std::string_view name, Asset& asset) {
    if (const Hash missing = find_asset(name, asset); missing != Hash{}) refuse_asset(name, missing);
  }
  /// One that only changes the picture. After `allow_missing_looks`, one that is missing becomes the default one.
  template <class Asset>
  void look(std::string_view name, Asset& asset) {
    const Hash missing = find_asset(name, asset);
    if (missing == Hash{}) return;
    if (!allows_missing_looks_) refuse_asset(name, missing);
    missing_looks_.push_back({name, missing});
  }
  void allow_missing_looks() { allows_missing_looks_ = true; }
  struct MissingLook {
    std::string_view name;
    Hash hash{};
  };
  /// Those since the last call.
  [[nodiscard]] std::vector<MissingLook> take_missing_looks() { return std::exchange(missing_looks_, {}); }

  /// What snapshots share. Reading makes a new one.
  template <class T>
  void shared(std::shared_ptr<T>& pointer, const auto& visit) {
    using Item = std::remove_const_t<T>;
    if (!restoring()) return visit(const_cast<Item&>(*pointer));  // Only a restore writes.
    will_hold(1, sizeof(Item));
    Item read{};
    visit(read);
    pointer = std::make_shared<T>(std::move(read));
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
    sequence<T>(name, items.size(), label,
                [&](std::size_t at) { visit(restoring() ? read.emplace_back() : items[at]); });
    if (restoring()) items = std::move(read);
  }

  /// The items whose ids are live, each under `label(index)`, and then the ids. In that order, where two runs differ by
  /// an item, the first difference names it.
  template <class IdType, class T>
  void pool(std::string_view name, IdPool<IdType>& ids, std::vector<T>& items, const auto& label, const auto& visit) {
    std::vector<std::uint32_t> live = live_slots(ids);
    std::vector<T> read;
    sequence<T>(
        name, live.size(), [&](std::size_t at) { return label(live[at]); },
        [&](std::size_t at) { visit(restoring() ? read.emplace_back() : items[live[at]]); });
    state_.group(name, [&] { state_("ids", ids); });
    if (!restoring()) return;
    if (ids.slots() > most_slots) fail("the saved state has over ", grouped(most_slots), " ", name);
    will_hold(ids.slots(), 3 * sizeof(T));  // It goes on into a snapshot, and from there into the scene.
    live = live_slots(ids);
    if (live.size() != read.size() || !ids.consistent()) {
      fail("the saved state's ", name, " do not match their ids");
    }
    items.assign(ids.slots(), T{});
    for (std::size_t at = 0; at < live.size(); ++at) items[live[at]] = std::move(read[at]);
  }

  void group(std::string_view name, const auto& visit) { state_.group(name, visit); }

 private:
  // Returns the hash that was read, if there is no such asset.
  template <class Asset>
  Hash find_asset(std::string_view name, Asset& asset) {
    Hash hash = asset.hash();
    if (!restoring() && hash != Hash{}) assets_.try_emplace(hash, asset);
    state_(name, hash);
    if (!restoring()) return {};
    const auto found = assets_.find(hash);
    const Asset* known = found == assets_.end() ? nullptr : std::any_cast<Asset>(&found->second);
    asset = known != nullptr ? *known : Asset();
    return known != nullptr ? Hash{} : hash;
  }

  [[noreturn]] static void refuse_asset(std::string_view name, Hash hash) {
    throw MissingAsset(concat("the saved state needs ", name, " ", to_string(hash), ", which is missing"));
  }

  template <class IdType>
  static std::vector<std::uint32_t> live_slots(const IdPool<IdType>& ids) {
    std::vector<std::uint32_t> live;
    for (std::uint32_t slot = 0; slot < ids.slots(); ++slot) {
      if (ids.live(slot)) live.push_back(slot);
    }
    return live;
  }

  template <class T>
  void sequence(std::string_view name, std::size_t count, const auto& label, const auto& visit) {
    if (names_ == ItemNames::none) {
      return StateDispatch::list(state_, name, restoring() ? 0 : count, [&](std::size_t saved) {
        if (restoring()) will_hold(saved, sizeof(T));
        for (std::size_t at = 0; at < saved; ++at) state_.group({}, [&] { visit(at); });
      });
    }
    // Each item says that it exists, and one more says that it does not, so that a missing one is named.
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
  ItemNames names_;
  bool restoring_;
  bool allows_missing_looks_ = false;
  std::vector<MissingLook> missing_looks_;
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
  template <class T>
  void unusual(std::string_view name, const T& value, const std::type_identity_t<T>& usual) {
    if (value == usual) return;
    hasher_.add_all(name);
    plain(name, value);
  }
  void asset(std::string_view /*name*/, const auto& asset) { hasher_.add(asset.hash()); }
  void look(std::string_view name, const auto& look) { asset(name, look); }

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
