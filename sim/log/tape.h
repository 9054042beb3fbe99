/* Showing the states that a log recorded, with no simulation, and so with no need of its code. */
#ifndef RS_LOG_TAPE_H
#define RS_LOG_TAPE_H

#include "log/reader.h"

typedef struct rs_tape rs_tape;

/* At the log's first tick. NULL without memory. */
rs_tape *rs_tape_new(rs_arena *arena, const rs_log *log);

/* It has the recorded fields, events and inputs. It can be read and cast in, and its observers hear
 * of each tick and command as those of a simulated world do. */
rs_world *rs_tape_world(const rs_tape *tape);

/* Goes to a tick of the log, in either direction. Without a trail it stops at the last keyframe
 * that is not later. False if what it read on the way is damaged. */
bool rs_tape_seek(rs_tape *tape, int64_t tick, rs_error *error);

#endif
