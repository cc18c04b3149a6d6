#include "server/ops/agones.hpp"

#include <atomic>
#include <optional>
#include <set>

#include "common/io/http_client.hpp"
#include "common/io/system.hpp"
#include "server/ops/report.hpp"

namespace gridfire {
namespace {

constexpr Duration sidecar_interval = 400ms;
constexpr Duration sidecar_timeout = 1s;
/// A server that was allocated for players who never come is given back.
constexpr Duration no_show_limit = 2min;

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
    if (!ready_) {
      ready_ = call("POST", "/ready");
      if (!ready_) return;
      log_.info("agones", "Told Agones that the server is ready");
    }

    // Protocol buffers write 64-bit numbers as JSON strings.
    const JsonFields counter{{"count", std::to_string(people)}, {"capacity", std::to_string(options_.capacity)}};
    if (people != people_published_ && call("PATCH", "/v1beta1/counters/players", counter)) people_published_ = people;

    if (!allocated_) {
      allocated_ = visited ? call("POST", "/allocate")
                           : call("GET", "/gameserver") && json_text_at(answer_, "/status/state") == "Allocated";
      if (allocated_) log_.info("agones", "The server is allocated");
      last_in_use_ = now();
    } else if (people > 0) {
      last_in_use_ = now();
    } else if (now() - last_in_use_ >= (visited ? options_.linger : no_show_limit)) {
      finished = call("POST", "/shutdown");
    }
  }

 private:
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
  bool ready_ = false;
  bool allocated_ = false;
  std::optional<int> people_published_;
  Instant last_in_use_;
};

Agones::Agones(Options options, const ServerLog& log)
    : conversation_(std::make_shared<Conversation>(std::move(options), log)) {}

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
