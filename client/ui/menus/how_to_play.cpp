#include "client/ui/menus/how_to_play.hpp"

#include <array>

#include "client/ui/widgets/info_card.hpp"

namespace gridfire {
namespace {

struct Lesson {
  std::string_view sprite;
  std::string_view title;
  std::string_view text;  ///< `KeyNames::fill_in` puts the controls in.
};

constexpr auto lessons = std::to_array<Lesson>({
    {"crosshair", "Run and shoot",
     "Move with {move}, aim with {aim}, and fire with {fire}. Walls stop bullets and hide rivals."},
    {"perk/springs", "Hop",
     "{hop} hops over two tiles of water, and gets you out of a corner. It needs a moment to come back."},
    {"ammo", "Weapons",
     "Walk over one to take it. You carry two and the pistol, which never runs dry. {next_weapon} changes, and {drop} "
     "drops."},
    {"ability/grenade", "Your ability",
     "{ability} uses it, and then it recharges. Choose one in the lobby, under You."},
    {"ui/star", "Perks", "In co-op, each wave or map offers three cards. Perks stack, and the best runs combine them."},
    {"health", "Stay together",
     "A fallen friend crawls. Stand beside them until they are up. The party loses when all are down."},
    {"ui/ping", "Point and wave", "{ping} shows your side the place that you aim at. {emote} opens a wheel of emotes."},
    {"ui/trophy", "An evening",
     "Every match gives points: five to the winners, and up to five for your score. {scores} shows the scores."},
});

}  // namespace

bool draw_how_to_play(Gui& gui, const KeyNames& keys) {
  Canvas& canvas = gui.canvas;
  constexpr float pitch = 104;
  const std::size_t columns = canvas.narrow() ? 1 : 2;
  const std::size_t rows = (lessons.size() + columns - 1) / columns;
  Box box = gui.dialog("How to play", 960, 152 + pitch * as_float(rows));
  const bool done = gui.button(box.cut_bottom(44).cut_left(140), "Back", Emphasis::primary) || gui.cancelled();
  Box line;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    if (i % columns == 0) line = box.cut_top(pitch - 8, 8);
    const Vec2 picture =
        draw_info_card(canvas, line.column(i % columns, columns, 8), lessons[i].title, keys.fill_in(lessons[i].text));
    canvas.icon(sprite_named(lessons[i].sprite), picture, 40);
  }
  return !done;
}

}  // namespace gridfire
