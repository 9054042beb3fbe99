/* Moving a pushed body along slopes, past lips and corners, and down wedges. */
#include "core/step/aside.h"

enum {
    STEEPEST_SLIP = 2,  /* px aside for each px of a push */
    ROUNDING_MARGIN = 2 /* units */
};

void rs_keep_to_ground(rs_carried *self, rs_fixed run) {
    if (!self->world->scratch[self->id].stands)
        return;
    rs_fixed reach = rs_carried_tunable(self, "step_height", 0) +
                     STEEPEST_SLIP * rs_min(rs_abs(run), RS_MAX_SIZE);
    rs_hit hit;
    /* A circle over flat ground may be in a bounce. */
    if (rs_cast_carried(self, RS_Y, reach + ROUNDING_MARGIN, &hit) &&
        (!self->start.round || rs_sign(hit.away.x) == rs_sign(run)) &&
        rs_is_ground(hit.away, rs_carried_tunable(self, "max_slope", RS_FIXED(45))))
        rs_move_aside(self, hit.moved);
}

static bool can_drop_aside(const rs_carried *self, rs_fixed aside, rs_fixed drop) {
    rs_carried moved = *self;
    rs_hit hit;
    moved.pushed.x += aside;
    return !rs_cast_carried(&moved, RS_Y, drop, &hit);
}

void rs_slide_off(rs_carried *self, const rs_hit *face, rs_fixed lift) {
    rs_vec away = face->away;
    if (!self->world->scratch[self->id].stands || away.x == 0 ||
        rs_is_ground(away, rs_carried_tunable(self, "max_slope", RS_FIXED(45))))
        return;
    int32_t side = rs_sign(away.x);
    int64_t run = rs_scale(lift + ROUNDING_MARGIN, rs_abs(away.y), rs_abs(away.x));
    rs_hit hit;
    rs_cast_carried(self, RS_X, side * rs_limit(run + ROUNDING_MARGIN, RS_MAX_SIZE), &hit);
    rs_fixed enough = rs_abs(hit.moved.x);
    rs_fixed too_little = can_drop_aside(self, hit.moved.x, lift) ? 0 : enough;
    while (enough - too_little > 1) {
        rs_fixed middle = (too_little + enough) / 2;
        *(can_drop_aside(self, side * middle, lift) ? &enough : &too_little) = middle;
    }
    rs_move_aside(self, (rs_vec){side * enough, 0});
    rs_cast_carried(self, RS_Y, lift, &hit);
    rs_move_aside(self, hit.moved);
    rs_keep_to_ground(self, side * enough);
    self->pressed.x = enough > 0 && face->what != RS_HIT_ONE_WAY ? -side : self->pressed.x;
}

/* Whether a push can slide the body along this face. */
static bool is_gentle(const rs_carried *self, rs_axis which, rs_vec away) {
    return rs_abs(rs_on_axis(which, away)) <=
               STEEPEST_SLIP * (int64_t)rs_abs(rs_on_axis(!which, away)) ||
           (which == RS_X &&
            rs_is_ground(away, rs_carried_tunable(self, "max_slope", RS_FIXED(45))));
}

/* Whether the face is a lip or a corner: from `aside`, there is room past it. */
static bool ends_within(const rs_carried *self, rs_axis which, const rs_hit *face, rs_fixed aside) {
    rs_carried moved = *self;
    rs_hit hit;
    moved.pushed = rs_plus(self->pushed, rs_along_axis(!which, aside));
    rs_fixed look = rs_abs(rs_on_axis(which, face->moved)) + rs_abs(aside) / STEEPEST_SLIP + 1;
    return !rs_is_stopped(&moved, rs_move_of(self->world, face->shape),
                          rs_along_axis(which, -rs_sign(rs_on_axis(which, face->away)) * look),
                          &hit) ||
           is_gentle(self, which, hit.away);
}

/* How far the body may go to one side to get out of a squeeze: along a slope as far as the squeeze
 * needs, over a lip by `step_height`, and round a corner by `corner_correction`. */
static rs_fixed slip_allowed(const rs_carried *self, rs_axis which, const rs_room *squeeze,
                             int32_t side) {
    const rs_hit *faces[] = {&squeeze->low_hit, &squeeze->high_hit};
    rs_fixed past_end = which == RS_Y ? rs_carried_tunable(self, "corner_correction", 0)
                        : side < 0    ? rs_carried_tunable(self, "step_height", 0)
                                      : 0;
    rs_fixed allowed = 0;
    rs_hit hit;
    rs_cast_carried(self, !which, side * past_end, &hit);
    past_end = rs_on_axis(!which, hit.moved);
    for (int32_t i = 0; i < RS_COUNT(faces); i++) {
        rs_vec away = faces[i]->away;
        if (rs_sign(rs_on_axis(!which, away)) == side && is_gentle(self, which, away))
            allowed = rs_max(allowed, rs_scale(squeeze->low - squeeze->high + ROUNDING_MARGIN,
                                               rs_abs(rs_on_axis(which, away)),
                                               rs_abs(rs_on_axis(!which, away))) +
                                          ROUNDING_MARGIN);
        if (past_end != 0 && ends_within(self, which, faces[i], past_end))
            allowed = rs_max(allowed, rs_abs(past_end));
    }
    rs_cast_carried(self, !which, side * rs_min(allowed, RS_MAX_SIZE), &hit);
    return rs_abs(rs_on_axis(!which, hit.moved));
}

static bool has_room_aside(const rs_carried *self, rs_axis which, int32_t until, rs_fixed aside) {
    rs_carried moved = *self;
    moved.pushed = rs_plus(self->pushed, rs_along_axis(!which, aside));
    rs_room space = rs_room_until(&moved, which, until);
    return space.low <= space.high;
}

/* The least way to one side that ends a squeeze, or 0 if there is none. */
static rs_fixed least_slip(const rs_carried *self, rs_axis which, int32_t until,
                           const rs_room *squeeze, int32_t side) {
    rs_fixed too_little = 0, enough = slip_allowed(self, which, squeeze, side);
    if (enough == 0 || !has_room_aside(self, which, until, side * enough))
        return 0;
    while (enough - too_little > 1) {
        rs_fixed middle = (too_little + enough) / 2;
        *(has_room_aside(self, which, until, side * middle) ? &enough : &too_little) = middle;
    }
    return side * enough;
}

static bool is_steep(const rs_carried *self, rs_vec away) {
    return away.y <= 0 && !rs_is_ground(away, rs_carried_tunable(self, "max_slope", RS_FIXED(45)));
}

bool rs_slip_aside(rs_carried *self, rs_axis which, int32_t until, const rs_room *squeeze) {
    int32_t side = which == RS_X ? -1 : rs_body_of(self->world, self->id)->facing;
    rs_fixed first = least_slip(self, which, until, squeeze, side);
    rs_fixed second = first && which == RS_X ? 0 : least_slip(self, which, until, squeeze, -side);
    rs_fixed slip = second && (!first || rs_abs(second) < rs_abs(first)) ? second : first;
    rs_move_aside(self, rs_along_axis(!which, slip));
    if (which == RS_Y && slip != 0 && rs_abs(squeeze->low_hit.away.x) > squeeze->low_hit.away.y)
        self->pressed.x = -rs_sign(slip); /* by an overhang */
    self->follows_wedge |= which == RS_X && slip < 0 && is_steep(self, squeeze->low_hit.away) &&
                           is_steep(self, squeeze->high_hit.away) &&
                           (squeeze->low_hit.away.y | squeeze->high_hit.away.y) != 0;
    return slip != 0;
}

/* How far a face gives way across for each px down, in 4096ths. */
static int64_t spread_of(rs_vec away) {
    return away.x == 0 ? 0 : rs_limit(-(int64_t)away.y * RS_ONE / rs_abs(away.x), RS_MAX_SIZE);
}

void rs_sink_into_wedge(rs_carried *self) {
    enum { LEAST_SPREAD = RS_ONE / 8, ROUNDING = RS_ONE / 16 };
    rs_fixed reach = rs_limit(4 * (int64_t)self->world->longest_move + ROUNDING, RS_MAX_MOVE);
    rs_hit left, right, below;
    if (!rs_cast_carried(self, RS_X, -reach, &left) || !rs_cast_carried(self, RS_X, reach, &right))
        return;
    rs_vec apart =
        rs_minus(rs_move_of(self->world, right.shape), rs_move_of(self->world, left.shape));
    int64_t gap = (int64_t)right.moved.x - left.moved.x;
    int64_t spread = spread_of(left.away) + spread_of(right.away);
    if (rs_is_zero(apart) || spread < LEAST_SPREAD ||
        gap > (int64_t)rs_abs(apart.x) + rs_abs(apart.y) + ROUNDING)
        return;
    int64_t drop = gap * RS_ONE / spread;
    int64_t aside = gap * (spread_of(left.away) - spread_of(right.away)) / spread;
    rs_carried sunk = *self;
    sunk.pushed.x +=
        rs_clamp((aside + left.moved.x + right.moved.x) / 2, left.moved.x, right.moved.x);
    if (rs_cast_carried(&sunk, RS_Y, rs_limit(drop + ROUNDING, RS_MAX_MOVE), &below) &&
        below.moved.y > 0) {
        rs_move_aside(self, (rs_vec){sunk.pushed.x - self->pushed.x, 0});
        rs_move_aside(self, below.moved);
        self->follows_wedge = true;
    }
}
