/* The marble: a circle that rolls, brakes, and jumps away from whatever it touches. */
#include "kinds/kinds.h"

enum {
    GROUND_REACH = RS_ONE / 64,    /* a solid this near below is what it rests on */
    SLOPE_ROUNDING = RS_ONE / 1024 /* the gap that rounding can leave above a slope */
};

/* clang-format off */
#define FIELDS(X) \
    X(contacts, COUNT, 0)    /* how many distinct normals it touched on the last tick */ \
    X(normal_x, RATIO, 0)    /* their sum */ \
    X(normal_y, RATIO, 0) \
    X(jump_buffer, TICKS, 0) \
    X(dropping, TICKS, 0) \
    X(angle, DEGREES, 0)     /* clockwise */ \
    X(spin, DEGREES, 0)      /* for each tick */ \
    X(carry_x, SPEED, 0)     /* the part of its velocity that is that of what it touched */ \
    X(carry_y, SPEED, 0)

#define TUNABLES(X) \
    X(acceleration, ACCELERATION, RS_AMOUNT(240)) \
    X(air_acceleration, ACCELERATION, RS_AMOUNT(120)) \
    X(brake, ACCELERATION, RS_AMOUNT(900)) \
    X(jump_speed, SPEED, RS_AMOUNT(300)) \
    X(buffer_ticks, TICKS, RS_NUMBER(5)) \
    X(drop_ticks, TICKS, RS_NUMBER(4)) \
    X(bounciness, RATIO, RS_SHARE(0)) \
    X(max_slope, DEGREES, RS_RANGE(RS_FIXED(50), 0, RS_FIXED(89))) \
    X(health, COUNT, RS_RANGE(3, 1, RS_MAX_TIMER))
/* clang-format on */

RS_FIELDS(fields, FIELDS);
RS_TUNABLES(tuning, TUNABLES);

static void keep_contacts(const rs_turn *turn, fields *self) {
    self->contacts = turn->contact_count;
    self->normal_x = self->normal_y = 0;
    for (int32_t i = 0; i < turn->contact_count; i++) {
        self->normal_x += turn->contacts[i].x;
        self->normal_y += turn->contacts[i].y;
    }
}

static void start(rs_turn *turn) {
    turn->body->health = ((const tuning *)turn->tuning)->health;
    turn->body->action = RS_ACTION_ROLL;
    keep_contacts(turn, turn->fields);
}

static bool rests_on_one_way(const rs_turn *turn) {
    const rs_body *body = turn->body;
    rs_vec centre = {body->x + body->w / 2, body->y + body->h / 2};
    return body->grounded && !rs_cast_circle(turn->world, centre, body->w / 2,
                                             (rs_vec){0, GROUND_REACH}, RS_HIT_SOLIDS, NULL);
}

/* Each contact gives an equal share of the jump, along its own normal. */
static void jump(rs_turn *turn, fields *self, const tuning *tune) {
    rs_body *body = turn->body;
    if (!rs_wants_jump(turn, &self->jump_buffer, tune->buffer_ticks))
        return;
    rs_hit below;
    if (self->contacts <= 0 && body->grounded &&
        rs_turn_cast(turn, (rs_vec){0, 0}, (rs_vec){0, body->w / 8}, &below)) { /* it skims that */
        self->contacts = 1;
        self->normal_x = below.normal.x;
        self->normal_y = below.normal.y;
    }
    if (self->contacts <= 0)
        return;
    self->jump_buffer = 0;
    if (turn->held & RS_BUTTON_DOWN && rests_on_one_way(turn)) {
        self->dropping = tune->drop_ticks;
        return;
    }
    rs_fixed share = rs_scale(tune->jump_speed, 1, self->contacts);
    body->vx = rs_add(body->vx, rs_mul(share, self->normal_x));
    body->vy = rs_add(body->vy, rs_mul(share, self->normal_y));
    rs_turn_emit(turn, RS_EVENT_JUMPED);
}

static rs_vec own_velocity(const rs_body *body, const fields *self) {
    return (rs_vec){rs_add(body->vx, rs_opposite(self->carry_x)),
                    rs_add(body->vy, rs_opposite(self->carry_y))};
}

static void brake(const rs_turn *turn, const fields *self, const tuning *tune) {
    rs_body *body = turn->body;
    rs_vec loss = rs_resized(own_velocity(body, self), rs_per_tick(turn, tune->brake));
    body->vx = rs_approach(body->vx, self->carry_x, loss.x);
    body->vy = rs_approach(body->vy, self->carry_y, loss.y);
}

/* It gains speed sideways, and so partly off a slope that it rolls down. That part is left out if
 * it is so large a share of gravity that the body would leave the ground. */
static void steer(const rs_turn *turn, const fields *self, const tuning *tune, int32_t direction) {
    enum { MOST_LIFT = RS_ONE * 3 / 10 };
    rs_body *body = turn->body;
    bool grips = body->grounded && self->contacts > 0;
    rs_fixed gain =
        direction * rs_per_tick(turn, grips ? tune->acceleration : tune->air_acceleration);
    rs_vec normal = {self->normal_x, self->normal_y}, velocity = own_velocity(body, self);
    body->vx = rs_add(body->vx, gain);
    rs_fixed lift = grips && self->contacts == 1 ? rs_mul(gain, normal.x) : 0;
    rs_fixed pull = rs_mul(rs_per_tick(turn, turn->world_gravity), rs_opposite(normal.y));
    if (lift > 0 && lift > rs_mul(pull, MOST_LIFT) &&
        rs_add(rs_mul(velocity.x, normal.x), rs_mul(velocity.y, normal.y)) <= RS_ONE)
        rs_add_velocity(body, rs_mul(-lift, normal.x), rs_mul(-lift, normal.y));
}

/* Whether something under the body holds it: ground, or one side of a wedge. */
static bool is_held_by(const rs_turn *turn, const rs_hit *under, const tuning *tune) {
    int32_t side = rs_sign(under->away.x);
    rs_vec downhill =
        rs_resized((rs_vec){-under->normal.y * side, under->normal.x * side}, GROUND_REACH);
    downhill.x += side * SLOPE_ROUNDING;
    return rs_is_ground(under->away, tune->max_slope) ||
           rs_turn_cast(turn, under->moved, downhill, NULL);
}

/* Rolling over a corner leaves it just above the ground. False if there is none so near. */
static bool snap_to_ground(rs_turn *turn, const tuning *tune) {
    const rs_body *body = turn->body;
    rs_vec centre = {body->x + body->w / 2, body->y + body->h / 2};
    rs_fixed reach = body->w / 8; /* a quarter of its radius */
    rs_hit ground;
    if (!rs_cast_circle(turn->world, centre, body->w / 2, (rs_vec){0, reach}, RS_HIT_ALL,
                        &ground) ||
        !is_held_by(turn, &ground, tune))
        return false;
    if (ground.moved.y > SLOPE_ROUNDING)
        rs_turn_move(turn, ground.moved);
    return true;
}

static void control(rs_turn *turn) {
    rs_body *body = turn->body;
    fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    int32_t direction = rs_held_direction(turn, RS_BUTTON_LEFT, RS_BUTTON_RIGHT);
    bool braking = turn->held & RS_BUTTON_BRAKE && body->grounded;
    rs_count_down(&self->dropping);
    if (braking)
        brake(turn, self, tune);
    else if (direction)
        steer(turn, self, tune, direction);
    jump(turn, self, tune);
    body->facing = direction ? direction : body->facing;
    /* Once stopped, the brake holds it on a slope. */
    bool parked = braking && body->vx == self->carry_x && body->vy == self->carry_y &&
                  self->dropping <= 0 && snap_to_ground(turn, tune);
    turn->gravity = parked ? 0 : rs_per_tick(turn, turn->world_gravity);
    turn->bounciness = tune->bounciness;
    turn->max_slope = tune->max_slope;
    turn->ignore |= self->dropping > 0 ? RS_HIT_ONE_WAY : 0;
}

/* It turns as if it rolled without slipping on what it touches, and keeps that spin in the air. */
static void update_spin(const rs_turn *turn, fields *self) {
    enum { DEGREES_IN_A_RADIAN = 234684 /* as rs_fixed */ };
    const rs_body *body = turn->body;
    if (turn->contact_count > 0) {
        rs_vec normal = turn->contacts[0], velocity = own_velocity(body, self);
        rs_fixed speed = rs_add(rs_mul(velocity.x, -normal.y), rs_mul(velocity.y, normal.x));
        self->spin = rs_scale(rs_per_tick(turn, speed), DEGREES_IN_A_RADIAN, body->w / 2);
    }
    self->angle = (rs_fixed)((((int64_t)self->angle + self->spin) % RS_FIXED(360) + RS_FIXED(360)) %
                             RS_FIXED(360));
}

static void react(rs_turn *turn) {
    const rs_body *body = turn->body;
    fields *self = turn->fields;
    keep_contacts(turn, self);
    rs_recount_velocity(turn);
    self->carry_x = self->contacts > 0 ? turn->frame.x : 0;
    self->carry_y = self->contacts > 0 ? turn->frame.y : 0;
    update_spin(turn, self);
    turn->body->action = body->knock_x || body->knock_y ? RS_ACTION_HURT : RS_ACTION_ROLL;
}

rs_kind_def rs_marble_def(void) {
    rs_kind_def kind = rs_default_kind_def();
    kind.round = true;
    kind.name = "marble";
    kind.solver = "slide";
    kind.width = RS_FIXED(12);
    kind.height = RS_FIXED(12);
    RS_USE_FIELDS(kind, fields);
    RS_USE_TUNABLES(kind, tuning);
    kind.start = start;
    kind.control = control;
    kind.react = react;
    return kind;
}
