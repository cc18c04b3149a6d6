#include "client/web/page_search.hpp"

#include <algorithm>

namespace gridfire {
namespace {

constexpr Duration listing_interval = 4s;
constexpr int most_listed_servers = 500;
constexpr std::size_t most_recent_codes = 10;

std::string text_field(const JsValue& entry, const char* key) {
  return entry[key].isString() ? entry[key].as<std::string>() : "";
}

int count_field(const JsValue& entry, const char* key) {
  return entry[key].isNumber() ? static_cast<int>(std::clamp(entry[key].as<double>(), 0.0, 1e6)) : 0;
}

ListedServer listed_server(const JsValue& entry, Invite page) {
  page.code = text_field(entry, "code").substr(0, max_code_size);
  ListedServer server{.invite = std::move(page), .remembered_name = clean_text(text_field(entry, "name"), 64)};
  server.on_hub = !server.invite.code.empty();
  server.on_lan = !server.on_hub;
  server.other_version = count_field(entry, "protocol") != protocol_version;
  server.ping = 1ms * count_field(entry, "round_trip_ms");
  if (const auto mode = named<ModeKind>(mode_names, text_field(entry, "mode")); mode && !server.other_version) {
    server.status = {.name = server.remembered_name,
                     .map = text_field(entry, "map"),
                     .mode = *mode,
                     .players = count_field(entry, "players"),
                     .bots = count_field(entry, "bots"),
                     .max_players = count_field(entry, "max_players"),
                     .password = entry["password"].isTrue()};
  }
  return server;
}

}  // namespace

PageSearch::PageSearch(const std::vector<KnownServer>& recent)
    : page_(Invite::parse(glue("network").call<std::string>("pageUrl"))) {
  for (const auto& [invite, name] : recent) {
    if (invite.code.empty() || recent_.size() == most_recent_codes) continue;
    recent_.push_back({.invite = page_, .remembered_name = name, .recent = true});
    recent_.back().invite.code = invite.code;
  }
}

void PageSearch::update(Instant now) {
  if (answer_.isUndefined()) {
    if (now >= next_question_) answer_ = glue("network").call<JsValue>("list");
    return;
  }
  const JsValue entries = answer_["servers"];
  if (!entries.isArray()) return;
  if (answer_["hub"].isTrue()) hub_.address = page_;
  hub_.trouble = clean_text(text_field(answer_, "trouble"), 200);
  listed_.clear();
  for (int i = 0; i < std::min(entries["length"].as<int>(), most_listed_servers); ++i)
    listed_.push_back(listed_server(entries[i], page_));
  for (ListedServer& server : listed_) server.ping += 1ms * count_field(answer_, "round_trip_ms");
  answer_ = JsValue::undefined();
  next_question_ = now + listing_interval;
}

std::vector<ListedServer> PageSearch::servers() const {
  std::vector<ListedServer> servers = listed_;
  for (const ListedServer& recent : recent_) {
    if (std::ranges::count(listed_, recent.invite, &ListedServer::invite) == 0) servers.push_back(recent);
  }
  return servers;
}

}  // namespace gridfire
