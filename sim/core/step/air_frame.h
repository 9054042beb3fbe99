/* The frame of reference of a body in the air. */
#ifndef RS_CORE_STEP_AIR_FRAME_H
#define RS_CORE_STEP_AIR_FRAME_H

#include "core/step/motions.h"

static inline rs_vec rs_limited(int64_t x, int64_t y, rs_fixed limit) {
    return (rs_vec){rs_limit(x, limit), rs_limit(y, limit)};
}

/* How far that frame moves in this tick. */
rs_vec rs_choose_air_frame(const rs_turn *turn);

#endif
