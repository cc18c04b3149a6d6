#include <emscripten/bind.h>

#include "client/web/diagnostics.hpp"
#include "client/web/page_services.hpp"
#include "client/web/solo_server.hpp"
#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "server/content/map_folder.hpp"

namespace gridfire {
namespace {

/// A dropped file is in memory twice while it is opened, and a phone has little.
constexpr std::size_t largest_dropped_file = 256 << 20;

/// Returns what `action` does. An exception reaches the script as an `Error` with the same words.
auto for_script(const auto& action) {
  std::string words;
  try {
    return action();
  } catch (const std::bad_alloc&) {
    words = "The browser has no more memory for it. Close some other tabs.";
  } catch (const std::exception& failure) {
    words = failure.what();
  }
  glue("page").call<void>("fail", words);
  std::abort();
}

/// The game, as the page's scripts call it. gridfire.d.ts describes the calls.
class PageGame {
 public:
  PageGame() {
    for_script([this] { game_.emplace(GameOptions{}, page_services(clock_)); });
  }

  bool step() {
    const bool goes_on = for_script([this] { return game_->step(); });
    if (game_->shows_menus() && !in_menus_) glue("network").call<void>("forgetLink");
    in_menus_ = game_->shows_menus();
    return goes_on;
  }

  double step_between_frames() {
    const Instant next = for_script([this] { return game_->step_between_frames(); });
    return milliseconds_between(clock_.now(), next);
  }

  void step_unseen() {
    for_script([this] { game_->step_unseen(); });
  }

  /// An address with neither a code nor a `#` is no invitation, and shows the menu.
  std::string open_link(const std::string& url) {
    try {
      const Invite invite = Invite::parse(url);
      if (!invite.key && url.find('#') != std::string::npos)
        throw Error("The link is cut short: it has no key. Copy the whole link again.");
      if (invite.key || !invite.code.empty()) game_->open(invite);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

  void open_file(const std::string& name, const JsValue& content) {
    for_script([&] {
      game_->open(blaming(name, [&] { return opening_of(name, bytes_from_js(content)); }));
      glue("network").call<void>("forgetLink");
    });
  }

  void warn(const std::string& text) { game_->warn(clean_text(text, 600)); }
  void show_server_list() { game_->show_server_list(); }
  void leave() { game_->open({}); }
  JsValue describe() { return describe_game(*game_); }

 private:
  Opening opening_of(const std::string& name, Bytes bytes) {
    if (!is_map_file(name)) return Playback(std::move(bytes), clock_.now());
    const std::filesystem::path file = std::filesystem::path(name).filename();
    write_file_atomically(dropped_maps_folder / file, bytes);
    return Launch{.mode = ModeKind::dm, .map = file.string(), .trial = true};
  }

  PageClock clock_;
  std::optional<Game> game_;
  bool in_menus_ = true;
};

JsValue verify(const JsValue& replay) {
  return for_script([&] { return verify_in_page(replay); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(gridfire) {
  emscripten::class_<PageGame>("PageGame")
      .constructor()
      .function("step", &PageGame::step)
      .function("stepBetweenFrames", &PageGame::step_between_frames)
      .function("stepUnseen", &PageGame::step_unseen)
      .function("openLink", &PageGame::open_link)
      .function("openFile", &PageGame::open_file)
      .function("warn", &PageGame::warn)
      .function("showServerList", &PageGame::show_server_list)
      .function("leave", &PageGame::leave)
      .function("describe", &PageGame::describe);
  emscripten::class_<FeelProbe>("FeelProbe")
      .constructor<std::string>()
      .function("step", &FeelProbe::step)
      .function("stepBetweenFrames", &FeelProbe::step_between_frames)
      .function("report", &FeelProbe::report);
  emscripten::function("verifyReplay", verify);
  emscripten::constant("largestDroppedFile", largest_dropped_file);
}

}  // namespace gridfire
