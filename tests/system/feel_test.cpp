#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"
#include "tests/support/arena/feel_trial.hpp"

namespace gridfire {
namespace {

TEST(EveryDecodedView, EqualsTheServersHistory) {
  HostSettings settings = quiet_settings();
  settings.match.damage_scale = tiles(1);
  settings.match.enemies = 40;
  settings.start = Tick(Ticks((std::int64_t{1} << 32) - 300));
  Arena arena(open_map({60, 40}, 4), settings);
  for (int i = 0; i < 6; ++i)
    arena.add({.style = Style::fight, .link = LinkTrouble{i * 50, i * 5, i * 2.0}.each_way()});
  arena.run(20s);
  EXPECT_GT(arena.views_checked, 3000);
  EXPECT_GT(arena.nonces.size(), 6000);
  EXPECT_GT(arena.world().tally.kills, 20);
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

TEST(OnACleanLink, ThePredictionIsNeverCorrectedAndKeysShowInTheFrameThatReadsThem) {
  for (const double frames_per_second : {60, 144}) {
    const Feel feel = run_feel_trial({.conditions = {.frames_per_second = frames_per_second}, .length = 15s}).feel;
    EXPECT_EQ(feel.correction_p99_tiles(), 0);
    EXPECT_EQ(feel.frames_to_move, 1);
    EXPECT_EQ(feel.frames_to_shot, 1);
    EXPECT_EQ(feel.stutters.part, 0);
  }
}

TEST(OnABadLink, WhatTheShooterSawCountsButNotWithoutCompensation) {
  const Feel feel = run_feel_trial({.conditions = {bad_link}}).feel;
  EXPECT_GT(feel.enemy_hits.percent(), 98);
  EXPECT_LT(feel.correction_p99_tiles(), 0.05);
  EXPECT_LT(feel.stutters.percent(), 0.5);
  EXPECT_LT(
      run_feel_trial({.conditions = {bad_link}, .lag_compensation = false, .enemies = 0}).feel.player_hits.percent(),
      50);
}

TEST(WithFullBuilds, DashesSlowsAndPullsArePredictedAndWhatTheShooterSawCounts) {
  for (const LinkTrouble link : {clean_link, bad_link}) {
    const Feel feel = run_feel_trial({.conditions = {link}, .length = 2min, .enemies = 4, .full_builds = true}).feel;
    EXPECT_LT(feel.correction_p99_tiles(), 0.05);
    EXPECT_EQ(feel.frames_to_move, 1);
    EXPECT_EQ(feel.frames_to_shot, 1);
    EXPECT_GT(feel.enemy_hits.percent(), 98);
    EXPECT_LT(feel.stutters.percent(), 0.5);
  }
}

TEST(TheStutterMeasure, NoticesALinkThatKeepsCuttingOut) {
  Arena arena(open_map({20, 16}));
  arena.join({.style = Style::roam});
  arena.join({.style = Style::measure, .link = {.loss = 0.3, .burst = 12}});
  arena.run(20s);
  EXPECT_GT(arena.feel.stutters.percent(), 2);
}

TEST(EachShot, IsShownOnceToItsShooterAndOnceToAWatcherUnderHeavyLoss) {
  Arena arena(open_map({14, 12}));
  const LinkFaults link{.delay = 75ms, .jitter = 15ms, .loss = 0.15, .reorder = 0.1, .duplicate = 0.1};
  Guest& shooter = arena.join({.link = link});
  Guest& watcher = arena.join({.link = link});
  std::array<int, 2> shown{};
  shooter.on_frame = [&](const Frame& f) {
    shown[0] += static_cast<int>(std::ranges::count(f.cues, CueKind::shot, &Cue::kind));
  };
  watcher.on_frame = [&](const Frame& f) {
    shown[1] += static_cast<int>(std::ranges::count(f.cues, CueKind::shot, &Cue::kind));
  };
  arena.run(2s);
  for (int i = 0; i < 100; ++i) {
    press(shooter.input.presses.fire);
    arena.run(400ms);
  }
  arena.run(1s);
  EXPECT_EQ(arena.player(shooter).avatar.gunner.shots_fired, 100);
  EXPECT_THAT(shown, testing::ElementsAre(100, 100));
}

TEST(AShot, IsShownThoughBothSnapshotsThatCarriedItWereLost) {
  Arena arena(open_map({14, 12}));
  Guest& shooter = arena.join();
  Guest& watcher = arena.join();
  arena.run(1s);
  std::ptrdiff_t shown = 0;
  watcher.on_frame = [&](const Frame& frame) { shown += std::ranges::count(frame.cues, CueKind::shot, &Cue::kind); };
  watcher.down.faults = {.cut = true};
  press(shooter.input.presses.fire);
  arena.run(250ms);
  watcher.down.faults = {};
  arena.run(1s);
  EXPECT_EQ(shown, 1);
}

TEST(AmmunitionAndTheHop, ArePredictedBeforeTheServerAnswers) {
  Map map = *drawn_map("..S" + std::string(40, '.'));
  map.markers.push_back({MarkerKind::pickup, {2, 0}, Team::none, "rocket"});
  Arena arena(std::make_shared<Map>(map));
  Guest& guest = arena.join({.link = {.delay = 125ms}});
  arena.run(1s);
  const Gunner before = guest.session->frame().own.gunner;
  ASSERT_NE(before.held, 0);
  guest.input = {.heading = degrees(180), .aim = degrees(0), .firing = true, .presses = {.hop = 1}};
  arena.run(50ms);
  const Frame& frame = guest.session->frame();
  EXPECT_EQ(frame.own.gunner.slots[before.held].ammo, before.slots[before.held].ammo - 1);
  EXPECT_GT(frame.bodies.front().height, 0);
  EXPECT_EQ(frame.bullets.size(), 1);
  EXPECT_EQ(arena.player(guest).avatar.gunner, before);

  // The next rocket must wait for this one, on both sides alike.
  for (int i = 0; i < 200; ++i) {
    const Prediction& prediction = guest.session->playfield()->prediction();
    const Tick tick = prediction.tick();
    const Gunner gunner = prediction.avatar()->gunner;
    arena.run_until([&] { return arena.world().now == tick; });
    ASSERT_EQ(arena.player(guest).avatar.gunner, gunner);
    if (gunner.held == 0) break;
  }
}

TEST(AnEnemysBullet, IsDrawnOnThePlayersOwnTimeline) {
  HostSettings settings = quiet_settings();
  settings.match.enemies = 10;
  Arena arena(open_map({34, 20}), settings);
  Guest& guest = arena.join({.link = {.delay = 100ms}});
  std::map<Tick, std::vector<Point>> drawn;
  guest.on_frame = [&](const Frame& frame) {
    for (const SeenBullet& bullet : frame.bullets) {
      if (bullet.flown > 5) drawn[guest.session->playfield()->prediction().tick()].push_back(bullet.place);
    }
  };
  Share where_it_will_be;
  arena.run_until([&] {
    for (const Point place : drawn[arena.world().now]) {
      where_it_will_be.count(std::ranges::any_of(arena.world().bullets, [&](const Bullet& bullet) {
        return within(bullet.flight.place, vec_of(place), tiles(1, 4));
      }));
    }
    return false;
  });
  EXPECT_GT(where_it_will_be.whole, 100);
  EXPECT_GT(where_it_will_be.percent(), 90);
}

TEST(AClientThatNeverDraws, PredictsALimitedWeaponAsOneThatDraws) {
  const auto shots_predicted = [](bool draws) {
    HostSettings settings = quiet_settings();
    settings.rules.weapons[0].most_in_flight = 1;
    settings.rules.weapons[0].shootspeed = Ticks{2};
    Arena arena(drawn_map("S.......S" + std::string(40, '.')), settings);
    Guest& shooter = arena.join({.link = {.delay = 100ms}});
    const Guest& target = arena.join();
    if (draws) shooter.on_frame = [](const Frame&) {};
    arena.run(3s);
    shooter.input = {.aim = angle_of(arena.player(target).place() - arena.player(shooter).place()), .firing = true};
    std::map<Tick, int> predicted;
    for (int i = 0; i < 200; ++i) {
      arena.run(16ms);
      const Prediction& prediction = shooter.session->playfield()->prediction();
      predicted.emplace(prediction.tick(), prediction.avatar()->gunner.shots_fired);
      const auto earlier = predicted.find(arena.world().now);
      EXPECT_TRUE(earlier == predicted.end() || earlier->second == arena.player(shooter).avatar.gunner.shots_fired);
    }
    EXPECT_GT(shooter.session->report().hits, 5);
    return predicted;
  };
  EXPECT_EQ(shots_predicted(false), shots_predicted(true));
}

TEST(AServerThatStoodStill, IsCaughtUpWithWithinASecond) {
  Arena arena(open_map({40, 40}));
  const Guest& guest = arena.join({.style = Style::roam, .link = {.delay = 30ms}});
  arena.stall_server(5s);
  arena.run(6s);
  const std::int64_t missed = arena.host().counters().inputs_missed;
  arena.run(2s);
  EXPECT_EQ(arena.host().counters().inputs_missed, missed);
  EXPECT_LT(guest.session->playfield()->prediction().tick() - arena.world().now, Ticks{10});
}

TEST(InACrowd, EachPlayerGetsTheNearestAtTheFullRate) {
  HostSettings settings = quiet_settings();
  settings.match.enemies = 600;
  Arena arena(open_map({36, 24}), settings);
  const Guest& guest = arena.join();
  arena.run(4s);
  const std::int64_t snapshots = guest.session->report().snapshots;
  arena.run(1s);
  EXPECT_NEAR(static_cast<double>(guest.session->report().snapshots - snapshots), 60, 1);
  ASSERT_GT(guest.view().bodies.size(), 100);

  const Vec eye = place_of(guest.view().find(guest.id())->spot);
  std::int64_t farthest_sent = 0;
  std::int64_t nearest_left_out = INT64_MAX;
  for (const Body& body : arena.world().history.at(guest.view().tick)->bodies) {
    if (body.id == nobody) continue;
    const std::int64_t distance = squared(place_of(body.spot) - eye);
    if (guest.view().find(body.id) != nullptr) {
      farthest_sent = std::max(farthest_sent, distance);
    } else {
      nearest_left_out = std::min(nearest_left_out, distance);
    }
  }
  EXPECT_LE(root(farthest_sent), root(nearest_left_out) + tiles(1));
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

TEST(AnOverloadedServer, ShedsSnapshotsEvenlySaysSoAndRecovers) {
  Arena arena(open_map({20, 20}));
  const std::array guests{&arena.join(), &arena.join()};
  const auto snapshots_in_a_second = [&](const Guest* guest) {
    const std::int64_t before = guest->session->report().snapshots;
    arena.run(1s);
    return guest->session->report().snapshots - before;
  };
  arena.lateness = 50ms;
  arena.run(2s);
  for (const Guest* guest : guests)
    EXPECT_THAT(snapshots_in_a_second(guest), testing::AllOf(testing::Ge(4), testing::Le(6)));
  EXPECT_THAT(arena.log, testing::Contains(testing::StartsWith("overload:")).Times(1));
  arena.lateness = {};
  arena.run(5s);
  EXPECT_GE(snapshots_in_a_second(guests[0]), 59);
}

}  // namespace
}  // namespace gridfire
