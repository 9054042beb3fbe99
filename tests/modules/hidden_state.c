/* A module that breaks the rules: it counts jumps in a static, and every second one is weaker. */
#include "restep/restep.h"

static void control(rs_turn *turn) {
    static int jumps;
    rs_turn_base(turn);
    if (turn->pressed & RS_BUTTON_JUMP && jumps++ % 2)
        turn->body->vy /= 2;
}

static bool add(rs_game *game, rs_error *error) {
    rs_kind_def kind = {
        .size = sizeof kind, .name = "hopper", .base = "walker", .control = control};
    return rs_game_add_kind(game, &kind, error);
}

RS_MODULE("hidden_state", 1, add);
