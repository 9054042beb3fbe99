/* Where two runs part, and the findings of each. */
#include "triage/diff.h"

#include <inttypes.h>

#include "support/format.h"

bool rs_run_hold_to_log(rs_run *run) {
    rs_cursor cursor;
    if (!run->log || run->changed || run->as_recorded ||
        !rs_cursor_open(&cursor, run->arena, run, NULL))
        return true;
    bool matches = true;
    do
        matches = rs_hash(cursor.world) == rs_log_hash(run->log, cursor.world->state->tick);
    while (matches && cursor.world->state->tick < rs_log_last_tick(run->log) &&
           rs_cursor_step(&cursor));
    run->as_recorded = !matches && run->log->has_trail;
    return matches || run->as_recorded;
}

typedef struct side {
    rs_cursor cursor;
    rs_checker *checker;
    bool hashes_only;
} side;

static int64_t tick_of(const side *self) {
    return self->cursor.world->state->tick;
}

static uint32_t hash_of(const side *self) {
    const rs_log *log = self->cursor.run->log;
    return self->hashes_only && tick_of(self) <= rs_log_last_tick(log)
               ? rs_log_hash(log, tick_of(self))
               : rs_cursor_hash(&self->cursor);
}

/* Hashes also differ between logs that name different fields, so the fields have the last word. */
static bool compare(const side sides[2], rs_diff *diff) {
    if (hash_of(&sides[0]) == hash_of(&sides[1]))
        return true;
    bool known = true;
    for (int32_t i = 0; i < 2; i++)
        known = known &&
                (!sides[i].hashes_only || hash_of(&sides[i]) == rs_hash(sides[i].cursor.world));
    if (known && !rs_compare_worlds(sides[0].cursor.run->arena, sides[0].cursor.world,
                                    sides[1].cursor.world, &diff->fields))
        return false;
    diff->parts = !known || diff->fields.count > 0;
    diff->tick = tick_of(&sides[0]);
    return true;
}

static bool play(side sides[2], const rs_progress *progress, rs_diff *diff) {
    enum { TICKS_BETWEEN_REPORTS = 1024 };
    for (int32_t i = 0; i < 2; i++)
        while (tick_of(&sides[i]) < diff->first && rs_cursor_step(&sides[i].cursor))
            continue;
    for (bool more = true; more;) {
        int64_t tick = tick_of(&sides[0]);
        if (!diff->parts && tick == tick_of(&sides[1]) && !compare(sides, diff))
            return false;
        if (progress && tick % TICKS_BETWEEN_REPORTS == 0)
            progress->report(progress->context, tick - diff->first, diff->last - diff->first);
        more = rs_cursor_step(&sides[0].cursor);
        more = rs_cursor_step(&sides[1].cursor) || more;
    }
    return true;
}

bool rs_diff_runs(const rs_run runs[2], const bool hashes_only[2], const rs_progress *progress,
                  rs_diff *diff, rs_error *error) {
    side sides[2];
    *diff = (rs_diff){.last = RS_MAX_TICK};
    for (int32_t i = 0; i < 2; i++) {
        if (!rs_cursor_open(&sides[i].cursor, runs[i].arena, &runs[i], error))
            return false;
        sides[i].hashes_only = hashes_only[i];
        sides[i].checker = rs_checker_new(runs[i].arena, sides[i].cursor.world);
        diff->first =
            rs_run_first_tick(&runs[i]) > diff->first ? rs_run_first_tick(&runs[i]) : diff->first;
        diff->last =
            rs_run_last_tick(&runs[i]) < diff->last ? rs_run_last_tick(&runs[i]) : diff->last;
    }
    if (diff->first > diff->last)
        return RS_FAIL(error,
                       "the runs have no tick in common: one ends at %" PRId64
                       ", and the other starts at %" PRId64,
                       diff->last, diff->first);
    if (!sides[0].checker || !sides[1].checker || !play(sides, progress, diff))
        return RS_NO_MEMORY(error);
    for (int32_t i = 0; i < 2; i++) {
        if (sides[i].cursor.failed)
            return RS_FAIL(error, "%s: %s", runs[i].path, sides[i].cursor.problem.text);
        if (!hashes_only[i])
            diff->findings[i] = rs_checker_findings(sides[i].checker, &diff->finding_counts[i]);
    }
    return true;
}
