#include "server/runtime/hub_client.hpp"

#include <utility>

namespace gridfire {
namespace {

/// The name is looked up again this often while the hub does not answer, as it may have moved.
constexpr Duration hub_lookup_interval = 10s;

}  // namespace

HubClient::HubClient(EventLoop& loop, UdpSocket& socket, const ServerSettings& settings, const KeyPair& key,
                     std::function<ServerReport()> report, Changed changed)
    : socket_(socket),
      hub_(*settings.hub),
      wants_listing_(settings.listed),
      changed_(std::move(changed)),
      link_({key, settings.bind.port, settings.hub_token, std::move(report)}, system_entropy,
            std::bind_front(&UdpSocket::queue, &socket)),
      timer_(loop, [this] { update(); }),
      lookup_timer_(loop, [this] { look_up(); }),
      mailbox_(loop) {
  hub_.key = key.public_key;
  look_up();
}

HubClient::~HubClient() {
  link_.leave();
  socket_.flush();
}

void HubClient::look_up() {
  resolver_.post([this, host = hub_.host, port = hub_.port, to_loop = mailbox_.sender()] {
    std::vector<Address> found;
    std::string problem;
    try {
      found = resolve(host, port);
    } catch (const Error& error) {
      problem = error.what();
    }
    to_loop([this, found, problem] {
      if (standing_.state != HubStanding::State::registered) lookup_timer_.set(now() + hub_lookup_interval);
      if (addresses_.empty() && found.empty()) report_if_new({.problem = "Hosting without the hub. " + problem});
      if (found.empty() || std::ranges::is_permutation(found, addresses_)) return;
      link_.set_addresses(addresses_ = found, now());
      update();
    });
  });
}

void HubClient::receive(const Route& route, ByteView datagram, Instant now, const HubLink::Deliver& deliver) {
  link_.receive(route, datagram, now, deliver);
  settle();
}

void HubClient::update() {
  timer_due_ = Instant::max();
  link_.update(now());
  socket_.flush();
  settle();
}

void HubClient::settle() {
  if (timer_due_ != link_.due()) timer_.set(timer_due_ = link_.due());
  if (std::exchange(standing_, link_.standing()) == link_.standing()) return;
  if (standing_.state == HubStanding::State::registered) {
    lookup_timer_.cancel();
  } else {
    lookup_timer_.set(now() + hub_lookup_interval);
  }
  report_if_new(news());
}

void HubClient::report_if_new(const HubNews& news) {
  if (std::exchange(problem_, news.problem) != news.problem || news.invitation) changed_(news);
}

HubNews HubClient::news() const {
  const auto without_hub = [this](std::string_view why) {
    return HubNews{.problem = fmt::format("Hosting without the hub at {}, which {}", hub_.address(), why)};
  };
  using enum HubStanding::State;
  switch (standing_.state) {
    case calling:
    case no_answer:
      return without_hub("does not answer. Check its address, and that it runs. The server keeps trying");
    case other_version:
      return without_hub("speaks another version. Use the same release as it");
    case needs_token:
      return without_hub("is closed. Ask its owner for the token, and give that with --hub-token");
    case wrong_token:
      return without_hub("has another token. Ask its owner for it");
    case full:
      return without_hub("takes no more servers, in all or from this network. The server keeps trying");
    case registered:
      break;
  }
  HubNews news{Invitation{reach_of(link_.hub_address()), hub_}};
  news.invitation->invite.code = standing_.code.to_string();
  if (wants_listing_ && !standing_.listed)
    news.problem = "The hub's list has no room, in all or for this network. The code and the link work all the same";
  return news;
}

}  // namespace gridfire
