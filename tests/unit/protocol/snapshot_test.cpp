#include <gtest/gtest.h>

#include "common/core/random.hpp"
#include "tests/unit/protocol/samples.hpp"

namespace gridfire {
namespace {

SnapshotRead read_back(ByteView bytes, std::span<const View> kept, Snapshot& snapshot) {
  const FindView find = [&](Tick tick) {
    const auto view = std::ranges::find(kept, tick, &View::tick);
    return view == kept.end() ? nullptr : &*view;
  };
  return read_snapshot(bytes, Tick(Ticks(70'000)), find, sample_rules(), snapshot);
}

void expect_only_all_of_it_to_decode(const Snapshot& snapshot, std::span<const View> kept, Baselines baselines) {
  const Bytes bytes = snapshot_bytes(snapshot, baselines);
  Snapshot back;
  ASSERT_EQ(read_back(bytes, kept, back), SnapshotRead::ok);
  EXPECT_EQ(back, snapshot);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(read_back(ByteView(bytes).first(size), kept, back), SnapshotRead::malformed);
  }
}

TEST(Snapshots, ComeBackWholeAndNoTruncationOfOneDecodes) {
  const std::array<View, 2> views = sample_baselines();
  expect_only_all_of_it_to_decode(sample_snapshot(), views, {&views[0], &views[1]});
  expect_only_all_of_it_to_decode(sample_snapshot(), views, {&views[0]});
  expect_only_all_of_it_to_decode(sample_keyframe_with_every_event(), {}, {});
  EXPECT_EQ(sample_keyframe_with_every_event().events.size(), std::variant_size_v<decltype(Event::what)>);
}

TEST(Snapshots, CarryAnAvatarExactlyInTheFarthestCornerOfTheLargestMap) {
  Snapshot snapshot = sample_snapshot();
  const Vec corner{tiles(max_map_side) - runner_grain, tiles(max_map_side) - runner_grain};
  snapshot.self = Avatar{.runner = {corner, {max_runner_speed, -max_runner_speed}, hop_period, corner},
                         .gunner = {0, {{{starting_weapon, max_ammo}}}, max_shootspeed, 255},
                         .answered = {3, 2, 1}};
  expect_only_all_of_it_to_decode(snapshot, {}, {});
}

TEST(Snapshots, OfAnyComingsGoingsAndMovesComeBack) {
  Random random{1};
  for (int round = 0; round < 300; ++round) {
    std::array<View, 3> views;
    Tick tick{Ticks(70'000)};
    for (View& view : views) view.tick = tick += Ticks{random.between(1, 30)};
    for (int id = 0; id < max_entities; id += random.between(1, 3000)) {
      Body body{.id = entity_at(id)};
      for (View& view : views) {
        const int reach = random.percent(10) ? 131'071 : 40;
        body.spot.x = random.between(0, reach);
        body.spot.y = random.between(0, reach);
        body.facing = static_cast<std::uint8_t>(random.next());
        if (random.percent(20)) body.state.life = static_cast<std::uint8_t>(random.below(lives_told_apart));
        if (random.percent(70)) view.bodies.push_back(body);
      }
    }
    const Snapshot snapshot{.view = views[2]};
    Snapshot back;
    ASSERT_EQ(read_back(snapshot_bytes(snapshot, {&views[1], &views[0]}), views, back), SnapshotRead::ok);
    ASSERT_EQ(back, snapshot);
  }
}

TEST(Snapshots, SpendHalfAByteOnABodyThatKeepsItsCourse) {
  const auto size_with = [](int count) {
    std::array<View, 3> views;
    for (int i = 0; i < 3; ++i) {
      views[i].tick = Tick(Ticks(70'000 + 4 * i));
      for (int id = 0; id < count; ++id)
        views[i].bodies.push_back({{id + 15 * i, 900 - 9 * i}, entity_at(id), static_cast<std::uint8_t>(250 + 5 * i)});
    }
    return snapshot_bytes({.view = views[2]}, {&views[1], &views[0]}).size();
  };
  EXPECT_EQ(size_with(100) - size_with(0), 50);
}

TEST(Snapshots, CarryAsManyEventsAsFit) {
  Snapshot snapshot = sample_keyframe_with_every_event();
  std::array<std::uint8_t, 70> room{};
  const WrittenSnapshot written = write_snapshot(snapshot, {}, sample_rules(), room);
  ASSERT_GT(written.event_count, 0);
  ASSERT_LT(written.event_count, snapshot.events.size());
  snapshot.events.resize(written.event_count);
  Snapshot back;
  ASSERT_EQ(read_back(written.bytes, {}, back), SnapshotRead::ok);
  EXPECT_EQ(back, snapshot);
}

TEST(Snapshots, SayWhyTheyCannotBeRead) {
  const std::array<View, 2> views = sample_baselines();
  Snapshot snapshot = sample_snapshot();
  Snapshot back;
  EXPECT_EQ(read_back(snapshot_bytes(snapshot, {&views[0]}), {}, back), SnapshotRead::no_baseline);
}

TEST(Snapshots, AreRefusedIfTheyNameAWeaponThatTheRulesLack) {
  // Three weapons and four take the same two bits.
  Rules larger = sample_rules();
  larger.add_weapon({});
  const WeaponId unknown = weapon_at(3);
  std::array<Snapshot, 4> snapshots;
  snapshots.fill(sample_snapshot());
  std::get<Avatar>(snapshots[0].self).gunner.slots[7] = {unknown, 1};
  snapshots[1].view.bodies[0].state.weapon = unknown;
  snapshots[2].view.bodies[0].state = pickup_state({.weapon = unknown});
  snapshots[3].events[0].event.what = ShotHeard{unknown};
  for (Snapshot& snapshot : snapshots) {
    Bytes room(200);
    Snapshot back;
    EXPECT_EQ(read_back(write_snapshot(snapshot, {}, larger, room).bytes, {}, back), SnapshotRead::malformed);
  }
}

TEST(Snapshots, AreRefusedIfANewBodyIsAlreadyKnown) {
  const Tick tick{Ticks(70'000)};
  const View as_written{tick, {{.id = entity_at(1)}}};
  const std::array as_kept{View{tick, {{.id = entity_at(2)}}}};
  const Snapshot snapshot{.view = {tick + Ticks{2}, {{.id = entity_at(1)}, {.id = entity_at(2)}}}};
  Snapshot back;
  EXPECT_EQ(read_back(snapshot_bytes(snapshot, {&as_written}), as_kept, back), SnapshotRead::malformed);
}

TEST(Snapshots, ExtrapolateNothingFromABodysLastLife) {
  const Tick tick{Ticks(70'000)};
  const Body reborn{.spot = {900, 900}, .id = entity_at(1), .state = {.life = 1}};
  const View without{tick, {}};
  const View last_life{tick, {{.id = reborn.id}}};
  const View newer{tick + Ticks{2}, {reborn}};
  const Snapshot snapshot{.view = {tick + Ticks{4}, {reborn}}};
  EXPECT_EQ(snapshot_bytes(snapshot, {&newer, &last_life}), snapshot_bytes(snapshot, {&newer, &without}));
}

}  // namespace
}  // namespace gridfire
