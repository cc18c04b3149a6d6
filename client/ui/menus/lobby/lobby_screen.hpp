#pragma once

#include "client/ui/hud/hud_view.hpp"
#include "client/ui/menus/lobby/room_link.hpp"
#include "client/ui/menus/own_server.hpp"
#include "client/ui/menus/progress.hpp"
#include "client/ui/widgets/gui.hpp"
#include "client/ui/widgets/qr_code.hpp"

namespace gridfire {

/// Shows who is here and what is to be played. Its buttons for the host only send commands, which the server checks.
class LobbyScreen {
 public:
  enum class Exit : std::uint8_t { none, play, menu };

  /// `own_server` is null on somebody else's server. All the arguments must outlive the screen.
  LobbyScreen(Gui& gui, RoomLink& room, Preferences& preferences, const Progress& progress,
              const OwnServer* own_server);

  Exit draw(const HudView& view);

 private:
  enum class Tab : std::uint8_t { players, match, playlist, you, invite };

  static constexpr std::string_view search_hint = "Find a player";
  static constexpr std::string_view chat_hint = "Say something";
  static constexpr std::string_view name_hint = "Your name";
  static constexpr std::string_view token_hint = "Admin token";

  /// The screen names sides by who is looking, so the lobby numbers them.
  static std::string_view team_title(Team team) { return team == Team::blue ? "Team 1" : "Team 2"; }

  [[nodiscard]] bool hosting() const { return own_server_ != nullptr && !own_server_->alone; }
  [[nodiscard]] bool ready_key_pressed() const;
  Exit draw_actions(const HudView& view, Box row);
  void draw_tabs(Box row);
  void draw_invite(Box box);
  void draw_talk(const HudView& view, Box box);

  void draw_players(const HudView& view, Box box);
  void draw_player(const HudView& view, Box box, const LobbyRow& row);
  void draw_player_dialog(const HudView& view);

  void draw_match(const HudView& view, Box box, const LobbySetup& setup);
  /// These two send the host's edits, if there are any.
  void send_match(const HudView& view);
  void send_playlist();
  void draw_settings(Box box, const LobbySetup& setup);
  void draw_playlist(const HudView& view, Box box, const LobbySetup& setup);
  /// Draws a stepper for the mode and one for the map, or only their values for a player who cannot change them.
  void pick_match(WidgetId id, Box mode_box, Box map_box, PlaylistEntry& entry, const LobbySetup& setup);
  /// Returns the step that the host took, if any.
  int host_stepper(WidgetId id, Box box, std::string_view label, std::string_view shown);

  void draw_profile(const HudView& view, Box box);
  void draw_abilities(const HudView& view, Box box);

  Gui& gui_;
  RoomLink& room_;
  Preferences& preferences_;
  const Progress& progress_;
  const OwnServer* own_server_;
  Tab tab_;

  std::string search_;
  int page_ = 0;
  std::optional<LobbyRow> chosen_player_;
  std::string new_name_;
  std::string chat_;

  /// The host's edits wait in these until they are played.
  std::optional<PlaylistEntry> next_match_;
  std::optional<std::vector<PlaylistEntry>> playlist_;

  std::optional<std::string> name_;       ///< This is the name as it is being typed, and may be empty.
  const HatFeat* wanted_feat_ = nullptr;  ///< That of the locked hat which was last chosen.
  std::string token_;
  QrCode qr_code_;
  Instant copied_{-24h};
};

}  // namespace gridfire
