#include "server/hub/core/browser_checks.hpp"

#include <fmt/core.h>

#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr Duration challenge_period = 10s;

}  // namespace

std::string BrowserChecks::ticket(const HubCode& code) const {
  return fmt::format("{}{:016x}", code.to_string(), keyed_hash(lasting_, {bytes_of("ticket"), code.bytes}));
}

std::optional<HubCode> BrowserChecks::named_by(const StunMessage& check) const {
  const std::optional<HubCode> code = HubCode::parse(check.username.substr(0, HubCode::letters));
  if (check.type != StunType::request || !code || !check.username.starts_with(ticket(*code))) return std::nullopt;
  return code;
}

BrowserChecks::Transaction BrowserChecks::transaction(const Address& browser, const HubCode& code, Instant now) const {
  std::array<std::uint8_t, 10> port_and_period{};
  FieldWriter subject(port_and_period);
  subject.number(browser.port, 2);
  subject.number(now.time_since_epoch() / challenge_period, 8);
  Transaction id{};
  FieldWriter out(id);
  out.bytes(code.bytes);
  out.number(keyed_hash(fresh_, {browser.ip, port_and_period, code.bytes}), id.size() - code.bytes.size());
  return id;
}

ByteView BrowserChecks::challenge(const Address& browser, const HubCode& code, Instant now, StunBuffer& buffer) const {
  return StunWriter(buffer, StunType::request, transaction(browser, code, now)).finish(nullptr);
}

std::optional<HubCode> BrowserChecks::proved_by(ByteView datagram, const Address& browser, Instant now) const {
  // Firefox's refusal has no fingerprint, which `read_stun` asks for. The header is all that matters here.
  FieldReader in(datagram);
  const auto type = static_cast<StunType>(read_be16(in));
  in.bytes(6);
  const ByteView id = in.bytes(sizeof(Transaction));
  if (!in.ok() || type != StunType::failure) return std::nullopt;
  HubCode code;
  std::ranges::copy(id.first(code.bytes.size()), code.bytes.begin());
  for (const Instant then : {now, now - challenge_period}) {
    if (std::ranges::equal(id, transaction(browser, code, then))) return code;
  }
  return std::nullopt;
}

}  // namespace gridfire
