#include "client/scene/scene.hpp"

#include "client/scene/bodies.hpp"
#include "client/scene/bullets.hpp"
#include "client/scene/cue_sounds.hpp"
#include "client/scene/effects.hpp"
#include "client/scene/items.hpp"
#include "client/scene/shade.hpp"
#include "client/scene/tile_layer.hpp"

namespace gridfire {
namespace {

/// Covers what lies outside the view.
void paint_mask(SpriteBatch& batch, const Camera& camera) {
  batch.clear();
  const Rect view(camera.view());
  const Vec2 window(camera.window());
  const Vec2 end(view.left + view.width, view.top + view.height);
  for (const Rect& bar : {Rect(0, 0, window.x, view.top), Rect(0, 0, view.left, window.y),
                          Rect(0, end.y, window.x, window.y - end.y), Rect(end.x, 0, window.x - end.x, window.y)}) {
    batch.fill(bar, from_rgb(palette::ink));
  }
}

/// The picture that the world is drawn as, and the part of it that the window shows.
struct Framing {
  Vec2i picture;
  Rect shown;
};

Framing framing_for(Vec2i target, SceneUse use) {
  const Vec2i window = Camera(target, {}).window();
  const Vec2 size(window);
  if (use == SceneUse::play) return {window, {{}, size}};
  // Past this, a very wide or tall window gets an enlarged picture instead of a huge texture.
  constexpr float largest_tile = 108;
  const float tile = std::ceil(std::max(size.x / camera_columns, size.y / camera_rows));
  const Vec2 picture = Vec2(camera_columns, camera_rows) * std::min(tile, largest_tile);
  const Vec2 part = size * std::min(1.F, largest_tile / tile);
  return {Vec2i(picture), {Vec2(Vec2i(picture - part) / 2), part}};
}

/// The shade is cast from the followed body, which a backdrop shows off its centre.
Point eye_of(const Frame& frame) {
  const auto followed = std::ranges::find(frame.bodies, frame.own.watching, &SeenBody::id);
  return followed != frame.bodies.end() ? followed->place : frame.camera;
}

}  // namespace

struct Scene::MapState {
  explicit MapState(const Frame& frame)
      : map(frame.map),
        scene_number(frame.scene_number),
        atlas(*frame.map),
        ground(*frame.map, Depth::below, atlas),
        looks(*frame.rules),
        effects(frame.map->grid, looks) {
    if (most_quads(*frame.map, Depth::above) > 0) canopy.emplace(*frame.map, Depth::above, atlas);
    for (const Marker& marker : frame.map->markers) {
      if (marker.kind == MarkerKind::exit) exits.push_back(marker);
    }
  }

  void play(const Frame& frame, Duration elapsed, Mixer& audio) const {
    play_cues(frame, looks, audio);
    // A weapon that warms up whines, higher as it gets ready.
    constexpr Duration whine = 70ms;
    const auto charge = static_cast<float>(frame.own.charge);
    if (charge > 0 && charge < 1 && now / whine != (now + elapsed) / whine)
      audio.play(Sound::charge, {}, 1, 0.7F + 2 * charge);
  }

  void advance(const Frame& frame, Duration elapsed) {
    const float seconds = std::chrono::duration<float>(elapsed).count();
    now += elapsed;
    effects.advance(frame, seconds);
    animations.advance(frame, seconds);
    for (const Cue& cue : frame.cues) animations.note(cue);
  }

  Camera paint(Vec2i window, const Frame& frame, const HudState& hud_state, Offset shake) {
    const Painter painter(window, frame.camera, shake, std::chrono::duration<double>(now).count(), layers);
    const SceneView view{painter, frame, looks, hud_state};
    effects.paint_ground(painter);
    paint_pads(view, exits);
    paint_under_bodies(view, animations);
    paint_items(view);
    paint_bodies(view, animations);
    effects.paint_air(painter);
    paint_harmless_bullets(view);
    // What must be dodged comes last, so that no smoke, fire or friend's shot hides it.
    paint_over_effects(view, animations);
    paint_hostile_bullets(view);
    paint_mask(mask, painter.camera());
    return painter.camera();
  }

  const Map* map;
  int scene_number;
  Duration now{};
  TileAtlas atlas;
  TileLayer ground;
  std::optional<TileLayer> canopy;
  std::vector<Marker> exits;
  Shade shade;
  Looks looks;
  Effects effects;
  BodyAnimations animations;
  Layers layers;
  SpriteBatch mask{4};
};

Scene::Scene(const SpriteSheet& sprites, Mixer& audio, SceneUse use) : sprites_(&sprites), audio_(&audio), use_(use) {}

Scene::~Scene() = default;

void Scene::draw(Surface& target, const Frame& frame, const HudState& hud_state, Duration elapsed) {
  const Framing framing = framing_for(target.size(), use_);
  target.set_view(framing.shown);
  if (frame.map == nullptr) {
    map_state_.reset();
    return target.clear(from_rgb(palette::ink));
  }
  if (!map_state_ || map_state_->map != frame.map || map_state_->scene_number != frame.scene_number)
    map_state_ = std::make_unique<MapState>(frame);
  MapState& state = *map_state_;
  if (use_ == SceneUse::play) state.play(frame, elapsed, *audio_);
  state.advance(frame, elapsed);
  const Camera camera = state.paint(framing.picture, frame, hud_state, shakes_ ? state.effects.shake() : Offset());

  const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(state.now);
  state.ground.update(camera, time);
  if (state.canopy) state.canopy->update(camera, time);

  state.ground.draw(target, camera);
  state.layers.decals.draw(target, *sprites_);
  target.draw(state.shade.cast(frame.map->grid, camera, vec_of(eye_of(frame))), Blend::premultiplied, nullptr);
  state.layers.things.draw(target, *sprites_);
  state.layers.lights.draw(target, *sprites_);
  if (state.canopy) state.canopy->draw(target, camera);
  state.mask.draw(target, *sprites_);
}

}  // namespace gridfire
