"""Maps from public projects, against their known counts and floors."""

import csv
import json
from collections import defaultdict

import pytest
from conftest import LEVELS, needs_levels, plain_only
from corpus import PLATFORMERS, write_scene
from mapping import exported, tiles_of

pytestmark = needs_levels
each_platformer = pytest.mark.parametrize("name", PLATFORMERS)


def bare(name):
    level = PLATFORMERS[name]
    return [LEVELS / level.map] + (["--level", level.level] if level.level else [])


def expected_layers():
    maps = defaultdict(list)
    with open(LEVELS / "expected.tsv", encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            layer = {"name": row["layer"], "kind": row["kind"], "count": int(row["count"])}
            maps[row["path"], row["level"], row["orientation"]].append(layer)
    return maps


def test_info_gives_every_layer_of_an_orthogonal_map_and_names_other_orientations(restep):
    maps = expected_layers()
    assert len(maps) > 40
    for (path, level, orientation), layers in maps.items():
        arguments = [LEVELS / path] + (["--level", level] if level != "-" else [])
        if orientation == "orthogonal":
            assert restep.json("info", *arguments)["layers"] == layers, (path, level)
        else:
            assert f"the map is {orientation}" in restep("info", *arguments, status=2).stderr


@each_platformer
def test_a_box_dropped_at_the_start_rests_on_the_floor(restep, name):
    body = restep.json("run", write_scene(name), "--ticks", 120)["bodies"][0]
    level = PLATFORMERS[name]
    assert (body["x"], body["y"] + 14, body["grounded"]) == (level.start[0], level.floor, True)


@each_platformer
def test_the_guess_has_that_floor_too(restep, name):
    scene = write_scene(name, select=None)
    done = restep("run", scene, "--ticks", 120, "--json")
    assert "guessed select: {solid: [" in done.stderr
    assert json.loads(done.stdout)["bodies"][0]["y"] + 14 == PLATFORMERS[name].floor


@each_platformer
def test_the_scene_from_init_runs_as_the_bare_map_does_and_its_walker_stands(restep, name):
    restep("init", *bare(name), "-o", "made.yaml")
    state = restep.json("run", "made.yaml", "--ticks", 200)
    assert state == restep.json("run", *bare(name), "--ticks", 200)
    assert state["bodies"][0]["grounded"]


@plain_only
@each_platformer
def test_ten_minutes_of_a_bot_get_well_away_and_verify(restep, name):
    level = PLATFORMERS[name]
    restep("run", write_scene(name, body={"player": None, "bot": True}), "--ticks", 36000,
           "-o", "bot.rlog")
    assert restep.json("verify", "bot.rlog")["results"][0]["status"] == "ok"
    rows = csv.DictReader(restep("trace", "bot.rlog", "--csv", "--recorded").stdout.splitlines())
    # The smallest level is a closed room whose far wall is six cells from the start.
    assert max(abs(float(row["x"]) - level.start[0]) for row in rows) > 6 * 16 * level.scale


def jelly(restep, at, inputs):
    return restep.trace(write_scene("jelly-jumper", body={"at": at}, inputs=inputs))


def test_a_lift_of_jelly_jumper_carries_a_walker_along_its_path_at_its_speed(restep):
    ticks = jelly(restep, [1800, 306], [240])
    assert [ticks[tick]["bodies"][0]["y"] for tick in (60, 120, 180)] == [281, 256, 231]
    assert min(tick["platforms"][1]["y"] for tick in ticks) == pytest.approx(224, abs=0.25)


def cells_of_jelly_jumper(**select):
    return tiles_of(exported(write_scene("jelly-jumper", select=select, bodies=[])))


def test_the_spikes_of_jelly_jumper_hurt(restep):
    x, y = min(cells_of_jelly_jumper(solid=[{"property": "spike", "layer": "tile_objects"}]))
    ticks = jelly(restep, [x + 2, y - 16], [30])
    events = {event["type"] for tick in ticks for event in tick["events"]}
    assert events & {"hurt", "died"}


def test_the_one_way_tiles_of_jelly_jumper_are_jumped_through_and_stood_on(restep):
    cells = cells_of_jelly_jumper(**PLATFORMERS["jelly-jumper"].select)
    assert list(cells.values()).count("-") >= 169
    x, y = min((x, y) for (x, y), letter in cells.items()
               if letter == "-" and cells.get((x, y + 48)) == "#"
               and not {(x, y + rise) for rise in (-16, 16, 32)} & cells.keys())
    body = jelly(restep, [x + 2, y + 34], [1, "70 jump"])[-1]["bodies"][0]
    assert (body["y"] + 14, body["grounded"]) == (y, True)
