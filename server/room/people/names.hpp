#pragma once

#include "server/room/people/chat.hpp"

namespace gridfire {

/// Decides the name that others see. Everyone reads a name, so a person who may not chat is shown under a given one.
class Names {
 public:
  /// `renamed` is called when the name of a seated person has changed.
  Names(const RoomSettings& settings, Roster& roster, WriteLog log, RevealsSecret reveals_secret,
        std::function<void(const Seat&)> renamed)
      : settings_(settings),
        roster_(roster),
        log_(std::move(log)),
        reveals_secret_(std::move(reveals_secret)),
        renamed_(std::move(renamed)) {}

  /// Names a person who has just been seated, and whose role and mute are set.
  void greet(Seat& seat, const PlayerName& wanted, bool returning);
  /// Takes a person's own wish, or tells the person why not.
  void choose(Seat& seat, const PlayerName& wanted, Instant now);
  /// Gives the name that a moderator wants, which the person cannot change.
  void assign(Seat& seat, std::string_view name);
  /// Shows or hides a name, after the person's role or mute or the settings have changed.
  void review(Seat& seat);

 private:
  [[nodiscard]] bool hides_names_of(const Seat& seat) const;
  [[nodiscard]] PlayerName harmless(const PlayerName& wanted) const;
  void show(Seat& seat, NameSource source);

  const RoomSettings& settings_;
  Roster& roster_;
  WriteLog log_;
  RevealsSecret reveals_secret_;
  std::function<void(const Seat&)> renamed_;
};

}  // namespace gridfire
