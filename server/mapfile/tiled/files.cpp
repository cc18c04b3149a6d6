#include "server/mapfile/tiled/files.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/decode_image.hpp"
#include "server/mapfile/tiled/gids.hpp"

namespace gridfire {
namespace {

constexpr int most_tiled_files = 10'000;
constexpr std::size_t most_tiled_bytes = std::size_t{256} << 20;
constexpr std::int64_t most_tiled_pixels = 2 * max_image_pixels;

}  // namespace

const std::filesystem::path& TiledFiles::locate(const TiledNode& from, std::string_view field) {
  const std::filesystem::path written = from.path(field);
  if (const auto known = locations_.find(written); known != locations_.end()) return known->second;
  if (locations_.size() == most_tiled_files) throw Error("a map is made of at most {} files", most_tiled_files);
  const std::filesystem::path found = find_ ? find_(written, *from.file) : written;
  if (found != written) {
    notes_.push_back(fmt::format("there is no file {}, so {} is used", quoted_text(from.text(field)),
                                 clean_text(found.string(), 400)));
  }
  return locations_[written] = found;
}

Bytes TiledFiles::read_counted(const std::filesystem::path& path, std::size_t limit) {
  if (++files_ > most_tiled_files) throw Error("a map is made of at most {} files", most_tiled_files);
  Bytes bytes = read_(path, limit);
  bytes_ += bytes.size();
  if (bytes_ > most_tiled_bytes) throw Error("a map's files are at most {} MB in all", most_tiled_bytes >> 20);
  return bytes;
}

const TiledNode& TiledFiles::parse(const std::filesystem::path& path, const Bytes& bytes, std::string_view type) {
  // Tiled goes by content too: a .tmx may name a tileset in JSON, and that may be called anything.
  const std::string_view text = text_of(bytes);
  const std::size_t start = text.find_first_of("<{[");
  const bool is_json = start != text.npos && text[start] != '<';
  if (!documents_.contains(path)) {
    documents_.emplace(path, is_json ? parse_tiled_json(text, path) : parse_tiled_xml(text, path));
  }
  const TiledNode& root = documents_.at(path);
  if (!root.text("type").empty() && root.text("type") != type) {
    root.refuse(fmt::format("this file is not a Tiled {0}: give the {0}'s own file", type));
  }
  return root;
}

const TiledNode& TiledFiles::map(const std::filesystem::path& path) {
  return parse(path, read_counted(path, max_tiled_file_bytes), "map");
}

const TiledNode& TiledFiles::linked(const TiledNode& from, std::string_view field, std::string_view type) {
  std::filesystem::path path;
  Bytes bytes;
  try {
    path = locate(from, field);
    if (!documents_.contains(path)) bytes = read_counted(path, max_tiled_file_bytes);
  } catch (const Error& error) {
    from.refuse(fmt::format("the {} {} cannot be used: {}", type, quoted_text(from.text(field)), error.what()));
  }
  return parse(path, bytes, type);
}

template <class Reader>
auto TiledFiles::read_image(const TiledNode& owner, Reader reader) {
  const bool embedded = owner.text("image").empty();
  const Bytes embedded_bytes = embedded ? decode_base64_data(owner) : Bytes();
  try {
    if (embedded) return reader(embedded_bytes);
    const std::filesystem::path& path = locate(owner, "image");
    if (!image_files_.contains(path)) image_files_.emplace(path, read_counted(path, max_image_file_bytes));
    return reader(image_files_.at(path));
  } catch (const Error& error) {
    owner.refuse(fmt::format("the image {} cannot be used: {}", quoted_text(owner.text("image")), error.what()));
  }
}

PixelSize TiledFiles::measure(const TiledNode& owner) { return read_image(owner, measure_image); }

const Image& TiledFiles::image(const TiledNode& owner) {
  const std::optional<Rgba> key = owner.colour("transparentcolor");
  Image& image = images_[{owner.path("image"), key, owner.text("image").empty() ? &owner : nullptr}];
  if (image.width > 0) return image;
  image = read_image(owner, [&](ByteView file) {
    const PixelSize size = measure_image(file);
    pixels_ += std::int64_t{size.width} * size.height;
    if (pixels_ > most_tiled_pixels) {
      throw Error("a map's images are at most {} million pixels in all", most_tiled_pixels / 1'000'000);
    }
    return decode_image(file);
  });
  for (int y = 0; key && y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (pixel_at(image, x, y) == *key) set_pixel(image, x, y, {});
    }
  }
  return image;
}

}  // namespace gridfire
