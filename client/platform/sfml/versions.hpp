#pragma once

// The calls whose form differs between SFML 2 and 3. Events differ throughout, and have a file for each.

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <span>

#include "client/platform/bitmap.hpp"

/// From SFML 2.6, keys go by their place on the keyboard. Before that, they go by what is printed on them.
#define GRIDFIRE_SFML_SCANCODES (SFML_VERSION_MAJOR > 2 || SFML_VERSION_MINOR >= 6)

namespace gridfire {

enum class WindowFrame : std::uint8_t { usual, none, full_screen };

#if SFML_VERSION_MAJOR >= 3

inline sf::Vector2u native_size(Vec2i size) { return sf::Vector2u(sf::Vector2i(size.x, size.y)); }
inline Vec2i size_of(sf::VideoMode mode) { return {static_cast<int>(mode.size.x), static_cast<int>(mode.size.y)}; }
inline sf::WindowHandle handle_of(const sf::Window& window) { return window.getNativeHandle(); }

inline void create_window(sf::Window& window, Vec2i size, const sf::String& title, WindowFrame frame) {
  window.create(sf::VideoMode(native_size(size)), title,
                frame == WindowFrame::none ? sf::Style::None : sf::Style::Default,
                frame == WindowFrame::full_screen ? sf::State::Fullscreen : sf::State::Windowed);
}

inline void set_icon(sf::Window& window, const Bitmap& icon) {
  window.setIcon(native_size(icon.size), icon.rgba.data());
}

/// Takes a texture or a render texture.
bool resize_texture(auto& texture, Vec2i size) { return texture.resize(native_size(size)); }

inline void upload(sf::Texture& texture, const Bitmap& part, Vec2i corner) {
  texture.update(part.rgba.data(), native_size(part.size), native_size(corner));
}

inline bool load_mono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, int sample_rate) {
  return buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate, {sf::SoundChannel::Mono});
}

inline void set_looping(sf::Sound& sound, bool looping) { sound.setLooping(looping); }

#else

inline Vec2i size_of(sf::VideoMode mode) { return {static_cast<int>(mode.width), static_cast<int>(mode.height)}; }
inline sf::WindowHandle handle_of(const sf::Window& window) { return window.getSystemHandle(); }

inline void create_window(sf::Window& window, Vec2i size, const sf::String& title, WindowFrame frame) {
  const auto framed = frame == WindowFrame::none ? sf::Style::None : sf::Style::Default;
  window.create(sf::VideoMode(size.x, size.y), title,
                frame == WindowFrame::full_screen ? sf::Style::Fullscreen : framed);
}

inline void set_icon(sf::Window& window, const Bitmap& icon) {
  window.setIcon(icon.size.x, icon.size.y, icon.rgba.data());
}

bool resize_texture(auto& texture, Vec2i size) { return texture.create(size.x, size.y); }

inline void upload(sf::Texture& texture, const Bitmap& part, Vec2i corner) {
  texture.update(part.rgba.data(), part.size.x, part.size.y, corner.x, corner.y);
}

inline bool load_mono(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, int sample_rate) {
  return buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
}

inline void set_looping(sf::Sound& sound, bool looping) { sound.setLoop(looping); }

#endif

}  // namespace gridfire
