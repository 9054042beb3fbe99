/* The walker: a box that runs, jumps, dashes, aims and attacks. docs/movement.md explains each
 * tunable. */
#include "kinds/kinds.h"

enum { GROUND_REACH = 2 /* units: what rounding can leave above a slope */ };
enum { WALL_BOUNCE, WALL_STOP, WALL_KEEP };
static const char *const wall_modes[] = {"bounce", "stop", "keep"};

/* clang-format off */
#define FIELDS(X) \
    X(grace, TICKS, 0)        /* left in which it can still jump, off a ledge */ \
    X(jump_buffer, TICKS, 0)  /* left in which a press still counts */ \
    X(jumping, FLAG, 0)       /* letting go now would cut the jump short */ \
    X(dropping, TICKS, 0)     /* left of passing through one-way platforms */ \
    X(carry, SPEED, 0)        /* the part of vx that a platform gave it */ \
    X(aim, COUNT, 0)          /* -1 up, 0 ahead, 1 down */ \
    X(dash_timer, TICKS, 0)   /* until it can dash again; the dash is the first part */ \
    X(dash_x, COUNT, 0) \
    X(dash_y, COUNT, 0) \
    X(dashes_used, COUNT, 0)  /* since it was on the ground */ \
    X(attack_timer, TICKS, 0) /* like dash_timer */ \
    X(carry_y, SPEED, 0)      /* like carry, of vy */

#define TUNABLES(X) \
    X(run_speed, SPEED, RS_AMOUNT(120)) \
    X(ground_acceleration, ACCELERATION, RS_AMOUNT(1200)) \
    X(ground_friction, ACCELERATION, RS_AMOUNT(1200)) \
    X(air_acceleration, ACCELERATION, RS_AMOUNT(600)) \
    X(air_friction, ACCELERATION, RS_AMOUNT(300)) \
    X(jump_speed, SPEED, RS_AMOUNT(300)) \
    X(jump_cut, RATIO, RS_SHARE(RS_ONE / 2)) \
    X(grace_ticks, TICKS, RS_NUMBER(5)) \
    X(buffer_ticks, TICKS, RS_NUMBER(5)) \
    X(max_fall, SPEED, RS_AMOUNT(480)) \
    X(landing_keep, RATIO, RS_SHARE(RS_ONE / 2)) \
    X(bounciness, RATIO, RS_SHARE(0)) \
    X(wall_mode, CHOICE, RS_CHOICE(WALL_BOUNCE, wall_modes)) \
    X(wall_jump_speed, SPEED, RS_AMOUNT(0)) \
    X(max_slope, DEGREES, RS_RANGE(RS_FIXED(50), 0, RS_FIXED(89))) \
    X(step_height, LENGTH, RS_DISTANCE(1)) \
    X(corner_correction, LENGTH, RS_DISTANCE(3)) \
    X(drop_ticks, TICKS, RS_NUMBER(4)) \
    X(dash_speed, SPEED, RS_AMOUNT(300)) \
    X(dash_ticks, TICKS, RS_NUMBER(8)) \
    X(dash_cooldown, TICKS, RS_NUMBER(20)) \
    X(air_dashes, COUNT, RS_NUMBER(1)) \
    X(health, COUNT, RS_RANGE(3, 1, RS_MAX_TIMER)) \
    X(attack_ticks, TICKS, RS_NUMBER(8)) \
    X(attack_cooldown, TICKS, RS_NUMBER(8)) \
    X(attack_reach, LENGTH, RS_DISTANCE(14)) \
    X(attack_damage, COUNT, RS_NUMBER(1)) \
    X(knockback, SPEED, RS_AMOUNT(200))
/* clang-format on */

RS_FIELDS(fields, FIELDS);
RS_TUNABLES(tuning, TUNABLES);

static bool is_dashing(const fields *self, const tuning *tune) {
    return self->dash_timer > tune->dash_cooldown;
}

static bool is_attacking(const fields *self, const tuning *tune) {
    return self->attack_timer > tune->attack_cooldown;
}

static void start(rs_turn *turn) {
    turn->body->health = ((const tuning *)turn->tuning)->health;
}

static bool stands_on_one_way(const rs_turn *turn) {
    return turn->body->grounded && !rs_cast_box(turn->world, rs_body_box(turn->body),
                                                (rs_vec){0, GROUND_REACH}, RS_HIT_SOLIDS, NULL);
}

static void start_jump(rs_turn *turn, fields *self, const tuning *tune) {
    turn->body->vy = -tune->jump_speed;
    self->jumping = true;
    self->grace = self->jump_buffer = 0;
    rs_turn_emit(turn, RS_EVENT_JUMPED);
}

/* The upright speed of what a cast of the body meets, or `missing`. */
static rs_fixed rise_or_fall_of(const rs_turn *turn, rs_vec cast, rs_fixed missing) {
    rs_hit hit;
    return rs_turn_cast(turn, (rs_vec){0, 0}, cast, &hit)
               ? rs_shape_velocity(turn->world, hit.shape).y
               : missing;
}

static void jump_off_wall(rs_turn *turn, fields *self, const tuning *tune) {
    rs_body *body = turn->body;
    /* The wall may have moved on since it was touched. */
    rs_fixed reach = rs_add(rs_abs(rs_per_tick(turn, self->carry)), RS_ONE / 16);
    self->carry_y = rise_or_fall_of(turn, (rs_vec){body->wall * reach, 0}, self->carry_y);
    start_jump(turn, self, tune);
    body->vx = -body->wall * tune->wall_jump_speed;
}

static void jump(rs_turn *turn, fields *self, const tuning *tune, bool wanted) {
    rs_body *body = turn->body;
    bool can_jump = body->grounded || self->grace > 0;
    self->grace = body->grounded ? tune->grace_ticks : self->grace - (self->grace > 0);

    if (wanted && turn->held & RS_BUTTON_DOWN && stands_on_one_way(turn)) {
        self->dropping = tune->drop_ticks;
        self->grace = self->jump_buffer = 0;
    } else if (wanted && can_jump) {
        start_jump(turn, self, tune);
    } else if (wanted && body->wall && tune->wall_jump_speed > 0) {
        jump_off_wall(turn, self, tune);
    }
    if (self->jumping && body->vy < 0 && !(turn->held & RS_BUTTON_JUMP))
        body->vy = rs_mul(body->vy, tune->jump_cut);
    self->jumping = self->jumping && body->vy < 0 && turn->held & RS_BUTTON_JUMP;
}

static void run(rs_turn *turn, const tuning *tune, int32_t direction) {
    rs_body *body = turn->body;
    bool on_ground = body->grounded && body->vy >= 0;
    rs_fixed acceleration = on_ground
                                ? (direction ? tune->ground_acceleration : tune->ground_friction)
                                : (direction ? tune->air_acceleration : tune->air_friction);
    body->vx = rs_approach(body->vx, direction * tune->run_speed, rs_per_tick(turn, acceleration));
}

/* A drop that starts on the way down a slope keeps its speed down that, and has twice the time to
 * get under it. Otherwise the body would come out on top again. */
static void drop_downhill(const rs_turn *turn, fields *self) {
    rs_body *body = turn->body;
    rs_hit ground;
    if (!rs_turn_cast(turn, (rs_vec){0, 0}, (rs_vec){0, GROUND_REACH}, &ground) ||
        ground.away.x == 0 || rs_sign(body->vx) != rs_sign(ground.away.x) ||
        !rs_is_ground(ground.away, ((const tuning *)turn->tuning)->max_slope))
        return;
    body->vy = rs_add(body->vy, rs_scale(body->vx, ground.away.x, -ground.away.y));
    self->dropping = rs_add(self->dropping, self->dropping);
}

static void start_dash(rs_turn *turn, fields *self, const tuning *tune, int32_t direction) {
    bool has_one = turn->body->grounded || self->dashes_used < tune->air_dashes;
    if (self->dash_timer > 0 || !has_one || tune->dash_ticks == 0)
        return;
    self->dash_y = rs_held_direction(turn, RS_BUTTON_UP, RS_BUTTON_DOWN);
    self->dash_x = direction || self->dash_y ? direction : turn->body->facing;
    self->dash_timer = tune->dash_ticks + tune->dash_cooldown;
    self->dashes_used = rs_add(self->dashes_used, 1);
    self->jumping = self->grace = 0;
    rs_turn_emit(turn, RS_EVENT_DASHED);
}

/* A dash is pending movement, with no gravity. It hands over to running speed. */
static void dash(rs_turn *turn, const fields *self, const tuning *tune) {
    rs_body *body = turn->body;
    rs_vec move =
        rs_resized((rs_vec){self->dash_x, self->dash_y}, rs_per_tick(turn, tune->dash_speed));
    body->pending_x = rs_add(body->pending_x, move.x);
    body->pending_y = rs_add(body->pending_y, move.y);
    body->vx = body->vy = 0;
}

/* `max_fall` is counted from the lift that it has left. From a rising one that holds only while it
 * is over the lift, or it might never come down. */
static rs_fixed gravity_of(const rs_turn *turn, const fields *self, const tuning *tune) {
    rs_fixed full = rs_per_tick(turn, turn->world_gravity), lift = self->carry_y;
    int64_t to_gain = (int64_t)tune->max_fall - turn->body->vy;
    if (lift < 0 && to_gain + lift < full)
        lift = rs_clamp(rise_or_fall_of(turn, (rs_vec){0, RS_MAX_MOVE}, 0), lift, 0);
    return rs_clamp(to_gain + lift, 0, full);
}

static void control(rs_turn *turn) {
    rs_body *body = turn->body;
    fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    int32_t direction = rs_held_direction(turn, RS_BUTTON_LEFT, RS_BUTTON_RIGHT);
    rs_count_down(&self->dash_timer);
    rs_count_down(&self->attack_timer);
    rs_count_down(&self->dropping);

    if (!is_attacking(self, tune)) {
        int32_t aim = rs_held_direction(turn, RS_BUTTON_UP, RS_BUTTON_DOWN);
        self->aim = aim > 0 && body->grounded ? 0 : aim;
        body->facing = direction && !is_dashing(self, tune) ? direction : body->facing;
    }
    if (turn->pressed & RS_BUTTON_ATTACK && self->attack_timer <= 0 && tune->attack_ticks > 0) {
        self->attack_timer = tune->attack_ticks + tune->attack_cooldown;
        rs_turn_emit(turn, RS_EVENT_ATTACKED);
    }
    if (turn->pressed & RS_BUTTON_DASH)
        start_dash(turn, self, tune, direction);
    bool wants_jump = rs_wants_jump(turn, &self->jump_buffer, tune->buffer_ticks);
    /* It moves as if the platform that it has left stood still. */
    if (self->carry | self->carry_y)
        rs_add_velocity(body, rs_opposite(self->carry), rs_opposite(self->carry_y));
    if (is_dashing(self, tune)) {
        dash(turn, self, tune);
    } else {
        int32_t dropping = self->dropping;
        jump(turn, self, tune, wants_jump);
        run(turn, tune, direction);
        if (self->dropping > dropping)
            drop_downhill(turn, self);
    }
    if (self->carry | self->carry_y)
        rs_add_velocity(body, self->carry, self->carry_y);
    turn->gravity = is_dashing(self, tune) ? turn->gravity : gravity_of(turn, self, tune);
    turn->bounciness = tune->bounciness;
    turn->step_height = tune->step_height;
    turn->max_slope = tune->max_slope;
    turn->corner_correction = tune->corner_correction;
    turn->ignore |= self->dropping > 0 ? RS_HIT_ONE_WAY : 0;
}

static void meet_wall(const rs_turn *turn, const fields *self, const tuning *tune) {
    rs_body *body = turn->body;
    bool pressing = rs_held_direction(turn, RS_BUTTON_LEFT, RS_BUTTON_RIGHT) == body->wall;
    if (tune->wall_mode == WALL_KEEP && pressing && !body->grounded && body->vy < self->carry_y)
        body->vx = turn->velocity.x;
    else if (tune->wall_mode != WALL_BOUNCE &&
             rs_sign((int64_t)turn->velocity.x - turn->wall_speed) == body->wall)
        body->vx = turn->wall_speed;
}

static void update_carry(const rs_turn *turn, fields *self) {
    if (turn->body->grounded) {
        self->carry = self->carry_y = 0;
    } else if (rs_has_left_ground(turn)) {
        self->carry = turn->carried.x;
        self->carry_y = turn->carried.y;
    } else if (turn->body->wall) {
        self->carry = turn->wall_speed;
    }
}

static int32_t action_of(const rs_body *body, const fields *self, const tuning *tune) {
    if (body->knock_x || body->knock_y)
        return RS_ACTION_HURT;
    if (is_dashing(self, tune))
        return RS_ACTION_DASH;
    if (is_attacking(self, tune))
        return RS_ACTION_ATTACK;
    if (body->grounded && body->vx)
        return RS_ACTION_WALK;
    if (self->aim)
        return self->aim < 0 ? RS_ACTION_LOOK_UP : RS_ACTION_LOOK_DOWN;
    return body->grounded             ? RS_ACTION_STAND
           : body->vy < self->carry_y ? RS_ACTION_JUMP
                                      : RS_ACTION_FALL;
}

static void react(rs_turn *turn) {
    rs_body *body = turn->body;
    fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    if (body->wall)
        meet_wall(turn, self, tune);
    rs_recount_velocity(turn);
    update_carry(turn, self);
    if (rs_has_landed(turn))
        body->vx = rs_mul(body->vx, tune->landing_keep);
    if (self->dash_timer == tune->dash_cooldown + 1 && !body->wall)
        body->vx = rs_add(self->carry, rs_sign(self->dash_x) * tune->run_speed);
    self->dashes_used = body->grounded ? 0 : self->dashes_used;
    body->action = action_of(body, self, tune);
}

static void interact(rs_turn *turn) {
    const rs_body *body = turn->body;
    const fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    if (!is_attacking(self, tune))
        return;
    rs_fixed reach = tune->attack_reach;
    rs_box box = self->aim ? (rs_box){body->x, self->aim < 0 ? body->y - reach : body->y + body->h,
                                      body->w, reach}
                           : (rs_box){body->facing < 0 ? body->x - reach : body->x + body->w,
                                      body->y, reach, body->h};
    rs_vec knockback = self->aim ? (rs_vec){0, rs_sign(self->aim) * tune->knockback}
                                 : (rs_vec){body->facing * tune->knockback, -tune->knockback / 2};
    rs_turn_strike(turn, box, tune->attack_damage, knockback);
}

rs_kind_def rs_walker_def(void) {
    rs_kind_def kind = rs_default_kind_def();
    kind.name = "walker";
    kind.width = RS_FIXED(12);
    kind.height = RS_FIXED(14);
    RS_USE_FIELDS(kind, fields);
    RS_USE_TUNABLES(kind, tuning);
    kind.start = start;
    kind.control = control;
    kind.react = react;
    kind.interact = interact;
    return kind;
}
