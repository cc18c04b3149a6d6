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
constexpr std::size_t key_text_size = 43;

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
      if (!escaped) throw Error("The link's password is damaged. Copy the whole link again.");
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

std::uint16_t port_in(std::string_view text, std::string_view host) {
  const std::uint16_t port = number_in<std::uint16_t>(text).value_or(0);
  if (port == 0) throw Error("The port after {} must be a number from 1 to 65535.", host);
  return port;
}

/// Call this after `read_code`, because a hub has another default port.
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
    throw Error("That is not an address. Write host, host:port or [IPv6]:port, or paste a link.");
  }
  invite.host = host;
  invite.port = !port.empty() ? port_in(port, host) : invite.code.empty() ? default_port : default_hub_port;
}

void read_code(std::string_view text, Invite& invite) {
  if (text.size() > max_code_size ||
      !std::ranges::all_of(text, [](char c) { return is_letter_or_digit(c) || c == '-'; })) {
    throw Error("That link is damaged, or is not one of Gridfire's. Copy the whole link again.");
  }
  invite.code = text;
}

void read_key(std::string_view text, Invite& invite) {
  if (text.empty()) return;
  invite.key = key_from_text(text);
  if (!invite.key) throw Error("The link's key is cut short or damaged. Copy the whole link again.");
}

std::string own_page(const Invite& invite) { return fmt::format("http://{}/", invite.address()); }

/// Reads `host:port/[CODE/]KEY?password`.
Invite read_invite(std::string_view rest) {
  Invite invite;
  invite.password = percent_decoded(split_off(rest, '?'));
  std::string_view key = split_off(rest, '/');
  if (const std::size_t slash = key.find('/'); slash <= max_code_size) {
    read_code(key.substr(0, slash), invite);
    key.remove_prefix(slash + 1);
  }
  read_host_and_port(rest, invite);
  read_key(key, invite);
  return invite;
}

/// Reads `host:port/[path/][CODE]#KEY[:port]?password`. A query before the `#`, as a chat program may add, is dropped.
Invite read_link(std::string_view scheme, std::string_view rest) {
  Invite invite;
  std::string_view key = split_off(rest, '#');
  split_off(rest, '?');
  invite.password = percent_decoded(split_off(key, '?'));
  const std::string_view udp_port = split_off(key, ':');
  const std::string_view path = split_off(rest, '/');
  const std::size_t folder_size = path.rfind('/') + 1;
  read_code(path.substr(folder_size), invite);
  read_host_and_port(rest, invite);
  read_key(key, invite);
  if (!udp_port.empty()) invite.port = port_in(udp_port, "the key");
  invite.page = fmt::format("{}{}/{}", scheme, rest, path.substr(0, folder_size));
  if (invite.page == own_page(invite)) invite.page.clear();
  return invite;
}

/// Reads what a person typed, which has no scheme.
Invite read_typed(std::string_view text) {
  if (text.empty()) throw Error("The address is empty. Write host or host:port, or paste a link.");
  if (text.find("://") != std::string_view::npos) {
    throw Error("That link is not an invite, which starts with http://, https:// or {}.", invite_scheme);
  }
  std::string_view address = text;
  const std::string_view path = split_off(address, '/');
  const bool has_code = !path.empty() && path.size() <= max_code_size && path.find('?') == std::string_view::npos;
  if (!has_code && text.find("/#") == std::string_view::npos) return read_invite(text);
  Invite invite = read_link("http://", text);
  // A typed hub without a port has its page on the hub's default port, and not on HTTP's.
  if (has_code) invite.page.clear();
  return invite;
}

/// A space in `rest` is a wrapped line's or comes before other words, so this takes as many pieces as still parse.
Invite read_pasted(std::string_view scheme, std::string_view rest) {
  std::string whole(unwrapped(rest));
  std::erase(whole, ' ');
  try {
    return scheme == invite_scheme ? read_invite(whole) : read_link(scheme, whole);
  } catch (const Error&) {
    const std::size_t space = rest.rfind(' ');
    if (space == std::string_view::npos || space < key_text_size) throw;
    return read_pasted(scheme, rest.substr(0, space));
  }
}

std::string key_and_password(const Invite& invite, std::string_view between) {
  return fmt::format("{}{}{}{}", invite.key ? key_to_text(*invite.key) : "", between,
                     invite.password.empty() ? "" : "?", percent_encoded(invite.password));
}

}  // namespace

Invite Invite::parse(std::string_view text) {
  if (text.size() > max_invite_size) throw Error("That is too long to be an address or a link.");
  const std::string cleaned = clean_text(text, max_invite_size);
  const std::size_t separator = cleaned.find("://");
  for (const std::string_view scheme : {invite_scheme, std::string_view("http://"), std::string_view("https://")}) {
    const std::size_t end = separator + 3;
    if (separator == std::string::npos || end < scheme.size() ||
        folded(cleaned.substr(end - scheme.size(), scheme.size())) != scheme) {
      continue;
    }
    std::string_view rest = std::string_view(cleaned).substr(end);
    // A password may be anything, so only a line break can lie within it. A plain space ends it.
    if (text.find('\n', text.rfind('?')) == std::string_view::npos)
      rest = rest.substr(0, rest.find(' ', rest.rfind('?')));
    return read_pasted(scheme, rest);
  }
  return read_typed(unwrapped(cleaned));
}

std::string Invite::address() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

std::string Invite::to_string() const {
  if (!key && password.empty() && code.empty()) return address();
  return fmt::format("{}{}/{}{}{}", invite_scheme, address(), code, code.empty() ? "" : "/",
                     key_and_password(*this, ""));
}

std::string Invite::link() const {
  const std::string url = (page.empty() ? own_page(*this) : page) + code;
  const bool url_has_port = page.empty() || parse(url).port == port;
  const std::string fragment = key_and_password(*this, url_has_port ? "" : fmt::format(":{}", port));
  return fragment.empty() ? url : url + "#" + fragment;
}

}  // namespace gridfire
