/* Rules 1, 2 and 5 of motion, as relations between two builds of a seeded random scene.
 * `test_relations SCENES [FIRST_SEED [TEST]]` plays more than the suite does. A scene is 4,000
 * body-ticks in each test. Rounding on slopes would make two runs drift apart, so each tick starts
 * both from the same state. */
#include <string.h>

#include "core/world/collision.h"
#include "outcome.h"

enum { TICKS = 500 };

/* What counts as rounding: SLACK in a tick's result, or the result of starting up to NUDGE units
 * away, since a unit can decide whether a corner is met at all. */
enum { SLACK = RS_ONE / 16, NUDGE = 8 };

typedef struct pair {
    plan plan;
    variant how;
    rs_world *worlds[2]; /* as planned, and the variant */
    void *before;        /* the first's state just before this tick, and just after it */
    void *after;
} pair;

static rs_vec drift_of(const pair *self, int32_t side) {
    return side && self->how == MOVED ? plan_drift(&self->plan) : (rs_vec){0, 0};
}

/* Its velocity is then counted from the ground's. A marble is grounded for the tick of a bounce
 * too.
 */
static bool stands(const rs_world *world, int32_t id) {
    rs_collider collider = rs_collider_of(world, id);
    rs_probe down = {collider,
                     {0, collider.round ? collider.box.w / 8 : 4},
                     RS_HIT_ALL,
                     .filter = RS_EVERY_SHAPE};
    return rs_body_of(world, id)->grounded && rs_sweep(world, &down, &(rs_hit){0});
}

static void add_to_field(rs_world *world, int32_t id, const char *name, int32_t more) {
    int32_t index = rs_kind_field(rs_tuned_kind_of(world, id)->kind, name, NULL);
    if (index >= 0)
        rs_values_of(world, id)[index] += more;
}

/* Gives the variant the first world's state, moved as its geometry has. */
static void align(const pair *self) {
    const rs_world *from = self->worlds[0];
    rs_world *to = self->worlds[1];
    to->state->tick = from->state->tick;
    memcpy(to->state->inputs, from->state->inputs, sizeof to->state->inputs);
    memcpy(to->bodies, from->bodies, sizeof(int32_t) * (size_t)(ROOM_BODIES * to->level->stride));
    to->state->id_end = from->state->id_end;
    rs_world_refresh(to);
    rs_vec drift = drift_of(self, 1), speed = rs_velocity_of(to, drift);
    int32_t ticks = (int32_t)to->state->tick;
    for (int32_t id = 0; self->how == MOVED && id < ROOM_BODIES; id++) {
        rs_body *body = rs_body_of(to, id);
        body->x += drift.x * ticks;
        body->y += drift.y * ticks;
        body->spawn_x += drift.x * (ticks + 1);
        body->spawn_y += drift.y * (ticks + 1);
        if (stands(from, id)) {
            body->ground_vx += speed.x;
            continue;
        }
        body->vx += speed.x;
        body->vy += speed.y;
        add_to_field(to, id, "carry", speed.x);
        add_to_field(to, id, "carry_x", speed.x);
        add_to_field(to, id, "carry_y", speed.y);
    }
}

/* Pickups come back after each tick, so that they go on being met. */
static void step_both(const pair *self) {
    align(self);
    for (int32_t side = 0; side < 2; side++) {
        rs_world *world = self->worlds[side];
        assert_true(rs_step(world));
        for (int32_t i = 0; i < world->event_count; i++)
            if (world->events[i].type == RS_EVENT_COLLECTED)
                rs_set_switch(world, world->events[i].shape, true);
    }
}

/* As it would be on still geometry. A respawn in the air has no speed, whatever moves around it. */
static outcome outcome_of(const pair *self, int32_t side, int32_t id) {
    const rs_world *world = self->worlds[side];
    outcome made = {0};
    outcome_add(&made, world, id, UINT32_MAX);
    rs_vec drift = drift_of(self, side);
    made.body.x -= drift.x * (int32_t)world->state->tick;
    made.body.y -= drift.y * (int32_t)world->state->tick;
    if (!stands(world, id) && !outcome_has(&made, RS_EVENT_RESPAWNED)) {
        made.body.vx -= rs_velocity_of(world, drift).x;
        made.body.vy -= rs_velocity_of(world, drift).y;
    }
    return made;
}

static bool is_rounding(const pair *self, int32_t id, const outcome results[2]) {
    enum { SIDE = 2 * NUDGE + 1 };
    rs_world *world = self->worlds[0];
    bool explained = false;
    for (int32_t i = 0; i < SIDE * SIDE && !explained; i++) {
        rs_load_state(world, self->before);
        rs_body_of(world, id)->x += i % SIDE - NUDGE;
        rs_body_of(world, id)->y += i / SIDE - NUDGE;
        if (rs_find_overlap(world, rs_collider_of(world, id), RS_EVERY_SHAPE, NULL))
            continue;
        step_both(self);
        for (int32_t side = 0; side < 2; side++) {
            outcome nudged = outcome_of(self, side, id);
            explained = explained || outcomes_agree(&nudged, &results[!side], SLACK);
        }
    }
    rs_load_state(world, self->after);
    return explained;
}

/* Shuffling changes nothing at all. Among level and upright faces, cutting can change only how a
 * box's slanted stop is rounded. */
static bool agree(const pair *self, int32_t id, const outcome results[2]) {
    if (self->how == SHUFFLED)
        return outcomes_agree(&results[0], &results[1], 0);
    if (self->how != MOVED && !self->plan.has_slopes &&
        !rs_tuned_kind_of(self->worlds[0], id)->round)
        return outcomes_agree(&results[0], &results[1], 1);
    return outcomes_agree(&results[0], &results[1], SLACK) || is_rounding(self, id, results);
}

/* One that is crushed while its own place is taken waits inside the platform. */
static bool is_waiting(const rs_world *world, int32_t id) {
    return rs_body_of(world, id)->dead == 1 && rs_body_of(world, id)->health == 0;
}

static bool tick_agrees(const pair *self) {
    rs_world *world = self->worlds[0];
    outcome starts[ROOM_BODIES], results[ROOM_BODIES][2];
    bool waits[ROOM_BODIES];
    for (int32_t id = 0; id < ROOM_BODIES; id++) {
        rs_body *body = rs_body_of(world, id);
        /* The drift needs room under the limit, and each bounce off a corner magnifies rounding. */
        rs_fixed fastest =
            rs_tuned_kind_of(world, id)->round ? PX(100) * self->plan.rate : RS_MAX_SPEED / 2;
        body->vx = rs_limit(body->vx, fastest);
        body->vy = rs_limit(body->vy, fastest);
        starts[id] = (outcome){.body = *body};
        waits[id] = is_waiting(world, id);
    }
    memcpy(self->before, world->state, world->level->state_size);
    step_both(self);
    memcpy(self->after, world->state, world->level->state_size);
    for (int32_t i = 0; i < 2 * ROOM_BODIES; i++)
        results[i / 2][i % 2] = outcome_of(self, i % 2, i / 2);
    uint64_t taken = 0; /* pickups that an earlier body has rightly taken in one world only */
    for (int32_t id = 0; id < ROOM_BODIES; id++) {
        const char *kind = rs_body_kind(world, id);
        outcome_forget(&results[id][0], taken);
        outcome_forget(&results[id][1], taken);
        taken |= outcome_pickups(&results[id][0]) ^ outcome_pickups(&results[id][1]);
        if (waits[id] ||
            (self->how == MOVED && strcmp(kind, "bat") == 0) || /* it flies in the still air */
            agree(self, id, results[id]))
            continue;
        print_error("seed %llu, tick %lld: %s %d\n", (unsigned long long)self->plan.seed,
                    (long long)world->state->tick, kind, id);
        outcome_print("before", &starts[id]);
        outcome_print("as planned", &results[id][0]);
        outcome_print("the variant", &results[id][1]);
        rs_load_state(world, self->before);
        align(self);
        save_failure(world, (long)self->plan.seed, "planned");
        save_failure(self->worlds[1], (long)self->plan.seed, "variant");
        return false;
    }
    return true;
}

static bool play_pair(stage *on, long seed, variant how) {
    stage other = {on->arena, on->game, .way = 1};
    pair self = {plan_of((uint64_t)seed, how != MOVED && seed % 4 != 0), .how = how};
    room first = plan_build(&self.plan, on, AS_PLANNED);
    plan_build(&self.plan, &other, how);
    fill_with_friends(&first);
    self.worlds[0] = on->world;
    self.worlds[1] = other.world;
    self.before = rs_alloc(on->arena, 1, on->level->state_size);
    self.after = rs_alloc(on->arena, 1, on->level->state_size);
    REQUIRE(self.before && self.after);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        room_stir(&first);
        if (!tick_agrees(&self))
            return false;
    }
    return true;
}

#define RELATION(name, how)                        \
    static bool play_##how(stage *on, long seed) { \
        return play_pair(on, seed, how);           \
    }                                              \
    static void name(void **state) {               \
        (void)state;                               \
        for_each_seed(play_##how);                 \
    }

RELATION(shuffling_the_shapes_changes_nothing, SHUFFLED)
RELATION(cutting_them_changes_nothing, CUT)
RELATION(overlapping_the_pieces_changes_nothing, OVERLAPPED)
RELATION(moving_the_whole_scene_changes_nothing_within_it, MOVED)

static bool play_mirrored(stage *on, long seed) {
    stage mirror = {on->arena, on->game, .way = -1};
    plan drawn = plan_of((uint64_t)seed, true);
    room rooms[2] = {plan_build(&drawn, on, AS_PLANNED), plan_build(&drawn, &mirror, SHUFFLED)};
    fill_with_friends(&rooms[0]);
    fill_with_friends(&rooms[1]);
    for (int32_t tick = 1; tick <= TICKS; tick++) {
        for (int32_t side = 0; side < 2; side++) {
            room_stir(&rooms[side]);
            rs_step(rooms[side].stage->world);
        }
        for (int32_t id = 0; id < ROOM_BODIES; id++) {
            outcome results[2] = {0};
            for (int32_t side = 0; side < 2; side++) {
                outcome_add(&results[side], rooms[side].stage->world, id, UINT32_MAX);
                results[side].body = stage_look(rooms[side].stage, id);
            }
            if (outcomes_agree(&results[0], &results[1], 0))
                continue;
            print_error("seed %ld, tick %d: %s %d\n", seed, tick, rs_body_kind(on->world, id), id);
            outcome_print("as planned", &results[0]);
            outcome_print("its image", &results[1]);
            return false;
        }
    }
    return true;
}

static void left_equals_right(void **state) {
    (void)state;
    for_each_seed(play_mirrored);
}

int main(int count, char **arguments) {
    read_seeds(count, arguments, 24);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffling_the_shapes_changes_nothing),
        cmocka_unit_test(cutting_them_changes_nothing),
        cmocka_unit_test(overlapping_the_pieces_changes_nothing),
        cmocka_unit_test(moving_the_whole_scene_changes_nothing_within_it),
        cmocka_unit_test(left_equals_right)};
    return cmocka_run_group_tests_name("relations", tests, NULL, NULL);
}
