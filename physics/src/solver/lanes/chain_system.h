#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/shapes/wide_tree.h"
#include "physics/src/solver/chain_row.h"
#include "physics/src/solver/lanes/skyline.h"

namespace tactus::sim::TACTUS_LANES {

/// The linear system of those rows of a chain that have a side: which impulses change their speeds by given amounts.
/// For rows in the order of a chain it is a narrow band.
class ChainSystem {
 public:
  /// `rows` must stay where they are while the system is used. It takes bodies to turn `agility`² times as easily as
  /// they do.
  TACTUS_FLATTEN void factor(std::span<ChainRow> rows, const SolverBodies& bodies, bool closed, float agility = 1) {
    find_blocks(rows, bodies.states.size());
    grow_to(jacobians_, block_count_);
    grow_to(impulses_, block_count_);
    factors_.clear();
    for (std::uint32_t i = 0; i < block_count_; ++i) add_to_factors(i, bodies, closed, agility);
  }

  /// Finds the impulses that make up each row's `shortfall(row, speed)`, given its speed among `changes`.
  template <class Shortfall>
  void solve(const std::vector<Change>& changes, const Shortfall& shortfall) {
    for (std::uint32_t i = 0; i < block_count_; ++i) {
      const Block& block = blocks_[i];
      const Change a = changes[block.a], b = changes[block.b];
      impulses_[i] = {};
      block.for_each([&](const ChainRow& row, int k) { impulses_[i][k] = shortfall(row, row.speed(a, b)); });
    }
    factors_.solve(impulses_);
  }

  /// Calls `visit(row, impulse)` with what `solve` found.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::uint32_t i = 0; i < block_count_; ++i)
      blocks_[i].for_each([&](const ChainRow& row, int k) { visit(row, impulses_[i][k]); });
  }

  /// Pushes the bodies along each row by `taken(row, impulse)`, given what `solve` found.
  template <class Taken>
  void push(const SolverBodies& bodies, std::vector<Change>& changes, const Taken& taken) const {
    for (std::uint32_t i = 0; i < block_count_; ++i) {
      const Block& block = blocks_[i];
      RowPush sum;
      block.for_each([&](ChainRow& row, int k) { sum.add(row, taken(row, impulses_[i][k])); });
      sum.apply(block.a, block.b, bodies, changes);
    }
  }

  /// Of the bodies that its rows push, once each.
  [[nodiscard]] std::span<const std::uint32_t> slots() const { return {slots_.data(), slot_count_}; }

 private:
  // Up to three rows that follow each other and join the same bodies. They make one row of tiles.
  struct Block {
    std::uint32_t a = 0, b = 0;
    std::uint32_t first = 0;  // The earliest block that shares a body with it.
    std::uint32_t count = 0;
    std::array<ChainRow*, 3> rows{};

    template <class Visit>
    void for_each(const Visit& visit) const {
      visit(*rows[0], 0);
      if (count > 1) visit(*rows[1], 1);
      if (count > 2) visit(*rows[2], 2);
    }
  };

  struct alignas(32) Jacobian {
    Tile linear, angular_a, angular_b;
  };

  void find_blocks(std::span<ChainRow> rows, std::size_t all_slots) {
    for (const std::uint32_t slot : slots()) first_blocks_[slot] = none;
    if (first_blocks_.size() < all_slots) first_blocks_.resize(all_slots, none);
    grow_to(blocks_, rows.size());
    grow_to(slots_, all_slots);
    std::uint32_t blocks = 0, slots = 0;
    const auto first_block_of = [&](std::uint32_t slot) {
      if (slot == 0) return blocks;
      if (first_blocks_[slot] == none) first_blocks_[slots_[slots++] = slot] = blocks;
      return first_blocks_[slot];
    };
    for (auto row = rows.begin(); row != rows.end();) {
      if (row->side == 0) {
        ++row;
        continue;
      }
      Block& block = blocks_[blocks];
      const std::uint32_t a = block.a = row->a, b = block.b = row->b;
      block.first = first_block_of(a);
      block.first = std::min(block.first, first_block_of(b));
      std::uint32_t count = 0;
      for (; row != rows.end() && count < 3 && row->a == a && row->b == b; ++row) {
        if (row->side != 0) block.rows[count++] = &*row;
      }
      block.count = count;
      ++blocks;
    }
    block_count_ = blocks;
    slot_count_ = slots;
  }

  void add_to_factors(std::uint32_t index, const SolverBodies& bodies, bool closed, float agility) {
    static constexpr ChainRow unused;
    const Block& block = blocks_[index];
    const ChainRow &x = *block.rows[0], &y = block.count > 1 ? *block.rows[1] : unused,
                   &z = block.count > 2 ? *block.rows[2] : unused;
    Jacobian& own = jacobians_[index];
    own.linear = tile_of_rows(x.linear, y.linear, z.linear);
    own.angular_a = tile_of_rows(x.angular_a * agility, y.angular_a * agility, z.angular_a * agility);
    own.angular_b = tile_of_rows(x.angular_b * agility, y.angular_b * agility, z.angular_b * agility);
    const Tile on_a = scaled(own.linear, unpacked(bodies.states[block.a].inverse_mass())),
               on_b = scaled(own.linear, unpacked(bodies.states[block.b].inverse_mass()));
    const auto coupling = [&](std::uint32_t column) {
      const Block& other = blocks_[column];
      const Jacobian& theirs = jacobians_[column];
      Tile sum;
      if (block.a == other.a) sum = outer(on_a, theirs.linear) + outer(own.angular_a, theirs.angular_a);
      if (block.a == other.b) sum = sum - (outer(on_a, theirs.linear) + outer(own.angular_a, theirs.angular_b));
      if (block.b == other.a) sum = sum - (outer(on_b, theirs.linear) + outer(own.angular_b, theirs.angular_a));
      if (block.b == other.b && block.b != 0)
        sum = sum + (outer(on_b, theirs.linear) + outer(own.angular_b, theirs.angular_b));
      return sum;
    };
    const Tile rigid =
        outer(on_a + on_b, own.linear) + outer(own.angular_a, own.angular_a) + outer(own.angular_b, own.angular_b);
    const glm::dvec3 responses(rigid.x[0], rigid.y[1], rigid.z[2]);
    const Tile yielding{Column{responses.x * x.give(closed) + x.softness, 0, 0},
                        Column{0, responses.y * y.give(closed) + y.softness, 0},
                        Column{0, 0, responses.z * z.give(closed) + z.softness}};
    factors_.add_row(block.first, coupling, rigid + yielding, 1e-10 * responses);
  }

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> slots_;
  std::uint32_t block_count_ = 0, slot_count_ = 0;
  std::vector<std::uint32_t> first_blocks_;  // By slot.
  std::vector<Jacobian> jacobians_;
  std::vector<glm::dvec3> impulses_;  // By block.
  Skyline factors_;
};

}  // namespace tactus::sim::TACTUS_LANES
