#include "client/ui/menus/records_page.hpp"

#include <utility>

#include "client/assets/cosmetics.hpp"
#include "client/assets/looks.hpp"
#include "client/ui/widgets/info_card.hpp"

namespace gridfire {
namespace {

struct RecordCard {
  Sprite sprite;
  Phrase title;
  Phrase text;
  bool earned = true;
};

std::vector<RecordCard> best_cards(const Progress& progress) {
  std::vector<RecordCard> cards;
  for (std::size_t i = 0; i < best_facts.size(); ++i) {
    const int value = progress.bests[i];
    const Phrase shown = value == 0              ? Phrase("None yet")
                         : best_facts[i].is_time ? Phrase::clock(std::chrono::seconds(value))
                                                 : Phrase("{}", value);
    RecordCard& card = cards.emplace_back(
        RecordCard{sprite_named(best_facts[i].sprite), shown, Phrase("{}", best_facts[i].title), value > 0});
    if (const auto [day, waves] = progress.daily; static_cast<Best>(i) == Best::daily_wave && day > 0)
      card.text.append(". On {}-{:02}-{:02} you beat {}", day / 10'000, day / 100 % 100, day % 100, waves);
  }
  return cards;
}

std::vector<RecordCard> hat_cards(const Progress& progress) {
  std::vector<RecordCard> cards;
  cards.reserve(hat_feats.size());
  for (const HatFeat& feat : hat_feats) {
    cards.push_back({find_sprite("hat", feat.hat).value(), Phrase::title(feat.hat), Phrase("{}", feat.text),
                     progress.feat_before(feat.hat) == nullptr});
  }
  return cards;
}

std::vector<RecordCard> met_cards(const Progress& progress, const Rules& rules, Met kind) {
  std::vector<RecordCard> cards;
  const auto add = [&](const auto& entry, Sprite sprite) {
    const bool met = progress.has_met(kind, entry.name.str());
    cards.push_back({sprite, met ? Phrase::title(entry.name.str()) : Phrase("?"),
                     met ? Phrase("{}", entry.description.str()) : Phrase("Not met yet"), met});
  };
  if (kind == Met::weapons) {
    for (const Weapon& weapon : rules.player_weapons()) add(weapon, icon_of(weapon));
  } else if (kind == Met::perks) {
    for (const Perk& perk : rules.perks) add(perk, icon_of(perk));
  } else {
    for (const EnemyKind& enemy : rules.enemies) add(enemy, look_of(enemy).sprite);
  }
  return cards;
}

}  // namespace

bool RecordsPage::draw(Gui& gui, const Progress& progress, const Rules& rules) {
  constexpr auto tabs = std::to_array<std::string_view>({"Bests", "Hats", "Weapons", "Perks", "Enemies"});
  constexpr float pitch = 88;
  constexpr int cards_a_page = 12;
  Canvas& canvas = gui.canvas;
  const int columns = canvas.narrow() ? 1 : 3;
  Box box = gui.dialog("Records", 1100, 204 + pitch * cards_a_page / as_float(columns));
  const Box row = box.cut_top(40, 12);
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    const Box tab = row.column(i, tabs.size(), 6);
    if (gui.button(tab, tabs[i]) && std::exchange(tab_, i) != i) page_ = 0;
    if (tab_ == i) canvas.stroke(tab, theme::accent, theme::radius, 2);
  }
  const std::vector<RecordCard> cards = tab_ == 0   ? best_cards(progress)
                                        : tab_ == 1 ? hat_cards(progress)
                                                    : met_cards(progress, rules, static_cast<Met>(tab_ - 2));
  const int count = static_cast<int>(cards.size());
  Box foot = box.cut_bottom(44);
  const bool done = gui.button(foot.cut_left(140, 16), "Back", Emphasis::primary) || gui.cancelled();
  gui.pager(foot.cut_right(200, 16), page_, (count + cards_a_page - 1) / cards_a_page);
  if (tab_ > 0)
    canvas.text(Phrase("{} of {}", std::ranges::count(cards, true, &RecordCard::earned), count), foot, theme::note);

  Box line;
  for (int i = page_ * cards_a_page; i < std::min(count, (page_ + 1) * cards_a_page); ++i) {
    if (i % columns == 0) line = box.cut_top(pitch - 8, 8);
    const RecordCard& card = cards[i];
    const Vec2 picture = draw_info_card(canvas, line.column(i % columns, columns, 8), card.title, card.text);
    const auto bounds = sprite_bounds(card.sprite);
    const float size = 46 / std::max(bounds.width, bounds.height);
    const Vec2 off_centre(bounds.left + bounds.width / 2, bounds.top + bounds.height / 2);
    canvas.icon(card.sprite, picture - off_centre * size, size, card.earned ? Tint{} : Tint{0x4a5568});
  }
  return !done;
}

}  // namespace gridfire
