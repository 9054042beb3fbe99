/* Carrying, pushing and crushing, from the motion of all the geometry relative to the body.
 *
 * Time goes forward in slices, along x and then along y. On one axis each motion leaves the body a
 * range of places. It keeps as near to its own frame as the overlap of those ranges lets it, so no
 * order of shapes comes into it. If they have no overlap, it is squeezed. */
#include "core/step/carry.h"

#include "core/step/aside.h"
#include "core/world/corners.h"

enum {
    SLICE = RS_ONE,             /* of relative motion, where something is met */
    MOST_SLICES = 256,          /* past which they get longer */
    FINEST_SLICE = RS_ONE / 16, /* in a squeeze */
    FINE_SLIPS = 128 /* in a tick, after each so many of which that doubles, to bound the work */
};

static void take_room(rs_carried *self, rs_axis which, int32_t until, const rs_room *space) {
    rs_box from = rs_box_in_world(self);
    rs_fixed push = rs_clamp(0, space->low, space->high);
    rs_vec away = push > 0 ? space->low_hit.away : space->high_hit.away;
    self->pushed = rs_plus(self->pushed, rs_along_axis(which, push));
    self->time[which] = until;
    rs_report_leg(self, from);
    if (push != 0 && which == RS_X) {
        bool is_wall = rs_abs(away.x) > rs_abs(away.y) ||
                       (away.y > 0 && self->world->scratch[self->id].stands);
        self->pressed.x = is_wall ? -rs_sign(push) : self->pressed.x;
        rs_keep_to_ground(self, push);
    } else if (push > 0) {
        self->pressed.y = -1;
    } else if (push < 0) {
        rs_slide_off(self, &space->high_hit, -push);
    }
}

static int32_t crusher_of(const rs_carried *self, const rs_room *squeeze) {
    int32_t low = squeeze->low_hit.shape, high = squeeze->high_hit.shape;
    rs_vec low_move = rs_move_of(self->world, low), high_move = rs_move_of(self->world, high);
    return rs_dot(low_move, low_move) >= rs_dot(high_move, high_move) ? low : high;
}

/* A one-way crushes nothing: the body goes through it instead. */
static bool escape(rs_carried *self, rs_axis which, int32_t until, rs_room *space) {
    if (rs_slip_aside(self, which, until, space)) {
        *space = rs_room_until(self, which, until);
    } else if (self->mask & RS_HIT_ONE_WAY) {
        rs_carried through = *self;
        through.mask &= ~(uint32_t)RS_HIT_ONE_WAY;
        *space = rs_room_until(&through, which, until);
    }
    self->crusher = space->low > space->high ? crusher_of(self, space) : self->crusher;
    return space->low <= space->high;
}

/* A squeeze is narrowed down to where it begins, so that its outcome does not depend on speed. */
static bool advance(rs_carried *self, rs_axis which, int32_t until) {
    for (int32_t next = until; self->time[which] < until;) {
        int32_t span = next - self->time[which];
        rs_room space = rs_room_until(self, which, next);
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
static int32_t count_slices(const rs_carried *self) {
    rs_box covered = rs_swept(self->start.box, self->frame);
    rs_motions near = rs_list_motions(self->world, covered);
    int32_t slices = 0;
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_vec move = rs_minus(self->frame, *motion);
        rs_fixed length = rs_max(rs_abs(move.x), rs_abs(move.y));
        rs_probe probe = {{rs_box_against(self, *motion), self->start.round},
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

/* Through a time in which everything moves straight. It leaves the body's place in `start`. */
static bool carry_straight(rs_carried *self) {
    self->time[RS_X] = self->time[RS_Y] = 0;
    self->pushed = (rs_vec){0, 0};
    int32_t slices = count_slices(self);
    bool has_room = true;
    for (int32_t done = 1; has_room && done <= slices; done++) {
        int32_t until = (int32_t)((int64_t)RS_WHOLE_MOVE * done / slices);
        has_room = advance(self, RS_X, until) && advance(self, RS_Y, until);
    }
    if (slices == 0) {
        self->time[RS_X] = self->time[RS_Y] = RS_WHOLE_MOVE;
        rs_report_leg(self, self->start.box);
    }
    if (has_room && self->is_wedged)
        rs_sink_into_wedge(self);
    self->start.box = rs_box_in_world(self);
    return has_room;
}

static rs_vec frame_moved_by(const rs_world *world, rs_support frame, int32_t time) {
    return frame.shape == RS_TILES ? rs_part_of(frame.move, time)
                                   : rs_moved_by(world, frame.shape, time);
}

/* Between two corners, something else under a standing body may be what rises most. */
static void change_ground(rs_carried *self) {
    rs_support under;
    if (self->world->scratch[self->id].stands &&
        rs_find_support(self->world, self->id, rs_support_probe(self->start, self->mask),
                        RS_TICK_START, &under) &&
        under.move.y != self->frame.y)
        self->frame = under.move;
}

/* From one corner of a nearby platform's path to the next. */
static bool carry_round_corners(rs_carried *self, rs_support frame) {
    rs_world *world = self->world;
    rs_box box = self->start.box, near = rs_surroundings(box, world->longest_move + RS_CONTACT_GAP);
    int32_t until = rs_next_corner(world, near, 0);
    if (until == RS_WHOLE_MOVE)
        return carry_straight(self);
    /* Room for all that pushes and slips can do to it. */
    rs_box area = rs_surroundings(box, 8 * (int64_t)world->longest_move + box.w + box.h +
                                           rs_carried_tunable(self, "step_height", 0) +
                                           rs_carried_tunable(self, "corner_correction", 0));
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
    rs_carried self = {world,      id,   {scratch->start, rs_tuned_kind_of(world, id)->round},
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
