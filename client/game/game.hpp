#pragma once

#include "client/game/backdrop.hpp"
#include "client/game/frame_pacer.hpp"
#include "client/game/identity_transfer.hpp"
#include "client/game/split_screen.hpp"
#include "client/scene/mood_tracker.hpp"
#include "client/ui/menus/replay_screen.hpp"

namespace gridfire {

/// Says what the game shows: the menu, a match of its own, a server or a replay.
using Opening = std::variant<std::monostate, Launch, Invite, Playback>;

struct GameOptions {
  Opening opening;
  std::string name;        ///< This replaces the stored name for this run.
  bool spectator = false;  ///< The invite in `opening` is joined as a spectator.
  std::string notice;      ///< This shows at the start.
  LinkFaults faults;
  std::optional<Vec2i> window_size;
  std::optional<int> frame_limit;  ///< This is the most frames a second.
};

/// The game shows the menus, a connection to a server or a replay in its window.
class Game {
 public:
  using SleepUntil = std::function<void(Instant)>;

  Game(GameOptions options, GameServices services);

  /// Reads the input, updates the session and draws one frame. Returns false once the player has quit.
  bool step();
  /// Reads the input, and sends it if it is due. Returns when to call this again, unless a frame comes first.
  Instant step_between_frames();
  /// Keeps the connection going while the platform asks for no frames, as in a hidden tab.
  void step_unseen();
  /// Returns when the next frame is due. A platform that calls `step` at its own pace has no use for this.
  void wait_for_next_frame(const SleepUntil& sleep_until);
  /// Returns whether the last thing on screen was a connection error.
  [[nodiscard]] bool failed() { return player_.failed(); }

  /// Leaves what is on the screen for `opening`.
  void open(Opening opening, bool spectator = false);
  /// Turns from the title to the list of servers, with which a hub's page opens.
  void show_server_list() {
    if (shows_menus() && menus_.page == Menus::Page::title) menus_.page = Menus::Page::join;
  }
  void warn(const std::string& text);
  /// Returns null unless the game has a session that has not ended.
  [[nodiscard]] const Session* session() {
    return player_.connection && !failed() ? player_.connection->session() : nullptr;
  }
  /// Returns the latest frame of a live match, or null.
  [[nodiscard]] const Frame* frame() const { return player_.frame; }
  /// Returns "menus", "connecting", "error", "match" or "replay".
  [[nodiscard]] std::string_view screen_name();
  [[nodiscard]] bool shows_menus() const { return !player_.connection && !replay_; }
  [[nodiscard]] const SplitScreen& split_screen() const { return split_screen_; }

 private:
  void log(std::string text) const;
  void poll_window();
  void take(const InputEvent& event);
  void connect(std::variant<Launch, Invite> where);
  void connect(ConnectionPlan plan);
  void close_screens();
  void show_menus();
  void apply_preferences();
  void follow_progress(const HudState& hud_state);
  void save_progress();
  void draw_backdrop(Duration elapsed);
  void step_menus(Duration elapsed);
  void watch(const ListedReplay& replay);
  void update_connection();
  void step_connection(Duration elapsed);
  void step_match(Duration elapsed);
  void step_error(ConnectionError& error, Duration elapsed);
  void step_replay(Duration elapsed);

  GameServices services_;
  Instant now_;
  Instant frame_began_ = now_;
  Notices notices_;
  std::unique_ptr<Storage> storage_;
  /// This is asked for before the window opens, so that the first frame of the menu has it.
  Pending<LocalContent> content_;
  IdentityTransfer identity_transfer_;
  Preferences saved_;
  Preferences preferences_;
  Preferences considered_;  ///< This is `preferences_` as last compared with what is saved.
  Progress progress_;
  Progress told_progress_;  ///< The player has been told of this much.
  bool progress_is_saved_ = true;
  std::string name_for_this_run_;
  LinkFaults faults_;

  std::unique_ptr<Window> window_;
  int frame_limit_;
  FramePacer pacer_;
  SpriteSheet sprites_;
  Mixer audio_;
  MoodTracker moods_;
  SharedParts shared_;
  /// This is the first player, who also works the menus.
  LocalPlayer player_;
  SplitScreen split_screen_;
  std::optional<Scene> backdrop_scene_;
  Backdrop backdrop_;

  Menus menus_;
  MenuData menu_data_;
  std::unique_ptr<ServerSearch> search_;
  std::optional<Playback> playback_;
  std::optional<ReplayScreen> replay_;
  Instant saved_at_;
  bool quit_ = false;
};

}  // namespace gridfire
