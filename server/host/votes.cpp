#include "server/host/votes.hpp"

#include <fmt/core.h>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr Duration poll_length = 45s;
constexpr Duration time_between_polls = 90s;
/// With fewer, one player could remove the only other.
constexpr std::size_t fewest_to_kick = 2;

}  // namespace

void Votes::open(Poll& poll, std::int64_t matter, const Seat& voter, const Seat* target, Instant now) {
  if (voter.mute != Mute::none) throw Error("You cannot begin a vote while you are muted.");
  if (now < next_poll_.until(voter.origin)) throw Error("A vote was begun from your address just now. Wait a minute.");
  std::set<Identity> electors{voter.identity};
  for (const Seat& seat : room_.roster()) {
    if (seat.state == SeatState::playing) electors.insert(seat.identity);
  }
  if (target != nullptr) electors.erase(target->identity);
  if (target != nullptr && electors.size() < fewest_to_kick) throw Error("A vote to kick needs three players.");
  poll = {matter, now + poll_length, std::move(electors)};
  next_poll_.hold(voter.origin, now + time_between_polls, now);
}

bool Votes::cast(Poll& poll, const Seat& voter, std::string_view motion, std::string_view command,
                 std::string& standing) {
  if (!poll.electors.contains(voter.identity))
    throw Error("Only those who were playing when this vote began have a say.");
  if (!poll.ayes.insert(voter.identity).second) throw Error("You have voted already.");
  const std::size_t needed = poll.electors.size() / 2 + 1;
  const bool passed = poll.ayes.size() >= needed;
  standing = passed ? fmt::format("The vote to {} has passed.", motion)
                    : fmt::format("Vote to {}: {} of the {} needed. Type /{} to agree.", motion, poll.ayes.size(),
                                  needed, command);
  log_(Severity::info, "vote", fmt::format("{} (#{}) agrees. {}", voter.known_as(), voter.number, standing));
  const bool announced = passed || poll.ayes.size() == 1 || room_.roster().people() <= small_gathering;
  if (announced) room_.feed().announce(std::exchange(standing, "Your vote is counted."));
  if (passed) poll = {};
  return passed;
}

std::string Votes::skip(const Seat& voter, Instant now) {
  if (room_.live().phase() != Phase::playing || room_.cycle().loading()) throw Error("No match is being played.");
  const std::int64_t epoch = room_.live().epoch();
  if (now >= skip_.ends || skip_.matter != epoch) open(skip_, epoch, voter, nullptr, now);
  std::string standing;
  if (cast(skip_, voter, "skip this match", "voteskip", standing)) room_.skip();
  return standing;
}

std::string Votes::kick(const Seat& voter, const Seat& target, Instant now) {
  if (target.identity == voter.identity) throw Error("You cannot vote to kick yourself.");
  const auto in_charge = [&](const Seat& seat) {
    return seat.role != Role::player &&
           (seat.state == SeatState::playing || seat.state == SeatState::spectating || &seat == &target);
  };
  if (room_.roster().find(in_charge) != nullptr) throw Error("An admin or a moderator is here, and decides who stays.");
  if (now >= kick_.ends) open(kick_, target.number, voter, &target, now);
  if (kick_.matter != target.number) throw Error("A vote to kick #{} is still open.", kick_.matter);
  std::string standing;
  if (cast(kick_, voter, fmt::format("kick {}", target.name.str()), fmt::format("votekick #{}", target.number),
           standing))
    admission_.kick(target, "a vote");
  return standing;
}

}  // namespace gridfire
