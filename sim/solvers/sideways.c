/* The sideways part of a move under `axis`: a leg for each surface that the body goes along. */
#include "solvers/mover.h"

enum { MOST_STALLS = 4 /* legs in a row that get nowhere */ };

static rs_fixed step_height_of(const rs_turn *turn) {
    return rs_clamp(turn->step_height, 0, RS_MAX_SIZE);
}

/* Puts the body down on ground that is within `reach` below it. At the foot of a steep face, that
 * face may be what is met first, with the ground a few units along it. */
static bool settle(rs_turn *turn, rs_fixed reach, rs_hit *ground) {
    enum { ALONG_THE_FACE = 4 * RS_SLOPE_ROUNDING };
    rs_hit below, foot;
    if (!rs_cast_body(turn, (rs_vec){0, reach}, &below))
        return false;
    foot = below;
    if (!rs_can_stand_on(turn, &below) && below.away.x != 0)
        rs_turn_cast(turn, below.moved, rs_leg_along(below.away, RS_BY_Y, ALONG_THE_FACE), &foot);
    if (!rs_can_stand_on(turn, &foot))
        return false;
    rs_turn_move(turn, below.moved);
    *ground = foot;
    return true;
}

/* How far the body goes before its back has passed this x. */
static rs_fixed run_past(const rs_turn *turn, rs_fixed x, int32_t way) {
    const rs_body *body = turn->body;
    rs_fixed back = body->x + (turn->round ? body->w / 2 : way > 0 ? 0 : body->w);
    return rs_clamp(((int64_t)x - back) * way, turn->round ? rs_round_step(turn) : 1, RS_MAX_MOVE);
}

/* A box is held up by the top of an edge until it has passed all of that. */
static rs_fixed run_along_top(const rs_turn *turn, const rs_hit *ground, int32_t way) {
    rs_vec from = ground->from, to = ground->to;
    bool ends_at_to = from.y != to.y ? to.y < from.y : (to.x > from.x) == (way > 0);
    return run_past(turn, ends_at_to ? to.x : from.x, way);
}

static rs_fixed go_level(rs_turn *turn, rs_fixed run, rs_hit *obstacle) {
    rs_cast_body(turn, (rs_vec){run, 0}, obstacle);
    rs_fixed done = obstacle->moved.x;
    rs_turn_move(turn, obstacle->moved);
    if (done == run)
        *obstacle = (rs_hit){0};
    return done;
}

/* Up, one unit across, and down onto ground. The body takes only as much of the rise as it needs.
 */
static rs_fixed step_up(rs_turn *turn, rs_fixed height, int32_t way, rs_hit *in_the_way) {
    rs_vec across = {way, 0};
    rs_hit up, down;
    rs_cast_body(turn, (rs_vec){0, -height}, &up);
    rs_turn_cast(turn, up.moved, across, in_the_way);
    if (!rs_is_equal(in_the_way->moved, across) ||
        !rs_turn_cast(turn, rs_plus(up.moved, across), rs_negated(up.moved), &down) ||
        !rs_can_stand_on(turn, &down))
        return 0;
    rs_turn_move(turn, rs_plus(up.moved, down.moved));
    rs_turn_move(turn, across);
    return way;
}

static rs_fixed step_over_lip(rs_turn *turn, int32_t way) {
    rs_fixed height = step_height_of(turn);
    if (!turn->was_grounded || turn->movement.y < 0 || height == 0)
        return 0;
    rs_hit slope;
    rs_fixed done = step_up(turn, height, way, &slope);
    /* A slope may begin at the very top of the tallest lip. */
    if (done == 0 && slope.away.x != 0 && rs_can_stand_on(turn, &slope))
        done = step_up(turn, height - rs_leg_along(slope.away, RS_BY_X, way).y, way, &slope);
    return done;
}

/* Legs are rounded off a slope, which must not close a gap of the body's own size. If the last
 * units of it can be gone level, this goes them. */
static rs_fixed squeeze_through(rs_turn *turn, rs_vec away, rs_fixed run, rs_hit *obstacle) {
    rs_vec onward = rs_leg_along(away, RS_BY_X, rs_sign(run));
    rs_hit level, beyond;
    rs_cast_body(turn, (rs_vec){run, 0}, &level);
    rs_turn_cast(turn, level.moved, onward, &beyond);
    if (level.moved.x == 0 || !rs_is_equal(beyond.moved, onward))
        return 0;
    return go_level(turn, run, obstacle);
}

/* Up a slope or down under a ceiling, only as far as its end, past which anything may follow. */
static rs_fixed go_round(rs_turn *turn, const rs_hit *surface, rs_fixed left, rs_hit *obstacle) {
    const rs_body *body = turn->body;
    int32_t way = rs_sign(left), side = rs_sign(surface->away.y);
    rs_fixed to_end = side < 0 ? body->y + body->h - rs_min(surface->from.y, surface->to.y)
                               : rs_max(surface->from.y, surface->to.y) - body->y;
    rs_fixed run = rs_min(rs_abs(left), rs_length_within(surface->away, RS_BY_X, to_end));
    if (run > 0) {
        run = turn->round ? rs_min(run, rs_round_step(turn)) : run;
        rs_fixed done = rs_glide(turn, surface->away, RS_BY_X, way * run, obstacle).x;
        if (obstacle->what && rs_sign(obstacle->away.y) == -side)
            done += squeeze_through(turn, surface->away, way * run - done, obstacle);
        return done;
    }
    /* The end is less than a unit's worth of this slope away. */
    rs_hit aside;
    rs_cast_body(turn, (rs_vec){0, side * rs_max(to_end, 0)}, &aside);
    rs_turn_move(turn, aside.moved);
    return go_level(turn, way, obstacle);
}

/* One leg along a surface. Returns how far across it got. */
static rs_fixed go_along(rs_turn *turn, const rs_hit *surface, rs_fixed left, rs_hit *obstacle) {
    int32_t way = rs_sign(left), facing = rs_sign(surface->away.x) * way;
    if (facing < 0)
        return go_round(turn, surface, left, obstacle);
    if (facing == 0)
        return go_level(turn, way * rs_min(rs_abs(left), run_along_top(turn, surface, way)),
                        obstacle);
    rs_fixed foot = surface->from.y > surface->to.y ? surface->from.x : surface->to.x;
    rs_fixed run = turn->round ? rs_round_step(turn) : run_past(turn, foot, way);
    run = rs_min(run, rs_max(rs_length_within(surface->away, RS_BY_X, RS_MAX_MOVE), 1));
    rs_fixed done =
        rs_glide(turn, surface->away, RS_BY_X, way * rs_min(rs_abs(left), run), obstacle).x;
    /* A corner that is level with its feet stops it only from going lower. */
    return obstacle->what && !rs_can_stand_on(turn, obstacle) ? done + go_level(turn, way, obstacle)
                                                              : done;
}

static bool is_ceiling(const rs_hit *hit) {
    return hit->away.x != 0 && rs_abs(hit->away.x) <= hit->away.y;
}

/* Whether the body can go on along the obstacle. Where a floor and a ceiling close in, it can't. */
static bool turns_along(const rs_turn *turn, const rs_hit *surface, const rs_hit *obstacle) {
    return rs_can_stand_on(turn, obstacle) ? !surface->what || surface->away.y < 0
                                           : is_ceiling(obstacle) && surface->away.y >= 0;
}

static void bounce_off(rs_turn *turn, const rs_hit *wall, int32_t way) {
    rs_meet_wall(turn, wall, way);
    rs_fixed closing = rs_add(turn->body->vx, -turn->wall_speed);
    if (rs_sign(closing) == way)
        turn->body->vx = rs_add(turn->wall_speed, rs_rebound(turn, closing, (rs_vec){-way, 0}));
}

bool rs_move_sideways(rs_turn *turn, rs_fixed run, bool follows, rs_hit *ground) {
    int32_t way = rs_sign(run);
    rs_fixed slack = RS_SLOPE_ROUNDING + (turn->round ? rs_round_step(turn) : 0);
    rs_fixed reach = slack + rs_clamp(rs_turn_sag(turn), step_height_of(turn), RS_MAX_SIZE);
    bool is_on_ground = follows && settle(turn, reach, ground);
    rs_hit surface = is_on_ground ? *ground : (rs_hit){0}, obstacle;
    bool has_just_left = false;
    rs_fixed ducked = 0; /* under sloped ceilings */
    for (int32_t legs = 0, stalls = 0; run != 0 && legs < RS_MOST_LEGS; legs++) {
        rs_fixed y = turn->body->y;
        /* Ground may begin again just past where it ended, as beyond a crack. */
        rs_fixed level = has_just_left ? rs_limit(run, RS_ONE) : run;
        rs_fixed done = surface.what ? go_along(turn, &surface, run, &obstacle)
                                     : go_level(turn, level, &obstacle);
        ducked += surface.away.y > 0 ? turn->body->y - y : 0;
        bool was_on_ground = is_on_ground;
        stalls = done == 0 ? stalls + 1 : 0;
        bool turns =
            obstacle.what && stalls < MOST_STALLS && turns_along(turn, &surface, &obstacle);
        rs_fixed stepped = obstacle.what && !turns ? step_over_lip(turn, way) : 0;
        run -= done + stepped;

        rs_fixed climbed = rs_max(y - turn->body->y, 0);
        if (follows || climbed > 0)
            is_on_ground =
                settle(turn, rs_min(climbed, RS_MAX_SIZE) + (follows ? reach : 0), ground) &&
                follows;
        if (obstacle.what && !turns && !stepped) {
            bounce_off(turn, &obstacle, way);
            break;
        }
        has_just_left = was_on_ground && !is_on_ground;
        surface = turns ? obstacle : is_on_ground ? *ground : (rs_hit){0};
        if (turns && is_on_ground && is_ceiling(&obstacle)) /* it has just come down to ground */
            surface = *ground;
    }
    /* One that has run off its ground would otherwise have gone on level. */
    turn->hit_ceiling |= follows && ducked > rs_max(rs_turn_sag(turn), RS_SLOPE_ROUNDING);
    return is_on_ground;
}
