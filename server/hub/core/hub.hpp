#pragma once

#include <memory>

#include "common/net/handshake/gate.hpp"
#include "server/hub/core/browser_checks.hpp"
#include "server/hub/core/code_guesses.hpp"
#include "server/hub/core/guest_table.hpp"
#include "server/hub/core/registry.hpp"

namespace gridfire {

/// What a hub's page is told of one server.
struct BrowserIntroduction {
  PublicKey key{};
  ServerReport report;
  DirectWays ways;
  std::string ticket;  ///< The page gives it to ICE as the server's username.
};

struct HubGauges {
  int servers = 0;
  int listed = 0;
  int guests = 0;
};

/// A whole hub but for its socket, its clock and its files. All that it holds is rebuilt from what servers and guests
/// keep sending, so a restart loses nothing.
class Hub {
 public:
  static constexpr Duration update_interval = 100ms;

  using Log = std::function<void(std::string_view event, std::string_view text)>;
  using List = std::shared_ptr<const std::vector<HubListEntry>>;

  Hub(HubConfig config, const Entropy& entropy, SendDatagram send, Log log, Instant now);
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;

  void receive(const Route& route, ByteView datagram, Instant now);
  /// Forgets those who have fallen silent. Call it at each `update_interval`.
  void update(Instant now);

  /// Finds a server for a page at `asker`, under the same limit on guesses as a knock.
  std::variant<BrowserIntroduction, HubRefusal> look_up(const HubCode& code, const std::optional<PublicKey>& key,
                                                        const Address& asker, Instant now);
  /// Gives the same object for a second, however often it is asked.
  List list(Instant now);

  [[nodiscard]] HubGauges gauges() const { return {registry_.size(), registry_.listed(), guests_.size()}; }
  [[nodiscard]] const HubCounters& counters() const { return counters_; }

 private:
  // These return false for junk.
  bool receive_request(const Route& route, ByteView datagram, Instant now);
  bool receive_note(const Route& route, ByteView datagram, Instant now);
  bool relay_to_guest(const Route& route, ByteView datagram, Instant now);
  bool receive_from_guest(const Route& route, ByteView datagram, Instant now);
  bool enrol(const Route& route, std::uint64_t nonce, const HubRegistration& request, Instant now);
  /// Returns whether the datagram was a browser's word to the hub, or a check that must not be relayed yet.
  bool take_check(const Route& route, ByteView datagram, RelayGuest* guest, Instant now);
  void ask_for_punch(const HubCode& code, const Address& browser);

  /// Returns whether the code's holder has gone, and otherwise leaves the newcomer waiting or refuses it.
  bool contest(Registration& holder, const Route& route, std::uint64_t nonce, Instant now);
  void introduce(const Route& route, std::uint64_t nonce, const HubKnock& knock, Instant now);
  void send_list(const Route& route, std::uint64_t nonce, int first, Instant now);
  std::variant<Registration*, HubRefusal> find(const HubCode& code, const std::optional<PublicKey>& key,
                                               const Address& asker, Instant now);
  void forget(const Registration& server, std::string_view why);
  bool take_for_relay(Allowance& allowance, ByteView datagram, Instant now);

  void challenge(const Route& route, std::uint64_t nonce, Instant now);
  void answer(const Route& route, std::uint64_t nonce, const HubMessage& message);
  void notify(const Registration& server, const HubNote& note);

  HubConfig config_;
  SendDatagram send_;
  Log log_;
  Instant started_;
  /// Every handshake of this run uses it, so that a challenge costs no arithmetic. The server's side is fresh.
  KeyPair ephemeral_;
  Gate gate_;
  Registry registry_{config_};
  GuestTable guests_{config_};
  CodeGuesses guesses_;
  NetworkRates requests_;
  BrowserChecks checks_;
  /// One count serves all servers, so a registration that is played again never repeats a nonce.
  std::uint64_t notes_sealed_ = 0;
  List list_;
  Instant listed_at_;
  HubCounters counters_;
  HubBuffer outgoing_{};
};

}  // namespace gridfire
