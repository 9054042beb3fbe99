"""`make demo`: plays the wall climb through a server's socket, verifies the recording, names the
bug, and shows it. The argument is the build folder."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "docs" / "examples"))
from client import Client, Refused  # noqa: E402

SCENE = ROOT / "replays" / "bugs" / "wall-climb.yaml"


def shown(*words: object) -> list[str]:
    """Prints a command as a user could type it."""
    command = [os.path.relpath(word) if isinstance(word, Path) else str(word) for word in words]
    command[0] = command[0] if os.sep in command[0] else os.path.join(os.curdir, command[0])
    print(f"\n$ {shlex.join(command)}", flush=True)
    return command


def run(*words: object, status: int = 0) -> None:
    if subprocess.run(shown(*words)).returncode != status:
        sys.exit("demo: that should not have happened")


def ask(*words: str | Path) -> str:
    return subprocess.run(words, stdout=subprocess.PIPE, encoding="utf-8").stdout


def play(client: Client, held: list[list[str]]) -> None:
    """Holds these buttons, one list a tick, and marks the end of the jump as a tester would."""
    client.call("join")
    for buttons, ticks in groupby(held):
        client.call("input", buttons=buttons)
        state = client.call("step", ticks=len(list(ticks)))
        body = state["bodies"][0]
        print(f"  {' + '.join(buttons) or 'nothing':<12} until tick {state['tick']:>3}: "
              f"x {body['x']:.0f}, y {body['y']:.0f}", flush=True)
        if "jump" in buttons:
            client.call("mark", note="it went up the wall")


def record(restep: Path, folder: Path) -> Path:
    states = [json.loads(line) for line in ask(restep, "trace", SCENE).splitlines()]
    command = shown(restep, "serve", SCENE, "--lockstep", "--listen", "127.0.0.1:0",
                    "--record", folder)
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            line = server.stdout.readline() if server.stdout else ""
            if not line:
                sys.exit("demo: the server did not start")
            print(f"{line}A client joins, and holds:", flush=True)
            play(Client(line.split()[-1]), [state["bodies"][0]["buttons"] for state in states[1:]])
        finally:
            server.terminate()
    return next(folder.glob("*.rlog"))


def main(build: Path) -> None:
    restep, view, folder = build / "restep", build / "restep-view", build / "demo"
    shutil.rmtree(folder, ignore_errors=True)
    log = record(restep, folder)
    run(restep, "verify", log)
    run(restep, "check", log, status=1)
    run(restep, "check", log, "--solver", "axis")
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        if subprocess.run(shown(view, log)).returncode == 0:
            return
    finding = json.loads(ask(restep, "check", log, "--json"))["findings"][0]
    picture = folder / "wall-climb.png"
    run(view, log, "--tick", finding["to"], "--screenshot", picture)
    print(f"\nThere is no display to show it on, so here is a picture: {os.path.relpath(picture)}")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build").resolve())
    except (Refused, OSError) as error:
        sys.exit(f"demo: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
