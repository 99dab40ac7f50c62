#pragma once

#include <tactus/core/state_io.h>
#include <tactus/scene/key.h>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tactus {

/// A struct that can be scheduled, posted and recorded. It has a name that never changes and, unless it is empty, a
/// `state` function.
///
///     struct Kick {
///       static constexpr std::string_view event_name = "kick";
///       tactus::Vec3 impulse{0};
///       void state(tactus::State& state) { state("impulse", impulse); }
///     };
template <class T>
concept EventType =
    std::is_default_constructible_v<T> && std::is_convertible_v<decltype(T::event_name), std::string_view>;

/// An event of any type, as its name and its saved fields.
struct EventData {
  std::string name{};    ///< Its type's `event_name`.
  std::string fields{};  ///< What its `state` function saved. A string, so that a small event needs no heap memory.

  /// Packs an event.
  template <EventType T>
  static EventData of(T event) {
    EventData data{.name = std::string(T::event_name)};
    if constexpr (!std::is_empty_v<T>) data.save([&](State& state) { state({}, event); });
    return data;
  }

  /// The event, if it is a `T`.
  template <EventType T>
  [[nodiscard]] std::optional<T> as() const {
    if (name != T::event_name) return std::nullopt;
    T event{};
    if constexpr (!std::is_empty_v<T>) restore([&](State& state) { state({}, event); });
    return event;
  }

  /// Names its fields.
  void state(State& state);
  /// Replaces `fields` with the values that `visit` names.
  void save(const StateFunction& visit);
  /// Assigns `fields` to the values that `visit` names. Throws if they do not fit.
  void restore(const StateFunction& visit) const;
};

/// Names an event that is waiting to fire, so that it can be cancelled. A default one names nothing.
enum class EventId : std::uint64_t {};

/// Where an event came from. Events at one instant fire in this order, then by their sender's sequence number.
enum class Source : std::uint32_t {
  simulation,  ///< Scene::schedule_at or Scene::schedule_in.
  script,      ///< An input script.
  window,      ///< The user.
  app,         ///< A post that named no other source. Those made with sender() follow.
};

/// A source of your own, such as one player of a networked game, or one thread.
constexpr Source sender(std::uint16_t number) {
  return static_cast<Source>(static_cast<std::uint32_t>(Source::app) + 1 + number);
}

/// Every press and release also reaches `App::event` as one of these, in order. A script's has its exact time. One from
/// the window has no time of its own, and fires at the start of the next step that runs.
struct KeyEvent {
  static constexpr std::string_view event_name = "tactus.key";  ///< Its stable name.

  Key key = Key::space;  ///< Which key.
  bool down = false;     ///< A press, or else a release.

  /// Names its fields.
  void state(State& state);
};

}  // namespace tactus
