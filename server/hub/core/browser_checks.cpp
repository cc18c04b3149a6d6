#include "server/hub/core/browser_checks.hpp"

#include <fmt/core.h>

#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr Duration challenge_period = 10s;
constexpr std::size_t visit_name_size = 16;
constexpr std::size_t longest_username = 128;

}  // namespace

std::string BrowserChecks::ticket(const HubCode& code) const {
  return fmt::format("{}{:016x}", code.to_string(), keyed_hash(lasting_, {bytes_of("ticket"), code.bytes}));
}

std::optional<HubCode> BrowserChecks::named_by(const StunMessage& check) const {
  const std::optional<HubCode> code = HubCode::parse(check.username.substr(0, HubCode::letters));
  // A browser is the controlling side. Another hub's challenge is not, and so draws no answer.
  if (check.type != StunType::request || check.sender_is_controlled) return std::nullopt;
  if (!code || !check.username.starts_with(ticket(*code))) return std::nullopt;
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

ByteView BrowserChecks::challenge(const StunMessage& check, const Address& browser, const HubCode& code, Instant now,
                                  StunBuffer& buffer) const {
  const std::size_t password_at = ticket(code).size() + visit_name_size;
  const std::size_t colon = check.username.find(':');
  if (check.username.size() > longest_username || colon == std::string_view::npos || colon <= password_at) return {};
  const std::string_view ours = check.username.substr(0, colon);
  const StunKey key(ours.substr(password_at));

  StunWriter out(buffer, StunType::request, transaction(browser, code, now));
  out.add(StunAttribute::username, bytes_of(fmt::format("{}:{}", check.username.substr(colon + 1), ours)));
  out.add(StunAttribute::priority, be_bytes<4>(1));
  // An ICE-lite server, whose password may be public, refuses a check from the controlled side.
  out.add(StunAttribute::ice_controlled, be_bytes<8>(0));
  const ByteView challenge = out.finish(&key);
  return challenge.size() <= check.size ? challenge : ByteView{};
}

std::optional<HubCode> BrowserChecks::proved_by(const StunMessage& answer, const Address& browser, Instant now) const {
  // A plain STUN server accepts any request, but only one who has the password signs its answer.
  if (answer.type != StunType::success || answer.integrity.empty()) return std::nullopt;
  const ByteView id = answer.transaction;
  HubCode code;
  std::ranges::copy(id.first(code.bytes.size()), code.bytes.begin());
  for (const Instant then : {now, now - challenge_period}) {
    if (std::ranges::equal(id, transaction(browser, code, then))) return code;
  }
  return std::nullopt;
}

}  // namespace gridfire
