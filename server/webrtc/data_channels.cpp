#include "server/webrtc/data_channels.hpp"

#include <fmt/ranges.h>

#include "common/net/handshake/gate.hpp"
#include "server/webrtc/channel_table.hpp"
#include "server/webrtc/stun.hpp"

namespace gridfire {
namespace {

/// A DTLS handshake costs several of the game's own. A burst is about a quarter of a tick's time.
constexpr Allowance dtls_handshake_limit{.burst = 8, .interval = Duration(1s) / 300};
/// A search reads many channels of one origin.
constexpr Allowance search_limit{.burst = 128, .interval = 500us};

}  // namespace

class DataChannels::State {
  friend DataChannels;
  using Entry = ChannelTable::Entry;

 public:
  State(const ChannelLimits& limits, ChannelServices services)
      : limits_(limits),
        services_(std::move(services)),
        access_{.fingerprint = context_.fingerprint(),
                .password = fmt::format("{:02x}", fmt::join(random_bytes<16>(services_.entropy), ""))},
        key_(access_.password),
        gate_(services_.entropy, limits.crowd_per_origin),
        checks_(services_.entropy) {}

 private:
  void take_check(const ChannelPath& from, const StunMessage& request) {
    StunBuffer buffer;
    const CheckAnswer answer = answer_check(request, from.origin.address(), key_, buffer);
    if (!answer.datagram.empty()) services_.send(from.route, answer.datagram);
    if (!answer.success) return;

    const VisitId visit = checks_.visit_named(request.username);
    Entry* entry = table_.on_route(from.route);
    if (entry != nullptr) table_.name(*entry, visit);
    if (entry == nullptr || entry->visit != visit) checks_.note({from, visit});
  }

  bool take_record(const ChannelPath& from, const DtlsRecord& record) {
    if (const auto hello = read_client_hello(record)) {
      take_hello(from, record, *hello);
      return true;
    }
    if (offer(table_.on_route(from.route), from, record)) return true;
    if (offer(table_.of_visit(checks_.visit_on(from.route)), from, record)) return true;
    // A router that forgets a mapping changes only the port. The browser's next check may be seconds away.
    return record.type == RecordType::application_data && table_.has_any_from(from.origin) && searches_.take(now_) &&
           offer(table_.expecting(from.origin, record.sequence), from, record);
  }

  bool offer(Entry* entry, const ChannelPath& from, const DtlsRecord& record) {
    if (entry == nullptr || !entry->channel.receive(from, record, now_)) return false;
    table_.review(*entry);
    return true;
  }

  void take_hello(const ChannelPath& from, const DtlsRecord& record, const ClientHello& hello) {
    const std::optional<ChannelPath> proved = path_proved_by(hello, from);
    Entry* earlier = table_.on_route(proved ? proved->route : from.route);
    if (earlier != nullptr && earlier->hello_nonce == hello.nonce) {
      offer(earlier, from, record);
      return;
    }
    if (!proved) return services_.send(from.route, write_hello_verify_request(record, cookie_for(from.route, hello)));

    if (!handshakes_.has_one(now_) || !gate_.admit(proved->origin, now_)) {
      ++counters_.handshakes_limited;
      return;
    }
    handshakes_.take(now_);
    ++counters_.handshakes;
    if (earlier != nullptr) close(*earlier);
    if (table_.vacant() >= limits_.vacant || table_.size() >= limits_.channels) close(table_.least_deserving());

    Entry& entry = table_.add(*proved, context_, services_, now_);
    entry.hello_nonce = hello.nonce;
    table_.name(entry, checks_.visit_on(proved->route));
    offer(&entry, from, record);
  }

  /// The cookie also says where in `checks_` its route can be found.
  [[nodiscard]] DtlsCookie cookie_for(const Route& route, const ClientHello& hello) const {
    DtlsCookie cookie{};
    FieldWriter out(cookie);
    out.bytes(gate_.cookie(route, hello.nonce, now_));
    out.number(checks_.slot_of(route), 2);
    return cookie;
  }

  /// A browser may change to a better path after it has got its cookie, and it takes no second one. The cookie then
  /// proves the path that it was sent on, and the handshake is answered there.
  [[nodiscard]] std::optional<ChannelPath> path_proved_by(const ClientHello& hello, const ChannelPath& from) const {
    if (hello.cookie.size() != sizeof(DtlsCookie)) return std::nullopt;
    FieldReader in(hello.cookie);
    const ByteView mac = in.bytes(sizeof(Cookie));
    if (gate_.accepts(mac, from.route, hello.nonce, now_)) return from;
    const RecentChecks::Check& first = checks_.in_slot(in.number(2));
    if (first.visit == 0 || first.visit != checks_.visit_on(from.route) ||
        !gate_.accepts(mac, first.path.route, hello.nonce, now_)) {
      return std::nullopt;
    }
    return first.path;
  }

  void close(Entry& entry) {
    entry.channel.close();
    table_.review(entry);
  }

  ChannelLimits limits_;
  ChannelServices services_;
  DtlsContext context_{DtlsRole::server};
  ChannelAccess access_;
  StunKey key_;
  Gate gate_;
  Allowance handshakes_ = dtls_handshake_limit;
  Allowance searches_ = search_limit;
  RecentChecks checks_;
  ChannelTable table_;
  ChannelCounters counters_;
  Instant now_;  ///< Of the datagram that is being read, or else of the last call that gave a time.
};

DataChannels::DataChannels(const ChannelLimits& limits, ChannelServices services)
    : state_(std::make_unique<State>(limits, std::move(services))) {}

DataChannels::~DataChannels() = default;

bool DataChannels::examine(const ChannelPath& from, ByteView datagram, Instant now) {
  state_->now_ = now;
  if (const auto message = read_stun(datagram)) {
    if (message->type == StunType::request) state_->take_check(from, *message);
    return true;
  }
  bool taken = false;
  for (const DtlsRecord& record : read_records(datagram)) taken |= state_->take_record(from, record);
  return taken;
}

void DataChannels::send(const Route& route, ByteView datagram) {
  if (auto* entry = state_->table_.with_id(route.channel)) entry->channel.send(datagram, state_->now_);
}

void DataChannels::update(Instant now) {
  state_->now_ = now;
  state_->table_.for_each([now](DataChannel& channel) { channel.update(now); });
}

void DataChannels::close_all() { state_->table_.for_each(&DataChannel::close); }

const ChannelAccess& DataChannels::access() const { return state_->access_; }
std::size_t DataChannels::size() const { return state_->table_.size(); }
const ChannelCounters& DataChannels::counters() const { return state_->counters_; }

}  // namespace gridfire
