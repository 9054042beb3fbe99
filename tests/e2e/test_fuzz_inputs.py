"""The fuzzers' seeds, and every input that once broke a parser, pass through their targets."""

import os
import subprocess
from pathlib import Path

import pytest

from conftest import BUILD, ROOT

INPUTS = ROOT / "tests" / "fuzz" / "inputs"


@pytest.mark.parametrize("target", ["log", "rpc", "scene", "map", "animation"])
def test_saved_inputs_break_nothing(restep, tmp_path, target):
    inputs = sorted(INPUTS.glob(f"{target}/*"))
    for scene in INPUTS.glob("scene/seed-*.yaml") if target == "log" else []:
        inputs.append(Path(f"{scene.stem}.rlog"))
        restep("run", scene, "-o", inputs[-1])
    done = subprocess.run([BUILD / "tests" / "fuzz" / "replay", *inputs], timeout=120,
                          env=dict(os.environ, FUZZ_TARGET=target, TMPDIR=str(tmp_path)),
                          capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(done.stdout.splitlines()) == len(inputs) > 0
