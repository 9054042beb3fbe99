/* wall-climb: a body rises along a wall well past both a jump's height, and the height that the
 * speed of its launch can reach. */
#include "triage/detectors/detectors.h"

typedef struct memory {
    int64_t from; /* the first tick on which it gained height from a wall, or 0 */
    int32_t launched;
    rs_fixed foot;   /* the y that this rise began at */
    rs_fixed launch; /* the y at which something lawful last set its speed */
    rs_vec speed;    /* that speed; x is the most since, as a ramp can turn it upward */
} memory;

static void launch(memory *self, const rs_body *body) {
    self->launched = true;
    self->launch = body->y;
    self->speed = (rs_vec){rs_abs(body->vx), body->vy};
    self->from = 0;
}

/* The speed that gravity takes in a tick. A kind may have less than the world's. */
static rs_fixed pull_of(const rs_whole_watch *whole) {
    rs_fixed world = whole->traits->gravity, seen = whole->weight->pull;
    return seen ? rs_clamp(seen, world / 8 + 1, world) : world;
}

static int64_t reach_of(const rs_whole_watch *whole, rs_vec speed) {
    return rs_dot(speed, speed) / (2 * (int64_t)pull_of(whole) * whole->traits->rate);
}

static bool is_ballistic(const rs_watch *watch) {
    const rs_whole_watch *whole = rs_whole(watch);
    int64_t rise = -(int64_t)rs_moved(watch).y * whole->traits->rate;
    return watch->body->vy - watch->before->vy >= pull_of(whole) && rise <= -watch->before->vy;
}

static void judge(rs_watch *watch, const memory *self) {
    const rs_whole_watch *whole = rs_whole(watch);
    int64_t jump = whole->traits->jump_height > 0
                       ? whole->traits->jump_height
                       : reach_of(whole, (rs_vec){0, whole->traits->jump_speed});
    int64_t rise = (int64_t)self->foot - watch->body->y;
    int64_t lawful = (int64_t)self->foot - self->launch + reach_of(whole, self->speed);
    int64_t most = lawful > jump ? lawful : jump;
    if (rise > most + most / 4 + 2 * (int64_t)whole->traits->pixel)
        rs_report(watch, self->from, "rose %lld px along a wall; %s gives %lld", rs_rounded(rise),
                  jump ? "a jump" : "its speed", rs_rounded(jump ? jump : lawful));
}

static void watch_body(rs_watch *watch) {
    memory *self = watch->memory;
    const rs_body *body = watch->body, *before = watch->before;
    bool sinking = body->y >= before->y && body->vy >= 0;
    if (!self->launched || sinking || body->grounded || before->grounded ||
        rs_whole(watch)->propelled || rs_happened(watch, RS_EVENT_JUMPED) || !rs_is_heavy(watch)) {
        launch(self, body);
        self->foot = rs_max(body->y, before->y);
        return;
    }
    self->speed.x = rs_max(self->speed.x, rs_abs(body->vx));
    if (!is_ballistic(watch)) {
        if (!(body->wall || rs_is_by_wall(watch)) || rs_is_in_zone(watch) ||
            rs_is_by_platform(watch))
            launch(self, body);
        else if (!self->from)
            self->from = watch->tick;
    }
    if (self->from && body->y < before->y)
        judge(watch, self);
}

const rs_detector_def rs_wall_climb = {sizeof(rs_detector_def), sizeof(memory),
                                       rs_finding_names[RS_FINDING_WALL_CLIMB], watch_body};
