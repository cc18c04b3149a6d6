#include <gtest/gtest.h>

#include "common/rules/slide.hpp"
#include "tests/support/all_modes.hpp"
#include "tests/support/crowd/crowd.hpp"
#include "tests/support/staging/allocations.hpp"

namespace gridfire {
namespace {

/// Someone enters, leaves, watches or loses the connection.
void churn(Crowd& crowd, Random& random) {
  const EntityId who = entity_at(random.below(static_cast<int>(crowd.match.world().players.size())));
  const bool on = random.percent(30);
  const std::array<Order, 5> orders{Enter{who}, Enter{who, true}, Leave{who}, Spectate{who, on}, Suspend{who, on}};
  crowd.match.apply(orders[random.below(5)]);
}

void expect_consistent(const World& world) {
  const HistoryFrame& frame = *world.history.at(world.now);
  std::vector<InFlight> in_flight(world.players.size());
  for (const Bullet& bullet : world.bullets) {
    if (bullet.cause.depth == 0 && world.is_player(bullet.cause.attacker))
      ++in_flight[index_of(bullet.cause.attacker)][index_of(bullet.weapon)];
  }
  for (const Player& player : world.players) {
    const Body* body = frame.find(world.id_of(player));
    ASSERT_EQ(body != nullptr, player.alive() || player.presence == Presence::downed);
    ASSERT_EQ(player.in_flight, in_flight[index_of(world.id_of(player))]);
    if (!player.alive()) continue;
    ASSERT_EQ(body->spot, spot_of(player.place()));
    ASSERT_EQ(body->state.health, (player.health * 100 + player.most_health() - 1) / player.most_health());
    ASSERT_TRUE(player.gliding() ||
                fits(world.grid(), {player_radius, player.avatar.runner.airborne()}, player.place()));
  }
  int alive = 0;
  for (const Enemy& enemy : world.enemies)
    alive +=
        enemy.alive() && fits(world.grid(), {std::min(world.kind_of(enemy).radius, tiles(1, 4))}, enemy.place) ? 1 : 0;
  ASSERT_EQ(alive, world.tally.enemies_alive);
  std::ptrdiff_t indexed = 0;
  frame.index.for_each_in({{0, 0}, {9999, 9999}}, [&](SpatialIndex::Entry entry) {
    indexed += frame.bodies[entry.item].spot == entry.spot ? 1 : 1000;
  });
  ASSERT_EQ(indexed, std::ssize(frame.bodies) - std::ranges::count(frame.bodies, nobody, &Body::id));
}

TEST(TheSpatialIndex, FindsEachEntryOfAnAreaOnceOnMapsOfAnySize) {
  Random random{3};
  for (const int side : {1, 30, 100, 1000}) {
    const auto any_spot = [&] { return Spot{random.below(side * 32), random.below(side * 32)}; };
    std::vector<SpatialIndex::Entry> entries(200);
    for (std::uint32_t item = 0; item < 200; ++item) entries[item] = {any_spot(), item};
    SpatialIndex index;
    index.rebuild(entries, Grid(side, side));
    index.remove(entries.back());
    entries.pop_back();
    for (int query = 0; query < 100; ++query) {
      const Area area = area_around(place_of(any_spot()), {tiles(random.below(90)), tiles(random.below(90))});
      std::vector<int> visits(200);
      index.for_each_in(area, [&](SpatialIndex::Entry entry) { ++visits[entry.item]; });
      for (const auto& [spot, item] : entries) ASSERT_EQ(visits[item], area.contains(spot) ? 1 : 0) << side;
      ASSERT_EQ(visits.back(), 0);
    }
  }
}

TEST(AMatch, StaysConsistentWhileAnyoneComesAndGoes) {
  for (const ModeKind mode : all_modes) {
    Crowd crowd({.size = {30, 20}, .players = 12, .enemies = 8, .mode = mode, .pickups = 12});
    Random random{7};
    for (int tick = 0; tick < 3000; ++tick) {
      if (random.percent(3)) churn(crowd, random);
      crowd.step();
      ASSERT_NO_FATAL_FAILURE(expect_consistent(crowd.match.world())) << name_of(mode) << " on tick " << tick;
    }
    EXPECT_GT(crowd.match.world().tally.kills, mode == ModeKind::royale ? 2 : 10) << name_of(mode);
  }
}

TEST(AMatch, HasTheSameHashesForTheSameSeedAndOthersForAnother) {
  for (const ModeKind mode : all_modes) {
    const auto hash_after_play = [&](std::uint64_t seed) {
      Crowd crowd({.size = {40, 30}, .players = 8, .enemies = 20, .mode = mode, .pickups = 12, .seed = seed});
      for (int tick = 0; tick < 600; ++tick) crowd.step();
      return crowd.match.state_hash();
    };
    EXPECT_EQ(hash_after_play(1), hash_after_play(1));
    EXPECT_NE(hash_after_play(1), hash_after_play(2));
  }
}

TEST(AMatch, AllocatesNothingInADayOfPlay) {
  Crowd crowd({.size = {12, 8}, .players = 2, .enemies = 1, .pickups = 2});
  Random random{7};
  const auto play = [&](Ticks time) {
    for (; time > Ticks{0}; --time) {
      if (time % 5s == Ticks{0}) churn(crowd, random);
      crowd.step();
    }
  };
  play(5min);
  const auto before = allocations_on_thread().count;
  play(24h);
  EXPECT_EQ(allocations_on_thread().count, before);
  EXPECT_GT(crowd.match.world().tally.kills, 500);
}

}  // namespace

}  // namespace gridfire
