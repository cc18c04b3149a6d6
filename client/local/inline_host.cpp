#include "client/local/inline_host.hpp"

#include "common/io/system.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

constexpr Route client_route{.remote = Address::loopback(), .carrier = Carrier::memory};

}  // namespace

HostServices host_services_with(TitledMaps& maps) {
  HostServices services;
  services.entropy = system_entropy;
  services.load_map = std::bind_front(&TitledMaps::load, &maps);
  services.maps_for = maps_for;
  services.rules_of = mutator_rules;
  services.today = utc_date;
  return services;
}

InlineHost::InlineHost(const HostSettings& settings, HostServices services, Instant start)
    : now_(start), host_(settings, linked(std::move(services)), start) {}

HostServices InlineHost::linked(HostServices services) {
  services.send = [this](const Route& route, ByteView datagram) { sent_.send(route, datagram, now_); };
  return services;
}

void InlineHost::run_until(Instant now) {
  while (schedule_.due() <= now) {
    host_.tick(now_ = schedule_.due());
    schedule_.take(now_);
  }
}

void InlineHost::send(ByteView datagram, Instant now) {
  run_until(now);
  host_.receive(client_route, datagram, now_ = now);
}

void InlineHost::receive(Instant now, const ServerLink::Receiver& receiver) {
  run_until(now);
  sent_.deliver(now, [&](const Route&, ByteView datagram, Instant arrival) { receiver(datagram, arrival); });
}

}  // namespace gridfire
