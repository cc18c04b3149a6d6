#pragma once

#include <memory>

#include "server/sim/match.hpp"

namespace gridfire {

/// A mode decides what a match is played for. Beyond `traits` and `prepare`, it is called only during `Phase::playing`.
class Mode {
 public:
  virtual ~Mode() = default;

  [[nodiscard]] virtual ModeTraits traits() const = 0;
  /// Runs before anyone has entered, and before ids are given to pickups and enemies.
  virtual void prepare(World&) {}
  virtual void begin(World&) {}
  /// Runs once a tick, when players have moved and nothing has been hit yet.
  virtual void step(World&) {}
  /// Runs at the end of a tick, when `World::casualties` is complete.
  virtual void judge(World&) {}
  /// Sets the objective and adds the beacons: twice a second, and when there is an announcement.
  virtual void describe(World& world) = 0;
  /// The score limit that suits the present crowd, unless the settings give one.
  [[nodiscard]] virtual int score_limit_for(const World&) const { return 0; }
  /// Whether `time_up` would give a draw, which sudden death may then settle.
  [[nodiscard]] virtual bool is_tied(const World&) const { return false; }
  /// Runs when the time limit is reached or sudden death is over, and must finish the match.
  virtual void time_up(World& world) = 0;
  [[nodiscard]] virtual std::optional<NextLevel> next_level() const { return std::nullopt; }
};

std::unique_ptr<Mode> make_campaign(std::string map_name, CampaignProgress progress);
std::unique_ptr<Mode> make_horde();
std::unique_ptr<Mode> make_dm();
std::unique_ptr<Mode> make_tdm();
std::unique_ptr<Mode> make_ctf();
std::unique_ptr<Mode> make_royale();
std::unique_ptr<Mode> make_gungame();

// What modes share.

/// Allocates only if the text is new.
void set_objective(World& world, std::string_view text);
/// Sets it to "`before`N`after`", where a count other than one adds an s.
void set_objective(World& world, std::string_view before, int count, std::string_view after);

void finish_match(World& world, Team winner, std::string_view verdict);

/// Adds a point to a team, and finishes the match if that was the last.
void score_for(World& world, Team team, std::string_view verdict);
/// Finishes a match of two teams as the scores stand.
void finish_on_team_scores(World& world);
bool teams_are_tied(const World& world);

/// The one player who has the highest score, if that is above zero.
std::optional<EntityId> sole_leader(const World& world);
/// Finishes a match without teams as the scores stand.
void finish_on_player_scores(World& world);

/// How many times `players` would have to double to reach the present crowd.
int doublings_from(int players, const World& world);

}  // namespace gridfire
