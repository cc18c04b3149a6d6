#include "client/platform/buttons.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace gridfire {
namespace {

TEST(Buttons, KeepEveryNameThatTheFirstReleaseStored) {
  std::istringstream names(
      "A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T|U|V|W|X|Y|Z|1|2|3|4|5|6|7|8|9|0|[|]|;|,|.|/|\\|=|-|'|`|Enter|"
      "Up|Down|Left|Right|Esc|Space|Tab|Shift|Ctrl|Alt|Backspace|Delete|Insert|Home|End|Page up|Page down|"
      "F1|F2|F3|F4|F5|F6|F7|F8|F9|F10|F11|F12|Num 0|Num 1|Num 2|Num 3|Num 4|Num 5|Num 6|Num 7|Num 8|Num 9|"
      "Left click|Right click|Middle click|Mouse 4|Mouse 5|Wheel up|Wheel down|Pad A|Pad B|Pad X|Pad Y|"
      "Pad LB|Pad RB|Pad LT|Pad RT|Pad Back|Pad Start|Pad L3|Pad R3|Pad up|Pad down|Pad left|Pad right|"
      "Stick up|Stick down|Stick left|Stick right");
  for (std::string name; std::getline(names, name, '|');) EXPECT_TRUE(Button::named(name)) << name;
}

TEST(Buttons, KnowTheirDevice) {
  for (const Button key : {Button("A"), Button("Page up"), Button("Num 9")})
    EXPECT_TRUE(key.on_keyboard() && !key.on_gamepad());
  for (const Button other : {Button(), Button("Left click"), Button("Wheel down")})
    EXPECT_FALSE(other.on_keyboard() || other.on_gamepad());
  for (const Button pad : {Button("Pad A"), Button("Stick right")}) EXPECT_TRUE(pad.on_gamepad() && !pad.on_keyboard());
}

}  // namespace
}  // namespace gridfire
