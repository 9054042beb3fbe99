"""The module `restep_pygame`, which runs a pygame game's file unchanged."""

import contextlib
import re
import shelve
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from adapting import JUMP, LEFT, PAGE, RIGHT, Refused, engine, events, player, run_alone
from adapting import adapter, games  # noqa: F401
from conftest import BUILD, write
from serving import PATIENCE, until
from window import screen  # noqa: F401

# flake8: noqa: F811

DRIFT = """
    import restep_pygame
    restep_pygame.serve("drift.py", keys={"left": "a", "right": "d", "jump": "w"}, menu=["x"],
                        player=lambda game: game.body.box(), solids=lambda game: game.blocks,
                        velocity=lambda game: game.body.speed)
    """
QUICK_DRIFT = DRIFT.replace("menu=", 'reset="snapshot", menu=')

# Its level is the code that it runs when `right` is held.
SCRIPTED = """
    import pygame, sys, time
    screen = pygame.display.set_mode((40, 40))
    hero, floor = pygame.Rect(0, 0, 4, 4), pygame.Rect(0, 4, 40, 4)
    script, seen = "", 0
    while True:
        if pygame.key.get_pressed()[pygame.K_RIGHT]:
            exec(script)
        pygame.display.update()
        pygame.display.flip()
    """


def scripted(parts=""):
    write("scripted.py", SCRIPTED)
    return f"""
        import restep_pygame
        restep_pygame.serve(
            "scripted.py", player=lambda game: game.hero, solids=lambda game: game.floor,
            start=lambda game, level: setattr(game, "script", level),
            fields=lambda game: dict(seen=game.seen), {parts})
        """


def command_of_the_page(start):
    """With the Python that has pygame, and a budget in place of a time."""
    line = re.search(re.escape(start) + r"[^#`\n]*", PAGE).group()
    return shlex.split(line.replace("python3", sys.executable).replace("--seconds 60", ""))[1:]


def test_the_manuals_first_adapter_is_sound(restep):
    restep(*command_of_the_page("restep doctor --engine"))


def test_the_manuals_hunt_finds_the_planted_bug(restep):
    hunt = command_of_the_page('restep hunt --engine "python3 levels.py"')
    found = restep.json(*hunt, "--budget", 8000, "-j", 1, status=1)["findings"]
    assert {finding["kind"] for finding in found} == {"embedded", "stuck"}
    assert all(110 < finding["x"] < 160 and finding["y"] < 40 for finding in found)


@pytest.mark.parametrize("code, seen", [
    ("open('save.txt', 'w').write('9')", 9), ("pathlib.Path('save.txt').write_text('8')", 8),
    ("open('new.txt', 'w').write('7'); os.replace('new.txt', 'save.txt')", 7),
    ("os.remove('save.txt')", -1)])
def test_a_saved_game_is_kept_and_the_game_sees_its_own_changes(adapter, code, seen):
    write("save.txt", "3")
    game = adapter(scripted())
    game.reset(f"import os, pathlib; {code}; "
               "seen = int(open('save.txt').read()) if os.path.exists('save.txt') else -1")
    assert player(game.step((1, RIGHT)), "seen") == [seen]
    assert Path("save.txt").read_text() == "3"


@pytest.mark.parametrize("name", ["'save 1.db'", "pathlib.Path('save 1.db')",
                                  "'file:save%201.db?mode=rw', uri=True"])
def test_so_is_one_in_sqlite_with_what_its_log_has_not_yet_written_back(adapter, name):
    with contextlib.closing(sqlite3.connect("save 1.db", isolation_level=None)) as saved:
        saved.executescript("pragma journal_mode = wal; create table t (n);"
                            "insert into t values (3)")
        game = adapter(scripted())
        game.reset(f"import pathlib, sqlite3; db = sqlite3.connect({name}); "
                   "db.execute('update t set n = n + 4'); db.commit(); "
                   f"seen, = sqlite3.connect({name}).execute('select n from t').fetchone()")
        assert player(game.step((1, RIGHT)), "seen") == [7]
        assert saved.execute("select n from t").fetchall() == [(3,)]


def test_so_is_one_on_a_shelf(adapter):
    with shelve.open("save") as saved:
        saved["n"] = 3
    game = adapter(scripted())
    game.reset("import shelve; db = shelve.open('save'); db['n'] += 4; db.close(); "
               "seen = shelve.open('save')['n']")
    assert player(game.step((1, RIGHT)), "seen") == [7]
    with shelve.open("save") as saved:
        assert saved["n"] == 3


def test_a_sound_game_with_floats_and_delta_time_raises_nothing(restep):
    assert not restep.json("hunt", *engine(write("own.py", QUICK_DRIFT)), "-o", "found",
                           "--budget", 5000, "-j", 1)["findings"]


def test_a_death_a_click_and_a_next_level(adapter):
    game = adapter("levels.py")
    start = game.reset()
    assert start["level"] == "1" and player([start["frame"]], "x") == [80]
    frames = game.step((22, LEFT))
    assert player(frames, "dead")[-3:] == [False, True, False] and player(frames, "x")[-1] == 80
    assert not any("moves" in frame or "switches" in frame for frame in frames)
    frames = game.step((70, RIGHT))
    assert events(frames) == ["goal"] and frames[-1] == frames[-2]
    assert game.reset() == start
    lift = game.reset("2")["shapes"].index({"rect": [120, 92, 40, 6], "kind": "solid"})
    assert [frame["moves"] for frame in game.step((2, 0))] == [[[lift, 120, 91]], [[lift, 120, 90]]]
    with pytest.raises(Refused, match=r"^KeyError: 9, at cave.py:\d+ in load$"):
        game.reset("9")


@pytest.mark.parametrize("script", [DRIFT, QUICK_DRIFT], ids=["afresh", "snapshot"])
def test_a_run_depends_on_its_seed_and_inputs_alone(adapter, script):
    game = adapter(script.replace(
        "menu=", "fields=lambda game: {'drawn': game.canvas.get_clip().w}, menu="))
    assert game.attach["rate"] == 50

    def run(seed):
        game.reset(seed=seed)
        return game.step((31, 0), (5, JUMP), (20, RIGHT))

    first = run(1)
    xs = player(first, "x")
    assert xs[0] == xs[5] != xs[20] and xs[-1] > xs[35] + 10  # at rest, then a gust, then a walk
    assert player(first, "vy")[31] == pytest.approx(-260 + 800 / 50)
    assert player(first, "drawn") == [0] * 56
    assert run(1) == first and run(2) != first and run(1) == first


def test_exceptions_exits_and_waits_in_the_game(adapter):
    game = adapter(scripted())

    def play(script, ticks=3):
        game.reset(script)
        return game.step((ticks, RIGHT))

    for script, error in [("1 / 0", "^ZeroDivisionError: division by zero, at scripted.py:7 in "),
                          ("sys.exit('no disk')", "exited with 'no disk', at scripted.py:7")]:
        with pytest.raises(Refused, match=error):
            play(script)
    for script in ("sys.exit()", "pygame.quit()"):
        frames = play(script)
        assert events(frames) == ["quit"] and player(frames, "dead") == [True] * 3
    assert player(play("seen += 1"), "seen") == [1, 2, 3]
    assert player(play("seen = pygame.time.Clock().tick(60)"), "seen") == [16, 17, 17]
    assert player(play("pygame.time.delay(90000); seen = pygame.time.get_ticks()"),
                  "seen") == [90016, 180033, 270050]
    assert player(play("seen = time.monotonic()"), "seen") == pytest.approx(
        [1 / 60, 2 / 60, 3 / 60], abs=1e-5)
    assert player(play("while True: seen += pygame.event.wait().type == pygame.KEYUP") +
                  game.step((1, 0)), "seen") == [0, 0, 0, 1]
    assert player(play("try: pygame.display.flip()\nexcept: pass") + play("seen = 5"),
                  "seen") == [0, 0, 0, 5, 5, 5]


def test_a_quick_reset_and_a_restore_keep_the_file_running(adapter):
    game = adapter(scripted("""
        reset=lambda game, level: game.hero.update(0, 0, 4, 4),
        save=lambda game: game.hero.x, restore=lambda game, x: game.hero.update(x, 0, 4, 4)"""))
    script = "seen += 1; hero.x += pygame.time.get_ticks() // 16; assert hero.x < 20"
    game.reset(script)
    assert player(game.step((2, RIGHT)), "x") == [1, 3]
    state = game.call("save")
    game.step((1, RIGHT))
    game.call("restore", state=state)
    assert player(game.step((1, RIGHT)), "x") == [6]
    game.reset(script)
    frames = game.step((2, RIGHT))
    assert player(frames, "x") == [1, 3] and player(frames, "seen") == [5, 6]
    with pytest.raises(Refused, match="AssertionError"):
        game.step((9, RIGHT))
    assert player([game.reset(script)["frame"]], "seen") == [0]


def test_a_snapshot_puts_back_every_kind_of_state_without_running_the_file(adapter):
    write("hoard.py", """
        import collections, dataclasses, enum, random, pygame
        print("loaded", file=open("loads.txt", "a"))
        pygame.display.set_mode((40, 40))
        Mood = enum.Enum("Mood", "calm wild")

        @dataclasses.dataclass
        class Slotted:
            __slots__ = ("value",)
            value: int

        class Coin(pygame.sprite.Sprite):
            made = 0

        def counter():
            count = 0
            def add():
                nonlocal count
                count += 1
                return count
            return add

        def show():
            pygame.event.pump()
            pygame.display.flip()

        def main(hero, floor, ticks=0):
            global late
            add, dice, mood, group = counter(), random.Random(1), Mood.calm, pygame.sprite.Group()
            things = ([], set(), collections.deque(), collections.Counter(a=1), bytearray(),
                      pygame.Vector2(), Slotted(0))
            group.add(Coin(), Coin())
            while True:
                text = repr((ticks, add(), dice.random(), mood, len(group), things, Coin.made,
                             hasattr(Coin, "shine"), "late" in globals()))
                show()
                ticks, mood, late, Coin.shine = ticks + 1, Mood.wild, 1, 1
                things[0].append(1), things[1].add(ticks), things[2].append(1), things[4].append(1)
                things[3]["a"] += 1
                things[5].x += 1
                things[6].value += 1
                Coin.made += 1
                hero.x += 1
                group.remove(group.sprites()[:1])

        main(pygame.Rect(0, 0, 4, 4), pygame.Rect(0, 4, 40, 4))
        """)
    game = adapter("""
        import restep_pygame
        restep_pygame.serve("hoard.py", reset="snapshot", player=lambda game: game.hero,
                            solids=lambda game: game.floor, events=lambda game: game.text)
        """)
    first = game.reset(), game.step((3, 0))
    loads = Path("loads.txt").read_text()
    assert (game.reset(), game.step((3, 0))) == first and len(set(events(first[1]))) == 3
    assert Path("loads.txt").read_text() == loads


def test_a_game_that_collides_with_what_it_draws_is_drawn(adapter):
    script = scripted()
    write("scripted.py", SCRIPTED.replace("exec(script)", "hero = screen.fill(9, (7, 0, 4, 4))"))
    game = adapter(script)
    assert "since scripted.py:7 may use what was drawn" in game.attach["notes"][0]
    game.reset()
    assert player(game.step((2, RIGHT)), "w") == [4, 4]


def test_a_start_that_never_gets_to_the_game_is_said(adapter):
    game = adapter(DRIFT.replace('menu=["x"]', "start=lambda game, level: level and game.main()"))
    with pytest.raises(Refused, match="no variable `body`, at own.py:3 .* give `menu` or `start`"):
        game.reset()
    with pytest.raises(Refused, match="has called a loop of the game that does not end"):
        game.reset("main")


def test_wrong_arguments_are_named():
    done = run_alone("""
        import restep_pygame
        for path, wrong in [("none.py", {}), ("cave.py", {"keys": {"jump": "spacebar"}}),
                            ("cave.py", {"menu": "return"}), ("cave.py", {"after_death": [1]}),
                            ("cave.py", {"reset": True})]:
            try:
                restep_pygame.serve(path, player=len, solids=len, **wrong)
            except Exception as error:
                print(error)
        """)
    texts = ["none.py is not there", "no key K_spacebar", "`menu` must be a list", "needs `dead`",
             '`reset` must be "snapshot"']
    assert [text in line for text, line in zip(texts, done.stdout.splitlines())] == [True] * 5


def test_a_recording_with_real_keys_replays_headless(restep, screen):
    """The adapter writes down where the player has been, so that the test can wait for that."""
    write("watched.py", Path("levels.py").read_text().replace("    menu=", """\
    events=lambda game: print(game.hero.topleft, file=open("seen.txt", "a")),
    menu="""))
    seen = write("seen.txt", "")
    recorder = subprocess.Popen([BUILD / "restep", "record", *engine("watched.py"), "-o", "a.rlog"],
                                env={**screen.environment, "SDL_AUDIODRIVER": "dummy"})
    try:
        until(lambda: "(80, 84)" in seen.read_text())
        window = screen.xdotool("search", "--onlyvisible", "--class", "watched|cave")
        screen.xdotool("windowfocus", "--sync", window, "keydown", "space")
        until(lambda: "(80, 56)" in seen.read_text())
        screen.xdotool("keyup", "space", "key", "F8", "keydown", "Right")
        assert recorder.wait(PATIENCE) == 0  # at the door, which ends the level
    finally:
        screen.xdotool("keyup", "Right")
        recorder.kill()
    assert len(restep.json("check", "a.rlog")["unexplained_marks"]) == 1
    restep("verify", "a.rlog", *engine("levels.py"))
