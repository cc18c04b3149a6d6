#include "common/hub/hub_messages.hpp"

#include <fmt/core.h>

#include "common/wire/archive.hpp"

namespace gridfire {
namespace {

using Word = Ranged<0, 65535>;
using DoubleWord = Ranged<0, UINT32_MAX>;

}  // namespace

// These are static and not in the unnamed namespace, where cereal's lookup would not find them.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static void serialize(auto& archive, Address& address) { archive(address.ip, as<Word>(address.port)); }
static void serialize(auto& archive, HubCode& code) { archive(code.bytes); }

static void serialize(auto& archive, ServerSummary& summary) {
  archive(summary.name, summary.map, summary.mode, as_saturated<Word>(summary.players),
          as_saturated<Word>(summary.bots), as_saturated<Word>(summary.max_players), bit(summary.password),
          as<Word>(summary.protocol));
}

static void serialize(auto& archive, ServerReport& report) {
  archive(report.summary, bit(report.listed), report.release, report.ways, report.fingerprint, report.ice_password,
          report.hub, as_saturated<Word>(report.round_trip_ms));
}

static void serialize(auto& archive, Enrolment& enrolment) {
  archive(as<DoubleWord>(enrolment.slot), enrolment.run, enrolment.report);
}

static void serialize(auto& archive, HubListEntry& entry) {
  archive(entry.code, entry.summary, as_saturated<Word>(entry.round_trip_ms));
}

template <class Message>
  requires std::is_empty_v<Message> &&
           (std::is_constructible_v<HubMessage, Message> || std::is_constructible_v<HubNote, Message>)
static void serialize(auto& /*archive*/, Message& /*message*/) {}

static void serialize(auto& archive, HubRegistration& request) {
  archive(request.cookie, request.response, request.token_proof);
}
static void serialize(auto& archive, HubKnock& knock) { archive(knock.cookie, knock.code, knock.key, knock.ipv6); }
static void serialize(auto& archive, HubListQuery& query) { archive(query.cookie, as<Word>(query.first)); }
static void serialize(auto& archive, HubChallenge& challenge) {
  archive(challenge.cookie, challenge.ephemeral, bit(challenge.closed));
}
static void serialize(auto& archive, HubRefused& refused) { archive(up_to<HubRefusal::code_in_use>(refused.why)); }
static void serialize(auto& archive, HubIntroduction& answer) { archive(answer.ways, bit(answer.relays)); }
static void serialize(auto& archive, HubListPage& page) {
  archive(as<Word>(page.first), as<Word>(page.total), page.entries);
}
static void serialize(auto& archive, Probe& probe) { archive(probe.code); }
static void serialize(auto& archive, HubWelcome& welcome) { archive(welcome.code, bit(welcome.listed)); }
static void serialize(auto& archive, GuestComing& guest) { archive(guest.address, guest.ipv6, guest.nonce); }

// NOLINTEND(misc-use-anonymous-namespace)

std::string explain_refusal(HubRefusal why, const HubCode& code) {
  if (why == HubRefusal::too_many_guesses)
    return "Too many wrong codes have come from your network. Wait a minute, or use the host's link.";
  return fmt::format("No game at this hub has the code {}. {}", code.to_string(),
                     why == HubRefusal::starting ? "The hub has just started, so try again in a moment."
                                                 : "Check it, and that the host is still hosting.");
}

ByteView write_fields(const HubMessage& message, ByteSpan out) { return encode(message, out); }
ByteView write_fields(const HubNote& note, ByteSpan out) { return encode(note, out); }
ByteView write_fields(const Enrolment& enrolment, ByteSpan out) { return encode(enrolment, out); }

template <class Message>
std::optional<Message> read_fields(ByteView bytes) {
  WireReader reader(bytes);
  Message message{};
  reader(message);
  if (!reader.ok()) return std::nullopt;
  return message;
}

template std::optional<HubMessage> read_fields(ByteView);
template std::optional<HubNote> read_fields(ByteView);
template std::optional<Enrolment> read_fields(ByteView);

}  // namespace gridfire
