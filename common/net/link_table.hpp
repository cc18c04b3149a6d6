#pragma once

#include <deque>
#include <map>
#include <queue>

#include "common/net/listener.hpp"

namespace gridfire {

/// What the server knows of one client.
struct Link {
  Link(const ConnectionSetup& setup, const Route& by, const Origin& from, Instant now)
      : id(setup.id), route(by), connection(setup, now), origin(from), first_origin(from) {}

  std::uint32_t id;
  Peer peer;  ///< Names nothing while the link is half open: the client has not yet shown that it has the keys.
  Route route;
  Connection connection;

  Origin origin;
  Origin first_origin;  ///< The link counts against this one's limit, wherever it moves.
  Bytes initiation;     ///< While half open, so that a repeated hello gets the same response.
  Bytes response;

  /// A route that the client's packets have started to come by, and that has been challenged.
  struct Move {
    Route route;
    std::uint64_t token = 0;
    Instant challenged_at;
  };
  std::optional<Move> move;
  std::size_t bytes_from_elsewhere = 0;  ///< These came by other routes than `route`, since the last challenge.

  [[nodiscard]] bool half_open() const { return peer.serial == 0; }
};

/// Owns the links, and finds one by connection id or by `Peer` without a search.
class LinkTable {
 public:
  explicit LinkTable(std::size_t max_connections);

  [[nodiscard]] Link* find(std::uint32_t id) const;
  [[nodiscard]] Link* find(Peer peer) const;
  [[nodiscard]] Link* find_half_open(const Route& route) const;
  /// Null where the index is free.
  [[nodiscard]] const std::vector<Link*>& by_index() const { return by_index_; }

  /// The id that the next link must have. Its lower half is a place in the table, and its upper half `random`.
  [[nodiscard]] std::uint32_t next_id(std::uint16_t random) const;
  Link& add_half_open(const ConnectionSetup& setup, const Route& route, const Origin& origin, Instant now);
  /// Gives it a `Peer`.
  void establish(Link& link);
  /// The link is not found again, but stays in memory until `release_removed`, as callers may be using it.
  void remove(Link& link);
  void release_removed() { removed_.clear(); }

  /// The first of the half-open links, if it has had its time or must make room for another.
  Link* half_open_to_abandon(Instant now);

  [[nodiscard]] std::size_t established() const { return by_index_.size() - free_indices_.size(); }
  [[nodiscard]] std::size_t established_from(const Origin& origin) const;
  [[nodiscard]] std::size_t half_open() const { return half_open_.size(); }

 private:
  std::vector<std::unique_ptr<Link>> by_place_;
  std::vector<std::uint16_t> free_places_;
  std::vector<Link*> by_index_;
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> free_indices_;
  std::uint32_t serial_ = 0;
  std::map<Route, Link*> half_open_;
  std::deque<std::uint32_t> ids_by_age_;  ///< Of links that were half open when they were added.
  std::map<Origin, std::size_t> per_origin_;
  std::vector<std::unique_ptr<Link>> removed_;
};

}  // namespace gridfire
