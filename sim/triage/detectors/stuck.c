/* stuck: for half a second a body hangs without ground and without falling, or is stopped by a wall
 * that is not there. */
#include "triage/detectors/detectors.h"

typedef struct memory {
    int32_t hanging, snagged; /* ticks so far */
    rs_vec at;                /* where each began: x for a snag, y for a hang */
} memory;

/* Under weak gravity, the top of a jump lasts long too. */
static bool should_have_fallen(const rs_traits *traits, int32_t ticks) {
    int64_t half = rs_min(ticks / 2, 60 * traits->rate);
    return traits->gravity * half * half / (2 * (int64_t)traits->rate) > 4 * (int64_t)traits->pixel;
}

static void watch_for_hang(rs_watch *watch, memory *self) {
    const rs_traits *traits = rs_whole(watch)->traits;
    const rs_body *body = watch->body;
    if (body->grounded || rs_abs(body->y - self->at.y) > traits->pixel ||
        rs_whole(watch)->propelled || rs_happened(watch, RS_EVENT_JUMPED) || !rs_is_heavy(watch)) {
        self->hanging = 0;
        self->at.y = body->y;
        return;
    }
    self->hanging = rs_add(self->hanging, 1);
    if (self->hanging < traits->rate / 2 || !should_have_fallen(traits, self->hanging))
        return;
    if (rs_is_in_zone(watch) || rs_is_by_platform(watch) || rs_is_on_body(watch))
        self->hanging = 0;
    else
        rs_report(watch, watch->tick - self->hanging,
                  "hung for %d ticks, neither grounded nor falling, with a vy of %lld px/s",
                  self->hanging, rs_rounded(body->vy));
}

static void watch_for_snag(rs_watch *watch, memory *self) {
    const rs_traits *traits = rs_whole(watch)->traits;
    const rs_body *body = watch->body;
    uint32_t toward = body->wall < 0 ? RS_BUTTON_LEFT : RS_BUTTON_RIGHT;
    /* A body that moves up or down can pass the end of the wall that stopped it. */
    if (!body->wall || !(body->buttons & toward) || body->y != watch->before->y ||
        rs_abs(body->x - self->at.x) > traits->pixel || rs_whole(watch)->propelled) {
        self->snagged = 0;
        self->at.x = body->x;
        return;
    }
    self->snagged = rs_add(self->snagged, 1);
    if (self->snagged < traits->rate / 2)
        return;
    if (rs_is_blocked(watch, (rs_vec){body->wall * 2 * traits->pixel, 0}, RS_HIT_ALL, NULL) ||
        rs_is_in_zone(watch) || rs_is_by_platform(watch) || rs_is_in_solid(watch, body, 0))
        self->snagged = 0;
    else
        rs_report(watch, watch->tick - self->snagged,
                  "was stopped for %d ticks by a wall on its %s, where there is none",
                  self->snagged, body->wall < 0 ? "left" : "right");
}

static void watch_body(rs_watch *watch) {
    watch_for_hang(watch, watch->memory);
    watch_for_snag(watch, watch->memory);
}

const rs_detector_def rs_stuck = {sizeof(rs_detector_def), sizeof(memory),
                                  rs_finding_names[RS_FINDING_STUCK], watch_body};
