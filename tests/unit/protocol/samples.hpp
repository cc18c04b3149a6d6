#pragma once

// One of everything that the protocol can say.

#include "common/protocol/input_packet.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

inline Rules sample_rules() {
  const Weapon pistol{
      .name = "pistol", .speed = tiles(1, 2), .lifetime = Ticks{36}, .radius = tiles(1, 8), .damage = 20};
  Rules rules;
  rules.add_weapon(pistol);
  rules.add_first_enemy({.name = "imp", .radius = tiles(1, 2)}, 0, Ticks{30}, pistol);
  rules.enemies.push_back({.name = "rat"});
  rules.add_weapon({.name = "bow", .lifetime = Ticks{9}, .ammo = 5});
  return rules;
}

inline std::vector<ClientMessage> sample_client_messages() {
  return {Join{.name = "Sam"},
          Join{.name = "Zoë",
               .password_proof = Digest{1},
               .admin_proof = Digest{2},
               .token = ReturnToken{3},
               .spectator = true},
          AdminRequest{{4}, {'b', 'a', 'n', 0, '#', '3', 0}},
          AdminLogin{{5}},
          MapReply{3, true},
          Say{"hello", true},
          Vote{2},
          SetReady{true},
          SetSpectating{true},
          StillHere{},
          RunCommand{{'s', 'k', 'i', 'p', 0}},
          SetProfile{"Sam", {3, 1}},
          ChooseTeam{Team::red},
          WatchLobby{16, 8, "sa"},
          WantPreview{"yard"},
          SendPing{{320, 160}},
          SendEmote{2},
          TakeCard{3, 1},
          ChooseAbility{AbilityId{2}}};
}

inline std::vector<ServerMessage> sample_server_messages() {
  const Party sam{entity_at(1), "Sam", Team::blue};
  const MatchStatus status{.mode = ModeKind::ctf,
                           .deadline = Tick(Ticks(900)),
                           .score_limit = 3,
                           .scores = {0, 2},
                           .objective = "Go",
                           .beacons = {{BeaconKind::flag, Team::red, {7, 9}}}};
  const LobbyRow row{.number = 7, .id = sam.id, .name = "Sam", .ready = true, .ping_ms = 60, .points = 8};
  return {
      Scoreboard{2, {{entity_at(1), 1, Team::blue, -1, 4, 5, 60, false}}},
      MatchState{status, true, 2, 1, {{"yard", ModeKind::dm, 1}}, Tick(Ticks(1000)), {Awaited::ready, 0, 1, {"Kit"}}},
      Introduction{entity_at(1), "Sam", false, {3, 1}},
      KillNotice{sam, {entity_at(2), "Kit", Team::red}, weapon_at(0)},
      MilestoneNotice{Milestone::flag_taken, sam},
      ChatLine{Voice::team, sam, "hi"},
      MapChunk{{9, 8, 7}},
      MapOffer{1, "yard", {6}, 300, Tick(Ticks(70'000)), sample_rules()},
      Welcome{entity_at(1), {7}, "Den"},
      AdminReply{"Done.", true, true},
      RoleNotice{Role::moderator},
      PartyState{{{sam.id, 80, Presence::alive}}},
      PingNotice{sam.id, {320, 160}},
      EmoteNotice{sam.id, 2},
      LobbyPage{1, 0, row, {row}},
      LobbySetup{.bots = 6,
                 .seats = 32,
                 .score_limit = 5,
                 .playlist_length = 1,
                 .playlist = {{"", ModeKind::ctf}},
                 .maps = {{"yard", 4}}},
      preview_of("yard", Grid(3, 2, Ground::wall)),
      MatchSummary{90, 1, 12, 6, {{Feat::most_kills, "Sam", 9}}, 2, false, {{sam.id, "Sam", {3, 1}, 1, 18, 10}}},
      TerrainEdits{Tick(Ticks(70'000)), true, {7, {{Tick(Ticks(69'998)), {3, 2}, thing_at(0)}}}}};
}

inline InputPacket sample_inputs() {
  const Input newest{.heading = degrees(90), .aim = degrees(45), .firing = true, .presses = {1, 0, 0}, .lag = Lag{28}};
  Input before = newest;
  before.aim = degrees(45) - Angle{32};
  return {.newest = Tick(Ticks(70'010)), .count = 3, .inputs = {newest, before, Input{}}};
}

inline std::array<View, 2> sample_baselines() {
  const BodyState player{.health = 100};
  const BodyState enemy{.kind = BodyKind::enemy, .team = Team::monsters, .health = 100};
  return {View{Tick(Ticks(70'002)), {{{328, 160}, entity_at(1), 32, player}, {{500, 200}, entity_at(40), 0, enemy}}},
          View{Tick(Ticks(70'000)), {{{320, 160}, entity_at(1), 30, player}}}};
}

/// Against `sample_baselines`: one body moves as extrapolated, one is gone, and one is new.
inline Snapshot sample_snapshot() {
  const Tick tick{Ticks(70'004)};
  const Avatar avatar{.runner = {.place = {tiles(21, 2), tiles(5)}, .velocity = {run_speed, {}}},
                      .gunner = {.slots = {{{}, {weapon_at(2), 4}}}, .cooldown = Ticks{3}, .shots_fired = 9}};
  const Body other{{400, 150}, entity_at(2), 128, {.life = 1, .health = 80}};
  return {.input_timing = InputTiming{Tick(Ticks(70'005)), 19ms},
          .self = avatar,
          .view = {tick, {{{336, 160}, entity_at(1), 34, {.health = 100}}, other}},
          .events = {{5, {tick - Ticks{1}, ShotFired{other.id, {weapon_at(0), {403, 150}, degrees(180)}}}}}};
}

inline Snapshot sample_keyframe_with_every_event() {
  Snapshot snapshot = sample_snapshot();
  snapshot.self = Onlooker{Presence::dead, Team::red, entity_at(2), {400, 150}, 3};
  const Body stranger{{90, 70}, entity_at(900), 7, {.kind = BodyKind::enemy}};
  int number = event_numbers - 3;
  snapshot.events.clear();
  for (const decltype(Event::what)& what : std::initializer_list<decltype(Event::what)>{
           ShotFired{stranger.id, {*sample_rules().enemies[0].gun(), {1, 2}, Angle{16}}},
           BulletSeen{weapon_at(0), Team::blue, {5, 6}, Angle{48}, 31, 2}, HitLanded{entity_at(2), 200, true},
           HitTaken{degrees(90), 20}, ShotHeard{weapon_at(0), degrees(45)}, BodyDied{stranger},
           Blast{weapon_at(0), {8, 9}, nobody}, PickedUp{{PickupKind::health}},
           EffectSeen{last_effect, entity_at(2), Team::red, {8, 9}, {40, 9}}}) {
    snapshot.events.push_back({number % event_numbers, {snapshot.view.tick - Ticks{number % 60}, what}});
    number += 2;
  }
  return snapshot;
}

inline Bytes snapshot_bytes(Snapshot snapshot, Baselines baselines = {}, std::size_t room = 8192) {
  Bytes bytes(room);
  bytes.resize(write_snapshot(snapshot, baselines, sample_rules(), bytes).bytes.size());
  return bytes;
}

inline Bytes input_bytes(const InputPacket& packet) {
  Bytes bytes(128);
  bytes.resize(write_inputs(packet, bytes).size());
  return bytes;
}

}  // namespace gridfire
