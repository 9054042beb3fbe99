/* When a body has newly met a ceiling. No field holds that contact, so the geometry must say. */
#ifndef RS_CORE_STEP_CEILING_H
#define RS_CORE_STEP_CEILING_H

#include "core/step/turn.h"

/* The body's corner, apart from what platforms did to it in this tick. */
static inline rs_vec rs_own_place(const rs_turn *turn) {
    const rs_world *world = turn->world;
    rs_vec place = {turn->body->x, turn->body->y};
    return world->level->platform_count > 0 ? rs_minus(place, world->scratch[turn->id].shift)
                                            : place;
}

static inline bool rs_may_be_at_ceiling(const rs_turn *turn) {
    return turn->hit_ceiling || (turn->world->level->platform_count > 0 && turn->body->grounded);
}

/* After the solver; `start` is its own place before the turn. One that was at the ceiling already,
 * and only goes on pressing or sliding, has met nothing new. */
bool rs_is_new_at_ceiling(const rs_turn *turn, rs_vec start);

#endif
