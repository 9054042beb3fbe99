/* The upright part of a move under `axis`: rising past corners, and falling down steep faces. */
#include "solvers/mover.h"

void rs_stand_on(rs_turn *turn, const rs_hit *ground) {
    turn->body->grounded = true;
    turn->body->vy = rs_min(turn->body->vy, 0);
    turn->ground = ground->shape;
}

void rs_hit_ceiling(rs_turn *turn) {
    turn->hit_ceiling = true;
    if (turn->body->vy < 0)
        turn->body->vy = rs_rebound(turn, turn->body->vy, (rs_vec){0, 1});
}

/* The least way to one side that clears the ceiling, or 0 if that is more than `reach`. The ceiling
 * may be made of several edges. */
static rs_fixed slip_to(const rs_turn *turn, rs_hit ceiling, int32_t side, rs_fixed reach) {
    const rs_body *body = turn->body;
    rs_fixed back = side > 0 ? body->x : body->x + body->w;
    rs_hit aside;
    if (turn->movement.x * side < -RS_SLOPE_ROUNDING) /* a platform's speed is rounded */
        return 0;
    rs_cast_body(turn, (rs_vec){side * reach, 0}, &aside);
    for (rs_fixed slip = 0; ceiling.away.x == 0;) {
        rs_vec from = ceiling.from, to = ceiling.to;
        bool ends_at_to = from.y != to.y ? to.y > from.y : (to.x > from.x) == (side > 0);
        slip = rs_max(((ends_at_to ? to.x : from.x) - back) * side, slip + 1);
        if (slip > aside.moved.x * side)
            return 0;
        rs_turn_cast(turn, (rs_vec){side * slip, 0}, (rs_vec){0, -1}, &ceiling);
        if (ceiling.moved.y != 0)
            return side * slip;
    }
    return 0;
}

/* A head that just clips a corner slips past it, but never against the way that it is going. */
static rs_fixed least_slip(const rs_turn *turn, const rs_hit *ceiling, rs_fixed reach) {
    if (reach <= 0 || ceiling->away.x != 0)
        return 0;
    rs_fixed ahead = slip_to(turn, *ceiling, turn->body->facing, reach);
    rs_fixed behind = slip_to(turn, *ceiling, -turn->body->facing, reach);
    return behind && (!ahead || rs_abs(behind) < rs_abs(ahead)) ? behind : ahead;
}

void rs_move_up(rs_turn *turn, rs_fixed rise) {
    rs_fixed reach = rs_min(turn->corner_correction, RS_MAX_MOVE);
    for (int32_t legs = 0; rise > 0 && legs < RS_MOST_LEGS; legs++) {
        rs_hit hit;
        bool met = rs_cast_body(turn, (rs_vec){0, -rise}, &hit);
        rs_turn_move(turn, hit.moved);
        rise += hit.moved.y;
        if (!met)
            return;
        rs_fixed slip = least_slip(turn, &hit, reach);
        if (slip == 0 && rise > 0) {
            rs_hit_ceiling(turn);
            return;
        }
        /* One that has only just got there keeps its speed until the next tick. */
        turn->hit_ceiling |= slip == 0;
        rs_turn_move(turn, (rs_vec){rise > 0 ? slip : 0, 0});
    }
}

/* How far to its side the body has to go to be past the foot of a steep face. */
static rs_fixed run_to_foot(const rs_turn *turn, const rs_hit *face) {
    const rs_body *body = turn->body;
    rs_fixed foot = face->from.y > face->to.y ? face->from.x : face->to.x;
    return rs_max(face->away.x > 0 ? foot - body->x : body->x + body->w - foot, 1);
}

/* How far off the face the body must be to fall that far. */
static rs_fixed run_off(const rs_turn *turn, const rs_hit *face, rs_fixed fall) {
    rs_fixed run = rs_abs(rs_leg_along(face->away, RS_BY_Y, rs_max(fall, 1)).x);
    return rs_sign(face->away.x) * rs_min(run, run_to_foot(turn, face));
}

/* A step off the face, from which the fall can go on. In a wedge it takes half of the room, which
 * leaves it free on both sides. False if there is no room left. */
static bool step_off(rs_turn *turn, const rs_hit *face, rs_fixed fall) {
    rs_fixed run = run_off(turn, face, fall);
    rs_hit across, down;
    /* In an even V the step ends within rounding of the other side. */
    rs_fixed beyond = rs_abs(run) > RS_WEDGE_ROUNDING ? rs_sign(run) * RS_SLOPE_ROUNDING : 0;
    if (rs_cast_aside(turn, run + beyond, &across) && across.away.y < 0)
        across.moved.x /= 2;
    across.moved.x = rs_limit(across.moved.x, rs_abs(run));
    if (rs_turn_cast(turn, across.moved, (rs_vec){0, 1}, &down) && down.moved.y == 0 &&
        !rs_can_stand_on(turn, &down))
        return false;
    rs_turn_move(turn, across.moved);
    return true;
}

/* Whether a step off the face would put the body on top of what it is about to wedge against. */
static bool would_overstep(const rs_turn *turn, const rs_hit *face, rs_fixed fall) {
    rs_hit across, below;
    bool is_blocked = rs_cast_aside(turn, run_off(turn, face, fall), &across);
    return rs_turn_cast(turn, across.moved, (rs_vec){0, fall}, &below) &&
           (is_blocked ? rs_can_stand_on(turn, &below)
                       : rs_sign(below.away.x) != -rs_sign(face->away.x));
}

/* Whether the obstacle is ground, or more of the same hillside. */
static bool lies_below(const rs_turn *turn, const rs_hit *face, const rs_hit *obstacle) {
    return rs_can_stand_on(turn, obstacle) ||
           (obstacle->away.y < 0 && rs_sign(obstacle->away.x) == rs_sign(face->away.x));
}

/* Goes down a face that is too steep to stand on, and takes that from `fall`. Returns whether the
 * body has come to rest: on ground, which replaces `face`, or wedged. */
static bool slide_down(rs_turn *turn, rs_hit *face, rs_fixed *fall) {
    rs_fixed length = turn->round ? rs_round_step(turn)
                                  : rs_length_within(face->away, RS_BY_Y, run_to_foot(turn, face));
    length = rs_min(length, *fall);
    rs_hit obstacle;
    bool meets =
        rs_cast_body(turn, rs_leg_along(face->away, RS_BY_Y, rs_max(length, 1)), &obstacle);
    if (meets && length == 0 && obstacle.moved.y == 0 && rs_can_stand_on(turn, &obstacle)) {
        *face = obstacle;
        return true;
    }
    /* Only the last of a wedge is taken in steps, which would stray from the face if long. */
    rs_fixed step = rs_min(*fall, turn->body->h / 2);
    if (length == 0 || (meets && obstacle.moved.y <= step && !lies_below(turn, face, &obstacle) &&
                        !would_overstep(turn, face, step)))
        return !step_off(turn, face, step);
    rs_fixed done = rs_glide(turn, face->away, RS_BY_Y, length, &obstacle).y;
    *fall -= done;
    if (!rs_can_stand_on(turn, &obstacle))
        return done == 0 && !step_off(turn, obstacle.what ? &obstacle : face, 1);
    *face = obstacle;
    return true;
}

void rs_move_down(rs_turn *turn, rs_fixed fall) {
    enum { MOST_STALLS = 32 /* legs in a row that get no lower */ };
    for (int32_t legs = 0, stalls = 0; legs < RS_MOST_LEGS && stalls < MOST_STALLS; legs++) {
        rs_fixed before = fall;
        rs_hit face;
        bool met = rs_cast_body(turn, (rs_vec){0, rs_max(fall, 1)}, &face) && face.moved.y <= fall;
        rs_turn_move(turn, (rs_vec){0, rs_min(face.moved.y, fall)});
        fall -= rs_min(face.moved.y, fall);
        if (!met)
            return;
        bool has_arrived = fall == 0;
        if (rs_can_stand_on(turn, &face) || slide_down(turn, &face, &fall)) {
            rs_stand_on(turn, &face);
            return;
        }
        /* As for any cast, the end of a fall is a contact only if it is exactly on something. */
        if (has_arrived ||
            (fall == 0 && !rs_turn_cast(turn, (rs_vec){0, -1}, (rs_vec){0, 1}, NULL)))
            return;
        stalls = fall == before ? stalls + 1 : 0;
    }
}
