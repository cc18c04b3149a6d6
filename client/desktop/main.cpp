#include <CLI/CLI.hpp>

#include <atomic>
#include <csignal>
#include <thread>

#include "client/desktop/desktop_services.hpp"
#include "client/game/game.hpp"
#include "client/identity/identity_file.hpp"
#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "common/dial/trouble_flags.hpp"
#include "common/io/files.hpp"
#include "common/io/process.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

std::atomic<bool> interrupted = false;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// The first signal lets the game disconnect, and its own server finish its files. A second ends it at once.
void on_signal(int number) {
  interrupted = true;
  std::signal(number, SIG_DFL);
}

struct CommandLine {
  std::string target;
  std::string name;
  std::string password;
  std::string map;
  std::string mode;
  std::string size;
  std::string export_to;
  std::string import_from;
  LinkTrouble trouble;
  std::optional<int> fps;
  bool spectate = false;
};

void declare(CLI::App& app, CommandLine& line) {
  app.set_version_flag("--version", fmt::format("gridfire {}", version()));
  auto* target = app.add_option("ADDRESS_OR_FILE", line.target,
                                "A server to join (host, host:port, [v6]:port or an invite), or a replay to watch");
  app.add_option("--name", line.name, "Your name, for this run");
  app.add_option("--password", line.password, "The server's password")->needs(target);
  app.add_flag("--spectate", line.spectate, "Join as a spectator who follows a player")->needs(target);
  app.add_option("--map", line.map, "Play a map file at once, and reload it whenever it is saved")->excludes(target);
  app.add_option("--mode", line.mode, "Play this mode at once")
      ->check(CLI::IsMember(std::vector<std::string>(mode_names.begin(), mode_names.end())))
      ->excludes(target);
  auto* exporting = app.add_option("--export-identity", line.export_to, "Write your identity to a new file, and exit")
                        ->type_name("FILE")
                        ->excludes(target);
  app.add_option("--import-identity", line.import_from, "Take the identity in this file, and exit")
      ->type_name("FILE")
      ->excludes(target, exporting);
  app.add_option("--size", line.size, "Of the window, such as 1920x1080");
  app.add_option("--fps", line.fps, "The most frames a second")->check(CLI::Range(10, 1000));
  add_trouble_flags(app, line.trouble);
}

Vec2i window_size_from(const std::string& text) {
  std::istringstream words(text);
  int width = 0;
  int height = 0;
  char times = 0;
  if (!(words >> width >> times >> height) || !words.eof() || times != 'x' || std::min(width, height) < 100 ||
      std::max(width, height) > 16384) {
    throw Error("--size takes a width and a height from 100 to 16384, such as 1280x720, and not '{}'.",
                clean_text(text, 40));
  }
  return {width, height};
}

bool names_a_file(const std::string& target) {
  std::error_code ignored;
  if (target.find("://") != std::string::npos) return false;
  if (std::filesystem::is_regular_file(target, ignored) || target.ends_with(".replay")) return true;
  // `hub/CODE` and `host/#KEY` have a slash too, but start with no folder.
  const std::size_t slash = target.find('/');
  return slash != std::string::npos &&
         (target.starts_with('~') || std::filesystem::is_directory(target.substr(0, slash + 1), ignored));
}

Playback open_replay(const std::string& path) {
  Bytes bytes = read_file(path, max_replay_bytes);
  try {
    return {std::move(bytes), now()};
  } catch (const Error& error) {
    throw Error("{}: {} To play a map, put --map before it.", path, error.what());
  }
}

GameOptions options_from(const CommandLine& line) {
  GameOptions options{.name = std::string(PlayerName(line.name).str()),
                      .spectator = line.spectate,
                      .faults = line.trouble.each_way(),
                      .frame_limit = line.fps};
  if (!line.size.empty()) options.window_size = window_size_from(line.size);
  if (!line.map.empty() || !line.mode.empty()) {
    options.opening = Launch{.mode = named<ModeKind>(mode_names, line.mode).value_or(ModeKind::dm),
                             .map = line.map,
                             .trial = !line.map.empty()};
  } else if (names_a_file(line.target)) {
    options.opening = open_replay(line.target);
  } else if (!line.target.empty()) {
    try {
      Invite invite = Invite::parse(line.target);
      if (!line.password.empty()) invite.password = line.password;
      options.opening = invite;
    } catch (const Error& error) {
      // A link may have been clicked, with no terminal to show the error in.
      if (line.target.find("://") == std::string::npos) throw;
      options.notice = error.what();
      log_to_terminal(options.notice);
    }
  }
  return options;
}

void transfer_identity(const CommandLine& line) {
  IdentityFile identity(data_folder() / IdentityFile::usual_name, log_to_terminal);
  if (line.export_to.empty())
    return log_to_terminal(identity.import(read_file(expand_home(line.import_from), IdentityFile::max_bytes)));
  const std::filesystem::path file = expand_home(line.export_to);
  if (file_exists(file)) throw Error("{} exists, and may be another identity; give a new name.", file.string());
  write_file_atomically(file, identity.exported(), FileAccess::owner_only);
  log_to_terminal(fmt::format("Wrote {}. Whoever has it can play as you, so keep it private.", file.string()));
}

int play(int argc, char** argv) {
  CLI::App app("Gridfire, a multiplayer top-down shooter. Without arguments it shows the menu.", "gridfire");
  CommandLine line;
  declare(app, line);
  CLI11_PARSE(app, argc, argv);
  if (!line.export_to.empty() || !line.import_from.empty()) {
    transfer_identity(line);
    return 0;
  }
  prepare_to_serve();
  GameOptions options = options_from(line);
  const bool link_was_bad = !options.notice.empty();
  Game game(std::move(options), desktop_services());
  for (const int number : stop_signal_numbers()) std::signal(number, on_signal);
  const Game::SleepUntil sleep_until = [](Instant time) { std::this_thread::sleep_for(time - now()); };
  while (!interrupted && game.step()) game.wait_for_next_frame(sleep_until);
  return game.failed() || link_was_bad ? 1 : 0;
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) {
  try {
    return gridfire::play(argc, argv);
  } catch (const std::exception& error) {
    gridfire::show_failure("gridfire", gridfire::failure_text(error));
    return 1;
  }
}
