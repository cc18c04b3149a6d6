#include "server/ops/http_server.hpp"

#include <microhttpd.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/io/native_socket.hpp"
#include "common/io/process.hpp"

namespace gridfire {
namespace {

int descriptor_of(MHD_Connection* connection) {
  return static_cast<int>(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

std::shared_ptr<MHD_Response> with_headers(MHD_Response* response, const HttpHeaders& headers) {
  if (response == nullptr) throw std::bad_alloc();
  for (const auto& [name, value] : headers) MHD_add_response_header(response, name.c_str(), value.c_str());
  MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
  return {response, MHD_destroy_response};
}

std::string_view value_in(MHD_Connection* connection, MHD_ValueKind kind, const char* name) {
  const char* value = MHD_lookup_connection_value(connection, kind, name);
  return value == nullptr ? "" : value;
}

Address remote_of(MHD_Connection* connection) {
  return address_from(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

}  // namespace

HttpFile::HttpFile(const std::filesystem::path& path, const HttpHeaders& headers) {
  SizedFile opened = open_to_read(path);
  response_ = with_headers(MHD_create_response_from_fd64(opened.size, opened.file.release()), headers);
}

/// libmicrohttpd's own limits refuse newcomers, and its time limit starts again with every byte. So `connections`
/// decides instead, and the library sees the connections that it picks as closed by their clients.
struct HttpServer::State {
  Handler handler;
  /// Guards `connections`. A descriptor leaves that before it is closed, so one that is in it is never another's.
  std::mutex mutex;
  HttpConnections connections;
  std::condition_variable deadlines_changed;
  bool stopping = false;
  Address address;
  std::unique_ptr<MHD_Daemon, decltype(&MHD_stop_daemon)> daemon{nullptr, MHD_stop_daemon};
  std::thread timekeeper;

  State(Handler answer, const HttpLimits& limits) : handler(std::move(answer)), connections(limits) {}
  ~State() {
    update([this] { stopping = true; });
    if (timekeeper.joinable()) timekeeper.join();
  }

  void update(const std::function<void()>& change) {
    const std::lock_guard lock(mutex);
    change();
    deadlines_changed.notify_one();
  }

#ifdef _WIN32
  /// Windows tells nobody at this end that a socket has been shut down. So the library's loop runs here, where it can
  /// be told.
  static constexpr unsigned loop_flags = MHD_NO_FLAG;

  std::vector<int> dropped;  ///< The library has yet to close these. Only the loop's thread uses it.

  void drop(int descriptor) { dropped.push_back(descriptor); }

  void closed(int descriptor) {
    connections.close(descriptor);
    std::erase(dropped, descriptor);
  }

  /// In libmicrohttpd 1.0.1, a pass over the connections ends at the first one that it closes. So each dropped one gets
  /// a pass of its own. Otherwise nobody would be answered for as long as newcomers kept pushing out old connections.
  void close_dropped() {
    for (std::size_t passes = dropped.size(); passes > 0; --passes) {
      const fd_set none{};
      fd_set failed{};
      for (const int descriptor : dropped) FD_SET(descriptor, &failed);
      MHD_run_from_select(daemon.get(), &none, &none, &failed);
    }
  }

  void keep_time() {
    for (bool goes_on = true; goes_on;) {
      update([&] {
        goes_on = !stopping;
        for (const int descriptor : connections.take_overdue(now())) drop(descriptor);
      });
      close_dropped();

      fd_set readable{};
      fd_set writable{};
      fd_set failed{};
      MHD_get_fdset(daemon.get(), &readable, &writable, &failed, nullptr);
      MHD_UNSIGNED_LONG_LONG wait_ms = 100;
      MHD_get_timeout(daemon.get(), &wait_ms);
      timeval wait{0, goes_on && dropped.empty() ? static_cast<long>(std::min(wait_ms, 100ULL)) * 1000 : 0};
      select(0, &readable, &writable, &failed, &wait);
      MHD_run_from_select(daemon.get(), &readable, &writable, &failed);
    }
  }
#else
  static constexpr unsigned loop_flags = MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC;

  static void drop(int descriptor) { shut_down_socket(descriptor); }

  void closed(int descriptor) { connections.close(descriptor); }

  void keep_time() {
    std::unique_lock lock(mutex);
    while (!stopping) {
      for (const int descriptor : connections.take_overdue(now())) drop(descriptor);
      const std::optional<Instant> next = connections.next_deadline();
      deadlines_changed.wait_until(lock, next.value_or(now() + 24h),
                                   [&] { return stopping || connections.next_deadline() != next; });
    }
  }
#endif

  void opened(int descriptor, const Address& remote) {
    if (const auto evicted = connections.open(descriptor, remote, now())) drop(*evicted);
  }

  static void on_connection(void* self, MHD_Connection* connection, void** /*context*/,
                            MHD_ConnectionNotificationCode code) {
    State& state = *static_cast<State*>(self);
    state.update([&] {
      if (code == MHD_CONNECTION_NOTIFY_CLOSED) return state.closed(descriptor_of(connection));
      state.opened(descriptor_of(connection), remote_of(connection));
    });
  }

  static MHD_Result queue(MHD_Connection* connection, HttpResponse answer) {
    if (answer.file != nullptr) return MHD_queue_response(connection, answer.status, answer.file->response_.get());
    answer.headers.emplace_back(MHD_HTTP_HEADER_CONTENT_TYPE, answer.content_type);
    const auto response = with_headers(
        MHD_create_response_from_buffer(answer.body.size(), answer.body.data(), MHD_RESPMEM_MUST_COPY), answer.headers);
    return MHD_queue_response(connection, answer.status, response.get());
  }

  /// The library calls this when the headers have come, for each piece of a body, and when the request is whole.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* /*body*/, std::size_t* body_size,
                               void** begun) try {
    State& state = *static_cast<State*>(self);
    if (method != std::string_view("GET") && method != std::string_view("HEAD")) {
      return queue(connection, {.status = MHD_HTTP_METHOD_NOT_ALLOWED,
                                .body = "Only GET and HEAD work.\n",
                                .headers = {{MHD_HTTP_HEADER_ALLOW, "GET, HEAD"}}});
    }
    if (std::exchange(*begun, self) == nullptr) return MHD_YES;
    if (*body_size > 0) return MHD_NO;
    state.update([&] { state.connections.begin_answer(descriptor_of(connection), now()); });
    return queue(connection,
                 state.handler({path, remote_of(connection), std::bind_front(value_in, connection, MHD_HEADER_KIND),
                                std::bind_front(value_in, connection, MHD_GET_ARGUMENT_KIND)}));
  } catch (const std::exception&) {
    return MHD_NO;  // It must not pass through the library, which is C.
  }

  static void on_answered(void* self, MHD_Connection* connection, void** /*begun*/,
                          MHD_RequestTerminationCode /*how*/) {
    State& state = *static_cast<State*>(self);
    state.update([&] { state.connections.end_answer(descriptor_of(connection), now()); });
  }
};

HttpServer::HttpServer(const Address& bind, Handler handler, HttpLimits limits) {
  limits.connections = std::min(limits.connections, open_file_limit() / 4);
  state_ = std::make_unique<State>(std::move(handler), limits);
  State* const state = state_.get();
  // The margin is for those that have been evicted and are not yet closed.
  const unsigned most_descriptors = limits.connections + limits.connections / 2 + 1;
  sockaddr_storage storage{};
  auto* native = reinterpret_cast<sockaddr*>(&storage);
  write_native_address(bind, !bind.is_v4(), native);
  const unsigned flags = State::loop_flags | (bind.is_v4() ? 0 : MHD_USE_DUAL_STACK);
  // clang-format off
  state->daemon.reset(MHD_start_daemon(flags, bind.port, nullptr, nullptr, &State::on_request, state,
                                       MHD_OPTION_SOCK_ADDR, native,
                                       MHD_OPTION_CONNECTION_LIMIT, most_descriptors,
                                       MHD_OPTION_CONNECTION_MEMORY_LIMIT, max_request_bytes,
                                       MHD_OPTION_NOTIFY_CONNECTION, &State::on_connection, state,
                                       MHD_OPTION_NOTIFY_COMPLETED, &State::on_answered, state,
                                       MHD_OPTION_END));
  // clang-format on
  if (!state->daemon) throw Error("the TCP port is in use, or the address is not this machine's");
  state->address = {.ip = bind.ip, .port = MHD_get_daemon_info(state->daemon.get(), MHD_DAEMON_INFO_BIND_PORT)->port};
  state->timekeeper = std::thread(&State::keep_time, state);
}

HttpServer::~HttpServer() = default;

const Address& HttpServer::address() const { return state_->address; }

}  // namespace gridfire
