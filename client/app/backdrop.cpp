#include "client/app/backdrop.hpp"

#include <cmath>

namespace gridfire {
namespace {

// clang-format off
constexpr std::array<std::string_view, 24> backdrop_yard{
    "............................................",
    "............................................",
    "..####.....######..........#####.....~~~~~..",
    "..#.............#..............#....~~~~~~~.",
    "..#.............#..............#....~~~~~~~.",
    "......~~~.............................~~~~..",
    ".....~~~~~..................................",
    ".....~~~~~..........##......................",
    "......~~~...........##..............##......",
    "....................................##......",
    "..##........................................",
    "..##.......##...............................",
    "...........##...............................",
    "............................................",
    "......................................#.....",
    "....####..............................#.....",
    ".......#..........~~~...............###.....",
    ".......#.........~~~~~~.....................",
    ".................~~~~~~~........##..........",
    "..................~~~~~.........##..........",
    "...#######..................................",
    ".........................#####.......####...",
    "............................................",
    "............................................",
};
// clang-format on
/// Right of the view's middle, as the menu covers the left.
constexpr Point yard_middle{28.5, 12};
constexpr std::size_t backdrop_enemies = 11;

struct Puppet {
  WeaponLook look;
  double interval;  ///< Seconds between shots.
  int damage;
};
constexpr std::array<Puppet, 3> puppets{
    {{WeaponLook::machine_gun, 0.16, 18}, {WeaponLook::pistol, 0.4, 34}, {WeaponLook::rifle, 0.9, 100}}};

double length_of(Point way) { return std::hypot(way.x, way.y); }
Point along(Angle angle) { return point_of(direction(angle)); }

const SeenBody& nearest_of(std::span<const SeenBody> bodies, Point place) {
  return *std::ranges::min_element(bodies, {}, [&](const SeenBody& body) { return length_of(body.place - place); });
}

}  // namespace

Backdrop::Backdrop() {
  map_.grid = Grid(backdrop_yard[0].size(), backdrop_yard.size());
  for (int y = 0; y < map_.grid.height(); ++y) {
    for (int x = 0; x < map_.grid.width(); ++x) {
      const char sign = backdrop_yard[y][x];
      map_.grid.set({x, y}, sign == '#' ? Ground::wall : sign == '~' ? Ground::water : Ground::grass);
    }
  }
  for (const Puppet& puppet : puppets)
    rules_.add_weapon({.look = puppet.look, .speed = tiles(28, 60), .radius = tiles(1, 10)});
  for (const Behaviour behaviour : {Behaviour::chaser, Behaviour::chaser, Behaviour::dodger, Behaviour::wanderer}) {
    rules_.enemies.push_back({.behaviour = behaviour, .radius = player_radius});
  }
  frame_ = {.map = &map_, .rules = &rules_};
  for (std::size_t i = 0; i < players + backdrop_enemies; ++i) {
    SeenBody& body =
        frame_.bodies.emplace_back(SeenBody{.id = entity_at(i), .side = i == 0 ? Side::own : Side::friendly});
    body.state = {.weapon = weapon_at(i), .team = Team::blue, .health = 100};
    if (i >= players) send_in(body);
  }
}

void Backdrop::send_in(SeenBody& enemy) {
  const Angle from = wrap_angle(random_.below(Angle::turn));
  enemy.side = Side::hostile;
  enemy.place = yard_middle + along(from) * random_.between(17, 26);
  enemy.state = {.kind = BodyKind::enemy,
                 .team = Team::monsters,
                 .variant = static_cast<std::uint8_t>(random_.below(static_cast<int>(rules_.enemies.size()))),
                 .life = static_cast<std::uint8_t>((enemy.state.life + 1) % lives_told_apart),
                 .health = 100};
}

void Backdrop::move_player(std::size_t index, double seconds) {
  SeenBody& player = frame_.bodies[index];
  const double turn = time_ * 0.7 + static_cast<double>(index) * 2.1;
  player.place = yard_middle + Point{3.4 * std::cos(turn), 2.6 * std::sin(turn)};
  player.velocity = Point{-3.4 * std::sin(turn), 2.6 * std::cos(turn)} * 0.7;
  const Point to_target = nearest_of(std::span(frame_.bodies).subspan(players), player.place).place - player.place;
  const int off = (angle_of(vec_of(to_target)) - player.aim).signed_raw();
  player.aim = player.aim + wrap_angle(std::lround(off * std::min(1.0, 14 * seconds)));
  if (time_ < next_shot_[index] || length_of(to_target) > 8 || std::abs(off) > degrees(10).raw) return;
  next_shot_[index] = time_ + puppets[index].interval;
  const WeaponId weapon = weapon_at(index);
  frame_.bullets.push_back({weapon, player.side, player.place, player.aim});
  frame_.cues.push_back({CueKind::shot, player.place, player.aim, weapon, player.side, player.id});
}

void Backdrop::move_enemy(SeenBody& enemy, double seconds) {
  const Angle wanted =
      angle_of(vec_of(nearest_of(std::span(frame_.bodies).first(players), enemy.place).place - enemy.place));
  // It veers ever further to one side, until nothing is in its way.
  Angle way = wanted;
  for (int veer = 0; veer < 180; veer += 30) {
    way = wanted + degrees(index_of(enemy.id) % 2 == 0 ? veer : -veer);
    const Ground ahead = map_.grid.at(cell_of(vec_of(enemy.place + along(way) * 0.8)));
    if (ahead == Ground::grass || ahead == Ground::beyond) break;
  }
  enemy.aim = enemy.aim + wrap_angle(std::lround((way - enemy.aim).signed_raw() * std::min(1.0, 10 * seconds)));
  enemy.velocity = along(enemy.aim) * (enemy.state.variant < 2 ? 4 : 2.8);
  enemy.place = enemy.place + enemy.velocity * seconds;
}

bool Backdrop::fly(SeenBullet& bullet, double seconds) {
  bullet.place = bullet.place + along(bullet.heading) * (28 * seconds);
  bullet.flown += 28 * seconds;
  Cue cue{CueKind::wall_hit, bullet.place, bullet.heading, bullet.weapon, bullet.side};
  for (SeenBody& enemy : std::span(frame_.bodies).subspan(players)) {
    if (length_of(enemy.place - bullet.place) > 0.6) continue;
    const int left = enemy.state.health - puppets[index_of(bullet.weapon)].damage;
    enemy.state.health = static_cast<std::uint8_t>(std::max(left, 0));
    frame_.cues.push_back({left > 0 ? CueKind::body_hit : CueKind::death, enemy.place, bullet.heading, bullet.weapon,
                           left > 0 ? bullet.side : Side::hostile, enemy.id, enemy.state});
    if (left <= 0) send_in(enemy);
    return true;
  }
  if (!stops_bullets(map_.grid.at(cell_of(vec_of(bullet.place))))) return false;
  frame_.cues.push_back(cue);
  return true;
}

const Frame& Backdrop::advance(Duration elapsed) {
  const double seconds = std::chrono::duration<double>(std::min<Duration>(elapsed, 40ms)).count();
  time_ += seconds;
  frame_.cues.clear();
  frame_.camera = Point{22 + 1.5 * std::sin(time_ * 0.2), 12 + std::cos(time_ * 0.13)};
  for (std::size_t i = 0; i < players; ++i) move_player(i, seconds);
  for (SeenBody& enemy : std::span(frame_.bodies).subspan(players)) move_enemy(enemy, seconds);
  std::erase_if(frame_.bullets, [&](SeenBullet& bullet) { return fly(bullet, seconds); });
  return frame_;
}

}  // namespace gridfire
