/* The parts of the `axis` solver. They know the world only through the public casts, so a game's
 * own solver can do all that they do. */
#ifndef RS_SOLVERS_MOVER_H
#define RS_SOLVERS_MOVER_H

#include "core/base/number.h"
#include "solvers/solvers.h"

enum {
    /* In units. A body that rests on a slope may be a unit off it on each axis. */
    RS_SLOPE_ROUNDING = 2,
    /* What rounding can leave beside a body in a narrow wedge. */
    RS_WEDGE_ROUNDING = RS_ONE / 16,
    /* Along one axis in a tick. Each leg passes the end of an edge, so this is only a safeguard. */
    RS_MOST_LEGS = 4096
};

static inline bool rs_cast_body(const rs_turn *turn, rs_vec move, rs_hit *hit) {
    return rs_turn_cast(turn, (rs_vec){0, 0}, move, hit);
}

/* For the sideways part of a fall, which a steep one-way stops as it would the whole. */
static inline bool rs_cast_aside(const rs_turn *turn, rs_fixed run, rs_hit *hit) {
    const rs_body *body = turn->body;
    uint32_t mask = RS_HIT_ALL & ~turn->ignore;
    rs_vec centre = {body->x + body->w / 2, body->y + body->h / 2}, move = {run, 0};
    return turn->round ? rs_cast_circle(turn->world, centre, body->w / 2, move, mask, hit)
                       : rs_cast_box(turn->world, rs_body_box(body), move, mask, hit);
}

static inline bool rs_can_stand_on(const rs_turn *turn, const rs_hit *hit) {
    return hit->away.y < 0 && (hit->away.x == 0 || rs_is_ground(hit->away, turn->max_slope));
}

/* A circle's way along a slope curves at each corner, so it goes in steps of this length. */
static inline rs_fixed rs_round_step(const rs_turn *turn) {
    return turn->body->w / 16;
}

/* The speed that it comes away with, along `back`. In a gap of its own size there is no room for a
 * bounce. */
static inline rs_fixed rs_rebound(const rs_turn *turn, rs_fixed speed, rs_vec back) {
    rs_hit behind;
    bool has_room =
        turn->bounciness <= 0 ||
        !rs_cast_body(turn, (rs_vec){back.x * RS_SLOPE_ROUNDING, back.y * RS_SLOPE_ROUNDING},
                      &behind) ||
        (back.x != 0 && rs_can_stand_on(turn, &behind));
    return has_room ? -rs_mul(speed, turn->bounciness) : 0;
}

/* slope.c */

/* The leg along a surface that goes `length` on one axis, rounded away from the surface. */
typedef enum rs_by { RS_BY_X, RS_BY_Y } rs_by;
rs_vec rs_leg_along(rs_vec away, rs_by by, rs_fixed length);

/* How far along one axis such a leg can go before it has gone `other` along the other. */
rs_fixed rs_length_within(rs_vec away, rs_by by, rs_fixed other);

/* Moves the body along as much of that leg as is free, and returns that. `obstacle` is what stopped
 * it short, and has no `what` if nothing did. */
rs_vec rs_glide(rs_turn *turn, rs_vec away, rs_by by, rs_fixed length, rs_hit *obstacle);

/* sideways.c */

/* Moves the body across, up slopes, under sloped ceilings, and over lips. One that `follows` the
 * ground also goes down with it; the result says whether it is still on it, and `ground` on what.
 */
bool rs_move_sideways(rs_turn *turn, rs_fixed run, bool follows, rs_hit *ground);

/* upright.c */
void rs_stand_on(rs_turn *turn, const rs_hit *ground);
void rs_hit_ceiling(rs_turn *turn);
void rs_move_up(rs_turn *turn, rs_fixed rise);
void rs_move_down(rs_turn *turn, rs_fixed fall);

#endif
