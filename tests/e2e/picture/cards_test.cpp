// The card screen, drawn off screen and steered by input events.
#include "client/ui/hud/cards.hpp"

#include <gtest/gtest.h>

#include "server/content/rules_file.hpp"
#include "tests/support/staging/test_platform.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

class Cards : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    use_virtual_display();
    platform().emplace();
  }
  static void TearDownTestSuite() { platform().reset(); }
  static std::optional<TestPlatform>& platform() {
    static std::optional<TestPlatform> shared;
    return shared;
  }

  Cards() { canvas.begin(); }

  void deal(int round) {
    frame.own.offer = Offer{.round = round};
    for (int card = 0; card < cards_in_offer; ++card) frame.own.offer->cards.push_back(static_cast<PerkId>(card));
    wait(20ms);
  }
  void wait(Duration time) {
    gui.begin(now += time);
    const HudView view{canvas, frame, hud_state, Camera(target->size(), {}), now};
    cards.observe(view, gui.audio);
    if (const std::optional<TakeCard> pick = cards.draw(gui, view)) picks.push_back(pick->card);
    gui.end();
  }
  void does(const InputEvent& event) {
    cards.take(event, now, gui, {});
    wait(20ms);
  }

  std::unique_ptr<RenderTexture> target = make_render_texture({320, 180});
  Canvas canvas{platform()->sprites, *target};
  Gui gui{canvas, platform()->audio, {}};
  Frame frame{.rules = &default_rules()};
  HudState hud_state;
  CardScreen cards;
  Instant now{1h};
  std::vector<int> picks;
};

TEST_F(Cards, AreTakenByDigitKeysPadOrFinger) {
  const Vec2 right_card = (canvas.bounds().middle() + Vec2(264, 0)) * canvas.scale();
  const std::vector<std::vector<InputEvent>> ways{
      {{.button = "2"}},
      {{.button = "D"}, {.button = "D"}, {.button = "Space"}},
      {{.button = "Pad left"}, {.kind = InputEvent::Kind::release, .button = "Pad left"}, {.button = "Pad A"}},
      {{.kind = InputEvent::Kind::touch_down, .at = right_card},
       {.kind = InputEvent::Kind::touch_up, .at = right_card}}};
  for (const std::vector<InputEvent>& events : ways) {
    deal(static_cast<int>(picks.size()));
    wait(1s);
    for (const InputEvent& event : events) does(event);
  }
  EXPECT_EQ(picks, (std::vector{1, 2, 1, 2}));
}

TEST_F(Cards, AreNotTakenByKeysThatAreStillHeldOrHammeredFromTheFight) {
  deal(0);
  for (int press = 0; press < 12; ++press) {
    does({.button = "Space"});
    wait(200ms);
  }
  wait(1s);
  does({.button = "1", .repeat = true});
  does({.kind = InputEvent::Kind::pointer, .at = canvas.bounds().middle() * canvas.scale()});
  does({.kind = InputEvent::Kind::release, .button = "Left click"});
  EXPECT_TRUE(picks.empty());

  does({.button = "3"});
  does({.button = "1"});
  EXPECT_EQ(picks, std::vector{2}) << "one offer gives one perk";
}

}  // namespace
}  // namespace gridfire
