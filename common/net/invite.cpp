#include "common/net/invite.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

constexpr std::string_view invite_scheme = "gridfire://";
constexpr std::size_t max_invite_size = 2048;
constexpr std::size_t max_host_size = 253;

bool is_letter_or_digit(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); }

/// Drops what mail, chat and terminals put around a link.
std::string_view unwrapped(std::string_view text) {
  constexpr std::array<std::string_view, 13> wrappers{" ", "\"", "'", "`", "<", ">", "(", ")", ",", "“", "”", "‘", "’"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view wrapper : wrappers) {
      if (text.starts_with(wrapper)) text.remove_prefix(wrapper.size());
      if (text.ends_with(wrapper)) text.remove_suffix(wrapper.size());
    }
    if (text.ends_with('.')) text.remove_suffix(1);
  }
  return text;
}

/// Removes the first `separator` and what follows it from `text`, and returns the latter.
std::string_view split_off(std::string_view& text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {};
  const std::string_view tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

/// Leaves only what no chat program or shell takes for the end of a link.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = is_letter_or_digit(c) || c == '-' || c == '_';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<std::uint8_t>(text[i]);
    if (byte == '%') {
      const auto escaped = i + 2 < text.size() ? number_in<std::uint8_t>(text.substr(i + 1, 2), 16) : std::nullopt;
      if (!escaped) throw Error("The invite's password is damaged. Copy the whole invite again.");
      byte = *escaped;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

bool is_host(std::string_view host) {
  if (host.find(':') != std::string_view::npos) {
    const std::string_view zone = split_off(host, '%');
    return Address::parse(host) && (zone.empty() || (zone.find(':') == std::string_view::npos && is_host(zone)));
  }
  return !host.empty() && host.size() <= max_host_size && is_letter_or_digit(host.front()) &&
         std::ranges::all_of(host, [](char c) { return is_letter_or_digit(c) || c == '.' || c == '-' || c == '_'; });
}

void read_host_and_port(std::string_view text, Invite& invite) {
  std::string_view host = text;
  std::string_view port;
  if (text.starts_with('[') && text.ends_with(']')) {
    host = text.substr(1, text.size() - 2);
  } else if (const std::size_t end = text.find("]:"); text.starts_with('[') && end != std::string_view::npos) {
    host = text.substr(1, end - 1);
    port = text.substr(end + 2);
  } else if (std::ranges::count(text, ':') == 1) {
    port = split_off(host, ':');
  }
  if (!is_host(host)) {
    throw Error("That is not an address. Write host, host:port or [IPv6]:port, or paste an invite.");
  }
  invite.host = host;
  if (port.empty()) return;
  invite.port = number_in<std::uint16_t>(port).value_or(0);
  if (invite.port == 0) throw Error("The port after {} must be a number from 1 to 65535.", host);
}

}  // namespace

Invite Invite::parse(std::string_view text) {
  if (text.size() > max_invite_size) throw Error("That is too long to be an address or an invite.");
  std::string cleaned = clean_text(text, max_invite_size);
  const bool has_scheme = folded(unwrapped(cleaned).substr(0, invite_scheme.size())) == invite_scheme;
  // An invite has no spaces of its own, so any are from a wrapped line.
  if (has_scheme) std::erase(cleaned, ' ');
  std::string_view rest = unwrapped(cleaned);
  if (has_scheme) rest.remove_prefix(std::min(rest.size(), invite_scheme.size()));
  if (rest.empty()) throw Error("The address is empty. Write host or host:port, or paste an invite.");
  if (!has_scheme && rest.find("://") != std::string_view::npos) {
    throw Error("That link is not an invite, which starts with {}.", invite_scheme);
  }

  Invite invite;
  invite.password = percent_decoded(split_off(rest, '?'));
  const std::string_view key = split_off(rest, '/');
  read_host_and_port(rest, invite);
  if (!key.empty()) {
    invite.key = key_from_text(key);
    if (!invite.key) throw Error("The invite's key is cut short or damaged. Copy the whole invite again.");
  }
  return invite;
}

std::string Invite::address() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

std::string Invite::to_string() const {
  if (!key && password.empty()) return address();
  return fmt::format("{}{}/{}{}{}", invite_scheme, address(), key ? key_to_text(*key) : "", password.empty() ? "" : "?",
                     percent_encoded(password));
}

}  // namespace gridfire
