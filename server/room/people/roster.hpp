#pragma once

#include "server/room/people/seat.hpp"

namespace gridfire {

/// The seats of a room: who is in each, and under which name and number.
class Roster {
 public:
  explicit Roster(int seats);

  [[nodiscard]] auto begin() { return seats_.begin(); }
  [[nodiscard]] auto end() { return seats_.end(); }
  [[nodiscard]] auto begin() const { return seats_.begin(); }
  [[nodiscard]] auto end() const { return seats_.end(); }
  [[nodiscard]] std::size_t size() const { return seats_.size(); }
  Seat& operator[](EntityId id) { return seats_[index_of(id)]; }
  const Seat& operator[](EntityId id) const { return seats_[index_of(id)]; }

  /// Counts those who are connected.
  [[nodiscard]] int people() const { return people_; }
  [[nodiscard]] int bots() const { return bots_; }

  /// Gives the first seat that `matches`, or null.
  Seat* find(const auto& matches) {
    const auto found = std::ranges::find_if(seats_, matches);
    return found == seats_.end() ? nullptr : &*found;
  }
  /// Gives a free seat, or else one whose person has no claim on it, or else null.
  Seat* available(Instant now);

  /// The seat must be free.
  void seat_bot(Seat& seat, std::string_view name);
  /// The seat must be free, or this person's own.
  void seat_person(Seat& seat, std::string_view name, SeatState state, std::unique_ptr<Client> client);
  /// Drops the seat's client. `state` is `dropped` or `left`.
  void keep_for_return(Seat& seat, SeatState state, Instant until);
  void clear(Seat& seat);
  /// A name that could pass for someone else's gets a number after it.
  void rename(Seat& seat, std::string_view name);
  /// Gives a number that nobody has had.
  std::int64_t take_number() { return ++last_number_; }

 private:
  void occupy(Seat& seat, std::string_view name, SeatState state);
  PlayerName unique_name(const Seat& seat, std::string_view wanted);

  std::vector<Seat> seats_;
  int people_ = 0;
  int bots_ = 0;
  std::int64_t last_number_ = 0;
};

}  // namespace gridfire
