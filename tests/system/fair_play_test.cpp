#include <gmock/gmock.h>

#include "common/map/ray.hpp"
#include "server/replicate/viewpoint.hpp"
#include "tests/support/arena/rogue.hpp"

namespace gridfire {
namespace {

TEST(TwentyTimesTheInputs, GiveNoMoreDistanceOrShots) {
  const auto outcome = [](int packets_a_tick) {
    Arena arena(drawn_map("S" + std::string(99, '.')));
    Rogue rogue(arena);
    rogue.join();
    Input input{.heading = degrees(0), .firing = true};
    for (int tick = 0; tick < 120; ++tick) {
      for (int i = 0; i < packets_a_tick; ++i) {
        press(input.presses.fire);
        rogue.send(input, Ticks{1 + i});
      }
      rogue.tick();
    }
    const Player& player = arena.world().player(rogue.id);
    return std::pair(player.place().x.floor(), int{player.avatar.gunner.shots_fired});
  };
  EXPECT_EQ(outcome(1), std::pair(14, 10));
  EXPECT_EQ(outcome(20), outcome(1));
}

TEST(AMissingInput, IsRepeatedForAFewTicksAndThenThePlayerStands) {
  Arena arena(drawn_map("S" + std::string(99, '.')));
  Rogue rogue(arena);
  rogue.join();
  rogue.send({.heading = degrees(0), .firing = true});
  for (int tick = 0; tick < 120; ++tick) rogue.tick();
  EXPECT_NEAR(arena.world().player(rogue.id).place().x.to_double(), 1.8, 0.3);
  EXPECT_EQ(arena.world().player(rogue.id).avatar.gunner.shots_fired, 1);
}

TEST(AnInput, IsTakenUpTo32TicksEarlyAndNoMore) {
  for (const int early : {32, 33}) {
    Arena arena(drawn_map("S" + std::string(99, '.')));
    Rogue rogue(arena);
    rogue.join();
    rogue.send({.firing = true}, Ticks{early});
    for (int tick = 0; tick < 60; ++tick) rogue.tick();
    EXPECT_EQ(arena.world().player(rogue.id).avatar.gunner.shots_fired > 0, early == 32) << early;
  }
}

TEST(AClaimedLag, IsCutToWhatTheRoundTripAccountsFor) {
  Arena arena(open_map({60, 60}));
  Rogue rogue(arena);
  rogue.join();
  while (arena.world().bullets.empty()) {
    rogue.send({.firing = true, .lag = Lag{255}});
    rogue.tick();
  }
  EXPECT_LE(Lag{arena.world().bullets.front().lag}, Ticks{23});
}

TEST(Nonsense, EndsTheConnectionThatSentItAndNoOther) {
  Arena arena(open_map({20, 20}));
  const Guest& guest = arena.join();
  Rogue rogue(arena);
  rogue.join();
  rogue.dialer.send(Bytes{1, 2}, arena.now());
  rogue.tick();
  EXPECT_EQ(rogue.dialer.state(), DialState::closed_by_server);
  EXPECT_TRUE(guest.playing());
}

TEST(AClientThatFloodsChatAndNeverAcknowledges, CostsTheOthersNothing) {
  Arena arena(open_map({20, 20}));
  Guest& guest = arena.join({.style = Style::roam});
  Rogue rogue(arena);
  rogue.join();
  const LinkReport before = guest.session->report();
  for (int tick = 0; tick < 600; ++tick) {
    rogue.deaf = tick > 300;
    for (int i = 0; i < 20; ++i) rogue.say(Say{"spam"});
    rogue.tick();
  }
  guest.session->say("still here", false);
  arena.run(100ms);
  EXPECT_GE(guest.session->report().snapshots - before.snapshots, 300);
  EXPECT_LE(std::ranges::count(guest.chat, "spam"), 12);
  EXPECT_TRUE(guest.was_told("still here"));
  EXPECT_LT(arena.log.size(), 20);
}

TEST(NamesAndChat, ReachTheLogAsOneCleanLine) {
  Arena arena(open_map({20, 20}));
  Guest& guest = arena.join({.session = {.name = "A\x1b[31m\nB"}});
  guest.session->say("x\r\njoin: {forged}", false);
  arena.run(100ms);
  EXPECT_EQ(arena.log.back(), "chat: A[31m B: x join: {forged}");
}

/// Two spawns, on either side of a long wall that ends in the south.
constexpr std::string_view walled = R"(
  ....S....#....S....
  .........#.........
  .........#.........
  .........#.........
  .........#.........
  .........#.........
  .........#.........
  .........#.........
  .........#.........
  ...................
  ...................
  ...................)";

TEST(AnOpponentBehindAWall, IsNotSentAndOnlyTheRoughDirectionOfItsShotsIs) {
  Arena arena(drawn_map(walled));
  Guest& guest = arena.join();
  Guest& hidden = arena.join();
  hidden.input = {.aim = degrees(80), .firing = true};
  std::vector<Cue> cues;
  guest.on_frame = [&](const Frame& frame) {
    EXPECT_EQ(frame.bodies.size(), 1);
    cues.insert(cues.end(), frame.cues.begin(), frame.cues.end());
  };
  arena.run(2s);
  EXPECT_EQ(guest.view().find(hidden.id()), nullptr);
  EXPECT_EQ(std::ranges::count(cues, CueKind::shot, &Cue::kind), 0);
  const auto heard = std::ranges::find(cues, CueKind::far_shot, &Cue::kind);
  ASSERT_NE(heard, cues.end());
  EXPECT_EQ(heard->direction.raw % degrees(45).raw, 0);
}

TEST(AHiddenOpponentsBullet, IsAnnouncedFromWhereItComesIntoSight) {
  Arena arena(drawn_map(walled));
  Guest& guest = arena.join();
  Guest& hidden = arena.join();
  hidden.input = {.aim = angle_of(centre_of({9, 11}) - arena.player(hidden).place()), .firing = true};
  int drawn = 0;
  guest.on_frame = [&](const Frame& frame) {
    for (const SeenBullet& bullet : frame.bullets) EXPECT_GT(bullet.place.y, 8.5);
    drawn += static_cast<int>(frame.bullets.size());
  };
  arena.run(2s);
  EXPECT_GT(drawn, 0);
}

TEST(AHiddenOpponentsBullet, DoesNotTellExactlyHowLongItHasFlown) {
  Arena arena(drawn_map(walled));
  Rogue rogue(arena);
  rogue.join();
  Guest& hidden = arena.join();
  hidden.input = {.aim = angle_of(centre_of({9, 11}) - arena.player(hidden).place()), .firing = true};
  for (int tick = 0; tick < 120; ++tick) rogue.tick();

  ViewBuffer views;
  const FindView find = [&](Tick tick) { return views.at(tick); };
  std::vector<int> remainders;
  for (const Rogue::Heard& heard : rogue.heard) {
    if (heard.reliable) continue;
    Snapshot snapshot;
    ASSERT_EQ(read_snapshot(heard.bytes, arena.world().now, find, rogue.offer->rules, snapshot), SnapshotRead::ok);
    views.store(snapshot.view);
    for (const NumberedEvent& item : snapshot.events) {
      if (const auto* bullet = std::get_if<BulletSeen>(&item.event.what)) remainders.push_back(bullet->ticks_left % 16);
    }
  }
  EXPECT_THAT(remainders, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(15)));
}

TEST(APlayerInTheMatch, CanFollowOnlyItsOwnSide) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = ModeKind::tdm;
  Arena arena(open_map({30, 30}), settings);
  const std::array guests{&arena.join(), &arena.join(), &arena.join(), &arena.join()};
  Viewer viewer{.player = guests[0]->id()};
  for (std::size_t turn = 0; turn < guests.size(); ++turn) {
    watch_next(viewer, arena.world());
    EXPECT_EQ(arena.world().player(viewer.watching).team, arena.player(*guests[0]).team);
  }
}

TEST(ATeammateBehindAWall, IsSent) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = ModeKind::horde;
  Arena arena(drawn_map(walled), settings);
  const Guest& guest = arena.join();
  const Guest& friend_ = arena.join();
  arena.run(200ms);
  EXPECT_NE(guest.view().find(friend_.id()), nullptr);
}

/// Of the times that an opponent is first drawn, those in which it is in plain sight. Five players roam a town with a
/// block of `block` cells square in each `period`.
Share pops_in_town(Cell size, int period, int block, LinkTrouble link) {
  Map town{.grid = Grid(size.x, size.y),
           .markers = {{.cell = {1, 1}}, {.cell = {size.x - 2, 1}}, {.cell = {1, size.y - 2}}}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (x % period >= period - block && y % period >= period - block) town.grid.set({x, y}, Ground::wall);
    }
  }
  Arena arena(std::make_shared<Map>(town));
  Share pops;
  const auto watch = [&pops, last = std::vector<SeenBody>()](const Frame& frame) mutable {
    for (const SeenBody& body : frame.bodies) {
      if (body.state.kind != BodyKind::player || std::ranges::count(last, body.id, &SeenBody::id) > 0) continue;
      const Vec gap = vec_of(body.place - frame.camera);
      pops.count(abs(gap.x) < half_view.x && abs(gap.y) < half_view.y &&
                 in_sight(frame.map->grid, vec_of(frame.camera), vec_of(body.place)));
    }
    last = frame.bodies;
  };
  for (int i = 0; i < 5; ++i) arena.join({.style = Style::roam, .link = link.each_way()}).on_frame = watch;
  arena.run(1s);
  pops = {};  // Those were spawns.
  arena.run(60s);
  return pops;
}

TEST(AnOpponent, IsAlreadyThereWhenEitherRoundsACorner) {
  for (const LinkTrouble link : {LinkTrouble{}, LinkTrouble{150, 15, 5}}) {
    const Share pops = pops_in_town({20, 20}, 14, 8, link);
    EXPECT_GT(pops.whole, 50);
    EXPECT_EQ(pops.part, 0) << link.delay_ms;
  }
}

TEST(AnOpponent, SeldomAppearsInTheSlitBetweenTwoCorners) {
  const Share pops = pops_in_town({46, 32}, 7, 3, {150, 15, 5});
  EXPECT_GT(pops.whole, 100);
  EXPECT_LT(pops.percent(), 2);
}

TEST(WhatIsFarOutOfView, IsNotSent) {
  HostSettings settings = quiet_settings();
  settings.match.enemies = 300;
  Arena arena(open_map({150, 150}), settings);
  const Guest& guest = arena.join();
  arena.run(3s);
  EXPECT_GT(guest.view().bodies.size(), 3);
  for (const Body& body : guest.view().bodies) {
    const Vec gap = place_of(body.spot) - arena.player(guest).place();
    EXPECT_TRUE(abs(gap.x) < tiles(22) && abs(gap.y) < tiles(14));
  }
}

}  // namespace
}  // namespace gridfire
