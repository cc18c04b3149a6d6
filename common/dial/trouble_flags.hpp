#pragma once

#include <CLI/CLI.hpp>

#include "common/net/faulty_link.hpp"

namespace gridfire {

/// Declares the flags with which the game and the swarm make their links worse.
inline void add_trouble_flags(CLI::App& app, LinkTrouble& trouble) {
  app.add_option("--delay", trouble.delay_ms, "Add this many ms to the round trip")->check(CLI::Range(0, 5000));
  app.add_option("--jitter", trouble.jitter_ms, "Vary each packet's delay by up to this many ms")
      ->check(CLI::Range(0, 1000));
  app.add_option("--loss", trouble.loss_percent, "Drop this per cent of packets, each way")
      ->check(CLI::Range(0.0, 100.0));
}

}  // namespace gridfire
