#include "tests/support/staging/staged_battle.hpp"

#include <cmath>

#include "server/mapfile/generate.hpp"

namespace gridfire {
namespace {

constexpr int pattern_side = 64;
constexpr double frame_seconds = 1.0 / ticks_per_second;

Grid repeated_pattern(int side) {
  const Grid pattern = generate_grid({pattern_side, pattern_side}, 3);
  Grid grid(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) grid.set({x, y}, pattern.at({x % pattern_side, y % pattern_side}));
  }
  return grid;
}

bool in_view(Point offset) { return std::abs(offset.x) < 18 && std::abs(offset.y) < 10; }

/// Half are players and half enemies, of whom few are bosses.
BodyState state_of(int number) {
  const auto health = static_cast<std::uint8_t>(number % 3 == 0 ? 100 : 20 + number % 80);
  if (number % 2 == 0) return {.weapon = weapon_at(number / 2 % 6), .health = health};
  return {.kind = BodyKind::enemy,
          .variant = static_cast<std::uint8_t>(number % 64 == 9 ? 4 : number / 2 % 4),
          .health = health};
}

}  // namespace

Rules rules_with_every_look() {
  Rules rules;
  for (int look = 0; look < 6; ++look) {
    rules.add_weapon({.look = first_looks[look], .radius = tiles(1, 10), .splash = tiles(5, 2)});
  }
  for (int kind = 0; kind < 5; ++kind) {
    rules.add_first_enemy({.radius = kind == 4 ? tiles(1) : tiles(3, 8)}, kind, Ticks{30},
                          Weapon{.look = "orb", .radius = tiles(1, 6)});
  }
  return rules;
}

StagedBattle::StagedBattle(int map_side, int bodies, int bullets)
    : map_{.grid = repeated_pattern(map_side)}, frame_{.map = &map_, .rules = &rules_} {
  const int corner = map_side / 2 / pattern_side * pattern_side;
  frame_.camera = middle_ = point_of(centre_of({corner + pattern_side / 2, corner + pattern_side / 2}));
  for (int number = 0; number < bodies; ++number) {
    frame_.bodies.push_back({.id = entity_at(number),
                             .state = state_of(number),
                             .side = number == 0       ? Side::own
                                     : number % 4 == 0 ? Side::friendly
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
  const std::int64_t beat = (number_of(frame_.tick) + static_cast<std::int64_t>(index_of(body.id)) * 17) % 180;
  body.state.flags = beat < 30 ? winding_up : 0;
  body.wind_up = beat < 30 ? static_cast<double>(beat) / 30 : 0;
}

/// A bullet that ends is fired again by someone else.
void StagedBattle::fly(SeenBullet& bullet) {
  const double step = (rules_.weapon(bullet.weapon).for_enemies ? 10 : 28) * frame_seconds;
  bullet.place = bullet.place + point_of(direction(bullet.heading)) * step;
  bullet.flown += step;
  const bool at_wall = stops_bullets(map_.grid.at(cell_of(vec_of(bullet.place))));
  if (in_view(bullet.place - frame_.camera) && (!at_wall || bullet.flown < 6)) return;

  const SeenBody& body = frame_.bodies[dice_.below(static_cast<int>(frame_.bodies.size()))];
  Cue cue{.place = bullet.place,
          .direction = bullet.heading,
          .weapon = bullet.weapon,
          .side = body.side,
          .body = body.id,
          .state = body.state};
  const auto tell = [&](CueKind kind) {
    cue.kind = kind;
    frame_.cues.push_back(cue);
  };
  if (at_wall) tell(rules_.weapon(bullet.weapon).look == "rocket" ? CueKind::blast : CueKind::wall_hit);
  cue.place = body.place;
  if (dice_.percent(30)) tell(CueKind::body_hit);
  if (dice_.percent(5)) tell(CueKind::death);
  cue.weapon = body.state.kind == BodyKind::enemy ? *rules_.enemies[body.state.variant].gun() : body.state.weapon;
  cue.direction = body.aim;
  tell(CueKind::shot);
  bullet = {.weapon = cue.weapon, .side = body.side, .place = body.place, .heading = body.aim};
}

}  // namespace gridfire
