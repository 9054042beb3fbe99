/* Carrying, pushing and crushing, from the motion of all the geometry relative to the body.
 *
 * Time goes forward in slices, along x and then along y. On one axis each motion leaves the body a
 * range of places. It keeps as near to its own frame as the overlap of those ranges lets it, so no
 * order of shapes comes into it. If they have no overlap, it is squeezed. */
#include "core/step/carry.h"

#include "core/world/corners.h"

enum {
    SLICE = RS_ONE,             /* of relative motion, where something is met */
    MOST_SLICES = 256,          /* past which they get longer */
    FINEST_SLICE = RS_ONE / 16, /* in a squeeze */
    FINE_SLIPS = 128,   /* in a tick, after each so many of which that doubles, to bound the work */
    STEEPEST_SLIP = 2,  /* px aside for each px of a push */
    ROUNDING_MARGIN = 2 /* units */
};

typedef enum axis { X, Y } axis;

typedef struct carry {
    rs_world *world;
    int32_t id;
    rs_collider start;
    rs_vec frame;
    uint32_t mask;
    bool is_wedged;
    bool follows_wedge;
    int32_t time[2]; /* on each axis, out of RS_WHOLE_MOVE */
    rs_vec pushed;   /* from where the frame alone would have it */
    rs_vec pressed;
    int32_t crusher;
    int32_t squeezes; /* so far in this tick */
} carry;

/* How far the body may be pushed in a slice, and what says so. A squeeze has `low` above `high`. */
typedef struct room {
    rs_fixed low;
    rs_fixed high;
    rs_hit low_hit;
    rs_hit high_hit;
} room;

static rs_fixed on(axis which, rs_vec v) {
    return which == X ? v.x : v.y;
}

static rs_vec along(axis which, rs_fixed length) {
    return which == X ? (rs_vec){length, 0} : (rs_vec){0, length};
}

static rs_fixed tunable(const carry *self, const char *name, rs_fixed missing) {
    return rs_clamp(rs_body_tunable(self->world, self->id, name, missing), 0, RS_MAX_SIZE);
}

/* Where the body is now, in the place that it has against one motion's geometry. */
static rs_box box_against(const carry *self, rs_vec motion) {
    rs_vec relative = rs_minus(motion, self->frame);
    rs_vec gone = {rs_part_of(relative, self->time[X]).x, rs_part_of(relative, self->time[Y]).y};
    return rs_shifted(self->start.box, rs_plus(self->pushed, rs_minus(motion, gone)));
}

static rs_box box_in_world(const carry *self) {
    return box_against(self, (rs_vec){0, 0});
}

static rs_motions motions_near(const carry *self, rs_fixed reach) {
    int64_t room_for_pushes = 2 * (int64_t)self->world->longest_move;
    return rs_list_motions(self->world,
                           rs_surroundings(box_in_world(self), room_for_pushes + reach));
}

/* Whether one motion's geometry stops a move along an axis short. A circle's stop is rounded off
 * that axis, so it backs up to a place that is on it. */
static bool is_stopped(const carry *self, rs_vec motion, rs_vec move, rs_hit *hit) {
    rs_probe probe = {{box_against(self, motion), self->start.round},
                      move,
                      self->mask,
                      .one_way_slope = RS_FIXED(45)};
    if (!rs_sweep_motion(self->world, probe, motion, hit) || rs_is_equal(hit->moved, move))
        return false;
    rs_vec way = {rs_sign(move.x), rs_sign(move.y)};
    rs_hit shorter = *hit;
    for (rs_fixed back = 1; rs_cross(shorter.moved, way) != 0 || rs_dot(shorter.moved, way) < 0;
         back *= 2) {
        rs_fixed length = rs_clamp(rs_dot(hit->moved, way) - back, 0, RS_MAX_MOVE);
        probe.move = (rs_vec){way.x * length, way.y * length};
        rs_sweep_motion(self->world, probe, motion, &shorter);
    }
    hit->moved = shorter.moved;
    return true;
}

/* Between hits at the same distance, the flatter face and then the calmer motion count. */
static bool is_firmer(const carry *self, axis which, const rs_hit *hit, const rs_hit *other) {
    if (!other->what || rs_abs(on(which, hit->normal)) != rs_abs(on(which, other->normal)))
        return rs_abs(on(which, hit->normal)) > rs_abs(on(which, other->normal));
    if ((hit->what == RS_HIT_ONE_WAY) != (other->what == RS_HIT_ONE_WAY))
        return other->what == RS_HIT_ONE_WAY;
    return rs_is_calmer(rs_move_of(self->world, hit->shape), rs_move_of(self->world, other->shape),
                        rs_body_of(self->world, self->id)->facing);
}

/* A move of the body alone, with time stopped. */
static bool cast(const carry *self, axis which, rs_fixed length, rs_hit *nearest) {
    rs_motions near = motions_near(self, rs_abs(length));
    *nearest = (rs_hit){.moved = along(which, length)};
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_hit hit;
        if (!is_stopped(self, *motion, along(which, length), &hit))
            continue;
        rs_fixed gain = rs_abs(on(which, nearest->moved)) - rs_abs(on(which, hit.moved));
        if (gain > 0 || (gain == 0 && is_firmer(self, which, &hit, nearest)))
            *nearest = hit;
    }
    return nearest->what != 0;
}

static rs_fixed advance_of(const carry *self, rs_vec motion, axis which, int32_t until) {
    rs_vec relative = rs_minus(motion, self->frame);
    return on(which, rs_part_of(relative, until)) -
           on(which, rs_part_of(relative, self->time[which]));
}

/* The body goes no further either way than some geometry does, so the casts need not. */
static room room_until(const carry *self, axis which, int32_t until) {
    rs_motions near = motions_near(self, 0);
    rs_fixed least = 0, most = 0;
    for (int32_t i = 0; i < near.count; i++) {
        least = rs_min(least, advance_of(self, near.moves[i], which, until));
        most = rs_max(most, advance_of(self, near.moves[i], which, until));
    }
    room found = {.low = least, .high = most};
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_fixed advance = advance_of(self, *motion, which, until);
        rs_hit hit;
        if (is_stopped(self, *motion, along(which, least - advance), &hit)) {
            rs_fixed low = advance + on(which, hit.moved);
            if (low > found.low ||
                (low == found.low && is_firmer(self, which, &hit, &found.low_hit)))
                found = (room){low, found.high, hit, found.high_hit};
        }
        if (is_stopped(self, *motion, along(which, most - advance), &hit)) {
            rs_fixed high = advance + on(which, hit.moved);
            if (high < found.high ||
                (high == found.high && is_firmer(self, which, &hit, &found.high_hit)))
                found = (room){found.low, high, found.low_hit, hit};
        }
    }
    return found;
}

/* Shows the sink how the body has moved since it was at `from`. */
static void report_leg(const carry *self, rs_box from) {
    rs_vec leg = rs_minus(rs_corner(box_in_world(self)), rs_corner(from));
    if (self->world->sink && !rs_is_zero(leg))
        rs_report_cast(self->world, &(rs_cast){self->id, self->start.round, from, .move = leg});
}

static void move_aside(carry *self, rs_vec leg) {
    rs_box from = box_in_world(self);
    self->pushed = rs_plus(self->pushed, leg);
    report_leg(self, from);
}

/* A body that is pushed along the ground keeps to it, as a box that walks does. */
static void keep_to_ground(carry *self, rs_fixed run) {
    if (!self->world->scratch[self->id].stands)
        return;
    rs_fixed reach =
        tunable(self, "step_height", 0) + STEEPEST_SLIP * rs_min(rs_abs(run), RS_MAX_SIZE);
    rs_hit hit;
    /* A circle over flat ground may be in a bounce. */
    if (cast(self, Y, reach + ROUNDING_MARGIN, &hit) &&
        (!self->start.round || rs_sign(hit.away.x) == rs_sign(run)) &&
        rs_is_ground(hit.away, tunable(self, "max_slope", RS_FIXED(45))))
        move_aside(self, hit.moved);
}

static bool can_drop_aside(const carry *self, rs_fixed aside, rs_fixed drop) {
    carry moved = *self;
    rs_hit hit;
    moved.pushed.x += aside;
    return !cast(&moved, Y, drop, &hit);
}

/* A face that is too steep to stand on is a wall. One that rises through a body's ground does not
 * lift the body off it, but pushes it aside by the least way that lets it stay down. */
static void slide_off(carry *self, const rs_hit *face, rs_fixed lift) {
    rs_vec away = face->away;
    if (!self->world->scratch[self->id].stands || away.x == 0 ||
        rs_is_ground(away, tunable(self, "max_slope", RS_FIXED(45))))
        return;
    int32_t side = rs_sign(away.x);
    int64_t run = rs_scale(lift + ROUNDING_MARGIN, rs_abs(away.y), rs_abs(away.x));
    rs_hit hit;
    cast(self, X, side * rs_limit(run + ROUNDING_MARGIN, RS_MAX_SIZE), &hit);
    rs_fixed enough = rs_abs(hit.moved.x);
    rs_fixed too_little = can_drop_aside(self, hit.moved.x, lift) ? 0 : enough;
    while (enough - too_little > 1) {
        rs_fixed middle = (too_little + enough) / 2;
        *(can_drop_aside(self, side * middle, lift) ? &enough : &too_little) = middle;
    }
    move_aside(self, (rs_vec){side * enough, 0});
    cast(self, Y, lift, &hit);
    move_aside(self, hit.moved);
    keep_to_ground(self, side * enough);
    self->pressed.x = enough > 0 && face->what != RS_HIT_ONE_WAY ? -side : self->pressed.x;
}

static void take_room(carry *self, axis which, int32_t until, const room *space) {
    rs_box from = box_in_world(self);
    rs_fixed push = rs_clamp(0, space->low, space->high);
    rs_vec away = push > 0 ? space->low_hit.away : space->high_hit.away;
    self->pushed = rs_plus(self->pushed, along(which, push));
    self->time[which] = until;
    report_leg(self, from);
    if (push != 0 && which == X) {
        bool is_wall = rs_abs(away.x) > rs_abs(away.y) ||
                       (away.y > 0 && self->world->scratch[self->id].stands);
        self->pressed.x = is_wall ? -rs_sign(push) : self->pressed.x;
        keep_to_ground(self, push);
    } else if (push > 0) {
        self->pressed.y = -1;
    } else if (push < 0) {
        slide_off(self, &space->high_hit, -push);
    }
}

/* Whether a push can slide the body along this face. */
static bool is_gentle(const carry *self, axis which, rs_vec away) {
    return rs_abs(on(which, away)) <= STEEPEST_SLIP * (int64_t)rs_abs(on(!which, away)) ||
           (which == X && rs_is_ground(away, tunable(self, "max_slope", RS_FIXED(45))));
}

/* Whether the face is a lip or a corner: from `aside`, there is room past it. */
static bool ends_within(const carry *self, axis which, const rs_hit *face, rs_fixed aside) {
    carry moved = *self;
    rs_hit hit;
    moved.pushed = rs_plus(self->pushed, along(!which, aside));
    rs_fixed look = rs_abs(on(which, face->moved)) + rs_abs(aside) / STEEPEST_SLIP + 1;
    return !is_stopped(&moved, rs_move_of(self->world, face->shape),
                       along(which, -rs_sign(on(which, face->away)) * look), &hit) ||
           is_gentle(self, which, hit.away);
}

/* How far the body may go to one side to get out of a squeeze: along a slope as far as the squeeze
 * needs, over a lip by `step_height`, and round a corner by `corner_correction`. */
static rs_fixed slip_allowed(const carry *self, axis which, const room *squeeze, int32_t side) {
    const rs_hit *faces[] = {&squeeze->low_hit, &squeeze->high_hit};
    rs_fixed past_end = which == Y ? tunable(self, "corner_correction", 0)
                        : side < 0 ? tunable(self, "step_height", 0)
                                   : 0;
    rs_fixed allowed = 0;
    rs_hit hit;
    cast(self, !which, side * past_end, &hit);
    past_end = on(!which, hit.moved);
    for (int32_t i = 0; i < RS_COUNT(faces); i++) {
        rs_vec away = faces[i]->away;
        if (rs_sign(on(!which, away)) == side && is_gentle(self, which, away))
            allowed = rs_max(allowed, rs_scale(squeeze->low - squeeze->high + ROUNDING_MARGIN,
                                               rs_abs(on(which, away)), rs_abs(on(!which, away))) +
                                          ROUNDING_MARGIN);
        if (past_end != 0 && ends_within(self, which, faces[i], past_end))
            allowed = rs_max(allowed, rs_abs(past_end));
    }
    cast(self, !which, side * rs_min(allowed, RS_MAX_SIZE), &hit);
    return rs_abs(on(!which, hit.moved));
}

static bool has_room_aside(const carry *self, axis which, int32_t until, rs_fixed aside) {
    carry moved = *self;
    moved.pushed = rs_plus(self->pushed, along(!which, aside));
    room space = room_until(&moved, which, until);
    return space.low <= space.high;
}

/* The least way to one side that ends a squeeze, or 0 if there is none. */
static rs_fixed least_slip(const carry *self, axis which, int32_t until, const room *squeeze,
                           int32_t side) {
    rs_fixed too_little = 0, enough = slip_allowed(self, which, squeeze, side);
    if (enough == 0 || !has_room_aside(self, which, until, side * enough))
        return 0;
    while (enough - too_little > 1) {
        rs_fixed middle = (too_little + enough) / 2;
        *(has_room_aside(self, which, until, side * middle) ? &enough : &too_little) = middle;
    }
    return side * enough;
}

static bool is_steep(const carry *self, rs_vec away) {
    return away.y <= 0 && !rs_is_ground(away, tunable(self, "max_slope", RS_FIXED(45)));
}

static bool slip_aside(carry *self, axis which, int32_t until, const room *squeeze) {
    int32_t side = which == X ? -1 : rs_body_of(self->world, self->id)->facing;
    rs_fixed first = least_slip(self, which, until, squeeze, side);
    rs_fixed second = first && which == X ? 0 : least_slip(self, which, until, squeeze, -side);
    rs_fixed slip = second && (!first || rs_abs(second) < rs_abs(first)) ? second : first;
    move_aside(self, along(!which, slip));
    if (which == Y && slip != 0 && rs_abs(squeeze->low_hit.away.x) > squeeze->low_hit.away.y)
        self->pressed.x = -rs_sign(slip); /* by an overhang */
    self->follows_wedge |= which == X && slip < 0 && is_steep(self, squeeze->low_hit.away) &&
                           is_steep(self, squeeze->high_hit.away) &&
                           (squeeze->low_hit.away.y | squeeze->high_hit.away.y) != 0;
    return slip != 0;
}

static int32_t crusher_of(const carry *self, const room *squeeze) {
    int32_t low = squeeze->low_hit.shape, high = squeeze->high_hit.shape;
    rs_vec low_move = rs_move_of(self->world, low), high_move = rs_move_of(self->world, high);
    return rs_dot(low_move, low_move) >= rs_dot(high_move, high_move) ? low : high;
}

/* A one-way crushes nothing: the body goes through it instead. */
static bool escape(carry *self, axis which, int32_t until, room *space) {
    if (slip_aside(self, which, until, space)) {
        *space = room_until(self, which, until);
    } else if (self->mask & RS_HIT_ONE_WAY) {
        carry through = *self;
        through.mask &= ~(uint32_t)RS_HIT_ONE_WAY;
        *space = room_until(&through, which, until);
    }
    self->crusher = space->low > space->high ? crusher_of(self, space) : self->crusher;
    return space->low <= space->high;
}

/* A squeeze is narrowed down to where it begins, so that its outcome does not depend on speed. */
static bool advance(carry *self, axis which, int32_t until) {
    for (int32_t next = until; self->time[which] < until;) {
        int32_t span = next - self->time[which];
        room space = room_until(self, which, next);
        bool is_squeezed = space.low > space.high;
        int64_t finest = (int64_t)FINEST_SLICE << rs_min(self->squeezes / FINE_SLIPS, 30);
        if (is_squeezed && span > 1 && rs_max(rs_abs(space.low), rs_abs(space.high)) > finest) {
            next -= span / 2;
            continue;
        }
        if (is_squeezed && !escape(self, which, next, &space))
            return false;
        take_room(self, which, next, &space);
        self->squeezes += is_squeezed;
        next = rs_clamp(next + (is_squeezed && self->squeezes < FINE_SLIPS ? 1 : 2) * (int64_t)span,
                        next, until);
    }
    return true;
}

/* 0 if the body meets nothing on its way with the frame. */
static int32_t count_slices(const carry *self) {
    rs_box covered = rs_swept(self->start.box, self->frame);
    rs_motions near = rs_list_motions(self->world, covered);
    int32_t slices = 0;
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_vec move = rs_minus(self->frame, *motion);
        rs_fixed length = rs_max(rs_abs(move.x), rs_abs(move.y));
        rs_probe probe = {{box_against(self, *motion), self->start.round},
                          move,
                          self->mask,
                          .one_way_slope = RS_FIXED(45)};
        rs_hit hit;
        if (length > RS_MAX_MOVE ||
            (length > 0 && rs_sweep_motion(self->world, probe, *motion, &hit)))
            slices = rs_max(slices, rs_min((length - 1) / SLICE + 1, MOST_SLICES));
    }
    /* No two motions may differ by more than a cast can be long. */
    return slices ? rs_max(slices, 1 + 2 * self->world->longest_move / RS_MAX_MOVE) : 0;
}

/* How far a face gives way across for each px down, in 4096ths. */
static int64_t spread_of(rs_vec away) {
    return away.x == 0 ? 0 : -(int64_t)away.y * RS_ONE / rs_abs(away.x);
}

/* A wedge whose sides draw apart is ground that sinks, unless they are nearly parallel. */
static void sink_into_wedge(carry *self) {
    enum { LEAST_SPREAD = RS_ONE / 8, ROUNDING = RS_ONE / 16 };
    rs_fixed reach = rs_limit(4 * (int64_t)self->world->longest_move + ROUNDING, RS_MAX_MOVE);
    rs_hit left, right, below;
    if (!cast(self, X, -reach, &left) || !cast(self, X, reach, &right))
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
    carry sunk = *self;
    sunk.pushed.x +=
        rs_clamp((aside + left.moved.x + right.moved.x) / 2, left.moved.x, right.moved.x);
    if (cast(&sunk, Y, rs_limit(drop + ROUNDING, RS_MAX_MOVE), &below) && below.moved.y > 0) {
        move_aside(self, (rs_vec){sunk.pushed.x - self->pushed.x, 0});
        move_aside(self, below.moved);
        self->follows_wedge = true;
    }
}

/* Through a time in which everything moves straight. It leaves the body's place in `start`. */
static bool carry_straight(carry *self) {
    self->time[X] = self->time[Y] = 0;
    self->pushed = (rs_vec){0, 0};
    int32_t slices = count_slices(self);
    bool has_room = true;
    for (int32_t done = 1; has_room && done <= slices; done++) {
        int32_t until = (int32_t)((int64_t)RS_WHOLE_MOVE * done / slices);
        has_room = advance(self, X, until) && advance(self, Y, until);
    }
    if (slices == 0) {
        self->time[X] = self->time[Y] = RS_WHOLE_MOVE;
        report_leg(self, self->start.box);
    }
    if (has_room && self->is_wedged)
        sink_into_wedge(self);
    self->start.box = box_in_world(self);
    return has_room;
}

static rs_vec frame_moved_by(const rs_world *world, rs_support frame, int32_t time) {
    return frame.shape == RS_TILES ? rs_part_of(frame.move, time)
                                   : rs_moved_by(world, frame.shape, time);
}

/* Between two corners, something else under a standing body may be what rises most. */
static void change_ground(carry *self) {
    rs_support under;
    if (self->world->scratch[self->id].stands &&
        rs_find_support(self->world, self->id, rs_support_probe(self->start, self->mask),
                        RS_TICK_START, &under) &&
        under.move.y != self->frame.y)
        self->frame = under.move;
}

/* From one corner of a nearby platform's path to the next. */
static bool carry_round_corners(carry *self, rs_support frame) {
    rs_world *world = self->world;
    rs_box box = self->start.box, near = rs_surroundings(box, world->longest_move + RS_CONTACT_GAP);
    int32_t until = rs_next_corner(world, near, 0);
    if (until == RS_WHOLE_MOVE)
        return carry_straight(self);
    /* Room for all that pushes and slips can do to it. */
    rs_box area = rs_surroundings(box, 8 * (int64_t)world->longest_move + box.w + box.h +
                                           tunable(self, "step_height", 0) +
                                           tunable(self, "corner_correction", 0));
    bool has_room = true;
    for (int32_t from = 0, count = 1; has_room && from < RS_WHOLE_MOVE; count++) {
        self->frame =
            rs_minus(frame_moved_by(world, frame, until), frame_moved_by(world, frame, from));
        rs_narrow_tick(world, area, from, until);
        change_ground(self);
        has_room = carry_straight(self);
        rs_narrow_tick(world, area, 0, RS_WHOLE_MOVE);
        from = until;
        until = count < RS_MOST_CORNERS ? rs_next_corner(world, near, from) : RS_WHOLE_MOVE;
    }
    return has_room;
}

bool rs_carry(rs_world *world, int32_t id, rs_support frame, uint32_t mask, rs_crush *crush) {
    rs_body_scratch *scratch = &world->scratch[id];
    carry self = {world,      id,   {scratch->start, rs_tuned_kind_of(world, id)->round},
                  frame.move, mask, .is_wedged = frame.is_steep};
    bool has_room = carry_round_corners(&self, frame);
    rs_vec end = rs_corner(self.start.box);
    if (!has_room) {
        *crush = (rs_crush){self.crusher, rs_minus(end, rs_corner(scratch->start))};
        return false;
    }
    rs_body *body = rs_body_of(world, id);
    rs_place_body(body, end);
    scratch->shift = rs_minus((rs_vec){body->x, body->y}, rs_corner(scratch->start));
    scratch->pressed = self.pressed;
    scratch->follows_wedge = self.follows_wedge;
    return true;
}
