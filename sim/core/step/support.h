/* What a body stands on. */
#ifndef RS_CORE_STEP_SUPPORT_H
#define RS_CORE_STEP_SUPPORT_H

#include "core/step/motions.h"

typedef struct rs_support {
    int32_t shape; /* or RS_TILES */
    rs_vec move;
    bool is_steep; /* it is no ground, and only one side of a wedge */
} rs_support;

typedef enum rs_moment { RS_TICK_START, RS_TICK_END } rs_moment;

/* The cast that finds what a grounded body stands on. A circle that rolls over a corner, or has
 * just bounced, is grounded a little above its ground. */
static inline rs_probe rs_support_probe(rs_collider collider, uint32_t mask) {
    return (rs_probe){
        collider, {0, collider.round ? collider.box.w / 8 : RS_CONTACT_GAP}, .mask = mask};
}

/* Of all that is nearest under the body at that moment, it stands on what rises most; else on what
 * it has been standing on, while it is wholly on that; else on what moves least. False if the cast
 * meets nothing. */
bool rs_find_support(rs_world *world, int32_t id, rs_probe down, rs_moment moment,
                     rs_support *support);

#endif
