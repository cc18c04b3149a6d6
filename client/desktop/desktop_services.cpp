#include "client/desktop/desktop_services.hpp"

#include "client/desktop/server_thread.hpp"
#include "client/desktop/udp_link.hpp"
#include "client/desktop/udp_search.hpp"
#include "client/local/exhibition.hpp"
#include "client/local/file_storage.hpp"
#include "client/local/map_cache.hpp"
#include "common/io/files.hpp"
#include "common/io/process.hpp"
#include "common/io/system.hpp"
#include "common/replay/limits.hpp"

namespace gridfire {

void log_to_terminal(std::string_view line) { write_to(StandardStream::errors, fmt::format("gridfire: {}\n", line)); }

GameServices desktop_services() {
  const MapCache cache(cache_folder() / "maps");
  const auto servers = std::make_shared<ServerThread>();
  return {
      .now = now,
      .entropy = system_entropy,
      .log = log_to_terminal,
      .open_storage =
          [](Warn warn) { return std::make_unique<FileStorage>(config_folder(), data_folder(), std::move(warn)); },
      .load_bundle = std::bind_front(&MapCache::load, cache),
      .store_bundle = std::bind_front(&MapCache::store, cache),
      .dial = [](const Invite& invite) { return std::make_unique<UdpLink>(invite); },
      .search = [](const std::vector<KnownServer>& recent) { return std::make_unique<UdpSearch>(recent); },
      .start_server = std::bind_front(&ServerThread::start, servers),
      .list_content = std::bind_front(&ServerThread::list_content, servers),
      .start_exhibition = start_exhibition,
      .read_replay = [](const std::string& path) { return read_file(path, max_replay_bytes); },
  };
}

}  // namespace gridfire
