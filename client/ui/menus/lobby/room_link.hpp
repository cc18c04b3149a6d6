#pragma once

#include <set>
#include <string>

#include "client/session/session.hpp"
#include "client/ui/input/preferences.hpp"
#include "client/ui/widgets/phrase.hpp"

namespace gridfire {

/// Returns the colour and the hat that the player has chosen.
Outfit outfit_of(const Preferences& preferences);
/// Says what keeps the next match from starting, and names who. It is empty if nothing does.
Phrase describe_wait(const MatchState& state);

/// Keeps the server told of what the player wants, and sends each wish once: its profile, its readiness, its vote, its
/// window on the lobby, and the pictures of maps. The lobby, the results and the HUD share it.
class RoomLink {
 public:
  explicit RoomLink(Session& session, const Preferences& preferences)
      : session_(session), preferences_(preferences), name_(preferences.name) {}

  /// Call it in each frame, after the screens have drawn.
  void update(const Frame& frame, Instant now);
  /// Readiness lasts from the results into the next warm-up, as it does on the server.
  void enter_phase(Phase phase);

  [[nodiscard]] const HudState& state() const { return session_.hud_state(); }
  [[nodiscard]] bool runs_room() const { return state().role != Role::player; }
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] std::optional<int> voted() const { return voted_; }

  void toggle_ready();
  void vote(int choice);
  void command(const std::vector<std::string>& words);
  /// Returns the answer to the last command, unless that was a change that the lobby shows by itself.
  [[nodiscard]] const CommandAnswer* answer() const;
  /// Returns the link to somebody else's server, which is empty until that has answered. It takes a moderator.
  const std::string& link();
  /// Sends a line of chat, or a command that starts with a slash.
  void say(std::string_view text, bool team_only);
  /// A screen calls this in each frame in which it shows the list.
  void watch(const WatchLobby& window) { wanted_window_ = window; }
  /// Returns null until the server has answered.
  const MapPreview* preview(std::string_view map);

 private:
  void send_profile(const Rules& rules, Instant now);

  Session& session_;
  const Preferences& preferences_;
  bool answer_is_shown_ = false;     ///< The lobby itself shows what the last command did.
  std::optional<std::string> link_;  ///< It has a value once it has been asked for.
  Instant answered_before_;          ///< The answer to the command before the last came at this time.
  bool link_wanted_ = false;
  bool ready_ = false;
  std::optional<int> voted_;
  WatchLobby wanted_window_;
  WatchLobby window_;
  std::set<std::string, std::less<>> previews_asked_;
  Instant previews_retried_;

  std::string name_;
  std::optional<Instant> name_typed_;  ///< It is set while a changed name has not been sent.
  std::optional<Outfit> outfit_;
  std::string team_;
  std::optional<AbilityId> ability_;
};

}  // namespace gridfire
