#include "client/local/map_cache.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

constexpr std::string_view cached_map_extension = ".gfmap";
constexpr int most_cached_maps = 500;

}  // namespace

MapCache::MapCache(std::filesystem::path folder, std::uintmax_t most_bytes)
    : folder_(std::move(folder)), most_bytes_(most_bytes) {}

std::optional<Bytes> MapCache::load(const BundleHash& hash) const {
  try {
    Bytes bundle = read_file(path_of(hash), max_bundle_bytes);
    if (hash_bundle(bundle) != hash) return std::nullopt;
    std::error_code read_only;
    std::filesystem::last_write_time(path_of(hash), std::filesystem::file_time_type::clock::now(), read_only);
    return bundle;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool MapCache::store(const BundleHash& hash, ByteView bundle) const {
  if (bundle.size() > most_bytes_ || hash_bundle(bundle) != hash) return false;
  try {
    make_room(bundle.size());
    write_file_atomically(path_of(hash), bundle);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::filesystem::path MapCache::path_of(const BundleHash& hash) const {
  std::string name;
  for (const std::uint8_t byte : hash) name += fmt::format("{:02x}", byte);
  return folder_ / name.append(cached_map_extension);
}

void MapCache::make_room(std::uintmax_t bytes) const {
  struct CachedMap {
    std::filesystem::file_time_type used;
    std::uintmax_t size = 0;
    std::filesystem::path path;
  };
  std::vector<CachedMap> maps;
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, gone)) {
    if (entry.path().extension() != cached_map_extension) continue;
    const CachedMap map{entry.last_write_time(gone), entry.file_size(gone), entry.path()};
    if (!gone) maps.push_back(map);
  }
  std::ranges::sort(maps, std::greater(), &CachedMap::used);
  int count = 1;
  for (const CachedMap& map : maps) {
    bytes += map.size;
    if (bytes > most_bytes_ || ++count > most_cached_maps) std::filesystem::remove(map.path, gone);
  }
}

}  // namespace gridfire
