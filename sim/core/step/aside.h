/* The ways in which a push moves a body across its own direction. */
#ifndef RS_CORE_STEP_ASIDE_H
#define RS_CORE_STEP_ASIDE_H

#include "core/step/leeway.h"

/* A body that is pushed along the ground keeps to it, as a box that walks does. */
void rs_keep_to_ground(rs_carried *self, rs_fixed run);

/* A face that is too steep to stand on is a wall. One that rises through a body's ground does not
 * lift the body off it, but pushes it aside by the least way that lets it stay down. */
void rs_slide_off(rs_carried *self, const rs_hit *face, rs_fixed lift);

/* Takes the least way out of a squeeze. False if there is none. */
bool rs_slip_aside(rs_carried *self, rs_axis which, int32_t until, const rs_room *squeeze);

/* A wedge whose sides draw apart is ground that sinks, unless they are nearly parallel. */
void rs_sink_into_wedge(rs_carried *self);

#endif
