#include "common/replay/v1_adapter.hpp"

#include "common/core/overloaded.hpp"
#include "common/replay/codes.hpp"
#include "common/replay/v1/format.hpp"

namespace gridfire {
namespace {

constexpr std::array v1_teams{Team::none, Team::blue, Team::red, Team::monsters};

std::uint8_t v1_byte(int number) { return static_cast<std::uint8_t>(number); }
EntityId v1_id(int id) { return id == 65'535 ? nobody : entity_at(id); }
Tick v1_tick(std::int64_t tick) { return Tick(Ticks(tick)); }
std::optional<Tick> v1_tick(std::optional<std::int64_t> tick) {
  return tick ? std::optional(v1_tick(*tick)) : std::nullopt;
}

Weapon adapted(const V1Weapon& m) {
  return {.name = m.name,
          .look = first_looks[m.look],
          .shootspeed = Ticks(m.shootspeed),
          .speed = {m.speed},
          .lifetime = Ticks(m.lifetime),
          .radius = {m.radius},
          .damage = m.damage,
          .spread = wrap_angle(m.spread),
          .pellets = m.pellets,
          .ammo = m.ammo,
          .most_in_flight = m.most_in_flight,
          .pierce = m.pierce,
          .bounces = m.bounces,
          .splash = {m.splash},
          .knockback = {m.knockback},
          .muzzle = {v1_player_radius}};
}

Rules adapted_rules(const V1Opening& opening) {
  Rules rules;
  for (const V1Weapon& weapon : opening.weapons) rules.add_weapon(adapted(weapon));
  for (const V1Enemy& m : opening.enemies) {
    rules.add_first_enemy({.name = m.name, .radius = {m.radius}}, m.behaviour, Ticks(m.wind_up),
                          m.gun ? std::optional(adapted(*m.gun)) : std::nullopt);
  }
  return rules;
}

Party adapted(const V1Party& m) { return {.id = v1_id(m.id), .name = m.name, .team = v1_teams[m.team]}; }

Scoreboard adapted(const V1Scoreboard& m) {
  Scoreboard board{.total = m.total};
  for (const V1ScoreRow& row : m.rows) {
    board.rows.push_back({.id = v1_id(row.id),
                          .rank = row.rank,
                          .team = v1_teams[row.team],
                          .score = row.score,
                          .kills = row.kills,
                          .deaths = row.deaths,
                          .ping_ms = row.ping_ms,
                          .spectator = row.spectator});
  }
  return board;
}

MatchState adapted(const V1MatchState& m) {
  MatchState state{.match = {.mode = stored_modes[m.mode],
                             .phase = stored_phases[m.phase],
                             .deadline = v1_tick(m.deadline),
                             .score_limit = m.score_limit,
                             .scores = {m.blue_score, m.red_score},
                             .wave = m.wave,
                             .waves = m.waves,
                             .enemies_left = m.enemies_left,
                             .boss_health = m.boss_health,
                             .objective = m.objective,
                             .winner = v1_teams[m.winner],
                             .champion = v1_id(m.champion)},
                   .paused = m.paused,
                   .people = m.people,
                   .ready = m.ready,
                   .next_match = v1_tick(m.next_match)};
  for (const auto& [kind, team, x, y] : m.beacons) {
    state.match.beacons.push_back({.kind = stored_beacons[kind], .team = v1_teams[team], .cell = {x, y}});
  }
  for (const auto& [map, mode, votes] : m.ballot) {
    state.ballot.push_back({.map = map, .mode = stored_modes[mode], .votes = votes});
  }
  return state;
}

Introduction adapted(const V1Introduction& m) { return {.id = v1_id(m.id), .name = m.name, .bot = m.bot}; }
MilestoneNotice adapted(const V1Milestone& m) { return {.what = stored_milestones[m.what], .who = adapted(m.who)}; }
ChatLine adapted(const V1Chat& m) {
  return {.voice = stored_voices[m.voice], .speaker = adapted(m.speaker), .text = m.text};
}

class V1ChapterReader final : public ChapterReader {
 public:
  V1ChapterReader(const ReplayChapter& chapter, const Rules& rules)
      : rules_(rules),
        opening_(read_v1_opening(chapter.opening).value()),
        unread_(chapter.bytes),
        tick_(number_of(chapter.tick)) {}

  std::optional<ReplayRecord> next() override {
    if (events_given_ < newer_.events.size()) return event(newer_.events[events_given_++]);
    const auto record = take_v1_record(unread_);
    if (!record) return std::nullopt;
    if (record->kind == V1Kind::order) return OrderRecord{record->bytes};
    if (record->kind == V1Kind::step) return ++tick_, StepRecord{record->bytes};
    if (record->kind == V1Kind::snapshot) return view(record->bytes);
    const auto read = record->kind == V1Kind::message ? read_v1_message(record->bytes, opening_) : std::nullopt;
    return read ? ReplayRecord(message(*read)) : UnreadableRecord{};
  }

 private:
  [[nodiscard]] WeaponId weapon(int number) const {
    return number < v1_first_enemy_gun ? weapon_at(number) : rules_.enemies[number - v1_first_enemy_gun].gun().value();
  }

  [[nodiscard]] Item item(int variant) const {
    if (variant == v1_health_pickup) return {.kind = PickupKind::health};
    if (variant == v1_ammo_pickup) return {.kind = PickupKind::ammo};
    return {.kind = PickupKind::weapon, .weapon = weapon(variant)};
  }

  [[nodiscard]] Body body(const V1Body& m) const {
    const auto& [kind, team, variant, life, health, flags] = m.state;
    BodyState state{.kind = stored_body_kinds[static_cast<int>(kind)]};
    if (kind == V1BodyKind::player) state.weapon = weapon(variant);
    if (kind == V1BodyKind::enemy) state.variant = v1_byte(variant);
    if (kind == V1BodyKind::pickup) state = pickup_state(item(variant));
    state.team = v1_teams[team];
    state.life = v1_byte(life);
    state.health = v1_byte(health);
    state.flags = v1_byte(flags);
    return {.spot = {m.x, m.y}, .id = v1_id(m.id), .facing = v1_byte(m.facing), .state = state};
  }

  [[nodiscard]] Event event(const V1Event& read) const {
    const Tick tick = v1_tick(read.tick);
    const Overloaded adapt{
        [&](const V1Shot& m) {
          return Event{tick, ShotFired{v1_id(m.shooter), {weapon(m.weapon), {m.x, m.y}, wrap_angle(m.aim)}}};
        },
        [&](const V1Body& m) { return Event{tick, BodyDied{body(m)}}; },
        [&](const V1Blast& m) { return Event{tick, Blast{weapon(m.weapon), {m.x, m.y}, v1_id(m.shooter)}}; }};
    return std::visit(adapt, read.what);
  }

  [[nodiscard]] ServerMessage message(const V1Message& read) const {
    const Overloaded adapt{[&](const V1Kill& m) -> ServerMessage {
                             return KillNotice{.killer = adapted(m.killer),
                                               .victim = adapted(m.victim),
                                               .weapon = m.weapon ? std::optional(weapon(*m.weapon)) : std::nullopt};
                           },
                           [](const auto& m) -> ServerMessage { return adapted(m); }};
    return std::visit(adapt, read);
  }

  ReplayRecord view(ByteView bytes) {
    spare_.tick = tick_;
    if (!read_v1_snapshot(bytes, opening_, newer_, older_, spare_)) return UnreadableRecord{};
    std::swap(older_, spare_);
    std::swap(newer_, older_);
    events_given_ = 0;
    view_.tick = v1_tick(tick_);
    view_.bodies.clear();
    for (const V1Body& read : newer_.bodies) view_.bodies.push_back(body(read));
    return &view_;
  }

  const Rules& rules_;
  V1Opening opening_;
  ByteView unread_;
  std::int64_t tick_;
  V1Snapshot newer_;
  V1Snapshot older_;
  V1Snapshot spare_;
  std::size_t events_given_ = 0;
  View view_;
};

V1Walls v1_walls(const Grid& grid) {
  return [&grid](int x, int y) { return !grid.contains({x, y}) || grid.at({x, y}) == Ground::wall; };
}

Flight adapted(const V1Flight& m) {
  return {.place = {{m.place[0]}, {m.place[1]}},
          .velocity = {{m.velocity[0]}, {m.velocity[1]}},
          .heading = wrap_angle(m.heading),
          .ticks_left = v1_byte(m.ticks_left),
          .bounces_left = v1_byte(m.bounces_left)};
}

Flight launch_as_v1(const Shot& shot, int pellet, const Rules& rules, const Grid& grid) {
  const Weapon& gun = rules.weapon(shot.weapon);
  const V1Weapon frozen{.speed = gun.speed.raw,
                        .lifetime = static_cast<int>(gun.lifetime.count()),
                        .spread = gun.spread.raw,
                        .pellets = gun.pellets,
                        .bounces = gun.bounces};
  return adapted(launch_v1({.x = shot.origin.x, .y = shot.origin.y, .aim = shot.aim.raw}, pellet, frozen,
                           gun.muzzle.raw, v1_walls(grid)));
}

Sweep fly_as_v1(Flight& flight, const Grid& grid) {
  const Vec from = flight.place;
  V1Flight frozen{{from.x.raw, from.y.raw},
                  {flight.velocity.x.raw, flight.velocity.y.raw},
                  flight.heading.raw,
                  flight.ticks_left,
                  flight.bounces_left};
  const bool met_wall = fly_v1(frozen, v1_walls(grid));
  flight = adapted(frozen);
  return {.from = from, .to = flight.place, .met_wall = met_wall, .onwards = flight.heading};
}

}  // namespace

ReplayIndex index_v1_replay(ByteView blocks) {
  const V1Index frozen = index_v1(blocks);
  ReplayIndex index{.version = 1, .flaws = {.cut_short = frozen.cut_short}};
  for (const V1Index::Chapter& chapter : frozen.chapters) {
    index.flaws.add_damage(index.length, chapter.damaged_before);
    index.add({chapter.opening, chapter.bundle, v1_tick(chapter.tick), Ticks(chapter.steps), chapter.records});
  }
  index.flaws.add_damage(index.length, frozen.damaged_at_end);
  return index;
}

MatchOpening v1_match_opening(const ReplayChapter& chapter) {
  const V1Opening opening = read_v1_opening(chapter.opening).value();
  return {.simulation = 1,
          .ballistics = 1,
          .map_name = opening.map_name,
          .bundle_hash = opening.bundle_hash,
          .start = v1_tick(opening.start),
          .rules = adapted_rules(opening)};
}

std::unique_ptr<ChapterReader> v1_chapter_reader(const ReplayChapter& chapter, const Rules& rules) {
  return std::make_unique<V1ChapterReader>(chapter, rules);
}

Ballistics v1_ballistics() { return {launch_as_v1, fly_as_v1}; }

}  // namespace gridfire
