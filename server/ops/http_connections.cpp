#include "server/ops/http_connections.hpp"

#include <algorithm>
#include <tuple>

#include "common/core/origin.hpp"

namespace gridfire {
namespace {

struct ConnectionTally {
  int held = 0;
  int answering = 0;

  void add(const ConnectionTally& other) {
    held += other.held;
    answering += other.answering;
  }
};

}  // namespace

std::optional<HttpConnections::Id> HttpConnections::open(Id id, const Address& remote, Instant now) {
  const Address origin = Origin(remote).prefix();
  std::map<Address, ConnectionTally> tallies{{origin, {.held = 1}}};
  for (const auto& [other, entry] : open_) tallies[entry.origin].add({1, entry.answering ? 1 : 0});
  ConnectionTally ordinary;
  for (const auto& [address, tally] : tallies) {
    if (tally.held <= limits_.ordinary_per_address) ordinary.add(tally);
  }

  std::optional<Id> evicted;
  if (tallies[origin].held > limits_.connections_per_address || std::ssize(open_) >= limits_.connections) {
    // Within an address, the larger of two groups loses one: those that are asking, or those that are being answered.
    // Behind a proxy everyone has one address, and neither kind of slow client may then push out the other kind.
    const auto oldest = std::ranges::min_element(open_, {}, [&](const auto& connection) {
      const Entry& entry = connection.second;
      const ConnectionTally& own = tallies[entry.origin];
      const ConnectionTally& peers = own.held <= limits_.ordinary_per_address ? ordinary : own;
      const bool most_are_answered = 2 * peers.answering > peers.held;
      return std::tuple(-std::max(own.held, limits_.ordinary_per_address), entry.answering != most_are_answered,
                        entry.deadline);
    });
    evicted = oldest->first;
    open_.erase(oldest);
  }
  open_[id] = {.origin = origin, .deadline = now + limits_.request_time};
  return evicted;
}

void HttpConnections::begin_answer(Id id, Instant now) {
  const auto found = open_.find(id);
  if (found != open_.end()) found->second = {found->second.origin, true, now + limits_.answer_time};
}

void HttpConnections::end_answer(Id id, Instant now) {
  const auto found = open_.find(id);
  if (found != open_.end()) found->second = {found->second.origin, false, now + limits_.request_time};
}

std::vector<HttpConnections::Id> HttpConnections::take_overdue(Instant now) {
  std::vector<Id> overdue;
  for (const auto& [id, entry] : open_) {
    if (entry.deadline <= now) overdue.push_back(id);
  }
  for (const Id id : overdue) open_.erase(id);
  return overdue;
}

std::optional<Instant> HttpConnections::next_deadline() const {
  std::optional<Instant> next;
  for (const auto& [id, entry] : open_) next = std::min(next.value_or(entry.deadline), entry.deadline);
  return next;
}

}  // namespace gridfire
