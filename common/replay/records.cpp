#include "common/replay/records.hpp"

#include "common/core/overloaded.hpp"
#include "common/protocol/rules_fields.hpp"
#include "common/replay/chapters.hpp"
#include "common/replay/codes.hpp"

namespace gridfire {
namespace {

constexpr int largest_total = 1 << 30;
/// An opening holds its rules under one of these tags: as they are, or as one zstd frame.
constexpr int plain_rules_tag = 6;
constexpr int packed_rules_tag = 8;

/// Indexing unpacks the rules of every opening, so this keeps its work in proportion to the size of the file.
std::size_t most_unpacked_rules(ByteView packed) {
  constexpr std::size_t ratio = 64;
  return ratio * std::min(packed.size(), max_chapter_bytes / ratio);
}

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

/// Takes five tags. Most shots have no boost, and store nothing.
void boost_fields(auto& io, int tag, Boost& boost) {
  for_each_boost(boost, [&](std::int16_t& field, int least, int most) {
    std::optional<std::int16_t> stored = field != 0 ? std::optional(field) : std::nullopt;
    io.number(tag++, stored, least, most);
    field = stored.value_or(0);
  });
}

void stored_fields(auto& io, StoredDeath& m) {
  id_field(io, 1, m.body.id);
  spot_fields(io, 2, m.body.spot);
  io.number(4, m.body.facing, 0, 255);
  for (int i = 0; i < std::ssize(m.state); ++i) io.number(16 + i, m.state[i], INT32_MIN, INT32_MAX);
}

/// Each edit is three numbers: its cell's offset from the last one's along x and y, and its thing.
ReplayRecord decode_edits(ByteView bytes, bool whole, Tick tick) {
  EditsRecord record{.whole = whole};
  for (Cell cell; !bytes.empty();) {
    const std::array numbers{take_number(bytes), take_number(bytes), take_number(bytes)};
    const auto is_small = [](std::optional<std::int64_t> number) {
      return number && *number > -max_map_side && *number < max_map_side;
    };
    if (!std::ranges::all_of(numbers, is_small)) return UnreadableRecord{};
    cell = cell + Cell{static_cast<int>(*numbers[0]), static_cast<int>(*numbers[1])};
    if (!is_small(cell.x) || !is_small(cell.y) || *numbers[2] < 0 || *numbers[2] > max_thing_kinds)
      return UnreadableRecord{};
    record.edits.push_back({tick, cell, static_cast<ThingId>(*numbers[2])});
  }
  return record;
}

}  // namespace

void stored_fields(auto& io, Team& m) { team_field(io, 1, m); }

void stored_fields(auto& io, MatchOpening& m) {
  io.number(1, m.simulation, 0, INT32_MAX);
  io.number(2, m.ballistics, 1, INT32_MAX);
  io.text(3, m.map_name);
  Digest hash = m.bundle_hash;
  ByteView hash_bytes = hash;
  io.bytes(4, hash_bytes);
  if (hash_bytes.size() == hash.size()) std::ranges::copy(hash_bytes, m.bundle_hash.begin());
  tick_field(io, 5, m.start);
  io.bytes(7, m.setup);
}

void stored_fields(auto& io, ShotFired& m) {
  id_field(io, 1, m.shooter);
  weapon_field(io, 2, m.shot.weapon);
  spot_fields(io, 3, m.shot.origin);
  io.number(5, m.shot.aim, 0, Angle::turn - 1);
  boost_fields(io, 6, m.shot.boost);
  io.nested(11, m.effect_of);
  if (m.effect_of) id_field(io, 12, m.spared);
}

void stored_fields(auto& io, Blast& m) {
  id_field(io, 1, m.shooter);
  weapon_field(io, 2, m.weapon);
  spot_fields(io, 3, m.spot);
  boost_fields(io, 5, m.boost);
  team_field(io, 10, m.team);
}

void stored_fields(auto& io, EffectSeen& m) {
  io.number(1, m.kind, 0, last_effect);
  id_field(io, 2, m.owner);
  team_field(io, 3, m.team);
  spot_fields(io, 4, m.spot);
  spot_fields(io, 6, m.to);
  io.number(8, m.reach, 0, max_effect_reach);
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

void stored_fields(auto& io, RingStop& m) {
  io.number(1, m.centre.x, 0, max_map_side - 1);
  io.number(2, m.centre.y, 0, max_map_side - 1);
  io.number(3, m.radius, 0, max_ring_radius);
}

void stored_fields(auto& io, Ring& m) {
  io.nested(1, m.from);
  io.nested(2, m.to);
  tick_field(io, 3, m.starts);
  tick_field(io, 4, m.ends);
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
  io.number(24, m.boss, 0, max_enemy_kinds - 1);
  io.text(25, m.wave_name);
  io.flag(30, m.sudden_death);
  io.flag(31, m.dropping);
  io.nested(32, m.ring);
  io.number(33, m.players_left, 0, max_players);
  io.number(34, m.squads_left, 0, max_players);
  io.number(35, m.challenge.difficulty, 0, Level::hard);
  io.number(36, m.challenge.danger, 0, max_danger);
  io.number(37, m.challenge.day, 0, max_day);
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
  io.number(9, m.ability, 0, max_ability_kinds - 1);
  io.list(10, m.perks);
  io.number(11, m.placing, 0, max_players);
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

Bytes encode_opening(const MatchOpening& opening) {
  Bytes bytes = to_fields(opening);
  const Bytes plain = to_fields(opening.rules);
  ChapterPacker packer;
  packer.add(plain);
  const Bytes packed = packer.finish();
  if (plain.size() < most_unpacked_rules(packed)) {
    TaggedWriter(bytes).bytes(packed_rules_tag, packed);
  } else {
    TaggedWriter(bytes).bytes(plain_rules_tag, plain);
  }
  return bytes;
}

std::optional<MatchOpening> decode_opening(ByteView bytes) {
  const TaggedReader reader(bytes);
  ByteView fields;
  ByteView packed;
  reader.bytes(plain_rules_tag, fields);
  reader.bytes(packed_rules_tag, packed);
  const Bytes unpacked =
      packed.empty() ? Bytes() : unpack_records(packed, most_unpacked_rules(packed)).value_or(Bytes());
  auto opening = from_fields<MatchOpening>(bytes);
  auto rules = from_fields<Rules>(packed.empty() ? fields : ByteView(unpacked));
  if (!opening || !rules || rules->weapons.empty()) return std::nullopt;
  opening->rules = std::move(*rules);
  return opening;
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
                        [&](const Blast& m) { append(blast_record, m); },
                        [&](const EffectSeen& m) { append(effect_record, m); }, [](const auto&) {}},
             event.what);
}

void append_record(Bytes& out, const EditsRecord& record) {
  if (record.edits.empty()) return;
  Bytes numbers;
  Cell last;
  for (const Edit& edit : record.edits) {
    const Cell step = edit.cell - std::exchange(last, edit.cell);
    for (const int number : {step.x, step.y, static_cast<int>(edit.thing)}) append_number(numbers, number);
  }
  TaggedWriter(out).bytes(record.whole ? terrain_record : edits_record, numbers);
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
    case bytes_key(effect_record):
      if (const auto seen = from_fields<EffectSeen>(record.bytes)) return Event{tick, *seen};
      break;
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
    case bytes_key(edits_record):
    case bytes_key(terrain_record):
      return decode_edits(record.bytes, record.key == bytes_key(terrain_record), tick);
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
  const auto& [kind, weapon, team, variant, life, health, form, flags, owner] = state;
  const bool coded = kind == BodyKind::pickup && variant < first_perk_variant;
  const std::int64_t subkind = coded ? position_in(stored_pickups, state.item().kind) : variant;
  return {position_in(stored_body_kinds, kind), stored_number(weapon), team.number, subkind, life, health, flags, form,
          (stored_number(owner) + 1) & 0xffff};
}

std::optional<BodyState> state_of(const StateNumbers& numbers, const Rules& rules) {
  const auto [kind_code, weapon, team, variant, life, health, flags, form, owner_from_one] = numbers;
  if (std::ranges::min(numbers) < 0 || kind_code >= std::ssize(stored_body_kinds)) return std::nullopt;
  const BodyKind kind = stored_body_kinds[kind_code];
  const bool coded = kind == BodyKind::pickup && variant < first_perk_variant;
  const std::int64_t variants = kind == BodyKind::enemy    ? std::ssize(rules.enemies)
                                : kind == BodyKind::prop   ? std::ssize(rules.props)
                                : coded                    ? std::ssize(stored_pickups)
                                : kind == BodyKind::pickup ? first_perk_variant + std::ssize(rules.perks)
                                                           : 1;
  if (weapon >= std::ssize(rules.weapons) || !is_team(team) || variant >= variants || health > full_health ||
      form > (kind == BodyKind::enemy ? max_body_form : max_tier)) {
    return std::nullopt;
  }
  const auto byte = from_stored_number<std::uint8_t>;
  // A flag from a later release is left out.
  return BodyState{.kind = kind,
                   .weapon = weapon_at(weapon),
                   .team = {static_cast<std::uint16_t>(team)},
                   .variant = byte(coded ? stored_number(stored_pickups[variant]) : variant),
                   .life = byte(life),
                   .health = byte(health),
                   .form = byte(form),
                   .flags = static_cast<std::uint16_t>(flags & all_body_flags),
                   .owner = entity_at((owner_from_one - 1) & 0xffff)};
}

}  // namespace gridfire
