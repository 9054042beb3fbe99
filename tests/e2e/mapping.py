"""Small maps for tests, and the geometry that restep makes of one."""

import json
from pathlib import Path

import yaml
from conftest import Program, write

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_HEX = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def sheet(tiles="", attributes='firstgid="1"', size=(16, 16)):
    return (f'<tileset {attributes} name="sheet" tilewidth="{size[0]}" tileheight="{size[1]}">'
            f'<image source="sheet.png" width="128" height="128"/>{tiles}</tileset>')


def properties(**values):
    return "<properties>" + "".join(f'<property name="{key}" value="{value}"/>'
                                    for key, value in values.items()) + "</properties>"


def layer(rows, name="Ground", attributes="", inside=""):
    cells = ",\n".join(",".join(map(str, row)) for row in rows)
    return (f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {attributes}>'
            f'{inside}<data encoding="csv">{cells}</data></layer>')


def objects(*items, name="Ground", attributes=""):
    return f'<objectgroup name="{name}" {attributes}>' + "".join(items) + "</objectgroup>"


def tmx(*parts, name="map.tmx", tileset=sheet(), attributes='width="4" height="3"', cell=16):
    """Writes a map whose tileset is on line 3, and whose parts start on line 4."""
    return write(name, "\n".join([
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map {attributes} tilewidth="{cell}" tileheight="{cell}">', tileset, *parts, "</map>"]))


def tmj(*layers, name="map.tmj", **keys):
    tileset = {"firstgid": 1, "name": "sheet", "image": "sheet.png", "imagewidth": 128,
               "imageheight": 128, "tilewidth": 16, "tileheight": 16}
    return write(name, json.dumps({"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
                                   "tilesets": [tileset], "layers": layers, **keys}, indent=1))


def scene(path, select=None, **keys):
    """A scene with no bodies, in which all of the layer Ground is solid, unless told otherwise."""
    select = {"solid": [{"layer": "Ground"}]} if select is None else select
    keys = {"map": str(path), "select": select, "bodies": [], **keys}
    Path("scene.yaml").write_text(json.dumps(keys, ensure_ascii=False), encoding="utf-8")
    return "scene.yaml"


def exported(*arguments):
    return yaml.load(Program("restep")("export", *arguments).stdout, yaml.CSafeLoader)


def shapes(path, select=None):
    return exported(scene(path, select)).get("shapes", [])


def tiles_of(level):
    """From the top-left of each filled cell of an exported scene's grids to its letter."""
    found = {}
    for grid in level.get("grids", []) + ([level] if "tiles" in level else []):
        left, top = grid.get("at", (0, 0))
        side = grid.get("tile_size", 16)
        for row, letters in enumerate(grid["tiles"].splitlines()):
            found.update({(left + column * side, top + row * side): letter
                          for column, letter in enumerate(letters) if letter != "."})
    return found


def tiles(path, select=None, **keys):
    return tiles_of(exported(scene(path, select, **keys)))


def refusal(*arguments):
    return Program("restep")("run", *arguments, status=2).stderr
