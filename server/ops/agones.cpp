#include "server/ops/agones.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <optional>
#include <set>
#include <utility>

#include "common/core/number_in.hpp"
#include "common/io/http_client.hpp"
#include "common/io/system.hpp"
#include "server/ops/report.hpp"

namespace gridfire {
namespace {

constexpr Duration sidecar_interval = 400ms;
constexpr Duration sidecar_timeout = 1s;
constexpr const char* seat_counter = "/v1beta1/counters/players";

/// Protocol buffers write 64-bit numbers as JSON strings, and may leave out a zero.
int count_at(std::string_view document, const std::string& pointer) {
  return number_in<int>(json_text_at(document, pointer)).value_or(0);
}

}  // namespace

/// What the sidecar knows so far. But for the two flags, only the worker uses it.
class Agones::Conversation {
 public:
  Conversation(Options options, ServerLog log) : options_(std::move(options)), log_(std::move(log)) {}

  std::atomic<bool> reporting = false;
  std::atomic<bool> finished = false;

  void report(int people, bool visited) {
    call("POST", "/health");
    if (!key_published_) {
      key_published_ = call("PUT", "/metadata/annotation", {{"key", "key"}, {"value", options_.server_key}});
    }
    if (!capacity_published_) {
      capacity_published_ = call("PATCH", seat_counter, {{"capacity", std::to_string(options_.capacity)}});
    }
    if (!ready_) {
      ready_ = call("POST", "/ready");
      if (!ready_) return;
      log_.info("agones", "Told Agones that the server is ready");
    }
    count_seats(people);

    if (!allocated_) {
      allocated_ = (call("GET", "/gameserver") && json_text_at(answer_, "/status/state") == "Allocated") ||
                   (visited && call("POST", "/allocate"));
      if (allocated_) log_.info("agones", "The server is allocated");
      last_in_use_ = now();
    } else if (people > 0) {
      last_in_use_ = now();
    } else if (now() - last_in_use_ >= (visited ? options_.linger : options_.reservation)) {
      // The sidecar writes a count later. Until the cluster itself holds a zero, it may still hand out a seat.
      if (reservations_.empty() && call("GET", "/gameserver") &&
          count_at(answer_, "/status/counters/players/count") == 0)
        shut_down();
    }
  }

  void shut_down() { finished = finished || call("POST", "/shutdown"); }

 private:
  /// The counter holds the people and the reservations. An allocation adds one to it, and the server only ever sends
  /// differences, so that it overwrites no allocation that it has not seen yet.
  void count_seats(int people) {
    if (!call("GET", seat_counter)) return;
    const int count = std::clamp(count_at(answer_, "/count"), 0, options_.capacity);
    for (; counted_ < count; ++counted_) reservations_.push_back(now() + options_.reservation);
    counted_ = count;

    // A newcomer is taken for the one whom the oldest reservation was for.
    int arrivals = people - std::exchange(people_, people);
    while (!reservations_.empty() && (arrivals-- > 0 || reservations_.front() <= now())) reservations_.pop_front();
    const int wanted = std::min(people + static_cast<int>(reservations_.size()), options_.capacity);
    if (wanted != count && call("PATCH", seat_counter, {{"countDiff", std::to_string(wanted - count)}}))
      counted_ = wanted;
  }

  bool call(const std::string& method, const std::string& path, const JsonFields& body = {}) {
    const std::optional<HttpAnswer> result =
        http_exchange(Address::loopback(static_cast<std::uint16_t>(options_.sidecar_port)),
                      {method, path, method == "GET" ? "" : json_line(body)}, sidecar_timeout);
    answer_ = result ? result->body : "";
    if (result && result->status / 100 == 2) return true;

    const std::string trouble = result ? fmt::format("{} {} got status {}", method, path, result->status)
                                       : fmt::format("no sidecar answers on port {}", options_.sidecar_port);
    if (troubles_logged_.insert(trouble).second) log_.warn("agones", "Agones: {}; trying on", trouble);
    return false;
  }

  Options options_;
  ServerLog log_;
  std::string answer_;
  std::set<std::string> troubles_logged_;
  bool key_published_ = false;
  bool capacity_published_ = false;
  bool ready_ = false;
  bool allocated_ = false;
  int people_ = 0;
  int counted_ = 0;                   ///< What the counter holds, unless there has been an allocation since.
  std::deque<Instant> reservations_;  ///< When each lapses.
  Instant last_in_use_;
};

Agones::Agones(Options options, const ServerLog& log)
    : conversation_(std::make_shared<Conversation>(std::move(options), log)) {}

Agones::~Agones() {
  worker_.post([conversation = conversation_] { conversation->shut_down(); });
  worker_.wait(2 * sidecar_timeout);
}

void Agones::beat(int people) {
  visited_ = visited_ || people > 0;
  if (finished() || now() < next_report_ || conversation_->reporting.exchange(true)) return;
  next_report_ = now() + sidecar_interval;
  worker_.post([conversation = conversation_, people, visited = visited_] {
    conversation->report(people, visited);
    conversation->reporting = false;
  });
}

bool Agones::finished() const { return conversation_->finished; }

}  // namespace gridfire
