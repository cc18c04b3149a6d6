#include "client/assets/sprites.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace gridfire {
namespace {

#include "client/assets/atlas.inc"

constexpr std::size_t members = static_cast<std::size_t>(Sprite::logo) + 1;
static_assert(atlas_regions[members - 1].name == "logo", "run client/assets/art/make");

Sprite sprite_of(const AtlasRegion& region) { return static_cast<Sprite>(&region - std::begin(atlas_regions)); }

std::pair<std::string_view, std::string_view> folder_and_name(std::string_view path) {
  const std::size_t slash = path.find('/');
  return {path.substr(0, slash), path.substr(slash + 1)};
}

}  // namespace

std::optional<Sprite> find_sprite(std::string_view folder, std::string_view name) {
  const auto sorted = std::span(atlas_regions).subspan(members);
  const auto key = [](const AtlasRegion& region) { return folder_and_name(region.name); };
  const auto found = std::ranges::lower_bound(sorted, std::pair{folder, name}, {}, key);
  if (found == sorted.end() || key(*found) != std::pair{folder, name}) return std::nullopt;
  return sprite_of(*found);
}

Sprite sprite_named(std::string_view path) {
  const auto [folder, name] = folder_and_name(path);
  if (const std::optional<Sprite> sprite = find_sprite(folder, name)) return *sprite;
  const auto listed = std::span(atlas_regions).first(members);
  const auto member = std::ranges::find(listed, path, &AtlasRegion::name);
  return member != listed.end() ? sprite_of(*member) : find_sprite("ui", "star").value();
}

const AtlasRegion& region_of(Sprite sprite) { return atlas_regions[static_cast<std::size_t>(sprite)]; }

}  // namespace gridfire
