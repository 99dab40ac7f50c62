#include <tactus/core/error.h>
#include <tactus/core/state.h>

namespace tactus {

void detail::fail_variant_index(std::string_view name, std::size_t index) {
  fail("the saved variant ", in_quotes(name), " holds alternative ", index, ", which its type does not have");
}

void StateDispatch::visit(State& s, std::string_view name, Pose& value) {
  s.group(name, [&] {
    s("position", value.position);
    s("rotation", value.rotation);
  });
}

void StateDispatch::visit(State& s, std::string_view name, Transform& value) {
  s.group(name, [&] {
    s("position", value.position);
    s("rotation", value.rotation);
    s("scale", value.scale);
  });
}

void StateDispatch::visit(State& s, std::string_view name, Bounds& value) {
  s.group(name, [&] {
    s("min", value.min);
    s("max", value.max);
  });
}

void StateDispatch::visit(State& s, std::string_view name, Ray& value) {
  s.group(name, [&] {
    s("origin", value.origin);
    s("direction", value.direction);
  });
}

void StateDispatch::visit(State& s, std::string_view name, std::vector<bool>& value) {
  s.begin(name, Group::list);
  std::size_t count = value.size();
  s.length(count);
  value.resize(count);
  gathered(s, value.begin(), count);
  s.end();
}

void StateDispatch::visit(State& s, std::string_view name, std::monostate& /*value*/) {
  s.group(name, [] {});
}

}  // namespace tactus
