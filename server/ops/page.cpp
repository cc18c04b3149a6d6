#include "server/ops/page.hpp"

#include <nlohmann/json.hpp>

#include "common/core/error.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

constexpr std::string_view index_name = "index.html";
constexpr std::string_view content_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string content_type_of(const std::filesystem::path& file) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".txt", "text/plain; charset=utf-8"},
                                                        {".wasm", "application/wasm"},
                                                        {".png", "image/png"},
                                                        {".svg", "image/svg+xml"}};
  const auto found = types.find(file.extension().string());
  return found == types.end() ? "application/octet-stream" : found->second;
}

HttpHeaders headers_of(const std::filesystem::path& name) {
  return {{"Content-Type", content_type_of(name)},
          {"Cache-Control", name.has_parent_path() ? "public, max-age=31536000, immutable" : "no-cache"},
          {"Vary", "Accept-Encoding"},
          {"Content-Security-Policy", std::string(content_policy)},
          {"Referrer-Policy", "no-referrer"}};
}

}  // namespace

std::filesystem::path page_folder() { return share_folder() / "page"; }

bool WebPage::is_in(const std::filesystem::path& folder) { return file_exists(folder / index_name); }

WebPage::WebPage(const std::filesystem::path& folder) try {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    std::filesystem::path name = entry.path().lexically_relative(folder);
    const bool packed = name.extension() == ".gz";
    if (packed) name.replace_extension();
    HttpHeaders headers = headers_of(name);
    if (packed) headers.emplace_back("Content-Encoding", "gzip");
    Encodings& encodings = files_[name == index_name ? "/" : "/" + name.generic_string()];
    if (files_.size() > max_files) throw Error("{} has more than {} files.", folder.string(), max_files);
    (packed ? encodings.gzip : encodings.plain).emplace(entry.path(), headers);
  }
} catch (const std::filesystem::filesystem_error& error) {
  throw Error("Cannot read {}: {}.", folder.string(), error.code().message());
}

HttpResponse WebPage::answer(const IncomingRequest& request, std::string_view path) const {
  const auto found = files_.find(path);
  if (found == files_.end()) return {.status = 404, .body = "There is no such page. Check that the link is whole.\n"};
  const auto& [plain, gzip] = found->second;
  const bool takes_gzip = request.header("Accept-Encoding").find("gzip") != std::string_view::npos;
  if (plain && !(takes_gzip && gzip)) return {.file = &*plain};
  return {.file = gzip ? &*gzip : nullptr};
}

std::string server_json(const PageTarget& target) {
  return nlohmann::json{{"version", target.release},
                        {"protocol", target.protocol},
                        {"name", target.name},
                        {"key", key_to_text(target.key)},
                        {"webrtc", nlohmann::json::parse(target.webrtc)},
                        {"hub", target.on_hub}}
      .dump();
}

HttpResponse json_response(std::string json, int status) {
  return {status, "application/json", std::move(json), {{"Cache-Control", "no-store"}}};
}

}  // namespace gridfire
