/* A body part of the way through being carried, and how far the moving geometry lets it go. */
#ifndef RS_CORE_STEP_LEEWAY_H
#define RS_CORE_STEP_LEEWAY_H

#include "core/step/motions.h"

typedef enum rs_axis { RS_X, RS_Y } rs_axis;

typedef struct rs_carried {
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
} rs_carried;

/* How far the body may be pushed in a slice, and what says so. A squeeze has `low` above `high`. */
typedef struct rs_room {
    rs_fixed low;
    rs_fixed high;
    rs_hit low_hit;
    rs_hit high_hit;
} rs_room;

static inline rs_fixed rs_on_axis(rs_axis which, rs_vec v) {
    return which == RS_X ? v.x : v.y;
}

static inline rs_vec rs_along_axis(rs_axis which, rs_fixed length) {
    return which == RS_X ? (rs_vec){length, 0} : (rs_vec){0, length};
}

static inline rs_fixed rs_carried_tunable(const rs_carried *self, const char *name,
                                          rs_fixed missing) {
    return rs_clamp(rs_body_tunable(self->world, self->id, name, missing), 0, RS_MAX_SIZE);
}

/* Where the body is now, in the place that it has against one motion's geometry. */
static inline rs_box rs_box_against(const rs_carried *self, rs_vec motion) {
    rs_vec relative = rs_minus(motion, self->frame);
    rs_vec gone = {rs_part_of(relative, self->time[RS_X]).x,
                   rs_part_of(relative, self->time[RS_Y]).y};
    return rs_shifted(self->start.box, rs_plus(self->pushed, rs_minus(motion, gone)));
}

static inline rs_box rs_box_in_world(const rs_carried *self) {
    return rs_box_against(self, (rs_vec){0, 0});
}

/* Whether one motion's geometry stops a move along an axis short. A circle's stop is rounded off
 * that axis, so it backs up to a place that is on it. */
bool rs_is_stopped(const rs_carried *self, rs_vec motion, rs_vec move, rs_hit *hit);

/* A move of the body alone, with time stopped. */
bool rs_cast_carried(const rs_carried *self, rs_axis which, rs_fixed length, rs_hit *nearest);

/* The body goes no further either way than some geometry does, so the casts need not. */
rs_room rs_room_until(const rs_carried *self, rs_axis which, int32_t until);

/* Shows the sink how the body has moved since it was at `from`. */
void rs_report_leg(const rs_carried *self, rs_box from);

void rs_move_aside(rs_carried *self, rs_vec leg);

#endif
