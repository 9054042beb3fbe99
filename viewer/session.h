/* What the viewer has open, apart from how it is shown: a run, its ghost and art, and where new
 * ticks come from. */
#ifndef VIEWER_SESSION_H
#define VIEWER_SESSION_H

#include "art/art.h"
#include "live/remote.h"
#include "live/take.h"
#include "playback/sources.h"

typedef struct file_request {
    const char *path;
    rs_run_options options;
    /* Without one, under --solver, --set or --inputs, the ghost is the run as it was before. */
    const char *ghost_path;
    bool to_play; /* so its own inputs are of no interest as a ghost */
} file_request;

/* Where a run and its ghost first differ. */
typedef struct parting {
    int64_t tick;                 /* or NO_TICK */
    char what[96], values[2][64]; /* a field; its value in the run, and in the ghost */
    char texts[2][320];           /* that as a sentence; and the same with the two swapped */
} parting;

typedef struct session {
    const rs_game *game;
    rs_arena *arena;
    const char *path; /* of the file; or the server's address */
    rs_run_options options;
    bool to_play;

    track *run;
    art *art; /* NULL until there is a renderer */
    SDL_Renderer *renderer;
    const char *assets;
    sources run_files, art_files;
    bool broken; /* the file's last save could not be read, as `breakage` says */
    rs_error breakage;

    track *ghost;           /* or NULL */
    const char *ghost_path; /* NULL where the ghost is the same run, unchanged or as recorded */
    parting parted;

    take *take;     /* or NULL */
    remote *server; /* or NULL */
} session;

session *session_open(const rs_game *game, const file_request *request, rs_error *error);
session *session_connect(const rs_game *game, const remote_request *request, rs_error *error);

/* Loads the art, now and after each change. `assets` may be NULL. */
void session_dress(session *open, SDL_Renderer *renderer, const char *assets);

/* End its take first, to hear how that went. */
void session_close(session *open);

/* Indexes the run by one tick, with its ghost alongside. False when there is no more. */
bool session_index(session *open);

typedef enum session_change {
    SESSION_SAME,
    SESSION_RELOADED,
    SESSION_RECONNECTED,
    SESSION_OTHER /* only the art, or `broken`, has changed */
} session_change;

/* Looks for saved files and listens to the server. `run` may be another track afterwards. */
session_change session_poll(session *open, double now);

/* Goes on live from a tick of the run or of the ghost, into a new log, and leaves any server. */
bool session_take_over(session *open, track *from, int64_t tick, int32_t player, rs_error *error);
bool session_end_take(session *open, rs_error *error);

/* Records part of the run or of the ghost into a new log. */
bool session_clip(const session *open, track *of, int64_t from, int64_t to, file_name *name,
                  rs_error *error);

/* ghost.c */

/* Opens the ghost that the path or the options ask for, if any. */
bool ghost_open(const session *open, const track *run, track **ghost, rs_error *error);

/* Brings the ghost level with the run's last indexed tick, and compares them. */
void ghost_keep_up(session *open);

/* A few words on what the ghost is. */
const char *ghost_name(const session *open);

#endif
