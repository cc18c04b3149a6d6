#include "tests/support/arena/delay_trial.hpp"

#include <cmath>

namespace gridfire {
namespace {

constexpr int pixels_in_a_tile = 18;

template <class Value>
Value median(std::vector<Value> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

/// Notes when a guest's ground first scrolls.
class ScrollWatch {
 public:
  ScrollWatch(const Arena& arena, Guest& guest) {
    guest.on_frame = [this, &arena](const Frame& frame) {
      const long pixel = std::lround(frame.camera.x * pixels_in_a_tile);
      if (std::exchange(pixel_, pixel) != pixel && !scrolled) scrolled = arena.now();
    };
  }

  std::optional<Instant> scrolled;

 private:
  long pixel_ = 0;
};

}  // namespace

KeyToScreen time_key_to_screen(const Conditions& conditions, int presses) {
  Arena arena(drawn_map(std::string(100, '.') + "S" + std::string(100, '.')));
  Guest& player = arena.join(conditions.guest(0));
  GuestSettings watching = conditions.guest(1);
  watching.session.spectator = true;
  ScrollWatch own(arena, player);
  ScrollWatch other(arena, arena.join(watching));
  arena.run(1s);
  conditions.impose(arena);
  arena.run(5s);

  Random random{1};
  std::vector<Duration> to_own;
  std::vector<Duration> to_other;
  std::vector<Duration> added;
  for (int press = 0; press < presses; ++press) {
    arena.run(1s + 1us * random.below(100'000));
    own.scrolled = other.scrolled = std::nullopt;
    const Instant pressed = arena.now();
    player.input.heading = degrees(arena.player(player).place().x < tiles(100) ? 0 : 180);
    arena.run_until([&] { return own.scrolled && other.scrolled; });
    player.input.heading.reset();
    to_own.push_back(own.scrolled.value() - pressed);
    to_other.push_back(other.scrolled.value() - pressed);
    added.push_back(to_other.back() - to_own.back());
  }
  return {median(to_own), median(to_other), median(added), player.session->report().round_trip};
}

LinkChange follow_link_change(LinkTrouble from, LinkTrouble to, int changes) {
  Arena arena(open_map({20, 20}));
  const Conditions conditions{.link = from};
  conditions.impose(arena);
  Guest& guest = arena.join(conditions.guest(0));
  std::vector<std::pair<Instant, FrameTimes>> frames;
  guest.on_frame = [&](const Frame&) { frames.emplace_back(arena.now(), guest.session->playfield()->times()); };
  const auto gap_in = [](const auto& frame) { return frame.second.own - frame.second.drawn; };
  // Plays on a link for twenty seconds, and returns the gaps in the second half of them.
  const auto play_on = [&](LinkTrouble link) {
    frames.clear();
    guest.set_link(link.each_way());
    arena.run(20s);
    std::vector<GameSpan> gaps;
    for (std::size_t i = frames.size() / 2; i < frames.size(); ++i) gaps.push_back(gap_in(frames[i]));
    return gaps;
  };

  LinkChange worst;
  for (int change = 0; change < changes; ++change) {
    const GameSpan before = median(play_on(from));
    // On a lossy link the gap wanders with the runs of losses, so it has a range and not one length.
    const auto [shortest, longest] = std::ranges::minmax(play_on(to));
    const GameSpan after = std::clamp(before, shortest, longest);
    const auto followed = std::ranges::find_if(
        frames, [&](const auto& frame) { return (gap_in(frame) - before) / (after - before) >= 0.9; });
    worst.followed_after = std::max(worst.followed_after, followed->first - frames.front().first);
    for (std::size_t i = 1; i < frames.size(); ++i) {
      for (const auto clock : {&FrameTimes::own, &FrameTimes::drawn}) {
        const double speed =
            (frames[i].second.*clock - frames[i - 1].second.*clock) / (frames[i].first - frames[i - 1].first);
        worst.slowest = std::min(worst.slowest, speed);
        worst.fastest = std::max(worst.fastest, speed);
      }
    }
  }
  return worst;
}

}  // namespace gridfire
