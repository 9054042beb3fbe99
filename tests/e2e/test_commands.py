"""`run`, `trace`, `info`, `diff` and `export`, and the options that they share."""

import csv
import io
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import write
from samples import BUSY, CLIMB, hashes, record, verdict

COMMANDS = "run serve verify check trace info init diff export shrink hunt".split()


def rise(restep, *arguments):
    return 146 - min(state["bodies"][0]["y"] for state in restep.trace(*arguments))


def test_pressing_into_a_wall_climbs_it_under_diagonal_and_never_under_axis(restep):
    record(restep, CLIMB)
    assert rise(restep, "a.rlog") > 100
    assert rise(restep, "a.rlog", "--solver", "axis") == 50
    assert rise(restep, "a.rlog", "--set", "walker.bounciness=0.9") < 100


def test_run_prints_the_last_tick_as_trace_does(restep):
    trace = restep.trace(write("a.yaml", BUSY))
    assert [state["tick"] for state in trace] == list(range(171))
    assert restep.json("run", "a.yaml") == restep.json("run", "a.yaml", "-o", "a.rlog") == trace[-1]
    assert trace[20]["platforms"] == [{"id": 0, "x": 150, "y": 25, "shape": 1}]
    assert trace[50]["bodies"][0]["buttons"] == ["right", "jump", "whistle"]


def test_numbers_print_exactly(restep):
    write("a.yaml", "bodies: [{kind: walker, at: [-249999.999755859375, 0.000244140625]}]")
    assert '"x":-249999.999755859375,"y":0.000244140625,' in restep("trace", "a.yaml").stdout
    write("a.yaml", "shapes: [{rect: [-249999.999755859375, 0, 1, 1]}]")
    assert '"bounds":[-249999.999755859375,0,1,1]' in restep("info", "a.yaml", "--json").stdout


def test_past_the_end_of_the_inputs_nothing_is_held(restep):
    record(restep, CLIMB.replace(", 120]", "]"), "--ticks", 110)
    for path in ("a.yaml", "a.rlog"):
        trace = restep.trace(path, "--ticks", 120)
        assert [trace[t]["bodies"][0]["buttons"] for t in (101, 102)] == [["right", "jump"], []]


def test_trace_narrows_to_a_body_and_to_ticks_in_json_and_csv(restep):
    span = [write("a.yaml", BUSY), "--body", 1, "--from", 5, "--to", 7]
    trace = restep.trace(*span)
    assert [(s["tick"], [b["id"] for b in s["bodies"]]) for s in trace] == [
        (5, [1]), (6, [1]), (7, [1])]
    rows = list(csv.DictReader(io.StringIO(restep("trace", *span, "--csv").stdout)))
    assert [float(row["y"]) for row in rows] == [state["bodies"][0]["y"] for state in trace]
    assert (rows[1]["buttons"], rows[1]["events"]) == ("left+jump", "jumped+left_ground")
    assert rows[1]["kind"] == "marble" and rows[1]["dash_timer"] == ""


def test_info_says_what_is_in_a_log_and_keeps_a_note_as_text(restep):
    record(restep, BUSY.replace("here <&>", "\\e[2J\\n"), "--meta", "build=a=b")
    info = restep.json("info", "a.rlog")
    assert (info["first_tick"], info["ticks"], info["solver"]) == (0, 170, "axis")
    assert info["marks"] == [{"tick": 50, "note": "\x1b[2J\n it went wrong"}]
    assert info["bodies"] == {"walker": 2, "marble": 1, "goblin": 1, "bat": 1}
    assert info["meta"]["build"] == "a=b" and info["tuning"]["walker.landing_keep"] == 0.5
    assert "tick 50: \\x1b[2J\\x0a it went wrong" in restep("info", "a.rlog").stdout


def test_from_on_a_log_tries_a_change_at_the_very_spot(restep):
    recorded = restep.trace(record(restep, CLIMB))
    fixed = restep.trace("a.rlog", "--from", 60, "--solver", "axis")
    assert fixed[0]["bodies"] == recorded[60]["bodies"] and fixed[0]["bodies"][0]["y"] < 46
    assert fixed[40]["bodies"][0]["y"] > recorded[100]["bodies"][0]["y"] + 100


def test_inputs_plays_a_log_in_another_level_from_its_start_or_from_the_spot(restep):
    recorded = restep.trace(record(restep, CLIMB))
    write("low.yaml", CLIMB.replace("-400, 16, 560", "0, 200, 160").split("inputs")[0])
    assert restep.json("run", "low.yaml", "--inputs", "a.rlog")["bodies"][0]["y"] == -14
    restep("run", "a.rlog", "--from", 30, "-o", "clip.rlog")
    for way in (["a.rlog", "--from", 30], ["clip.rlog"]):
        trace = restep.trace("low.yaml", "--inputs", *way)
        assert (trace[0]["tick"], trace[0]["bodies"]) == (30, recorded[30]["bodies"])
        assert trace[-1]["bodies"][0]["y"] == -14


def test_diff_gives_the_first_tick_the_fields_and_the_findings_that_went(restep):
    record(restep, CLIMB)
    restep("run", "a.rlog", "--solver", "axis", "-o", "fixed.rlog")
    diff = restep.json("diff", "a.rlog", "--solver", "axis", status=1)
    assert diff == restep.json("diff", "a.rlog", "fixed.rlog", status=1)
    a, b = (restep.trace(path)[diff["tick"]]["bodies"][0] for path in ("a.rlog", "fixed.rlog"))
    assert diff["tick"] == 12 and diff["fields"] == [
        {"body": 0, "field": name, "a": a[name], "b": b[name]} for name in a if a[name] != b[name]]
    assert [finding["kind"] for finding in diff["findings"]["a"]] == ["wall-climb"]
    assert diff["findings"]["b"] == []
    assert "went:  wall-climb" in restep("diff", "a.rlog", "fixed.rlog", status=1).stdout


def test_an_equal_diff_has_no_tick_and_a_clip_equals_its_source(restep):
    record(restep, BUSY)
    restep("run", "a.rlog", "--from", 40, "--to", 99, "-o", "clip.rlog")
    for runs in (["a.rlog"], ["a.rlog", "a.yaml"], ["clip.rlog", "a.rlog"]):
        assert restep.json("diff", *runs)["tick"] is None
    assert "second run" in restep("diff", "a.yaml", status=2).stderr


@pytest.mark.parametrize("span", [[], ["--from", 33, "--to", 120]])
def test_a_log_exported_and_recorded_again_is_the_same_log(restep, span):
    restep("run", record(restep, BUSY), *span, "-o", "first.rlog")
    restep("export", "first.rlog", "-o", "out.yaml")
    restep("run", "out.yaml", "-o", "second.rlog")
    assert hashes(restep, "second.rlog") == hashes(restep, "first.rlog")
    assert restep.json("info", "second.rlog") == restep.json("info", "first.rlog")


def test_expect_fixed_makes_a_test_that_fails_until_the_bug_is_fixed(restep):
    record(restep, CLIMB + "expect: {findings: [wall-climb]}")
    restep("export", "a.rlog", "--expect-fixed", "-o", "test.yaml")
    assert verdict(restep, "test.yaml", status=1)["status"] == "unexpected"
    assert verdict(restep, "test.yaml", "--solver", "axis", status=0)["status"] == "ok"


@pytest.mark.parametrize("arguments, cause", [
    ("run missing.yaml", "missing.yaml: No such file"),
    ("run .", "folder"),
    ("run", "usage: restep run RUN"),
    ("run a.rlog a.rlog", "usage"),
    ("rnu a.rlog", "did you mean 'run'?"),
    ("run a.rlog --tick 3", "--tick: unknown option"),
    ("run a.rlog --ticks 1.5", "whole number"),
    ("run a.rlog --ticks -1", "whole number"),
    ("run a.rlog --from 500", "ticks 0 to 221"),
    ("run a.rlog --from 50 --to 40", "before the first tick"),
    ("run a.rlog --solver axes", "did you mean 'axis'?"),
    ("run a.rlog --set walker.bouncyness=1", "did you mean 'walker.bounciness'?"),
    ("run a.rlog --set walker.bounciness=0,25", "comma"),
    ("run a.rlog --set walker.bounciness=2", "from 0 to 1"),
    ("run a.rlog --set gravity", "KEY=VALUE"),
    ("run a.rlog --game a.yaml", "--game"),
    ("run a.rlog -o nowhere/b.rlog", "nowhere/b.rlog: No such file"),
    ("run a.rlog -o ./a.rlog", "being read"),
    ("export a.rlog -o a.rlog", "being read"),
    ("trace a.rlog --body 1", "from 0 to 0"),
    ("trace a.yaml --recorded", "needs a log"),
])
def test_bad_usage_gets_a_clear_error_and_harms_nothing(restep, arguments, cause):
    before = Path(record(restep, CLIMB)).read_bytes()
    done = restep(*arguments.split(), status=2)
    assert cause in done.stderr and done.stdout == ""
    assert Path("a.rlog").read_bytes() == before and sorted(os.listdir()) == ["a.rlog", "a.yaml"]


def test_a_recording_that_fails_leaves_the_old_file(restep):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    before = Path(record(restep, CLIMB)).read_bytes()
    done = restep("run", "a.yaml", "--ticks", 9999, "-o", "a.rlog", status=2,
                  preexec_fn=little_room)
    assert "a.rlog: File too large" in done.stderr
    assert Path("a.rlog").read_bytes() == before and sorted(os.listdir()) == ["a.rlog", "a.yaml"]


def test_output_that_cannot_be_written_is_an_error(restep):
    with open("/dev/full", "w") as full:
        done = subprocess.run([restep.path, "trace", write("a.yaml", CLIMB)], stdout=full,
                              stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "could not be written" in done.stderr


def test_long_work_shows_progress_on_a_terminal(restep):
    ours, theirs = pty.openpty()
    with subprocess.Popen([restep.path, "run", write("a.yaml", BUSY), "--ticks", "9999999999"],
                          stderr=theirs) as process:
        os.close(theirs)
        shown = os.read(ours, 200)
        process.kill()
    os.close(ours)
    assert b" of 9999999999 ticks" in shown


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(restep, command):
    assert f"\n  {command} " in restep("--help").stdout
    assert f"Example:\n  restep {command} " in restep(command, "--help").stdout


def test_the_version_is_printed(restep):
    assert restep("--version").stdout.split()[0] == "restep"
