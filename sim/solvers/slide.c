/* The `slide` solver, for round bodies: it follows the path through the tick, bouncing off or
 * rolling along each surface that it meets, and lists the distinct normals that it touched. */
#include "core/step/rest.h"
#include "solvers/solvers.h"

enum {
    /* In one tick; what is left after them is lost. A stall is a hit within a pixel of the last. */
    MOST_HITS = 256,
    MOST_STALLS = 8,
    NORMAL_LENGTH = 1 << 20,         /* longer than RS_ONE, for precision */
    MAX_NEARBY_REACH = RS_FIXED(32), /* how far around it the edges are listed */
    TICK = 1 << 16                   /* a whole tick, in the units of `time` */
};

typedef struct motion {
    rs_turn *turn;
    rs_vec velocity;
    rs_vec gravity; /* the speed gained over a whole tick; along the surface, while it rolls */
    rs_vec pending; /* movement over a whole tick that is not from the velocity */
    rs_vec rolling; /* away from the surface that it rolls on, or zero */
    int32_t time;   /* left, out of TICK */
    bool has_moved;
} motion;

/* Either `times` or the vector is no larger than `over`, so the result fits. */
RS_INLINE rs_vec scaled(rs_vec v, int32_t times, int32_t over) {
    return (rs_vec){(rs_fixed)rs_rounded_quotient((int64_t)v.x * times, over),
                    (rs_fixed)rs_rounded_quotient((int64_t)v.y * times, over)};
}

/* Most of the time, all of the tick is left. */
static inline rs_vec within(rs_vec whole_tick, int32_t time) {
    return time == TICK ? whole_tick : scaled(whole_tick, time, TICK);
}

static inline rs_vec divided(rs_vec v, int32_t over) {
    return (rs_vec){rs_divide(v.x, over), rs_divide(v.y, over)};
}

static inline rs_vec sum(rs_vec a, rs_vec b, int32_t limit) {
    return (rs_vec){rs_limit((int64_t)a.x + b.x, limit), rs_limit((int64_t)a.y + b.y, limit)};
}

/* How fast a vector goes into a surface. */
static inline rs_fixed inward(rs_vec v, rs_vec normal) {
    return rs_clamp(-rs_dot(v, normal) / NORMAL_LENGTH, 0, INT32_MAX);
}

static inline rs_vec along(rs_vec v, rs_vec normal) {
    return rs_is_zero(v) ? v
                         : sum(v, scaled(normal, inward(v, normal), NORMAL_LENGTH), RS_MAX_SPEED);
}

/* Rounding must not point a leg back into the surface that it rolls on. */
static rs_vec kept_outside(rs_vec leg, rs_vec away) {
    int64_t depth = -rs_dot(leg, away);
    if (depth <= 0)
        return leg;
    rs_vec out = rs_abs(away.x) > rs_abs(away.y) ? (rs_vec){rs_sign(away.x), 0}
                                                 : (rs_vec){0, rs_sign(away.y)};
    int64_t step = rs_clamp(rs_dot(out, away), 1, INT32_MAX);
    return sum(leg, scaled(out, rs_saturate((depth + step - 1) / step), 1), RS_MAX_MOVE);
}

RS_INLINE rs_vec next_leg(const motion *self) {
    int32_t rate = self->turn->rate;
    rs_vec sag = within(divided(self->gravity, 2 * rate), self->time);
    rs_vec leg = sum(divided(self->velocity, rate), sag, RS_MAX_MOVE);
    leg = rs_is_zero(self->pending) ? leg : sum(leg, self->pending, RS_MAX_MOVE);
    return within(leg, self->time);
}

/* A surface stops the pending movement, apart from what only cancels a velocity away from it. */
static rs_vec pending_along(const motion *self, rs_vec normal) {
    if (rs_is_zero(self->pending))
        return self->pending;
    rs_fixed cancelled = rs_divide(inward(rs_negated(self->velocity), normal), self->turn->rate);
    rs_fixed stopped = rs_max(inward(self->pending, normal) - cancelled, 0);
    return sum(self->pending, scaled(normal, stopped, NORMAL_LENGTH), RS_MAX_SPEED);
}

/* A bounce loses a little, to outweigh rounding. One too small to outlast a tick becomes a roll. */
static void bounce_or_roll(motion *self, rs_vec away, rs_vec normal, bool has_room) {
    const rs_turn *turn = self->turn;
    rs_vec gravity = {0, turn->gravity};
    rs_fixed speed = inward(self->velocity, normal);
    rs_fixed rebound = rs_mul(speed, rs_clamp(turn->bounciness, 0, RS_ONE)) - 2 * turn->rate;
    bool bounces = has_room && rebound > inward(gravity, normal);
    self->pending = pending_along(self, normal);
    self->velocity = along(self->velocity, normal);
    if (bounces)
        self->velocity = sum(self->velocity, scaled(normal, rebound, NORMAL_LENGTH), RS_MAX_SPEED);
    self->gravity = bounces ? gravity : along(gravity, normal);
    self->rolling = bounces ? (rs_vec){0, 0} : away;
}

static void note_hit(rs_turn *turn, const rs_hit *hit) {
    rs_add_contact(turn, hit);
    if (rs_abs(hit->away.x) < hit->away.y)
        turn->hit_ceiling = true;
    else if (hit->what != RS_HIT_ONE_WAY && !rs_is_ground(hit->away, turn->max_slope))
        rs_meet_wall(turn, hit, -rs_sign(hit->away.x));
}

static void follow_path(motion *self, rs_nearby *nearby) {
    rs_turn *turn = self->turn;
    rs_probe probe = rs_turn_probe(turn, next_leg(self));
    /* However it turns, it seldom gets further than its first leg is long. */
    rs_fixed reach = rs_min(rs_abs(probe.move.x) + rs_abs(probe.move.y), MAX_NEARBY_REACH);
    rs_list_nearby(turn->world, rs_grown(probe.collider.box, reach + 2 * RS_ROUND_CONTACT_GAP),
                   nearby);
    rs_vec last_normal = {0, 0};
    for (int32_t hits = 0, stalls = 0; self->time > 0 && hits < MOST_HITS && stalls < MOST_STALLS;
         hits++) {
        rs_vec leg = probe.move, before = self->rolling;
        rs_hit hit;
        rs_direction outward;
        probe.collider.box = rs_body_box(turn->body);
        bool met = rs_sweep_among(turn->world, nearby, &probe, &hit, &outward);
        rs_move_body(turn->world, turn->id, turn->body, hit.moved);
        rs_fixed done = rs_abs(hit.moved.x) + rs_abs(hit.moved.y),
                 whole = rs_abs(leg.x) + rs_abs(leg.y);
        self->has_moved |= done > 0;
        int32_t used = met ? rs_min(rs_scale(self->time, done, whole), self->time) : self->time;
        self->velocity = sum(self->velocity, within(self->gravity, used), RS_MAX_SPEED);
        self->time -= used;
        if (!met)
            return;
        note_hit(turn, &hit);
        stalls = done < RS_ONE ? stalls + 1 : 1;
        /* A gap of its own width has no room for a bounce, and is no corner either. */
        bool is_in_gap = done <= RS_ROUND_CONTACT_GAP &&
                         rs_is_parallel(rs_negated(last_normal), hit.normal, RS_SINE_OF_1_DEGREE);
        bounce_or_roll(self, hit.away, rs_along(outward, NORMAL_LENGTH), !is_in_gap);
        probe.move = kept_outside(next_leg(self), self->rolling);
        /* Turned by one surface straight into another that it touches: it is in their corner. */
        if (done <= RS_ROUND_CONTACT_GAP && !is_in_gap && !rs_is_zero(self->rolling) &&
            rs_dot(probe.move, before) < 0 &&
            !rs_is_parallel(last_normal, hit.normal, RS_SINE_OF_1_DEGREE)) {
            self->velocity = (rs_vec){0, 0};
            return;
        }
        last_normal = hit.normal;
    }
}

/* Whether a contact on each side can hold it up between them, however steep they are. */
static bool is_wedged(const rs_turn *turn) {
    const rs_vec *end = turn->contacts + turn->contact_count;
    for (const rs_vec *left = turn->contacts; left < end; left++)
        for (const rs_vec *right = turn->contacts; left->x > 0 && right < end; right++)
            if (right->x < 0 && rs_cross(*left, *right) <= 0)
                return true;
    return false;
}

static bool follows_wedge(const rs_turn *turn) {
    return turn->world->level->platform_count > 0 && turn->world->scratch[turn->id].follows_wedge;
}

/* Whether it steers down a slope, and is coming back from a hop that is lower than any bounce. */
static bool skims_ground(const rs_turn *turn) {
    const rs_body *body = turn->body;
    rs_hit below;
    if (turn->gravity <= 0 ||
        !rs_turn_cast(turn, (rs_vec){0, 0}, (rs_vec){0, rs_turn_sag(turn)}, &below) ||
        below.away.x == 0 || !rs_is_ground(below.away, turn->max_slope) ||
        !(turn->held & (below.away.x < 0 ? RS_BUTTON_LEFT : RS_BUTTON_RIGHT)))
        return false;
    int64_t pull = rs_mul(turn->gravity, -below.normal.y);
    int64_t height = rs_mul(below.moved.y, -below.normal.y);
    int64_t speed = -rs_dot((rs_vec){body->vx, body->vy}, below.normal) / RS_ONE;
    return speed > 0 && speed * speed < pull * (pull - 2 * height * turn->rate);
}

/* It has met the wall as if that stood still. One that gives way takes less of its speed, and what
 * it keeps in the corner of that wall and a slope is along the slope. */
static void follow_wall(const rs_turn *turn) {
    rs_body *body = turn->body;
    rs_fixed kept = rs_mul(turn->wall_speed, RS_ONE + rs_clamp(turn->bounciness, 0, RS_ONE));
    bool is_cornered = body->vx == 0 && body->vy == 0;
    body->vx = rs_add(body->vx, kept);
    for (const rs_vec *normal = turn->contacts; normal < turn->contacts + turn->contact_count;
         normal++) {
        if (is_cornered && rs_sign(normal->x) == body->wall &&
            rs_is_ground(*normal, turn->max_slope)) {
            body->vy = rs_add(body->vy, rs_scale(kept, normal->x, -normal->y));
            return;
        }
    }
}

/* Returns whether the body has taken a leg. */
RS_APART bool slide(rs_turn *turn) {
    rs_body *body = turn->body;
    motion self = {turn, turn->velocity, {0, turn->gravity}, .time = TICK};
    self.pending =
        sum(turn->movement, rs_negated(divided(turn->velocity, turn->rate)), RS_MAX_MOVE);
    int32_t wall = body->wall;
    body->wall = 0;
    rs_nearby nearby;
    rs_vec start = {body->x, body->y};
    follow_path(&self, &nearby);
    body->vx = self.velocity.x;
    body->vy = self.velocity.y;
    if (turn->wall_speed && rs_sign((int64_t)turn->velocity.x - turn->wall_speed) == body->wall)
        follow_wall(turn);
    if (turn->round)
        rs_gather_contacts(turn, &nearby, self.rolling);

    bool is_jammed =
        turn->contact_count > 1 && (rs_is_equal(start, (rs_vec){body->x, body->y}) ||
                                    (follows_wedge(turn) && body->vy >= -turn->gravity));
    if (is_jammed)
        body->vx = body->vy = 0;

    body->grounded = (is_jammed || rs_is_zero(self.velocity)) &&
                     (turn->gravity > 0 || turn->was_grounded) && is_wedged(turn);
    /* In a wedge that opens or closes, rounding decides which side it meets last. */
    if (body->grounded && turn->was_grounded && turn->velocity.x == 0 && follows_wedge(turn))
        body->wall = wall;
    for (int32_t i = 0; i < turn->contact_count; i++)
        body->grounded |= rs_is_ground(turn->contacts[i], turn->max_slope);
    if (!body->grounded && turn->was_grounded)
        body->grounded = skims_ground(turn);
    return self.has_moved || !rs_is_equal(start, (rs_vec){body->x, body->y});
}

static void solve(rs_turn *turn) {
    bool may_rest = rs_may_rest(turn);
    if (may_rest && rs_repeat_rest(turn))
        return;
    if (!slide(turn) && may_rest)
        rs_keep_rest(turn);
}

void rs_solve_slide(rs_turn *turn) {
    rs_solve_in_frame(turn, solve);
}
