/* Running the detectors over a world, tick by tick, and keeping what they find. */
#ifndef RS_TRIAGE_CHECKER_H
#define RS_TRIAGE_CHECKER_H

#include "core/world.h"

typedef struct rs_finding {
    const char *kind;
    int32_t body;
    int64_t from, to;
    rs_vec at; /* the body's top-left */
    char text[160];
} rs_finding;

typedef struct rs_checker rs_checker;

/* It observes the world from its present state on, simulated or as recorded, with the built-in
 * detectors and those of the world's game. It lives in the arena. NULL without memory. */
rs_checker *rs_checker_new(rs_arena *arena, rs_world *world);

/* So far, in the order in which they were found. The last of a body's may still grow. The pointer
 * lasts until the next step. */
const rs_finding *rs_checker_findings(const rs_checker *checker, int32_t *count);

/* Whether an `expect` that lists findings is judged on this kind even when it does not name it:
 * true of the first release's seven, and of a module's. */
bool rs_finding_always_counts(const char *kind);

#endif
