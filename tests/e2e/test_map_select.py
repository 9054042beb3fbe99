"""What `select` picks, where bodies go, what is guessed, and what `init` writes."""

import json
import re
from pathlib import Path

import pytest
import yaml
from conftest import ROOT, module, write
from mapping import (exported, layer, objects, properties, refusal, scene, shapes, sheet, tiles,
                     tiles_of, tmx)

KINDS = sheet(f'<tile id="0" type="rock">{properties(hard="true", depth="2.0")}</tile>'
              f'<tile id="1">{properties(hard="false")}</tile>'
              '<tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile>')
FLOOR = layer([[0] * 8] * 3 + [[1] * 8])


def box(attributes, inside="", x=0, y=0, width=8, height=4):
    return (f'<object {attributes} x="{x}" y="{y}" width="{width}" height="{height}">{inside}'
            "</object>")


def point(attributes, x, y, inside=""):
    return f'<object {attributes} x="{x}" y="{y}">{inside}<point/></object>'


def three_layers():
    return tmx(layer([[1, 2, 3, 4]]), '<group name="Extras" class="loose">',
               layer([[0, 0, 0, 0, 2, 4]], "Ledges", inside=properties(hard="true")), "</group>",
               tileset=KINDS)


@pytest.mark.parametrize("matcher, columns", [
    ({"layer": "ground"}, [0, 1, 2, 3]), ({"layer": "Extras"}, [4, 5]),
    ({"class": "rock"}, [0]), ({"class": ["rock", "loose"]}, [0, 4, 5]),
    ({"property": "hard"}, [0, 5]), ({"property": "hard=false"}, [1, 4]),
    ({"property": "depth=2"}, [0]), ({"tile": [1, 2]}, [1, 2, 4]), ({"shaped": True}, [2]),
    ({"layer": "Ledges", "tile": 3}, [5]), ({"shaped": False, "not": {"tile": 3}}, [0, 1, 4]),
    ({"not": [{"layer": "Ledges"}, {"class": "rock"}]}, [1, 2, 3]),
    ({"name": "nothing", "optional": True}, [])])
def test_all_keys_of_a_matcher_must_hold(matcher, columns):
    assert sorted(x // 16 for x, _ in tiles(three_layers(), {"solid": [matcher]})) == columns


@pytest.mark.parametrize("select, message", [
    ("solid: [{layer: Grund}]", "this matches nothing; mend it, or add `optional: true`. The map "
     "has:\n  layer Ground: 4 tiles, 1 shaped; class: rock; property: hard, depth\n  layer Ledges"),
    ("solid: [{layr: Ground}]", "did you mean 'layer'"), ("oneway: []", "did you mean 'one_way'"),
    ("solid: [{layer: Ground, class: }]", "class has no value"),
    ("solid: [{optional: true}]", "needs something to test"),
    ("solid: [Ground]", "a matcher is a map"), ("solid: [{tile: x}]", "tile"),
    ("hazard: [{tile: 1, size: 0}]", "size must be above 0")])
def test_a_wrong_matcher_is_an_error_with_its_line(select, message):
    error = refusal(write("s.yaml", f"map: {three_layers()}\nselect:\n  {select}\n"))
    assert "s.yaml:3: " in error and message in error


def test_one_way_wins_over_solid_for_one_thing_but_opens_no_other_layer():
    path = tmx(layer([[1, 2, 1, 0]]), layer([[0, 0, 2, 2]], "Ledges"))
    assert tiles(path, {"solid": {"layer": "Ground"}, "one_way": {"tile": 1}}) == {
        (0, 0): "#", (16, 0): "-", (32, 0): "#", (48, 0): "-"}


def test_a_hazard_can_be_solid_too_and_each_pickup_is_its_own():
    path = tmx(layer([[1, 1, 2, 2]]))
    select = {"solid": {"tile": 0}, "hazard": {"tile": 0}, "pickup": {"tile": 1}}
    assert tiles(path, select) == {(0, 0): "#", (16, 0): "#"}
    assert shapes(path, select) == [{"rect": [0, 0, 32, 16], "kind": "hazard"},
                                    {"rect": [32, 0, 16, 16], "kind": "pickup"},
                                    {"rect": [48, 0, 16, 16], "kind": "pickup"}]


def test_a_zone_has_its_tag_and_the_properties_of_what_it_was_made_from():
    path = tmx(objects(box('name="pad"', properties(power=3))))
    assert shapes(path, {"zones": {"bounce": {"name": "pad"}, "loud": {"name": "pad"}}}) == [
        {"rect": [0, 0, 8, 4], "kind": "zone", "name": tag, "properties": {"power": "3"}}
        for tag in ("bounce", "loud")]


def test_a_point_is_geometry_only_with_a_size():
    path = tmx(objects(point("", 20, 30)))
    assert shapes(path, {"goal": {"layer": "Ground", "size": [4, 10]}}) == [
        {"rect": [18, 25, 4, 10], "kind": "goal"}]
    assert "only points; give them an extent" in refusal(scene(path))


@pytest.mark.parametrize("path, route", [
    ("30,40 50.5,40", [[30, 40], [50.5, 40]]), (2, [[70, 80]]), (3, [[10, 0], [15, 0]]),
    (4, [[10, 0], [15, 0], [10, 20]])])
def test_a_platform_follows_text_an_object_or_the_shape_of_a_line(path, route):
    lift = box('type="Lift"', properties(path=path, speed=25), 10, 20)
    lines = (f'<object id="{number}" x="300" y="300"><{form} points="1,1 1,-19 6,-19"/></object>'
             for number, form in ((3, "polyline"), (4, "polygon")))
    made, = shapes(tmx(objects(lift, point('id="2"', 70, 80), *lines)),
                   {"platform": {"class": "Lift"}})
    assert (made.get("kind"), made["path"], made["speed"]) == (None, route, 25)


@pytest.mark.parametrize("values, message", [
    ({"speed": 1}, "a platform needs a `path`"), ({"path": "1,1"}, "a platform needs a `speed`"),
    ({"path": 9, "speed": 1}, "its path is object 9, which the map does not have"),
    ({"path": "up", "speed": 1}, "its path must be an object, or points")])
def test_a_platform_that_lacks_its_way_is_an_error(values, message):
    path = tmx(objects(box('id="5"', properties(**values))))
    assert f"map.tmx:4: layer 'Ground', object 5: {message}" in refusal(
        scene(path, {"platform": {"layer": "Ground"}}))


def places(level):
    return [(body["kind"], *body["at"], body.get("player")) for body in level["bodies"]]


def test_from_puts_feet_at_the_bottom_centre_of_each_match_in_order():
    path = tmx(objects(box('type="m"', x=100, y=50), point('type="m"', 7, 9)), layer([[0, 1]], "M"))
    bodies = [{"kind": "goblin", "size": [4, 6], "from": matcher}
              for matcher in ({"class": "m"}, {"layer": "M"}, {"class": "x", "optional": True})]
    assert places(exported(scene(path, {}, bodies=bodies))) == [
        ("goblin", 102, 48, None), ("goblin", 5, 3, None), ("goblin", 22, 10, None)]


@pytest.mark.parametrize("role, x, y, at", [
    ("solid", 40, 20, (34, 6)), ("solid", 40, 48, (34, 34)), ("solid", 40, 60.5, (34, 34)),
    ("one_way", 40, 50, (34, 34)), ("solid", 98, 40, (88, 26))])
def test_a_spawn_that_is_sunk_in_a_floor_or_a_wall_is_put_against_it(role, x, y, at):
    path = tmx(FLOOR, objects(box("", x=100, y=-99, height=200)),
               objects(point('name="Spawn Point"', x, y), name="Things"))
    made = exported(write("s.yaml", f"map: {path}\nselect: {{{role}: [{{layer: Ground}}]}}"))
    assert places(made) == [("walker", *at, 0)]


def test_the_spawn_is_the_players_and_not_an_enemys():
    things = objects(point('type="EnemySpawn"', 20, 9), point('name="start"', 40, 9),
                     point('name="mainPlayer"', 60, 9), name="Things")
    assert places(exported(tmx(FLOOR, things))) == [("walker", 54, -5, 0)]


def test_without_a_spawn_the_walker_stands_on_a_safe_floor(restep):
    path = tmx(FLOOR, objects(box('type="hazard"', y=44, width=40)))
    done = restep("run", path, "--ticks", 30, "--json")
    assert "marks no spawn, so the walker starts at 42, 34" in done.stderr
    assert [json.loads(done.stdout)["bodies"][0][key] for key in "xy"] == [42, 34]


def test_resteps_own_classes_hold_on_objects_tiles_and_layers_whatever_the_names_say():
    way = properties(path="0,0", speed=5)
    things = objects(box('type="solid" name="lava"'), box('type="one_way"'), box('type="goal"'),
                     point('type="pickup"', 8, 8), box('type="platform"', way, y=9),
                     box('type="hazard"', way, y=9), box('type="platform"'), box(""),
                     name="Collision")
    path = tmx(things, layer([[1, 2, 3]], "Coins", 'class="solid"'), layer([[0, 0, 0, 1, 2]]),
               layer([[0, 0], [1, 1]], "Art", 'class="platform"', way),
               tileset=sheet('<tile id="1" type="one_way"/><tile id="2" type="goal"/>'))
    made = exported(path)
    assert tiles_of(made) == {(0, 0): "#", (16, 0): "-", (64, 0): "-"}
    assert [(shape.get("kind", "solid"), "path" in shape) for shape in made["shapes"]] == [
        ("solid", False), ("one_way", False), ("goal", False), ("pickup", False), ("solid", True),
        ("hazard", True), ("one_way", False), ("goal", False), ("solid", True)]
    assert (made["shapes"][-1]["rect"], made["shapes"][-1]["path"]) == ([0, 16, 32, 16], [[0, 0]])


def test_an_object_whose_class_is_a_kind_is_a_body_and_no_solid():
    def bodies(*items):
        made = exported(tmx(FLOOR, objects(*items, attributes='class="solid"'),
                            tileset=sheet('<tile id="0" type="solid"/>')))
        assert "shapes" not in made
        return [(kind, player) for kind, _, _, player in places(made)]

    goblin, marble = box('type="Goblin"', x=20), box('type="marble"', x=50)
    assert bodies(goblin, marble) == [("goblin", None), ("marble", 0)]
    assert bodies(goblin) == [("walker", 0), ("goblin", None)]
    assert bodies(marble, box('type="bat"', properties(player=1))) == [("marble", None), ("bat", 1)]
    assert "its `player` must be from 0 to 7, not '8'" in refusal(
        tmx(objects(box('type="bat"', properties(player=8)))))


def test_a_modules_kind_is_a_class_too(restep):
    path = tmx(FLOOR, objects(box('type="rocket"', properties(player=0)), name="Things"))
    state = restep.json("run", path, "--game", module("gadgets"))
    assert [body["kind"] for body in state["bodies"]] == ["rocket"]


def test_the_example_map_of_the_manual_runs_with_no_select(restep):
    manual = (ROOT / "docs" / "maps.md").read_text(encoding="utf-8")
    path = write("a.tmj", re.search("```json(.*?)```", manual, re.S)[1])
    state = restep.json("run", path, "--ticks", 60)
    assert (state["bodies"][0]["y"], state["platforms"][0]["y"]) == (162, 84)


HARD = sheet(f'<tile id="0">{properties(collides="true")}</tile>'
             f'<tile id="1">{properties(collides="false", isSpike="true")}</tile>')


@pytest.mark.parametrize("parts, tileset, guess", [
    ([layer([[1]], "Sky")], sheet(), "{solid: [{layer: Sky}]}"),
    ([layer([[1]], "Sky"), layer([[1]], "Walls"), layer([[1]], "Wall shadows"),
      layer([[1]], "OneWayPlatforms")], sheet(),
     "{solid: [{layer: Walls}], one_way: [{layer: OneWayPlatforms}]}"),
    ([layer([[1]], "Ground"), objects(box(""), box('name="Player"', y=-20), name="Collision")],
     sheet(), "{solid: [{layer: Collision, not: {name: Player}}]}"),
    ([layer([[1]], "Background"), layer([[1, 2]], "A")], HARD,
     "{solid: [{layer: A, property: collides}], hazard: [{property: isSpike}]}"),
    ([layer([[3]], "A"), layer([[2]], "B")], KINDS, "{solid: [{layer: A, shaped: true}]}"),
    ([objects(box('type="Wall"'), point('name="coin1"', 0, 0), box('name="Skill"'), name="A")], "",
     "{solid: [{class: Wall}], pickup: [{name: coin1, size: [16, 16]}]}"),
    ([], "", "{}")])
def test_a_bare_map_prints_the_guess_that_init_writes(restep, parts, tileset, guess):
    path = tmx(*parts, tileset=tileset)
    assert f"map.tmx: guessed select: {guess}\n" in restep("run", path).stderr
    made = write("made.yaml", restep("init", path).stdout)
    assert yaml.safe_load(made.read_text())["select"] == yaml.safe_load(guess)
    assert exported(made) == exported(path)


def test_without_a_fair_guess_the_error_shows_the_map_and_a_scene_that_works(restep):
    path = tmx(layer([[1]], "One"), layer([[2, 2]], "Two"), tileset=KINDS)
    error = refusal(path)
    assert "layer One: 1 tile; class: rock; property: hard, depth" in error
    assert restep("init", path, status=2).stderr == error
    assert [each["count"] for each in restep.json("info", path)["layers"]] == [1, 2]
    advice = re.search("such as:\n(.*)The map has", error, re.S)[1]
    assert restep.json("info", write("s.yaml", advice))["tiles"] == 2


def test_a_long_survey_is_cut_in_an_error_and_whole_from_init(restep):
    path = tmx(*(layer([[1]], f"Part {number}") for number in range(99)))
    assert refusal(path).endswith("1 tile\n  and more, which `restep init` lists\n")
    assert "Part 98" in restep("init", path, status=2).stderr


@pytest.mark.parametrize("cell, scale", [(8, 0.5), (16, 1), (128, 8)])
def test_scale_is_guessed_from_the_grid_unless_there_is_a_scene(restep, cell, scale):
    path = tmx(FLOOR, cell=cell, tileset=sheet(size=(cell, cell)))
    assert yaml.safe_load(restep("init", path).stdout)["scale"] == scale
    assert restep.json("run", path)["bodies"][0]["h"] == 14 * scale
    assert restep.json("run", write("s.yaml", f"map: {path}"))["bodies"][0]["h"] == 14


def test_init_names_the_map_from_the_scenes_folder_and_replaces_nothing(restep):
    path = tmx(FLOOR, name="art/my maps/a: b.tmx")
    Path("art/mine").mkdir()
    restep("init", path, "-o", "art/mine/a.yaml")
    written = Path("art/mine/a.yaml").read_text()
    assert yaml.safe_load(written)["map"] == "../my maps/a: b.tmx"
    assert restep.json("info", "art/mine/a.yaml")["tiles"] == 8
    assert "exists already" in restep("init", tmx(FLOOR), "-o", "art/mine/a.yaml", status=2).stderr
    assert Path("art/mine/a.yaml").read_text() == written


def test_names_from_the_map_stay_text_in_what_init_writes(restep):
    name = 'Ground}]&#10;rate: 10 #&quot;é&#x2028;&#x85;'
    made = write("s.yaml", restep("init", tmx(layer([[1]], name))).stdout)
    assert yaml.safe_load(made.read_text(encoding="utf-8")) == {
        "map": "map.tmx", "scale": 1,
        "select": {"solid": [{"layer": 'Ground}]\nrate: 10 #"é\u2028\x85'}]}}
    assert restep.json("info", made)["tiles"] == 1


def test_a_layer_marked_solid_counts_beside_the_class_solid():
    path = tmx(layer([[1, 1, 0, 0]], name="Marked", inside=properties(solid="true")),
               layer([[0, 0, 0, 1]], name="Ground"),
               objects('<object type="solid" x="0" y="32" width="16" height="16"/>'))
    assert exported(path)["tiles"].strip().rstrip(".") == "##"
