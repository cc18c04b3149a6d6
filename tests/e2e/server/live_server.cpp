#include "tests/e2e/server/live_server.hpp"

#include "common/core/error.hpp"

namespace gridfire {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string text_after(const std::string& text, std::string_view before, std::string_view ends) {
  const std::size_t found = text.find(before);
  if (found == std::string::npos) return {};
  const std::size_t start = found + before.size();
  return text.substr(start, text.find_first_of(ends, start) - start);
}

std::string json_value(const std::string& json, const std::string& key) {
  const std::string value = text_after(json, '"' + key + "\":", ",}\n");
  return value.substr(std::min(value.find_first_not_of(' '), value.size()));
}

LiveServer::LiveServer(const ScratchFolder& data, const Words& flags, const Words& environment, const Words& launcher)
    : TestProcess(joined(joined(launcher, {program("gridfire-server"), "--bind", "127.0.0.1", "--port", "0",
                                           "--data-dir", data.path()}),
                         flags),
                  environment),
      data_(data.path()) {
  if (!says("gridfire://")) throw Error("the server did not start: {}", errors());
  address_ = text_after(errors(), "gridfire://", "/");
}

std::string LiveServer::status(const std::string& key) const {
  return json_value(run_to_end({program("gridfire-server"), "status", address_, "--json"}).output, key);
}

bool LiveServer::comes_to(const std::string& key, const std::string& value) const {
  return eventually([&] { return status(key) == value; });
}

Finished LiveServer::admin(const Words& command) const {
  return run_to_end(joined({program("gridfire-server"), "admin", address_, "--data-dir", data_}, command));
}

Words LiveServer::swarm(int count, const std::string& seconds, const Words& flags) const {
  return joined({program("gridfire-swarm"), address_, "--count", std::to_string(count), "--seconds", seconds, "--json"},
                flags);
}

std::unique_ptr<TestProcess> LiveServer::guests(int count, const Words& flags) const {
  auto players = std::make_unique<TestProcess>(swarm(count, "600", flags));
  if (!comes_to("players", std::to_string(count))) throw Error("nobody came: {}{}", players->errors(), errors());
  return players;
}

}  // namespace gridfire
