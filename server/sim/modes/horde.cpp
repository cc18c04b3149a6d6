// Horde: a party holds out against growing waves. The score limit is the number of waves, and people who beat the last
// may go on without end.

#include "server/sim/bodies.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/modes/party.hpp"
#include "server/sim/modes/wave_sender.hpp"
#include "server/sim/perks.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Ticks first_wave_after = 3s;
constexpr Ticks between_waves = 6s;
constexpr Ticks time_to_rally = 12s;
/// After this long without a kill, beacons show where enemies are, however many are left.
constexpr Ticks lull = 15s;

class Horde final : public Mode {
 public:
  [[nodiscard]] ModeTraits traits() const override {
    return {.respawn = std::nullopt, .pickup_return = 20s, .score_limit = 10};
  }

  void prepare(World& world) override {
    world.status.waves = world.status.score_limit;
    for (const Marker& marker : world.map->markers) {
      if (marker.kind == MarkerKind::enemy) sender_.add_gate(marker.cell);
    }
  }

  void step(World& world) override {
    step_revives(world);
    switch (step_) {
      case Step::waiting:
        if (world.party_size == 0 || anyone_choosing(world)) return;
        return count_down(world, Step::resting, world.status.wave == 0 ? first_wave_after : between_waves);
      case Step::resting:
        if (world.now >= due_) start_wave(world);
        return;
      case Step::fighting:
        if (wave_.left() > 0 && world.every(WaveSender::period)) sender_.send_groups(world, wave_);
        return;
      case Step::rallying:
        if (world.now >= due_) settle_rally(world);
    }
  }

  void judge(World& world) override {
    const int left = world.foes_alive + wave_.left();
    if (std::exchange(world.status.enemies_left, left) != left) last_kill_at_ = world.now;
    if (step_ == Step::fighting && left == 0) {
      end_wave(world);
    } else if (party_is_wiped(world) && !won_) {
      finish_match(world, Team::monsters, "The party has fallen");
    } else if (party_is_wiped(world)) {
      finish_match(world, Team::blue,
                   "The horde was beaten, and the party fought on to wave " + std::to_string(world.status.wave));
    }
  }

  void describe(World& world) override {
    if (step_ == Step::rallying) {
      world.status.beacons.push_back({BeaconKind::rally, Team::blue, rally_});
      return set_objective(world, "You have won! Stand in the ring to go on without end");
    }
    describe_party(world);
    if (step_ != Step::fighting) {
      return set_objective(world, world.status.wave == 0 ? "Get ready" : "Stock up for the next wave");
    }
    point_to_nests(world);
    const bool last_few = world.status.enemies_left <= most_stragglers;
    if (last_few || world.now >= last_kill_at_ + lull) point_to_foes(world);
    set_objective(world, world.status.boss_health > 0 ? "Bring down the boss"
                         : last_few                   ? "Finish off the last of them"
                                                      : "Survive the wave");
  }

  void time_up(World& world) override { finish_match(world, Team::blue, "The party held out to the end"); }

 private:
  enum class Step : std::uint8_t {
    waiting,  ///< For a player, or for everyone's card.
    resting,
    fighting,
    rallying,
  };

  void count_down(World& world, Step step, Ticks wait) {
    step_ = step;
    world.status.deadline = due_ = world.now + wait;
  }

  void start_wave(World& world) {
    world.status.deadline = world.ends_at;
    step_ = world.party_size == 0 ? Step::waiting : Step::fighting;
    if (step_ == Step::waiting) return;
    wave_ = deck_.draw(world, ++world.status.wave);
    world.status.wave_name = wave_.name();
    world.announce(Milestone::wave_started);
    sender_.send_groups(world, wave_);
    change_arena(world);
  }

  /// A wave's triggers go off round one living player in every few.
  void change_arena(World& world) {
    constexpr std::size_t players_a_site = 6;
    constexpr std::size_t most_sites = 16;
    const std::span<const Cell> living = sender_.living();
    const std::size_t sites = std::min((living.size() + players_a_site - 1) / players_a_site, most_sites);
    for (std::size_t i = 0; i < sites && wave_.mix() != nullptr; ++i) {
      const Vec place = centre_of(living[i * living.size() / sites]);
      trigger(world, wave_.mix()->triggers, When::begin, {.cause = {.team = Team::monsters}, .place = place});
    }
  }

  void end_wave(World& world) {
    ++world.tally.objectives;
    world.announce(Milestone::wave_cleared);
    raise_the_fallen(world);
    if (world.status.wave != world.status.waves) return reward(world);
    won_ = true;
    // Only people are asked, and only where the rules have a deck to go on with.
    const auto person = std::ranges::find_if(world.players, &Player::is_playing_person);
    if (person == world.players.end() || world.rules.waves.empty()) return win(world);
    rally_ = rally_cell(world, cell_of(footing(world, *person)));
    count_down(world, Step::rallying, time_to_rally);
  }

  static void win(World& world) { finish_match(world, Team::blue, "Every wave was beaten"); }

  void reward(World& world) {
    step_ = Step::waiting;
    set_stage(world, world.status.wave);
    if (!world.rules.waves.empty()) renew_pickups(world);
    offer_perks(world);
    // Bots take their cards at once, and a card may change their health.
    for (const Player& player : world.players) amend_frame(world, world.id_of(player));
  }

  /// The ring lies a short walk away, so that nobody goes on by standing still.
  static Cell rally_cell(const World& world, Cell from) {
    FlowField around;
    around.aim_at(world.grid(), from);
    around.search(100);
    return around.found().empty() ? from : around.found().back();
  }

  /// The party goes on if at least half of its people stand in the ring.
  void settle_rally(World& world) {
    const auto keen = std::ranges::count_if(world.players, [&](const Player& player) {
      return player.is_playing_person() && within(player.place(), centre_of(rally_), rally_radius);
    });
    if (keen == 0 || keen * 2 < std::ranges::count_if(world.players, &Player::is_playing_person)) return win(world);
    world.status.waves = 0;
    world.status.deadline = world.ends_at;
    world.announce(Milestone::endless_began);
    reward(world);
  }

  WaveSender sender_;
  Step step_ = Step::waiting;
  Tick due_;  ///< When a rest or a rally ends.
  Tick last_kill_at_;
  WaveDeck deck_;
  Wave wave_;
  bool won_ = false;
  Cell rally_;
};

}  // namespace

std::unique_ptr<Mode> make_horde() { return std::make_unique<Horde>(); }

}  // namespace gridfire
