/* What became of one body, for comparing two runs. */
#ifndef RS_TESTS_OUTCOME_H
#define RS_TESTS_OUTCOME_H

#include "plan.h"

enum { MOST_EVENTS = 32 };

typedef struct outcome {
    rs_body body;
    int32_t event_count;
    int32_t events[MOST_EVENTS][2]; /* the type, and for a pickup its name */
} outcome;

/* Adds the body's events of the last step whose types are in `types`, and takes its state. Which of
 * several hazards or goals it met is a matter of ids, and is left out. */
void outcome_add(outcome *self, const rs_world *world, int32_t id, uint32_t types);

bool outcome_has(const outcome *self, int32_t type);

/* What it collected, as a bit for each name; and leaving those out. */
uint64_t outcome_pickups(const outcome *self);
void outcome_forget(outcome *self, uint64_t pickups);

/* Whether they have the same events and contacts, and are within `slack` of each other. The slack
 * for speeds is that much in a tick. */
bool outcomes_agree(const outcome *a, const outcome *b, rs_fixed slack);

void outcome_print(const char *label, const outcome *self);

/* If RESTEP_FAILURES names a folder, writes the next tick of the world there as a scene. */
void save_failure(const rs_world *world, long seed, const char *label);

/* Fills a room with bodies that do not fight, and that all meet triggers. */
void fill_with_friends(room *self);

/* Runs `play` for each seed that the command line asks for, and fails if any does. */
void read_seeds(int count, char **arguments, long usual_count);
void for_each_seed(bool (*play)(stage *on, long seed));

#endif
