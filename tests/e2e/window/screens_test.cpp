// The screens of a match and of a replay, drawn off screen, steered by input events, and joined to a real server.

#include <numeric>

#include "client/ui/menus/replay_screen.hpp"
#include "client/ui/menus/result_page.hpp"
#include "common/io/files.hpp"
#include "tests/e2e/window/loopback.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/staged_battle.hpp"
#include "tests/support/staging/test_platform.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

/// A quarter of the size that screens are laid out for.
const Vec2i small_window{320, 180};

class Screens : public testing::Test {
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

  void frame() {
    gui.begin(time += 20ms);
    draw();
    gui.end();
  }
  void does(const InputEvent& event) {
    take(event);
    frame();
  }
  void press(std::initializer_list<Button> buttons) {
    frame();
    for (const Button button : buttons) {
      does({.button = button});
      does({.kind = InputEvent::Kind::release, .button = button});
    }
  }
  /// In the canvas's units.
  void click(float x, float y) {
    does({.kind = InputEvent::Kind::pointer, .at = Vec2(x, y) * canvas.scale()});
    press({"Left click"});
  }

  std::unique_ptr<RenderTexture> target = make_render_texture(small_window);
  Canvas canvas{platform()->sprites, *target};
  std::string clipboard;
  Gui gui{canvas, platform()->audio, {.set = [this](std::string_view text) { clipboard = text; }}};
  Instant time{1h};
  std::function<void()> draw;
  std::function<void(const InputEvent&)> take = [this](const InputEvent& event) { gui.navigator.take(event); };
};

class MatchScreens : public Screens {
 protected:
  void enter(std::variant<Launch, Invite> where) {
    player.connect(std::move(where));
    ASSERT_TRUE(player.gets_in());
    ASSERT_TRUE(player.until([&] { return match_state().people == 1; }));
    screen.emplace(gui, *player.current().session(), preferences, progress, player.current().own_server());
    take = [this](const InputEvent& event) {
      gui.note_device(event);
      screen->take(event, time);
    };
    draw = [this] { exit_to = screen->draw(player.frame, small_window); };
  }
  const MatchState& match_state() { return player.hud_state().match_state; }

  PrivateNetwork network;
  HeadlessClient player;
  Preferences preferences;
  Progress progress;
  std::optional<MatchScreen> screen;
  ExitTo exit_to = ExitTo::none;
};

TEST_F(Screens, EachOfARowOfSteppersGoesBothWaysByGamepad) {
  std::array<int, 2> chosen{};
  draw = [&] {
    gui.page("steppers");
    for (std::size_t i = 0; i < chosen.size(); ++i)
      gui.stepper(widget_id("level", i), Box{0, 0, 800, 40}.column(i, 2, 12), "Level", "", chosen[i], 5);
  };
  press({"Pad A", "Pad right", "Pad right", "Pad right", "Pad A", "Pad A", "Pad A", "Pad left", "Pad A"});
  EXPECT_THAT(chosen, testing::ElementsAre(4, 2));
}

TEST_F(Screens, AGamepadTypesIntoAFieldAndItsKeysReachNoOtherWidget) {
  std::string text;
  int entered = 0;
  int left = 0;
  draw = [&] {
    gui.page("typing");
    left += static_cast<int>(gui.cancelled());
    entered += static_cast<int>(gui.field({0, 0, 400, 40}, text, {.placeholder = "Name"}));
    left += static_cast<int>(gui.button({0, 50, 400, 40}, "Back"));
  };
  press({"Pad A", "Pad LB", "Pad down", "Pad A", "Pad LB", "Pad right", "Pad A", "Pad A", "Pad X", "Pad Y", "Pad B"});
  EXPECT_EQ(text, "As ");
  EXPECT_EQ(entered, 0);
  press({"Pad A", "Pad A", "Pad up", "Pad up", "Pad left", "Pad A"});
  EXPECT_EQ(text, "As q");
  EXPECT_EQ(entered, 1);
  EXPECT_EQ(left, 0);
  press({"Pad B"});
  EXPECT_EQ(left, 1);
}

TEST_F(Screens, OnlyAFieldThatShowsItsTextCanBeCopied) {
  std::vector<std::string> copied;
  gui.clipboard.set = [&](std::string_view text) { copied.emplace_back(text); };
  for (const bool secret : {true, false}) {
    std::string text = secret ? "sesame" : "Sam";
    draw = [&] {
      gui.page("typing");
      gui.field({0, 0, 400, 40}, text, {.placeholder = "Word", .secret = secret});
    };
    frame();
    for (const Shortcut shortcut : {Shortcut::select_all, Shortcut::copy, Shortcut::cut}) {
      gui.navigator.take({.shortcut = shortcut});
      frame();
    }
  }
  EXPECT_THAT(copied, testing::ElementsAre("Sam", "Sam"));
}

TEST_F(Screens, CharactersThatTheTypefaceLacksAreDrawnFromTheSystemsFonts) {
  const auto picture_of = [&](std::string_view text) {
    draw = [&] {
      target->clear(from_rgb(0));
      canvas.text(text, canvas.bounds(), TextStyle{96}.centred().with_outline());
    };
    frame();
    return target->read_pixels();
  };
  // The second has twice the first's strokes and more, where boxes would weigh about the same.
  const auto ink_of = [&](const Bitmap& picture) {
    return std::reduce(picture.rgba.begin(), picture.rgba.end(), 0) - 255 * small_window.x * small_window.y;
  };
  const auto light = ink_of(picture_of("一"));
  EXPECT_GT(light, 0);
  EXPECT_GT(ink_of(picture_of("國")), 2 * light);
}

TEST_F(Screens, TextTakesAboutTheSameRoomInAnyWindow) {
  const auto width_at = [&](int pixels) {
    const auto other = make_render_texture({pixels, pixels});
    Canvas sized(platform()->sprites, *other);
    sized.begin();
    return sized.width_of("Team deathmatch", theme::strong);
  };
  const float usual = width_at(1280);
  for (int pixels = 480; pixels <= 1920; pixels += 40) EXPECT_LT(width_at(pixels), usual * 1.03F) << pixels;
}

TEST_F(Screens, ThePanelsStayNearTheWorldInAWindowOfAnyShape) {
  const Frame seen;
  const HudState hud_state;

  for (const Vec2i size : {Vec2i(320, 180), {300, 900}, {1280, 180}}) {
    const auto other = make_render_texture(size);
    Canvas sized(platform()->sprites, *other);
    sized.begin();
    const HudView view{sized, seen, hud_state, Camera(size, {}), time};
    EXPECT_LT(view.area().w, camera_columns * view.tile());
    EXPECT_LT(view.area().h, 1.6F * camera_rows * view.tile());
    EXPECT_GE(view.area().h, 600);
  }
}

TEST_F(Screens, HintsNameThePlayersOwnControls) {
  KeyNames keys;
  EXPECT_EQ(keys.fill_in("{move}, {aim}, {hop}").view(), "W A S D, the mouse, Space");
  keys.bindings.bind(Action::hop, 0, "Ctrl");
  keys.bindings.bind(Action::up, 0, "Z");
  EXPECT_EQ(keys.fill_in("{move}, then {hop}!").view(), "Z A S D, then Ctrl!");
  keys.gamepad = true;
  EXPECT_EQ(keys.fill_in("{move}, {aim}, {hop}").view(), "the left stick, the right stick, LT");
  EXPECT_EQ(keys.fill_in("{} {jump} {{fire}} } {hop").view(), "{} {jump} {RT} } {hop");
}

TEST_F(Screens, TheOpenChatReachesBackToItsOldestLine) {
  const Frame seen;
  HudState hud_state;
  for (int line = 0; line < 30; ++line) hud_state.note(ChatLine{Voice::server, {}, "A line"}, {});
  const HudView view{canvas, seen, hud_state, Camera(small_window, {}), time};
  canvas.begin();
  EXPECT_TRUE(draw_chat_log(view, {0, 0, 400, 300}, true));
  EXPECT_FALSE(draw_chat_log(view, {0, 0, 400, 300}, true, 20));
}

TEST_F(Screens, ASpectatorSharesAPartysFateAndSeesASideNamedByItsColour) {
  Frame seen;
  seen.own.presence = Presence::spectating;
  HudState hud_state;
  const auto result = [&](ModeKind mode, Team winner) {
    hud_state.match_state.match = {.mode = mode, .phase = Phase::finished, .winner = winner};
    return result_of({canvas, seen, hud_state, Camera(small_window, {}), time});
  };
  EXPECT_EQ(result(ModeKind::campaign, Team::blue).text.view(), "Victory");
  EXPECT_EQ(result(ModeKind::campaign, Team::blue).sound, Sound::victory);
  EXPECT_EQ(result(ModeKind::horde, Team::monsters).text.view(), "Defeat");
  EXPECT_EQ(result(ModeKind::ctf, Team::red).text.view(), "Orange wins");
  seen.own.team = Team::red;
  EXPECT_EQ(result(ModeKind::ctf, Team::red).text.view(), "Blue wins") << "a replay takes the side that it follows";
}

TEST_F(Screens, TheHudAllocatesNothingFromFrameToFrame) {
  StagedBattle battle(64, 40, 40);
  Frame seen = battle.next_frame();
  seen.own = {.id = entity_at(0), .presence = Presence::alive, .health = 25};
  HudState hud_state;
  const Party someone{entity_at(1), "Someone with a long name", Team::red};
  hud_state.note(KillNotice{someone, someone, weapon_at(1)}, {});
  hud_state.note(ChatLine{Voice::team, someone, std::string(200, 'x')}, {});
  hud_state.note(MilestoneNotice{Milestone::flag_taken, someone}, {});
  hud_state.note(
      Scoreboard{.total = 1000, .rows = {{.id = entity_at(1), .rank = 1}, {.id = entity_at(0), .rank = 700}}}, {});

  Hud hud;
  const auto draw_hud = [&] {
    const HudView view{canvas, seen, hud_state, Camera(small_window, vec_of(seen.camera)), Instant(1s)};
    gui.navigator.take({.kind = InputEvent::Kind::pointer});
    gui.begin(time);
    hud.observe(view, gui.audio);
    hud.draw_marks(view);
    draw_chat_log(view, hud.draw_panels(view), true);
    draw_scoreboard(view);
    hud.draw_crosshair(view, {});
    gui.end();
  };
  EXPECT_GT(allocations_of(draw_hud), 0);

  seen.own.health = 19;
  EXPECT_EQ(allocations_of(draw_hud), 0);
}

TEST_F(Screens, AWaitIsCancelledByEnterButNotByTheHopKey) {
  bool cancelled = false;
  draw = [&] { cancelled = draw_waiting(gui, {"Getting the map", "", 0.5}) || cancelled; };
  press({"Space"});
  EXPECT_FALSE(cancelled);
  press({"Enter"});
  EXPECT_TRUE(cancelled);
}

TEST_F(Screens, ASavedCampaignIsBegunAnewOnlyWhenThePlayerAsks) {
  Preferences preferences;
  const Progress progress;
  Menus menus(preferences, progress);
  const MenuData data{.content = {.campaign_saved = true}};
  std::vector<Launch> launches;
  draw = [&] {
    const MenuChoice choice = menus.draw(gui, data);
    if (const auto* launch = std::get_if<Launch>(&choice)) launches.push_back(*launch);
  };
  press({"Down", "Enter"});
  menus.page = Menus::Page::modes;
  const Vec2 middle = canvas.bounds().middle();
  // Each round clicks the campaign's card, and then "Continue it" or "Start anew".
  for (const float button : {190.F, 20.F}) {
    frame();
    click(middle.x - 300, middle.y - 100);
    frame();
    click(middle.x + button, middle.y + 50);
  }
  using testing::Field;
  EXPECT_THAT(launches, testing::Each(Field(&Launch::mode, ModeKind::campaign)));
  const auto anew = [](bool wanted) { return Field(&Launch::new_campaign, wanted); };
  EXPECT_THAT(launches, testing::ElementsAre(anew(false), anew(false), anew(true)));
}

TEST_F(MatchScreens, TheMenuPausesAMatchPlayedAloneSpectatesAndLeaves) {
  ASSERT_NO_FATAL_FAILURE(enter(Launch{}));
  press({"Esc"});
  EXPECT_TRUE(player.until([&] { return match_state().paused; }));
  press({"Down", "Down", "Enter"});
  EXPECT_TRUE(player.until([&] { return !match_state().paused && player.frame.own.presence == Presence::spectating; }));
  press({"Pad Start", "Pad down", "Pad down", "Pad down", "Pad down"});
  EXPECT_EQ(exit_to, ExitTo::none);
  press({"Pad A"});
  EXPECT_EQ(exit_to, ExitTo::menu);
}

TEST_F(MatchScreens, TheHostsLobbyCopiesTheInviteStartsTheMatchAndAsksBeforeEndingItForOthers) {
  if (!network.entered()) GTEST_SKIP() << "It takes root's rights to make a network to host in.";
  ASSERT_NO_FATAL_FAILURE(enter(Launch{.mode = ModeKind::dm, .hosted = true}));
  frame();
  click(canvas.bounds().middle().x + 250, 300);
  press({"R"});
  EXPECT_TRUE(player.until([&] { return match_state().match.phase == Phase::playing; }));

  const Invite invite = Invite::parse(std::exchange(clipboard, ""));
  frame();
  EXPECT_FALSE(screen->wants_pointer()) << "the lobby closes when the match starts";

  HeadlessClient other;
  other.connect(invite);
  ASSERT_TRUE(other.gets_in());
  ASSERT_TRUE(player.until([&] { return match_state().people == 2; }));
  screen->request_exit(ExitTo::desktop);
  press({"Right"});
  EXPECT_EQ(exit_to, ExitTo::none);
  does({.button = "Enter"});
  EXPECT_EQ(exit_to, ExitTo::desktop);
}

TEST_F(MatchScreens, AVoteIsCastByDigitOrGamepadButNotByKeysThatAreStillInTheFight) {
  const LoopbackServer server({"--time-limit=1", "--rotation=tdm,ctf", "--wait-for-ready"});
  ASSERT_NO_FATAL_FAILURE(enter(server.invite()));
  player.current().session()->send(SetReady{true});
  ASSERT_TRUE(player.until([&] { return match_state().ballot.size() >= 2; }));
  press({"Esc"});
  const auto counted = [&](std::size_t choice) {
    return player.until(
        [&] { return match_state().ballot.size() > choice && match_state().ballot[choice].votes == 1; });
  };
  for (int tap = 0; tap < 10; ++tap) {
    press({"Up", "Space", "1"});
    time += 300ms;
  }
  player.current().session()->say("/motd", false);
  ASSERT_TRUE(player.until([&] {
    return player.hud_state().news_count > 0 && std::holds_alternative<ChatLine>(player.hud_state().news.back().item);
  }));
  EXPECT_THAT(match_state().ballot, testing::Each(testing::Field(&BallotChoice::votes, 0)));
  time += 1s;
  press({"1"});
  EXPECT_TRUE(counted(0));
  press({"Pad up", "Pad left", "Pad left", "Pad right", "Pad A"});
  EXPECT_TRUE(counted(1));
}

TEST_F(Screens, AReplayIsSteeredByItsBarAndByKeys) {
  HeadlessClient player;
  const std::string file = player.home.path("short.replay");
  LoopbackServer server({"--record=" + file, "--bots=2"});
  player.connect(server.invite());
  ASSERT_TRUE(player.gets_in());
  const Tick start = player.frame.tick;
  ASSERT_TRUE(player.until([&] { return player.frame.tick > start + Ticks(60); }));
  server.process().close_input();
  ASSERT_EQ(server.process().wait(), 0);

  Playback playback(read_file(file, max_replay_bytes), time);
  ReplayScreen screen(gui, playback);
  bool watching = true;
  take = [&](const InputEvent& event) { screen.take(event); };
  draw = [&] {
    playback.update(time);
    watching = screen.draw(playback.frame(), small_window);
  };
  press({"Space", "Up", "Up", "Pad down"});
  EXPECT_TRUE(playback.paused());
  EXPECT_EQ(playback.speed(), 2);

  const Vec2 foot{canvas.bounds().middle().x, canvas.bounds().bottom() - 76};
  click(foot.x, foot.y - 84);
  EXPECT_NEAR(seconds_in(playback.position()) / seconds_in(playback.length()), 0.5, 0.02);
  const EntityId followed = playback.frame().own.watching;
  press({"E"});
  EXPECT_NE(playback.frame().own.watching, followed);
  click(foot.x - 224, foot.y - 46);
  EXPECT_EQ(playback.speed(), 1);

  press({"Right"});
  EXPECT_EQ(playback.position(), playback.length());
  click(foot.x - 316, foot.y - 46);
  EXPECT_FALSE(playback.paused());
  EXPECT_LT(playback.position(), playback.length() / 2);
  EXPECT_TRUE(watching);
  click(foot.x + 324, foot.y - 46);
  EXPECT_FALSE(watching);
}

}  // namespace
}  // namespace gridfire
