#include "client/game/backdrop.hpp"

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

/// The bots play alone for this long, which costs far less than watching them.
constexpr Duration head_start = 4s;
/// The search for a fight stops here, so that it never holds up a frame for long.
constexpr Duration longest_search = 20s;
constexpr Duration search_step = 33ms;
/// A slower frame plays less than its time.
constexpr Duration longest_step = 100ms;
/// The menu covers the left of the window, so the followed bot stands this many tiles right of the middle.
constexpr double camera_shift = 5;

/// A fight at the map's rim does not count, since half of the window would be empty.
bool shows_a_fight(const Frame& frame) {
  if (frame.bullets.empty()) return false;
  const Point reach = point_of(half_view) * 0.8;
  const Grid& grid = frame.map->grid;
  const bool inland =
      frame.camera.y > reach.y && frame.camera.y < grid.height() - reach.y && frame.camera.x < grid.width() - reach.x;
  const auto is_enemy = [](const SeenBody& body) { return body.state.kind == BodyKind::enemy; };
  return inland && std::ranges::count_if(frame.bodies, is_enemy) >= 4;
}

}  // namespace

const Frame& Backdrop::step(Duration elapsed) {
  now_ += elapsed;
  link_->receive(now_, [this](ByteView datagram, Instant arrival) { session_->receive(datagram, arrival); });
  session_->update({}, now_);
  return session_->frame();
}

void Backdrop::begin_match() {
  link_ = start_exhibition_(random_number(entropy_));
  now_ = Instant(head_start);
  link_->receive(now_, {});
  session_.emplace(
      SessionSettings{.spectator = true},
      SessionServices{.send = [this](ByteView datagram) { link_->send(datagram, now_); }, .entropy = entropy_}, now_);
  while (!shows_a_fight(step(search_step)) && now_ < Instant(longest_search)) {
  }
  ++frame_.scene_number;
}

const Frame& Backdrop::advance(Duration elapsed) {
  if (!session_ || session_->hud_state().match_state.match.phase == Phase::finished) begin_match();
  const int scene_number = frame_.scene_number;
  frame_ = step(std::min(elapsed, longest_step));
  frame_.scene_number = scene_number;
  frame_.camera.x -= camera_shift;
  return frame_;
}

}  // namespace gridfire
