/* One tick, in order. */
#include "core/step/ceiling.h"
#include "core/step/contained.h"
#include "core/step/ranges.h"
#include "core/step/turn.h"

enum { BOT_PERIOD_TICKS = 20 };

/* Whether `count` random bits from `first` on are all zero: a chance of 1 in 2^count. */
static bool are_zero(uint64_t bits, int first, int count) {
    return (bits >> first & ((1U << count) - 1)) == 0;
}

/* A bot keeps no state: its buttons follow from the seed, its id and the tick. */
static uint32_t bot_buttons(const rs_world *world, int32_t id, int64_t period) {
    uint64_t bits = rs_mix(((uint64_t)world->level->scene->seed << 32 | (uint32_t)id) +
                           (uint64_t)period * RS_GOLDEN_STEP);
    uint32_t sideways = are_zero(bits, 3, 1) ? RS_BUTTON_LEFT : RS_BUTTON_RIGHT;
    uint32_t vertical = are_zero(bits, 15, 1) ? RS_BUTTON_DOWN : RS_BUTTON_UP;
    return (are_zero(bits, 0, 3) ? 0 : sideways) | (are_zero(bits, 8, 1) ? 0 : RS_BUTTON_JUMP) |
           (are_zero(bits, 12, 3) ? vertical : 0) | (are_zero(bits, 16, 4) ? RS_BUTTON_DASH : 0) |
           (are_zero(bits, 20, 4) ? RS_BUTTON_ATTACK : 0) |
           (are_zero(bits, 24, 4) ? RS_BUTTON_BRAKE : 0);
}

static uint32_t input_of(const rs_world *world, int32_t id, const rs_body *body) {
    if (body->bot) {
        rs_bot *bot = &world->bots[id];
        if (bot->period != world->bot_period)
            *bot = (rs_bot){world->bot_period, bot_buttons(world, id, world->bot_period - 1)};
        return bot->buttons;
    }
    return (uint32_t)body->player < RS_MAX_PLAYERS ? (uint32_t)world->state->inputs[body->player][0]
                                                   : 0;
}

static void add_knockback(const rs_turn *turn) {
    rs_body *body = turn->body;
    rs_fixed drag =
        rs_max(rs_per_tick(turn, turn->world->level->tuning[RS_TUNE_KNOCKBACK_DRAG]), 1);
    body->pending_x = rs_add(body->pending_x, rs_per_tick(turn, body->knock_x));
    body->pending_y = rs_add(body->pending_y, rs_per_tick(turn, body->knock_y));
    body->knock_x = rs_approach(body->knock_x, 0, drag);
    body->knock_y = rs_approach(body->knock_y, 0, drag);
}

/* rs_per_tick of a speed that is in range, plus the pending movement. */
static inline rs_fixed over_tick(const rs_level *level, rs_fixed speed, rs_fixed pending) {
    int32_t sign = -(speed < 0); /* all bits or none, to negate with no branch */
    int32_t size = rs_quotient(((speed ^ sign) - sign) + (int32_t)((uint32_t)level->rate / 2),
                               level->per_tick);
    return rs_limit((int64_t)((size ^ sign) - sign) + pending, RS_MAX_MOVE);
}

/* The solver gets the sum of velocity and pending movement, and applies it once. */
static void sum_movement(rs_turn *turn) {
    rs_body *body = turn->body;
    const rs_level *level = turn->world->level;
    turn->velocity = (rs_vec){body->vx, body->vy};
    turn->movement = (rs_vec){over_tick(level, body->vx, body->pending_x),
                              over_tick(level, body->vy, body->pending_y)};
    turn->gravity = rs_limit(turn->gravity, RS_MAX_SPEED);
    turn->was_grounded = body->grounded;
    body->pending_x = body->pending_y = 0;
}

static void emit(const rs_turn *turn, int32_t type) {
    rs_emit(turn->world, (rs_event){type, turn->id, -1, -1});
}

/* What the step compares a body with, once the solver has moved it. */
typedef struct before_solver {
    int32_t wall;
    rs_vec place; /* apart from what platforms did */
} before_solver;

/* Being pushed is a contact too: seen from the wall, it is the body that came. */
static void add_pushes(rs_turn *turn) {
    rs_vec pressed = turn->world->scratch[turn->id].pressed;
    turn->body->wall = turn->body->wall ? turn->body->wall : pressed.x;
    turn->hit_ceiling |= pressed.y < 0;
}

static void report_contacts(const rs_turn *turn, before_solver before) {
    const rs_body *body = turn->body;
    /* Any value but 0 is grounded. The first test settles most ticks. */
    if (body->grounded != turn->was_grounded && !(body->grounded && turn->was_grounded))
        emit(turn, body->grounded ? RS_EVENT_LANDED : RS_EVENT_LEFT_GROUND);
    if (body->wall && body->wall != before.wall)
        emit(turn, RS_EVENT_HIT_WALL);
    if (rs_may_be_at_ceiling(turn) && rs_is_new_at_ceiling(turn, before.place))
        emit(turn, RS_EVENT_HIT_CEILING);
}

/* After a kind's or a solver's function: ends the turn if that despawned the body. */
static inline bool ends_turn(const rs_turn_frame *frame) {
    if (!frame->despawned)
        return false;
    rs_restore_despawned_slot(frame->turn.world);
    return true;
}

static inline void take_turn(rs_world *world, rs_turn_frame *frame, int32_t id, int32_t *slot) {
    rs_turn_begin(frame, world, id, slot);
    rs_turn *turn = &frame->turn;
    rs_body *body = turn->body;
    const rs_tuned_kind *tuned = frame->tuned;
    int32_t action = body->action;
    before_solver before = {body->wall, rs_own_place(turn)};
    if (world->level->platform_count > 0)
        turn->carried = rs_velocity_of(world, rs_move_of(world, world->scratch[id].ridden - 1));
    if (world->level->trigger_count > 0)
        rs_begin_path(world, body);

    rs_turn_set_input(turn, input_of(world, id, body));
    rs_turn_call(frame, &tuned->calls[RS_CONTROL]);
    if (ends_turn(frame))
        return;
    body->buttons = turn->held;
    rs_keep_in_range(body, tuned->round);
    if (body->knock_x | body->knock_y)
        add_knockback(turn);

    sum_movement(turn);
    frame->call = NULL; /* a solver has no base */
    if (!body->dead || !world->scratch[id].is_crushed)
        tuned->solve(turn);
    if (ends_turn(frame))
        return;
    if (world->level->platform_count > 0)
        add_pushes(turn);
    if (world->level->trigger_count > 0)
        rs_end_path(turn);
    report_contacts(turn, before);

    rs_turn_call(frame, &tuned->calls[RS_REACT]);
    if (ends_turn(frame))
        return;
    body->action = body->dead ? RS_ACTION_DEAD : body->action;
    body->action_ticks = body->action == action ? rs_add(body->action_ticks, 1) : 0;
}

static inline void interact(rs_world *world, rs_turn_frame *frame, int32_t id, int32_t *slot) {
    const rs_tuned_kind *tuned = &world->level->tuned_kinds[*slot - 1];
    if (!tuned->calls[RS_INTERACT].run || ((const rs_body *)(slot + 1))->dead)
        return;
    rs_turn_begin(frame, world, id, slot);
    rs_turn_call(frame, &tuned->calls[RS_INTERACT]);
    ends_turn(frame);
}

static inline void finish(rs_world *world, rs_turn_frame *frame, int32_t id, int32_t *slot) {
    (void)frame;
    rs_body *body = (rs_body *)(slot + 1);
    rs_keep_in_range(body, world->level->tuned_kinds[*slot - 1].round);
    if (world->level->trigger_count > 0)
        rs_finish_triggers(world, id);
    if (body->invulnerable | body->dead || body->y > world->level->fall_line)
        rs_update_lifecycle(world, id);
}

typedef void body_pass(rs_world *world, rs_turn_frame *frame, int32_t id, int32_t *slot);

RS_INLINE void for_each_body(rs_world *world, rs_turn_frame *frame, body_pass *pass) {
    int32_t *slot = world->bodies, stride = world->level->stride;
    for (int32_t id = 0; id < rs_id_end(world); id++, slot += stride) {
        if (!*slot)
            continue;
        pass(world, frame, id, slot);
        rs_note_body(world, id);
    }
}

/* The values after a body's fields stay zero, unless its struct is larger than its table. */
static bool check_fields(rs_world *world) {
    for (int32_t id = 0; id < rs_id_end(world); id++) {
        const rs_tuned_kind *tuned = rs_tuned_kind_of(world, id);
        if (!tuned || !tuned->has_unsized_fields)
            continue;
        int32_t stray = 0;
        for (int32_t i = 1 + tuned->field_count; i < world->level->stride; i++)
            stray |= rs_slot(world, id)[i];
        if (stray)
            return RS_REFUSE(&world->error, "body ", rs_integer_text(id).text, " (",
                             tuned->kind->def.name,
                             ") wrote past its fields: its struct is larger than its table");
    }
    return true;
}

static bool check_events(rs_world *world) {
    return world->lost_event_count == 0 ||
           RS_REFUSE(&world->error, rs_integer_text(world->lost_event_count).text,
                     " events were lost: a step of this level has room for ",
                     rs_integer_text(world->event_room).text, ", and a higher capacity gives more");
}

static void run_tick(void *context) {
    rs_world *world = context;
    const rs_level *level = world->level;
    rs_turn_frame frame; /* every turn of the step uses it, and rs_turn_begin sets the rest */
    frame.turn.id = -1;
    frame.despawned = false;
    frame.is_relative = false;
    frame.outer = NULL;
    frame.depth = 0;
    world->frame = &frame;
    world->stepping = true;
    world->event_count = world->lost_event_count = 0;
    world->teams.is_current = false;
    rs_drop_body_index(world);
    world->bot_period = world->state->tick++ / BOT_PERIOD_TICKS + 1;

    if (level->platform_count > 0)
        rs_move_platforms(world);
    for_each_body(world, &frame, take_turn);
    if (level->any_kind_interacts)
        for_each_body(world, &frame, interact);
    for_each_body(world, &frame, finish);

    world->frame = NULL;
    world->acting = -1;
    world->stepping = false;
}

bool rs_step(rs_world *world) {
    if (!rs_is_between_ticks(world, "rs_step"))
        return false;
    const rs_level *level = world->level;
    if (level->scene->game->from_log || level->is_engines)
        return RS_REFUSE(&world->error, "the world only shows a log, and has no code to step with");
    if (world->has_crashed)
        return rs_refuse_for_crash(world);
    if (!rs_call_contained(world, run_tick, world))
        return rs_announce_crash(world);
    if (world->observers)
        rs_notify(world, RS_STEPPED, NULL);
    return (!level->any_unsized_fields || check_fields(world)) && check_events(world);
}
