#pragma once

// This file says how the messages of lobby_messages.hpp go on the wire.

#include "common/protocol/fields.hpp"
#include "common/protocol/lobby_messages.hpp"

namespace gridfire {

using WirePeople = Count<max_players, 2>;
using WireCosmetic = Ranged<0, max_cosmetics - 1>;

template <class Archive>
void spot_fields(Archive& archive, Spot& spot) {
  archive(up_to<spots_across_largest_map - 1>(spot.x), up_to<spots_across_largest_map - 1>(spot.y));
}

template <class Archive>
void serialize(Archive& archive, Outfit& m) {
  archive(as<WireCosmetic>(m.colour), as<WireCosmetic>(m.hat));
}

template <class Archive>
void serialize(Archive& archive, SetProfile& m) {
  archive(m.name, m.outfit);
}

template <class Archive>
void serialize(Archive& archive, ChooseTeam& m) {
  archive(m.team);
}

template <class Archive>
void serialize(Archive& archive, WatchLobby& m) {
  archive(as<WireTotal>(m.first), up_to<max_lobby_rows>(m.rows), m.search);
}

template <class Archive>
void serialize(Archive& archive, WantPreview& m) {
  archive(m.map);
}

template <class Archive>
void serialize(Archive& archive, SendPing& m) {
  spot_fields(archive, m.spot);
}

template <class Archive>
void serialize(Archive& archive, SendEmote& m) {
  archive(as<WireCosmetic>(m.emote));
}

template <class Archive>
void serialize(Archive& archive, LobbyRow& m) {
  archive(as<Ranged<0, (std::int64_t{1} << 40) - 1>>(m.number), as<WireId>(m.id), m.name, m.outfit, m.team,
          up_to<LobbyRow::State::bot>(m.state), up_to<Role::admin>(m.role), bit(m.ready), bit(m.muted),
          as_saturated<Count<9999, 4>>(m.ping_ms), as_saturated<WireTotal>(m.points));
}

template <class Archive>
void serialize(Archive& archive, LobbyPage& m) {
  archive(as<WireTotal>(m.total), as<WireTotal>(m.first), m.own, m.rows);
}

template <class Archive>
void serialize(Archive& archive, PlaylistEntry& m) {
  archive(m.map, up_to<last_mode>(m.mode));
}

template <class Archive>
void serialize(Archive& archive, MapListing& m) {
  archive(m.name, up_to<0xffff>(m.modes));
}

template <class Archive>
void serialize(Archive& archive, LobbySetup& m) {
  archive(up_to<Level::hard>(m.difficulty), as<WirePeople>(m.bots), up_to<Level::hard>(m.bot_skill),
          as<WirePeople>(m.seats));
  maybe<WireTotal>(archive, m.score_limit);
  maybe<WireTotal>(archive, m.time_limit_seconds);
  archive(as<Ranged<1, max_squad_size>>(m.squad_size), up_to<max_danger>(m.danger), up_to<last_mutator>(m.mutator));
  archive(as<WirePeople>(m.min_players), bit(m.friendly_fire), bit(m.can_record), bit(m.recording), bit(m.hold_start),
          bit(m.locked), bit(m.changed), as<WireTotal>(m.playlist_length), m.playlist, m.maps);
}

template <class Archive>
void serialize(Archive& archive, MapPreview& m) {
  archive(m.name, up_to<max_map_side>(m.size.x), up_to<max_map_side>(m.size.y),
          up_to<MapPreview::most_across>(m.columns), m.dots);
}

template <class Archive>
void serialize(Archive& archive, Award& m) {
  archive(up_to<Feat::most_revived>(m.feat), m.name, as_saturated<WireTotal>(m.count));
}

template <class Archive>
void serialize(Archive& archive, PointsRow& m) {
  archive(as<WireId>(m.id), m.name, m.outfit, as<WirePeople>(m.rank), as_saturated<WireTotal>(m.points),
          as_saturated<WireTotal>(m.gained));
}

template <class Archive>
void serialize(Archive& archive, MatchSummary& m) {
  archive(as_saturated<WireTotal>(m.seconds), as_saturated<WireTotal>(m.maps), as_saturated<WireTotal>(m.kills),
          as<WirePeople>(m.players), m.awards, as_saturated<WireTotal>(m.matches), bit(m.ends_playlist), m.points);
}

template <class Archive>
void serialize(Archive& archive, PingNotice& m) {
  archive(up_to<max_players - 1>(m.who));
  spot_fields(archive, m.spot);
}

template <class Archive>
void serialize(Archive& archive, EmoteNotice& m) {
  archive(up_to<max_players - 1>(m.who), as<WireCosmetic>(m.emote));
}

template <class Archive>
void serialize(Archive& archive, PartyMember& m) {
  archive(as<WirePeople>(m.id), up_to<100>(m.health), up_to<Presence::dead>(m.presence),
          up_to<max_map_side - 1>(m.cell.x), up_to<max_map_side - 1>(m.cell.y));
}

template <class Archive>
void serialize(Archive& archive, PartyState& m) {
  archive(m.members);
}

template <class Archive>
void serialize(Archive& archive, StartWait& m) {
  archive(up_to<Awaited::ready>(m.what));
  if (m.what != Awaited::nothing) archive(as<WirePeople>(m.players_missing), as<WirePeople>(m.unready), m.names);
}

}  // namespace gridfire
