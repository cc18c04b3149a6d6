#pragma once

#include "client/game/game_services.hpp"
#include "client/platform/web/glue.hpp"

namespace gridfire {

/// Lists the server that the page came from, or the public servers of its hub. A page cannot search a network.
class PageSearch final : public ServerSearch {
 public:
  explicit PageSearch(const std::vector<KnownServer>& recent);

  void update(Instant now) override;
  [[nodiscard]] std::vector<ListedServer> servers() const override;
  [[nodiscard]] ListingHub hub() const override { return hub_; }

 private:
  Invite page_;
  ListingHub hub_;
  std::vector<ListedServer> listed_;
  std::vector<ListedServer> recent_;  ///< These were joined by a code, and need not be public.
  JsValue answer_;
  Instant next_question_;
};

}  // namespace gridfire
