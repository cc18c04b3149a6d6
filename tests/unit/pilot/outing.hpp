#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>

#include "server/content/rules_file.hpp"
#include "server/room/people/bots.hpp"
#include "server/sim/match.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {

/// A bot (B) and perhaps a person (P) on a drawn map, with an exit (X), a machine gun (m), chasers (c),
/// gunners (d) and the two flags (f, g).
class Outing {
 public:
  using Change = std::function<void(MatchSetup&)>;

  Outing(
      std::string_view picture, ModeKind mode, Level skill = Level::normal, std::uint64_t seed = 1,
      const Change& change = [](MatchSetup&) {})
      : drawing(picture), match(set_up(mode, seed, change)), bots_(skill, seed) {
    if (drawing.letters.contains('P')) match.apply(Enter{.player = entity_at(0), .place = drawing.at('P')});
    match.apply(Enter{.player = entity_at(1), .bot = true, .place = drawing.at('B')});
    bots_.add(entity_at(1));
  }

  /// False if `done` has not come true within `limit`.
  bool until(const std::function<bool()>& done, Ticks limit = 30s) {
    for (; limit > Ticks{0} && !done(); --limit) {
      bots_.think(match.world(), match.status(), inputs);
      match.step(inputs);
    }
    return done();
  }
  void wait(Ticks time) {
    until([] { return false; }, time);
  }

  [[nodiscard]] const Player& person() const { return match.world().players[0]; }
  [[nodiscard]] const Player& bot() const { return match.world().players[1]; }
  [[nodiscard]] bool scored() const { return match.world().tally.objectives > 0; }

  Drawing drawing;
  Match match;
  std::array<Input, 2> inputs;

 private:
  [[nodiscard]] MatchSetup set_up(ModeKind mode, std::uint64_t seed, const Change& change) const {
    const std::map<char, Marker> legend{{'B', {MarkerKind::spawn}},
                                        {'X', {MarkerKind::exit}},
                                        {'m', {.kind = MarkerKind::pickup, .name = "machine_gun"}},
                                        {'c', {.kind = MarkerKind::enemy, .name = "chaser"}},
                                        {'d', {.kind = MarkerKind::enemy, .name = "gunner"}},
                                        {'f', {.kind = MarkerKind::flag, .team = Team::blue}},
                                        {'g', {.kind = MarkerKind::flag, .team = Team::red}}};
    auto map = std::make_shared<Map>(Map{.grid = drawing.grid});
    for (const auto& [letter, cell] : drawing.letters) {
      if (legend.contains(letter)) map->markers.emplace_back(legend.at(letter)).cell = cell;
    }
    MatchSetup setup{.map = map, .rules = default_rules(), .settings = {.mode = mode, .player_slots = 2, .seed = seed}};
    change(setup);
    return setup;
  }

  Bots bots_;
};

}  // namespace gridfire
