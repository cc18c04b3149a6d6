#pragma once

#include "client/game/game_services.hpp"
#include "common/core/error.hpp"

namespace gridfire {

/// Carries the player's identity to a file and back, where the player cannot reach the game's own files.
class IdentityTransfer {
 public:
  /// Call it in each frame of the menus, with what was chosen in it.
  void update(const MenuChoice& choice, const GameServices& services, const Storage& storage, const Warn& warn) {
    constexpr std::size_t max_file_bytes = 4096;
    if (const auto* move = std::get_if<IdentityMove>(&choice)) {
      if (*move == IdentityMove::to_file)
        return services.export_file("gridfire-identity.toml", storage.export_identity());
      picked_ = services.import_file(max_file_bytes);
    }
    try {
      const std::optional<Bytes> file = picked_ ? picked_() : std::nullopt;
      if (!file) return;
      storage.import_identity(*file);
    } catch (const Error& error) {
      warn(error.what());
    }
    picked_ = {};
  }

 private:
  Pending<Bytes> picked_;
};

}  // namespace gridfire
