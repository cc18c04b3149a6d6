#include "server/runtime/carriers.hpp"

#include <utility>

#include "common/core/version.hpp"

namespace gridfire {

Carriers::Carriers(EventLoop& loop, UdpSocket* socket, std::function<void(std::uint32_t, ByteView)> link)
    : socket_(socket), link_(std::move(link)), channel_timer_(loop, [this] { update_channels(); }) {}

void Carriers::find_candidates(const ServerSettings& settings) {
  if (candidates_) return;
  const Address bound = socket_->local_address();
  candidates_.emplace(bound, settings.public_host, settings.public_port.value_or(bound.port));
}

void Carriers::open_channels(const ServerSettings& settings) {
  find_candidates(settings);
  channels_.emplace(
      ChannelLimits{.crowd_per_origin = settings.host.match.player_slots},
      ChannelServices{.entropy = system_entropy,
                      .send = [this](const Route& route, ByteView datagram) { send(route, datagram); },
                      .deliver = [this](const Route& route, const Origin& origin, ByteView datagram,
                                        Instant time) { host_->receive(route, origin, datagram, time); }});
}

void Carriers::join_hub(EventLoop& loop, const ServerSettings& settings, const KeyPair& key,
                        HubClient::Changed changed) {
  find_candidates(settings);
  hub_.emplace(
      loop, *socket_, settings, key, [this, listed = settings.listed] { return report_for_hub(listed); },
      std::move(changed));
}

ServerReport Carriers::report_for_hub(bool listed) const {
  const ServerStatus status = host_->status();
  ServerReport report{.summary = {status.name, status.map.str(), name_of(status.mode), status.players, status.bots,
                                  status.max_players, status.password, protocol_version},
                      .listed = listed,
                      .release = version()};
  for (const IceCandidate& candidate : candidates_->list()) report.ways.try_push_back(candidate.address);
  if (channels_) {
    const ChannelAccess access = channels_->access();
    report.fingerprint = access.fingerprint;
    report.ice_password = access.password;
  }
  return report;
}

void Carriers::receive(const Route& route, ByteView datagram, Instant now) {
  if (hub_ && is_hub_datagram(datagram)) {
    return hub_->receive(route, datagram, now, [this, &now](const Route& relay, const Origin& origin, ByteView inner) {
      deliver(relay, origin, inner, now);
    });
  }
  deliver(route, Origin(route.remote), datagram, now);
}

void Carriers::deliver(const Route& route, const Origin& origin, ByteView datagram, Instant now) {
  if (!channels_ || !channels_->receive(route, origin, datagram, now)) {
    host_->receive(route, origin, datagram, now);
  } else if (channels_->size() > 0 && !std::exchange(channel_timer_is_set_, true)) {
    channel_timer_.set(now + DataChannels::update_interval);
  }
}

void Carriers::send(const Route& route, ByteView datagram) {
  if (route.carrier == Carrier::data_channel) return channels_->send(route, datagram);
  if (route.carrier == Carrier::memory) return link_(route.channel, datagram);
  if (route.carrier == Carrier::relay) return hub_->relay(route, datagram);
  socket_->queue(route, datagram);
}

void Carriers::update_channels() {
  channels_->update(now());
  socket_->flush();
  channel_timer_is_set_ = channels_->size() > 0;
  if (channel_timer_is_set_) channel_timer_.set(now() + DataChannels::update_interval);
}

void Carriers::close_channels() {
  if (channels_) channels_->close_all();
}

void Carriers::set_router(const Address& address) {
  if (candidates_) candidates_->set_router(address);
}

ChannelAccess Carriers::channel_access() const {
  ChannelAccess access = channels_->access();
  access.port = socket_->local_address().port;
  access.candidates = candidates_->list();
  return access;
}

}  // namespace gridfire
