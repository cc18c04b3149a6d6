#include "client/ui/hud/network_graph.hpp"

#include "client/ui/widgets/phrase.hpp"

namespace gridfire {
namespace {

struct GraphedMeasure {
  std::string_view title;
  std::string_view unit;
  int decimals;
  float least_scale;  ///< The graph reaches this high, unless a sample is higher.
  Tint tint;
};

constexpr std::array<GraphedMeasure, 4> graphed_measures{{
    {"ROUND TRIP", " ms", 0, 200, palette::own},
    {"LOSS", "%", 1, 15, theme::danger},
    {"DELAY", " ms", 0, 200, palette::ally},
    {"CORRECTION", " tiles", 2, 0.25F, palette::gold},
}};

}  // namespace

void NetworkGraph::sample(const LinkReport& report, Instant now) {
  if (now - sampled_ >= 125ms) {
    sampled_ = now;
    std::shift_left(samples_.begin(), samples_.end(), 1);
    samples_.back() = {};
  }
  const std::array values{1000 * seconds_in(report.round_trip), 100 * as_float(report.loss),
                          1000 * seconds_in(report.interpolation_delay), as_float(report.correction.value_or(0))};
  for (std::size_t i = 0; i < measures; ++i) samples_.back()[i] = std::max(samples_.back()[i], values[i]);

  relayed_ = report.relayed;
  ++frames_;
  if (const float seconds = seconds_in(now - counted_); seconds >= 1) {
    frame_rate_ = as_float(frames_) / seconds;
    kilobytes_in_ = as_float(report.bytes_in - counts_.bytes_in) / seconds / 1000;
    kilobytes_out_ = as_float(report.bytes_out - counts_.bytes_out) / seconds / 1000;
    frames_ = 0;
    counts_ = report;
    counted_ = now;
  }
}

void NetworkGraph::draw(Canvas& canvas, Box& room) const {
  const Box panel = room.cut_top(238, 8).cut_left(208);
  canvas.plate(panel);
  Box box = panel.inset(8);
  const Box way = box.cut_top(18, 4);
  canvas.text("WAY", way, theme::caption);
  canvas.text(relayed_ ? "Relayed by the hub" : "Direct", way,
              theme::caption.in(relayed_ ? palette::gold : palette::health).to_right());
  for (std::size_t i = 0; i < measures; ++i) {
    const GraphedMeasure& measure = graphed_measures[i];
    const Box line = box.cut_top(18);
    canvas.text(measure.title, line, theme::caption);
    canvas.text(Phrase("{:.{}f}{}", samples_.back()[i], measure.decimals, measure.unit), line,
                theme::caption.in(measure.tint).to_right());
    const Box plot = box.cut_top(20, 8);
    canvas.fill(plot, {palette::white, 0.07F});
    float top = measure.least_scale;
    for (const auto& sample : samples_) top = std::max(top, sample[i]);
    for (std::size_t at = 0; at < samples_kept; ++at) {
      canvas.fill(plot.column(at, samples_kept, 0).cut_bottom(plot.h * samples_[at][i] / top),
                  measure.tint.faded(0.85F));
    }
  }
  canvas.text(Phrase("↓ {:.1f}  ↑ {:.1f} kB/s", kilobytes_in_, kilobytes_out_), box, theme::caption);
  canvas.text(Phrase("{:.0f} fps", frame_rate_), box, theme::caption.to_right());
}

}  // namespace gridfire
