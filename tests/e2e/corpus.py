"""The platformer levels of ../shared/levels, each as a scene.

A 12 x 14 box whose top-left is at `start` falls onto the surface at y = `floor`.
"""

import json
from pathlib import Path
from typing import NamedTuple

LEVELS = Path(__file__).resolve().parents[3] / "shared" / "levels"


class Level(NamedTuple):
    map: str
    select: dict
    start: tuple
    floor: int
    scale: float = 1
    level: str = None


def _ldtk(level, start, floor):
    select = {"solid": [{"layer": "Collisions", "value": [1, 3]}]}
    return Level("ldtk/Typical_2D_platformer_example.ldtk", select, start, floor, level=level)


_PLATFORMS = {"solid": [{"layer": "Platforms"}]}
_BACKGROUND = {"solid": [{"layer": "background"}]}

PLATFORMERS = {
    "sticker-knight": Level("sticker-knight/map/sandbox.tmx",
                            {"solid": [{"property": "bodyType=static"}]}, (103, 960), 991, 5),
    "arcade-ladders": Level("arcade/tiled_maps/map_with_ladders.json", _PLATFORMS,
                            (250, 1900), 2048, 8),
    "arcade-level-1": Level("arcade/tiled_maps/level_1.json", _PLATFORMS, (250, 2300), 2432, 8),
    "ldtk-typical": _ldtk("Your_typical_2D_platformer", (178, 190), 208),
    "ldtk-top": _ldtk("Top", (322, 206), 224),
    "ldtk-bottom": _ldtk("Bottom", (210, 158), 176),
    "ldtk-level-3": _ldtk("World_Level_3", (146, 62), 80),
    "phaser-5": Level("phaser-tilemap-posts/post-5/assets/tilemaps/level.json",
                      {"solid": [{"layer": ["Ground", "Lava"], "property": "collides"}]},
                      (94, 243), 384, 4),
    "phaser-2": Level("phaser-tilemap-posts/post-2/assets/tilemaps/platformer.tmx",
                      {"solid": [{"layer": "Ground", "property": "collides"}]}, (154, 185), 224, 2),
    "tiny-tmx": Level("tiny-platformer/level.tmx", _BACKGROUND, (106, 490), 896, 2),
    "tiny-json": Level("tiny-platformer/level.json", _BACKGROUND, (106, 490), 896, 2),
    "bevy": Level("bevy-ecs-tiled/demo_platformer/demo.tmx",
                  {"solid": [{"layer": "Terrain", "shaped": True}]}, (-629, 421), 512, 8),
    "melonjs": Level("melonjs/map/map1.tmx",
                     {"solid": [{"layer": "Collision"}], "one_way": [{"class": "platform"}]},
                     (262, 950), 980, 2.1875),
    "jelly-jumper": Level("jelly-jumper/tilemaps/level1.tmx",
                          {"solid": [{"property": "Solid"}],
                           "one_way": [{"property": "oneway"}],
                           "hazard": [{"property": "spike"}],
                           "platform": [{"class": "MovingPlatform"}]}, (58, 424), 448),
}


def write_scene(name, path=None, body=None, **keys):
    """Writes a level as a scene, and returns its path.

    Its one body is player 0's walker at `start`, changed by `body`; `keys` are further scene keys.
    """
    level = PLATFORMERS[name]
    walker = {"kind": "walker", "player": 0, "at": level.start, "size": [12, 14], **(body or {})}
    scene = {"map": str(LEVELS / level.map), "level": level.level, "select": level.select,
             "scale": level.scale,
             "bodies": [{key: value for key, value in walker.items() if value is not None}], **keys}
    path = Path(path or f"{name}.yaml")
    path.write_text(json.dumps(scene, ensure_ascii=False), encoding="utf-8")
    return path
