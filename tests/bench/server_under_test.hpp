#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "common/core/error.hpp"
#include "common/io/http_client.hpp"
#include "server/ops/report.hpp"
#include "server/webrtc/channel_access.hpp"
#include "tests/support/process.hpp"

namespace gridfire {

inline double number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) throw std::runtime_error("There is no " + label + " in: " + text);
  return std::stod(text.substr(at + label.size()));
}

/// A real server on loopback. It is a copy of the program beside an empty page, so it needs no `./run web`.
class ServerUnderTest {
 public:
  explicit ServerUnderTest(std::vector<std::string> flags) : process(command(std::move(flags))) {
    if (!process.says("gridfire://")) throw Error("The server did not start: {}", process.errors());
    address = Address::loopback(static_cast<std::uint16_t>(number_after(log(), "at 127.0.0.1:")));
    const std::string json = http_exchange(address, {"GET", "/server.json"}, 5s).value().body;
    access.password = json_text_at(json, "/webrtc/password");
  }

  [[nodiscard]] std::string log() const { return process.output() + process.errors(); }
  [[nodiscard]] double resident_kib() const { return number_after(text_in(proc() / "status"), "VmRSS:"); }
  [[nodiscard]] double cpu_seconds() const {
    double nanoseconds = 0;
    for (const auto& task : std::filesystem::directory_iterator(proc() / "task")) {
      nanoseconds += number_after(text_in(task.path() / "schedstat"), "");
    }
    return nanoseconds / 1e9;
  }

 private:
  static std::string text_in(const std::filesystem::path& path) {
    std::stringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  }
  [[nodiscard]] std::filesystem::path proc() const { return "/proc/" + std::to_string(process.id()); }

  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> flags) const {
    const std::filesystem::path copy = folder_.path("bin/gridfire-server");
    std::filesystem::create_directories(copy.parent_path());
    std::filesystem::copy_file(program("gridfire-server"), copy);
    folder_.write("share/gridfire/page/index.html", "\n");
    flags.insert(flags.begin(), {copy.string(), "--bind", "127.0.0.1", "--port", "0"});
    return flags;
  }

  ScratchFolder folder_;

 public:
  TestProcess process;
  Address address;
  ChannelAccess access;
};

}  // namespace gridfire
