#include <tactus/core/error.h>
#include <tactus/scene/key.h>

#include <array>
#include <string>

namespace tactus {
namespace {

// The names of keys with consecutive numbers.
struct NameRun {
  Key first;
  std::string_view names;
};

constexpr std::array name_runs{
    NameRun{Key::space, "space"},
    NameRun{Key::apostrophe, "apostrophe"},
    NameRun{Key::comma,
            "comma minus period slash digit_0 digit_1 digit_2 digit_3 digit_4 digit_5 digit_6 digit_7 "
            "digit_8 digit_9"},
    NameRun{Key::semicolon, "semicolon"},
    NameRun{Key::equal, "equal"},
    NameRun{Key::a, "a b c d e f g h i j k l m n o p q r s t u v w x y z left_bracket backslash right_bracket"},
    NameRun{Key::grave, "grave"},
    NameRun{Key::escape, "escape enter tab backspace insert del right left down up page_up page_down home end"},
    NameRun{Key::caps_lock, "caps_lock scroll_lock num_lock print_screen pause"},
    NameRun{Key::f1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    NameRun{Key::keypad_0,
            "keypad_0 keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 "
            "keypad_decimal keypad_divide keypad_multiply keypad_subtract keypad_add keypad_enter "
            "keypad_equal"},
    NameRun{Key::left_shift,
            "left_shift left_control left_alt left_super right_shift right_control right_alt right_super "
            "menu"},
    NameRun{Key::mouse_left, "mouse_left mouse_right mouse_middle mouse_back mouse_forward"},
    NameRun{Key::pad_a,
            "pad_a pad_b pad_x pad_y pad_left_bumper pad_right_bumper pad_back pad_start pad_guide "
            "pad_left_stick pad_right_stick pad_up pad_right pad_down pad_left"},
};

constexpr int buttons_per_pad = 16;

struct NamedKey {
  Key key;
  std::string_view name;
};

template <class Match>
std::optional<NamedKey> find_key(const Match& match) {
  for (const NameRun& run : name_runs) {
    int number = static_cast<int>(run.first);
    for (std::size_t start = 0; start < run.names.size(); ++number) {
      const NamedKey named{static_cast<Key>(number), run.names.substr(start, run.names.find(' ', start) - start)};
      if (match(named)) return named;
      start += named.name.size() + 1;
    }
  }
  return std::nullopt;
}

}  // namespace

Key on_pad(Key button, Pad pad) {
  if (button < Key::pad_a || button > Key::pad_left) fail("on_pad: ", key_name(button), " is not a gamepad button");
  return static_cast<Key>(static_cast<int>(button) + buttons_per_pad * static_cast<int>(pad));
}

std::string_view key_name(Key key) {
  const auto found = find_key([&](const NamedKey& named) { return named.key == key; });
  return found ? found->name : std::string_view();
}

std::optional<Key> key_named(std::string_view name) {
  std::string wanted;
  for (const char letter : name)
    wanted += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  if (wanted.size() == 1 && wanted[0] >= '0' && wanted[0] <= '9') wanted.insert(0, "digit_");
  if (wanted == "delete") wanted = "del";
  const auto found = find_key([&](const NamedKey& named) { return named.name == wanted; });
  return found ? std::optional(found->key) : std::nullopt;
}

}  // namespace tactus
