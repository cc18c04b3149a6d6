#include "common/replay/records.hpp"

namespace gridfire {

void append_record(Bytes& out, RecordKind kind, ByteView bytes) {
  out.push_back(static_cast<std::uint8_t>(kind));
  std::size_t size = bytes.size();
  for (; size >= 0x80; size >>= 7) out.push_back(static_cast<std::uint8_t>(size | 0x80));
  out.push_back(static_cast<std::uint8_t>(size));
  out.insert(out.end(), bytes.begin(), bytes.end());
}

std::optional<Record> take_record(ByteView& bytes) {
  constexpr std::size_t longest_size_field = 5;
  std::uint64_t size = 0;
  for (std::size_t at = 1; at < bytes.size() && at <= longest_size_field; ++at) {
    size |= std::uint64_t{bytes[at] & 0x7fU} << (7 * (at - 1));
    if ((bytes[at] & 0x80) != 0) continue;
    const ByteView rest = bytes.subspan(at + 1);
    if (size > rest.size()) break;
    const Record record{static_cast<RecordKind>(bytes[0]), rest.first(size)};
    bytes = rest.subspan(size);
    return record;
  }
  return std::nullopt;
}

}  // namespace gridfire
