#include "server/mapfile/tiled/node.hpp"

#include <algorithm>
#include <cmath>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/core/text.hpp"

namespace gridfire {

void TiledNode::set(std::string name, std::string value) {
  if (fields.size() == max_tiled_fields) refuse(fmt::format("it has more than {} properties", max_tiled_fields));
  fields.emplace_back(std::move(name), std::move(value));
}

const std::string* TiledNode::find(std::string_view name) const {
  for (const auto& [key, value] : fields) {
    if (key == name) return &value;
  }
  return base == nullptr ? nullptr : base->find(name);
}

std::string_view TiledNode::text(std::string_view name) const {
  const std::string* value = find(name);
  return value == nullptr ? std::string_view() : *value;
}

double TiledNode::number(std::string_view name, double absent) const {
  if (text(name).empty()) return absent;
  const std::optional<double> value = parse_tiled_number(text(name));
  if (!value)
    refuse(
        fmt::format("its {} is {}, not a number within {} of zero", name, quoted_text(text(name)), max_tiled_number));
  return *value;
}

int TiledNode::integer(std::string_view name, int low, int high, std::optional<int> absent) const {
  if (text(name).empty()) {
    if (!absent) refuse(fmt::format("it has no {}", name));
    return *absent;
  }
  const std::optional<double> value = parse_tiled_number(text(name));
  if (!value || *value < low || *value > high || *value != std::floor(*value)) {
    refuse(fmt::format("its {} is {}, and must be a whole number from {} to {}", name, quoted_text(text(name)), low,
                       high));
  }
  return static_cast<int>(*value);
}

bool TiledNode::flag(std::string_view name, bool absent) const {
  const std::string_view value = text(name);
  return value.empty() ? absent : value != "0" && value != "false";
}

std::optional<Rgba> TiledNode::colour(std::string_view name) const {
  std::string_view digits = text(name);
  if (digits.empty()) return std::nullopt;
  if (digits.front() == '#') digits.remove_prefix(1);
  const auto written = number_in<std::uint32_t>(digits, 16);
  if (!written || (digits.size() != 6 && digits.size() != 8)) {
    refuse(fmt::format("its {} is {}, not #RRGGBB or #AARRGGBB", name, quoted_text(text(name))));
  }
  const std::uint32_t value = *written | (digits.size() == 6 ? 0xff000000 : 0);
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
  return Rgba{byte(16), byte(8), byte(0), byte(24)};
}

std::filesystem::path TiledNode::path(std::string_view name) const {
  std::string written(text(name).substr(0, 4096));
  std::ranges::replace(written, '\\', '/');
  // On Windows this would name another machine, and send it the user's credentials.
  while (written.starts_with("//") || written.starts_with("/?")) written.erase(1, 1);
  return (file->parent_path() / written).lexically_normal();
}

std::string_view TiledNode::class_name() const {
  if (!text("class").empty() || tag == "layers") return text("class");
  return text("type");
}

const TiledNode* TiledNode::first(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &TiledNode::tag);
  return found == children.end() ? nullptr : &*found;
}

std::string TiledNode::title() const {
  std::string title = clean_text(tag.ends_with('s') ? tag.substr(0, tag.size() - 1) : tag, 40);
  if (title.empty()) title = clean_text(text("type"), 40);
  if (!text("name").empty()) return title + " " + quoted_text(text("name"));
  return text("id").empty() ? title : title + " " + clean_text(text("id"), 12);
}

void TiledNode::refuse(std::string_view reason) const {
  const std::string what = title();
  throw TiledError("{}:{}: {}{}{}", clean_text(file->string(), 400), line, what, what.empty() ? "" : ": ", reason);
}

std::string property_field(std::string_view name) {
  std::string field = folded(name.substr(0, 100));
  std::erase_if(field, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return "." + field;
}

std::optional<double> parse_tiled_number(std::string_view text) {
  const auto value = number_in<double>(text);
  return value && std::abs(*value) <= max_tiled_number ? value : std::nullopt;
}

std::string quoted_text(std::string_view text) { return '"' + clean_text(text.substr(0, 1000), 300) + '"'; }

TiledSource::TiledSource(std::string_view text, const std::filesystem::path& file)
    : text_(text), file_(std::make_shared<const std::filesystem::path>(file)) {}

TiledNode TiledSource::node_at(std::size_t offset, std::string tag, std::size_t depth) {
  if (depth > max_tiled_nesting) refuse_at(offset, fmt::format("nested more than {} deep", max_tiled_nesting));
  if (++nodes_ > max_tiled_nodes) refuse_at(offset, fmt::format("the file has more than {} elements", max_tiled_nodes));
  move_to(offset);
  return {.tag = std::move(tag), .file = file_, .line = line_};
}

void TiledSource::refuse_at(std::size_t offset, std::string_view reason) {
  move_to(offset);
  const std::size_t column = offset_ - text_.substr(0, offset_).rfind('\n');
  throw TiledError("{}:{}:{}: {}", clean_text(file_->string(), 400), line_, column, reason);
}

void TiledSource::move_to(std::size_t offset) {
  offset = std::min(offset, text_.size());
  const auto [from, to] = std::minmax(offset, offset_);
  const auto lines = static_cast<int>(std::ranges::count(text_.substr(from, to - from), '\n'));
  line_ += offset > offset_ ? lines : -lines;
  offset_ = offset;
}

}  // namespace gridfire
