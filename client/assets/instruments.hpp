#pragma once

#include <cstdint>
#include <string_view>

namespace gridfire {

/// `saw` and `square` are two detuned oscillators behind a low-pass filter. `fm` is a sine that another sine bends.
enum class Waveform : std::uint8_t { saw, square, fm };

/// A pitched instrument that scores can name. Times are in seconds.
struct Instrument {
  std::string_view name;
  Waveform waveform;
  /// This is the second oscillator's pitch over the first's.
  float ratio;
  /// A note starts as bright as `brightness + bite`, and loses its bite with the time constant `bite_time`. The unit is
  /// the filter's cutoff over the note's pitch, or for `fm` the bend in turns.
  float brightness;
  float bite;
  float bite_time;
  float attack;
  /// The level falls towards `sustain` with the time constant `decay`, and after the note towards zero with `release`.
  float decay;
  float sustain;
  float release;
  float vibrato;  ///< This is a share of the pitch.
  /// This makes the instruments about equally loud.
  float gain;
  /// These shares of it go to the reverb and to the echo.
  float reverb;
  float echo;
};

/// Returns null for an unknown name.
const Instrument* find_instrument(std::string_view name);

}  // namespace gridfire
