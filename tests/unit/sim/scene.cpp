#include "tests/unit/sim/scene.hpp"

#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

Marker marker_for(char letter) {
  const std::map<char, Marker> markers{
      {'b', {.team = Team::blue}},
      {'r', {.team = Team::red}},
      {'f', {.kind = MarkerKind::flag, .team = Team::blue}},
      {'g', {.kind = MarkerKind::flag, .team = Team::red}},
      {'W', {.kind = MarkerKind::enemy, .name = "wanderer"}},
      {'C', {.kind = MarkerKind::enemy, .name = "chaser"}},
      {'G', {.kind = MarkerKind::enemy, .name = "gunner"}},
      {'D', {.kind = MarkerKind::enemy, .name = "dodger"}},
      {'B', {.kind = MarkerKind::enemy, .name = "boss"}},
      {'E', {.kind = MarkerKind::enemy, .name = "dummy"}},
      {'h', {.kind = MarkerKind::pickup, .name = "health"}},
      {'a', {.kind = MarkerKind::pickup, .name = "ammo"}},
      {'?', {.kind = MarkerKind::pickup}},
      {'>', {.kind = MarkerKind::exit, .name = "next"}},
      {'<', {.kind = MarkerKind::exit, .name = "previous"}},
      {'!', {.kind = MarkerKind::exit}},
  };
  if (std::isdigit(letter) != 0) {
    return {.kind = MarkerKind::pickup, .name = std::string(default_rules().weapons[letter - '0'].name.str())};
  }
  return markers.contains(letter) ? markers.at(letter) : Marker{};
}

MatchSetup setup_for(const Drawing& drawing, const Scene::Change& change) {
  const auto has_any = [&](std::string_view letters) {
    return std::ranges::any_of(letters, [&](char letter) { return drawing.letters.contains(letter); });
  };
  Map map{.grid = drawing.grid};
  for (const auto& [letter, cell] : drawing.letters) {
    if (put_drawn_thing(map, letter, cell)) continue;
    // Players' own cells serve as spawns where the picture has none.
    if (std::string_view("PQRS").find(letter) != std::string_view::npos && has_any("sbr")) continue;
    map.markers.emplace_back(marker_for(letter)).cell = cell;
  }
  MatchSetup setup{.map_name = "here", .rules = default_rules(), .settings = {.player_slots = 16}};
  if (has_any("WCGDBE<>!")) setup.settings.mode = ModeKind::campaign;
  if (has_any("E")) {
    setup.rules.enemies.push_back({.name = "dummy", .radius = tiles(3, 8), .health = Scene::dummy_health});
  }
  // An exit that nobody reaches, or else the enemies would come looking as the map's last.
  if (!has_any("<>!")) map.markers.push_back({.kind = MarkerKind::exit, .cell = {-1, -1}, .name = "nowhere"});
  setup.map = std::make_shared<Map>(map);
  change(setup);
  return setup;
}

}  // namespace

Actor& Actor::aim_at(Vec place) {
  input.aim = rounded(angle_of(place - state.place()), aim_bits);
  return *this;
}

Actor& Actor::hold_fire(bool held) {
  input.firing = held;
  return *this;
}

Actor& Actor::tap_fire() {
  press(input.presses.fire);
  return *this;
}

Actor& Actor::hop() {
  press(input.presses.hop);
  return *this;
}

Actor& Actor::run(std::optional<Angle> heading) {
  input.heading = heading;
  return *this;
}

Scene::Scene(std::string_view picture, const Change& change) : drawing_(picture), match(setup_for(drawing_, change)) {
  inputs_.resize(world().players.size());
  for (char letter = 'P'; letter <= 'S'; ++letter) {
    if (drawing_.letters.contains(letter)) match.apply(Enter{.player = entity_at(letter - 'P'), .place = at(letter)});
  }
  run(Ticks{1});
}

Scene::Scene(std::string_view picture, ModeKind mode, const Change& change)
    : Scene(picture, [&](MatchSetup& setup) {
        setup.settings.mode = mode;
        change(setup);
      }) {}

int Scene::count(std::string_view kind) const {
  return static_cast<int>(std::ranges::count_if(
      world().enemies, [&](const Enemy& one) { return one.alive() && world().kind_of(one).name.str() == kind; }));
}

int Scene::beacons(BeaconKind kind) const {
  return static_cast<int>(std::ranges::count(status().beacons, kind, &Beacon::kind));
}

int Scene::announced(Milestone what) const {
  return static_cast<int>(std::ranges::count(announcements, what, &Announcement::what));
}

Actor Scene::player(int number) { return {entity_at(number), world().players.at(number), inputs_.at(number)}; }

Actor Scene::arm(int slot, int number) {
  Gunner gunner{.held = static_cast<std::uint8_t>(slot)};
  gunner.slots[slot] = {weapon_at(slot), static_cast<std::int16_t>(weapon(slot).ammo)};
  match.apply(Enter{.player = entity_at(number), .gunner = gunner, .place = player(number)->place()});
  run(Ticks{1});
  return player(number);
}

void Scene::run(Ticks time) {
  const auto keep = [](auto& all, const auto& latest) { all.insert(all.end(), latest.begin(), latest.end()); };
  for (; time > Ticks{0}; --time) {
    match.step(inputs_);
    keep(world_events, world().events);
    keep(casualties, world().casualties);
    keep(announcements, world().announcements);
  }
}

bool Scene::run_until(const std::function<bool()>& done, Ticks limit) {
  for (; limit > Ticks{0}; --limit) {
    if (done()) return true;
    run(Ticks{1});
  }
  return false;
}

void Scene::walk(int number, Vec place) {
  Actor actor = player(number);
  EXPECT_TRUE(run_until([&] {
    actor.run(angle_of(place - actor->place()));
    return within(actor->place(), place, tiles(1, 4));
  }));
  actor.run(std::nullopt);
  run(Ticks{6});
}

void Scene::kill(int number, int victim) {
  EXPECT_TRUE(run_until([&] {
    player(number).aim_at(player(victim)->place()).hold_fire();
    return !player(victim)->alive();
  }));
  player(number).hold_fire(false);
}

void Scene::fight(int number) {
  Actor actor = player(number);
  if (world().tally.enemies_alive == 0) return;
  const auto distance = [&](const Enemy& one) { return one.alive() ? squared(one.place - actor->place()) : INT64_MAX; };
  actor.aim_at(std::ranges::min(world().enemies, {}, distance).place).hold_fire();
}

void remove_exits(MatchSetup& setup) {
  Map map = *setup.map;
  std::erase_if(map.markers, [](const Marker& marker) { return marker.kind == MarkerKind::exit; });
  setup.map = std::make_shared<Map>(map);
}

void released_rules(MatchSetup& setup) {
  setup.rules = read_rules_file(GRIDFIRE_SOURCE_DIR "/tests/fixtures/0.1.0/rules.toml");
}

Scene::Change starring(std::string kind) {
  return [kind = std::move(kind)](MatchSetup& setup) {
    Map map = *setup.map;
    for (Marker& marker : map.markers) {
      if (marker.name == "wanderer") marker.name = kind;
    }
    setup.map = std::make_shared<Map>(map);
  };
}

}  // namespace gridfire
