#pragma once

#include "client/game/server_link.hpp"
#include "client/platform/web/glue.hpp"
#include "client/web/page_clock.hpp"
#include "common/net/invite.hpp"

namespace gridfire {

/// Reaches a server over a WebRTC data channel, which network.js opens. If the server has another page than this one,
/// the browser goes there, and the link is never ready.
class ChannelLink final : public ServerLink {
 public:
  /// `clock` must outlive the link.
  ChannelLink(const Invite& invite, const PageClock& clock);
  ChannelLink(const ChannelLink&) = delete;
  ChannelLink& operator=(const ChannelLink&) = delete;
  ~ChannelLink() override;

  bool ready() override;
  void send(ByteView datagram, Instant now) override;
  void receive(Instant now, const Receiver& receiver) override;
  [[nodiscard]] bool relayed() const override { return !link_.isUndefined() && link_["relayed"].isTrue(); }
  [[nodiscard]] bool exposes_identity() const override { return link_["exposesIdentity"].isTrue(); }

 private:
  const PageClock& clock_;
  JsValue link_;
  Instant last_receive_;
};

}  // namespace gridfire
