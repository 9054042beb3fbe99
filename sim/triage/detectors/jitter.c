/* jitter: under steady input a body shakes on the spot, or `grounded` flickers, and its velocity
 * does not account for it as it does for a bounce. */
#include "triage/detectors/detectors.h"

enum {
    LEAST_SHAKES = 6,
    LONGEST_PAUSE = 6, /* ticks between two shakes of one bout */
    SPOT = 8           /* pixels that it may drift over a bout */
};

typedef struct bout {
    int64_t first, last; /* ticks */
    int32_t count;
    rs_fixed size;
    rs_vec at;
} bout;

typedef struct memory {
    bout shakes, flickers;
    uint32_t axes;  /* a digest of its player's, on the last tick */
    rs_vec heading; /* the sign of its last movement on each axis */
} memory;

static long long ticks_of(const bout *self) {
    return self->last - self->first + 1;
}

/* Counts one more, and says whether that makes enough. `drift` is from where the bout began. */
static bool add_to(bout *self, const rs_watch *watch, rs_fixed size, rs_fixed drift) {
    if (self->count == 0 || watch->tick - self->last > LONGEST_PAUSE ||
        drift > SPOT * rs_whole(watch)->traits->pixel)
        *self = (bout){.first = watch->tick, .at = {watch->body->x, watch->body->y}};
    self->last = watch->tick;
    self->count = rs_add(self->count, 1);
    self->size = rs_max(self->size, size);
    return self->count >= LEAST_SHAKES && !rs_is_in_zone(watch) && !rs_is_by_platform(watch);
}

/* How far it went back on one axis, with no speed that way at either end of the tick. */
static rs_fixed jolt(rs_fixed moved, int32_t *heading, rs_fixed speed_before, rs_fixed speed) {
    int32_t way = rs_sign(moved), last = *heading;
    *heading = way ? way : last;
    return way == -last && rs_sign(speed_before) != way && rs_sign(speed) != way ? rs_abs(moved)
                                                                                 : 0;
}

static void watch_position(rs_watch *watch, memory *self) {
    const rs_body *body = watch->body, *before = watch->before;
    rs_vec moved = rs_moved(watch);
    rs_fixed across = jolt(moved.x, &self->heading.x, before->vx, body->vx);
    rs_fixed up = jolt(moved.y, &self->heading.y, before->vy, body->vy);
    /* On a slope, movement along one axis brings some along the other. */
    rs_fixed size = rs_max(across, up);
    bool on_slope = !(across && up) && 4 * (int64_t)rs_abs(across ? moved.y : moved.x) >= size;
    if (size < rs_whole(watch)->traits->pixel / 4 || on_slope)
        return;
    bout *shakes = &self->shakes;
    if (add_to(shakes, watch, size,
               rs_max(rs_abs(body->x - shakes->at.x), rs_abs(body->y - shakes->at.y))))
        rs_report(watch, shakes->first, "shook %d times in %lld ticks, by up to %s px",
                  shakes->count, ticks_of(shakes),
                  rs_fixed_text(rs_scale(shakes->size, 4, RS_ONE) * (RS_ONE / 4)).text);
}

static void watch_ground(rs_watch *watch, bout *flickers) {
    const rs_body *body = watch->body;
    if (body->vy < 0 || rs_abs(rs_moved(watch).y) > rs_whole(watch)->traits->pixel / 4) {
        flickers->count = 0;
    } else if (body->grounded && !watch->before->grounded &&
               add_to(flickers, watch, 0,
                      SPOT * rs_min(rs_abs(body->y - flickers->at.y), RS_MAX_SIZE))) {
        rs_report(watch, flickers->first, "landed %d times in %lld ticks without leaving the floor",
                  flickers->count, ticks_of(flickers));
    }
}

static bool has_new_input(const rs_watch *watch, memory *self) {
    uint32_t before = self->axes;
    self->axes = 0;
    for (int32_t i = 1; watch->body->player != RS_NO_PLAYER && i < RS_CONTROLS; i++)
        self->axes =
            self->axes * 31 + (uint32_t)watch->world->state->inputs[watch->body->player][i];
    return self->axes != before || watch->body->buttons != watch->before->buttons;
}

static void watch_body(rs_watch *watch) {
    memory *self = watch->memory;
    bool bounced = watch->body->wall && rs_sign(watch->body->vx) == -watch->body->wall;
    if (has_new_input(watch, self) || bounced || rs_whole(watch)->propelled ||
        rs_happened(watch, RS_EVENT_JUMPED)) {
        self->shakes.count = self->flickers.count = 0;
        return;
    }
    watch_position(watch, self);
    watch_ground(watch, &self->flickers);
}

const rs_detector_def rs_jitter = {sizeof(rs_detector_def), sizeof(memory),
                                   rs_finding_names[RS_FINDING_JITTER], watch_body};
