"""`restep shrink`: long play comes down to a few seconds that show the same bug."""

import json
import random
from pathlib import Path

import yaml
from conftest import ROOT, module, write

CLIMB = ["40 right jump", 120]


def idle_play(seconds):
    """Hops and steps that end where they began, near enough."""
    dice = random.Random(1)
    inputs = []
    for _ in range(seconds):
        step, extra = dice.randrange(1, 15), dice.choice(["jump", "attack", "up", "jump down"])
        inputs += [f"{step} left", 15 - step, f"{step} right", 15 - step, f"9 {extra}", 21]
    return inputs


def corridor(length, inputs, **keys):
    """It ends in a wall at x = `length`, and the player starts at 0."""
    shapes = [{"rect": [-4000, 400, 4016 + length, 16]}, {"rect": [length, 0, 16, 400]}]
    return write("play.yaml", json.dumps({
        "solver": "diagonal", "shapes": shapes, "inputs": inputs,
        "bodies": [{"kind": "walker", "player": 0, "at": [0, 386]}], **keys}))


def held(restep, log, *options):
    return [tuple(tick["bodies"][0]["buttons"]) for tick in restep.trace(log, *options)][1:]


def changes(buttons):
    return sum(now != before for before, now in zip([()] + buttons, buttons))


def kinds(restep, *arguments):
    return [found["kind"] for found in restep.json("check", *arguments, status=None)["findings"]]


def test_ten_minutes_come_down_to_seconds_from_the_start(restep):
    inputs = idle_play(400) + ["900 right"] + CLIMB + ["200 left"] + idle_play(180)
    corridor(300, inputs, marks=[{"tick": 24990, "note": "it went up the wall"}])
    restep("run", "play.yaml", "-o", "long.rlog", "--meta", "tester=Ann")
    assert kinds(restep, "long.rlog") == ["wall-climb"]

    result = restep.json("shrink", "long.rlog", "-o", "short.rlog")
    buttons = held(restep, "short.rlog")
    assert len(buttons) == result["ticks"] <= 300 and changes(buttons) == result["changes"] <= 3
    assert not result["snapshot"] and {name for tick in buttons for name in tick} <= {
        "right", "jump"}
    assert kinds(restep, "short.rlog") == ["wall-climb"]
    assert kinds(restep, "short.rlog", "--solver", "axis") == []
    restep("verify", "short.rlog")
    info = restep.json("info", "short.rlog")
    assert info["meta"] == restep.json("info", "long.rlog")["meta"]
    assert [mark["note"] for mark in info["marks"]] == ["it went up the wall"]


def test_a_long_way_there_gives_way_to_a_snapshot_from_before_the_bug(restep):
    done = restep("shrink", corridor(1500, idle_play(9) + ["900 right"] + CLIMB), "-o", "a.rlog")
    info = restep.json("info", "a.rlog")
    assert f"starts from a snapshot, at tick {info['first_tick']}" in done.stdout
    assert info["first_tick"] > 600 and info["ticks"] <= 300
    assert restep.trace("a.rlog")[0]["bodies"][0]["y"] == 386
    assert kinds(restep, "a.rlog") == ["wall-climb"]
    assert kinds(restep, "a.rlog", "--solver", "axis") == []


def test_a_fault_that_follows_from_another_keeps_its_cause(restep):
    void = ROOT / "replays" / "bugs" / "into-the-void.rlog"
    result = restep.json("shrink", void, "-o", "a.rlog", "--finding", "out-of-world")
    assert result["finding"]["kind"] == "out-of-world" and "out-of-world" in kinds(restep, "a.rlog")
    assert kinds(restep, "a.rlog", "--solver", "axis") == []


def test_the_marked_finding_is_the_one_that_is_kept(restep):
    shapes = [{"rect": [-100, 400, 200, 16]}, {"rect": [-116, 0, 16, 400]},
              {"rect": [100, 0, 16, 400]}]
    inputs = ["90 left", "40 left jump", 300, "150 right"] + CLIMB
    corridor(0, inputs, shapes=shapes)
    assert restep.json("shrink", "play.yaml", "-o", "a.rlog")["finding"]["x"] < 0
    corridor(0, inputs, shapes=shapes, marks=[{"tick": 660, "note": ""}])
    assert restep.json("shrink", "play.yaml", "-o", "a.rlog")["finding"]["x"] > 0


def test_only_the_commands_that_matter_stay(restep):
    idle = [{"tick": tick, "set": 0, "field": "health", "to": 9} for tick in range(1, 600, 7)]
    push = {"tick": 600, "push": 0, "by": [200, 0]}
    game = ("--game", module("faulty"))
    corridor(100, idle_play(11), solver="hasty", commands=[*idle, push])
    result = restep.json("shrink", "play.yaml", "-o", "a.rlog", *game)
    assert (result["finding"]["kind"], result["ticks"], result["changes"]) == ("tunnel", 1, 0)
    assert yaml.safe_load(restep("export", "a.rlog", *game).stdout)["commands"] == [
        {**push, "tick": 1}]


def test_what_cannot_be_shrunk_is_refused_and_nothing_is_written(restep):
    corridor(100, ["90 right"] + CLIMB)
    restep("run", "play.yaml", "-o", "bug.rlog")
    whole = Path("bug.rlog").read_bytes()
    for words, arguments in [("did you mean 'wall-climb'", ["-o", "a", "--finding", "wallclimb"]),
                             ("shows no jitter", ["-o", "a", "--finding", "jitter"]),
                             ("shows no finding", ["-o", "a", "--solver", "axis"]),
                             ("needs -o", []), ("bug.rlog", ["-o", "bug.rlog"])]:
        assert words in restep("shrink", "bug.rlog", *arguments, status=2).stderr
    assert not Path("a").exists() and Path("bug.rlog").read_bytes() == whole
