#pragma once

#include <map>
#include <variant>

#include "client/ui/input/preferences.hpp"
#include "client/ui/menus/records_page.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/widgets/gui.hpp"
#include "common/net/invite.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

/// Describes a match on a server that the game starts for itself.
struct Launch {
  ModeKind mode = ModeKind::horde;
  std::string map;  ///< An empty name leaves the choice to the mode.
  Level difficulty = Level::normal;
  int danger = 0;
  bool daily = false;  ///< The date is the seed, and picks the map.
  std::optional<Level> bots = Level::easy;
  bool new_campaign = false;  ///< Without this, a campaign goes on from its save.
  /// The map is being tried out: it is reloaded whenever it is saved, and no campaign is saved or continued.
  bool trial = false;
  /// Others can join, and the match waits until all are ready.
  bool hosted = false;
  bool upnp = false;
  std::string password;
  std::string hub;  ///< This is written as `Preferences::hub` is.
  bool listed = false;
};

/// A line of the Join screen.
struct ListedServer {
  Invite invite;
  std::string remembered_name;
  bool on_lan = false;
  bool recent = false;
  bool on_hub = false;  ///< It is in the hub's list.
  bool other_version = false;
  std::optional<ServerStatus> status;  ///< This is set while the server answers.
  Duration ping{};
};

/// The hub whose list the Join screen shows, and at which a typed code is looked for.
struct ListingHub {
  std::optional<Invite> address;
  std::string trouble;  ///< This says why there is no list.
};

/// A replay that the game's own server has recorded.
struct ListedReplay {
  std::string path;
  std::string title;
  std::uintmax_t bytes = 0;
};

/// Says what the game's own server has to play.
struct LocalContent {
  bool campaign_saved = false;
  const Rules* rules = nullptr;                                  ///< The built-in ones.
  std::array<std::vector<std::string>, mode_names.size()> maps;  ///< Each mode has its list.
  std::map<std::string, MapPreview> previews;                    ///< By map.
  std::vector<ListedReplay> replays;                             ///< The newest is first.
};

/// Holds what the menus show of the world outside.
struct MenuData {
  bool in_page = false;  ///< The game runs in a browser, where it can neither host for others nor quit.
  LocalContent content;
  std::vector<ListedServer> servers;
  ListingHub hub;
  std::string joined_hub;  ///< The player last joined through this hub, which is offered and never assumed.
  std::string fresh_password;
};

/// Reads a link, an address, or a bare code at `hub`. Throws `Error`.
Invite invite_typed(std::string_view text, std::optional<Invite> hub);

/// Returns one of `count` equal parts of a box. A narrow screen stacks what a wide one sets side by side.
Box one_of(const Canvas& canvas, Box box, std::size_t index, std::size_t count);

struct QuitGame {};
/// An `Invite` asks to join, and a `ListedReplay` to watch.
using MenuChoice = std::variant<std::monostate, Launch, Invite, ListedReplay, IdentityMove, QuitGame>;

/// Draws the title screen and the pages behind it.
class Menus {
 public:
  enum class Page : std::uint8_t { title, modes, host, join, replays, records, settings, help, about };

  Menus(Preferences& preferences, const Progress& progress) : preferences_(preferences), progress_(progress) {}

  MenuChoice draw(Gui& gui, const MenuData& data);

  Page page = Page::title;

 private:
  MenuChoice draw_title(Gui& gui, const MenuData& data);
  MenuChoice draw_modes(Gui& gui, const MenuData& data);
  MenuChoice draw_host(Gui& gui, const MenuData& data);
  MenuChoice draw_join(Gui& gui, const MenuData& data);
  MenuChoice draw_replays(Gui& gui, const MenuData& data);
  void draw_about(Gui& gui);
  /// Holds back a campaign while there is a saved one, to ask which is meant.
  MenuChoice start(Launch launch, const MenuData& data);
  MenuChoice ask_about_campaign(Gui& gui);
  /// Returns the mode that was clicked.
  std::optional<ModeKind> mode_cards(Gui& gui, Box row, const MenuData& data, std::optional<ModeKind> chosen);
  void level_steppers(Gui& gui, Box row);
  std::optional<Invite> server_list(Gui& gui, Box box, std::span<const ListedServer> servers, const MenuData& data);
  /// Draws the field that names a hub, with a line below it. Returns whether what is typed there is good and in use.
  bool hub_field(Gui& gui, Box box, const MenuData& data, std::string_view note, bool settle);
  /// Draws the Host screen's part on hubs. `settle` takes up what is typed; the result says whether that is good.
  bool hub_row(Gui& gui, Box box, const MenuData& data, bool settle);
  void back_button(Gui& gui, Box box);
  [[nodiscard]] Launch launch_of(ModeKind mode, const MenuData& data) const;

  Preferences& preferences_;
  const Progress& progress_;
  SettingsPage settings_;
  RecordsPage records_;
  std::optional<Launch> held_back_;
  ModeKind hosted_mode_ = ModeKind::horde;
  std::array<int, mode_names.size()> map_choices_{};  ///< Zero is the map that the mode would choose.
  int difficulty_ = static_cast<int>(Level::normal);
  int danger_ = 0;
  int bots_ = 1 + static_cast<int>(Level::easy);  ///< Zero is none.
  bool upnp_ = false;
  std::string password_;
  bool listed_ = false;
  std::optional<std::string> hub_draft_;  ///< Nothing is sent to a name that is still being typed.
  std::string hub_fault_;
  std::string address_;
  std::string address_fault_;
  int list_page_ = 0;
  int replays_page_ = 0;
  int terms_page_ = 0;
};

}  // namespace gridfire
