#include "client/scene/scene.hpp"

#include "client/scene/bodies.hpp"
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

}  // namespace

struct Scene::Stage {
  explicit Stage(const Frame& frame)
      : map(frame.map),
        scene_number(frame.scene_number),
        atlas(*frame.map),
        ground(*frame.map, Depth::below, atlas),
        effects(frame.map->grid) {
    if (most_quads(*frame.map, Depth::above) > 0) canopy.emplace(*frame.map, Depth::above, atlas);
    for (const Marker& marker : frame.map->markers) {
      if (marker.kind == MarkerKind::exit) exits.push_back(marker);
    }
  }

  void advance(const Frame& frame, Duration elapsed) {
    const float seconds = std::chrono::duration<float>(elapsed).count();
    now += elapsed;
    effects.advance(frame, seconds);
    animations.advance(frame, seconds);
    for (const Cue& cue : frame.cues) animations.note(cue);
  }

  Camera paint(Vec2i window, const Frame& frame, const MatchStatus& status, Offset shake) {
    const Painter painter(window, frame.camera, shake, std::chrono::duration<double>(now).count(), layers);
    effects.paint_ground(painter);
    paint_pads(painter, frame, status, exits);
    paint_items(painter, frame);
    paint_bodies(painter, frame, animations);
    effects.paint_air(painter);
    // Last, so that no smoke or fire hides a shot that must be dodged.
    paint_bullets(painter, frame);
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
  Effects effects;
  BodyAnimations animations;
  Layers layers;
  SpriteBatch mask{4};
};

Scene::Scene(const SpriteSheet& sprites, Mixer& audio, SceneUse use) : sprites_(&sprites), audio_(&audio), use_(use) {}

Scene::~Scene() = default;

void Scene::draw(Surface& target, const Frame& frame, const MatchStatus& status, Duration elapsed) {
  const Framing framing = framing_for(target.size(), use_);
  target.set_view(framing.shown);
  if (frame.map == nullptr) {
    stage_.reset();
    return target.clear(from_rgb(palette::ink));
  }
  if (!stage_ || stage_->map != frame.map || stage_->scene_number != frame.scene_number)
    stage_ = std::make_unique<Stage>(frame);
  Stage& stage = *stage_;
  if (use_ == SceneUse::play) play_cues(frame, *audio_);
  stage.advance(frame, elapsed);
  const Camera camera = stage.paint(framing.picture, frame, status, shakes_ ? stage.effects.shake() : Offset());

  const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(stage.now);
  stage.ground.update(camera, time);
  if (stage.canopy) stage.canopy->update(camera, time);

  stage.ground.draw(target, camera);
  stage.layers.decals.draw(target, *sprites_);
  target.draw(stage.shade.cast(frame.map->grid, camera, vec_of(frame.camera)), Blend::premultiplied, nullptr);
  stage.layers.things.draw(target, *sprites_);
  stage.layers.lights.draw(target, *sprites_);
  if (stage.canopy) stage.canopy->draw(target, camera);
  stage.mask.draw(target, *sprites_);
}

}  // namespace gridfire
