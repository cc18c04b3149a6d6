// A real host and real sessions play with perks, abilities and rules that hosts have made.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "client/session/playback.hpp"
#include "common/replay/records.hpp"
#include "server/content/rules_file.hpp"
#include "server/recording/recorder.hpp"
#include "server/recording/verifier.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/builds.hpp"

namespace gridfire {
namespace {

using testing::IsEmpty;

/// Writes legal rules files at random, with numbers that are often at the ends of their ranges.
class RandomRules {
 public:
  explicit RandomRules(std::uint64_t seed) : random_{seed} {}

  std::string write() {
    line("version = 2\nslots = {}\ncrawling = true\nstarting_perks = 6", number(2, 8));
    for (int i = 0; i < 3; ++i) write_weapon(i);
    for (int level = 1; level < max_chain; ++level) {
      line("[[shot]]\nname = 'shot{}'", level);
      write_gun(level, {"hit", "wall", "end"});
      line("[[prop]]\nname = 'prop{}'\nradius = 1\ntime = {}", level, number(100, 3000));
      line("health = {}\nlures = {}", number(0, 50), random_.percent(30));
      write_triggers(level, {"pulse", "touch", "hurt", "broken", "end"});
      line("[[enemy]]\nname = 'enemy{}'\nbehaviour = 'chaser'\nspeed = 4\nwind_up = 200\nbite = 20", level);
      line("health = {}", number(1, 200));
      write_triggers(level, {"pulse", "hurt", "broken", "kill"});
    }
    line("[[ability]]\nname = 'trick'\ncooldown = {}", number(100, 1000));
    line("on.use = {}", effect(0, "use"));
    for (int i = 0; i < 6; ++i) write_perk(i);
    return text_;
  }

 private:
  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  int number(int low, int high) {
    const int roll = random_.below(4);
    return roll == 0 ? low : roll == 1 ? high : random_.between(low, high);
  }

  /// Gives each key a number from its range, in order.
  std::string numbers(std::initializer_list<std::tuple<std::string_view, int, int>> keys, std::string_view gap) {
    std::string text;
    for (const auto& [key, low, high] : keys) text += fmt::format("{}{} = {}", gap, key, number(low, high));
    return text;
  }

  /// A thing makes only things of the next level, so no chain is endless.
  std::string effect(int level, std::string_view moment) {
    const int kinds = level + 1 < max_chain ? static_cast<int>(EffectKind::build) : static_cast<int>(EffectKind::shoot);
    const int kind = random_.below(kinds);
    const std::string radius = numbers({{"radius", 1, 12}}, ", ");
    const std::string harm = numbers({{"damage", 0, 300}, {"share", 0, 1000}}, ", ");
    const std::string time = numbers({{"time", 50, 2000}}, ", ");
    const std::string speed = numbers({{"speed", 0, 30}}, ", ");
    const std::string count = numbers({{"count", 1, 8}}, ", ");
    const std::string area = moment == "hit" && random_.percent(50) ? "" : radius;
    const std::string some_area = random_.percent(50) ? "" : radius;
    const std::array<std::string, effect_names.size()> keys{
        harm + area + speed + ", anyone = true",
        harm + radius + count,
        ", damage = 9" + time + area,
        time + area,
        time + area,
        speed + time + area,
        numbers({{"amount", -100, 1000}}, ", ") + some_area,
        ", amount = 20" + some_area,
        ", amount = 1000" + some_area,
        time + some_area,
        speed + time,
        radius,
        fmt::format(", shot = 'shot{}', turn = 90", level + 1) + some_area,
        fmt::format(", prop = 'prop{}', ahead = 12", level + 1) + count,
        fmt::format(", enemy = 'enemy{}', chance = 2", level + 1)};
    return fmt::format("{{ do = '{}'{}{} }}", effect_names[kind], keys[kind], moment == "pulse" ? ", every = 200" : "");
  }

  void write_triggers(int level, std::initializer_list<std::string_view> moments) {
    for (const std::string_view moment : moments) {
      if (random_.percent(40)) line("on.{} = {}", moment, effect(level, moment));
    }
  }

  void write_gun(int level, std::initializer_list<std::string_view> moments) {
    text_ += numbers({{"shootspeed", 1, 600},
                      {"damage", 0, 60},
                      {"speed", 10, 600},
                      {"range", 1, 20},
                      {"radius", 0, 1},
                      {"pellets", 1, 6},
                      {"spread", 0, 359},
                      {"pierce", 0, 7},
                      {"bounces", 0, 7},
                      {"splash", 0, 3}},
                     "\n");
    line("\npath = '{}'", path_names[random_.below(static_cast<int>(path_names.size()))]);
    line("mends = {}", random_.percent(20));
    write_triggers(level, moments);
  }

  void write_weapon(int number) {
    line("[[weapon]]\nname = 'gun{}'\nammo = {}", number, number * 20);
    const std::string_view warm_up = random_.percent(50) ? "charge" : "spin_up";
    line("{}", numbers({{warm_up, 0, 300}, {"burst", 1, 8}, {"rest", 0, 300}}, "\n"));
    write_gun(0, {"fire", "hit", "kill", "wall", "end"});
  }

  void write_perk(int position) {
    line("[[perk]]\nname = 'perk{}'\nammo = 1", position);
    for (const auto& [stat, least, most] : stat_facts) {
      if (stat != "ammo" && random_.percent(15)) line("{} = {}", stat, number(least, most));
    }
    write_triggers(0, {"fire", "hit", "kill", "wall", "end", "hop", "hurt", "pulse"});
  }

  Random random_;
  std::string text_;
};

/// Records what an arena plays into memory.
struct Taping {
  Bytes file;
  Recorder recorder{[this](ByteView bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); }, max_replay_bytes};
};

void take_all_cards(Arena& arena, Guest& guest) {
  while (arena.run_until([&] { return guest.session->playfield()->perk_offer().has_value(); }, 500ms)) {
    guest.session->send(TakeCard{guest.session->playfield()->perk_offer()->round, 0});
    arena.run(50ms);
  }
}

class RandomLegalRules : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, RandomLegalRules, testing::Range(0, 24));

TEST_P(RandomLegalRules, EndEveryTickAndGiveTheClientAndTheReplayTheServersGame) {
  const std::string text = RandomRules(GetParam()).write();
  SCOPED_TRACE(text);
  HostSettings settings = quiet_settings();
  settings.rules = parse_rules(text, "random.toml");
  settings.rotation[0].mode = GetParam() % 2 == 0 ? ModeKind::horde : ModeKind::dm;
  settings.match.damage_scale = tiles(1, 4);
  settings.match.enemies = 6;
  settings.match.player_slots = 4;
  settings.bots = 2;
  Taping tape;
  Arena arena(open_map({24, 16}, 6), settings, GetParam(), &tape.recorder);
  Guest& guest = arena.join();
  guest.on_frame = [](const Frame&) {};
  take_all_cards(arena, guest);
  const Playfield& field = *guest.session->playfield();
  EXPECT_EQ(encode_opening({.rules = field.offer().rules}), encode_opening({.rules = arena.world().rules}));

  Random random{static_cast<std::uint64_t>(GetParam())};
  std::map<Tick, Avatar> truth;
  int compared = 0;
  arena.run_until(
      [&] {
        Input& input = guest.input;
        input.firing = true;
        input.aim = input.aim + degrees(3);
        if (random.percent(5)) input.heading = wrap_angle(random.below(Angle::turn));
        for_each_counter(input.presses, [&](std::uint8_t& counter, int) {
          if (random.percent(2)) press(counter);
        });
        truth[arena.world().now] = arena.player(guest).avatar;
        const auto then = truth.find(guest.view().tick);
        if (const Avatar* confirmed = field.prediction().confirmed_avatar();
            confirmed != nullptr && then != truth.end()) {
          EXPECT_EQ(*confirmed, then->second);
          ++compared;
        }
        return HasFailure();
      },
      3s);
  EXPECT_GT(compared, 0);
  EXPECT_THAT(arena.violations, IsEmpty());
  tape.recorder.finish();
  const Verdict verdict = verify_replay(tape.file);
  EXPECT_TRUE(verdict.verified()) << verdict.reason;
  EXPECT_EQ(verdict.flaws.unreadable_records, 0);
}

/// Returns a taker of frames that notes the spots at which bullets meet walls.
auto wall_hits_into(std::multiset<std::pair<int, int>>& hits) {
  return [&hits](const Frame& frame) {
    for (const Cue& cue : frame.cues) {
      const Spot spot = spot_of(vec_of(cue.place));
      if (cue.kind == CueKind::wall_hit) hits.emplace(spot.x, spot.y);
    }
  };
}

TEST(ABuildsBullets, FlyAlikeForTheShooterAWatcherAndAReplay) {
  for (const std::string_view weapon : {"shotgun", "disc", "grenade_launcher", "flak"}) {
    HostSettings settings = quiet_settings();
    settings.rules.weapons[0] = settings.rules.weapons[position_named(settings.rules.weapons, weapon)];
    give_everyone(settings.rules, {"twin_shot", "rubber", "long_barrel", "splinter", "tail_gun"});
    Taping tape;
    Arena arena(drawn_map("........ ..S..... ........ .....#.. ........"), settings, 1, &tape.recorder);
    Guest& shooter = arena.join({.link = {.delay = 60ms}});
    Guest& watcher = arena.join({.session = {.name = "Watcher", .spectator = true}});
    take_all_cards(arena, shooter);
    std::array<std::multiset<std::pair<int, int>>, 3> hits;
    shooter.on_frame = wall_hits_into(hits[0]);
    watcher.on_frame = wall_hits_into(hits[1]);
    shooter.input.aim = degrees(25);
    press(shooter.input.presses.fire);
    arena.run(4s);

    tape.recorder.finish();
    Playback playback(tape.file, {});
    for (Instant now; playback.position() < playback.length(); playback.update(now += 16ms)) {
      wall_hits_into(hits[2])(playback.frame());
    }
    EXPECT_GT(hits[0].size(), 8U) << weapon;
    EXPECT_EQ(hits[0], hits[1]) << weapon;
    EXPECT_EQ(hits[0], hits[2]) << weapon;
  }
}

TEST(ACardAndAnAbility, AreChosenOverTheWireAndShownToEveryone) {
  HostSettings settings = quiet_settings();
  settings.rules.starting_perks = 1;
  Arena arena(open_map({20, 16}), settings);
  Guest& guest = arena.join();
  const Guest& other = arena.join();
  arena.run(1s);
  const Offer offer = guest.session->frame().own.offer.value();
  EXPECT_TRUE(offer.deadline);
  guest.session->send(TakeCard{offer.round, 1});
  guest.session->send(ChooseAbility{AbilityId{3}});
  arena.run(3s);

  const OwnState& own = guest.session->frame().own;
  EXPECT_FALSE(own.offer);
  EXPECT_THAT(own.build.perks, testing::ElementsAre(offer.cards[1]));
  const ScoreRow& row = *std::ranges::find(other.session->hud_state().scoreboard.rows, guest.id(), &ScoreRow::id);
  EXPECT_EQ(row.perks, own.build.perks);
  EXPECT_EQ(row.ability, AbilityId{3});

  arena.command("restart");
  arena.run(2s);
  EXPECT_EQ(arena.player(guest).avatar.build.ability, AbilityId{3});
  EXPECT_THAT(arena.player(guest).avatar.build.perks, IsEmpty());
}

std::string examples_in_the_manual() {
  std::ifstream page(GRIDFIRE_SOURCE_DIR "/docs/reference/effects.md");
  std::string examples;
  bool inside = false;
  for (std::string line; std::getline(page, line);) {
    if (inside && line != "```") examples += line + '\n';
    if (line.starts_with("```")) inside = line == "```toml";
  }
  return examples;
}

TEST(TheManualsWeaponPerkAndEnemy, DoWhatItSays) {
  HostSettings settings = quiet_settings();
  settings.rules = parse_rules(std::string(default_rules_text()) + examples_in_the_manual(), "my-rules.toml");
  give_everyone(settings.rules, {"pyre"});
  settings.rotation[0].mode = ModeKind::campaign;
  settings.match.damage_scale = tiles(1);
  Map map = *drawn_map(std::string(14, '.'));
  map.markers = {{MarkerKind::spawn, {0, 0}},
                 {MarkerKind::pickup, {0, 0}, Team::none, "snowball"},
                 {MarkerKind::enemy, {11, 0}, Team::none, "egg"},
                 {MarkerKind::enemy, {12, 0}, Team::none, "nest"}};
  Arena arena(std::make_shared<Map>(map), settings);
  Guest& guest = arena.join();
  take_all_cards(arena, guest);
  const auto is_spit = [&](const Bullet& bullet) {
    return arena.world().rules.weapon(bullet.weapon).name.str() == "egg";
  };
  EXPECT_TRUE(arena.run_until([&] { return std::ranges::any_of(arena.world().bullets, is_spit); }, 3s));
  guest.input.aim = degrees(0);
  press(guest.input.presses.fire);
  const auto shows = [&](const auto& holds) {
    return arena.run_until([&] { return std::ranges::any_of(guest.view().bodies, holds); }, 2s);
  };
  EXPECT_TRUE(shows([](const Body& body) { return body.state.is(stunned) && body.state.is(burning); }));
  EXPECT_TRUE(shows([&](const Body& body) {
    return body.state.kind == BodyKind::enemy && body.state.variant == position_named(settings.rules.enemies, "chaser");
  }));
}

}  // namespace
}  // namespace gridfire
