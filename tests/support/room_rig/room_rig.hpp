#pragma once

#include <deque>
#include <map>

#include "server/room/room.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {

/// Draws a map in which `S` is a spawn, `E` an enemy and `>` an exit to `next`. An exit to no map wins a campaign.
std::shared_ptr<const Map> sketch(std::string_view rows, const std::string& next = {});

/// One person's end of a perfect connection.
struct Person {
  ConnectionPair link;
  Seat* seat = nullptr;  ///< Is null once the person is disconnected.
  Input input;
  std::vector<std::string> chat;
  MatchState match_state;
  std::optional<Disconnect> disconnect;
};

/// A room without a host: no listener, no handshake and no session. Its maps and saves are in memory.
class RoomRig {
 public:
  RoomRig();
  RoomRig(const RoomRig&) = delete;
  RoomRig& operator=(const RoomRig&) = delete;

  /// Builds the room from `settings` and `services`, as a server does when it starts.
  Room& open();
  Person& join(const Join& request, const Address& from = Address::loopback());
  void step_away(Person& person, SeatState state);
  void send(const Person& person, const ClientMessage& message) { room->receive(*person.seat, message, now); }
  /// Returns whether `done` came true in time.
  bool run_until(const std::function<bool()>& done, Duration limit = 20s);
  void run(Duration length);

  [[nodiscard]] const World& world() const { return room->live().world(); }
  [[nodiscard]] const std::string& map() const { return room->live().map()->name; }

  Instant now{1h};
  RoomSettings settings;
  RoomServices services;
  RevealsSecret reveals_secret = [](std::string_view) { return false; };
  std::map<std::string, std::shared_ptr<const Map>> maps;  ///< Every mode's default is "first".
  std::vector<CampaignSave> saves;                         ///< The newest is last.
  std::vector<CampaignSave> finished;
  std::vector<std::string> log;  ///< "event: text"
  std::deque<Person> people;
  MatchWatcher watcher;
  std::optional<Room> room;

 private:
  PacketNumber send_down(Person& person, ByteView payload) const;
  void exchange(Person& person);
};

}  // namespace gridfire
