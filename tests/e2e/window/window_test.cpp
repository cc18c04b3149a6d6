#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

#include "client/desktop/desktop_services.hpp"
#include "client/game/game.hpp"
#include "tests/e2e/window/loopback.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

/// Returns what xdotool printed. `watcher` plays on meanwhile: a client that is not updated for a second misses that
/// second's shots, and one that is not updated for 15 seconds is dropped.
std::string run_xdotool(const std::string& words, HeadlessClient& watcher) {
  std::istringstream list("xdotool " + words);
  TestProcess tool({std::istream_iterator<std::string>(list), {}});
  EXPECT_TRUE(watcher.until([&] { return !tool.running(); })) << words;
  return tool.output();
}

/// The game in a small window, which has the keyboard's focus at first.
class RealWindow {
 public:
  /// The window keeps its files in the watcher's home.
  explicit RealWindow(HeadlessClient& watcher, std::vector<std::string> arguments = {}) : watcher_(watcher) {
    arguments.insert(arguments.begin(), {program("gridfire"), "--size=320x180", "--fps=30"});
    const std::string home = watcher.home.path();
    process.emplace(arguments,
                    std::vector{"XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home, std::string("LC_ALL=C.UTF-8")});
    const auto has_focus = [&] {
      return run_xdotool("getactivewindow getwindowpid", watcher) == fmt::format("{}\n", process->id());
    };
    EXPECT_TRUE(eventually([&] { return has_focus() || !process->running(); }));
    id = run_xdotool("getactivewindow", watcher);
  }

  ~RealWindow() {
    if (!testing::Test::HasFailure() || !process) return;
    ADD_FAILURE() << "The game " << (process->running() ? "runs" : "has ended") << ", and said: " << process->errors();
  }

  /// Waits until it shows a match.
  testing::AssertionResult plays() {
    const auto shows_match = [&] { return run_xdotool("getwindowname " + id, watcher_).starts_with("Gridfire - "); };
    eventually([&] { return shows_match() || !process->running(); });
    return testing::AssertionResult(shows_match()) << process->errors();
  }

  std::optional<TestProcess> process;
  std::string id;

 private:
  HeadlessClient& watcher_;
};

/// One screen and one window manager serve all of these tests, each of which has a network of its own where it can.
class Windows : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    use_virtual_display();
    window_manager().emplace(std::vector<std::string>{"openbox"});
    ASSERT_TRUE(eventually([] { return !run_to_end({"xdotool", "get_num_desktops"}).output.empty(); }));
    run_to_end({"xdotool", "mousemove", "0", "0"});
  }
  static void TearDownTestSuite() { window_manager().reset(); }
  static std::optional<TestProcess>& window_manager() {
    static std::optional<TestProcess> shared;
    return shared;
  }

  std::string xdotool(const std::string& words) { return run_xdotool(words, watcher); }
  bool watch_for(Ticks time) {
    const Tick end = watcher.frame.tick + time;
    return watcher.until([&] { return watcher.frame.tick > end; });
  }
  /// Gives the direction of the first shot that the watcher has seen or sees next, in degrees, once the gun is ready
  /// again.
  double next_shot() {
    if (!watcher.until([&] { return !watcher.shots.empty(); })) return std::nan("");
    watch_for(Ticks(15));
    return watcher.shots[0].direction.to_degrees();
  }
  double shot_after(const std::string& words) {
    watcher.shots.clear();
    xdotool(words);
    return next_shot();
  }
  bool sees(std::size_t players) {
    return watcher.until([&] { return watcher.others().size() == players; });
  }

  PrivateNetwork network;
  HeadlessClient watcher;
};

TEST(NoDisplay, GetsAMessageAndAFailingExit) {
  const Finished game = run_to_end({program("gridfire")}, {"DISPLAY"});
  EXPECT_EQ(game.exit_code, 1);
  EXPECT_THAT(game.errors, HasSubstr("no display"));
  EXPECT_EQ(run_to_end({program("gridfire"), "--version"}, {"DISPLAY"}).exit_code, 0);
}

TEST(NoDisplay, IsNotWhatABadArgumentIsBlamedOn) {
  const ScratchFolder folder;
  const std::pair<std::string, std::string> cases[] = {{"--size=wide", "--size"},
                                                       {"localhost:99999", "port"},
                                                       {folder.write("map.csv", "00,00"), "--map"},
                                                       {folder.path("gone"), "gone"}};
  for (const auto& [argument, blamed] : cases) {
    const Finished game = run_to_end({program("gridfire"), argument}, {"DISPLAY"});
    EXPECT_NE(game.exit_code, 0);
    EXPECT_THAT(game.errors, HasSubstr(blamed));
  }
}

TEST_F(Windows, RealKeysAndARealMouseMoveAimFireAndChat) {
  const LoopbackServer server;
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  RealWindow window(watcher, {server.address().to_string(), "--name=Ada"});
  ASSERT_TRUE(window.plays());
  ASSERT_TRUE(sees(1));

  EXPECT_NEAR(shot_after("key Shift_L"), 270, 10);
  const double start = watcher.others().at(0).place.x;
  const bool rightwards = start < watcher.frame.map->grid.width() / 2.0;
  const std::string key = rightwards ? "d" : "a";
  xdotool("keydown " + key);
  EXPECT_TRUE(watcher.until([&] { return (watcher.others().at(0).place.x - start) * (rightwards ? 1 : -1) > 1; }));
  EXPECT_NEAR(std::abs(shot_after("keyup " + key + " key Shift_R") - 180), rightwards ? 180 : 0, 10);

  xdotool("windowsize --sync " + window.id + " 201 401");
  xdotool("mousemove --window " + window.id + " 40 140");
  EXPECT_TRUE(watcher.until([&] { return std::abs(watcher.others().at(0).aim.to_degrees() - 225) < 2; }));
  EXPECT_NEAR(shot_after("click 1"), 225, 10);

  xdotool("key Return w a s d Return mousemove 0 0");
  EXPECT_TRUE(watcher.hears("Ada", "wasd"));
}

TEST_F(Windows, ATapFiresOnceThoughTheGameOrItsServerStallsMeanwhile) {
  LoopbackServer server;
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  RealWindow window(watcher, {server.address().to_string()});
  ASSERT_TRUE(window.plays());
  ASSERT_TRUE(sees(1));

  for (const TestProcess* stalled : {&*window.process, &server.process()}) {
    watcher.shots.clear();
    stalled->signal(SIGSTOP);
    // The stall is longer than a snapshot is kept, so the client loses its baselines.
    xdotool("key Shift_L sleep 1.2");
    stalled->signal(SIGCONT);
    EXPECT_NEAR(next_shot(), 270, 10);
    EXPECT_EQ(watcher.shots.size(), 1);
    EXPECT_EQ(watcher.others().size(), 1);
  }
}

TEST_F(Windows, ASpectatorJoinsWithoutABody) {
  const LoopbackServer server;
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  RealWindow window(watcher, {server.address().to_string(), "--spectate"});
  ASSERT_TRUE(window.plays());
  EXPECT_TRUE(
      watcher.until([&] { return std::ranges::any_of(watcher.hud_state().scoreboard.rows, &ScoreRow::spectator); }));
  EXPECT_TRUE(watcher.others().empty());
}

TEST_F(Windows, TwoAreTwoPlayersTheOneBehindLetsGoAndARestartedOneGetsItsBodyBack) {
  const LoopbackServer server;
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  RealWindow first(watcher, {server.address().to_string()});
  ASSERT_TRUE(first.plays());
  std::optional<RealWindow> second(std::in_place, watcher, std::vector{server.address().to_string()});
  ASSERT_TRUE(second->plays());
  ASSERT_TRUE(sees(2));

  // The key's release goes to the other window, so only the loss of focus can end the firing.
  xdotool("keydown Shift_L");
  ASSERT_TRUE(watcher.until([&] { return watcher.shots.size() >= 2; }));
  xdotool("windowactivate --sync " + first.id + " keyup Shift_L");
  std::size_t shots = 0;
  Tick last_shot;
  EXPECT_TRUE(watcher.until([&] {
    if (std::exchange(shots, watcher.shots.size()) != watcher.shots.size()) last_shot = watcher.frame.tick;
    return watcher.frame.tick > last_shot + Ticks(40);
  }));

  const EntityId shooter = watcher.shots[0].body;
  second.emplace(watcher, std::vector{server.address().to_string()});
  ASSERT_TRUE(second->plays());
  ASSERT_GE(shot_after("key Shift_L"), 0);
  EXPECT_EQ(watcher.shots[0].body, shooter);
  EXPECT_EQ(watcher.others().size(), 2);
}

TEST_F(Windows, OneKeyOnTheTitleStartsAMatchWhoseServerEndsWithTheWindow) {
  RealWindow window(watcher);
  xdotool("key Return");
  ASSERT_TRUE(window.plays());
  xdotool("key alt+F4");
  EXPECT_EQ(window.process->wait(), 0);
  EXPECT_THAT(window.process->errors(), HasSubstr("The server has stopped"));
}

TEST_F(Windows, ANameAndAKeySetInTheMenuAreKept) {
  RealWindow window(watcher);
  // These keys go to Settings, type over the name, and go past the other settings to the first key.
  xdotool("key shift+Tab shift+Tab shift+Tab Return");
  xdotool("key ctrl+a a d a Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Return z");
  const FileStorage storage(watcher.home.path("gridfire"), {}, [](const std::string& text) { ADD_FAILURE() << text; });
  EXPECT_TRUE(eventually([&] { return storage.load_preferences().bindings.action_of("Z") == Action::up; }));
  EXPECT_EQ(storage.load_preferences().name, "ada");
}

TEST_F(Windows, OpenAtTheSizeAtWhichTheyWereLeft) {
  RealWindow window(watcher);
  xdotool("windowsize --sync " + window.id + " 401 303");
  const FileStorage storage(watcher.home.path("gridfire"), {}, [](const std::string& text) { ADD_FAILURE() << text; });
  ASSERT_TRUE(eventually([&] { return storage.load_preferences().window_size == Vec2i(401, 303); }));
  EXPECT_EQ(open_window({.last_size = {{401, 303}}}, [](const InputEvent&) {})->size(), Vec2i(401, 303));
}

TEST_F(Windows, PasteOnARussianLayoutAndComposeOnAGreekOne) {
  const TestProcess clipboard({"xclip", "-quiet", "-selection", "clipboard", watcher.home.write("copied", "pasted")});
  ASSERT_TRUE(eventually([] { return run_to_end({"xclip", "-out", "-selection", "clipboard"}).output == "pasted"; }));
  const FileStorage storage(watcher.home.path("gridfire"), {}, [](const std::string& text) { ADD_FAILURE() << text; });
  // 37 is the code of Ctrl. 38, 55 and 47 are the keys that are A, V and the semicolon in America.
  for (const auto& [layout, keys, name] :
       {std::tuple("ru", "keydown 37 key 55 keyup 37", "pasted"), {"gr", "key 47 38", "ά"}}) {
    run_to_end({"setxkbmap", layout});
    const RealWindow window(watcher);
    xdotool("key shift+Tab shift+Tab shift+Tab Return");
    xdotool(fmt::format("keydown 37 key 38 keyup 37 {}", keys));
    EXPECT_TRUE(eventually([&, wanted = name] { return storage.load_preferences().name == wanted; })) << layout;
  }
  run_to_end({"setxkbmap", "us"});
}

TEST_F(Windows, ThePointerIsConfinedOnlyWhileItAimsInAFight) {
  const LoopbackServer server;
  RealWindow other(watcher);
  RealWindow window(watcher, {server.address().to_string()});
  ASSERT_TRUE(window.plays());
  const auto becomes_confined = [&](bool confined) {
    return eventually([&] { return xdotool("mousemove 0 0 getmouselocation").starts_with("x:0 y:0 ") != confined; });
  };
  EXPECT_TRUE(becomes_confined(false)) << "the mouse has not aimed yet";
  ASSERT_TRUE(eventually([&] {
    return !xdotool("mousemove --window " + window.id + " 40 40 mousemove 0 0 getmouselocation")
                .starts_with("x:0 y:0 ");
  }));
  const std::pair<std::string, std::string> interruptions[] = {
      {"key Escape", "key Escape"},
      {"key Return", "key Escape"},
      {"windowactivate --sync " + other.id, "windowactivate --sync " + window.id}};
  for (const auto& [away, back] : interruptions) {
    xdotool(away);
    EXPECT_TRUE(becomes_confined(false)) << away;
    xdotool(back);
    EXPECT_TRUE(becomes_confined(true)) << back;
  }
  window.process.reset();
  EXPECT_TRUE(becomes_confined(false));
}

// How far a buffer must grow depends on the machine's load, as a slow frame takes in more packets at once.
TEST_F(Windows, AFrameOfTheWholeGameAllocatesOnlyToEnlargeABufferThatItKeeps) {
  const LoopbackServer server;
  Game game({.opening = server.invite(), .name = "A rather long name", .window_size = {{320, 180}}},
            desktop_services());
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.until(
      [&] { return game.step() && xdotool("getactivewindow getwindowname").starts_with("Gridfire - "); }));
  // SFML allocates for the events that it queues, and Shift is a key that does not repeat.
  xdotool("keydown Shift_L");
  EXPECT_TRUE(watcher.until([&] { return game.step() && !watcher.shots.empty(); }));
  int frames = 0;
  EXPECT_TRUE(watcher.until([&] {
    const Allocations before = allocations_on_thread();
    game.step();
    const Allocations after = allocations_on_thread();
    EXPECT_TRUE(after.count == before.count || after.bytes_held > before.bytes_held) << "in frame " << frames;
    return ++frames >= 60 && watcher.shots.size() >= 4;
  }));
  xdotool("keyup Shift_L");
}

}  // namespace
}  // namespace gridfire
