#include <gtest/gtest.h>

#include <climits>

#include "common/net/datagram.hpp"
#include "tests/unit/protocol/samples.hpp"

namespace gridfire {
namespace {

template <class Message>
Message sent_and_read(const Message& message) {
  return std::get<Message>(from_bytes<ServerMessage>(to_bytes(ServerMessage(message))).value());
}

TEST(TheLargestCatalogue, FitsInOneMessage) {
  const std::string name(decltype(Weapon::name)::limit, 'x');
  const Weapon weapon{.name = name, .lifetime = Ticks{1}};
  MapOffer offer{.name = std::string(MapName::limit, 'x')};
  for (int i = 0; i < max_player_weapons; ++i) offer.rules.add_weapon(weapon);
  for (int i = 0; i < max_enemy_kinds; ++i) offer.rules.add_first_enemy({.name = name}, 0, Ticks{30}, weapon);
  EXPECT_LE(to_bytes(ServerMessage(offer)).size(), max_message_size);
  EXPECT_EQ(sent_and_read(offer).rules.enemies[max_enemy_kinds - 1].gun(),
            weapon_at(max_player_weapons + max_enemy_kinds - 1));
}

TEST(ACatalogue, IsRefusedIfAnEnemysGunIsNotInIt) {
  MapOffer offer{.rules = sample_rules()};
  offer.rules.enemies[0].moves[0].gun = weapon_at(offer.rules.weapons.size());
  EXPECT_FALSE(from_bytes<ServerMessage>(to_bytes(ServerMessage(offer))));
}

TEST(EveryTeam, ArrivesAsItselfWithItsScore) {
  MatchState state;
  for (std::uint16_t number = 1; number <= max_teams; ++number) {
    state.match.winner = Team{number};
    state.match.add_score(Team{number}, 4'000'000 - number);
    if (number < 10 || number == max_teams) {
      ASSERT_EQ(sent_and_read(state), state);
    }
  }
  EXPECT_EQ(state.match.score_of(Team{3}), 3'999'997);
  EXPECT_EQ(state.match.score_of(Team::monsters), 0);
  state.match.winner = Team::monsters;
  EXPECT_EQ(sent_and_read(state).match.winner, Team::monsters);
}

TEST(NumbersThatAreOnlyShown, SaturateHoweverLongAMatchRuns) {
  const Scoreboard board{1, {{entity_at(1), 1, Team::blue, INT_MIN, INT_MAX, INT_MAX, INT_MAX}}};
  const ScoreRow row = sent_and_read(board).rows[0];
  EXPECT_EQ(row.score, -(1 << 22));
  EXPECT_EQ(row.kills, 1 << 23);
  EXPECT_EQ(row.deaths, 1 << 23);
  EXPECT_EQ(row.ping_ms, 9999);

  const MatchStatus status =
      sent_and_read(MatchState{{.scores = {INT_MAX}, .wave = INT_MAX, .enemies_left = INT_MAX}}).match;
  EXPECT_EQ(status.score_of(Team::blue), 1 << 22);
  EXPECT_EQ(status.wave, 1 << 23);
  EXPECT_EQ(status.enemies_left, 1 << 23);
}

TEST(ASnapshot, SpendsBitsOnAWeaponInLineWithTheCatalogueAndNoneOnWeaponsThatNobodyHas) {
  const auto size_with = [](int weapons, int players) {
    Rules rules;
    rules.weapons.resize(weapons);
    Snapshot snapshot{.view = {.tick = Tick{}}};
    for (int id = 0; id < players; ++id) snapshot.view.bodies.push_back({.id = entity_at(id)});
    Bytes room(1200);
    return write_snapshot(snapshot, {}, rules, room).bytes.size();
  };
  EXPECT_EQ(size_with(max_weapon_kinds, 0), size_with(1, 0));
  EXPECT_EQ(size_with(16, 8) - size_with(1, 8), 4);
  EXPECT_EQ(size_with(17, 8) - size_with(1, 8), 5);
}

TEST(WritingDeathTest, AbortsOnATeamOrAWeaponThatDoesNotExist) {
  EXPECT_DEATH(to_bytes(ServerMessage(MatchState{{.winner = Team{max_teams + 1}}})), "out of the range");
  Snapshot snapshot = sample_snapshot();
  snapshot.view.bodies[0].state.weapon = weapon_at(sample_rules().weapons.size());
  EXPECT_DEATH(snapshot_bytes(snapshot), "out of the range");
}

}  // namespace
}  // namespace gridfire
