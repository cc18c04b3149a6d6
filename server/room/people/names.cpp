#include "server/room/people/names.hpp"

#include <fmt/core.h>

namespace gridfire {
namespace {

std::string given_name(const Seat& seat) {
  constexpr auto animals = std::to_array<std::string_view>(
      {"Otter", "Falcon", "Badger", "Lynx", "Heron", "Bison", "Gecko", "Panda", "Raven", "Tiger", "Koala", "Moose",
       "Cobra", "Puffin", "Jaguar", "Wolf", "Orca",  "Fox",   "Eagle", "Zebra", "Owl",   "Puma",  "Ibex"});
  return fmt::format("{} {}", animals[static_cast<std::size_t>(seat.number % std::ssize(animals))], seat.number);
}

}  // namespace

bool Names::hides_names_of(const Seat& seat) const {
  return !settings_.chat && !settings_.keep_names && seat.role == Role::player;
}

PlayerName Names::harmless(const PlayerName& wanted) const {
  return reveals_secret_(wanted.str()) ? PlayerName() : wanted;
}

void Names::show(Seat& seat, NameSource source) {
  seat.name_source = source;
  roster_.rename(seat, source == NameSource::given ? given_name(seat) : std::string(seat.own_name.str()));
}

void Names::greet(Seat& seat, const PlayerName& wanted, bool returning) {
  const bool muted = seat.mute != Mute::none;
  if (returning && (muted || seat.name_source == NameSource::assigned)) return;
  seat.own_name = harmless(wanted);
  show(seat, muted || hides_names_of(seat) ? NameSource::given : NameSource::own);
}

void Names::choose(Seat& seat, const PlayerName& wanted, Instant now) {
  if (wanted == seat.own_name) return;
  Client& client = *seat.client;
  if (seat.name_source == NameSource::assigned) return client.whisper("An admin gave you this name, so it stays.");
  if (seat.mute != Mute::none) return client.whisper("You cannot change your name while you are muted.");
  if (hides_names_of(seat)) return client.whisper("While chat is off, only an admin can change a name.");
  if (!seat.chat.take(now)) return client.whisper("Wait a few seconds before you change your name again.");
  const PlayerName before = seat.name;
  seat.own_name = harmless(wanted);
  show(seat, NameSource::own);
  log_(Severity::info, "rename", fmt::format("{} (#{}) is called {}", before.str(), seat.number, seat.name.str()));
  renamed_(seat);
}

void Names::assign(Seat& seat, std::string_view name) {
  seat.name_source = NameSource::assigned;
  roster_.rename(seat, name);
  renamed_(seat);
}

void Names::review(Seat& seat) {
  if (!seat.is_person() || seat.name_source == NameSource::assigned) return;
  // A name that was shown before a mute stays, so that others still know who it is.
  const bool hidden = hides_names_of(seat) || (seat.mute != Mute::none && seat.name_source == NameSource::given);
  if (hidden == (seat.name_source == NameSource::given)) return;
  show(seat, hidden ? NameSource::given : NameSource::own);
  renamed_(seat);
}

}  // namespace gridfire
