#pragma once

#include <optional>
#include <string>

#include "common/core/address.hpp"
#include "common/core/time.hpp"

namespace gridfire {

struct HttpRequest {
  std::string method = "GET";
  std::string path;
  std::string json;  ///< The body.
};

struct HttpAnswer {
  int status = 0;
  std::string body;  ///< At most its first megabyte.
};

/// Makes one plain HTTP request of a trusted neighbour, such as a sidecar, and blocks for up to `limit` in all. Returns
/// nothing if no whole answer came.
std::optional<HttpAnswer> http_exchange(const Address& server, const HttpRequest& request, Duration limit);

}  // namespace gridfire
