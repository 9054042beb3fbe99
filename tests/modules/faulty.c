/* Solvers that each spoil `axis` in one way, to prove the detectors on code that they don't know.
 */
#include "restep/restep.h"

static void solve_well(rs_turn *turn) {
    rs_turn_solve(turn, "axis");
}

/* No gravity at a wall on the way up. It keeps `wall` to itself, so only geometry tells. */
static void greasy(rs_turn *turn) {
    solve_well(turn);
    if (turn->body->wall && turn->velocity.y < 0)
        turn->body->vy = turn->velocity.y;
    turn->body->wall = 0;
}

/* A hit along x cancels the fall too. */
static void clingy(rs_turn *turn) {
    rs_fixed y = turn->body->y;
    solve_well(turn);
    if (turn->body->wall && turn->body->y > y && !turn->body->grounded)
        turn->body->y = y;
}

/* The join between two floor tiles at x = 128 is a wall. */
static void seamy(rs_turn *turn) {
    rs_body *body = turn->body;
    rs_fixed stop = RS_FIXED(128) - body->w, x = body->x;
    solve_well(turn);
    if (body->grounded && x <= stop && body->x > stop) {
        body->x = stop;
        body->vx = 0;
        body->wall = 1;
    }
}

/* It snaps to ground within 6 px, whichever way the body is going. */
static void eager(rs_turn *turn) {
    rs_hit hit;
    solve_well(turn);
    if (turn->was_grounded || turn->body->grounded ||
        !rs_cast_box(turn->world, rs_body_box(turn->body), (rs_vec){0, RS_FIXED(6)}, RS_HIT_ALL,
                     &hit))
        return;
    rs_turn_move(turn, hit.moved);
    turn->body->grounded = true;
    turn->body->vy = 0;
}

/* Only a jump ends being on the ground. */
static void oblivious(rs_turn *turn) {
    rs_fixed y = turn->body->y;
    solve_well(turn);
    if (turn->was_grounded && turn->movement.y >= 0) {
        turn->body->y = y;
        turn->body->vy = 0;
        turn->body->grounded = true;
    }
}

/* A landing goes 3 px too far. */
static void heavy(rs_turn *turn) {
    rs_fixed y = turn->body->y;
    solve_well(turn);
    if (turn->was_grounded && turn->movement.y >= 0) {
        turn->body->y = y;
        turn->body->grounded = true;
        turn->body->vy = 0;
    } else if (turn->body->grounded) {
        turn->body->y += RS_FIXED(3);
    }
}

/* It looks only at where a sideways move ends. */
static void hasty(rs_turn *turn) {
    rs_box end = rs_body_box(turn->body);
    end.x += turn->movement.x;
    if (!rs_overlaps_solid(turn->world, end)) {
        rs_turn_move(turn, (rs_vec){turn->movement.x, 0});
        turn->movement.x = 0;
    }
    solve_well(turn);
}

/* A fast fall misses one-way platforms. */
static void leaky(rs_turn *turn) {
    turn->ignore |= turn->velocity.y > RS_FIXED(200) ? RS_HIT_ONE_WAY : 0;
    solve_well(turn);
}

/* It backs a pixel away from each wall that it meets. */
static void shy(rs_turn *turn) {
    solve_well(turn);
    rs_turn_move(turn, (rs_vec){-turn->body->wall * RS_ONE, 0});
}

/* A body at rest makes no downward cast, and so does not know that it stands. */
static void fickle(rs_turn *turn) {
    solve_well(turn);
    turn->body->grounded = turn->body->grounded && !turn->was_grounded;
}

static void blind(rs_turn *turn) {
    turn->ignore |= RS_HIT_SIDES;
    solve_well(turn);
}

static bool add(rs_game *game, rs_error *error) {
    static const struct {
        const char *name;
        rs_turn_fn *solve;
    } solvers[] = {{"greasy", greasy}, {"clingy", clingy},       {"seamy", seamy},
                   {"eager", eager},   {"oblivious", oblivious}, {"heavy", heavy},
                   {"hasty", hasty},   {"leaky", leaky},         {"shy", shy},
                   {"fickle", fickle}, {"blind", blind}};
    for (size_t i = 0; i < sizeof solvers / sizeof *solvers; i++)
        if (!rs_game_add_solver(game, solvers[i].name, solvers[i].solve, error))
            return false;
    return true;
}

RS_MODULE("faulty", 1, add);
