/* The `axis` solver: sideways and then upright, along whatever surfaces the body meets. */
#include "solvers/mover.h"

/* Whether the ground ends before a short move does. The body then leaves it level. */
static bool runs_off_ground(const rs_turn *turn, rs_fixed run) {
    enum { STEEPEST = 58 /* px down for each px across, at 89 degrees */ };
    rs_fixed lip = rs_clamp(turn->step_height, 0, RS_MAX_SIZE) + 2 * RS_SLOPE_ROUNDING;
    rs_vec down = {0, rs_limit((int64_t)rs_abs(run) * STEEPEST + lip, RS_MAX_MOVE)};
    rs_hit below;
    return !rs_turn_cast(turn, (rs_vec){run, 0}, down, &below) ||
           !rs_is_ground((rs_vec){rs_max(below.moved.y - lip, 0), -rs_abs(run)}, turn->max_slope) ||
           (!rs_can_stand_on(turn, &below) && rs_sign(below.away.x) == rs_sign(run));
}

/* Returns whether the body is still on the ground. A short move has no room for a hill or a dip, so
 * what is under its end settles most of them. */
static bool walk(rs_turn *turn, rs_fixed run, rs_hit *ground) {
    rs_vec level = {run, 0};
    rs_fixed longest = rs_min(turn->body->w, rs_max(turn->body->w, turn->body->h) / 2);
    if (rs_abs(run) > longest || (run != 0 && rs_cast_body(turn, level, ground)))
        return rs_move_sideways(turn, run, true, ground);
    bool stays = rs_turn_cast(turn, level, (rs_vec){0, 1}, ground) && ground->moved.y == 0 &&
                 ground->away.x == 0;
    if (!stays && (run == 0 || !runs_off_ground(turn, run)))
        return rs_move_sideways(turn, run, true, ground);
    rs_turn_move(turn, level);
    return stays;
}

static void fly_across(rs_turn *turn, rs_vec move) {
    rs_fixed run = move.x;
    rs_hit hit;
    bool meets = run != 0 && (move.y >= rs_abs(run) ? rs_cast_aside(turn, run, &hit)
                                                    : rs_cast_body(turn, (rs_vec){run, 0}, &hit));
    if (meets && hit.what == RS_HIT_ONE_WAY &&
        !rs_is_ground(hit.away, rs_max(turn->max_slope, RS_FIXED(45))))
        rs_turn_move(turn, hit.moved);
    else if (meets)
        rs_move_sideways(turn, run, false, &hit);
    else
        rs_turn_move(turn, (rs_vec){run, 0});
}

/* Where a ceiling has led it down to the ground, rounding may leave it just above that. */
static rs_fixed drop_in_wedge(const rs_turn *turn) {
    enum { DROP = 4 * RS_SLOPE_ROUNDING };
    rs_hit ground;
    return rs_cast_body(turn, (rs_vec){0, DROP}, &ground) && rs_can_stand_on(turn, &ground) ? DROP
                                                                                            : 0;
}

static void move_by_axes(rs_turn *turn, rs_vec move, bool follows) {
    rs_body *body = turn->body;
    rs_fixed y = body->y;
    rs_hit ground;
    if (!follows) {
        fly_across(turn, move);
    } else if (walk(turn, move.x, &ground)) {
        rs_stand_on(turn, &ground);
        return;
    }
    /* What a slope has lifted it by counts toward a rise, and what a ceiling has lowered it by
     * toward a fall. */
    rs_fixed lowered = follows ? 0 : body->y - y;
    if (lowered > rs_max(move.y, 0))
        rs_hit_ceiling(turn);
    if (move.y < 0 && lowered <= 0)
        rs_move_up(turn, rs_max(lowered - move.y, 0));
    else
        rs_move_down(turn, rs_max(move.y - rs_max(lowered, 0),
                                  lowered > 0 && body->wall ? drop_in_wedge(turn) : 0));
}

/* One axis after the other strays from the straight way by the shorter of the two. Where that would
 * be more than half the body, it goes straight up to each contact, and by axes only there. Returns
 * the move that is left. */
static rs_vec move_straight(rs_turn *turn, rs_vec move) {
    rs_body *body = turn->body;
    rs_fixed half = rs_min(body->w, body->h) / 2;
    for (int32_t legs = 0; rs_min(rs_abs(move.x), rs_abs(move.y)) > half && legs < RS_MOST_LEGS;
         legs++) {
        rs_hit hit;
        rs_cast_body(turn, move, &hit);
        rs_turn_move(turn, hit.moved);
        move = rs_minus(move, hit.moved);
        if (!hit.what)
            break;
        rs_fixed length = rs_max(rs_abs(move.x), rs_abs(move.y));
        rs_vec piece = length <= half ? move
                                      : (rs_vec){rs_scale(move.x, half, length),
                                                 rs_scale(move.y, half, length)};
        move_by_axes(turn, piece, false);
        move = rs_minus(move, piece);
        move.x = body->wall ? 0 : move.x;
        move.y = body->grounded || (turn->hit_ceiling && move.y < 0) ? 0 : move.y;
    }
    return move;
}

/* A bounce can cancel a tick's gain exactly. The body then presses on the wall without moving. */
static bool still_presses(const rs_turn *turn, int32_t wall) {
    return turn->movement.x == 0 && turn->bounciness > 0 &&
           turn->held & (wall < 0 ? RS_BUTTON_LEFT : RS_BUTTON_RIGHT) &&
           rs_cast_body(turn, (rs_vec){wall * RS_WEDGE_ROUNDING, 0}, NULL);
}

static void solve(rs_turn *turn) {
    rs_body *body = turn->body;
    int32_t wall = body->wall;
    rs_vec move = {turn->movement.x,
                   rs_limit((int64_t)turn->movement.y + rs_turn_sag(turn), RS_MAX_MOVE)};
    bool follows = turn->was_grounded && turn->movement.y >= 0 && move.y >= 0 && !turn->ignore;
    body->vy = rs_add(body->vy, turn->gravity);
    body->grounded = false;
    body->wall = 0;
    move = follows ? move : move_straight(turn, move);
    bool has_landed = body->grounded;
    body->grounded = false;
    move_by_axes(turn, move, follows || (has_landed && !turn->ignore));
    /* The step sees only how the tick ends. */
    if (has_landed && !body->grounded && !turn->was_grounded) {
        rs_turn_emit(turn, RS_EVENT_LANDED);
        rs_turn_emit(turn, RS_EVENT_LEFT_GROUND);
    }
    if (wall && !body->wall && still_presses(turn, wall))
        body->wall = wall;
}

void rs_solve_axis(rs_turn *turn) {
    rs_turn_solve_relative(turn, solve);
}
