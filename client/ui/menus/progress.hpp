#pragma once

// What a player has achieved and met. It stays on the player's machine, and changes nothing in a versus match.

#include <array>
#include <set>
#include <string>

#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

enum class Best : std::uint8_t {
  horde_wave,
  horde_time,
  campaign_time,
  danger,
  daily_wave,
  royale_field,
  royale_kills,
  gungame_time,
  versus_kills,
  flag_score
};

struct BestFacts {
  std::string_view name;  ///< In the stored file.
  std::string_view title;
  std::string_view sprite;
  bool is_time = false;  ///< It is in seconds, and less is better.
};

constexpr auto best_facts = std::to_array<BestFacts>({
    {"horde_wave", "Most waves beaten", "enemy/chaser"},
    {"horde_time", "Fastest horde", "enemy/gunner", true},
    {"campaign_time", "Fastest campaign", "ui/trophy", true},
    {"danger", "Highest danger unlocked", "skull"},
    {"daily_wave", "Most waves in a daily run", "ui/star"},
    {"royale_field", "Largest royale won", "ui/crown"},
    {"royale_kills", "Most kills in a royale", "crosshair"},
    {"gungame_time", "Fastest gun game won", "weapon/sword", true},
    {"versus_kills", "Most kills in a versus match", "player_foe"},
    {"flag_score", "Best score in a won flag match", "flag_ally"},
});

/// A hat that must be earned. The others are everyone's.
struct HatFeat {
  std::string_view hat;
  std::string_view text;
  Best best;
  int least = 1;  ///< Any time will do.
};

constexpr auto hat_feats = std::to_array<HatFeat>({
    {"viking", "Beat a horde of ten waves", Best::horde_time},
    {"top_hat", "Finish the whole campaign", Best::campaign_time},
    {"wizard", "Win at danger 3", Best::danger, 4},
    {"propeller", "Beat five waves of a daily run", Best::daily_wave, 5},
    {"crown", "Win a royale of eight or more", Best::royale_field, 8},
    {"cowboy", "Win a gun game", Best::gungame_time},
    {"chef", "Make 15 kills in a versus match", Best::versus_kills, 15},
    {"pirate", "Win at capture the flag, with a score of 5", Best::flag_score, 5},
});

enum class Met : std::uint8_t { weapons, perks, enemies };
constexpr auto met_names = std::to_array<std::string_view>({"weapons", "perks", "enemies"});
/// Of each kind. Servers with rules of their own can name any number.
constexpr std::size_t most_met = 1000;

struct Progress {
  std::array<int, best_facts.size()> bests{};  ///< Zero is none yet.
  /// The date of the last daily run, and the most waves beaten on that day.
  std::pair<int, int> daily;
  std::array<std::set<std::string, std::less<>>, met_names.size()> met;

  [[nodiscard]] int best(Best which) const { return bests[static_cast<std::size_t>(which)]; }
  [[nodiscard]] bool has_met(Met kind, std::string_view name) const {
    return met[static_cast<std::size_t>(kind)].contains(name);
  }
  /// Returns the feat that stands between the player and the hat, or null.
  [[nodiscard]] const HatFeat* feat_before(std::string_view hat) const;

  // These two return whether it was news.
  bool offer(Best which, int value);
  bool meet(Met kind, std::string_view name);
  /// Keeps the better of each, as two windows may be playing.
  void merge(const Progress& other);

  friend bool operator==(const Progress&, const Progress&) = default;
};

/// Takes in what a frame of live play shows, and returns whether any of it was news.
bool note_progress(Progress& progress, const Frame& frame, const HudState& hud_state);

/// Says what is worth telling the player of the change.
std::vector<std::string> news_between(const Progress& before, const Progress& after);

}  // namespace gridfire
