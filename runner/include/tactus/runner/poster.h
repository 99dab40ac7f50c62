#pragma once

#include <tactus/core/time.h>
#include <tactus/scene/events.h>

#include <cstdint>
#include <memory>
#include <optional>

namespace tactus {

namespace detail {
class Mailbox;
}

/// When and from whom an event is posted.
struct Post {
  /// Its simulation time; by default the start of the next step. A time before Runner::next_step_time needs
  /// Config::rollback and must be inside its window, or the event is refused, with a warning, and counted.
  std::optional<Duration> time{};
  Source source = Source::app;              ///< Orders events at one instant. Give each thread or peer its own.
  std::optional<std::uint64_t> sequence{};  ///< Orders those of one source. By default the order of posting.
  /// Whether it takes the place of a waiting event of its type and source. For what is posted every frame, like aim.
  /// One with a `time` replaces only one for that time, with no higher `sequence`; with rollback, also one that has
  /// fired.
  bool replace = false;
};

/// Names a posted event, so that it can be cancelled. A default one names nothing.
enum class PostId : std::uint64_t {};

/// Sends events into a Runner from any thread. Copies are cheap, and may outlive the Runner.
class Poster {
 public:
  /// The most events that can wait for a step. More are refused and counted.
  static constexpr std::size_t capacity = 100000;

  /// Posts an event. Returns a default id if there is no room, or the Runner is gone.
  template <EventType T>
  PostId post(T event, const Post& options = {}) const {
    return send(EventData::of(std::move(event)), options);
  }
  /// Posts an event that is already packed, such as one from the network.
  PostId send(EventData event, const Post& options = {}) const;
  /// Takes a posted event back. False if a step already has it.
  bool cancel(PostId event) const;

 private:
  friend class Runner;
  explicit Poster(std::shared_ptr<detail::Mailbox> mailbox) : mailbox_(std::move(mailbox)) {}

  std::shared_ptr<detail::Mailbox> mailbox_;
};

}  // namespace tactus
