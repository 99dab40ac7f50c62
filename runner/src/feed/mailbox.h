#pragma once

#include <tactus/runner/poster.h>

#include <atomic>
#include <map>
#include <mutex>

#include "runner/internal/arrival.h"

namespace tactus {

/// An arrival that is waiting for its step.
struct Letter {
  Arrival arrival;
  PostId id{};  ///< Only posts have one.
  bool timed = false;
  bool replaces = false;
};

/// Where other threads meet the Runner, and the only thing of its that has a lock.
///
/// A post is valid while it has a ticket here, wherever its letter has gone. Cancelling or replacing it only takes
/// the ticket away, in constant time, and the letter is dropped when it is next looked at (lazy deletion).
class detail::Mailbox {
 public:
  struct Tally {
    std::size_t valid = 0;     ///< Posts that are waiting, here or elsewhere.
    std::int64_t refused = 0;  ///< Those that found no room, since the last drain.
  };

  PostId post(EventData event, const Post& options);
  bool cancel(PostId id);
  /// Takes no more posts.
  void close();
  /// The sequence number that a post would get now.
  [[nodiscard]] std::uint64_t take_sequence();

  /// Whether anything was posted or refused since the last drain. It takes no lock.
  [[nodiscard]] bool has_news() const { return has_news_; }
  /// Swaps the new letters into `empty`. They can still be cancelled.
  Tally drain(std::vector<Letter>& empty);
  /// Erases the letters that were cancelled or replaced, and keeps the order of the rest.
  void drop_invalid(std::vector<Letter>& letters) const;
  /// Likewise, and makes the rest final.
  void claim(std::vector<Letter>& letters);

  /// Whether enough of `letters` are invalid to pay for a pass over them all.
  static bool worth_sweeping(std::size_t letters, std::size_t valid) { return letters > 2 * valid + 16; }

 private:
  using ListKey = std::tuple<std::optional<Duration>, Source, std::string_view>;  // Time, source and type.
  // Transparent, so that looking for a list makes no string.
  struct ListOrder {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's
    bool operator()(const ListKey& a, const ListKey& b) const { return a < b; }
  };

  enum class Slot : std::uint32_t { none = UINT32_MAX };

  // The tickets that one post would replace form a doubly linked list.
  struct Ticket {
    PostId id{};
    Slot* first = nullptr;  // Of its list.
    Slot previous = Slot::none;
    Slot next = Slot::none;
    std::uint64_t sequence = 0;
  };

  static Slot slot_of(PostId id);
  Ticket& ticket(Slot slot) { return tickets_[static_cast<std::size_t>(slot)]; }
  [[nodiscard]] std::size_t valid_count() const { return tickets_.size() - free_.size(); }
  [[nodiscard]] bool valid(PostId id) const;
  Slot& list_for(std::string_view name, const Post& options);
  PostId issue(Slot& first);
  void revoke(Slot slot);
  void erase_invalid(std::vector<Letter>& letters) const;

  mutable std::mutex mutex_;
  std::vector<Letter> letters_;
  std::vector<Ticket> tickets_;
  std::vector<Slot> free_;
  using Lists = std::map<std::tuple<std::optional<Duration>, Source, std::string>, Slot, ListOrder>;
  Lists lists_;
  std::vector<Lists::node_type> spare_lists_;
  std::uint64_t posts_ = 0;
  std::int64_t refused_ = 0;
  bool closed_ = false;
  std::atomic<bool> has_news_ = false;
};

}  // namespace tactus
