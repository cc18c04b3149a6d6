#include "server/room/lobby/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gridfire {
namespace {

/// In ticks.
constexpr int refresh_period = 6;
constexpr int crowd_refresh_period = 30;
/// One who keeps knocking with new keys must not push the players off the first page. A search finds the others.
constexpr int most_held_shown = 3;

/// The first listing that suits a mode is its best for the head count. Those come again among the others.
decltype(LobbySetup::maps) listings_of(const RoomServices& services, int head_count) {
  const MapsByMode& maps = services.offered_maps;
  decltype(LobbySetup::maps) listings;
  for (std::size_t mode = 0; mode < maps.size(); ++mode) {
    if (!maps[mode].empty())
      listings.try_push_back({services.maps_for(static_cast<ModeKind>(mode), head_count).front(), 1 << mode});
  }
  const auto bests = std::ssize(listings);
  for (std::size_t mode = 0; mode < maps.size(); ++mode) {
    for (const std::string& map : maps[mode]) {
      auto listed = std::ranges::find(listings.begin() + bests, listings.end(), MapName(map), &MapListing::name);
      if (listed != listings.end()) {
        listed->modes |= 1 << mode;
      } else {
        listings.try_push_back({map, 1 << mode});
      }
    }
  }
  return listings;
}

}  // namespace

Lobby::Lobby(const RoomSettings& settings, const RoomServices& services, const Roster& roster, const Door& door,
             const LiveMatch& live, const MatchCycle& cycle, const Standings& standings)
    : settings_(settings),
      services_(services),
      roster_(roster),
      door_(door),
      live_(live),
      cycle_(cycle),
      standings_(standings),
      previews_(roster, services),
      setup_{.maps = listings_of(services, settings.bots)} {}

void Lobby::watch(const Seat& seat, const WatchLobby& asked) {
  std::unique_ptr<LobbyWindow>& window = seat.client->lobby.window;
  if (asked.rows == 0) return window.reset();
  if (!window) window = std::make_unique<LobbyWindow>();
  window->asked = asked;
  window->due = true;
  if (std::ranges::find(watchers_, seat.id) == watchers_.end()) watchers_.push_back(seat.id);
}

void Lobby::send_preview(const Seat& seat, const WantPreview& wish) {
  const std::string map(wish.map.str());
  const auto lists = [&](const std::vector<MatchChoice>& choices) {
    return std::ranges::find(choices, map, &MatchChoice::map) != choices.end();
  };
  if (map == live_.map()->name) {
    if (std::exchange(preview_is_stale_, false)) previews_.note(*live_.map());
  } else if (map.empty() ||
             (std::ranges::find(setup_.maps, wish.map, &MapListing::name) == setup_.maps.end() &&
              !lists(settings_.rotation) && !(cycle_.intermission() && lists(cycle_.intermission()->ballot)))) {
    return;
  }
  previews_.request(seat, map);
}

LobbyRow Lobby::row_of(const Seat& seat) const {
  using enum LobbyRow::State;
  const Team team = live_.world().player(seat.id).team;
  LobbyRow row{.number = seat.number,
               .id = seat.id,
               .name = seat.name,
               .outfit = seat.outfit,
               .team = live_.world().sides() == Sides::two_teams ? team : Team::none,
               .state = bot};
  if (!seat.client) return row;
  row.state = seat.watches() ? watching : seat.has_map() ? playing : loading;
  row.role = seat.role;
  row.ready = seat.client->ready;
  row.muted = seat.mute != Mute::none;
  row.ping_ms = standings_.ping_of(seat.id);
  row.points = seat.points;
  return row;
}

LobbySetup Lobby::present_setup() const {
  const MatchSettings& match = settings_.match;
  LobbySetup setup{.difficulty = match.difficulty,
                   .bots = settings_.bots,
                   .bot_skill = settings_.bot_skill,
                   .seats = match.player_slots,
                   .score_limit = match.score_limit,
                   .min_players = settings_.min_players,
                   .friendly_fire = match.friendly_fire,
                   .squad_size = match.squad_size,
                   .danger = match.danger,
                   .mutator = settings_.mutator,
                   .can_record = static_cast<bool>(services_.set_recording),
                   .recording = settings_.recording,
                   .hold_start = settings_.hold_start,
                   .locked = door_.locked,
                   .changed = cycle_.settings_changed(),
                   .playlist_length = static_cast<int>(settings_.rotation.size()),
                   .maps = listings_of(services_, std::max(roster_.people(), settings_.bots))};
  if (match.time_limit) setup.time_limit_seconds = static_cast<int>(*match.time_limit / 1s);
  for (const MatchChoice& choice : settings_.rotation) setup.playlist.try_push_back({choice.map, choice.mode});
  return setup;
}

void Lobby::refresh() {
  entries_.clear();
  for (const Seat& seat : roster_) {
    if (seat.client || seat.state == SeatState::bot) entries_.push_back({row_of(seat), seat.name_key});
  }
  for (const HeldOut& held : door_.held_out) {
    entries_.push_back(
        {{.number = held.number, .name = held.name, .state = LobbyRow::State::held_out}, folded(held.name.str())});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    const LobbyRow& row = entry.row;
    return std::tuple(row.state != LobbyRow::State::held_out, row.state == LobbyRow::State::bot, row.number);
  });
  if (LobbySetup setup = present_setup(); setup != setup_) {
    setup_ = std::move(setup);
    ++setup_version_;
  }
}

LobbyPage Lobby::page_for(const Seat& seat, const WatchLobby& asked) const {
  LobbyPage page{.own = row_of(seat)};
  const std::string search = folded(asked.search.str());
  std::vector<const LobbyRow*> found;
  const bool moderates = page.own.role != Role::player;
  const auto hidden_name = [&](const LobbyRow& row) -> std::string_view {
    if (!moderates || row.id == nobody) return {};
    const Seat& other = roster_[row.id];
    return other.number == row.number && other.name_source == NameSource::given ? other.own_name.str() : "";
  };
  auto held_left = std::ranges::count(entries_, nobody, [](const Entry& entry) { return entry.row.id; });
  for (const auto& [row, key] : entries_) {
    if (row.id == nobody && (!moderates || (search.empty() && held_left-- > most_held_shown))) continue;
    const bool by_number = search.starts_with('#') && search == fmt::format("#{}", row.number);
    if (by_number || key.find(search) != std::string::npos ||
        folded(hidden_name(row)).find(search) != std::string::npos)
      found.push_back(&row);
  }
  page.total = static_cast<int>(found.size());
  page.first = std::min(asked.first, std::max(page.total - 1, 0) / asked.rows * asked.rows);
  for (int i = page.first; i < std::min(page.first + asked.rows, page.total); ++i) {
    LobbyRow row = *found[i];
    if (const std::string_view own = hidden_name(row); !own.empty())
      row.name = fmt::format("{}: {}", row.name.str(), own);
    page.rows.push_back(row);
  }
  return page;
}

void Lobby::serve(const Seat& seat) {
  Client& client = *seat.client;
  LobbyWindow& window = *client.lobby.window;
  if (client.is_behind()) return;
  window.due = false;
  if (std::exchange(window.setup_version, setup_version_) != setup_version_) client.send_reliably(setup_);
  const LobbyPage page = page_for(seat, window.asked);
  if (page != window.page) client.send_reliably(window.page.emplace(page));
}

void Lobby::update(std::int64_t tick) {
  previews_.poll();
  std::erase_if(watchers_, [&](EntityId id) { return !roster_[id].client || !roster_[id].client->lobby.window; });
  if (watchers_.empty()) return;
  const int period = roster_.people() > small_gathering ? crowd_refresh_period : refresh_period;
  if (tick >= next_refresh_) {
    next_refresh_ = tick + period;
    refresh();
  }
  for (const EntityId id : watchers_) {
    // Each seat has its own tick in the period.
    if (roster_[id].client->lobby.window->due || (tick + static_cast<int>(id)) % period == 0) serve(roster_[id]);
  }
}

}  // namespace gridfire
