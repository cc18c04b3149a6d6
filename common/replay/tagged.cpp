#include "common/replay/tagged.hpp"

namespace gridfire {

std::optional<TaggedField> take_field(ByteView& bytes) {
  ByteView rest = bytes;
  const auto key = take_unsigned(rest);
  const ByteView after_key = rest;
  const auto number = key ? take_unsigned(rest) : std::nullopt;
  if (!number) return std::nullopt;
  if (*key % 2 == 0) {
    bytes = rest;
    return TaggedField{*key, after_key.first(after_key.size() - rest.size())};
  }
  if (*number > rest.size()) return std::nullopt;
  bytes = rest.subspan(*number);
  return TaggedField{*key, rest.first(*number)};
}

void TaggedWriter::bytes(int tag, ByteView value) {
  append_unsigned(out_, bytes_key(tag));
  append_unsigned(out_, value.size());
  out_.insert(out_.end(), value.begin(), value.end());
}

void TaggedWriter::fill_in_size(std::size_t at) {
  std::size_t size = out_.size() - at - 1;
  for (; size >= 0x80; size >>= 7) {
    out_.insert(out_.begin() + static_cast<std::ptrdiff_t>(at++), static_cast<std::uint8_t>(size | 0x80));
  }
  out_[at] = static_cast<std::uint8_t>(size);
}

TaggedReader::TaggedReader(ByteView fields) : fields_(fields) {
  while (take_field(fields)) continue;
  ok_ = fields.empty();
}

std::optional<ByteView> TaggedReader::find(std::uint64_t key) const {
  ByteView rest = fields_;
  while (const auto field = take_field(rest)) {
    if (field->key == key) return field->bytes;
  }
  return std::nullopt;
}

std::optional<std::int64_t> TaggedReader::find_number(int tag, std::int64_t lowest, std::int64_t highest) {
  std::optional<ByteView> found = find(number_key(tag));
  const auto number = found ? take_number(*found) : std::nullopt;
  if (!number || (*number >= lowest && *number <= highest)) return number;
  ok_ = false;
  return std::nullopt;
}

void stored_fields(TaggedWriter& out, std::span<Bytes>& columns) {
  for (int i = 0; i < std::ssize(columns); ++i) {
    if (!columns[i].empty()) out.bytes(i + 1, columns[i]);
    columns[i].clear();
  }
}

void append_columns(Bytes& out, int tag, std::span<Bytes> columns) { TaggedWriter(out).nested(tag, columns); }

bool find_columns(ByteView fields, std::span<ByteView> columns) {
  const TaggedReader reader(fields);
  for (int i = 0; i < std::ssize(columns); ++i) reader.bytes(i + 1, columns[i]);
  return reader.ok();
}

}  // namespace gridfire
