/* Noting and comparing what became of a body. */
#include "outcome.h"

#include <stdlib.h>
#include <string.h>

#include "core/world/world.h"
#include "run/clip.h"
#include "scene/load.h"
#include "support/format.h"

static long seed_count, first_seed;

void outcome_add(outcome *self, const rs_world *world, int32_t id, uint32_t types) {
    self->body = *rs_world_body(world, id);
    const rs_event *event;
    for (int32_t i = 0; (event = rs_world_event(world, i)); i++) {
        if (event->body != id || !(types >> event->type & 1) || self->event_count == MOST_EVENTS)
            continue;
        int32_t *noted = self->events[self->event_count++];
        noted[0] = event->type;
        if (event->type == RS_EVENT_COLLECTED)
            noted[1] = (int32_t)strtol(rs_world_shape(world, event->shape)->name, NULL, 10);
    }
}

bool outcome_has(const outcome *self, int32_t type) {
    for (int32_t i = 0; i < self->event_count; i++)
        if (self->events[i][0] == type)
            return true;
    return false;
}

uint64_t outcome_pickups(const outcome *self) {
    uint64_t names = 0;
    for (int32_t i = 0; i < self->event_count; i++)
        names |= (uint64_t)(self->events[i][0] == RS_EVENT_COLLECTED) << self->events[i][1];
    return names;
}

void outcome_forget(outcome *self, uint64_t pickups) {
    int32_t kept = 0;
    for (int32_t i = 0; i < self->event_count; i++)
        if (self->events[i][0] != RS_EVENT_COLLECTED || !(pickups >> self->events[i][1] & 1))
            memmove(self->events[kept++], self->events[i], sizeof self->events[i]);
    self->event_count = kept;
}

/* Pickups that are met at the same moment come in the order of their ids. */
static bool has_same_events(const outcome *a, const outcome *b) {
    int64_t names = 0;
    for (int32_t i = 0; i < a->event_count && i < b->event_count; i++) {
        if (a->events[i][0] != b->events[i][0])
            return false;
        names += ((int64_t)1 << a->events[i][1]) - ((int64_t)1 << b->events[i][1]);
    }
    return a->event_count == b->event_count && names == 0;
}

bool outcomes_agree(const outcome *a, const outcome *b, rs_fixed slack) {
    enum { TICKS_IN_A_SECOND = 60 };
    const rs_body *p = &a->body, *q = &b->body;
    int64_t speed_slack = (int64_t)slack * TICKS_IN_A_SECOND;
    return has_same_events(a, b) && p->grounded == q->grounded && p->wall == q->wall &&
           rs_abs(p->x - q->x) <= slack && rs_abs(p->y - q->y) <= slack &&
           llabs((int64_t)p->vx - q->vx) <= speed_slack &&
           llabs((int64_t)p->vy - q->vy) <= speed_slack;
}

void outcome_print(const char *label, const outcome *self) {
    const rs_body *body = &self->body;
    print_error("  %s: at %.4f, %.4f, size %.4f x %.4f, velocity %.3f, %.3f, grounded %d, wall %d, "
                "buttons %u, events",
                label, (double)body->x / RS_ONE, (double)body->y / RS_ONE, (double)body->w / RS_ONE,
                (double)body->h / RS_ONE, (double)body->vx / RS_ONE, (double)body->vy / RS_ONE,
                body->grounded, body->wall, body->buttons);
    for (int32_t i = 0; i < self->event_count; i++)
        print_error(" %d", self->events[i][0]);
    print_error("\n");
}

void save_failure(const rs_world *world, long seed, const char *label) {
    const char *folder = getenv("RESTEP_FAILURES");
    if (!folder)
        return;
    rs_arena *arena = rs_arena_new();
    rs_scene *scene = rs_scene_copy(arena, world->level->scene, world);
    FILE *file = fopen(rs_line_of("%s/%s-%ld.yaml", folder, label, seed).text, "w");
    REQUIRE(scene && file && rs_scene_end_at(scene, world->state->tick + 1));
    for (int16_t player = 0; player < RS_MAX_PLAYERS; player++)
        assert_true(RS_PUSH(
            arena, scene->script.inputs,
            (rs_input_change){world->state->tick + 1, player, 0, world->state->inputs[player][0]}));
    assert_true(rs_scene_write(scene, NULL, file, NULL));
    assert_int_equal(fclose(file), 0);
    rs_arena_free(arena);
}

void fill_with_friends(room *self) {
    room_fill(self);
    for (int32_t id = 0; id < ROOM_BODIES; id++)
        rs_body_set(self->stage->world, id, "team", 0);
}

void read_seeds(int count, char **arguments, long usual_count) {
    seed_count = count > 1 ? strtol(arguments[1], NULL, 10) : usual_count;
    first_seed = count > 2 ? strtol(arguments[2], NULL, 10) : 1;
    if (count > 3)
        cmocka_set_test_filter(arguments[3]);
}

void for_each_seed(bool (*play)(stage *on, long seed)) {
    int failures = 0;
    for (long seed = first_seed; seed < first_seed + seed_count; seed++) {
        void *on = NULL;
        REQUIRE(stage_begin(&on) == 0);
        failures += !play(on, seed);
        stage_end(&on);
    }
    assert_int_equal(failures, 0);
}
