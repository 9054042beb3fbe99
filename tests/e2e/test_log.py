"""The log as a file: its documented format, its growth, and what happens when it is harmed."""

import os
from pathlib import Path

import pytest
import rlog
from conftest import module, write
from samples import BUSY, CLIMB, hashes, record, verdict


def test_a_reader_that_follows_the_docs_gets_every_state_and_hash(restep):
    trace = restep.trace(record(restep, BUSY, "--ticks", 1850))
    opening, (header, *records) = rlog.load("a.rlog")
    assert opening == {"format": "restep", "version": 1, "requires": []}
    replay = rlog.Replay(header)
    assert replay.hash() == header["hash"]
    for item in records:
        if item["type"] == "keyframe":
            assert replay.read_state(item["state"]) == (replay.rows, replay.off)
        for recorded in replay.play(item) if item["type"] == "ticks" else ():
            state = trace[replay.tick]
            assert recorded == int(state["hash"], 16)
            assert replay.body(1)["x"] == state["bodies"][1]["x"]
            assert len(replay.events) == len(state["events"])
            assert replay.tick > 200 or replay.hash() == recorded
    assert replay.hash() == recorded and replay.tick == 1850
    assert {item["type"] for item in records} == {"ticks", "mark", "keyframe", "end"}


def test_the_trail_shows_what_the_simulation_does(restep):
    record(restep, BUSY, "--ticks", 1900)
    for span in ([], ["--from", 1800], ["--from", 1801], ["--from", 61, "--to", 62]):
        assert restep.trace("a.rlog", "--recorded", *span)[1:] == restep.trace("a.rlog", *span)[1:]


def test_a_log_needs_nothing_else(restep):
    write("chunk.yaml", "shapes: [{rect: [0, 160, 320, 16]}]")
    record(restep, "chunks: [{scene: chunk.yaml, at: [0, 0]}]\ntuning: {gravity: 500}\n"
           "bodies: [{kind: walker, bot: true, at: [150, 100]}]", "--ticks", 300)
    os.remove("chunk.yaml")
    os.remove("a.yaml")
    assert verdict(restep, "a.rlog", status=0) == {
        "path": "a.rlog", "status": "ok", "ticks": 300, "truncated": False}


def test_a_cut_log_replays_its_whole_blocks_and_says_so(restep):
    data = Path(record(restep, CLIMB)).read_bytes()
    Path("cut.rlog").write_bytes(data[:-60])
    result = verdict(restep, "cut.rlog", status=0)
    assert (result["status"], result["ticks"], result["truncated"]) == ("ok", 180, True)
    assert "was cut" in restep("trace", "cut.rlog").stderr


@pytest.mark.parametrize("size, cause", [(0, "empty"), (20, "cut"), (500, "cut")])
def test_a_cut_header_is_unreadable(restep, size, cause):
    Path("cut.rlog").write_bytes(Path(record(restep, CLIMB)).read_bytes()[:size])
    result = verdict(restep, "cut.rlog", status=2)
    assert result["status"] == "unreadable" and cause in result["text"]


def test_what_comes_before_damage_can_still_be_used(restep):
    data = bytearray(Path(record(restep, CLIMB)).read_bytes())
    data[-80] ^= 4
    Path("bad.rlog").write_bytes(data)
    assert verdict(restep, "bad.rlog", status=2)["status"] == "damaged"
    assert "--to 180 uses what is whole" in restep("trace", "bad.rlog", status=2).stderr
    restep("run", "bad.rlog", "--to", 180, "-o", "saved.rlog")
    assert hashes(restep, "saved.rlog") == hashes(restep, "a.rlog", "--to", 180)


def test_unknown_keys_records_and_tunables_are_skipped(restep):
    def grow(opening, records):
        opening["mood"] = "calm"
        records[0]["tuning"]["walker.wings"] = [7, "feathers"]
        records[0]["shapes"][0]["friction"] = 3
        records[1]["weather"] = [1, 2]
        records.insert(2, {"type": "screenshot", "png": b"..."})
    rlog.forge(record(restep, CLIMB), "new.rlog", grow)
    assert verdict(restep, "new.rlog", status=0)["ticks"] == 221


@pytest.mark.parametrize("change, cause", [({"requires": ["portals"]}, "feature portals"),
                                           ({"version": 2}, "version 2")])
def test_a_log_that_needs_a_newer_restep_is_refused(restep, change, cause):
    rlog.forge(record(restep, CLIMB), "new.rlog", lambda opening, _: opening.update(change))
    result = verdict(restep, "new.rlog", status=2)
    assert result["status"] == "unreadable" and cause in result["text"]


@pytest.mark.parametrize("change", [
    lambda records: records.pop(2),
    lambda records: records.insert(1, records[0]),
    lambda records: records.append(records[-1]),
    lambda records: records[0].update(rate=0),
    lambda records: records[0]["state"]["bodies"][0].pop(),
    lambda records: records[1].update(inputs=[[0, 8, 0, 1]]),
    lambda records: records[1].update(hashes=b"abc"),
])
def test_records_that_make_no_sense_are_damage_not_a_desync(restep, change):
    rlog.forge(record(restep, CLIMB), "bad.rlog", lambda _, records: change(records))
    assert verdict(restep, "bad.rlog", status=2)["status"] == "damaged"


def test_a_damaged_trail_is_an_error_where_it_is_read(restep):
    rlog.forge(record(restep, CLIMB), "bad.rlog", lambda _, r: r[2].update(trail=b"\x05"))
    assert "damaged" in restep("trace", "--recorded", "bad.rlog", status=2).stderr


def test_a_lean_log_is_smaller_verifies_and_has_no_trail(restep):
    record(restep, BUSY, "--ticks", 600)
    record(restep, BUSY, "--ticks", 600, "--lean", name="lean")
    assert os.path.getsize("lean.rlog") < os.path.getsize("a.rlog") / 2
    assert verdict(restep, "lean.rlog", status=0)["status"] == "ok"
    assert "--lean" in restep("trace", "--recorded", "lean.rlog", status=2).stderr


@pytest.mark.parametrize("options", [[], ["--lean"]])
def test_a_clip_keeps_its_numbering_hashes_inputs_and_marks(restep, options):
    record(restep, BUSY, "--ticks", 1900, "--meta", "tester=Åsa", *options)
    for first, last in [(25, 100), (1805, 1850)]:
        restep("run", "a.rlog", "--from", first, "--to", last, "-o", "clip.rlog")
        info = restep.json("info", "clip.rlog")
        assert (info["first_tick"], info["ticks"]) == (first, last - first)
        assert len(info["marks"]) == (first < 50) and info["meta"]["tester"] == "Åsa"
        whole = hashes(restep, "a.rlog", "--to", last)
        assert hashes(restep, "clip.rlog") == {t: whole[t] for t in range(first, last + 1)}
        restep("verify", "clip.rlog")


def test_what_a_kind_does_as_it_starts_is_not_done_again_by_its_log(restep):
    game = ["--game", module("busy_start")]
    record(restep, "capacity: 4\nshapes: [{rect: [0, 160, 320, 16]}]\n"
           "bodies: [{kind: witch, at: [52, 146]}]", "--ticks", 60, *game)
    assert [body["kind"] for body in restep.trace("a.rlog", *game)[0]["bodies"]] == ["witch", "bat"]
    restep("verify", "a.rlog", "--rollback", *game)


def test_a_log_is_known_by_its_content_whatever_its_name(restep):
    os.rename(record(restep, CLIMB), "attachment.bin")
    restep("verify", "attachment.bin")
    write("notes.rlog", "these are not the bytes of a log, but they are many enough")
    assert "not a restep log" in restep("info", "notes.rlog", status=2).stderr
