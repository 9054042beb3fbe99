/* Telling a new contact with a ceiling from one that goes on. */
#include "core/step/ceiling.h"

#include "core/step/support.h"

/* A box in the air touches a flat one exactly; on a slope, rounding can leave it a gap. Only those
 * that move down by more than `descent` count. */
static bool touches_ceiling(const rs_turn *turn, rs_vec corner, rs_moment moment,
                            rs_fixed descent) {
    rs_fixed gap = turn->round ? 2 * RS_ROUND_CONTACT_GAP : RS_CONTACT_GAP;
    rs_probe up = rs_turn_probe(turn, (rs_vec){0, -gap});
    rs_box box = {corner.x, corner.y, turn->body->w, turn->body->h};
    rs_motions near = rs_list_motions(turn->world, rs_swept(box, up.move));
    rs_hit hit;
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        up.collider.box = moment == RS_TICK_START ? rs_shifted(box, *motion) : box;
        if (motion->y > descent && rs_sweep_motion(turn->world, up, *motion, &hit) &&
            rs_abs(hit.away.x) <= hit.away.y &&
            (hit.away.x != 0 || turn->round || turn->was_grounded || hit.moved.y == 0))
            return true;
    }
    return false;
}

/* A ceiling that closes in on its ground has just got to it, and will push on the next tick. */
static bool is_reached(const rs_turn *turn) {
    const rs_body *body = turn->body;
    const rs_body_scratch *scratch = &turn->world->scratch[turn->id];
    return turn->world->level->platform_count > 0 && scratch->stands && !scratch->is_crushed &&
           body->grounded &&
           touches_ceiling(turn, (rs_vec){body->x, body->y}, RS_TICK_END,
                           rs_move_of(turn->world, scratch->ridden - 1).y + RS_CONTACT_GAP);
}

bool rs_is_new_at_ceiling(const rs_turn *turn, rs_vec start) {
    const rs_body_scratch *scratch = &turn->world->scratch[turn->id];
    if (turn->hit_ceiling && turn->pressed)
        return true;
    bool was_pushed = scratch->pressed.y < 0 && scratch->shift.y != 0;
    bool has_come =
        (turn->hit_ceiling && (rs_own_place(turn).y != start.y || was_pushed)) || is_reached(turn);
    return has_come && !touches_ceiling(turn, start, RS_TICK_START, INT32_MIN);
}
