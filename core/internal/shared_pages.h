#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

// Snapshots that cost what has changed. An array is saved as immutable pages, and a snapshot shares with the one before
// it every page that nothing has written to since: a persistent radix tree of two levels.
namespace tactus {

inline constexpr std::uint32_t items_in_page = 32;

constexpr std::uint32_t pages_for(std::uint32_t items) { return (items + items_in_page - 1) / items_in_page; }

/// Which pages of a live array may differ from the snapshot that it was last saved to or restored from.
class ChangedPages {
 public:
  void mark_item(std::uint32_t item) { mark(item / items_in_page); }
  void mark(std::uint32_t page) {
    if (page >= marked_.size()) [[unlikely]]
      marked_.resize(page + std::size_t{1});
    if (marked_[page] != 0) return;
    marked_[page] = 1;
    pages_.push_back(page);
  }

  /// Each once. It grows with `mark`.
  [[nodiscard]] const std::vector<std::uint32_t>& pages() const { return pages_; }
  void clear() {
    for (const std::uint32_t page : pages_) marked_[page] = 0;
    pages_.clear();
  }

  /// Calls `visit(item)` for the items below `end` on the marked pages.
  template <class Visit>
  void for_each_item(std::uint32_t end, const Visit& visit) const {
    // NOLINTNEXTLINE(modernize-loop-convert): `visit` may mark more
    for (std::size_t at = 0; at < pages_.size(); ++at) {
      const std::uint32_t first = pages_[at] * items_in_page;
      for (std::uint32_t item = first; item < std::min(first + items_in_page, end); ++item) visit(item);
    }
  }

 private:
  std::vector<std::uint8_t> marked_;
  std::vector<std::uint32_t> pages_;
};

/// Each should be one allocation: with one for each of its lists, half of a snapshot's time goes to the allocator.
template <class Page>
struct SizedPage {
  std::shared_ptr<const Page> content;
  std::size_t bytes = 0;
};

/// An array that is cheap to copy. A `Page` stands for `items_in_page` items.
template <class Page>
class SharedPages {
 public:
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Page& page(std::uint32_t index) const { return *find(index); }
  [[nodiscard]] const Page& page_of(std::uint32_t item) const { return page(item / items_in_page); }

  /// Goes to `size` items, and makes the pages that are new or `changed` anew, as `make(first_item, end_item)`
  /// returns them. No copy of it sees that.
  template <class Make>
  void update(std::uint32_t size, ChangedPages& changed, const Make& make) {
    mark_resized(size, changed);
    size_ = size;
    books_.resize((pages_for(size) + pages_in_book - 1) / pages_in_book);
    for (const std::uint32_t index : changed.pages()) {
      if (index / pages_in_book >= books_.size()) continue;
      std::shared_ptr<Book>& book = books_[index / pages_in_book];
      if (book.use_count() != 1) book = book ? std::make_shared<Book>(*book) : std::make_shared<Book>();
      SizedPage<Page>& page = book->pages[index % pages_in_book];
      book->bytes -= std::exchange(page, {}).bytes;
      if (index >= pages_for(size)) continue;
      page = make(index * items_in_page, std::min((index + 1) * items_in_page, size));
      book->bytes += page.bytes;
    }
    changed.clear();
  }
  /// It makes the pages in order.
  template <class Make>
  static SharedPages of(std::uint32_t size, const Make& make) {
    SharedPages pages;
    ChangedPages none;
    pages.update(size, none, make);
    return pages;
  }

  /// Marks the pages on which a live array of `live_size` items, last in step with `base`, may differ from this.
  void mark_differences(const SharedPages& base, std::uint32_t live_size, ChangedPages& changed) const {
    mark_resized(live_size, changed);
    for_each_unshared(base, [&](std::uint32_t index) { changed.mark(index); });
  }

  /// The memory that it does not share with `other`.
  [[nodiscard]] std::size_t bytes_beside(const SharedPages& other) const {
    std::size_t bytes = books_.size() * sizeof(books_[0]);
    for (std::size_t book = 0; book < books_.size(); ++book) {
      if (book >= other.books_.size()) {
        bytes += sizeof(Book) + books_[book]->bytes;
      } else if (books_[book] != other.books_[book]) {
        bytes += sizeof(Book);
        for (std::size_t at = 0; at < pages_in_book; ++at) {
          const SizedPage<Page>& own = books_[book]->pages[at];
          if (own.content != other.books_[book]->pages[at].content) bytes += own.bytes;
        }
      }
    }
    return bytes;
  }

 private:
  static constexpr std::uint32_t pages_in_book = 32;

  struct Book {
    std::array<SizedPage<Page>, pages_in_book> pages;
    std::size_t bytes = 0;
  };

  [[nodiscard]] const Page* find(std::uint32_t index) const {
    return index < pages_for(size_) ? books_[index / pages_in_book]->pages[index % pages_in_book].content.get()
                                    : nullptr;
  }

  void mark_resized(std::uint32_t size, ChangedPages& changed) const {
    if (size == size_) return;
    const auto [low, high] = std::minmax(size, size_);
    for (std::uint32_t index = low / items_in_page; index < pages_for(high); ++index) changed.mark(index);
  }

  template <class Visit>
  void for_each_unshared(const SharedPages& other, const Visit& visit) const {
    for (std::uint32_t book = 0; book < books_.size(); ++book) {
      if (book < other.books_.size() && books_[book] == other.books_[book]) continue;
      for (std::uint32_t index = book * pages_in_book; index < (book + 1) * pages_in_book; ++index) {
        if (find(index) != nullptr && find(index) != other.find(index)) visit(index);
      }
    }
  }

  std::vector<std::shared_ptr<Book>> books_;  // Written only while one is held nowhere else.
  std::uint32_t size_ = 0;
};

/// SharedPages of plain items. A page is known by its first.
template <class Item>
class SharedArray {
 public:
  [[nodiscard]] std::uint32_t size() const { return pages_.size(); }
  const Item& operator[](std::uint32_t item) const { return (&pages_.page_of(item))[item % items_in_page]; }

  /// Takes what is new or `changed` from `item_at(index)`.
  template <class ItemAt>
  void update(std::uint32_t size, ChangedPages& changed, const ItemAt& item_at) {
    pages_.update(size, changed, [&](std::uint32_t first, std::uint32_t end) {
      // NOLINTNEXTLINE(modernize-avoid-c-arrays): one allocation
      const auto items = std::make_shared<Item[]>(end - first);
      std::size_t bytes = (end - first) * sizeof(Item);
      for (std::uint32_t item = first; item < end; ++item) {
        const Item& copy = items[item - first] = item_at(item);
        if constexpr (requires { copy.bytes_elsewhere(); }) bytes += copy.bytes_elsewhere();
      }
      return SizedPage<Item>{{items, items.get()}, bytes};
    });
  }
  template <class ItemAt>
  static SharedArray of(std::uint32_t size, const ItemAt& item_at) {
    SharedArray array;
    ChangedPages none;
    array.update(size, none, item_at);
    return array;
  }

  void mark_differences(const SharedArray& base, std::uint32_t live_size, ChangedPages& changed) const {
    pages_.mark_differences(base.pages_, live_size, changed);
  }
  [[nodiscard]] std::size_t bytes_beside(const SharedArray& other) const { return pages_.bytes_beside(other.pages_); }

 private:
  SharedPages<Item> pages_;
};

}  // namespace tactus
