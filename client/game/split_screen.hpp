#pragma once

#include <list>

#include "client/game/local_player.hpp"
#include "client/game/pad_router.hpp"

namespace gridfire {

/// Gives the viewport of player `number`, from zero, among `players`. Two sit side by side, and more have a quarter
/// each.
RectI split_area(Vec2i window, std::size_t number, std::size_t players);

/// Lets up to three guests play beside the first player, each with a gamepad, a viewport and a connection of its own.
class SplitScreen {
 public:
  static constexpr std::size_t most_players = 4;
  /// A guest whose gamepad is gone stays for this long, and any free one can take its place.
  static constexpr Duration wait_for_pad = 30s;

  /// All three must outlive this. `preferences` are the first player's.
  SplitScreen(const SharedParts& shared, LocalPlayer& first, Preferences& preferences)
      : shared_(shared), first_(first), preferences_(preferences) {}

  /// Hands an event to its guest, or lets a guest join by it. Returns false if it is the first player's.
  bool take(const InputEvent& event, Instant now);
  /// Shares out the window. Call it before the first player draws.
  void arrange();
  /// Updates and draws the guests.
  void step(Instant now, Duration elapsed);
  Instant update_between_frames(Instant now);
  /// Disconnects every guest.
  void close();

  [[nodiscard]] std::size_t players() const { return 1 + guests_.size(); }
  /// Says whether every guest has got into the match.
  [[nodiscard]] bool all_are_in() const {
    return std::ranges::all_of(guests_, [](const Guest& guest) { return guest.player.match.has_value(); });
  }

 private:
  struct Guest {
    Guest(const SharedParts& shared, Preferences own, int guest_number)
        : number(guest_number), preferences(std::move(own)), player(shared, preferences) {}

    int number;   ///< The first player has 1.
    int pad = 0;  ///< This is zero while its gamepad is gone.
    Instant pad_lost;
    Preferences preferences;
    LocalPlayer player;
  };

  /// There must be room.
  void join(const InputEvent& start, Instant now);
  /// Returns whether the guest stays.
  bool step_guest(Guest& guest, Instant now, Duration elapsed);
  void draw_dividers();

  const SharedParts& shared_;
  LocalPlayer& first_;
  Preferences& preferences_;
  std::list<Guest> guests_;
  PadRouter pads_{[this](const InputEvent& release) { first_.take(release, first_.gui.now); }};
  Viewport whole_{shared_.window};
  std::optional<Canvas> canvas_;
};

}  // namespace gridfire
