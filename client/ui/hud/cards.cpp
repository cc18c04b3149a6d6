#include "client/ui/hud/cards.hpp"

#include <utility>

#include "client/assets/looks.hpp"

namespace gridfire {
namespace {

constexpr Duration dealing_time = 600ms;
constexpr Duration pause_in_presses = 350ms;

struct CardSuit {
  std::string_view name;
  Tint tint;
};

CardSuit suit_of(const Perk& perk) {
  if (perk.is_bargain()) return {"BARGAIN", theme::danger};
  if (perk.needs_friend) return {"TEAMWORK", palette::health};
  return perk.triggers.empty() ? CardSuit{"UPGRADE", palette::ally} : CardSuit{"POWER", palette::gold};
}

/// A card stands, with its picture above its words, or on a narrow screen lies with the picture on the left.
void draw_card(const HudView& view, Box box, PerkId id, int number, bool lit) {
  Canvas& canvas = view.canvas;
  const Perk& perk = view.frame.rules->perk(id);
  const CardSuit suit = suit_of(perk);
  canvas.fill(box, lit ? theme::raised : theme::panel, 14);
  canvas.stroke(box, lit ? Tint{palette::white} : suit.tint.faded(0.7F), 14, lit ? 3 : 2);

  const bool lying = canvas.narrow();
  Box words = box.inset(10);
  const Box picture = lying ? words.cut_left(words.h, 12) : words.cut_top(words.h - 128, 10);
  const float side = std::min(picture.w, picture.h);
  canvas.fill(picture, suit.tint.faded(lit ? 0.26F : 0.16F), 8);
  canvas.icon(Sprite::glow, picture.middle(), side, suit.tint.faded(0.6F));
  canvas.icon(icon_of(perk), picture.middle(), std::min(side * 0.76F, 112.F) * (lit ? 1.08F : 1));
  if (!view.keys.touch && !view.keys.gamepad) {
    const Box cap{picture.x + 6, picture.y + 6, 24, 24};
    canvas.fill(cap, 0xe8eef7, 5);
    canvas.text(Phrase("{}", number + 1), cap, theme::small_strong.in(palette::ink).centred());
  }

  const auto aligned = [&](TextStyle style) { return lying ? style : style.centred(); };
  const ScoreRow* own = view.own_row();
  const auto held = own != nullptr ? std::ranges::count(own->perks, id) : 0;
  canvas.text(held > 0 ? Phrase("{}  ·  YOU HAVE {}", suit.name, held) : Phrase("{}", suit.name), words.cut_top(18),
              aligned(theme::caption.in(suit.tint)));
  canvas.text(Phrase::title(perk.name.str()), words.cut_top(30, 2), aligned(theme::large));
  canvas.paragraph(perk.description.str(), words, aligned(theme::body.in(0xd5deeb)));
}

}  // namespace

bool CardScreen::observe(const HudView& view, Mixer& audio) {
  if (std::exchange(scene_number_, view.frame.scene_number) != view.frame.scene_number) deadline_.reset();
  const std::optional<Offer> before =
      std::exchange(offer_, view.match().phase == Phase::finished ? std::nullopt : view.frame.own.offer);
  if (!offer_) return false;
  perks_due_ = offer_->round + offer_->owed;
  deadline_ = offer_->deadline;
  if (before && before->round == offer_->round) return false;
  appeared_ = view.now;
  armed_ = view.now + (before ? pause_in_presses : dealing_time);
  keyed_ = taken_ = std::nullopt;
  audio.play(Sound::cards);
  return true;
}

void CardScreen::take(const InputEvent& event, Instant now, Gui& gui, const Bindings& bindings) {
  const bool press = event.kind == InputEvent::Kind::press;
  if (press && event.repeat) return;
  if (now < armed_ && (press || event.kind == InputEvent::Kind::touch_down)) {
    armed_ = std::max(armed_, now + pause_in_presses);
    return;
  }
  if (press && event.button.digit()) keyed_ = event.button.digit();
  InputEvent steered = event;
  if (press && !event.button.on_gamepad()) {
    constexpr std::array<Button, 4> arrows{"Up", "Down", "Left", "Right"};
    const std::optional<Action> action = bindings.action_of(event.button);
    if (action && *action <= Action::right) steered.button = arrows[static_cast<std::size_t>(*action)];
  }
  gui.navigator.take(steered);
}

void CardScreen::draw_heading(const HudView& view, Box box) const {
  const int owed = offer_->owed;
  view.canvas.text(owed > 1 ? Phrase("Choose a perk  ·  {} to go", owed) : Phrase("Choose a perk"), box,
                   theme::heading.centred().with_outline());
}

void CardScreen::draw_waiting(const HudView& view, Box box) const {
  if (!deadline_ || view.frame.tick >= *deadline_) return;
  Canvas& canvas = view.canvas;
  constexpr int most_named = 3;
  Phrase line;
  int count = 0;
  for (const ScoreRow& row : view.hud_state.scoreboard.rows) {
    if (row.spectator || row.id == view.frame.own.id || std::ssize(row.perks) >= perks_due_ || view.is_bot(row.id))
      continue;
    if (++count <= most_named)
      line.append("{}{}", count == 1 ? "Still choosing: " : ", ", view.hud_state.name_of(row.id));
  }
  if (count == 0 && !offer_) return;
  if (count > most_named) line.append(" and {} more", count - most_named);
  if (count == 0) line.append("Everyone else has chosen");
  const Duration left = view.until(*deadline_);
  box = box.centred(std::min(box.w, canvas.width_of(line, theme::small) + 88), 36);
  canvas.plate(box);
  box = box.inset(14, 0);
  canvas.text(Phrase::clock(left), box.cut_right(48, 8),
              theme::strong.in(left < 5s ? theme::danger : palette::gold).to_right());
  canvas.text(line, box, theme::small);
}

std::optional<TakeCard> CardScreen::draw(Gui& gui, const HudView& view) {
  Canvas& canvas = view.canvas;
  if (!offer_) {
    draw_waiting(view, Box::around(view.centre() + Vec2(0, 120), view.area().w, 36));
    return std::nullopt;
  }
  const float age = seconds_in(view.now - appeared_);
  gui.page("cards", std::min(0.66F, offer_->owed == 1 ? age * 4 : 1));
  const auto count = static_cast<int>(offer_->cards.size());
  const bool narrow = canvas.narrow();
  const Box screen = canvas.bounds().inset(12);
  Box box = screen.centred(std::min(screen.w, narrow ? 460.F : 264 * as_float(count)),
                           std::min(screen.h, narrow ? 150 * as_float(count) + 140 : 470));
  draw_heading(view, box.cut_top(40, 12));
  draw_waiting(view, box.cut_bottom(36, 6));
  const Box build = box.cut_bottom(28, 14);
  if (const ScoreRow* own = view.own_row()) draw_perks(view, build, own->perks, Align::centre);

  std::optional<int> pick = std::exchange(keyed_, std::nullopt);
  const float pitch = (box.h + 12) / as_float(count);
  for (int card = 0; card < count; ++card) {
    const Box place =
        narrow ? Box{box.x, box.y + pitch * as_float(card), box.w, pitch - 12} : box.column(card, count, 18);
    const WidgetState state = gui.navigator.place(widget_id("card", card), place);
    if (state.activated) pick = card;
    const bool lit =
        taken_ ? taken_ == card : state.hovered || (state.focused && (gui.navigator.steering() || view.keys.gamepad));
    // The cards are dealt one after another, from below.
    const float dealt = std::clamp((age - 0.08F * as_float(card)) / 0.25F, 0.F, 1.F);
    canvas.opacity = dealt * (taken_ && !lit ? 0.3F : view.now < armed_ ? 0.8F : 1);
    const float drop = 60 * (1 - dealt) * (1 - dealt) - (lit && !narrow ? 6.F : 0.F);
    draw_card(view, {place.x, place.y + drop, place.w, place.h}, offer_->cards[card], card, lit);
  }
  canvas.opacity = 1;
  if (!pick || *pick >= count || taken_) return std::nullopt;
  taken_ = pick;
  gui.audio.play(Sound::perk);
  return TakeCard{{offer_->round}, {*pick}};
}

}  // namespace gridfire
