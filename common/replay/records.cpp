#include "common/replay/records.hpp"

#include "common/core/overloaded.hpp"
#include "common/replay/codes.hpp"

namespace gridfire {
namespace {

constexpr int largest_total = 1 << 30;

/// A body that died, before its state is held against the rules.
struct StoredDeath {
  Body body;
  StateNumbers state{};
};

void total_field(auto& io, int tag, int& total) { io.number(tag, total, -largest_total, largest_total); }
void id_field(auto& io, int tag, EntityId& id) { io.number(tag, id, 0, nobody); }
void tick_field(auto& io, int tag, auto& tick) { io.number(tag, tick, 0, latest_stored_tick); }

bool is_team(std::int64_t number) { return number <= max_teams || number == Team::monsters.number; }

void team_field(auto& io, int tag, Team& team) {
  io.number(tag, team.number, 0, Team::monsters.number);
  io.require(is_team(team.number));
}

/// A weapon is stored as its position in the recorded rules.
void weapon_field(auto& io, int tag, auto& weapon) { io.number(tag, weapon, 0, max_weapon_kinds - 1); }

/// Takes two tags.
void spot_fields(auto& io, int tag, Spot& spot) {
  io.number(tag, spot.x, 0, furthest_spot);
  io.number(tag + 1, spot.y, 0, furthest_spot);
}

void stored_fields(auto& io, StoredDeath& m) {
  id_field(io, 1, m.body.id);
  spot_fields(io, 2, m.body.spot);
  io.number(4, m.body.facing, 0, 255);
  for (int i = 0; i < std::ssize(m.state); ++i) io.number(16 + i, m.state[i], INT32_MIN, INT32_MAX);
}

}  // namespace

void stored_fields(auto& io, Weapon& m) {
  io.text(1, m.name);
  io.code(2, m.look, stored_looks);
  io.number(3, m.shootspeed, 1, max_shootspeed);
  io.number(4, m.speed, 0, max_bullet_speed);
  io.number(5, m.lifetime, 0, max_bullet_life);
  io.number(6, m.radius, 0, max_body_radius);
  io.number(7, m.damage, 0, max_damage);
  io.number(8, m.spread, 0, Angle::turn - 1);
  io.number(9, m.pellets, 1, max_pellets);
  io.number(10, m.ammo, 0, max_ammo);
  io.number(11, m.most_in_flight, 0, 0xffff);
  io.number(12, m.pierce, 0, max_pierce);
  io.number(13, m.bounces, 0, max_bounces);
  io.number(14, m.splash, 0, max_splash);
  io.number(15, m.knockback, 0, Fixed::one);
  io.number(16, m.muzzle, 0, max_body_radius);
  io.number(17, m.slot, 0, weapon_slots - 1);
  io.flag(18, m.for_enemies);
}

void stored_fields(auto& io, EnemyKind& m) {
  io.text(1, m.name);
  io.code(2, m.behaviour, stored_behaviours);
  io.number(3, m.radius, 0, max_body_radius);
  io.number(4, m.wind_up, 0, 1023);
  weapon_field(io, 5, m.gun);
  io.number(6, m.health, 1, 1'000'000);
  io.number(7, m.speed, 0, Fixed::one / 4);
  io.number(8, m.bite, 0, max_damage);
  io.number(9, m.score, 0, 1000);
}

void stored_fields(auto& io, Rules& m) {
  io.list(1, m.weapons);
  io.list(2, m.enemies);
  io.flag(3, m.enemies_return);
  io.flag(4, m.friendly_fire);
  for (const EnemyKind& kind : m.enemies) io.require(!kind.gun || m.find(*kind.gun) != nullptr);
}

void stored_fields(auto& io, MatchOpening& m) {
  io.number(1, m.simulation, 0, INT32_MAX);
  io.number(2, m.ballistics, 1, INT32_MAX);
  io.text(3, m.map_name);
  Digest hash = m.bundle_hash;
  ByteView hash_bytes = hash;
  io.bytes(4, hash_bytes);
  if (hash_bytes.size() == hash.size()) std::ranges::copy(hash_bytes, m.bundle_hash.begin());
  tick_field(io, 5, m.start);
  io.nested(6, m.rules);
  io.bytes(7, m.setup);
}

void stored_fields(auto& io, ShotFired& m) {
  id_field(io, 1, m.shooter);
  weapon_field(io, 2, m.shot.weapon);
  spot_fields(io, 3, m.shot.origin);
  io.number(5, m.shot.aim, 0, Angle::turn - 1);
}

void stored_fields(auto& io, Blast& m) {
  id_field(io, 1, m.shooter);
  weapon_field(io, 2, m.weapon);
  spot_fields(io, 3, m.spot);
}

void stored_fields(auto& io, Introduction& m) {
  io.number(1, m.id, 0, max_players - 1);
  io.text(2, m.name);
  io.flag(3, m.bot);
}

void stored_fields(auto& io, Beacon& m) {
  io.code(1, m.kind, stored_beacons);
  team_field(io, 2, m.team);
  io.number(3, m.cell.x, 0, max_map_side - 1);
  io.number(4, m.cell.y, 0, max_map_side - 1);
}

void stored_fields(auto& io, MatchStatus& m) {
  io.code(1, m.mode, stored_modes);
  io.code(2, m.phase, stored_phases);
  tick_field(io, 3, m.deadline);
  total_field(io, 4, m.score_limit);
  io.list(5, m.scores);
  total_field(io, 6, m.wave);
  total_field(io, 7, m.waves);
  total_field(io, 8, m.enemies_left);
  io.number(9, m.boss_health, 0, 100);
  io.text(10, m.objective);
  io.list(11, m.beacons);
  team_field(io, 12, m.winner);
  id_field(io, 13, m.champion);
}

void stored_fields(auto& io, BallotChoice& m) {
  io.text(1, m.map);
  io.code(2, m.mode, stored_modes);
  io.number(3, m.votes, 0, max_players);
}

void stored_fields(auto& io, MatchState& m) {
  io.nested(1, m.match);
  io.flag(2, m.paused);
  io.number(3, m.people, 0, max_players);
  io.number(4, m.ready, 0, max_players);
  io.list(5, m.ballot);
  tick_field(io, 6, m.next_match);
}

void stored_fields(auto& io, ScoreRow& m) {
  id_field(io, 1, m.id);
  io.number(2, m.rank, 0, max_players);
  team_field(io, 3, m.team);
  total_field(io, 4, m.score);
  total_field(io, 5, m.kills);
  total_field(io, 6, m.deaths);
  total_field(io, 7, m.ping_ms);
  io.flag(8, m.spectator);
}

void stored_fields(auto& io, Scoreboard& m) {
  io.number(1, m.total, 0, max_players);
  io.list(2, m.rows);
}

void stored_fields(auto& io, Party& m) {
  id_field(io, 1, m.id);
  io.text(2, m.name);
  team_field(io, 3, m.team);
}

void stored_fields(auto& io, KillNotice& m) {
  io.nested(1, m.killer);
  io.nested(2, m.victim);
  weapon_field(io, 3, m.weapon);
}

void stored_fields(auto& io, MilestoneNotice& m) {
  io.code(1, m.what, stored_milestones);
  io.nested(2, m.who);
}

void stored_fields(auto& io, ChatLine& m) {
  io.code(1, m.voice, stored_voices);
  io.nested(2, m.speaker);
  io.text(3, m.text);
}

Bytes encode_opening(const MatchOpening& opening) { return to_fields(opening); }

std::optional<MatchOpening> decode_opening(ByteView bytes) {
  auto opening = from_fields<MatchOpening>(bytes);
  return opening && !opening->rules.weapons.empty() ? opening : std::nullopt;
}

void append_record(Bytes& out, const ServerMessage& message) {
  const auto append = [&](RecordTag tag, auto value) { TaggedWriter(out).nested(tag, value); };
  std::visit(Overloaded{[&](const Introduction& m) { append(introduction_record, m); },
                        [&](const MatchState& m) { append(match_state_record, m); },
                        [&](const Scoreboard& m) { append(scoreboard_record, m); },
                        [&](const KillNotice& m) { append(kill_record, m); },
                        [&](const MilestoneNotice& m) { append(milestone_record, m); },
                        [&](const ChatLine& m) { append(chat_record, m); }, [](const auto&) {}},
             message);
}

void append_record(Bytes& out, const Event& event) {
  const auto append = [&](RecordTag tag, auto value) { TaggedWriter(out).nested(tag, value); };
  std::visit(Overloaded{[&](const ShotFired& m) { append(shot_record, m); },
                        [&](const BodyDied& m) { append(death_record, StoredDeath{m.body, numbers_of(m.body.state)}); },
                        [&](const Blast& m) { append(blast_record, m); }, [](const auto&) {}},
             event.what);
}

ReplayRecord decode_record(const TaggedField& record, Tick tick, const Rules& rules) {
  const auto message = [](auto value) { return value ? ReplayRecord(ServerMessage(*value)) : UnreadableRecord{}; };
  switch (record.key) {
    case bytes_key(shot_record): {
      const auto fired = from_fields<ShotFired>(record.bytes);
      if (fired && rules.find(fired->shot.weapon) != nullptr) return Event{tick, *fired};
      break;
    }
    case bytes_key(blast_record): {
      const auto blast = from_fields<Blast>(record.bytes);
      if (blast && rules.find(blast->weapon) != nullptr) return Event{tick, *blast};
      break;
    }
    case bytes_key(death_record): {
      auto death = from_fields<StoredDeath>(record.bytes);
      const auto state = death ? state_of(death->state, rules) : std::nullopt;
      if (!state) break;
      death->body.state = *state;
      return Event{tick, BodyDied{death->body}};
    }
    case bytes_key(kill_record): {
      const auto kill = from_fields<KillNotice>(record.bytes);
      if (kill && kill->weapon && rules.find(*kill->weapon) == nullptr) break;
      return message(kill);
    }
    case bytes_key(introduction_record):
      return message(from_fields<Introduction>(record.bytes));
    case bytes_key(match_state_record):
      return message(from_fields<MatchState>(record.bytes));
    case bytes_key(scoreboard_record):
      return message(from_fields<Scoreboard>(record.bytes));
    case bytes_key(milestone_record):
      return message(from_fields<MilestoneNotice>(record.bytes));
    case bytes_key(chat_record):
      return message(from_fields<ChatLine>(record.bytes));
    default:
      break;
  }
  return UnreadableRecord{};
}

StateNumbers numbers_of(const BodyState& state) {
  const auto& [kind, weapon, team, variant, life, health, flags] = state;
  const std::int64_t subkind = kind == BodyKind::pickup ? position_in(stored_pickups, state.item().kind) : variant;
  return {position_in(stored_body_kinds, kind), stored_number(weapon), team.number, subkind, life, health, flags};
}

std::optional<BodyState> state_of(const StateNumbers& numbers, const Rules& rules) {
  const auto [kind_code, weapon, team, variant, life, health, flags] = numbers;
  if (std::ranges::min(numbers) < 0 || kind_code >= std::ssize(stored_body_kinds)) return std::nullopt;
  const BodyKind kind = stored_body_kinds[kind_code];
  const std::int64_t variants = kind == BodyKind::enemy    ? std::ssize(rules.enemies)
                                : kind == BodyKind::pickup ? std::ssize(stored_pickups)
                                                           : 1;
  if (weapon >= std::ssize(rules.weapons) || !is_team(team) || variant >= variants || health > full_health) {
    return std::nullopt;
  }
  const auto byte = from_stored_number<std::uint8_t>;
  // A flag from a later release is left out.
  return BodyState{.kind = kind,
                   .weapon = weapon_at(weapon),
                   .team = {static_cast<std::uint16_t>(team)},
                   .variant = byte(kind == BodyKind::pickup ? stored_number(stored_pickups[variant]) : variant),
                   .life = byte(life),
                   .health = byte(health),
                   .flags = byte(flags & all_body_flags)};
}

}  // namespace gridfire
