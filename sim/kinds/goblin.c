/* The goblin: a walker whose AI holds its buttons. It patrols, chases, lunges and hops. */
#include "kinds/kinds.h"

/* clang-format off */
#define FIELDS(X) \
    X(chasing, FLAG, 0) \
    X(pace, TICKS, 0)   /* left of its present stroll, or of the rest after it */

/* All from run_speed on replace the walker's. */
#define TUNABLES(X) \
    X(sight, LENGTH, RS_DISTANCE(96)) \
    X(lunge_range, LENGTH, RS_DISTANCE(32)) \
    X(stroll_ticks, TICKS, RS_NUMBER(180)) \
    X(rest_ticks, TICKS, RS_NUMBER(30)) \
    X(touch_damage, COUNT, RS_NUMBER(1)) \
    X(run_speed, SPEED, RS_AMOUNT(45)) \
    X(jump_speed, SPEED, RS_AMOUNT(210)) \
    X(dash_speed, SPEED, RS_AMOUNT(150)) \
    X(dash_ticks, TICKS, RS_NUMBER(10)) \
    X(dash_cooldown, TICKS, RS_NUMBER(90)) \
    X(air_dashes, COUNT, RS_NUMBER(0)) \
    X(health, COUNT, RS_RANGE(2, 1, RS_MAX_TIMER)) \
    X(knockback, SPEED, RS_AMOUNT(200))
/* clang-format on */

RS_FIELDS(fields, FIELDS);
RS_TUNABLES(tuning, TUNABLES);

static void start(rs_turn *turn) {
    rs_turn_base(turn);
    turn->body->team = 1;
}

static uint32_t toward(int32_t direction) {
    return direction < 0 ? RS_BUTTON_LEFT : RS_BUTTON_RIGHT;
}

static bool is_at_ledge(const rs_turn *turn, int32_t side) {
    const rs_body *body = turn->body;
    rs_box toe = {side < 0 ? body->x - RS_ONE : body->x + body->w, body->y, RS_ONE, RS_ONE};
    return body->grounded &&
           !rs_cast_box(turn->world, toe, (rs_vec){0, 2 * body->h}, RS_HIT_ALL, NULL);
}

/* With no room on either side it would turn on every tick. */
static bool can_turn_back(const rs_turn *turn) {
    enum { ROUNDING = RS_ONE / 16 };
    int32_t back = -turn->body->facing;
    rs_hit hit;
    return !is_at_ledge(turn, back) &&
           !(turn->body->grounded &&
             rs_turn_cast(turn, (rs_vec){0, 0}, (rs_vec){back * ROUNDING, 0}, &hit) &&
             !rs_is_ground(hit.away, rs_body_tunable(turn->world, turn->id, "max_slope", 0)));
}

static uint32_t patrol(rs_turn *turn, fields *self, const tuning *tune) {
    const rs_body *body = turn->body;
    if (self->pace <= 0)
        self->pace =
            tune->rest_ticks + tune->stroll_ticks / 2 + rs_turn_random(turn, tune->stroll_ticks);
    if (--self->pace < tune->rest_ticks)
        return 0;
    if (body->wall != body->facing && !is_at_ledge(turn, body->facing))
        return toward(body->facing);
    if (can_turn_back(turn))
        return toward(-body->facing);
    return body->wall == body->facing ? toward(body->facing) : 0;
}

/* A chase goes over ledges. A hop is held to its top, and let go of on the way down. */
static uint32_t chase(const rs_turn *turn, const tuning *tune, rs_vec apart) {
    const rs_body *body = turn->body;
    bool foe_above = apart.y < -body->h;
    bool hops = body->grounded ? (body->wall || foe_above) && !(body->buttons & RS_BUTTON_JUMP)
                               : body->vy < rs_body_get(turn->world, turn->id, "carry_y", 0);
    bool lunges = body->grounded && rs_abs(apart.x) <= tune->lunge_range &&
                  rs_abs(apart.y) <= body->h && !(body->buttons & RS_BUTTON_DASH);
    return toward(apart.x ? apart.x : body->facing) | (hops ? RS_BUTTON_JUMP : 0) |
           (lunges ? RS_BUTTON_DASH : 0);
}

static void control(rs_turn *turn) {
    fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    if (rs_is_ai_controlled(turn->body)) {
        /* Once it chases, it follows twice as far. */
        rs_fixed range = self->chasing ? 2 * tune->sight : tune->sight;
        int32_t foe = rs_turn_nearest_foe(turn, (rs_vec){range, range});
        self->chasing = foe >= 0;
        rs_turn_hold(turn, foe >= 0 ? chase(turn, tune, rs_offset_to(turn, foe))
                                    : patrol(turn, self, tune));
    }
    rs_turn_base(turn);
}

static void interact(rs_turn *turn) {
    const tuning *tune = turn->tuning;
    rs_turn_base(turn);
    rs_hurt_by_touch(turn, tune->touch_damage, tune->knockback);
}

rs_kind_def rs_goblin_def(void) {
    rs_kind_def kind = rs_default_kind_def();
    kind.name = "goblin";
    kind.base = "walker";
    RS_USE_FIELDS(kind, fields);
    RS_USE_TUNABLES(kind, tuning);
    kind.start = start;
    kind.control = control;
    kind.interact = interact;
    return kind;
}
