#include "client/game/game.hpp"

#include <utility>

#include "client/assets/assets.hpp"
#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {
namespace {

/// The screen sets the pace, and this limit matters only where the driver fails to wait, as for a hidden window.
constexpr int frame_limit_with_vsync = 250;
/// Software renderers have no vsync, and spend the processor's time on every frame.
constexpr int frame_limit_without_vsync = 60;
constexpr int frame_limit_of_unfocused_menu = 20;

template <std::size_t Size>
std::array<std::uint8_t, Size> random_bytes(const Entropy& entropy) {
  std::array<std::uint8_t, Size> bytes{};
  entropy(bytes);
  return bytes;
}

/// Makes a name for a player who has not chosen one. The login name is not offered to strangers.
std::string made_up_name(const Entropy& entropy) {
  constexpr std::array<std::string_view, 8> callsigns{"Rookie", "Scout", "Ranger",   "Ace",
                                                      "Nomad",  "Rover", "Maverick", "Drifter"};
  const auto [word, number] = random_bytes<2>(entropy);
  return fmt::format("{}{}", callsigns[word % callsigns.size()], 10 + number % 90);
}

/// Makes sixty bits, in letters that are hard to mistake when read aloud.
std::string made_up_password(const Entropy& entropy) {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string password;
  for (const std::uint8_t byte : random_bytes<12>(entropy)) {
    if (password.size() % 5 == 4) password += '-';
    password += letters[byte % letters.size()];
  }
  return password;
}

std::string last_joined_hub(const std::vector<KnownServer>& servers) {
  const auto found =
      std::ranges::find_if(servers, [](const KnownServer& server) { return !server.invite.code.empty(); });
  return found == servers.end() ? "" : name_of_hub(found->invite);
}

}  // namespace

Game::Game(GameOptions options, GameServices services)
    : services_(std::move(services)),
      now_(services_.now()),
      storage_(services_.open_storage([this](const std::string& text) { warn(text); })),
      content_(services_.list_content()),
      saved_(storage_->load_preferences()),
      preferences_(saved_),
      progress_(storage_->load_progress()),
      told_progress_(progress_),
      name_for_this_run_(options.name),
      faults_(options.faults),
      window_(open_window({options.window_size, preferences_.full_screen, decode_png(asset_file("icon.png"))},
                          [this](const InputEvent& event) { take(event); })),
      frame_limit_(
          options.frame_limit.value_or(window_->has_vsync() ? frame_limit_with_vsync : frame_limit_without_vsync)),
      canvas_(sprites_, *window_),
      gui_(canvas_, audio_, system_clipboard()),
      backdrop_(services_.start_exhibition, services_.entropy),
      menus_(preferences_, progress_) {
  if (saved_.name.empty()) {
    saved_.name = made_up_name(services_.entropy);
    storage_->save_preferences(saved_);
  }
  preferences_.name = options.name.empty() ? saved_.name : options.name;
  open(std::move(options.opening), options.spectator);
  if (!options.notice.empty()) notices_.add(options.notice, now_);
}

void Game::open(Opening opening, bool spectator) {
  now_ = services_.now();
  close_screens();
  if (const auto* launch = std::get_if<Launch>(&opening)) connect(*launch);
  if (const auto* invite = std::get_if<Invite>(&opening))
    connect({.where = *invite, .name = preferences_.name, .spectator = spectator, .faults = faults_});
  if (auto* playback = std::get_if<Playback>(&opening)) {
    replay_.emplace(gui_, playback_.emplace(std::move(*playback)));
    playback_->update(services_.now());
    playback_->seek({});
  }
}

std::string_view Game::screen_name() {
  if (!connection_) return replay_ ? "replay" : "menus";
  return failed() ? "error" : frame_ != nullptr && match_ ? "match" : "connecting";
}

void Game::log(std::string text) const {
  std::ranges::replace(text, '\n', ' ');
  services_.log(clean_text(text, 2000));
}

void Game::warn(const std::string& text) {
  log(text);
  notices_.add(text, now_);
}

void Game::take(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::press) on_gamepad_ = event.button.on_gamepad();
  if (event.presses("F11")) {
    preferences_.full_screen = !preferences_.full_screen;
  } else if (replay_) {
    replay_->take(event);
  } else if (match_ && (frame_ != nullptr || event.kind != InputEvent::Kind::press)) {
    match_->take(event, now_);
  } else {
    gui_.navigator.take(event);
  }
}

void Game::close_screens() {
  save_progress();
  replay_.reset();
  match_.reset();
  frame_ = nullptr;
  scene_.reset();
  moods_ = {};
  playback_.reset();
  connection_.reset();
  search_.reset();
  menu_data_.fresh_password = made_up_password(services_.entropy);
  window_->set_title("Gridfire");
}

void Game::show_menus() {
  close_screens();
  content_ = services_.list_content();
}

void Game::connect(std::variant<Launch, Invite> where) {
  connect({.where = std::move(where), .name = preferences_.name, .faults = faults_});
}

void Game::connect(ConnectionPlan plan) {
  close_screens();
  connection_.emplace(std::move(plan), services_, *storage_, [this](const std::string& text) { warn(text); });
  view_changed_ = now_;
}

void Game::apply_preferences() {
  audio_.set_volumes({.master = as_float(preferences_.volume) / 100,
                      .music = as_float(preferences_.music_volume) / 100,
                      .effects = as_float(preferences_.effects_volume) / 100});
  window_->set_full_screen(preferences_.full_screen);
  // A drag of the slider is saved a few times, and not on each frame.
  if (preferences_ == considered_ || (!quit_ && now_ - saved_at_ < 500ms)) return;
  saved_at_ = now_;
  considered_ = preferences_;
  Preferences lasting = preferences_;
  if (lasting.name == name_for_this_run_) lasting.name = saved_.name;
  if (lasting != saved_) storage_->save_preferences(saved_ = lasting);
}

void Game::follow_progress(const HudState& hud_state) {
  if (note_progress(progress_, *frame_, hud_state)) {
    progress_is_saved_ = false;
    for (const std::string& news : news_between(std::exchange(told_progress_, progress_), progress_))
      notices_.add(news, now_);
  }
  // A write waits for the disk, so it is kept out of a fight.
  const MatchState& state = hud_state.match_state;
  if (state.match.phase != Phase::playing || state.paused || frame_->own.offer) save_progress();
}

void Game::save_progress() {
  if (!std::exchange(progress_is_saved_, true)) storage_->add_progress(progress_);
}

void Game::draw_backdrop(Duration elapsed) {
  audio_.set_mood({.piece = "menu"});
  if (!backdrop_scene_) backdrop_scene_.emplace(sprites_, audio_, SceneUse::backdrop);
  backdrop_scene_->set_flashes(!preferences_.fewer_flashes);
  backdrop_scene_->draw(*window_, backdrop_.advance(elapsed), {}, elapsed);
}

void Game::draw_world(const Frame& frame, const HudState& hud_state, Duration elapsed) {
  if (!scene_) scene_.emplace(sprites_, audio_);
  if (frame.map != nullptr) audio_.set_mood(moods_.follow(frame, hud_state, elapsed));
  scene_->set_shake(preferences_.shake);
  scene_->set_flashes(!preferences_.fewer_flashes);
  scene_->draw(*window_, frame, hud_state, elapsed);
}

void Game::step_menus(Duration elapsed) {
  try {
    if (auto content = content_()) {
      menu_data_.content = std::move(*content);
      menu_data_.joined_hub = last_joined_hub(storage_->load_servers());
    }
    if (menus_.page != Menus::Page::join) {
      search_.reset();
    } else {
      if (!search_) search_ = services_.search(storage_->load_servers());
      search_->name_hub(preferences_.hub);
      search_->update(now_);
      menu_data_.servers = search_->servers();
      menu_data_.hub = search_->hub();
    }
  } catch (const Error& error) {
    warn(error.what());
    menus_.page = Menus::Page::title;
  }

  draw_backdrop(elapsed);
  const MenuChoice choice = menus_.draw(gui_, menu_data_);
  if (const auto* launch = std::get_if<Launch>(&choice)) connect(*launch);
  if (const auto* invite = std::get_if<Invite>(&choice)) connect(*invite);
  if (const auto* replay = std::get_if<ListedReplay>(&choice)) watch(*replay);
  identity_transfer_.update(choice, services_, *storage_, [this](const std::string& text) { warn(text); });
  quit_ = quit_ || std::holds_alternative<QuitGame>(choice);
}

void Game::watch(const ListedReplay& replay) {
  try {
    open(Playback(services_.read_replay(replay.path), now_), false);
  } catch (const Error& error) {
    warn(fmt::format("{}: {}", replay.title, error.what()));
  }
}

void Game::step_match(Session& session, Duration elapsed) {
  if (!match_) {
    match_.emplace(gui_, session, preferences_, progress_, connection_->own_server(), on_gamepad_);
    match_->can_quit = !menu_data_.content.in_page;
    window_->set_title("Gridfire - " + session.hud_state().server_name);
    menus_.page = Menus::Page::title;
  }
  view_changed_ = now_;
  const MatchState& match_state = session.hud_state().match_state;
  draw_world(*frame_, session.hud_state(), match_state.paused ? Duration{} : elapsed);
  follow_progress(session.hud_state());
  const ExitTo exit_to = match_->draw(*frame_, window_->size());
  if (exit_to != ExitTo::none) show_menus();
  quit_ = quit_ || exit_to == ExitTo::desktop;
}

void Game::step_error(ConnectionError& error, Duration elapsed) {
  // A key that was pressed for the fight must not answer the dialog before it is read.
  if (now_ - view_changed_ < 600ms) gui_.navigator.drop_step();
  match_.reset();
  draw_backdrop(elapsed);
  const Answer answer = draw_connection_error(gui_, error);
  if (answer == Answer::yes) connect(connection_->remedied());
  if (answer == Answer::no) show_menus();
}

void Game::update_connection() {
  const bool was_going = !connection_->error();
  const Frame none;
  connection_->update(match_ ? match_->input(frame_ != nullptr ? *frame_ : none, window_->size(), now_) : Input{},
                      now_);
  Session* session = connection_->session();
  frame_ =
      !connection_->error() && session != nullptr && session->stage() == Stage::playing ? &session->frame() : nullptr;
  if (frame_ != nullptr && frame_->map == nullptr) frame_ = nullptr;
  if (const std::optional<ConnectionError>& error = connection_->error(); error && was_going) {
    log(fmt::format("{}. {}", error->heading, error->text));
    view_changed_ = now_;
  }
}

void Game::step_connection(Duration elapsed) {
  update_connection();
  if (frame_ != nullptr) return step_match(*connection_->session(), elapsed);
  if (std::optional<ConnectionError>& error = connection_->error()) return step_error(*error, elapsed);
  // A short wait shows as a cut to black, and not as a dialog that flashes by.
  window_->clear(from_rgb(palette::ink));
  if (now_ - view_changed_ > 300ms && draw_waiting(gui_, connection_->waiting())) show_menus();
}

void Game::step_replay(Duration elapsed) {
  playback_->update(now_);
  const Frame& frame = playback_->frame();
  const double speed = playback_->paused() ? 0 : playback_->speed();
  draw_world(frame, playback_->hud_state(), std::chrono::duration_cast<Duration>(elapsed * speed));
  if (!replay_->draw(frame, window_->size())) show_menus();
}

void Game::poll_window() {
  now_ = services_.now();
  if (!window_->poll()) return;
  if (frame_ != nullptr) match_->request_exit(ExitTo::desktop);
  quit_ = frame_ == nullptr;
}

bool Game::step() {
  poll_window();
  const Instant last = std::exchange(frame_began_, now_);
  if (window_->lost_render_textures()) {
    scene_.reset();
    backdrop_scene_.reset();
  }
  canvas_.set_zoom(match_ && match_->shows_hud_alone() ? as_float(preferences_.hud_size) / 100 : 1);
  gui_.begin(now_);
  if (replay_) {
    step_replay(now_ - last);
  } else if (connection_) {
    step_connection(now_ - last);
  } else {
    step_menus(now_ - last);
  }
  notices_.draw(canvas_, now_);
  gui_.end();
  window_->show_pointer(frame_ == nullptr || match_->wants_pointer());
  window_->confine_pointer(frame_ != nullptr && match_->confines_pointer(*frame_));
  window_->expect_text(gui_.caret);
  window_->present();
  apply_preferences();
  if (quit_) save_progress();
  return !quit_;
}

void Game::step_unseen() {
  poll_window();
  save_progress();
  if (connection_) update_connection();
}

Instant Game::step_between_frames() {
  if (frame_ == nullptr || !match_) return Instant::max();
  poll_window();
  connection_->update_between_frames(match_->input(*frame_, window_->size(), now_), now_);
  return connection_->session()->next_input_at();
}

void Game::wait_for_next_frame(const SleepUntil& sleep_until) {
  const bool idle = shows_menus() && !window_->focused();
  const Session* session = frame_ != nullptr ? connection_->session() : nullptr;
  const Instant due =
      pacer_.advance(services_.now(), idle ? std::min(frame_limit_, frame_limit_of_unfocused_menu) : frame_limit_,
                     session != nullptr ? session->next_snapshot_by() : std::nullopt);
  // Keys are read again at the last moment before each of the server's ticks.
  for (Instant wake = services_.now(); session != nullptr && wake < due; wake = step_between_frames())
    sleep_until(wake);
  sleep_until(due);
}

}  // namespace gridfire
