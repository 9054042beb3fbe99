"""`make demo`'s script."""

import os
import subprocess
import sys
from pathlib import Path

from PIL import Image

from conftest import BUILD, ROOT


def test_with_no_display_the_demo_records_the_climb_names_it_and_draws_it(restep):
    Path("build").mkdir()
    for program in "restep", "restep-view":
        Path("build", program).symlink_to(BUILD / program)
    headless = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
    done = subprocess.run([sys.executable, ROOT / "scripts/demo.py", "build"], env=headless,
                          capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "wall-climb: body 0" in done.stdout
    (log,) = Path().rglob("*.rlog")
    assert restep.trace(log) == restep.trace(ROOT / "replays/bugs/wall-climb.yaml")
    with Image.open("build/demo/wall-climb.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 10
