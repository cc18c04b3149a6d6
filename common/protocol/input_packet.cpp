#include "common/protocol/input_packet.hpp"

#include "common/protocol/fields.hpp"

namespace gridfire {
namespace {

template <class Archive>
void input_fields(Archive& archive, InputPacket& packet, Tick near) {
  archive(bit(packet.wants_keyframe));
  low_tick(archive, packet.newest, near);
  archive(packet.count);
  key_fields(archive, packet.inputs[0]);
  coarse<aim_bits>(archive, packet.inputs[0].aim);
  for (int i = 1; i < packet.count; ++i) {
    Input& input = packet.inputs[i];
    Input like_the_next = packet.inputs[i - 1];
    like_the_next.aim = input.aim;
    if (whether(archive, input != like_the_next)) {
      key_fields(archive, input);
    } else {
      input = like_the_next;
    }
    turned<aim_bits, 3>(archive, input.aim, packet.inputs[i - 1].aim);
  }
}

}  // namespace

ByteView write_inputs(const InputPacket& packet, ByteSpan out) {
  WireWriter writer(out);
  InputPacket fields = packet;
  input_fields(writer, fields, {});
  return writer.written();
}

[[gnu::flatten]] std::optional<InputPacket> read_inputs(ByteView bytes, Tick near) {
  WireReader reader(bytes);
  InputPacket packet;
  input_fields(reader, packet, near);
  return reader.finished() ? std::optional(packet) : std::nullopt;
}

}  // namespace gridfire
