"""Fixtures that run the built programs as a user would, each test in a folder of its own."""

import json
import os
import signal
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RESTEP_BUILD", ROOT / "build"))
LEVELS = ROOT.parent / "shared" / "levels"
SANITIZED = bool(os.environ.get("RESTEP_SANITIZED"))

# A sanitizer's report must not pass for one of restep's own exit codes.
os.environ["ASAN_OPTIONS"] = "exitcode=99"
os.environ["UBSAN_OPTIONS"] = "exitcode=99:print_stacktrace=1"

# Under `&` or nohup these are ignored, which the programs would inherit and respect. A handler
# goes on ignoring them here, and is not inherited.
for ignorable in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(ignorable) == signal.SIG_IGN:
        signal.signal(ignorable, lambda *_: None)

needs_levels = pytest.mark.skipif(not LEVELS.is_dir(), reason="../shared/levels is not present")
plain_only = pytest.mark.skipif(SANITIZED, reason="the plain build covers it")


class Program:
    def __init__(self, name):
        self.path = BUILD / name

    def __call__(self, *arguments, status=0, **options):
        """Runs it, and holds it to an exit status, unless that is None."""
        done = subprocess.run([self.path, *map(str, arguments)], capture_output=True,
                              encoding="utf-8", timeout=120, **options)
        expected = (0, 1, 2) if status is None else (status,)
        assert done.returncode in expected, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def trace(self, *arguments):
        return [json.loads(line) for line in self("trace", *arguments).stdout.splitlines()]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def restep():
    return Program("restep")


@pytest.fixture
def view():
    return Program("restep-view")


def write(name, text):
    """Writes indented text to a file in the test's folder, and returns its path."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def module(name):
    """The path of the module built from tests/modules/NAME.c."""
    return BUILD / "tests" / "modules" / f"{name}.so"
