"""A client of `restep serve`. It runs, jumps, marks the spot, and prints where the log is.

    restep serve level.yaml --lockstep &
    python3 client.py 127.0.0.1:7357 [TOKEN-FILE]
"""

import socket
import sys
from pathlib import Path
from typing import Any

import msgpack


class Refused(Exception):
    """The server's error, "CODE: text"."""


class Client:
    def __init__(self, address: str) -> None:
        if address.startswith("unix:"):
            self.socket = socket.socket(socket.AF_UNIX)
            self.socket.connect(address.removeprefix("unix:"))
        else:
            host, _, port = address.rpartition(":")
            self.socket = socket.create_connection((host.strip("[]"), int(port)))
        self.messages = msgpack.Unpacker(self.socket.makefile("rb", buffering=0), read_size=65536)
        self.notifications: list[tuple[str, Any]] = []

    def call(self, method: str, **params: Any) -> Any:
        """Waits for the reply, and keeps the notifications that come before it."""
        self.socket.sendall(msgpack.packb([0, 0, method, [params]]))
        for message in self.messages:
            if message[0] == 2:
                self.notifications.append((message[1], message[2][0]))
            elif message[2] is not None:
                raise Refused(message[2])
            else:
                return message[3]
        raise ConnectionError("the server hung up")


def main(address: str = "127.0.0.1:7357", token_file: str = "") -> None:
    client = Client(address)
    if token_file:
        client.call("hello", token=Path(token_file).read_text("utf-8-sig").strip())
    player = client.call("join")["player"]
    client.call("pause")  # so that `step` works without --lockstep too
    for buttons, ticks in (["right"], 30), (["right", "jump"], 15):
        client.call("input", buttons=buttons)
        state = client.call("step", ticks=ticks)
        body = next(body for body in state["bodies"] if body["player"] == player)
        print(f"tick {state['tick']}: x {body['x']}, y {body['y']}")
    print(client.call("mark", note="in mid-jump")["log"])
    client.call("resume")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (Refused, OSError) as error:
        sys.exit(str(error))
