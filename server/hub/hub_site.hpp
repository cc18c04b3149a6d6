#pragma once

#include "server/hub/hub_settings.hpp"
#include "server/hub/shared_hub.hpp"
#include "server/ops/page.hpp"
#include "server/runtime/ice_candidates.hpp"

namespace gridfire {

/// All that a hub serves over HTTP: the page at `/` and at every code, `server.json`, and `api/servers`.
class HubSite {
 public:
  /// `bound` is the UDP socket's address. Without a page in `folder`, it serves the rest. Throws `Error`.
  HubSite(SharedHub& hub, const HubSettings& settings, const Address& bound, const std::filesystem::path& folder);

  [[nodiscard]] const Address& address() const { return http_.address(); }
  [[nodiscard]] bool has_page() const { return page_.has_value(); }

 private:
  HttpResponse answer(const IncomingRequest& request);
  HttpResponse introduce(const IncomingRequest& request);
  const std::string& list_json();
  [[nodiscard]] Address asker_of(const IncomingRequest& request) const;
  [[nodiscard]] std::vector<Address> relays_for(const Address& asker, const Address& dialled) const;

  SharedHub& hub_;
  Address proxy_;
  IceCandidates own_addresses_;
  std::optional<WebPage> page_;
  Hub::List list_;
  std::string list_json_;
  HttpServer http_;
};

}  // namespace gridfire
