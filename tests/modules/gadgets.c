/* A module with one of everything that a game can declare. gadgets_grown.c is its next version. */
#include "restep/restep.h"

#ifndef GADGETS_RULES
#define GADGETS_RULES 1
#endif

typedef struct fields {
    rs_fixed fuel;
    int32_t serial, burns;
} fields;

typedef struct tuning {
    rs_fixed thrust;
    int32_t nozzle;
    rs_fixed drift;
} tuning;

static const char *const nozzles[] = {"narrow", "wide"};

static const rs_field field_table[] = {
    {"fuel", RS_UNIT_RATIO, RS_ONE},
    {"serial", RS_UNIT_COUNT, 0},
#ifdef GADGETS_GROWN
    {"burns", RS_UNIT_COUNT, 0},
#endif
};

static const rs_tunable tunable_table[] = {
    {"thrust", RS_UNIT_SPEED, RS_FIXED(40), 0, RS_MAX_SPEED, 0, NULL},
    {"nozzle", RS_UNIT_CHOICE, 0, 0, 1, 0, nozzles},
#ifdef GADGETS_GROWN
    {"drift", RS_UNIT_LENGTH, RS_ONE, 0, RS_MAX_SIZE, 0, NULL},
#endif
};

/* It changes more than its own body, which a log's starting state has already taken in. */
static void start(rs_turn *turn) {
    rs_body_def escort = {.size = sizeof escort,
                          .kind = "bat",
                          .player = RS_NO_PLAYER,
                          .box = {.x = turn->body->x, .y = turn->body->y - RS_FIXED(200)}};
    rs_turn_base(turn);
    ((fields *)turn->fields)->serial = rs_turn_random(turn, 1000000);
    rs_body_spawn(turn->world, &escort);
    rs_shape_switch(turn->world, rs_find_shape(turn->world, "hatch"), false);
}

static void control(rs_turn *turn) {
    fields *self = turn->fields;
    const tuning *tune = turn->tuning;
    rs_turn_base(turn);
    turn->body->pending_x += turn->axes[0] * RS_ONE;
    if (!(turn->held & RS_BUTTON_GAME) || self->fuel <= 0)
        return;
    self->fuel -= RS_ONE / 16 * GADGETS_RULES;
    turn->body->vy -= tune->thrust * (1 + tune->nozzle);
    rs_turn_emit(turn, RS_EVENT_GAME);
#ifdef GADGETS_GROWN
    self->burns++;
    turn->body->pending_x += tune->drift;
#endif
}

static void pass_through(rs_turn *turn) {
    rs_turn_move(turn, turn->movement);
}

static void watch_fuel(rs_watch *watch) {
    if (rs_body_get(watch->world, watch->id, "fuel", 1) <= 0)
        rs_watch_report(watch, watch->tick, "ran out of fuel");
}

static bool add(rs_game *game, rs_error *error) {
    rs_kind_def rocket = {.size = sizeof rocket,
                          .name = "rocket",
                          .base = "walker",
                          .fields = field_table,
                          .field_count = sizeof field_table / sizeof *field_table,
                          .tunables = tunable_table,
                          .tunable_count = sizeof tunable_table / sizeof *tunable_table,
                          .start = start,
                          .control = control};
    rs_detector_def dry = {.size = sizeof dry, .kind = "dry-tank", .watch = watch_fuel};
    return rs_game_add_button(game, "burn", error) && rs_game_add_axis(game, "trim", error) >= 0 &&
           rs_game_add_event(game, "burned", error) >= 0 &&
           rs_game_add_solver(game, "ghost", pass_through, error) &&
           rs_game_add_kind(game, &rocket, error) && rs_game_add_detector(game, &dry, error);
}

RS_MODULE("gadgets", GADGETS_RULES, add);
