#include "tests/support/arena/ordeal.hpp"

#include <fmt/core.h>

#include <ranges>

#include "server/content/rules_file.hpp"
#include "server/mapfile/furnish.hpp"
#include "server/mapfile/generate.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

constexpr int storm_steps = 16;
constexpr Duration storm_step = 500ms;

std::shared_ptr<const Map> random_map(Random& dice) {
  const int width = dice.between(24, 64);
  const int height = dice.between(20, 48);
  LoadedMap loaded{.map = generate_map({.size = {width, height}, .seed = dice.next()})};
  const auto& things = default_rules().things;
  for (int left = width * height / 8; left > 0; --left) {
    const Cell cell{dice.below(width), dice.below(height)};
    const std::string_view any = things[dice.below(static_cast<int>(things.size()))].name.str();
    if (loaded.map.grid.at(cell) == Ground::grass) put_thing(loaded.map, cell, dice.percent(50) ? "barrel" : any);
  }
  furnish(loaded, {}, things);
  return std::make_shared<Map>(std::move(loaded.map));
}

HostSettings random_settings(Random& dice) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = static_cast<ModeKind>(dice.between(1, mode_facts.size() - 1));
  if (dice.percent(50)) settings.rules.starting_perks = dice.between(1, 6);
  settings.match.damage_scale = tiles(1);
  settings.match.enemies = dice.below(20);
  settings.bots = dice.below(6);
  if (dice.percent(30)) settings.snapshot_rate = 30;
  // Just short of where the wire's tick and packet number wrap, and sometimes of where 32 bits would.
  const std::int64_t lap = std::int64_t{1} << (dice.percent(50) ? 16 : 32);
  settings.start = Tick(Ticks(lap - dice.below(600)));
  settings.first_packet_number = lap - dice.below(300);
  return settings;
}

LinkFaults random_faults(Random& dice) {
  const auto sometimes = [&](int most_percent) {
    return dice.percent(50) ? dice.below(most_percent + 1) / 100.0 : 0.0;
  };
  LinkFaults faults;
  faults.delay = 1ms * dice.below(200);
  faults.jitter = faults.delay * dice.below(40) / 100;
  faults.loss = sometimes(30);
  faults.burst = dice.between(1, 6);
  faults.reorder = sometimes(20);
  faults.reorder_delay = 1ms * dice.between(10, 400);
  faults.duplicate = sometimes(20);
  faults.corrupt = sometimes(10);
  faults.bytes_per_second = dice.percent(15) ? dice.between(2000, 20'000) : 0;
  faults.queue_bytes = 4000;
  faults.mtu = max_udp_payload;
  faults.cut = dice.percent(8);
  return faults;
}

class Ordeal {
 public:
  explicit Ordeal(std::uint64_t seed)
      : dice_{scramble(seed)}, map_(random_map(dice_)), arena_(map_, random_settings(dice_), seed) {
    arena_.maps["second"] = random_map(dice_);
    for (int i = dice_.between(2, 4); i > 0; --i) {
      GuestSettings guest{.style = static_cast<Style>(dice_.below(3)), .link = random_faults(dice_)};
      guest.link.cut = false;
      guest.browser = dice_.percent(40);
      guest.session.first_packet_number = (std::int64_t{1} << 32) - dice_.below(300);
      guest.frames_per_second = std::array{30, 60, 60, 144, 240}[dice_.below(5)];
      if (dice_.percent(30)) guest.drawing_time = 1ms * dice_.between(1, 4);
      guest.clock_rate = 1 + dice_.between(-100, 100) / 20'000.0;
      arena_.add(guest);
    }
    heard_from_.resize(arena_.guests.size());
  }

  std::vector<std::string> run() {
    for (int step = 0; step < storm_steps; ++step) storm(step);
    for (Guest& guest : arena_.guests) guest.set_link({.delay = 10ms});
    expect(arena_.run_until([&] { return std::ranges::all_of(arena_.guests, &Guest::playing); }), "all to play");
    // Hands off the keys, and the match stands still so that both ends can be compared.
    arena_.run(4s);
    for (Guest& guest : arena_.guests) guest.autoplayer.reset();
    arena_.run(1s);
    if (arena_.violations.empty()) check_inputs_in_time();
    arena_.command("pause");
    arena_.run(1500ms);
    for (std::size_t i = 0; i < arena_.guests.size() && arena_.violations.empty(); ++i) check_convergence(i);
    return arena_.violations;
  }

 private:
  void expect(bool holds, std::string_view what) {
    if (!holds) arena_.violations.push_back(fmt::format("expected {}", what));
  }

  void storm(int step) {
    for (std::size_t i = 0; i < arena_.guests.size(); ++i) {
      Guest& guest = arena_.guests[i];
      // Who got no answer through such a link tries again, as a person would.
      if (guest.session->ending().cause == Ending::Cause::no_answer) arena_.redial(guest);
      if (dice_.percent(25)) guest.up.faults = random_faults(dice_);
      if (dice_.percent(25)) guest.down.faults = random_faults(dice_);
      if (!guest.session->token()) {
        guest.up.faults.cut = guest.down.faults.cut = false;
        continue;
      }
      if (dice_.percent(4)) arena_.rebind(guest);
      if (!heard_from_[i]) heard_from_[i] = step;
      if (step % 4 == 0) guest.session->say(fmt::format("up {} {}", i, said_[i]++), true);
    }
    arena_.command(fmt::format("say down {}", step));
    if (dice_.percent(4)) arena_.command(dice_.percent(50) ? "map second" : "restart");
    if (dice_.percent(2)) arena_.stall_server(1ms * dice_.below(1500));
    arena_.run(storm_step);
  }

  void check_inputs_in_time() {
    const std::int64_t missed = arena_.host().counters().inputs_missed;
    arena_.run(1500ms);
    expect(arena_.host().counters().inputs_missed == missed, "every input to be in time");
  }

  void check_convergence(std::size_t index) {
    const Guest& guest = arena_.guests[index];
    const World& world = arena_.world();
    expect(guest.playing(), "nobody to be dropped");
    if (!guest.playing()) return;
    if (guest.channel) expect(guest.channel->beyond_gaps() == 0, "the browser to wait for no lost message");
    expect(guest.view().tick == world.now, "the last tick to arrive");
    expect(guest.session->playfield()->terrain().newest().grid() == world.grid(),
           "every cell to be as the server has it");
    const Player& player = arena_.player(guest);
    if (player.alive()) {
      for (const Body& body : world.history.at(world.now)->bodies) {
        const Vec gap = place_of(body.spot) - player.place();
        const bool on_screen = body.id != nobody && abs(gap.x) < half_view.x && abs(gap.y) < half_view.y;
        if (on_screen && body.state.kind != BodyKind::player)
          expect(guest.view().find(body.id) != nullptr, "all on screen to be in view");
      }
    }
    const HudState& hud_state = guest.session->hud_state();
    expect(hud_state.match_state.match == arena_.host().match().status(), "the match's status to arrive");
    for (const ScoreRow& row : hud_state.scoreboard.rows) {
      expect(row.score == world.player(row.id).score && !hud_state.name_of(row.id).empty(),
             "scores and names to arrive");
    }
    expect_run(guest.chat, "down ", heard_from_[index].value_or(storm_steps), storm_steps);
    std::vector<std::string> logged;
    for (const std::string& line : arena_.log) {
      if (line.starts_with("chat: ")) logged.push_back(line.substr(line.rfind(": ") + 2));
    }
    expect_run(logged, fmt::format("up {} ", index), 0, said_[index]);
  }

  /// The lines with `prefix` count up by one, from `first` or before, to just under `end`.
  void expect_run(const std::vector<std::string>& lines, const std::string& prefix, int first, int end) {
    int next = end;
    for (const std::string& line : std::views::reverse(lines)) {
      if (line.starts_with(prefix)) expect(line == prefix + std::to_string(--next), "messages once and in order");
    }
    expect(next <= first, "every message to arrive");
  }

  Random dice_;
  std::shared_ptr<const Map> map_;
  Arena arena_;
  std::vector<std::optional<int>> heard_from_;  ///< The first step at which each guest had joined.
  std::array<int, 4> said_{};
};

}  // namespace

std::vector<std::string> run_ordeal(std::uint64_t seed) { return Ordeal(seed).run(); }

}  // namespace gridfire
