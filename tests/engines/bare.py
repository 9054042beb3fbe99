"""A small game in floats that speaks restep's protocol by itself, with no adapter.

    bare.py [QUIRK...]

Without quirks it is sound, and speaks only the three methods that are required.
"""

import json
import os
import pickle
import socket
import sys
import time

import msgpack

QUIRKS = set(sys.argv[1:])
BUTTONS = ("Fire ui_right ui_left jump" if "names" in QUIRKS else "left right jump").split()
WIDTH, HEIGHT, RATE = 12.0, 14.0, 60
FLOOR, LIFT = [0, 200, 400, 16], [40, 170, 40, 8]
SOLIDS = [FLOOR, [-16, 0, 16, 216], [400, 0, 16, 216], [240, 176, 32, 24], LIFT]
if "tiles" in QUIRKS:
    SOLIDS[:0] = [[i % 25 * 16, 216 + i // 25 * 16, 16, 16] for i in range(500)]
resets = 0


def meets(x, y, box):
    left, top, w, h = box
    return x < left + w and x + WIDTH > left and y < top + h and y + HEIGHT > top


class Game:
    def __init__(self, seed, level):
        self.x = 300.0 if level == "east" else 120.0 + seed % 7
        self.y, self.vx, self.vy = 186.0, 0.0, 0.0
        self.grounded, self.was_jump, self.tick, self.lift_ticks = True, False, 0, 0
        self.solids = [list(box) for box in SOLIDS]
        self.events = []

    def move_lift(self):
        lift = self.solids[-1]
        rides = self.grounded and meets(self.x, self.y + 0.01, lift)
        if "lift" in QUIRKS or ("late-lift" in QUIRKS and (rides or self.lift_ticks)):
            self.lift_ticks += 1
            lift[1] = LIFT[1] - abs((self.lift_ticks + 60) % 120 - 60) * 0.75
        if rides or (meets(self.x, self.y, lift) and self.y + HEIGHT < lift[1] + 2):
            self.y = lift[1] - HEIGHT
        elif meets(self.x, self.y, lift):
            self.y, self.vy = lift[1] + lift[3], max(self.vy, 0)

    def step(self, bits):
        held = {name.replace("ui_", "") for i, name in enumerate(BUTTONS) if bits >> i & 1}
        self.tick += 1
        self.events = []
        self.move_lift()
        self.vx = 110.3 * (("right" in held) - ("left" in held))
        if "jump" in held and not self.was_jump and self.grounded:
            self.vy = -310.0
        if "spring" in QUIRKS and 330 < self.x < 350 and self.y > 170 and self.vy > 100:
            self.vy, self.events = -400.0, [{"type": "Sprung", "body": 0}]
        self.was_jump = "jump" in held
        self.x += self.vx / RATE
        at_wall = False
        for box in self.solids:
            if self.vx and meets(self.x, self.y, box):
                self.x = box[0] - WIDTH if self.vx > 0 else box[0] + box[2]
                self.vx, at_wall = 0.0, True
        if not ("climb" in QUIRKS and at_wall and self.vy < 0 and self.x > 380):
            self.vy += 900 / RATE
        self.y += self.vy / RATE
        self.grounded = False
        for box in self.solids:
            if meets(self.x, self.y, box):
                self.grounded = self.vy > 0
                self.y = box[1] - HEIGHT if self.vy > 0 else box[1] + box[3]
                self.vy = 0.0
        self.misbehave()
        return self.frame()

    def misbehave(self):
        if "drift" in QUIRKS and self.tick == 40:
            self.x -= resets * 1e-7 + os.getpid() * 1e-12  # for any id, the same once rounded
        if self.x < 200 or self.grounded:
            return
        if "exit" in QUIRKS:
            print("the last words", flush=True)
            os._exit(3)
        if "raise" in QUIRKS:
            raise ZeroDivisionError("at bare.py:7")
        if "hang" in QUIRKS:
            time.sleep(600)
        if "nan" in QUIRKS:
            self.x = float("nan")

    def frame(self):
        body = {"id": 0, "player": 0, "x": self.x, "y": self.y, "w": WIDTH, "h": HEIGHT,
                "grounded": self.grounded}
        if "bare-body" not in QUIRKS:
            scale = RATE if "per-tick" in QUIRKS else 1
            body.update(vx=self.vx / scale, vy=self.vy / scale)
        if "centre" in QUIRKS:
            body.update(x=self.x + WIDTH / 2, y=self.y + HEIGHT / 2)
        if "no-x" in QUIRKS and self.tick == 30:
            del body["x"]
        bodies = [body]
        if "late" in QUIRKS and self.tick >= 50:
            body.update(coins=self.tick // 50, has_key=True, action="Wall Slide")
            bodies.append({"id": 9 ** 9, "kind": "Crate", "x": 10, "y": 190, "w": 10, "h": 10,
                           "grounded": True})
        moves = [[len(SOLIDS) - 1, *self.solids[-1][:2]]] if self.lift_ticks else []
        return {"bodies": bodies, "moves": moves, "events": self.events}

    def start(self):
        goal = {"rect": [370, 180, 10, 20], "kind": "goal", "name": "flag"}
        return {"shapes": [*({"rect": box} for box in SOLIDS), goal], "frame": self.frame()}


class Puppet:
    """It goes through the places in puppet.json, whatever the input."""

    def __init__(self, seed, level):
        with open("puppet.json") as file:
            self.plan = json.load(file)
        self.bodies = self.plan.pop("bodies")

    def step(self, bits):
        body = self.bodies.pop(0) if len(self.bodies) > 1 else self.bodies[0]
        return {"bodies": [{"id": 0, "player": 0, "w": 12, "h": 12, **body}]}

    def start(self):
        return {**self.plan, "frame": self.step(0)}


def play_live(link, game):
    for bits, ticks in (0b010, 70), (0b110, 30), (0, 20):
        for _ in range(ticks):
            played = {"inputs": [[bits]], "frames": [game.step(bits)]}
            link.sendall(msgpack.packb([2, "played", [played]]))
        link.sendall(msgpack.packb([2, "mark", [{"note": f"after {bits}"}]]))
    if "stay" in QUIRKS:
        link.recv(1)
    sys.exit()


def main():
    global resets
    if "NOTE_FILE" in os.environ:
        with open(os.environ["NOTE_FILE"], "a") as notes:
            print(os.getpid(), file=notes)
    if "shy" in QUIRKS:
        print("no adapter here", flush=True)
        time.sleep(600)
    host, port = os.environ["RESTEP_ADDRESS"].rsplit(":", 1)
    link = socket.create_connection((host, int(port)))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token = "guess" if "token" in QUIRKS else os.environ["RESTEP_TOKEN"]
    link.sendall(msgpack.packb([0, 1, "attach", [
        {"token": token, "name": "bare", "rate": RATE, "buttons": BUTTONS,
         "restart_with": ["names"] if "restarts" in QUIRKS and "names" not in QUIRKS else None}]]))
    game = None
    for message in msgpack.Unpacker(link.makefile("rb", buffering=0)):
        if message[0] != 0:
            continue
        _, number, method, (params,) = message
        error = result = None
        try:
            if method == "reset" or (method == "record" and "live" in QUIRKS):
                resets += 1
                game = (Puppet if "puppet" in QUIRKS else Game)(params["seed"], params["level"])
                result = game.start()
            elif method == "step" and QUIRKS & {"garbage", "huge"}:
                link.sendall(b"\xc1" if "garbage" in QUIRKS else b"\xc6\x7f\xff\xff\xff")
                continue
            elif method == "step":
                result = [game.step(bits) for bits, *_ in params["inputs"]]
            elif method == "save" and QUIRKS & {"saves", "forgets"}:
                result = pickle.dumps(game.__dict__)
            elif method == "restore" and QUIRKS & {"saves", "forgets"}:
                game.__dict__ = pickle.loads(params["state"])
                game.vy *= "saves" in QUIRKS
                result = game.frame()
                print("restored", file=open(os.environ.get("NOTE_FILE", os.devnull), "a"))
            else:
                error = "not offered"
        except ZeroDivisionError as cause:
            error = f"ZeroDivisionError: {cause}"
        link.sendall(msgpack.packb([1, number, error, result]))
        if method == "record" and not error:
            play_live(link, game)


if __name__ == "__main__":
    main()
