#include "server/runtime/page_server.hpp"

namespace gridfire {

std::unique_ptr<PageServer> PageServer::open(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                                             std::function<ChannelAccess()> channel_access, const ServerLog& log) {
  if (!settings.web) return nullptr;
  if (!WebPage::is_in(page_folder())) {
    log.info("web", "Browsers cannot join, because there is no page in {}; ./run web builds it",
             page_folder().string());
    return nullptr;
  }
  Address bind = bound;
  bind.port = settings.web_port.value_or(bound.port);
  try {
    auto server = std::make_unique<PageServer>(bind, key, std::move(channel_access));
    server->set_name(settings.host.name);
    return server;
  } catch (const Error& error) {
    log.warn("web", "Hosting without the page, which cannot be served on port {}: {}; see --web-port", bind.port,
             error.what());
    return nullptr;
  }
}

PageServer::PageServer(const Address& bind, const PublicKey& key, std::function<ChannelAccess()> channel_access)
    : key_(key),
      channel_access_(std::move(channel_access)),
      http_(bind, std::bind_front(&PageServer::answer, this), WebPage::limits) {}

void PageServer::set_name(std::string_view name) {
  const std::lock_guard lock(name_mutex_);
  name_ = name;
}

HttpResponse PageServer::answer(const IncomingRequest& request) {
  if (request.path != "/server.json") return page_.answer(request, request.path);
  std::unique_lock lock(name_mutex_);
  const std::string name = name_;
  lock.unlock();
  return json_response(server_json({name, key_, to_json(channel_access_(), request.remote)}));
}

}  // namespace gridfire
