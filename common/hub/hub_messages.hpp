#pragma once

// What a hub, its servers and their guests say to each other. It does not depend on the game's protocol, so one hub
// serves every release that speaks `hub_version`.

#include <variant>

#include "common/core/bounded.hpp"
#include "common/hub/hub_names.hpp"
#include "common/net/handshake/plain_packet.hpp"

namespace gridfire {

constexpr std::uint8_t hub_version = 1;

/// The addresses at which a server may be reached directly.
using DirectWays = BoundedVector<Address, 8>;

/// What a list shows of a server.
struct ServerSummary {
  BoundedString<64> name;
  BoundedString<64> map;
  BoundedString<16> mode;
  int players = 0;
  int bots = 0;
  int max_players = 0;
  bool password = false;
  int protocol = 0;
};

/// All that a server tells its hub. Each report replaces the last.
struct ServerReport {
  ServerSummary summary;  ///< A server that is not listed gives only its name and its protocol.
  bool listed = false;
  BoundedString<24> release;
  DirectWays ways;
  /// A browser needs these two for a data channel.
  BoundedString<96> fingerprint;
  BoundedString<64> ice_password;
  Address hub;  ///< The server dialled this. A hub behind a port mapping has no other way to know it.
  int round_trip_ms = 0;
};

/// The payload of a server's handshake.
struct Enrolment {
  /// It tells apart the servers that share a key. Each has a code of its own.
  std::uint32_t slot = 0;
  std::array<std::uint8_t, 8> run{};  ///< This is new at each start of the server.
  ServerReport report;
};

struct HubListEntry {
  HubCode code;
  ServerSummary summary;
  int round_trip_ms = 0;  ///< Between the server and the hub.
};

// Requests to a hub. One without a valid cookie gets a `HubChallenge`.

struct HubHello {};
/// The server is the responder of a Noise handshake, which proves its key.
struct HubRegistration {
  Cookie cookie{};
  BoundedVector<std::uint8_t, 900> response;
  Proof token_proof{};
};
struct HubKnock {
  Cookie cookie{};
  HubCode code;
  std::optional<PublicKey> key;  ///< One who knows the key is not guessing.
  std::optional<Address> ipv6;   ///< The guest's own address, for the server to punch towards.
};
struct HubListQuery {
  Cookie cookie{};
  int first = 0;
};

// Its answers.

struct HubChallenge {
  Cookie cookie{};
  PublicKey ephemeral{};
  bool closed = false;  ///< Servers need a token.
};
enum class HubRefusal : std::uint8_t { unknown_code, too_many_guesses, starting, wrong_token, full, code_in_use };
/// Tells a guest why `code` leads nowhere, and the cure.
std::string explain_refusal(HubRefusal why, const HubCode& code);
struct HubRefused {
  HubRefusal why = HubRefusal::unknown_code;
};
struct HubIntroduction {
  DirectWays ways;
  bool relays = false;  ///< This is false if the relay has no room.
};
struct HubListPage {
  int first = 0;
  int total = 0;
  BoundedVector<HubListEntry, 6> entries;
};

// Between a server and its guest.

struct Punch {};
struct Probe {
  HubCode code;
};
struct ProbeAnswer {};

/// It stands for any packet of another version, whose body cannot be read.
struct OtherHubVersion {};

using HubMessage = std::variant<OtherHubVersion, HubHello, HubRegistration, HubKnock, HubListQuery, HubChallenge,
                                HubRefused, HubIntroduction, HubListPage, Punch, Probe, ProbeAnswer>;

// These are sealed, between a hub and a registered server.

struct ServerLeaves {};
struct HubWelcome {
  HubCode code;
  bool listed = false;
};
struct GuestComing {
  Address address;
  std::optional<Address> ipv6;
  std::array<std::uint8_t, 8> nonce{};  ///< The punch repeats it.
};
/// Another server asks for this one's code, and gets it unless a report comes at once.
struct ReportWanted {};

using HubNote = std::variant<ServerReport, ServerLeaves, HubWelcome, GuestComing, ReportWanted>;

/// Each returns the part of `out` that it wrote.
ByteView write_fields(const HubMessage& message, ByteSpan out);
ByteView write_fields(const HubNote& note, ByteSpan out);
ByteView write_fields(const Enrolment& enrolment, ByteSpan out);

/// `Message` is one of those three. Padding may follow it.
template <class Message>
std::optional<Message> read_fields(ByteView bytes);

}  // namespace gridfire
