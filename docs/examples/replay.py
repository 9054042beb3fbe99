"""Replays a log through ctypes, and prints where body 0 ends up: python3 replay.py LOG"""

import sys
from ctypes import CDLL, c_bool, c_char_p, c_int32, c_int64, c_void_p, create_string_buffer

RS_ONE = 4096
restep = CDLL("librestep.so.0")
for name, result, arguments in [
    ("rs_arena_new", c_void_p, []),
    ("rs_game_new", c_void_p, [c_void_p]),
    ("rs_replay_open", c_void_p, [c_void_p, c_char_p, c_char_p]),
    ("rs_replay_world", c_void_p, [c_void_p]),
    ("rs_replay_step", c_bool, [c_void_p]),
    ("rs_replay_matches", c_bool, [c_void_p]),
    ("rs_world_tick", c_int64, [c_void_p]),
    ("rs_body_get", c_int32, [c_void_p, c_int32, c_char_p, c_int32]),
]:
    function = getattr(restep, name)
    function.restype, function.argtypes = result, arguments

error = create_string_buffer(1024)  # an rs_error
game = restep.rs_game_new(restep.rs_arena_new())
replay = restep.rs_replay_open(game, sys.argv[1].encode(), error)
if not replay:
    sys.exit(error.value.decode(errors="replace"))
world = restep.rs_replay_world(replay)
while restep.rs_replay_step(replay):
    if not restep.rs_replay_matches(replay):
        sys.exit(f"it parts from the log at tick {restep.rs_world_tick(world)}")
print("tick", restep.rs_world_tick(world), "x", restep.rs_body_get(world, 0, b"x", 0) / RS_ONE)
