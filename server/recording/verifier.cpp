#include "server/recording/verifier.hpp"

#include "common/core/error.hpp"
#include "common/core/overloaded.hpp"
#include "common/protocol/bundle.hpp"
#include "server/recording/match_records.hpp"
#include "server/sim/simulation_version.hpp"

namespace gridfire {
namespace {

class Verifier {
 public:
  explicit Verifier(ByteView file) : index_(index_replay(file)) {}

  Verdict run() {
    verdict_ = {.flaws = index_.flaws, .ticks = index_.length.count()};
    const ReplayChapter* last = nullptr;
    for (const ReplayChapter& chapter : index_.chapters) {
      if (last == nullptr || !chapter.same_match(*last)) open_match(chapter);
      if (match_ && match_->world().now != chapter.tick) stop_at_gap(chapter);
      read(chapter);
      last = &chapter;
    }
    if (verdict_.flaws.damaged_at) verdict_.outcome = Verdict::Outcome::failed;
    return verdict_;
  }

 private:
  /// The rest of this match is only read.
  void stop(Verdict::Outcome outcome, std::string reason) {
    match_.reset();
    if (outcome <= verdict_.outcome) return;
    verdict_.outcome = outcome;
    verdict_.reason = std::move(reason);
  }

  void stop_at_damage(Ticks at) {
    match_.reset();
    verdict_.flaws.add_damage(at);
  }

  void stop_at_gap(const ReplayChapter& chapter) {
    if (verdict_.flaws.damaged_at && *verdict_.flaws.damaged_at <= chapter.start) return match_.reset();
    stop(
        Verdict::Outcome::unverifiable,
        "This replay lacks an earlier part of its match. To verify a match, join all its files in order, as with cat.");
  }

  void open_match(const ReplayChapter& chapter) {
    ++verdict_.matches;
    opening_ = read_opening(index_, chapter);
    try {
      MatchSetup setup{.map = std::make_shared<Map>(unpack_bundle(chapter.bundle)),
                       .rules = opening_.rules,
                       .start = opening_.start};
      if (opening_.simulation != simulation_version) {
        return stop(
            Verdict::Outcome::unverifiable,
            fmt::format("This replay was recorded by another simulation: version {}{}, and this program has "
                        "version {}. It can be watched, but only the release that recorded it can verify it.",
                        opening_.simulation, opening_.simulation == 1 ? " (Gridfire 0.1.0)" : "", simulation_version));
      }
      if (!read_setup(opening_.setup, setup)) return stop_at_damage(chapter.start);
      steps_ = StepTrack(setup.settings.player_slots);
      match_.emplace(std::move(setup));
    } catch (const Error&) {
      stop_at_damage(chapter.start);
    }
  }

  void read(const ReplayChapter& chapter) {
    steps_.restart();
    Ticks time = chapter.start;
    const Overloaded take{[&](const StepRecord& m) { step(m.bytes, ++time); },
                          [&](const OrderRecord& m) { apply(m.bytes, time); },
                          [&](UnreadableRecord) { ++verdict_.flaws.unreadable_records; }, [](const auto&) {}};
    const auto reader = read_chapter(index_, chapter, opening_.rules);
    while (const auto record = reader->next()) std::visit(take, *record);
    if (time != chapter.start + chapter.length) stop_at_damage(time);
  }

  void apply(ByteView bytes, Ticks time) {
    if (!match_) return;
    const auto order = read_order(bytes, match_->world());
    if (!order) return stop_at_damage(time);
    match_->apply(*order);
  }

  void step(ByteView bytes, Ticks time) {
    if (!match_) return;
    const auto recorded = steps_.read(bytes);
    if (!recorded) return stop_at_damage(time);
    match_->step(steps_.inputs());
    verdict_.state_hash = match_->state_hash();
    if (static_cast<std::uint32_t>(verdict_.state_hash) == *recorded) return;
    stop(Verdict::Outcome::failed,
         fmt::format("At tick {} the simulation differs from the recording, which was changed, or made by an altered "
                     "Gridfire. It can still be watched.",
                     time.count()));
  }

  ReplayIndex index_;
  Verdict verdict_;
  MatchOpening opening_;
  std::optional<Match> match_;
  StepTrack steps_;
};

}  // namespace

Verdict verify_replay(ByteView file) { return Verifier(file).run(); }

}  // namespace gridfire
