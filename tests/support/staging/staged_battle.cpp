#include "tests/support/staging/staged_battle.hpp"

#include <cmath>

#include "server/mapfile/generate.hpp"

namespace gridfire {
namespace {

constexpr int pattern_side = 64;
constexpr double frame_seconds = 1.0 / ticks_per_second;

/// Every kind of thing stands in small patches, which cover about a tenth of the grass.
Map repeated_pattern(int side, Theme theme, const Rules& rules) {
  const Grid pattern = generate_map({.size = {pattern_side, pattern_side}, .seed = 3}).grid;
  Map map{.grid = Grid(side, side), .theme = theme};
  for (const ThingKind& kind : rules.things) map.thing_names.emplace_back(kind.name.str());
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Cell cell{x % pattern_side, y % pattern_side};
      map.grid.set({x, y}, pattern.at(cell));
      if (pattern.at(cell) != Ground::grass || cell.x % 7 > 1 || cell.y % 6 > 1) continue;
      const std::size_t kind = static_cast<std::size_t>(cell.x / 7 + cell.y / 6 * 6) % rules.things.size();
      if (!rules.things[kind].teleports) map.grid.set_thing({x, y}, thing_at(kind));
    }
  }
  return map;
}

bool in_view(Point offset) { return std::abs(offset.x) < 18 && std::abs(offset.y) < 10; }

/// A quarter are players, a few are props, and the rest are enemies, of every kind in turn. Some are elites, and some
/// burn or are chilled.
BodyState state_of(int number, const Rules& rules) {
  const auto one_of = [](int index, const auto& list) { return static_cast<std::uint8_t>(index % std::ssize(list)); };
  BodyState state{.health = static_cast<std::uint8_t>(number % 3 == 0 ? 100 : 20 + number % 80),
                  .flags = static_cast<std::uint16_t>(number % 7 == 3    ? burning
                                                      : number % 11 == 5 ? chilled
                                                                         : 0)};
  if (number % 4 == 0) {
    state.weapon = weapon_at(number / 4 % std::ranges::distance(rules.player_weapons()));
  } else if (number % 8 == 2) {
    state = {.kind = BodyKind::prop, .variant = one_of(number / 8, rules.props), .health = 100};
  } else {
    state.kind = BodyKind::enemy;
    state.team = Team::monsters;
    state.variant = one_of(number - (number + 3) / 4 - (number + 5) / 8, rules.enemies);
    state.form =
        form_of(0, number % 5 == 1 && !rules.enemies[state.variant].boss ? 1 + one_of(number / 5, rules.elites) : 0);
  }
  return state;
}

}  // namespace

StagedBattle::StagedBattle(int map_side, int bodies, int bullets, Theme theme)
    : map_(repeated_pattern(map_side, theme, rules_)),
      terrain_(map_, rules_.things),
      frame_{.map = &map_, .rules = &rules_, .terrain = &terrain_.grid()} {
  const int corner = map_side / 2 / pattern_side * pattern_side;
  frame_.camera = middle_ = point_of(centre_of({corner + pattern_side / 2, corner + pattern_side / 2}));
  for (int number = 0; number < bodies; ++number) {
    frame_.bodies.push_back({.id = entity_at(number),
                             .state = state_of(number, rules_),
                             .side = number == 0                          ? Side::own
                                     : number % 4 == 0 || number % 8 == 2 ? Side::friendly
                                                                          : Side::hostile,
                             .place = somewhere_in_view(),
                             .aim = degrees(dice_.below(360))});
  }
  frame_.bullets.resize(bullets);
  frame_.cues.reserve(std::size_t{4} * bullets + bodies);
}

Point StagedBattle::somewhere_in_view() {
  const double x = dice_.between(-170, 170);
  const double y = dice_.between(-90, 90);
  return frame_.camera + Point{x, y} * 0.1;
}

const Frame& StagedBattle::next_frame() {
  frame_.tick += Ticks(1);
  const double turn = static_cast<double>(number_of(frame_.tick)) * frame_seconds * 0.7;
  frame_.camera = middle_ + Point{std::cos(turn), std::sin(turn)} * 10;
  frame_.cues.clear();
  for (SeenBody& body : frame_.bodies) move(body);
  for (SeenBullet& bullet : frame_.bullets) fly(bullet);
  return frame_;
}

void StagedBattle::move(SeenBody& body) {
  body.aim = body.aim + degrees(1);
  body.velocity = point_of(direction(body.aim)) * 5;
  body.place = body.side == Side::own ? frame_.camera : body.place + body.velocity * frame_seconds;
  if (!in_view(body.place - frame_.camera)) body.place = somewhere_in_view();
  if (body.state.kind != BodyKind::enemy) return;
  const std::int64_t count = (number_of(frame_.tick) + static_cast<std::int64_t>(index_of(body.id)) * 17) % 180;
  body.state.flags = static_cast<std::uint16_t>((body.state.flags & ~winding_up) | (count < 30 ? winding_up : 0));
  body.wind_up = count < 30 ? static_cast<double>(count) / 30 : 0;
}

/// A bullet that ends is fired again by someone else.
void StagedBattle::fly(SeenBullet& bullet) {
  const double step = (rules_.weapon(bullet.weapon).for_enemies ? 10 : 28) * frame_seconds;
  bullet.place = bullet.place + point_of(direction(bullet.heading)) * step;
  bullet.flown += step;
  bullet.age = std::min(1.0, bullet.flown / 20);
  const bool at_wall = stops_bullets(map_.grid.at(cell_of(vec_of(bullet.place))));
  if (in_view(bullet.place - frame_.camera) && (!at_wall || bullet.flown < 6)) return;

  const SeenBody& body = frame_.bodies[dice_.below(static_cast<int>(frame_.bodies.size()))];
  Cue cue{.place = bullet.place,
          .direction = bullet.heading,
          .weapon = bullet.weapon,
          .side = body.side,
          .body = body.id,
          .state = body.state,
          .radius = 2.5};
  const auto tell = [&](CueKind kind) {
    cue.kind = kind;
    frame_.cues.push_back(cue);
  };
  if (at_wall) tell(rules_.weapon(bullet.weapon).look == "rocket" ? CueKind::blast : CueKind::wall_hit);
  cue.place = body.place;
  if (dice_.percent(30)) tell(CueKind::body_hit);
  if (dice_.percent(5)) tell(CueKind::death);
  cue.effect = static_cast<EffectKind>(dice_.below(static_cast<int>(EffectKind::shoot)));
  cue.to = cue.place + Point{3, 1};
  if (body.side != Side::hostile && dice_.percent(50)) tell(CueKind::effect);
  const EnemyMove* move =
      body.state.kind == BodyKind::enemy ? move_of(rules_.enemies[body.state.variant], body.state.form) : nullptr;
  cue.weapon = move != nullptr && move->gun ? *move->gun : body.state.weapon;
  cue.direction = body.aim;
  tell(CueKind::shot);
  bullet = {.weapon = cue.weapon,
            .side = body.side,
            .place = body.place,
            .heading = body.aim,
            .landing = somewhere_in_view()};
}

}  // namespace gridfire
