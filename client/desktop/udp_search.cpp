#include "client/desktop/udp_search.hpp"

#include "client/desktop/local_settings.hpp"
#include "client/desktop/udp_link.hpp"
#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "common/net/status_query.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_recent_listed = 10;
constexpr std::size_t most_listed = 100;
constexpr Duration asking_interval = 1500ms;

}  // namespace

UdpSearch::UdpSearch(const std::vector<KnownServer>& known) {
  for (const auto& [invite, name] : std::span(known).first(std::min(known.size(), most_recent_listed))) {
    // The key and the password are looked up again on joining, by the same rules as for a typed address.
    const Invite bare{.host = invite.host, .port = invite.port, .code = invite.code, .page = invite.page};
    entries_.push_back({.listed = {.invite = bare, .remembered_name = name, .recent = true}});
    // A server behind a hub answers only those who join it.
    if (bare.code.empty()) entries_.back().lookup = look_up(bare);
  }
}

void UdpSearch::ask(Instant now) {
  nonce_ = random_number();
  asked_ = now;
  for (const Entry& entry : entries_) {
    for (const Address& address : entry.addresses) {
      if (entry.listed.recent) socket_.send({address}, status_query(nonce_));
    }
  }
  std::vector<Address> targets;
  for (const LocalNetwork& network : local_networks()) {
    if (network.broadcast) targets.push_back(*network.broadcast);
  }
  if (targets.empty()) targets.push_back(Address::loopback());
  for (Address target : targets) {
    for (target.port = default_port; target.port < default_port + searched_ports; ++target.port) {
      socket_.send({target}, status_query(nonce_ + 1));
    }
  }
}

void UdpSearch::hear(const Address& from, ByteView datagram, Instant now) {
  const std::optional<StatusAnswer> answer = read_status_answer(datagram);
  if (!asked_ || !answer || answer->nonce - nonce_ > 1) return;
  const bool searched = answer->nonce != nonce_;
  const auto is_at = [&](const Entry& entry) { return std::ranges::count(entry.addresses, from) > 0; };
  if (searched && entries_.size() < most_listed && std::ranges::none_of(entries_, is_at)) {
    entries_.push_back({.listed = {.invite = {.host = from.ip_string(), .port = from.port}}, .addresses = {from}});
  }
  for (Entry& entry : entries_) {
    if (!is_at(entry)) continue;
    ListedServer& listed = entry.listed;
    listed.on_lan = listed.on_lan || searched;
    listed.other_version = answer->version != protocol_version;
    listed.status = listed.other_version ? std::nullopt : from_bytes<ServerStatus>(answer->status);
    if (entry.heard <= *asked_) listed.ping = std::max(now, *asked_) - *asked_;
    entry.heard = now;
  }
}

void UdpSearch::name_hub(const std::string& text) {
  if (text == hub_name_) return;
  hub_name_ = text;
  hub_.reset();
  if (!text.empty()) hub_.emplace(text);
}

void UdpSearch::update(Instant now) {
  if (hub_) hub_->update(now);
  for (Entry& entry : entries_) {
    try {
      if (const auto addresses = entry.lookup ? entry.lookup() : std::nullopt) entry.addresses = *addresses;
    } catch (const Error&) {
      entry.lookup = {};  // It is listed as giving no answer, and joining it says why.
    }
    if (now - entry.heard > 3 * asking_interval) entry.listed.status.reset();
  }
  socket_.drain([&](const Route& route, ByteView datagram, Instant arrival) { hear(route.remote, datagram, arrival); },
                256);
  if (!asked_ || now - *asked_ >= asking_interval) ask(gridfire::now());
  std::erase_if(entries_,
                [&](const Entry& entry) { return !entry.listed.recent && now - entry.heard > 3 * asking_interval; });
}

std::vector<ListedServer> UdpSearch::servers() const {
  std::vector<ListedServer> servers;
  for (const Entry& entry : entries_) {
    if (entry.listed.status) servers.push_back(entry.listed);
  }
  if (hub_) hub_->add_to(servers);
  for (const Entry& entry : entries_) {
    const auto is_shown = [&](const ListedServer& shown) { return same_place(shown.invite, entry.listed.invite); };
    if (!entry.listed.status && std::ranges::none_of(servers, is_shown)) servers.push_back(entry.listed);
  }
  return servers;
}

}  // namespace gridfire
