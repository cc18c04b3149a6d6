#include "tests/e2e/window/loopback.hpp"

#include <cstdlib>

#include "client/desktop/desktop_services.hpp"
#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {

namespace {

void fail_for(const std::string& complaint) { ADD_FAILURE() << complaint; }

}  // namespace

LoopbackServer::LoopbackServer(const std::vector<std::string>& flags) {
  std::string map;
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 13; ++x) map += "00,";
    map += '\n';
  }
  // A map with no pickup is given random weapons, and some of those do not fire at a tap.
  map.replace(0, 2, "30");
  std::vector<std::string> command{program("gridfire-server"),
                                   "--managed",
                                   "--bind=127.0.0.1",
                                   "--mode=dm",
                                   "--bots=0",
                                   "--damage-scale=0",
                                   "--map=" + folder_.write("yard.csv", map)};
  command.insert(command.end(), flags.begin(), flags.end());
  if (std::ranges::none_of(flags, [](const std::string& flag) { return flag.starts_with("--port"); })) {
    command.emplace_back("--port=0");
  }
  process_.emplace(command);
  if (!process_->says("local_invite")) throw Error("The server did not start: {}", process_->errors());
  const std::string said = process_->output();
  const std::size_t start = said.find("gridfire://", said.find("local_invite"));
  invite_ = Invite::parse(said.substr(start, said.find('"', start) - start));
}

HeadlessClient::HeadlessClient() : storage(home.path("config"), home.path("data"), fail_for) {
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
    setenv(name, home.path(name).c_str(), 1);
  services_ = desktop_services();
}

void HeadlessClient::connect(ConnectionPlan plan) {
  frame = {};
  connection_.emplace(std::move(plan), services_, storage, fail_for);
}

LocalContent HeadlessClient::leave_for_menu() {
  connection_.reset();
  const Pending<LocalContent> listing = services_.list_content();
  std::optional<LocalContent> content;
  eventually([&] { return (content = listing()).has_value(); });
  return content.value();
}

bool HeadlessClient::until(const std::function<bool()>& condition) {
  if (!connection_) return eventually(condition);
  const auto step = [&] {
    connection_->update(input, now());
    if (connection_->error()) return true;
    if (connection_->session() != nullptr && connection_->session()->stage() == Stage::playing) {
      frame = connection_->session()->frame();
      std::ranges::copy_if(frame.cues, std::back_inserter(shots),
                           [](const Cue& cue) { return cue.kind == CueKind::shot; });
    }
    return condition();
  };
  return eventually(step) && !connection_->error();
}

bool HeadlessClient::gets_in() {
  return until([&] { return frame.own.presence == Presence::alive; });
}

bool HeadlessClient::hears(std::string_view speaker, std::string_view words) {
  const auto is_it = [&](const News& news) {
    const auto* chat = std::get_if<ChatLine>(&news.item);
    return chat != nullptr && chat->speaker.name.str() == speaker && chat->text.str().find(words) != std::string::npos;
  };
  return until([&] { return std::ranges::any_of(hud_state().news, is_it); });
}

std::vector<SeenBody> HeadlessClient::others() const {
  std::vector<SeenBody> bodies;
  std::ranges::copy_if(frame.bodies, std::back_inserter(bodies), [](const SeenBody& body) {
    return body.state.kind == BodyKind::player && body.side != Side::own;
  });
  return bodies;
}

}  // namespace gridfire
