"""Keeps a search, which dies and wins thousands of times, from spoiling anyone's saved game. A file
that the game would overwrite or remove stays as it is, and the game goes on with a copy."""

from __future__ import annotations

import builtins
import dbm
import importlib.util
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

SQLITE_ENDINGS = ("-wal", "-journal")
DBM_ENDINGS = (".db", ".dat", ".dir", ".pag", ".bak", *SQLITE_ENDINGS)


class Copies:
    def __init__(self) -> None:
        self.folder: tempfile.TemporaryDirectory[str] | None = None
        self.paths: dict[str, str] = {}  # of the copies, by those of the files
        self.open, self.stat, self.remove, self.replace = open, os.stat, os.remove, os.replace

    def add(self, whole: str, endings: Sequence[str] = ()) -> None:
        """Copies the file, and those whose names go on with one of the endings."""
        self.folder = self.folder or tempfile.TemporaryDirectory(prefix="restep-")
        if whole in self.paths or os.path.dirname(whole) == self.folder.name:
            return
        copy = os.path.join(self.folder.name, str(len(self.paths)))
        for ending in ("", *endings):
            if os.path.isfile(whole + ending):
                shutil.copyfile(whole + ending, copy + ending)
                print(f"{whole}{ending} is kept as it is; the game has a copy", file=sys.stderr)
            self.paths[whole + ending] = copy + ending

    def find(self, path: Any, harms: bool = False) -> Any:
        """The path to use in place of this one."""
        if not (self.paths or harms) or not isinstance(path, (str, os.PathLike)):
            return path
        whole = os.path.abspath(path)
        if harms and os.path.isfile(whole):
            self.add(whole)
        return self.paths.get(whole, path)

    def find_database(self, path: Any, endings: Sequence[str]) -> str:
        """One that is not there yet is a copy too, or two connections would not share it."""
        whole = os.path.abspath(os.fsdecode(path))
        self.add(whole, endings)
        return self.paths.get(whole, whole)

    def find_sqlite(self, name: Any, is_uri: bool) -> str:
        text = os.fsdecode(name)
        if not (is_uri and text.startswith("file:")):
            return text if text in ("", ":memory:") else self.find_database(text, SQLITE_ENDINGS)
        parts = urlsplit(text)
        if "mode=memory" in parts.query or parts.path in ("", ":memory:"):
            return text
        from urllib.request import url2pathname  # slow to import, and seldom needed
        copy = self.find_database(url2pathname(parts.path), SQLITE_ENDINGS)
        return f"{Path(copy).as_uri()}?{parts.query}"

    def open_copy(self, file: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
        harms = "w" in mode or ("+" in mode and "r" in mode)
        return self.open(self.find(file, harms), mode, *rest, **named)

    def move(self, source: Any, target: Any, **named: Any) -> None:
        """The copies may be on another disk."""
        own_source, own_target = self.find(source, True), self.find(target, True)
        if own_source is source and own_target is target:
            self.replace(source, target, **named)
        else:
            shutil.copyfile(own_source, own_target)
            self.remove(own_source)


def keep_databases_safe(copies: Copies) -> None:
    """These write from C, and so not through `open`. `shelve` goes through `dbm`."""
    open_dbm = dbm.open

    def open_copy(file: Any, *rest: Any, **named: Any) -> Any:
        return open_dbm(copies.find_database(file, DBM_ENDINGS), *rest, **named)

    setattr(dbm, "open", open_copy)
    if not importlib.util.find_spec("_sqlite3"):  # Python can be built without it
        return
    import sqlite3
    connect = sqlite3.connect

    def connect_copy(database: Any, *rest: Any, **named: Any) -> Any:
        return connect(copies.find_sqlite(database, named.get("uri", False)), *rest, **named)

    for owner in (sqlite3, sqlite3.dbapi2):
        setattr(owner, "connect", connect_copy)


def keep_files_safe() -> None:
    tempfile.gettempdir()  # its first call removes a file, and holds a lock meanwhile
    copies = Copies()
    stand_ins: list[tuple[Any, str, Callable[..., Any]]] = [
        (builtins, "open", copies.open_copy), (io, "open", copies.open_copy),
        (os, "stat", lambda path, **named: copies.stat(copies.find(path), **named)),
        (os, "replace", copies.move), (os, "rename", copies.move),
        *((os, name, lambda path, **named: copies.remove(copies.find(path, not named), **named))
          for name in ("remove", "unlink"))]
    for owner, name, function in stand_ins:
        setattr(owner, name, function)
    keep_databases_safe(copies)
