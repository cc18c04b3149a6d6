#include "client/ui/menus/lobby/room_link.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "client/assets/cosmetics.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

static_assert(std::max({player_colours.size(), hat_names.size(), emote_names.size()}) <= max_cosmetics);

/// A name goes to the server once it has not been typed at for this long.
constexpr Duration typing_pause = 1500ms;
/// The server drops an answer that a slow client has no room for.
constexpr Duration preview_retry = 3s;
/// A shorter line cannot hold an admin token, which must not be sent as it is.
constexpr std::size_t longest_bare_command = 15;

}  // namespace

Outfit outfit_of(const Preferences& preferences) {
  const auto chosen = std::ranges::find(player_colours, preferences.colour, &PlayerColour::name);
  const std::string& name = preferences.name;
  const std::size_t colour = chosen != player_colours.end()
                                 ? chosen - player_colours.begin()
                                 : std::accumulate(name.begin(), name.end(), std::size_t{0}) % player_colours.size();
  return {static_cast<int>(colour), named<int>(hat_names, preferences.hat).value_or(0)};
}

Phrase describe_wait(const MatchState& state) {
  const StartWait& wait = state.wait;
  if (wait.what == Awaited::nothing) return {};
  if (wait.what == Awaited::admin) return Phrase("{} here. The host gives the word to start.", state.people);
  if (wait.what == Awaited::players)
    return Phrase("Waiting for {} more player{}", wait.players_missing, wait.players_missing == 1 ? "" : "s");
  Phrase text("{} of {} ready. Waiting for ", state.ready, state.people);
  const int unnamed = wait.unready - static_cast<int>(wait.names.size());
  for (std::size_t i = 0; i < wait.names.size(); ++i) {
    const bool last = i + 1 == wait.names.size() && unnamed <= 0;
    text.append("{}{}", i == 0 ? "" : last ? " and " : ", ", wait.names[i].str());
  }
  if (unnamed > 0) text.append(" and {} more", unnamed);
  return text;
}

void RoomLink::enter_phase(Phase phase) {
  voted_.reset();
  ready_ = ready_ && phase == Phase::waiting;
}

void RoomLink::toggle_ready() {
  ready_ = !ready_;
  session_.send(SetReady{ready_});
}

void RoomLink::vote(int choice) {
  voted_ = choice;
  session_.send(Vote{choice});
}

void RoomLink::command(const std::vector<std::string>& words) {
  if (state().answer) answered_before_ = state().answer->arrived;
  answer_is_shown_ = words.front() == "set";
  session_.command(words);
}

const CommandAnswer* RoomLink::answer() const {
  const std::optional<CommandAnswer>& answer = state().answer;
  return answer && answer->arrived != answered_before_ && !(answer->ok && answer_is_shown_) ? &*answer : nullptr;
}

const std::string& RoomLink::link() {
  link_wanted_ = true;
  if (!link_) {
    command({"invite"});
    answer_is_shown_ = true;
    link_.emplace();
  }
  constexpr std::string_view label = "Link: ";
  const std::optional<CommandAnswer>& answer = state().answer;
  if (answer && !answer->lines.empty() && answer->lines.front().starts_with(label))
    link_ = answer->lines.front().substr(label.size());
  return *link_;
}

void RoomLink::say(std::string_view text, bool team_only) {
  // A command with at most a page number may be answered with a list, which gets a page and does not scroll away.
  if (text.starts_with('/') && text.size() <= longest_bare_command && !text.starts_with("/login")) {
    const std::size_t space = std::min(text.find(' '), text.size());
    const std::string name(text.substr(1, space - 1));
    if (space == text.size()) return command({name});
    if (number_in<int>(text.substr(space + 1))) return command({name, std::string(text.substr(space + 1))});
  }
  if (!ChatText(text).empty()) session_.say(text, team_only);
}

const MapPreview* RoomLink::preview(std::string_view map) {
  const auto found = state().previews.find(map);
  if (found != state().previews.end()) return &found->second;
  if (!map.empty() && !previews_asked_.contains(map)) session_.send(WantPreview{*previews_asked_.emplace(map).first});
  return nullptr;
}

void RoomLink::send_profile(const Rules& rules, Instant now) {
  if (name_ != preferences_.name) {
    name_ = preferences_.name;
    name_typed_ = now;
  }
  const Outfit outfit = outfit_of(preferences_);
  const bool renames = name_typed_ && now - *name_typed_ >= typing_pause;
  if (renames || (outfit != outfit_ && !name_typed_)) {
    session_.send(SetProfile{renames ? name_ : "", outfit_.emplace(outfit)});
    name_typed_.reset();
  }
  if (team_ != preferences_.team) {
    team_ = preferences_.team;
    session_.send(ChooseTeam{team_ == "blue" ? Team::blue : team_ == "red" ? Team::red : Team::none});
  }
  for (std::size_t i = 0; i < rules.abilities.size(); ++i) {
    const auto id = static_cast<AbilityId>(i);
    if (rules.abilities[i].name.str() == preferences_.ability && std::exchange(ability_, id) != id)
      session_.send(ChooseAbility{id});
  }
}

void RoomLink::update(const Frame& frame, Instant now) {
  send_profile(*frame.rules, now);
  // The password may change, so each look at the link asks again.
  if (!std::exchange(link_wanted_, false)) link_.reset();
  if (const WatchLobby wanted = std::exchange(wanted_window_, {}); wanted != window_) session_.send(window_ = wanted);
  if (now - previews_retried_ < preview_retry) return;
  previews_retried_ = now;
  previews_asked_.clear();
}

}  // namespace gridfire
