#include "client/desktop/hub_search.hpp"

#include "client/desktop/udp_link.hpp"
#include "common/core/error.hpp"

namespace gridfire {

HubSearch::HubSearch(const std::string& text) {
  try {
    hub_.address = hub_named(text);
    lookup_ = look_up(*hub_.address);
  } catch (const Error& error) {
    hub_.trouble = error.what();
  }
}

void HubSearch::update(Instant now) {
  try {
    if (const auto addresses = lookup_ ? lookup_() : std::nullopt) {
      reader_.emplace(*addresses, system_entropy,
                      [this](const Address& to, ByteView datagram) { socket_.send({to}, datagram); });
      patient_until_ = now + 3s;
    }
  } catch (const Error& error) {
    hub_.trouble = error.what();
  }
  if (!reader_) return;
  socket_.drain([&](const Route& route, ByteView datagram,
                    Instant arrival) { reader_->receive(route.remote, datagram, arrival); },
                64);
  reader_->update(gridfire::now());
  hub_.trouble = reader_->answers() || now < patient_until_ ? "" : "This hub does not answer. Check its address.";
}

void HubSearch::add_to(std::vector<ListedServer>& servers) const {
  if (!reader_) return;
  for (const HubListEntry& entry : reader_->entries()) {
    const ServerSummary& summary = entry.summary;
    const auto mode = named<ModeKind>(mode_names, summary.mode.str());
    ListedServer server{.invite = *hub_.address,
                        .remembered_name = std::string(summary.name.str()),
                        .on_hub = true,
                        .other_version = summary.protocol != protocol_version || !mode,
                        .ping = reader_->ping_of(entry)};
    server.invite.code = entry.code.to_string();
    if (!server.other_version) {
      server.status = {.name = summary.name,
                       .map = summary.map.str(),
                       .mode = *mode,
                       .players = summary.players,
                       .bots = summary.bots,
                       .max_players = summary.max_players,
                       .password = summary.password};
    }
    servers.push_back(std::move(server));
  }
}

}  // namespace gridfire
