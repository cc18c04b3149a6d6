#include "common/protocol/messages.hpp"

#include "common/protocol/fields.hpp"
#include "common/protocol/lobby_codec.hpp"
#include "common/protocol/rules_codec.hpp"

namespace gridfire {

using WireEpoch = Ranged<0, UINT32_MAX>;

template <class Archive>
void serialize(Archive& archive, IdentityProof& m) {
  archive(m.key, m.signature, bit(m.exposed));
}

template <class Archive>
void serialize(Archive& archive, RunCommand& m) {
  archive(m.words);
}

template <class Archive>
void serialize(Archive& archive, RoleNotice& m) {
  archive(up_to<Role::admin>(m.role));
}

template <class Archive>
void serialize(Archive& archive, Join& m) {
  archive(m.name, m.password_proof, m.admin_proof, m.token, bit(m.spectator), m.identity);
}

template <class Archive>
void serialize(Archive& archive, AdminRequest& m) {
  archive(m.proof, m.words, bit(m.json));
}

template <class Archive>
void serialize(Archive& archive, AdminLogin& m) {
  archive(m.proof);
}

template <class Archive>
void serialize(Archive& archive, MapReply& m) {
  archive(as<WireEpoch>(m.epoch), bit(m.have));
}

template <class Archive>
void serialize(Archive& archive, Say& m) {
  archive(m.text, bit(m.team_only));
}

template <class Archive>
void serialize(Archive& archive, Vote& m) {
  archive(m.choice);
}

template <class Archive>
void serialize(Archive& archive, SetReady& m) {
  archive(bit(m.ready));
}

template <class Archive>
void serialize(Archive& archive, SetSpectating& m) {
  archive(bit(m.spectating));
}

template <class Archive>
void serialize(Archive& /*archive*/, StillHere& /*m*/) {}

template <class Archive>
void serialize(Archive& archive, TakeCard& m) {
  archive(m.round, m.card);
}

template <class Archive>
void serialize(Archive& archive, ChooseAbility& m) {
  archive(up_to<max_ability_kinds - 1>(m.ability));
}

template <class Archive>
void serialize(Archive& archive, Welcome& m) {
  archive(as<WireId>(m.you), m.token, m.server_name);
}

template <class Archive>
void serialize(Archive& archive, MapOffer& m) {
  archive(as<WireEpoch>(m.epoch), m.name, m.hash, m.size, m.now, m.rules);
}

template <class Archive>
void serialize(Archive& archive, MapChunk& m) {
  archive(m.bytes);
}

template <class Archive>
void serialize(Archive& archive, TerrainEdits& m) {
  archive(m.now, bit(m.first));
  edit_fields(archive, m.run, m.now);
}

template <class Archive>
void serialize(Archive& archive, Introduction& m) {
  archive(up_to<max_players - 1>(m.id), m.name, bit(m.bot), m.outfit);
}

template <class Archive>
void serialize(Archive& archive, Beacon& m) {
  archive(up_to<BeaconKind::socket>(m.kind), m.team, up_to<max_map_side - 1>(m.cell.x),
          up_to<max_map_side - 1>(m.cell.y));
}

template <class Archive>
void serialize(Archive& archive, RingStop& m) {
  archive(up_to<max_map_side - 1>(m.centre.x), up_to<max_map_side - 1>(m.centre.y), up_to<max_ring_radius>(m.radius));
}

template <class Archive>
void serialize(Archive& archive, Ring& m) {
  archive(m.from, m.to, m.starts, m.ends);
}

template <class Archive>
void serialize(Archive& archive, MatchStatus& m) {
  archive(up_to<last_mode>(m.mode), up_to<Phase::finished>(m.phase), m.deadline,
          as_saturated<WireTotal>(m.score_limit));
  score_fields(archive, m.scores);
  archive(as_saturated<WireTotal>(m.wave), as_saturated<WireTotal>(m.waves), as_saturated<WireTotal>(m.enemies_left),
          up_to<100>(m.boss_health), m.objective, m.beacons, m.winner, as<WireId>(m.champion), m.wave_name);
  maybe<Ranged<0, max_enemy_kinds - 1>>(archive, m.boss);
  archive(bit(m.sudden_death), bit(m.dropping), m.ring, as<WirePeople>(m.players_left), as<WirePeople>(m.squads_left));
  archive(up_to<Level::hard>(m.challenge.difficulty), up_to<max_danger>(m.challenge.danger),
          up_to<max_day>(m.challenge.day));
}

template <class Archive>
void serialize(Archive& archive, BallotChoice& m) {
  archive(m.map, up_to<last_mode>(m.mode), as<WirePeople>(m.votes));
}

template <class Archive>
void serialize(Archive& archive, MatchState& m) {
  archive(m.match, bit(m.paused), as<WirePeople>(m.people), as<WirePeople>(m.ready), m.ballot, m.next_match, m.wait);
}

template <class Archive>
void serialize(Archive& archive, ScoreRow& m) {
  archive(as<WirePeople>(m.id), as<WirePeople>(m.rank), m.team, as_saturated<WireScore>(m.score),
          as_saturated<WireTotal>(m.kills), as_saturated<WireTotal>(m.deaths), as_saturated<Count<9999, 4>>(m.ping_ms),
          bit(m.spectator), as<WirePeople>(m.placing));
  maybe<Ranged<0, max_ability_kinds - 1>>(archive, m.ability);
  perk_fields(archive, m.perks, max_perk_kinds);
}

template <class Archive>
void serialize(Archive& archive, Scoreboard& m) {
  archive(as<WirePeople>(m.total), m.rows);
}

template <class Archive>
void serialize(Archive& archive, Party& m) {
  archive(as<WireId>(m.id), m.name, m.team);
}

template <class Archive>
void serialize(Archive& archive, KillNotice& m) {
  archive(m.killer, m.victim);
  maybe<WireWeapon>(archive, m.weapon);
}

template <class Archive>
void serialize(Archive& archive, MilestoneNotice& m) {
  archive(up_to<Milestone::siege_began>(m.what), m.who);
}

template <class Archive>
void serialize(Archive& archive, ChatLine& m) {
  archive(up_to<Voice::server>(m.voice), m.speaker, m.text);
}

template <class Archive>
void serialize(Archive& archive, AdminReply& m) {
  archive(m.text, bit(m.last), bit(m.ok), m.json);
}

template <class Archive>
void serialize(Archive& archive, Disconnect& m) {
  archive(up_to<last_disconnect_reason>(m.why), m.detail);
}

template <class Archive>
void serialize(Archive& archive, ServerStatus& m) {
  archive(m.name, m.map, up_to<last_mode>(m.mode), as<WirePeople>(m.players), as<WirePeople>(m.bots),
          as<WirePeople>(m.max_players), as_saturated<WireTotal>(m.enemies), bit(m.password));
}

namespace {

template <class Message>
Bytes message_bytes(const Message& message) {
  std::array<std::uint8_t, 16'384> room;  // The largest is a full `MapOffer`.
  const ByteView bytes = encode(message, ByteSpan(room));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

Bytes to_bytes(const ClientMessage& message) { return message_bytes(message); }
Bytes to_bytes(const ServerMessage& message) { return message_bytes(message); }
Bytes to_bytes(const Disconnect& message) { return message_bytes(message); }
Bytes to_bytes(const ServerStatus& message) { return message_bytes(message); }

template <class Message>
std::optional<Message> from_bytes(ByteView bytes) {
  return decode<Message>(bytes);
}

template std::optional<ClientMessage> from_bytes(ByteView);
template std::optional<ServerMessage> from_bytes(ByteView);
template std::optional<Disconnect> from_bytes(ByteView);
template std::optional<ServerStatus> from_bytes(ByteView);

}  // namespace gridfire
