#include "server/ops/agones.hpp"

#include <httplib.h>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>

#include "common/io/system.hpp"
#include "server/ops/report.hpp"

namespace gridfire {
namespace {

constexpr Duration sidecar_interval = 500ms;
/// Short, since a stopping server waits for the call in progress.
constexpr Duration sidecar_timeout = 500ms;
/// A server that was allocated for players who never come is given back.
constexpr Duration no_show_limit = 2min;

}  // namespace

/// What the sidecar has been told so far.
class Agones::Conversation {
 public:
  Conversation(Agones& game, Options options, const ServerLog& log, std::stop_token stop)
      : game_(game), options_(std::move(options)), log_(log), stop_(std::move(stop)) {
    sidecar_.set_connection_timeout(sidecar_timeout);
    sidecar_.set_read_timeout(sidecar_timeout);
    sidecar_.set_write_timeout(sidecar_timeout);
  }

  void run() {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!stop_.stop_requested() && !game_.finished_) {
      if (game_.alive_.exchange(false)) report();
      sleeper.wait_for(lock, stop_, sidecar_interval, [] { return false; });
    }
  }

 private:
  void report() {
    call("POST", "/health");
    if (!key_published_) {
      key_published_ = call("PUT", "/metadata/annotation", {{"key", "key"}, {"value", options_.server_key}});
    }
    if (!ready_) {
      ready_ = call("POST", "/ready");
      if (!ready_) return;
      log_.info("agones", "Told Agones that the server is ready");
    }

    const int people = game_.people_;
    // Protocol buffers write 64-bit numbers as JSON strings.
    const JsonFields counter{{"count", std::to_string(people)}, {"capacity", std::to_string(options_.capacity)}};
    if (people != people_published_ && call("PATCH", "/v1beta1/counters/players", counter)) people_published_ = people;

    const bool visited = game_.visited_;
    if (!allocated_) {
      allocated_ = visited ? call("POST", "/allocate")
                           : call("GET", "/gameserver") && json_text_at(answer_, "/status/state") == "Allocated";
      if (allocated_) log_.info("agones", "The server is allocated");
      last_in_use_ = now();
    } else if (people > 0) {
      last_in_use_ = now();
    } else if (now() - last_in_use_ >= (visited ? options_.linger : no_show_limit)) {
      game_.finished_ = call("POST", "/shutdown");
    }
  }

  bool call(const std::string& method, const std::string& path, const JsonFields& body = {}) {
    if (stop_.stop_requested()) return false;
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.set_header("Content-Type", "application/json");
    if (method != "GET") request.body = json_line(body);
    const httplib::Result result = sidecar_.send(request);
    answer_ = result ? result->body : "";
    if (result && result->status / 100 == 2) return true;

    const std::string trouble = result ? fmt::format("{} {} got status {}", method, path, result->status)
                                       : fmt::format("no sidecar answers on port {}", options_.sidecar_port);
    if (troubles_logged_.insert(trouble).second) log_.warn("agones", "Agones: {}; trying on", trouble);
    return false;
  }

  Agones& game_;
  Options options_;
  const ServerLog& log_;
  std::stop_token stop_;
  httplib::Client sidecar_{"127.0.0.1", options_.sidecar_port};
  std::string answer_;
  std::set<std::string> troubles_logged_;
  bool key_published_ = false;
  bool ready_ = false;
  bool allocated_ = false;
  std::optional<int> people_published_;
  Instant last_in_use_;
};

Agones::Agones(Options options, const ServerLog& log)
    : thread_([this, options = std::move(options), &log](std::stop_token stop) {
        Conversation(*this, options, log, std::move(stop)).run();
      }) {}

void Agones::beat(int people) {
  people_ = people;
  if (people > 0) visited_ = true;
  alive_ = true;
}

}  // namespace gridfire
