// A real host and real sessions play with the largest catalogue that a rules file can hold.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/content/rules_file.hpp"
#include "tests/support/all_modes.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

/// The weapons are gun0, gun1 and so on, and the enemies beast0, beast1 and so on. Each kills with one shot.
HostSettings with_largest_catalogue(ModeKind mode = ModeKind::dm) {
  constexpr std::string_view gun = "shootspeed = 300\ndamage = 100\nspeed = 20\nrange = 20\n";
  std::string text;
  for (int i = 0; i < max_player_weapons; ++i) {
    text += fmt::format("[[weapon]]\nname = \"gun{}\"\nammo = {}\n{}", i, i, gun);
  }
  for (int i = 0; i < max_enemy_kinds; ++i) {
    text += fmt::format("[[enemy]]\nname = \"beast{}\"\nbehaviour = \"gunner\"\nhealth = 1\nspeed = 0\n", i);
    text += fmt::format("wind_up = 300\n[enemy.gun]\n{}", gun);
  }
  HostSettings settings = quiet_settings();
  settings.rules = parse_rules(text, "large.toml");
  settings.rotation[0].mode = mode;
  settings.match.damage_scale = tiles(1);
  return settings;
}

std::shared_ptr<const Map> map_with(std::string_view rows, const std::vector<Marker>& markers) {
  Map map = *drawn_map(rows);
  map.markers = markers;
  return std::make_shared<Map>(map);
}

Marker pickup_at(int x, std::string name) { return {MarkerKind::pickup, {x, 0}, Team::none, std::move(name)}; }

/// Notes what a guest is shown, by the names in the catalogue that it was sent.
struct Witness {
  explicit Witness(Guest& watched) : guest(watched) {
    guest.on_frame = [this](const Frame& frame) {
      for (const Cue& cue : frame.cues) {
        if (cue.kind == CueKind::pickup) pickups.push_back(name_of(cue.state.item()));
        if (cue.kind == CueKind::shot) shots.push_back(name_of(cue.weapon));
        if (cue.kind == CueKind::body_hit) bodies_hit.push_back(cue.body);
        if (cue.kind == CueKind::death && cue.state.kind == BodyKind::enemy) {
          dead_enemies.emplace_back(rules().enemies[cue.state.variant].name.str());
        }
      }
    };
  }

  [[nodiscard]] const Rules& rules() const { return guest.session->playfield()->offer().rules; }
  [[nodiscard]] std::string name_of(WeaponId weapon) const { return std::string(rules().weapon(weapon).name.str()); }
  [[nodiscard]] std::string name_of(Item item) const {
    return item.kind == PickupKind::weapon ? name_of(item.weapon) : item.kind == PickupKind::health ? "health" : "ammo";
  }
  [[nodiscard]] std::vector<std::string> pickups_in_view() const {
    std::vector<std::string> names;
    for (const Body& body : guest.view().bodies) {
      if (body.state.kind == BodyKind::pickup) names.push_back(name_of(body.state.item()));
    }
    return names;
  }
  [[nodiscard]] std::vector<std::string> feed() const {
    std::vector<std::string> lines;
    for (const auto& news : guest.session->hud_state().news) {
      const auto* kill = std::get_if<KillNotice>(&news.item);
      if (kill == nullptr) continue;
      lines.push_back(fmt::format("{} {} {}", kill->killer.name.str(), kill->weapon ? name_of(*kill->weapon) : "bit",
                                  kill->victim.name.str()));
    }
    return lines;
  }

  Guest& guest;
  std::vector<std::string> pickups;
  std::vector<std::string> shots;
  std::vector<std::string> dead_enemies;
  std::vector<EntityId> bodies_hit;
};

void fire_at(Arena& arena, Guest& shooter, Vec place) {
  shooter.input.aim = angle_of(place - arena.player(shooter).place());
  press(shooter.input.presses.fire);
  arena.run(1500ms);
}

TEST(WithTheLargestCatalogue, PickupsAreWhatTheMapSaysAndFillEightSlots) {
  std::vector<Marker> markers{{MarkerKind::spawn, {0, 0}},
                              {MarkerKind::enemy, {40, 0}, Team::none, "beast0"},
                              pickup_at(1, "health"),
                              pickup_at(1, "ammo")};
  for (int x = 2; const int gun : {63, 5, 8, 9, 24, 1, 40, 50})
    markers.push_back(pickup_at(x++, fmt::format("gun{}", gun)));
  Arena arena(map_with(std::string(12, '.') + std::string(28, '#') + '.', markers),
              with_largest_catalogue(ModeKind::campaign));
  Witness player(arena.join());
  arena.run(1s);
  EXPECT_THAT(player.pickups_in_view(),
              ElementsAre("health", "ammo", "gun63", "gun5", "gun8", "gun9", "gun24", "gun1", "gun40", "gun50"));

  player.guest.input.heading = degrees(0);
  arena.run(3s);
  EXPECT_THAT(player.pickups, ElementsAre("gun63", "gun5", "gun8", "gun9", "gun24", "gun1", "gun40"));
  EXPECT_THAT(player.pickups_in_view(), ElementsAre("health", "ammo", "gun50")) << "no slot is free for the last";

  for (std::uint8_t slot = 0; slot < weapon_slots; ++slot) {
    player.guest.input.chosen = slot;
    press(player.guest.input.presses.choose);
    fire_at(arena, player.guest, {});
  }
  EXPECT_THAT(player.shots, ElementsAre("gun0", "gun63", "gun8", "gun9", "gun24", "gun5", "gun1", "gun40"));

  arena.run(8s);
  player.guest.input.heading = degrees(180);
  arena.run(500ms);
  EXPECT_THAT(player.pickups, testing::Contains("gun50")) << "gun1 had one round, so its slot came free";
  EXPECT_THAT(arena.violations, IsEmpty());
}

TEST(WithTheLargestCatalogue, OthersSeeTheWeaponThatKillsThemInHandInFlightAndInTheFeed) {
  Arena arena(map_with("..........", {{MarkerKind::spawn, {0, 0}, Team::blue},
                                      {MarkerKind::spawn, {9, 0}, Team::red},
                                      pickup_at(0, "gun63")}),
              with_largest_catalogue(ModeKind::tdm));
  Guest& shooter = arena.join({.session = {.name = "Ann"}});
  Witness victim(arena.join({.session = {.name = "Bob"}}));
  arena.run(3s);
  ASSERT_NE(victim.guest.view().find(shooter.id()), nullptr);
  EXPECT_EQ(victim.name_of(victim.guest.view().find(shooter.id())->state.weapon), "gun63");
  fire_at(arena, shooter, arena.player(victim.guest).place());
  EXPECT_THAT(victim.shots, ElementsAre("gun63"));
  EXPECT_THAT(victim.feed(), ElementsAre("Ann gun63 Bob"));
  EXPECT_THAT(arena.violations, IsEmpty());
}

TEST(WithTheLargestCatalogue, EnemiesAreNamedWhenTheyShootKillAndDie) {
  for (const std::string name : {"beast0", "beast16", "beast63"}) {
    for (const bool fights_back : {false, true}) {
      Arena arena(map_with("..........", {{MarkerKind::spawn, {0, 0}}, {MarkerKind::enemy, {9, 0}, Team::none, name}}),
                  with_largest_catalogue(ModeKind::campaign));
      Witness player(arena.join({.session = {.name = "Ann"}}));
      if (fights_back) {
        fire_at(arena, player.guest, centre_of({9, 0}));
        EXPECT_THAT(player.dead_enemies, ElementsAre(name));
        continue;
      }
      ASSERT_TRUE(arena.run_until([&] { return !player.feed().empty(); }));
      EXPECT_THAT(player.feed(), ElementsAre(fmt::format("{0} {0} Ann", name)));
      EXPECT_THAT(player.shots, testing::AllOf(testing::Not(IsEmpty()), Each(name)));
      EXPECT_THAT(arena.violations, IsEmpty());
    }
  }
}

// Writing a value out of range aborts, so this passes only if every field of the wire is wide enough.
TEST(RulesAtTheEndsOfEveryRange, ArePlayedInEveryModeOnAServerThatHasRunForACentury) {
  constexpr std::string_view most =
      "shootspeed = 5000\ndamage = 10000\nspeed = 600\nrange = 1000\nradius = 1.5\npellets = 32\nspread = 359\n"
      "pierce = 7\nbounces = 7\nsplash = 8\nknockback = 30\n";
  constexpr std::string_view least = "shootspeed = 1\ndamage = 0\nspeed = 1\nrange = 0.5\nradius = 0\n";
  const std::string text = fmt::format(
      "[[weapon]]\nname = 'most'\nmost_in_flight = 9999\n{0}"
      "[[weapon]]\nname = 'least'\nammo = 999\n{1}"
      "[[enemy]]\nname = 'boss'\nhealth = 1000000\nspeed = 15\nradius = 1.5\nwind_up = 100\nbite = 10000\n"
      "score = 1000\n[enemy.gun]\n{0}"
      "[[enemy]]\nname = 'gunner'\nhealth = 1\nspeed = 0\nradius = 0.125\nwind_up = 5000\n[enemy.gun]\n{1}",
      most, least);
  for (const ModeKind mode : all_modes) {
    HostSettings settings = quiet_settings();
    settings.rules = parse_rules(text, "extreme.toml");
    settings.rotation[0].mode = mode;
    settings.match.damage_scale = tiles(100);
    settings.match.friendly_fire = true;
    settings.match.score_limit = 1'000'000;
    settings.match.enemies = 10;
    settings.bots = 6;
    settings.start = Tick(std::chrono::years(100));
    Arena arena(open_map({30, 20}, 4), settings);
    arena.join({.style = Style::fight});
    arena.run(12s);
    EXPECT_GT(arena.views_checked, 100) << name_of(mode);
    EXPECT_THAT(arena.violations, IsEmpty()) << name_of(mode);
  }
}

TEST(ABullet, IsDrawnHittingAFriendExactlyWhenFriendlyFireIsOn) {
  for (const bool friendly_fire : {false, true}) {
    HostSettings settings = quiet_settings();
    settings.rotation[0].mode = ModeKind::campaign;
    settings.match.damage_scale = tiles(1);
    settings.match.friendly_fire = friendly_fire;
    Arena arena(map_with(std::string(12, '.') + std::string(28, '#') + '.',
                         {{MarkerKind::spawn, {0, 0}}, {MarkerKind::enemy, {40, 0}, Team::none, "gunner"}}),
                settings);
    Witness shooter(arena.join());
    Witness ally(arena.join());
    ally.guest.input.heading = degrees(0);
    shooter.guest.input.heading = degrees(180);
    arena.run(3s);
    fire_at(arena, shooter.guest, arena.player(ally.guest).place());
    const std::vector<EntityId> hit(friendly_fire ? 1 : 0, ally.guest.id());
    EXPECT_EQ(arena.player(ally.guest).health < full_health, friendly_fire);
    EXPECT_EQ(shooter.bodies_hit, hit);
    EXPECT_EQ(ally.bodies_hit, hit);
  }
}

}  // namespace
}  // namespace gridfire
