#pragma once

#include "client/session/session.hpp"
#include "client/ui/hud/cards.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/hud/network_graph.hpp"
#include "client/ui/input/controls.hpp"
#include "client/ui/input/touch_controls.hpp"
#include "client/ui/menus/emote_wheel.hpp"
#include "client/ui/menus/lobby/lobby_screen.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

enum class ExitTo : std::uint8_t { none, menu, desktop };

/// Draws everything over the world in a live match, and routes input events to the controls, the chat or a menu.
class MatchScreen {
 public:
  /// `own_server` is null on somebody else's server. All the arguments must outlive the screen.
  MatchScreen(Gui& gui, Session& session, Preferences& preferences, const Progress& progress,
              const OwnServer* own_server);

  void take(const InputEvent& event, Instant now);
  Input input(const Frame& frame, Vec2i window, Instant now);
  ExitTo draw(const Frame& frame, Vec2i window);

  /// Exits at the next `draw`, after asking if that ends the game for others.
  void request_exit(ExitTo exit_to);
  /// Returns whether the system's pointer should show, in place of the crosshair.
  [[nodiscard]] bool wants_pointer() const;
  /// Returns whether the HUD shows with no menu or result over it.
  [[nodiscard]] bool shows_hud_alone() const { return overlay_ == Overlay::none && phase_ != Phase::finished; }
  /// Returns whether the mouse is aiming in a fight, so that it must not stray from the window.
  [[nodiscard]] bool confines_pointer(const Frame& frame) const;

  bool can_quit = true;  ///< A page in a browser cannot.

 private:
  enum class Overlay : std::uint8_t { none, menu, lobby, settings, help, answer, question };

  [[nodiscard]] const MatchState& match_state() const { return session_.hud_state().match_state; }
  [[nodiscard]] bool hosting() const { return own_server_ != nullptr && !own_server_->alone; }
  void open(Overlay overlay);
  /// Takes an event of a device, or one that the touch controls have made.
  void route(const InputEvent& event, Instant now);
  void take_chat(const InputEvent& event);
  /// Returns whether the press was for the screen, and not for the body.
  bool take_command(Button button);
  void take_on_results(const InputEvent& event, Instant now);
  void send_signals(const HudView& view);
  void follow_phase(const HudView& view);
  /// Returns the room that is left for the chat.
  Box draw_play(const HudView& view);
  void draw_prompt_strip(const HudView& view);
  void draw_state(const HudView& view);
  void draw_chat(const HudView& view, Box room);
  void draw_menu(const HudView& view);
  ExitTo draw_overlay(const HudView& view);

  Gui& gui_;
  Session& session_;
  Preferences& preferences_;
  const OwnServer* own_server_;
  RoomLink room_;
  LobbyScreen lobby_;
  EmoteWheel wheel_;
  Controls controls_;
  TouchControls touch_;
  Hud hud_;
  CardScreen cards_;
  NetworkGraph graph_;
  SettingsPage settings_;
  Overlay overlay_ = Overlay::none;
  ExitTo exit_to_ = ExitTo::none;
  std::optional<TextEdit> chat_;
  int chat_scroll_ = 0;  ///< This counts lines back from the newest.
  bool older_chat_ = false;
  Instant answer_seen_;
  int answer_page_ = 0;
  Overlay under_answer_ = Overlay::none;
  bool team_chat_ = false;
  bool chat_key_echoes_ = false;  ///< The key that opened the chat may still type its letter.
  bool paused_by_menu_ = false;
  bool pinging_ = false;
  int scene_number_ = 0;
  std::optional<Phase> phase_;
  Instant fought_;  ///< The match ended, or a button of the fight was still pressed after that, at this time.
  Instant began_;   ///< The player first had something to play at this time.
  Angle aim_ = straight_up;
};

}  // namespace gridfire
