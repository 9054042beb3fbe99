"""Reading scene files, and writing them back."""

import re
from pathlib import Path

import pytest
import yaml
from conftest import ROOT, write

EVERYTHING = r"""
    solver: axis
    rate: 50
    seed: 4000000000
    scale: 1.5
    closed: true
    capacity: 8
    first_tick: 1000
    world: {random: 7}
    tiles: |
      #......#
      ##--####
    tile_size: 20
    grids:
      - {at: [-64.5, 200], tile_size: [8, 4], tiles: "#.#"}
    shapes:
      - {rect: [0, 160, 320, 16]}
      - {polygon: [[64, 160], [128, 96.125], [128, 160]]}
      - {polyline: [[0, 90], [30, 80]], kind: one_way, name: "no"}
      - {rect: [240, 144, 48, 8], path: [[240, 80]], speed: 60}
      - {rect: [200, 100, 8, 60], name: door, off: true}
      - {rect: [0, 0, 9, 9], kind: zone, name: "a: [b", properties: {"<<": "~", "x y": "é\n\e#"}}
    bodies:
      - {kind: walker, player: 0, at: [40, 146], size: [12, 14], velocity: [3.5, 0], health: 9}
      - {kind: marble, player: 1, at: [18, 148], radius: 6}
      - {id: 4, kind: goblin, at: [150, 100], facing: -1, action: fall, buttons: [jump]}
      - {kind: walker, bot: true, at: [170, 100]}
    tuning:
      gravity: 800
      walker: {wall_mode: stop}
      marble.bounciness: 0.5
    buttons: [grapple]
    axes: [stick, lean]
    inputs:
      - 10
      - 30 right jump grapple stick=-40 | left
      - 5 button12 axis0=1 | | | lean=3
      - 15
    commands:
      - {tick: 1020, push: 0, by: [0, -1.25]}
      - {tick: 1005, set: 1, field: vy, to: -200}
      - {tick: 1005, switch: door, to: on}
      - {tick: 1030, despawn: 4}
      - {tick: 1031, spawn: bat, at: [10, 50], size: [6, 6], velocity: [1, 2], player: 3}
    marks: [{tick: 1025, note: "- it's \"here\": #1\n{x} \\ \x85"}]
    expect:
      events: [jumped]
      at: [{tick: 1001, body: 1, w: 12, grounded: true}, {tick: 1000, x: 40, action: stand}]
    sprites: cast list.yaml
    characters: {walker: anna}
    art: {map: ../cave.ldtk, level: Top}
    meta: {tester: "null", level: the cave}
"""

FLOOR = """\
tiles: |
  #......#
  #......#
  ########
bodies:
  - kind: walker
    player: 0
    at: [20, 18]
inputs:
  - 5
  - 20 right jump
"""


def refusal(restep, text):
    return restep("run", write("a.yaml", text), status=2).stderr


def test_every_key_reaches_the_simulation(restep):
    states = restep.trace(write("a.yaml", EVERYTHING))
    assert [states[0]["tick"], states[-1]["tick"]] == [1000, 1060]
    hero, marble, goblin, bot = states[0]["bodies"]
    assert [body["id"] for body in states[0]["bodies"]] == [0, 1, 4, 5]
    assert (hero["x"], hero["y"], hero["vx"], hero["health"]) == (40, 146, 3.5, 9)
    assert (marble["w"], marble["h"], marble["player"]) == (12, 12, 1)
    assert (goblin["facing"], goblin["action"]) == (-1, "fall")
    assert (bot["bot"], bot["w"]) == (True, 18)
    assert states[5]["bodies"][1]["vy"] == -200 + 800 / 50
    assert {"type": "jumped", "body": 0} in states[11]["events"]
    assert [(body["id"], body["kind"]) for body in states[31]["bodies"]] == [
        (0, "walker"), (1, "marble"), (2, "bat"), (5, "walker")]
    restep("verify", "a.yaml")


@pytest.mark.parametrize("start", [0, 1000])
@pytest.mark.parametrize("skip", [0, 32])
def test_an_exported_log_gives_the_same_states(restep, start, skip):
    scene = yaml.safe_load(write("a.yaml", EVERYTHING).read_text().replace("off:", "'off':"))
    for item in scene["commands"] + scene["marks"] + scene["expect"]["at"]:
        item["tick"] += start - 1000
    write("a.yaml", yaml.safe_dump({**scene, "first_tick": start}))
    restep("run", "a.yaml", "-o", "a.rlog")
    restep("export", "a.rlog", "-o", "b.yaml", *(("--from", start + skip) if skip else ()))
    assert restep.trace("b.yaml")[1:] == restep.trace("a.rlog")[skip + 1:]


def test_an_export_keeps_users_text_as_text(restep):
    original = yaml.safe_load(write("a.yaml", EVERYTHING).read_text())
    restep("run", "a.yaml", "-o", "a.rlog")
    restep("export", "a.rlog", "-o", "b.yaml")
    exported = yaml.safe_load(Path("b.yaml").read_text(encoding="utf-8"))
    for key in ("marks", "sprites", "characters", "art", "buttons", "axes", "inputs"):
        assert exported[key] == original[key]
    assert [exported["shapes"][i] for i in (2, 5)] == [original["shapes"][i] for i in (2, 5)]
    assert exported["meta"].items() >= original["meta"].items()
    assert restep.json("info", "b.yaml")["marks"] == original["marks"]


def test_an_export_reads_as_a_scene_is_written(restep):
    restep("run", write("a.yaml", FLOOR), "-o", "a.rlog")
    assert ("tiles: |\n  #......#\n  #......#\n  ########\n"
            "bodies:\n- {kind: walker, at: [20, 18], size: [12, 14], player: 0}\n"
            "inputs:\n- 5\n- 20 right jump\n") in restep("export", "a.rlog").stdout


@pytest.mark.parametrize("saved", [
    b"\xef\xbb\xbf" + FLOOR.encode(),
    FLOOR.replace("\n", "\r\n").encode(),
    FLOOR.encode("utf-16"),
    FLOOR.upper().encode(),
    FLOOR.replace("\n", "  \n").rstrip().encode(),
    ("---\n\n" + FLOOR.replace("bodies", "\n\nbodies") + "shapes:\n---\n").encode(),
], ids=["bom", "crlf", "utf-16", "capitals", "blanks", "markers"])
def test_how_a_file_was_saved_changes_nothing(restep, saved):
    Path("b.yaml").write_bytes(saved)
    assert restep.json("run", "b.yaml") == restep.json("run", write("a.yaml", FLOOR))


@pytest.mark.parametrize("text, words", [
    ("rate: 60\nshapse: []", "a.yaml:2: unknown key 'shapse'; did you mean 'shapes'?"),
    ("rate: 60\n\nRate: 30", "a.yaml:3: repeated key 'Rate'; it is also at line 1"),
    ("bodies:\n- {kind: walker, velocty: [1, 0]}", "a.yaml:2: unknown key 'velocty'; did you"),
    ("bodies: [{kind: wakler}]", "did you mean 'walker'?"),
    ("bodies: [{at: [1, 2], x: 3}]", "x sets `x`, which is already given"),
    ("bodies: [{at: [1,5, 2]}]", "at must be 2 numbers, not 3; decimals take a point"),
    ("bodies: [{radius: 3}]", "a walker is a box"),
    ("bodies: [{kind: marble, size: [8, 9]}]", "a marble is round"),
    ("bodies: [{id: 2}, {id: 2}]", "from 3 to 65535, not '2'"),
    ("bodies: [{from: {class: a}}]", "from needs a `map`"),
    ("tiles: '#'\nbodies:\n- {at: [4, 4]}", "a.yaml:3: body 0 (walker) at 4, 4 starts inside"),
    ("tuning:\n  walker: {run_sped: 1}", "a.yaml:2: unknown tunable 'walker.run_sped'; did you"),
    ("tuning: {rate: 30}", "unknown tunable 'rate'"),
    ("tuning: {walker.health: 1, walker: {health: 2}}", "repeated key 'walker.health'"),
    ("tuning:\n  gravity: 9,8", "a.yaml:2: gravity: '9,8' has a comma"),
    ("rate: 1.5", "'1.5' is not a whole number"),
    ("tiles: |\n  ##\n  #x", "a.yaml:3: column 2 of the tiles is none of"),
    ("tiles: |\n  ##\n\n  ##", "a.yaml:3: tiles has an empty line"),
    ("tiles:\n  #..#\n  ####", "a.yaml:1: tiles is empty; start the rows with `tiles: |`"),
    ("shapes: [{kind: goal}]", "exactly one of `rect`"),
    ("shapes: {rect: [0, 0, 1, 1]}", "shapes must be a list"),
    ("shapes: [{rect: [0, 0, 1, 1], kind: oneway}]", "did you mean 'one_way'?"),
    ("shapes: [{rect: [0, 0, 1, 1], speed: 3}]", "speed needs a `path`"),
    ("inputs:\n- 5\n- 5 rihgt", "a.yaml:3: unknown button 'rihgt'; did you mean 'right'?"),
    ("inputs: [right 5]", "starts with its number of ticks"),
    ("inputs: [5 ||||||||]", "at most 8 players"),
    ("inputs: [99999999999999]", "past the limit"),
    ("axes: [stick]\ninputs: [5 stick]", "needs a value, as in stick=100"),
    ("commands: [{tick: 0, despawn: 0}]", "tick must be a whole number from 1"),
    ("commands: [{tick: 1, push: 0}]", "needs `by`"),
    ("commands: [{tick: 1, switch: 0, to: off}]", "there is no shape 0"),
    ("expect: {findings: [wall_climb]}", "did you mean 'wall-climb'?"),
    ("expect: {findings: }", "`[]` expects none"),
    ("expect: {events: [gaol]}", "did you mean 'goal'?"),
    ("expect: {at: [{tick: 1, body: 0}]}", "expects nothing"),
    ("select: {solid: []}", "select needs a `map`"),
    ("bodies:\n\t- {}", "a.yaml:2: has a tab where YAML needs spaces"),
    ("rate: 60\n---\nrate: 30", "a.yaml:3: a file holds one document"),
    ("shapes: [{", "is not valid YAML"),
    ("# nothing", "is empty"),
    ("- name: anna", "a sprite list"),
    ('meta: {a: "b\\0c"}', "NUL"),
], ids=lambda value: value[:40])
def test_a_mistake_is_refused_with_its_line_and_cause(restep, text, words):
    assert words in refusal(restep, text)


def test_another_encoding_is_refused_with_its_line(restep):
    Path("a.yaml").write_bytes("rate: 60\n# café\n".encode("latin-1"))
    assert "a.yaml:2: is not UTF-8" in restep("run", "a.yaml", status=2).stderr


@pytest.mark.parametrize("text, words", [
    ("shapes: " + "[" * 100_000, "deeper than the limit of 32"),
    ("shapes: &a [*a]", "inside its own anchor"),
    ("a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60)),
     "counting its aliases"),
    ("inputs: [" + "".join(f"&a{i} 1, " for i in range(300)) + "]", "256 anchors"),
    ("".join(f"%TAG !a{i}! b\n" for i in range(5000)) + "--- {}", "256 %TAG lines"),
    ("meta: {" + "".join(f"a{i}: 1, " for i in range(1100)) + "}", "1024 keys"),
    ("tiles: |\n  " + "." * 15000 + "\n" + "  .\n" * 15000, "at most 67108864 cells"),
], ids=["depth", "cycle", "aliases", "anchors", "tags", "keys", "cells"])
def test_past_a_limit_a_file_is_refused(restep, text, words):
    assert words in refusal(restep, text)


def test_an_alias_stands_for_its_value(restep):
    scene = write("a.yaml", "bodies: [{size: &big [30, 40]}, {size: *big}]")
    assert [body["h"] for body in restep.json("run", scene)["bodies"]] == [40, 40]


def test_a_command_after_the_inputs_is_pointed_out(restep):
    scene = write("a.yaml", "inputs: [5]\ncommands: [{tick: 9, despawn: 0}]")
    assert "a.yaml:2: this command comes after `inputs` end" in restep("run", scene).stderr


def test_chunks_add_up_their_places_and_bring_only_geometry(restep):
    write("parts/step.yaml", """
        tiles: "#"
        shapes: [{polygon: [[20, 0], [40, 0], [40, 9]], path: [[20, 50]], speed: 1}]
        bodies: [{kind: bat}]
        tuning: {gravity: 0}
    """)
    write("parts/stair.yaml", "chunks: [{scene: step.yaml}, {scene: step.yaml, at: [100, -8]}]")
    scene = write("a.yaml", r"""
        chunks: [{scene: parts\stair.yaml, at: [300, 50]}]
        bodies: [{at: [302, 0]}, {at: [402, 0]}]
        inputs: [60]
    """)
    last = restep.json("run", scene)
    assert [body["y"] + body["h"] for body in last["bodies"]] == [50, 42]
    assert [(platform["x"], platform["y"]) for platform in last["platforms"]] == [(320, 51),
                                                                                  (420, 43)]


def test_a_loop_of_chunks_is_refused(restep):
    write("b.yaml", "\n\nchunks: [{scene: ./a.yaml}]")
    assert "loop" in refusal(restep, "chunks: [{scene: b.yaml}]")


def test_chunks_nest_16_deep_and_each_file_is_read_once(restep):
    for depth in range(17):
        write(f"{depth}.yaml", "chunks: [" + f"{{scene: {depth + 1}.yaml}}, " * 10 + "]")
    write("17.yaml", "{}")
    restep("run", "1.yaml")
    assert "deeper than the limit of 16" in restep("run", "0.yaml", status=2).stderr


def test_the_manuals_examples_verify(restep):
    page = (ROOT / "docs" / "scenes.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```yaml\n(.*?)^```", page, re.M | re.S)
    assert len(examples) == 3
    restep("verify", *(write(f"{i}.yaml", text) for i, text in enumerate(examples)))
