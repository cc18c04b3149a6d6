// A real host and real sessions play on terrain that changes.

#include <gmock/gmock.h>

#include "client/session/playback.hpp"
#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/support/arena/conditions.hpp"
#include "tests/support/arena/minefield.hpp"

namespace gridfire {
namespace {

using testing::IsEmpty;

constexpr LinkTrouble slow_link{150, 0, 0};

bool has_servers_terrain(const Arena& arena, const Guest& guest) {
  return guest.playing() &&
         guest.session->playfield()->terrain().newest().hash() == arena.world().things.terrain.hash();
}

/// Runs east to the end of the row, and returns the largest correction.
double run_east(Arena& arena, Guest& guest) {
  double worst = 0;
  guest.input.heading = Angle{};
  EXPECT_TRUE(arena.run_until([&] {
    worst = std::max(worst, guest.session->report().correction.value_or(0));
    return cell_of(arena.player(guest).place()).x == arena.world().grid().width() - 1;
  }));
  return worst;
}

TEST(ChangingTerrain, NeedsNoCorrectionThroughDoorsAndOverFloorsAt150Ms) {
  Arena arena(drawn_map("S..k.....d....w......|....mm..iiii..)))...u....."));
  Guest& guest = arena.join({.link = slow_link.each_way()});
  guest.on_frame = [](const Frame&) {};
  arena.run(3s);
  EXPECT_EQ(run_east(arena, guest), 0);
  EXPECT_GT(arena.terrain_audit.comparisons, 100);
  EXPECT_THAT(arena.violations, IsEmpty());
}

TEST(ChangingTerrain, NeedsNoCorrectionThroughAWallOnceItsBreakingHasArrived) {
  Arena arena(drawn_map("S%......"));
  Guest& guest = arena.join({.link = slow_link.each_way()});
  arena.run(3s);
  guest.input = {.heading = Angle{}, .aim = Angle{}, .firing = true};
  ASSERT_TRUE(arena.run_until([&] { return guest.session->playfield()->terrain().count() > 0; }));
  arena.run(20ms);
  EXPECT_EQ(run_east(arena, guest), 0);
}

TEST(ChangingTerrain, ShowsACrateUntilAnotherPlayersBulletIsSeenToHitIt) {
  Arena arena(drawn_map("S.......x........"));
  Guest& shooter = arena.join();
  Guest& watcher = arena.join({.session = {.spectator = true}, .link = slow_link.each_way()});
  int edits = 0;
  watcher.on_frame = [&](const Frame& frame) {
    for (const SeenEdit& edit : frame.edits)
      edits += edit.fresh && frame.grid().thing(edit.cell) == ThingId::none ? 1 : 100;
    for (const SeenBullet& bullet : frame.bullets) EXPECT_LT(bullet.place.x, 8.1);
  };
  arena.run(2s);
  shooter.input.aim = Angle{};
  while (arena.world().things.altered.empty() && arena.world().now < arena.world().first_tick + 20s) {
    press(shooter.input.presses.fire);
    arena.run(1s);
  }
  EXPECT_EQ(edits, 1);
}

TEST(ChangingTerrain, WithholdsAPlayerInABushUntilItFires) {
  Arena arena(drawn_map("S*****......S"));
  Guest& one = arena.join();
  Guest& other = arena.join();
  const bool one_is_west = arena.player(one).place().x < arena.player(other).place().x;
  Guest& hider = one_is_west ? one : other;
  const Guest& seeker = one_is_west ? other : one;
  arena.run(500ms);
  EXPECT_NE(seeker.view().find(hider.id()), nullptr);
  hider.input.heading = Angle{};
  arena.run(300ms);
  hider.input.heading.reset();
  arena.run(500ms);
  EXPECT_EQ(seeker.view().find(hider.id()), nullptr);
  EXPECT_NE(hider.view().find(seeker.id()), nullptr);
  press(hider.input.presses.fire);
  arena.run(200ms);
  EXPECT_NE(seeker.view().find(hider.id()), nullptr);
}

TEST(ChangingTerrain, ReachesEveryoneAndANewcomerWithin3SecondsAfter10000Edits) {
  Arena arena(minefield(10'000, {256, 256}), minefield_settings());
  Guest& lighter = arena.join({.link = bad_link.each_way()});
  ASSERT_TRUE(set_off_minefield(arena, lighter, 10'000));
  EXPECT_TRUE(arena.run_until([&] { return has_servers_terrain(arena, lighter); }, 3s));

  const Guest& newcomer = arena.add({.link = slow_link.each_way(), .shares_work = false});
  EXPECT_TRUE(arena.run_until([&] { return has_servers_terrain(arena, newcomer); }, 3s));
  arena.command("pause");
  const Guest& in_a_pause = arena.add({.link = bad_link.each_way()});
  ASSERT_TRUE(arena.run_until([&] { return has_servers_terrain(arena, in_a_pause); }));
  EXPECT_TRUE(in_a_pause.session->playfield()->terrain().newest().grid() == arena.world().grid());
  EXPECT_THAT(arena.violations, IsEmpty());
}

TEST(ChangingTerrain, IsInAReplayAtEveryTickHoweverItIsReached) {
  Bytes file;
  Recorder recorder([&](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes);
  Arena arena(minefield(500, {64, 64}), minefield_settings(), 1, &recorder);
  Guest& guest = arena.join();
  guest.input = {.aim = Angle{}, .firing = true};
  std::map<Tick, Grid> truth;
  arena.run_until(
      [&] {
        truth[arena.world().now] = arena.world().grid();
        return false;
      },
      6s);
  recorder.finish();
  ASSERT_EQ(arena.world().tally.things_broken, 500);
  EXPECT_TRUE(verify_replay(file).verified());

  Instant now{};
  Playback playback(file, now);
  int compared = 0;
  const auto compare = [&] {
    const Frame& frame = playback.frame();
    if (!truth.contains(frame.tick)) return;
    EXPECT_TRUE(frame.grid() == truth.at(frame.tick)) << number_of(frame.tick);
    ++compared;
  };
  for (; playback.position() < playback.length(); playback.update(now += 20ms)) compare();
  for (Duration at = playback.length(); at > 0s; at -= 370ms) {
    playback.seek(at);
    compare();
  }
  EXPECT_GT(compared, 250);
}

}  // namespace
}  // namespace gridfire
