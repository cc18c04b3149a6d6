#include "server/mapfile/tiled/import.hpp"

#include "server/mapfile/tiled/findings.hpp"
#include "server/mapfile/tiled/floor_layers.hpp"
#include "server/mapfile/tiled/gids.hpp"
#include "server/mapfile/tiled/image_layers.hpp"
#include "server/mapfile/tiled/layers.hpp"
#include "server/mapfile/tiled/tilesets.hpp"

namespace gridfire {
namespace {

/// A flag of no side, a sign without words and an aim of no kind are scenery.
bool is_complete(const std::optional<Marker>& marker) {
  return marker && (marker->kind != MarkerKind::flag || marker->team != Team::none) &&
         ((marker->kind != MarkerKind::hint && marker->kind != MarkerKind::aim) || !marker->name.empty());
}

/// The game draws the other markers itself. An exit's door and a hint's signpost are the author's to draw.
bool is_scenery_too(const Marker& marker) { return marker.kind == MarkerKind::exit || marker.kind == MarkerKind::hint; }

Affine flips_of(std::uint32_t gid) {
  const Affine diagonal = (gid & gid_flip_diagonal) != 0 ? Affine{.right = {0, 1}, .down = {1, 0}} : Affine{};
  return diagonal.then(Affine::scaling({(gid & gid_flip_x) != 0 ? -1.0 : 1.0, (gid & gid_flip_y) != 0 ? -1.0 : 1.0}));
}

/// Goes through the layers from the bottom, and passes what is on each to the findings and the painter.
class TiledImporter {
 public:
  TiledImporter(const TiledNode& map, TiledFiles& files)
      : map_(map),
        files_(files),
        cell_{map.integer("tilewidth", 1, max_cell_side), map.integer("tileheight", 1, max_cell_side)},
        layers_(flatten_layers(map)),
        extent_(extent_of(map, layers_)),
        tilesets_(map, files),
        floors_(map, tilesets_, extent_),
        findings_(extent_.first, extent_.width, extent_.height),
        painter_(findings_.grid(), cell_, map.colour("backgroundcolor"), budget_) {}

  MapDraft run() {
    for (const TiledLayer& layer : layers_) {
      blaming(*layer.node, [&] { read_layer(layer); });
    }
    for (std::string& file : tilesets_.broken_files()) findings_.problem(std::move(file));
    for (const std::string& note : files_.notes()) findings_.note(note);
    Art art;
    if (has_own_art_) blaming(map_, [&] { art = painter_.finish(); });
    if (art.empty()) findings_.note("no visible layer has art of its own, so the built-in tiles are drawn");
    if (!art.empty() && cell_.width != cell_.height)
      findings_.note("its cells are not square, so the game stretches them");
    MapDraft draft = findings_.finish();
    draft.map.art = std::move(art);
    if (!map_.text(".theme").empty()) set_theme(draft, map_.text(".theme"));
    set_briefing(draft, map_.text(".briefing"));
    std::vector<bool>& bare = draft.layout.bare_cells = painter_.bare_cells();
    if (!bare.empty())
      draft.map.grid.for_each_thing([&](Cell cell, ThingId) { bare[draft.map.grid.index(cell)] = false; });
    return draft;
  }

 private:
  /// All that follows from one gid on one layer, worked out once.
  struct TileUse {
    TileStamp stamp;
    TiledFindings::Rule* rule = nullptr;
    /// These are offsets from the tile's own cell.
    std::vector<Cell> marked;
    std::optional<Marker> marker;
    std::optional<TiledThing> thing;
  };

  /// A map asks for things by naming a theme, or by using the starter's tiles.
  std::optional<TiledThing> wanted(const std::optional<TiledThing>& thing, const TiledTile* tile) {
    if (!thing || has_theme_ || (tile != nullptr && tile->tileset->is_placeholder())) return thing;
    findings_.note(
        "its doors, crates and the like are scenery: to make them work, give the map the property \"theme\"");
    return std::nullopt;
  }

  /// Gives a place to an error that has none.
  template <class Step>
  static void blaming(const TiledNode& node, Step step) {
    try {
      step();
    } catch (const TiledError&) {
      throw;
    } catch (const Error& error) {
      node.refuse(error.what());
    }
  }

  [[nodiscard]] Position cell_spot() const { return {1.0 * cell_.width, 1.0 * cell_.height}; }
  [[nodiscard]] Affine pixels_to_cells() const { return Affine::scaling({1.0 / cell_.width, 1.0 / cell_.height}); }
  /// Maps the pixels of an object or image layer to those of our grid.
  [[nodiscard]] Affine layer_to_grid(const TiledLayer& layer) const {
    return Affine::moving(layer.offset - Affine::scaling(cell_spot())({1.0 * extent_.first.x, 1.0 * extent_.first.y}));
  }

  void read_layer(const TiledLayer& layer) {
    const TiledNode& node = *layer.node;
    if (layer.is_drawn && (node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1)) {
      findings_.note(fmt::format("the {} has parallax, but moves with the ground", node.title()));
    }
    if (layer.is_drawn && !node.text("mode").empty() && node.text("mode") != "normal") {
      findings_.problem(fmt::format("the {} is drawn normally, not in the blend mode {}", node.title(),
                                    quoted_text(node.text("mode"))));
    }
    if (layer.is_drawn && layer.meaning.is_above) {
      findings_.note(fmt::format("the {} is drawn above the players", node.title()));
    }
    if (node.text("type") == "tilelayer") read_tiles(layer);
    if (node.text("type") == "objectgroup") read_objects(layer);
    if (node.text("type") == "imagelayer" && layer.is_drawn && has_image(node)) read_image(layer);
  }

  /// What marks the cells of a tile or an object, if anything does. `own` is its own meaning.
  TiledFindings::Rule* rule_for(const TiledLayer& layer, const TiledMeaning& own, std::string_view what,
                                bool has_shapes) {
    const LayerMeaning& meaning = layer.meaning;
    const bool is_tile = what == "tile";
    const auto by_layer = [&](Ground ground, Evidence evidence = Evidence::stated) {
      return &findings_.rule("the " + layer.node->title(), ground, evidence);
    };
    const auto by_own = [&] { return &findings_.rule(fmt::format("the {} {}", what, own.rule), *own.ground); };
    if (own.ground == Ground::water) return by_own();
    if (meaning.is_collision || meaning.is_solid) return by_layer(meaning.is_water ? Ground::water : Ground::wall);
    if (own.ground) return own.ground == Ground::wall ? by_own() : nullptr;
    if (has_shapes) return &findings_.rule("tiles' collision shapes", Ground::wall);
    if (meaning.is_water) return by_layer(Ground::water, is_tile ? Evidence::water_layer : Evidence::stated);
    return meaning.is_walls ? by_layer(Ground::wall, is_tile ? Evidence::wall_layer : Evidence::stated) : nullptr;
  }

  TileStamp cut_tile(const TiledTile& tile, const Affine& place, const Brush& brush) {
    has_own_art_ = has_own_art_ || !tile.tileset->is_placeholder();
    return painter_.cut(tile.tileset->picture(tile.id), place, brush);
  }

  TileUse use_of(const TiledLayer& layer, std::uint32_t gid) {
    const TiledTile& tile = tilesets_.tile(map_, gid);
    const Position middle = pixels_to_cells()(layer.offset) + Position{0.5, 0.5};
    TileUse use{.marked = {{floor_to_int(middle.x), floor_to_int(middle.y)}}};
    use.thing = wanted(tile.meaning.thing, &tile);
    if (use.thing) {
      use.thing = turned_by(*use.thing, flips_of(gid));
      return use;
    }
    use.marker = is_complete(tile.meaning.marker) ? tile.meaning.marker : layer.meaning.marker;
    if (!is_complete(use.marker)) use.marker.reset();
    if (use.marker && !is_scenery_too(*use.marker)) return use;
    if (!use.marker) use.rule = rule_for(layer, tile.meaning, "tile", !tile.collision_shapes.empty());
    const bool by_shapes = use.rule != nullptr && !tile.collision_shapes.empty() && !layer.meaning.is_collision;
    if (!layer.is_drawn && !by_shapes) return use;

    const Position size = tile.tileset->size_on_layer(tile.id, cell_);
    const Affine place = tile.tileset->placement(tile.id, gid, size)
                             .then(Affine::moving(layer.offset + Position{0, cell_.height - size.y}));
    if (layer.is_drawn) use.stamp = cut_tile(tile, place, layer.brush);
    if (by_shapes && (size.x > cell_.width || size.y > cell_.height)) {
      // A tile that spans cells blocks those that its shapes do. They are traced far from any edge.
      constexpr Cell centre{max_map_side / 2, max_map_side / 2};
      const Affine to_cells = place.then(pixels_to_cells()).then(Affine::moving({centre.x, centre.y}));
      use.marked.clear();
      for (const auto& [shape, in_tile] : tile.collision_shapes) {
        for_each_covered_run(shape, in_tile.then(to_cells), centre + centre, budget_, [&](Cell first, int length) {
          budget_.spend(WorkBudget::cut_part, length);
          for (int x = 0; x < length; ++x) use.marked.push_back(first + Cell{x, 0} - centre);
        });
      }
    }
    return use;
  }

  /// Works out each different tile of a layer, pays for all that span cells, and turns each gid into the number of its
  /// use. The first use is that of no tile.
  std::vector<TileUse> number_uses(const TiledLayer& layer, std::vector<std::uint32_t>& gids) {
    std::vector<TileUse> uses(1);
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (std::uint32_t& gid : gids) {
      if ((gid & gid_number_bits) == 0) {
        gid = 0;
        continue;
      }
      const auto [known, is_new] = numbers.try_emplace(gid, static_cast<std::uint32_t>(uses.size()));
      if (is_new) uses.push_back(use_of(layer, gid));
      const TileUse& use = uses[gid = known->second];
      budget_.spend(WorkBudget::stamped_part,
                    std::max({std::ssize(use.stamp.parts), std::ssize(use.marked), std::ptrdiff_t{1}}) - 1);
    }
    return uses;
  }

  void read_tiles(TiledLayer layer) {
    std::vector<std::uint32_t> tiles = gids_of(*layer.node, extent_);
    if (tiles.empty()) return;
    if (floors_.leave_blocking_to_tiles(layer, tiles)) {
      findings_.note(fmt::format("the {} is a floor, so its tiles say which of them block", layer.node->title()));
    }
    const std::vector<TileUse> uses = number_uses(layer, tiles);
    const std::string source = "the tiles on the " + layer.node->title();
    const bool covers_water = layer.is_drawn && !layer.meaning.is_water && !layer.meaning.is_above;
    const bool leftwards = map_.text("renderorder").starts_with("left");
    const bool upwards = map_.text("renderorder").ends_with("up");
    for (int row = 0; row < extent_.height; ++row) {
      for (int column = 0; column < extent_.width; ++column) {
        const Cell cell{leftwards ? extent_.width - 1 - column : column, upwards ? extent_.height - 1 - row : row};
        const TileUse& use = uses[tiles[findings_.grid().index(cell)]];
        painter_.put(use.stamp, cell);
        for (const Cell offset : use.marked) {
          if (use.marker) findings_.add_marker(*use.marker, cell + offset, source);
          if (use.thing) findings_.add_thing(*use.thing, cell + offset);
          if (use.rule != nullptr) findings_.mark(cell + offset, 1, *use.rule);
          if (covers_water && !use.marker) findings_.cover(cell + offset);
        }
      }
    }
  }

  [[nodiscard]] MarkerArea area_of(const TiledShape& shape, const Affine& to_cells, Cell centre) {
    if (!shape.filled) return {};
    budget_.spend(WorkBudget::placed_corner, std::ssize(shape.corners));
    return [=, size = Cell{extent_.width, extent_.height}, budget = area_budget_](const auto& fits) {
      return nearest_covered_cell(shape, to_cells, size, centre, *budget, fits);
    };
  }

  static Cell middle_cell(const TiledShape& shape, const Affine& to_cells) {
    const auto [low, high] = box_around(shape.corners);
    const Position middle = to_cells((low + high) * 0.5) + Position{1e-6, 1e-6};
    return {floor_to_int(middle.x), floor_to_int(middle.y)};
  }

  /// An object that is no larger than a cell is one thing, wherever it lies. A larger one fills its cells.
  void lay_thing(const TiledThing& thing, const TiledShape& shape, const Affine& to_cells) {
    const auto [low, high] = box_around(shape.corners);
    const Position size = to_cells(high) - to_cells(low);
    if (std::max(std::abs(size.x), std::abs(size.y)) < 1.5)
      return findings_.add_thing(thing, middle_cell(shape, to_cells));
    for_each_covered_run(shape, to_cells, {extent_.width, extent_.height}, budget_, [&](Cell first, int length) {
      budget_.spend(WorkBudget::stamped_part, length);
      for (int x = 0; x < length; ++x) findings_.add_thing(thing, first + Cell{x, 0});
    });
  }

  void read_objects(const TiledLayer& layer) {
    const bool from_top = layer.node->text("draworder") != "index";
    std::multimap<double, const TiledNode*> in_order;
    for (const TiledNode& object : layer.node->all("objects"))
      in_order.emplace(from_top ? object.number("y") : 0, &object);
    for (const auto& [y, written] : in_order) {
      TiledNode object = *written;
      const TiledNode* numbered_in = &map_;
      if (!object.text("template").empty()) {
        const TiledNode& document = files_.linked(object, "template", "template");
        if (object.text("gid").empty()) numbered_in = &document;
        object.base = document.first("object");
        if (object.base == nullptr) document.refuse("it has no object");
        for (const auto& field : object.base->fields)
          budget_.spend(WorkBudget::byte_of_a_template, 16 + std::ssize(field.second));
      }
      blaming(object, [&] { read_object(layer, object, *numbered_in); });
    }
  }

  void read_object(const TiledLayer& layer, const TiledNode& object, const TiledNode& numbered_in) {
    const std::uint32_t gid = object.text("gid").empty() ? 0 : parse_gid(object.text("gid"), object);
    const TiledTile* tile = (gid & gid_number_bits) == 0 ? nullptr : &tilesets_.tile(numbered_in, gid);
    TiledMeaning meaning = meaning_of(object);
    std::optional<TiledThing> thing = meaning.thing;
    if (!thing && !meaning.marker && tile != nullptr && tile->meaning.thing)
      thing = with_details(turned_by(*tile->meaning.thing, flips_of(gid).then(placement_of(object))), object);
    TiledShape shape = shape_of(object);
    Affine place = placement_of(object).then(layer_to_grid(layer));
    if (tile != nullptr) {
      const auto [width, height] = tile->tileset->size_of(tile->id);
      const Position own{1.0 * width, 1.0 * height};
      Position size{object.number("width"), object.number("height")};
      size = {size.x == 0 ? own.x : size.x, size.y == 0 ? own.y : size.y};
      const Position corner = Affine::scaling(size)(tile->tileset->object_anchor()) * -1;
      shape = TiledShape::box(own);
      place = tile->tileset->placement(tile->id, gid, size).then(Affine::moving(corner)).then(place);
      if (!meaning.ground && !meaning.marker) meaning = tile->meaning;
    }
    const Affine to_cells = place.then(pixels_to_cells());
    if (wanted(thing, tile)) return lay_thing(*thing, shape, to_cells);

    std::optional<Marker> marker =
        meaning.marker || meaning.ground > Ground::grass ? meaning.marker : layer.meaning.marker;
    if (marker) marker = with_details(*marker, object);
    if (is_complete(marker)) {
      const Cell centre = middle_cell(shape, to_cells);
      findings_.add_marker(*marker, centre, "the objects on the " + layer.node->title(),
                           marker->kind == MarkerKind::hint ? MarkerArea() : area_of(shape, to_cells, centre));
      if (!is_scenery_too(*marker)) return;
    } else if (marker && marker->kind == MarkerKind::flag) {
      findings_.note(fmt::format("the {} is no side's flag: name it \"blue flag\" or \"red flag\"", object.title()));
    }

    const bool has_shapes = tile != nullptr && !tile->collision_shapes.empty();
    if (TiledFindings::Rule* rule = is_complete(marker) ? nullptr : rule_for(layer, meaning, "object", has_shapes)) {
      const auto mark = [&](const TiledShape& part, const Affine& to_grid) {
        for_each_covered_run(part, to_grid, {extent_.width, extent_.height}, budget_,
                             [&](Cell first, int length) { findings_.mark(first, length, *rule); });
      };
      if (!has_shapes) mark(shape, to_cells);
      for (std::size_t i = 0; has_shapes && i < tile->collision_shapes.size(); ++i) {
        mark(tile->collision_shapes[i].first, tile->collision_shapes[i].second.then(to_cells));
      }
    }
    if (tile != nullptr && layer.is_drawn && object.flag("visible", true)) {
      Brush brush = layer.brush;
      brush.opacity *= object.number("opacity", 1);
      painter_.put(cut_tile(*tile, place, brush), {});
    }
  }

  void read_image(const TiledLayer& layer) {
    has_own_art_ = true;
    image_layers_.paint(layer, files_.image(*layer.node), layer_to_grid(layer).shift,
                        {extent_.width * cell_.width, extent_.height * cell_.height});
  }

  const TiledNode& map_;
  TiledFiles& files_;
  PixelSize cell_;
  std::vector<TiledLayer> layers_;
  TiledExtent extent_;
  Tilesets tilesets_;
  WorkBudget budget_;
  /// Areas are searched after the import, so they share a budget of their own.
  std::shared_ptr<WorkBudget> area_budget_ = std::make_shared<WorkBudget>();
  FloorLayers floors_;
  TiledFindings findings_;
  ArtPainter painter_;
  ImageLayers image_layers_{painter_, budget_};
  bool has_theme_ = theme_named(map_.text(".theme")).has_value();
  bool has_own_art_ = false;
};

}  // namespace

MapDraft read_tiled(const std::filesystem::path& path, const MapFileReader& read, const MapFileFinder& find) {
  TiledFiles files(read, find);
  const TiledNode& map = files.map(path);
  const std::string_view orientation = map.text("orientation");
  if (orientation.empty()) map.refuse("this file is not a Tiled map: it has no orientation");
  if (orientation != "orthogonal") {
    map.refuse(fmt::format("it is {}, and only an orthogonal map can be played", quoted_text(orientation)));
  }
  return TiledImporter(map, files).run();
}

}  // namespace gridfire
