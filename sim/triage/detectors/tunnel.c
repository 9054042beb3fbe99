/* tunnel: in one tick a body gets to the far side of a solid, or falls through a one-way platform
 * that it did not ask to drop through. A state holds only the ends of the way, so this looks for
 * any way between them that a solver could rightly have taken. */
#include "triage/detectors/detectors.h"
#include "triage/watch/routes.h"

enum { STAIRS = 4 /* legs */ };

typedef struct memory {
    int32_t dropping; /* ticks left in which `down` may still account for a fall through */
} memory;

typedef struct path_test {
    const rs_world *world;
    rs_collider from;
    rs_vec move;
    uint32_t mask;
    rs_filter filter;
} path_test;

static bool is_open(const path_test *self, const rs_vec *legs, int32_t count, rs_hit *hit) {
    rs_probe probe = {self->from, {0, 0}, self->mask, .filter = self->filter};
    for (int32_t i = 0; i < count; i++) {
        probe.move = legs[i];
        if (rs_sweep(self->world, &probe, hit) && !rs_is_zero(rs_minus(hit->moved, legs[i])))
            return false;
        probe.collider.box = rs_shifted(probe.collider.box, legs[i]);
    }
    return true;
}

/* Along one axis and then the other, or straight. If none is open, `hit` is the straight one's. */
static bool has_direct_way(const path_test *self, rs_hit *hit) {
    rs_vec across = {self->move.x, 0}, down = {0, self->move.y};
    return is_open(self, (rs_vec[]){across, down}, 2, hit) ||
           is_open(self, (rs_vec[]){down, across}, 2, hit) || is_open(self, &self->move, 1, hit);
}

/* As far as it can along one axis, then along the other, and so on. */
static bool has_stairs(path_test way, bool across) {
    for (int32_t i = 0; i < STAIRS && !rs_is_zero(way.move); i++, across = !across) {
        rs_hit hit;
        is_open(&way, &(rs_vec){across ? way.move.x : 0, across ? 0 : way.move.y}, 1, &hit);
        way.from.box = rs_shifted(way.from.box, hit.moved);
        way.move = rs_minus(way.move, hit.moved);
    }
    return rs_is_zero(way.move);
}

/* Aside as far as there is room, along, and back. */
static bool has_detour(const path_test *self, rs_vec aside) {
    rs_hit hit;
    is_open(self, &aside, 1, &hit);
    aside = hit.moved;
    rs_vec along = aside.x ? (rs_vec){0, self->move.y} : (rs_vec){self->move.x, 0};
    rs_vec back = rs_minus(self->move, rs_plus(aside, along));
    return rs_abs(back.x + back.y) <= RS_MAX_MOVE &&
           is_open(self, (rs_vec[]){aside, along, back}, 3, &hit);
}

/* A slanted way is half as long again in steps along the axes. Steps of a quarter of the body get
 * its core through any gap that the body fits. */
static bool has_any_route(const rs_watch *watch, const path_test *way, int64_t reach) {
    rs_probe probe = {way->from, way->move, way->mask, .filter = RS_NO_PLATFORMS};
    return rs_may_have_route(way->world, probe, rs_min(watch->body->w, watch->body->h) / 4,
                             2 * reach);
}

/* Whether it met something that may have bent its way. Lips and corners that are too large for its
 * core to pass bend it as slopes do. */
static bool was_turned(const rs_watch *watch) {
    const rs_traits *traits = rs_traits_in(watch);
    const rs_body *a = watch->before, *b = watch->body;
    rs_fixed swerve = rs_abs(b->vx - a->vx) / 2 + rs_abs(b->vy - a->vy) / 2;
    return b->wall || rs_happened(watch, RS_EVENT_HIT_CEILING) ||
           (rs_happened(watch, RS_EVENT_LANDED) && rs_abs(b->x - a->x) > b->w) ||
           (traits->round && (b->grounded || swerve > traits->gravity)) ||
           ((a->grounded || b->grounded) && traits->step_height > rs_min(b->w, b->h) / 4) ||
           (b->y < a->y && traits->corner_correction > rs_min(b->w, b->h) / 4) ||
           rs_has_edge_near(watch->world, rs_union(rs_body_box(a), rs_body_box(b)), traits->pixel,
                            RS_SLANTED_EDGE);
}

static void watch_solids(rs_watch *watch, rs_vec move) {
    const rs_traits *traits = rs_traits_in(watch);
    const rs_body *before = watch->before;
    rs_fixed length = (rs_fixed)rs_square_root((uint64_t)rs_dot(move, move));
    rs_fixed reach = rs_travel_of(watch);
    /* Only its core must get through, which leaves room for slopes and clipped corners. */
    rs_box core = rs_grown(rs_body_box(before), -rs_min(before->w, before->h) / 4);
    path_test way = {watch->world, {core, traits->round}, move, RS_HIT_SOLIDS, RS_NO_PLATFORMS};
    rs_hit hit;
    if (has_direct_way(&way, &hit) || has_stairs(way, true) || has_stairs(way, false) ||
        rs_is_in_solid(watch, before, 0) || rs_is_in_solid(watch, watch->body, 0) ||
        rs_is_by_platform(watch) || has_detour(&way, (rs_vec){0, -traits->step_height}) ||
        (was_turned(watch) && has_any_route(watch, &way, rs_max(reach, length))))
        return;
    rs_report(watch, watch->tick, "moved %lld px in one tick, from %lld, %lld, through a solid",
              rs_rounded(length), rs_rounded(before->x), rs_rounded(before->y));
}

/* Up to `reach` across, down between the ends of one-ways, and across to where it ends. */
static bool has_gap(const path_test *self, rs_fixed reach) {
    int32_t way = rs_sign(reach);
    rs_box box = self->from.box;
    rs_fixed back = way > 0 ? box.x : box.x + box.w;
    for (rs_fixed run = 0; way != 0 && run <= rs_abs(reach);) {
        rs_vec legs[] = {{way * run, 0},
                         {0, self->move.y},
                         {rs_limit((int64_t)self->move.x - way * run, RS_MAX_MOVE), 0}};
        rs_hit hit;
        if (is_open(self, legs, RS_COUNT(legs), &hit))
            return true;
        rs_fixed past = rs_max((hit.from.x - back) * way, (hit.to.x - back) * way);
        if (past <= run)
            break;
        run = past;
    }
    return false;
}

/* A rounded corner may pass the end of a platform, so only the sole between the corners counts. */
static bool falls_through(const rs_watch *watch, path_test way) {
    rs_fixed corner = rs_min(rs_traits_in(watch)->corner_radius, way.from.box.w / 2 - 1);
    way.from.box.x += corner;
    way.from.box.w -= 2 * corner;
    rs_box box = way.from.box;
    rs_hit hit;
    /* A body whose side only grazes a platform's end may fall past it. */
    return !has_direct_way(&way, &hit) && (hit.away.x == 0 || !way.from.round) &&
           box.x + box.w / 2 + hit.moved.x >= rs_min(hit.from.x, hit.to.x) - box.w / 4 &&
           box.x + box.w / 2 + hit.moved.x <= rs_max(hit.from.x, hit.to.x) + box.w / 4 &&
           (hit.away.x == 0 || rs_is_ground(hit.away, RS_FIXED(45))) && !has_gap(&way, way.move.x);
}

static bool may_fall_through(const rs_watch *watch) {
    return rs_traits_in(watch)->level_has_one_ways && !((const memory *)watch->memory)->dropping &&
           !watch->body->grounded && !rs_context_of(watch)->propelled &&
           !rs_context_of(watch)->is_held && rs_feels_gravity(watch);
}

/* As seen from the one platform that is near. With more, or with a fast one, its way is unknown. */
static void watch_platform(rs_watch *watch, rs_vec move) {
    const rs_traits *traits = rs_traits_in(watch);
    const rs_body *before = watch->before;
    rs_near_platforms near = rs_platforms_near(watch);
    rs_fixed size = rs_min(before->w, before->h);
    if (near.count != 1 || near.travel > size / 2 || !near.are_rects || traits->round ||
        rs_context_of(watch)->has_switched)
        return;
    rs_vec shift = rs_move_of(watch->world, near.last), own = rs_minus(move, shift);
    if (rs_is_zero(shift) || rs_abs(own.x) > RS_MAX_MOVE || rs_abs(own.y) > RS_MAX_MOVE)
        return;
    rs_box box = rs_shifted(rs_body_box(before), shift);
    path_test way = {watch->world, {box, false}, own, RS_HIT_ONE_WAY, {false, &shift}};
    rs_hit hit;
    if (own.y > 0 && may_fall_through(watch) && !rs_happened(watch, RS_EVENT_HIT_CEILING) &&
        !watch->body->wall && falls_through(watch, way) &&
        !rs_is_blocked_at(watch, rs_body_box(before), (rs_vec){0, -near.travel}, RS_HIT_SOLIDS,
                          NULL))
        rs_report(watch, watch->tick,
                  "fell through a moving one-way platform at %lld px/s, without `down`",
                  rs_rounded((int64_t)own.y * traits->rate));
    way.from.box = rs_grown(box, -size / 4);
    way.mask = RS_HIT_SOLIDS;
    if ((rs_abs(own.x) >= box.w || rs_abs(own.y) >= box.h) && !has_direct_way(&way, &hit) &&
        !was_turned(watch) && !rs_is_in_solid(watch, watch->body, 0))
        rs_report(watch, watch->tick,
                  "moved %lld px in one tick, from %lld, %lld, through a moving solid",
                  rs_rounded(rs_max(rs_abs(own.x), rs_abs(own.y))), rs_rounded(before->x),
                  rs_rounded(before->y));
}

static void watch_one_ways(rs_watch *watch, rs_vec move) {
    const rs_traits *traits = rs_traits_in(watch);
    rs_box box = rs_body_box(watch->before);
    path_test way = {watch->world, {box, traits->round}, move, RS_HIT_ONE_WAY, RS_NO_PLATFORMS};
    if (!falls_through(watch, way) || rs_is_by_platform(watch) ||
        rs_context_of(watch)->has_switched)
        return;
    /* A bounce within the tick may have taken it round the end. */
    way.mask = RS_HIT_ALL;
    way.from =
        (rs_collider){{box.x + box.w / 4, box.y + box.h / 2, box.w / 2, box.h - box.h / 2}, false};
    rs_fixed reach = rs_travel_of(watch);
    if (was_turned(watch) &&
        (has_gap(&way, reach) || has_gap(&way, -reach) || has_any_route(watch, &way, reach)))
        return;
    rs_report(watch, watch->tick, "fell through a one-way platform at %lld px/s, without `down`",
              rs_rounded((int64_t)move.y * traits->rate));
}

static void watch_body(rs_watch *watch) {
    memory *self = watch->memory;
    const rs_traits *traits = rs_traits_in(watch);
    const rs_body *body = watch->body;
    rs_vec move = rs_context_of(watch)->moved;
    bool asked = (body->buttons | watch->before->buttons) & RS_BUTTON_DOWN ||
                 rs_context_of(watch)->set & RS_SET_OTHER;
    self->dropping = asked ? rs_add(traits->drop_ticks, traits->rate / 2)
                           : self->dropping - (self->dropping > 0);
    if (rs_abs(move.x) > RS_MAX_MOVE || rs_abs(move.y) > RS_MAX_MOVE)
        return; /* no solver moves a body so far */
    if (rs_context_of(watch)->was_dead)
        return;
    /* Nothing fits between two places that overlap. */
    if (rs_abs(move.x) >= body->w || rs_abs(move.y) >= body->h)
        watch_solids(watch, move);
    if (move.y > 0 && may_fall_through(watch))
        watch_one_ways(watch, move);
    if (traits->platform_speed > 0 && (!body->grounded || rs_abs(move.x) >= body->w / 2))
        watch_platform(watch, move);
}

const rs_detector_def rs_tunnel = RS_DETECTOR(RS_FINDING_TUNNEL, sizeof(memory), watch_body);
