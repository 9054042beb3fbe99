/* The parts of a tick, and what they share. step.c shows their order. */
#ifndef RS_CORE_TURN_H
#define RS_CORE_TURN_H

#include "core/geometry.h"

/* Every rs_turn is the first member of one of these. */
typedef struct rs_whole_turn {
    rs_turn turn;
    const rs_breed *breed;
    const rs_call *call; /* the one that is running */
} rs_whole_turn;

static inline void rs_turn_begin(rs_whole_turn *whole, rs_world *world, int32_t id) {
    static const int32_t no_input[RS_CONTROLS] = {0};
    rs_body *body = rs_body_of(world, id);
    bool played = body->player != RS_NO_PLAYER && !body->dead;
    *whole = (rs_whole_turn){
        .turn = {.world = world,
                 .body = body,
                 .id = id,
                 .rate = world->level->rate,
                 .held = body->buttons,
                 .axes = (played ? world->state->inputs[body->player] : no_input) + 1,
                 .world_gravity = world->level->tuning[RS_TUNE_GRAVITY],
                 .ground = -1,
                 .contacts = world->contacts},
        .breed = rs_breed_of(world, id)};
    world->acting = id;
}

static inline void rs_turn_call(rs_whole_turn *whole, const rs_call *call) {
    if (!call || !call->run)
        return;
    whole->call = call;
    whole->turn.fields = (int32_t *)whole->turn.body + call->fields;
    whole->turn.tuning = whole->breed->tuning + call->tuning;
    call->run(&whole->turn);
}

static inline bool rs_turn_is_round(const rs_turn *turn) {
    return ((const rs_whole_turn *)turn)->breed->round;
}

/* Casts the body's figure from `box`, against all that it does not ignore. */
static inline bool rs_turn_cast(const rs_turn *turn, rs_box box, rs_vec move, rs_hit *hit) {
    rs_probe probe = {
        {box, rs_turn_is_round(turn)}, move, RS_HIT_ALL & ~turn->ignore, RS_EVERY_SHAPE};
    return rs_sweep(turn->world, &probe, hit);
}

/* Whether a round body is moving off a surface, by more than rounding explains. */
static inline bool rs_is_leaving(const rs_body *body, rs_vec away) {
    return rs_dot((rs_vec){body->vx, body->vy}, rs_resized(away, RS_MAX_SIZE)) >
           (int64_t)RS_ONE * RS_MAX_SIZE;
}

/* platforms.c */
void rs_move_platforms(rs_world *world);

/* solver_*.c */
void rs_solve_axis(rs_turn *turn);
void rs_solve_diagonal(rs_turn *turn);
void rs_solve_slide(rs_turn *turn);

/* Adds what a round body touches where it is to the turn's contacts. */
void rs_gather_contacts(rs_turn *turn);

/* triggers.c: moves a body along a straight leg, and notes the triggers on the way. */
void rs_travel(rs_world *world, int32_t id, rs_vec leg);
void rs_meet_moving_triggers(rs_world *world, int32_t id);
void rs_touch_hazards(const rs_turn *turn);
void rs_fire_triggers(rs_world *world, int32_t id);

/* life.c. A new body has its kind's initial values, but for the fields given, which it skips if
 * unknown. */
void rs_body_create(rs_world *world, int32_t id, int32_t kind, const rs_setting *fields,
                    int32_t count);
void rs_body_remove(rs_world *world, int32_t id);
void rs_hurt(rs_world *world, rs_event event, int32_t damage);
void rs_respawn(rs_world *world, int32_t id);
void rs_pass_time(rs_world *world, int32_t id);

#endif
