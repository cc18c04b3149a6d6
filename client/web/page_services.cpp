#include "client/web/page_services.hpp"

#include <utility>

#include "client/local/exhibition.hpp"
#include "client/local/file_storage.hpp"
#include "client/local/map_cache.hpp"
#include "client/web/channel_link.hpp"
#include "client/web/page_search.hpp"
#include "client/web/solo_server.hpp"
#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

/// The whole cache is read into memory when the page loads.
constexpr std::uintmax_t page_cache_bytes = 48 << 20;

Pending<Bytes> pick_file(std::size_t limit) {
  return [picked = glue("files").call<JsValue>("pick", limit)]() mutable -> std::optional<Bytes> {
    if (picked["bytes"].isUndefined() && picked["error"].isUndefined()) return std::nullopt;
    const JsValue result = std::exchange(picked, JsValue::object());
    if (result["error"].isString()) throw Error("{}", result["error"].as<std::string>());
    return bytes_from_js(result["bytes"]);
  };
}

/// The maps are loaded only once a menu asks, so that a player who joins by a link does not wait for them.
Pending<LocalContent> list_solo_content() {
  return
      [given = false]() mutable { return std::exchange(given, true) ? std::nullopt : std::optional(solo_content()); };
}

}  // namespace

GameServices page_services(PageClock& clock) {
  // storage.js says where the browser keeps each of these folders.
  const MapCache cache("/cache/maps", page_cache_bytes);
  return {
      .now = [&clock] { return clock.now(); },
      .entropy = system_entropy,
      .log = [](std::string_view line) { glue("page").call<void>("log", std::string(line)); },
      .open_storage = [](Warn warn) { return std::make_unique<FileStorage>("/data", "/data", std::move(warn)); },
      .load_bundle = std::bind_front(&MapCache::load, cache),
      .store_bundle = std::bind_front(&MapCache::store, cache),
      .dial = [&clock](const Invite& invite) { return std::make_unique<ChannelLink>(invite, clock); },
      .search = [](const std::vector<KnownServer>& recent) { return std::make_unique<PageSearch>(recent); },
      .start_server = [&clock](const Launch& launch, std::string_view player,
                               Warn warn) { return start_solo_server(launch, player, std::move(warn), clock); },
      .list_content = list_solo_content,
      .start_exhibition = start_exhibition,
      .export_file = [](std::string_view name,
                        ByteView bytes) { glue("files").call<void>("save", std::string(name), js_view(bytes)); },
      .import_file = pick_file,
      .in_page = true,
  };
}

}  // namespace gridfire
