#pragma once

#include "client/game/server_link.hpp"
#include "client/game/storage.hpp"
#include "client/ui/menus/match_screen.hpp"
#include "client/ui/menus/menus.hpp"
#include "common/core/error.hpp"

namespace gridfire {

/// Gives the result of slow work once, when it is done, and never waits. It throws what the work threw.
template <class Result>
using Pending = std::function<std::optional<Result>()>;

/// A server that the game runs for its own player, for as long as this link to it lives.
class LocalServer : public ServerLink {
 public:
  /// The result stays at one address, and follows the server as `ready` is called.
  [[nodiscard]] virtual const OwnServer& facts() const = 0;
  /// Once the server is ready, this lets the player in as its admin, who needs no password.
  [[nodiscard]] virtual const std::string& admin_token() const = 0;
  /// Gives a link for another player at the same window, which must end before this one does. Throws `Error`.
  virtual std::unique_ptr<ServerLink> open_guest_link() { throw Error("This game has room for one player."); }
};

/// Keeps asking which servers are there, for as long as it lives.
class ServerSearch {
 public:
  virtual ~ServerSearch() = default;

  virtual void update(Instant now) = 0;
  [[nodiscard]] virtual std::vector<ListedServer> servers() const = 0;
  /// Asks the hub that the player has named, if any, for its list too. It may be called in every frame.
  virtual void name_hub(const std::string& /*text*/) {}
  [[nodiscard]] virtual ListingHub hub() const { return {}; }
};

/// Starts a match of bots that has no clock but the times that its link is given, from `Instant{}` on. It is ready at
/// once, and touches no file.
using StartExhibition = std::function<std::unique_ptr<ServerLink>(std::uint64_t seed)>;

/// The game's only ways to the world outside its window. It has no socket, file, thread, clock or server of its own.
struct GameServices {
  std::function<Instant()> now;
  Entropy entropy;
  /// Takes one line for the terminal or the console.
  std::function<void(std::string_view line)> log;

  std::function<std::unique_ptr<Storage>(Warn)> open_storage;
  /// These two are the cache of downloaded maps.
  decltype(SessionServices::load_bundle) load_bundle;
  decltype(SessionServices::store_bundle) store_bundle;

  // These three may throw `Error`.
  std::function<std::unique_ptr<ServerLink>(const Invite&)> dial;
  std::function<std::unique_ptr<ServerSearch>(const std::vector<KnownServer>& recent)> search;
  std::function<std::unique_ptr<LocalServer>(const Launch&, std::string_view player, Warn)> start_server;

  /// The answer takes in all that the servers which were left before the call have saved.
  std::function<Pending<LocalContent>()> list_content;
  StartExhibition start_exhibition;
  /// Reads the file of a `ListedReplay`. Throws `Error`.
  std::function<Bytes(const std::string& path)> read_replay;

  // A browser's player cannot reach the game's files, so only the page has these two.
  /// Offers a file to be saved. Call it in answer to a click or a key.
  std::function<void(std::string_view name, ByteView bytes)> export_file;
  /// Asks the player for a file of at most `limit` bytes. The result never comes if the player picks none.
  std::function<Pending<Bytes>(std::size_t limit)> import_file;
  bool in_page = false;
};

}  // namespace gridfire
