#include "client/scene/scene.hpp"

#include "client/scene/air.hpp"
#include "client/scene/bodies.hpp"
#include "client/scene/bullets.hpp"
#include "client/scene/cue_sounds.hpp"
#include "client/scene/effects.hpp"
#include "client/scene/hiding.hpp"
#include "client/scene/items.hpp"
#include "client/scene/royale.hpp"
#include "client/scene/shade.hpp"
#include "client/scene/things.hpp"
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

}  // namespace

struct Scene::MapState {
  MapState(const Frame& frame, const SpriteSheet& sprites)
      : map(frame.map),
        scene_number(frame.scene_number),
        atmosphere(atmosphere_of(map->theme)),
        theme(sprites.tiles_of(map->theme)),
        atlas(map->art.empty() ? theme : std::make_shared<TileAtlas>(map->art)),
        things(thing_layer_of(frame)),
        ground(*map, Depth::below, *atlas, things, *theme),
        looks(*frame.rules),
        effects(frame.grid(), looks, atmosphere.dust) {
    // A map with art of its own has its own mood, so it gets no light and no weather.
    if (map->art.empty()) light.emplace(atmosphere);
    if (most_quads(*frame.map, Depth::above) > 0) canopy.emplace(*frame.map, Depth::above, *atlas, things, *theme);
    for (const Marker& marker : frame.map->markers) {
      if (marker.kind == MarkerKind::exit || marker.kind == MarkerKind::aim) sites.push_back(marker);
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

  void advance(const Frame& frame, const HudState& hud_state, Duration elapsed, bool flashes) {
    const float seconds = std::chrono::duration<float>(elapsed).count();
    now += elapsed;
    for (const SeenEdit& edit : frame.edits) ground.note_edit(edit.cell);
    standing.advance(frame, things, seconds);
    effects.advance(frame, things, seconds, flashes);
    animations.advance(frame, hud_state, seconds);
    for (const Cue& cue : frame.cues) animations.note(cue);
  }

  Camera paint(Vec2i window, const Frame& frame, const HudState& hud_state, Offset shake, bool flashes) {
    const Painter painter(window, frame.camera, shake, std::chrono::duration<double>(now).count(), layers);
    const SceneView view{painter, frame, looks, hud_state, flashes};
    if (light) paint_lamps(view, atmosphere);
    standing.paint_glows(view, things);
    effects.paint_ground(painter);
    paint_pads(view, sites);
    paint_under_bodies(view, animations);
    paint_items(view);
    paint_bodies(view, animations);
    effects.paint_air(painter);
    paint_royale(view);
    paint_harmless_bullets(view);
    // What must be dodged comes last, so that no smoke, fire or friend's shot hides it.
    paint_over_effects(view, animations);
    paint_hostile_bullets(view);
    if (light) light->update(painter.camera(), things, layers.sources, painter.now());
    standing.paint(view, things, light ? &*light : nullptr);
    if (light) paint_motes(painter, atmosphere);
    paint_mask(mask, painter.camera());
    return painter.camera();
  }

  const Map* map;
  int scene_number;
  Duration now{};
  Atmosphere atmosphere;
  std::shared_ptr<const TileAtlas> theme;
  std::shared_ptr<const TileAtlas> atlas;
  ThingLayer things;
  TileLayer ground;
  std::optional<TileLayer> canopy;
  std::vector<Marker> sites;
  std::optional<LightMap> light;
  StandingThings standing;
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
  if (!map_state_ || map_state_->things.grid != &frame.grid() || map_state_->scene_number != frame.scene_number)
    map_state_ = std::make_unique<MapState>(frame, *sprites_);
  MapState& state = *map_state_;
  if (use_ == SceneUse::play) state.play(frame, elapsed, *audio_);
  state.advance(frame, hud_state, elapsed, flashes_);
  const Camera camera =
      state.paint(framing.picture, frame, hud_state, shakes_ ? state.effects.shake() : Offset(), flashes_);

  const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(state.now);
  state.ground.update(camera, time);
  if (state.canopy) state.canopy->update(camera, time);

  state.ground.draw(target, camera, state.light ? &*state.light : nullptr);
  state.layers.decals.draw(target, *sprites_);
  if (walls_hide_foes(frame, hud_state))
    target.draw(state.shade.cast(frame.grid(), camera, vec_of(eye_of(frame))), Blend::premultiplied, nullptr);
  state.layers.fixtures.draw(target, state.theme->texture());
  state.layers.things.draw(target, *sprites_);
  state.layers.lights.draw(target, *sprites_);
  state.layers.overhead.draw(target, state.theme->texture());
  if (state.canopy) state.canopy->draw(target, camera);
  state.mask.draw(target, *sprites_);
}

}  // namespace gridfire
