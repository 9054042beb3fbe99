/* A player's controls, on their way from `input` calls to ticks. */
#ifndef RS_NET_CONTROLS_H
#define RS_NET_CONTROLS_H

#include "restep/world.h"

typedef struct net_input {
    uint32_t buttons;
    int32_t axes[RS_MAX_AXES];
} net_input;

typedef struct net_controls {
    net_input held;
    uint32_t applied; /* the buttons of the last tick */
    uint32_t flips;   /* those that the next tick changes */
} net_controls;

/* With `latch`, a press or a release that is taken back before the next tick still gets one. */
static inline void net_controls_set(net_controls *controls, const net_input *input, bool latch) {
    controls->held = *input;
    controls->flips = (latch ? controls->flips : 0) | (input->buttons ^ controls->applied);
}

/* The buttons for the next tick. */
static inline uint32_t net_controls_take(net_controls *controls) {
    controls->applied ^= controls->flips;
    controls->flips = controls->applied ^ controls->held.buttons;
    return controls->applied;
}

#endif
