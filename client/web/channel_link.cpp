#include "client/web/channel_link.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/version.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

ChannelLink::ChannelLink(const Invite& invite, const PageClock& clock) : clock_(clock) {
  JsValue destination = JsValue::object();
  destination.set("code", invite.code);
  destination.set("key", invite.key ? key_to_text(*invite.key) : std::string());
  destination.set("port", invite.port);
  destination.set("protocol", protocol_version);
  destination.set("version", std::string(version()));
  Invite bare = invite;
  bare.password.clear();
  link_ = glue("network").call<JsValue>("dial", invite.link(), bare.link(), destination);
}

ChannelLink::~ChannelLink() {
  if (!link_.isUndefined()) link_.call<void>("close");
}

bool ChannelLink::ready() {
  if (link_.isUndefined()) return false;
  if (link_["ready"].isTrue()) return true;
  if (const auto error = link_["error"].as<std::string>(); !error.empty()) throw Error("{}", clean_text(error, 400));
  return false;
}

void ChannelLink::send(ByteView datagram, Instant /*now*/) { link_.call<void>("send", js_view(datagram)); }

void ChannelLink::receive(Instant now, const Receiver& receiver) {
  const auto arrived = link_.call<JsValue>("take");
  for (int i = 0, count = arrived["length"].as<int>(); i < count; ++i) {
    const JsValue datagram = arrived[i];
    // A session's time never goes back.
    last_receive_ = std::clamp(clock_.at(datagram["time"].as<double>()), last_receive_, now);
    receiver(bytes_from_js(datagram["bytes"]), last_receive_);
  }
  last_receive_ = now;
}

}  // namespace gridfire
