"""Seeking in the viewer through a log of one hour, with a player and 16 enemies."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

HOUR = 60 * 60 * 60
WAYS = {"viewing an hour": (), "with a ghost": ("diagonal",), "as recorded": ("recorded",)}
HELD = ["left", "right", "left jump", "right jump", "right dash", "left attack", "right attack", ""]


def scene() -> str:
    rows = ["#" * 100] + ["#" + "." * 98 + "#"] * 8 + ["#" + "..----." * 14 + "#"]
    rows += ["#" + "." * 98 + "#", "#" + "......#......." * 7 + "#", "#" * 100]
    bodies = ["{kind: walker, player: 0, at: [800, 100]}"]
    bodies += [f"{{kind: {'bat' if i % 4 == 0 else 'goblin'}, at: [{40 + 95 * i}, 60]}}"
               for i in range(16)]
    dice = random.Random(1)
    inputs = [f"12 {dice.choice(HELD)}" for _ in range(HOUR // 12)]
    return "\n  ".join(["tiles: |", *rows]) + (
        f"\nbodies: [{', '.join(bodies)}]\ninputs: [{', '.join(inputs)}]\n"
        "tuning: {enemies_respawn: true}\n")


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "hour.yaml").write_text(scene(), encoding="utf-8")
        subprocess.run([build / "restep", "run", "hour.yaml", "-o", "hour.rlog"], cwd=folder,
                       check=True, stdout=subprocess.DEVNULL)
        for label, more in WAYS.items():
            subprocess.run([build / "bench-seek", label, "hour.rlog", *more], cwd=folder,
                           check=True)


if __name__ == "__main__":
    main()
