#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

#include "client/app/game.hpp"
#include "tests/e2e/window/loopback.hpp"
#include "tests/support/staging/allocations.hpp"
#include "tests/support/staging/virtual_display.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

/// Returns what it printed.
std::string xdotool(const std::string& words) {
  std::istringstream list("xdotool " + words);
  return run_to_end({std::istream_iterator<std::string>(list), {}}).output;
}

/// The game in a small window, which has the keyboard's focus at first.
class RealWindow {
 public:
  RealWindow(const ScratchFolder& home, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {program("gridfire"), "--size=320x180", "--fps=30"});
    process.emplace(arguments, std::vector{"XDG_DATA_HOME=" + home.path(), "XDG_CONFIG_HOME=" + home.path()});
    const auto has_focus = [&] {
      return xdotool("getactivewindow getwindowpid") == fmt::format("{}\n", process->id());
    };
    EXPECT_TRUE(eventually([&] { return has_focus() || !process->running(); }));
    id = xdotool("getactivewindow");
  }

  ~RealWindow() {
    if (!testing::Test::HasFailure() || !process) return;
    ADD_FAILURE() << "The game " << (process->running() ? "runs" : "has ended") << ", and said: " << process->errors();
  }

  /// Waits until it shows a match.
  testing::AssertionResult plays() {
    eventually([&] { return xdotool("getwindowname " + id).starts_with("Gridfire - ") || !process->running(); });
    return testing::AssertionResult(xdotool("getwindowname " + id).starts_with("Gridfire - ")) << process->errors();
  }

  std::optional<TestProcess> process;
  std::string id;
};

/// One screen and one window manager serve all of these tests, each of which has a network of its own where it can.
class Windows : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    use_virtual_display();
    window_manager().emplace(std::vector<std::string>{"openbox"});
    ASSERT_TRUE(eventually([] { return !xdotool("get_num_desktops").empty(); }));
    xdotool("mousemove 0 0");
  }
  static void TearDownTestSuite() { window_manager().reset(); }
  static std::optional<TestProcess>& window_manager() {
    static std::optional<TestProcess> shared;
    return shared;
  }

  /// Does it, and tells which way the watcher then sees a shot go, in degrees.
  double shot_after(const std::string& words) {
    watcher.shots.clear();
    // On a busy machine the window may not have its first snapshot yet, or the watcher may sleep through the shot.
    for (int tries = 0; watcher.shots.empty(); ++tries) {
      if (tries == 3) return std::nan("");
      xdotool(words);
      const Tick enough = watcher.frame.tick + Ticks(5s);
      watcher.until([&] { return !watcher.shots.empty() || watcher.frame.tick > enough; });
    }
    const Tick seen = watcher.frame.tick;
    watcher.until([&] { return watcher.frame.tick > seen + Ticks(15); });
    return watcher.shots[0].direction.to_degrees();
  }
  bool sees(std::size_t players) {
    return watcher.until([&] { return watcher.others().size() == players; });
  }

  PrivateNetwork network;
  ScratchFolder home;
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
  RealWindow window(home, {server.address().to_string(), "--name=Ada"});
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

TEST_F(Windows, TwoAreTwoPlayersTheOneBehindLetsGoAndARestartedOneGetsItsBodyBack) {
  const LoopbackServer server;
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.gets_in());
  RealWindow first(home, {server.address().to_string()});
  ASSERT_TRUE(first.plays());
  std::optional<RealWindow> second(std::in_place, home, std::vector{server.address().to_string()});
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
  second.emplace(home, std::vector{server.address().to_string()});
  ASSERT_TRUE(second->plays());
  ASSERT_GE(shot_after("key Shift_L"), 0);
  EXPECT_EQ(watcher.shots[0].body, shooter);
  EXPECT_EQ(watcher.others().size(), 2);
}

TEST_F(Windows, OneKeyOnTheTitleStartsAMatchWhoseServerEndsWithTheWindow) {
  RealWindow window(home, {});
  xdotool("key Return");
  ASSERT_TRUE(window.plays());
  xdotool("key alt+F4");
  EXPECT_EQ(window.process->wait(), 0);
  EXPECT_THAT(window.process->errors(), HasSubstr("The server has stopped"));
}

TEST_F(Windows, ANameAndAKeySetInTheMenuAreKept) {
  RealWindow window(home, {});
  // To Settings, over the name, past the slider and three switches to the first key.
  xdotool("key Tab Tab Tab Tab Return ctrl+a a d a Tab Tab Tab Tab Tab Return z");
  const Storage storage(home.path("gridfire"), {}, [](const std::string& text) { ADD_FAILURE() << text; });
  EXPECT_TRUE(eventually([&] { return storage.load_preferences().bindings.action_of("Z") == Action::up; }));
  EXPECT_EQ(storage.load_preferences().name, "ada");
}

TEST_F(Windows, ThePointerIsConfinedOnlyWhileItAimsInAFight) {
  const LoopbackServer server;
  RealWindow other(home, {});
  RealWindow window(home, {server.address().to_string()});
  ASSERT_TRUE(window.plays());
  const auto becomes_confined = [](bool confined) {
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

TEST_F(Windows, TheWholeGameComesToFireWithoutAllocating) {
  const LoopbackServer server;
  Game game({.opening = server.invite(), .name = "A rather long name", .window_size = {{320, 180}}});
  watcher.connect(server.invite());
  ASSERT_TRUE(watcher.until([&] { return game.step() && watcher.others().size() == 1; }));
  // Shift does not repeat. SFML allocates for the events that it queues.
  xdotool("keydown Shift_L");
  int clean_frames = 0;
  EXPECT_TRUE(watcher.until([&] {
    clean_frames = allocations_of([&] { game.step(); }) == 0 ? clean_frames + 1 : 0;
    if (clean_frames == 0) watcher.shots.clear();
    return clean_frames >= 40 && !watcher.shots.empty();
  }));
  xdotool("keyup Shift_L");
}

}  // namespace
}  // namespace gridfire
