#include "server/hub/hub_site.hpp"

#include <nlohmann/json.hpp>

#include "common/core/version.hpp"
#include "common/protocol/messages.hpp"
#include "server/settings/setting_values.hpp"

namespace gridfire {
namespace {

/// Each is a guest of its own to the hub.
constexpr std::size_t most_relay_candidates = 3;

HttpResponse refusal(int status, std::string_view text) {
  return json_response(nlohmann::json{{"hub", true}, {"error", text}}.dump(), status);
}

}  // namespace

HubSite::HubSite(SharedHub& hub, const HubSettings& settings, const Address& bound, const std::filesystem::path& folder)
    : hub_(hub),
      proxy_(settings.proxy),
      own_addresses_(bound, settings.public_address.value_or(Invite{}).host,
                     settings.public_address.value_or(Invite{}).port),
      page_(WebPage::is_in(folder) ? std::make_optional<WebPage>(folder) : std::nullopt),
      http_({.ip = bound.ip, .port = settings.web_port.value_or(bound.port)}, std::bind_front(&HubSite::answer, this),
            WebPage::limits) {}

HttpResponse HubSite::answer(const IncomingRequest& request) {
  if (request.path == "/api/servers") return json_response(list_json());
  if (request.path == "/server.json") return introduce(request);
  if (!page_) return {.status = 404, .body = "This hub has no page. Paste its links into the desktop game.\n"};
  // The page opens for a mistyped code too, and says what is wrong with it.
  const bool is_code =
      request.path.size() <= 1 + max_code_size && request.path.find_first_of("/.", 1) == std::string_view::npos;
  return page_->answer(request, is_code ? "/" : request.path);
}

Address HubSite::asker_of(const IncomingRequest& request) const {
  if (request.remote.ip != proxy_.ip && !(request.remote.is_loopback() && proxy_.is_loopback())) return request.remote;
  // The proxy appends the address that it saw. Whatever stands before that is the asker's own word.
  const std::string_view forwarded = request.header("X-Forwarded-For");
  return Address::parse(without_margins(forwarded.substr(forwarded.rfind(',') + 1))).value_or(request.remote);
}

std::vector<Address> HubSite::relays_for(const Address& asker, const Address& dialled) const {
  std::vector<Address> relays{dialled};
  for (const IceCandidate& own : own_addresses_.list()) {
    if (own.address != dialled) relays.push_back(own.address);
  }
  std::erase_if(relays, [&](const Address& relay) {
    return relay.is_loopback() ? !asker.is_loopback() : relay.is_private() && !asker.is_private();
  });
  relays.resize(std::min(relays.size(), most_relay_candidates));
  return relays;
}

HttpResponse HubSite::introduce(const IncomingRequest& request) {
  const std::string_view typed = request.argument("code");
  if (typed.empty()) {
    return json_response(nlohmann::json{{"hub", true}, {"version", version()}, {"protocol", protocol_version}}.dump());
  }
  const std::optional<HubCode> code = HubCode::parse(typed);
  if (!code) return refusal(404, malformed_code);
  const Address asker = asker_of(request);
  const std::optional<PublicKey> key = key_from_text(request.argument("key"));
  const auto found = hub_.with([&](Hub& hub) { return hub.look_up(*code, key, asker, now()); });
  if (const auto* why = std::get_if<HubRefusal>(&found))
    return refusal(*why == HubRefusal::too_many_guesses ? 429 : 404, explain_refusal(*why, *code));

  const auto& [server_key, report, ways, ticket] = std::get<BrowserIntroduction>(found);
  if (report.fingerprint.empty())
    return refusal(403, "This server takes no browsers. Paste the link into the desktop game.");
  ChannelAccess access{std::string(report.fingerprint.str()), ticket, std::string(report.ice_password.str()),
                       report.hub.port};
  for (const Address& way : ways) access.candidates.push_back({way});
  for (const Address& relay : relays_for(asker, report.hub)) access.candidates.push_back({relay, true});
  // The hub has chosen which private addresses the asker may see.
  return json_response(server_json({.name = report.summary.name.str(),
                                    .key = server_key,
                                    .webrtc = to_json(access, Address::loopback()),
                                    .on_hub = true,
                                    .release = report.release.str(),
                                    .protocol = report.summary.protocol}));
}

const std::string& HubSite::list_json() {
  const Hub::List list = hub_.with([](Hub& hub) { return hub.list(now()); });
  if (std::exchange(list_, list) == list) return list_json_;
  nlohmann::json servers = nlohmann::json::array();
  for (const auto& [code, summary, round_trip_ms] : *list) {
    servers.push_back({{"name", summary.name.str()},
                       {"code", code.to_string()},
                       {"mode", summary.mode.str()},
                       {"map", summary.map.str()},
                       {"players", summary.players},
                       {"bots", summary.bots},
                       {"max_players", summary.max_players},
                       {"password", summary.password},
                       {"protocol", summary.protocol},
                       {"round_trip_ms", round_trip_ms}});
  }
  return list_json_ = nlohmann::json{{"servers", servers}}.dump();
}

}  // namespace gridfire
