#include "runner/src/feed/mailbox.h"

#include <tactus/core/error.h>

#include <bit>

namespace tactus {
namespace {

// An id is the post's number above its ticket's slot, so ids keep the order of posting.
constexpr unsigned ticket_slot_bits = std::bit_width(Poster::capacity);

}  // namespace

PostId Poster::send(EventData event, const Post& options) const {
  if (options.source < Source::app) fail("a post's source must be Source::app or one made with sender()");
  return mailbox_->post(std::move(event), options);
}

bool Poster::cancel(PostId event) const { return mailbox_->cancel(event); }

namespace detail {

PostId Mailbox::post(EventData event, const Post& options) {
  const std::lock_guard lock(mutex_);
  if (closed_) return {};
  has_news_.store(true, std::memory_order_relaxed);
  Slot& first = list_for(event.name, options);
  // A packet that has been overtaken is replaced by the one that is here already.
  if (options.replace && options.time && options.sequence) {
    for (Slot slot = first; slot != Slot::none; slot = ticket(slot).next) {
      if (ticket(slot).sequence > *options.sequence) return {};
    }
  }
  while (options.replace && first != Slot::none) revoke(first);
  if (valid_count() >= Poster::capacity) {
    ++refused_;
    return {};
  }
  if (worth_sweeping(letters_.size(), valid_count())) erase_invalid(letters_);
  const PostId id = issue(first);
  ticket(slot_of(id)).sequence = options.sequence.value_or(0);
  letters_.push_back(
      {{options.time.value_or(Duration::zero()), options.source, options.sequence.value_or(posts_), std::move(event)},
       id,
       options.time.has_value(),
       options.replace});
  return id;
}

bool Mailbox::cancel(PostId id) {
  const std::lock_guard lock(mutex_);
  if (!valid(id)) return false;
  revoke(slot_of(id));
  return true;
}

void Mailbox::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

std::uint64_t Mailbox::take_sequence() {
  const std::lock_guard lock(mutex_);
  return ++posts_;
}

Mailbox::Tally Mailbox::drain(std::vector<Letter>& empty) {
  const std::lock_guard lock(mutex_);
  has_news_.store(false, std::memory_order_relaxed);
  letters_.swap(empty);
  return {valid_count(), std::exchange(refused_, 0)};
}

void Mailbox::drop_invalid(std::vector<Letter>& letters) const {
  const std::lock_guard lock(mutex_);
  erase_invalid(letters);
}

void Mailbox::claim(std::vector<Letter>& letters) {
  if (letters.empty()) return;
  const std::lock_guard lock(mutex_);
  erase_invalid(letters);
  for (const Letter& letter : letters) revoke(slot_of(letter.id));
}

Mailbox::Slot Mailbox::slot_of(PostId id) {
  return static_cast<Slot>(static_cast<std::uint64_t>(id) & ((1U << ticket_slot_bits) - 1));
}

bool Mailbox::valid(PostId id) const {
  const auto index = static_cast<std::size_t>(slot_of(id));
  return id != PostId{} && index < tickets_.size() && tickets_[index].id == id;
}

Mailbox::Slot& Mailbox::list_for(std::string_view name, const Post& options) {
  const ListKey key(options.time, options.source, name);
  if (const auto known = lists_.find(key); known != lists_.end()) return known->second;
  // Empty lists stay a while, and are then used again, so that what is posted every frame allocates nothing.
  constexpr std::size_t most_spare = 16;
  if (lists_.size() > 2 * valid_count() + most_spare) {
    for (auto list = lists_.begin(); list != lists_.end();) {
      const auto at = list++;
      if (at->second != Slot::none) continue;
      Lists::node_type spare = lists_.extract(at);
      if (spare_lists_.size() < 16 * most_spare) spare_lists_.push_back(std::move(spare));
    }
  }
  if (spare_lists_.empty()) return lists_.emplace(key, Slot::none).first->second;
  Lists::node_type list = std::move(spare_lists_.back());
  spare_lists_.pop_back();
  list.key() = key;
  return lists_.insert(std::move(list)).position->second;
}

PostId Mailbox::issue(Slot& first) {
  if (free_.empty()) {
    free_.push_back(static_cast<Slot>(tickets_.size()));
    tickets_.emplace_back();
  }
  const Slot slot = free_.back();
  free_.pop_back();
  const PostId id{++posts_ << ticket_slot_bits | static_cast<std::uint64_t>(slot)};
  ticket(slot) = {id, &first, Slot::none, first};
  if (first != Slot::none) ticket(first).previous = slot;
  first = slot;
  return id;
}

void Mailbox::revoke(Slot slot) {
  const Ticket gone = std::exchange(ticket(slot), {});
  (gone.previous == Slot::none ? *gone.first : ticket(gone.previous).next) = gone.next;
  if (gone.next != Slot::none) ticket(gone.next).previous = gone.previous;
  free_.push_back(slot);
}

void Mailbox::erase_invalid(std::vector<Letter>& letters) const {
  std::erase_if(letters, [&](const Letter& letter) { return !valid(letter.id); });
}

}  // namespace detail
}  // namespace tactus
