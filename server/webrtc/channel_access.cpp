#include "server/webrtc/channel_access.hpp"

#include <nlohmann/json.hpp>

namespace gridfire {

std::string to_json(const ChannelAccess& access, const Address& asker) {
  // A browser checks one candidate after another, so a long list delays the last.
  constexpr std::size_t most_direct = 8;
  nlohmann::json candidates = nlohmann::json::array();
  for (const auto& [address, relay] : access.candidates) {
    if (!relay && (candidates.size() >= most_direct || (address.is_private() && !asker.is_private()))) continue;
    candidates.push_back({{"address", address.ip_string()}, {"port", address.port}, {"relay", relay}});
  }
  return nlohmann::json{{"fingerprint", access.fingerprint},
                        {"ufrag", access.ufrag},
                        {"password", access.password},
                        {"port", access.port},
                        {"candidates", candidates}}
      .dump();
}

}  // namespace gridfire
