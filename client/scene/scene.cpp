#include "client/scene/scene.hpp"

#include "client/platform/pixels.hpp"
#include "client/platform/triangles.hpp"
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
  const sf::FloatRect view(camera.view());
  const sf::Vector2f window(camera.window());
  const sf::Vector2f end(view.left + view.width, view.top + view.height);
  for (const sf::FloatRect& bar :
       {sf::FloatRect(0, 0, window.x, view.top), sf::FloatRect(0, 0, view.left, window.y),
        sf::FloatRect(0, end.y, window.x, window.y - end.y), sf::FloatRect(end.x, 0, window.x - end.x, window.y)}) {
    batch.fill(bar, palette::colour(palette::ink));
  }
}

/// The picture that the world is drawn as, and the part of it that the window shows.
struct Framing {
  sf::Vector2u picture;
  sf::FloatRect shown;
};

Framing framing_for(sf::Vector2u target, SceneUse use) {
  const sf::Vector2u window = Camera(target, {}).window();
  const sf::Vector2f size(window);
  if (use == SceneUse::play) return {window, {{}, size}};
  // Past this, a very wide or tall window gets an enlarged picture instead of a huge texture.
  constexpr float largest_tile = 108;
  const float tile = std::ceil(std::max(size.x / camera_columns, size.y / camera_rows));
  const sf::Vector2f picture = sf::Vector2f(camera_columns, camera_rows) * std::min(tile, largest_tile);
  const sf::Vector2f part = size * std::min(1.F, largest_tile / tile);
  return {sf::Vector2u(picture), {sf::Vector2f(sf::Vector2i(picture - part) / 2), part}};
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

  Camera paint(sf::Vector2u window, const Frame& frame, const MatchStatus& status, Offset shake) {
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

void Scene::draw(sf::RenderTarget& target, const Frame& frame, const MatchStatus& status, Duration elapsed) {
  const Framing framing = framing_for(target.getSize(), use_);
  target.setView(sf::View(framing.shown));
  if (frame.map == nullptr) {
    stage_.reset();
    return target.clear(palette::colour(palette::ink));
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
  draw_triangles(target, stage.shade.cast(frame.map->grid, camera, vec_of(frame.camera)), premultiplied_blend());
  stage.layers.things.draw(target, *sprites_);
  stage.layers.lights.draw(target, *sprites_);
  if (stage.canopy) stage.canopy->draw(target, camera);
  stage.mask.draw(target, *sprites_);
}

}  // namespace gridfire
