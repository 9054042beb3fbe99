/* A take: live play in this process. It lengthens a track tick by tick, and records all of it. */
#ifndef VIEWER_TAKE_H
#define VIEWER_TAKE_H

#include "live/controls.h"
#include "playback/recordings.h"
#include "playback/track.h"
#include "restep/log.h"

typedef struct take {
    rs_observer observer; /* first, so that one is the other */
    int32_t marks_recorded;
    track *run;
    rs_recorder *recorder;
    FILE *file;
    int failure; /* the errno of a write that failed */
    file_name log;
    int32_t player;
} take;

/* Restarts the track on a scene made in its run's arena, cut at `tick`, and begins a new log. The
 * ticks up to there are recorded as the track is indexed. After a failure nothing has changed,
 * unless the track's scene is the new one. */
take *take_begin(track *run, rs_scene *scene, int64_t tick, int32_t player, rs_error *error);

/* Adds a tick to the script, for the track to index. The track must be indexed to its end. False
 * once the log can't be written; playing can go on. */
bool take_extend(take *live, const player_input *input, rs_error *error);

/* Marks the last tick. */
bool take_mark(take *live, const char *note, rs_error *error);

/* Ends the log and frees the take, whatever the result. */
bool take_end(take *live, rs_error *error);

#endif
