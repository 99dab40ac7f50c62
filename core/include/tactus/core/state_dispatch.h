#pragma once

// How State takes each kind of value apart. It is the second half of state.h, which includes it; nothing here is API.

#include <tactus/core/state_numbers.h>

/// @cond
namespace tactus {
namespace detail {

template <class T>
concept HasStateMember = requires(T& value, State& visitor) {
  value.state(visitor);
};
template <class T>
concept Keyed = requires {
  typename T::key_type;
};
template <class T>
concept Mapping = requires {
  typename T::mapped_type;
};
template <class T>
concept Unordered = requires {
  typename T::hasher;
};
template <class T>
concept Iterable = requires(T& value) {
  std::begin(value);
  std::size(value);
};
template <class T>
using IteratorOf = decltype(std::begin(std::declval<T&>()));
template <class T>
concept PlainArray =
    std::contiguous_iterator<IteratorOf<T>> && Plain<std::remove_reference_t<std::iter_reference_t<IteratorOf<T>>>>;
template <class T>
concept PlainSequence = std::forward_iterator<IteratorOf<T>> && Plain<std::iter_value_t<IteratorOf<T>>> &&
    std::is_assignable_v<std::iter_reference_t<IteratorOf<T>>, std::iter_value_t<IteratorOf<T>>> &&
    (sizeof(std::iter_value_t<IteratorOf<T>>) <= 128);
template <class T>
concept Resizable = requires(T& value) {
  value.clear();
  value.emplace_back();
};
template <class T>
concept Adaptor = requires {
  typename T::container_type;
};
template <class T>
concept TupleLike = requires {
  std::tuple_size<T>::value;
};
template <class T>
inline constexpr bool unsupported = false;

template <class T>
void call_state_function(State& visitor, T& value) {
  state(visitor, value);
}

[[noreturn]] void fail_variant_index(std::string_view name, std::size_t index);

}  // namespace detail

struct StateDispatch {
  using Group = State::Group;

  template <class Wide, class T>
  static void widened(State& s, std::string_view name, T& value) {
    auto wide = static_cast<Wide>(static_cast<detail::Whole<T>>(value));  // NOLINT(bugprone-signed-char-misuse)
    s.field(name, wide);
    if (!s.restoring()) return;
    if (static_cast<Wide>(static_cast<detail::Whole<T>>(wide)) != wide) s.too_narrow();
    value = static_cast<T>(wide);
  }

  // The next three are for Tactus's own state.
  template <detail::Plain T>
  static void packed(State& s, std::string_view name, T& value) {
    if (!s.packed(name, detail::run_of(std::span(&value, 1)))) s(name, value);
  }

  static void will_hold(State& s, std::size_t count, std::size_t bytes_each) { s.will_hold(count, bytes_each); }

  // `visit(count)` names the fields of each element in a group of its own.
  template <class Visit>
  static void list(State& s, std::string_view name, std::size_t count, const Visit& visit) {
    s.begin(name, Group::list);
    s.length(count);
    visit(count);
    s.end();
  }

  template <class Rep, class Period>
  static void visit(State& s, std::string_view name, std::chrono::duration<Rep, Period>& value) {
    Rep count = value.count();
    s(name, count);
    if (s.restoring()) value = std::chrono::duration<Rep, Period>(count);
  }

  template <glm::length_t Length, class T, glm::qualifier Q>
  static void visit(State& s, std::string_view name, glm::vec<Length, T, Q>& value) {
    s.begin(name, Group::tuple);
    for (glm::length_t i = 0; i < Length; ++i) s(std::string_view("xyzw").substr(i, 1), value[i]);
    s.end();
  }

  template <class T, glm::qualifier Q>
  static void visit(State& s, std::string_view name, glm::qua<T, Q>& value) {
    s.begin(name, Group::tuple);
    s("x", value.x);
    s("y", value.y);
    s("z", value.z);
    s("w", value.w);
    s.end();
  }

  template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Q>
  static void visit(State& s, std::string_view name, glm::mat<Columns, Rows, T, Q>& value) {
    s.begin(name, Group::list);
    for (glm::length_t i = 0; i < Columns; ++i) s({}, value[i]);
    s.end();
  }

  template <class Kind>
  static void visit(State& s, std::string_view name, Id<Kind>& value) {
    if constexpr (std::is_same_v<Id<Kind>, NodeId>) s.node_follows();
    if constexpr (std::is_same_v<Id<Kind>, BodyId>) s.body_follows();
    s.begin(name, Group::tuple);
    s("index", value.index);
    s("generation", value.generation);
    s.end();
  }

  static void visit(State& s, std::string_view name, Pose& value);
  static void visit(State& s, std::string_view name, Transform& value);
  static void visit(State& s, std::string_view name, Bounds& value);
  static void visit(State& s, std::string_view name, Ray& value);
  static void visit(State& s, std::string_view name, std::vector<bool>& value);
  static void visit(State& s, std::string_view name, std::monostate& value);

  template <class T>
  static void visit(State& s, std::string_view name, std::optional<T>& value) {
    s.begin(name, Group::optional);
    std::size_t count = value ? 1 : 0;
    s.length(count);
    if (count == 0) {
      value.reset();
    } else {
      if (!value) value = T{};
      s({}, *value);
    }
    s.end();
  }

  template <class... Ts>
  static void visit(State& s, std::string_view name, std::variant<Ts...>& value) {
    s.begin(name, Group::object);
    std::size_t index = value.index();
    s("index", index);
    if (index != value.index()) emplace_alternative<0>(name, value, index);
    std::visit([&](auto& held) { s("value", held); }, value);
    s.end();
  }

  template <std::size_t I, class Variant>
  static void emplace_alternative(std::string_view name, Variant& value, std::size_t index) {
    if constexpr (I == std::variant_size_v<Variant>) {
      detail::fail_variant_index(name, index);
    } else if (index == I) {
      value.template emplace<I>();
    } else {
      emplace_alternative<I + 1>(name, value, index);
    }
  }

  template <class T>
  static void visit(State& s, std::string_view name, T& value) {
    if constexpr (std::is_const_v<T>) {
      static_assert(detail::unsupported<T>, "State cannot restore a const value: leave it out, or drop the const");
    } else if constexpr (requires { s.field(name, value); }) {
      s.field(name, value);
    } else if constexpr (std::is_enum_v<T>) {
      widened<std::int64_t>(s, name, value);
    } else if constexpr (std::is_integral_v<T>) {
      widened<std::conditional_t<std::is_signed_v<detail::Whole<T>>, std::int64_t, std::uint64_t>>(s, name, value);
    } else if constexpr (detail::HasStateMember<T>) {
      s.group(name, [&] { value.state(s); });
    } else if constexpr (detail::HasStateFunction<T>) {
      s.group(name, [&] { detail::call_state_function(s, value); });
    } else if constexpr (detail::Adaptor<T>) {
      struct Opened : T {
        static typename T::container_type& of(T& adaptor) { return adaptor.*&Opened::c; }
      };
      s(name, Opened::of(value));
    } else {
      s.begin(name, Group::list);
      elements(s, value);
      s.end();
    }
  }

  template <class T>
  static void elements(State& s, T& value) {
    if constexpr (detail::Keyed<T>) {
      std::size_t count = value.size();
      s.length(count);
      s.restoring() ? restore_keyed(s, value, count) : read_keyed(s, value);
    } else if constexpr (detail::Resizable<T>) {
      std::size_t count = value.size();
      s.length(count);
      if (s.restoring()) {
        s.will_hold(count, sizeof(typename T::value_type));
        value.resize(count);
      }
      sequence(s, value);
    } else if constexpr (detail::Iterable<T>) {
      sequence(s, value);
    } else if constexpr (detail::TupleLike<T>) {
      std::apply([&](auto&... part) { (s({}, part), ...); }, value);
    } else {
      static_assert(detail::unsupported<T>, "State does not know this type: give it `void state(tactus::State&)`");
    }
  }

  template <class T>
  static void sequence(State& s, T& value) {
    if constexpr (detail::PlainArray<T>) {
      in_runs(s, std::span(std::begin(value), static_cast<std::size_t>(std::size(value))));
    } else {
      if constexpr (detail::PlainSequence<T>) {
        if (std::size(value) >= 32) return gathered(s, std::begin(value), std::size(value));
      }
      for (auto& element : value) s({}, element);
    }
  }

  // Runs are short, so that a visitor that looks for one element declines only a few.
  template <class T>
  static void in_runs(State& s, std::span<T> rest) {
    constexpr std::size_t most = std::max<std::size_t>(16384 / sizeof(T), 1);
    while (!rest.empty()) {
      const std::span<T> run = rest.first(std::min(rest.size(), most));
      if (!s.numbers(detail::run_of(run))) {
        for (T& element : run) s({}, element);
      }
      rest = rest.subspan(run.size());
    }
  }

  // For elements that do not lie side by side, such as a deque's.
  template <class Iterator>
  static void gathered(State& s, Iterator next, std::size_t count) {
    using Element = std::iter_value_t<Iterator>;
    std::array<Element, 4096 / sizeof(Element)> buffer;
    while (count > 0) {
      const std::span<Element> run(buffer.data(), std::min(count, buffer.size()));
      const Iterator first = next;
      std::advance(next, run.size());
      std::copy(first, next, run.data());
      in_runs(s, run);
      if (s.restoring()) std::copy(run.data(), run.data() + run.size(), first);
      count -= run.size();
    }
  }

  template <class Key, class Value>
  static void entry(State& s, Key& key, Value& value) {
    s.begin({}, Group::tuple);
    s("key", key);
    s("value", value);
    s.end();
  }

  template <class T>
  static void restore_keyed(State& s, T& container, std::size_t count) {
    s.will_hold(count, sizeof(typename T::value_type) + 4 * sizeof(void*));
    container.clear();
    for (std::size_t i = 0; i < count; ++i) {
      typename T::key_type key{};
      if constexpr (detail::Mapping<T>) {
        typename T::mapped_type value{};
        entry(s, key, value);
        container.emplace(std::move(key), std::move(value));
      } else {
        s({}, key);
        container.insert(std::move(key));
      }
    }
  }

  template <class T>
  static void read_keyed(State& s, T& container) {
    const auto key_of = [](const auto& element) -> const typename T::key_type& {
      if constexpr (detail::Mapping<T>) {
        return element.first;
      } else {
        return element;
      }
    };
    const auto read = [&](auto& element) {
      auto& key = const_cast<typename T::key_type&>(key_of(element));  // Only a restore writes.
      if constexpr (detail::Mapping<T>) {
        entry(s, key, element.second);
      } else {
        s({}, key);
      }
    };
    if constexpr (detail::Unordered<T>) {
      std::vector<decltype(&*container.begin())> sorted;
      sorted.reserve(container.size());
      for (auto& element : container) sorted.push_back(&element);
      std::stable_sort(sorted.begin(), sorted.end(), [&](auto* a, auto* b) { return key_of(*a) < key_of(*b); });
      for (auto* element : sorted) read(*element);
    } else {
      for (auto& element : container) read(element);
    }
  }
};

template <class T>
void State::operator()(std::string_view name, T& value) {
  StateDispatch::visit(*this, name, value);
}

}  // namespace tactus
/// @endcond
