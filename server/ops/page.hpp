#pragma once

#include <map>

#include "common/core/version.hpp"
#include "common/net/handshake/keys.hpp"
#include "common/protocol/messages.hpp"
#include "server/ops/http_server.hpp"

namespace gridfire {

/// Where `./run web` and the packages put the page.
std::filesystem::path page_folder();

/// The browser's game, as HTTP answers. It has `index.html`, which is never cached, and a folder that is named by a
/// hash of its content and cached for good. The files are opened once, so an upgrade never mixes two versions.
class WebPage {
 public:
  static constexpr std::size_t max_files = 64;
  /// A class or a proxy may open many connections from one address, and a phone may need minutes for the download.
  static constexpr HttpLimits limits{
      .connections = 512, .connections_per_address = 512, .ordinary_per_address = 8, .answer_time = 5min};

  static bool is_in(const std::filesystem::path& folder);
  /// Throws `Error`.
  explicit WebPage(const std::filesystem::path& folder);

  /// Answers with the file at `path`, which is `/` for the page itself, or with 404. Any thread may call it.
  [[nodiscard]] HttpResponse answer(const IncomingRequest& request, std::string_view path) const;

 private:
  /// At least one is there. A file that is kept only compressed is sent so to everyone, as every browser takes gzip.
  struct Encodings {
    std::optional<HttpFile> plain;
    std::optional<HttpFile> gzip;
  };

  std::map<std::string, Encodings, std::less<>> files_;
};

/// What the page must know of a server to join it.
struct PageTarget {
  std::string_view name;
  PublicKey key{};
  std::string webrtc;  ///< This is a JSON object.
  bool on_hub = false;
  std::string_view release = version();
  int protocol = protocol_version;
};

/// Returns the text of `server.json`.
std::string server_json(const PageTarget& target);

/// Answers with JSON that is never cached.
HttpResponse json_response(std::string json, int status = 200);

}  // namespace gridfire
