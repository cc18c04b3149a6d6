#pragma once

#include <mutex>

#include "server/ops/page.hpp"
#include "server/settings/settings.hpp"
#include "server/webrtc/channel_access.hpp"

namespace gridfire {

/// Serves the page, and `server.json`, which tells the page how to reach this server.
class PageServer {
 public:
  /// `channel_access` is called on the HTTP thread. Returns null if the page is not wanted; and also, saying why in
  /// the log, if it is not built or its port cannot be had.
  static std::unique_ptr<PageServer> open(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                                          std::function<ChannelAccess()> channel_access, const ServerLog& log);

  PageServer(const Address& bind, const PublicKey& key, std::function<ChannelAccess()> channel_access);

  void set_name(std::string_view name);
  [[nodiscard]] std::uint16_t port() const { return http_.address().port; }

 private:
  HttpResponse answer(const IncomingRequest& request);

  WebPage page_{page_folder()};
  PublicKey key_;
  std::function<ChannelAccess()> channel_access_;
  std::mutex name_mutex_;
  std::string name_;
  HttpServer http_;
};

}  // namespace gridfire
