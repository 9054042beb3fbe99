/* When a one-way stops a collider: only as that comes down on it from wholly above. */
#ifndef RS_CORE_WORLD_ONE_WAY_H
#define RS_CORE_WORLD_ONE_WAY_H

#include "core/world/collision.h"

/* For a probe's contact with an edge of a one-way. `nearby` may be NULL. */
bool rs_one_way_stops(const rs_world *world, const rs_nearby *nearby, const rs_probe *probe,
                      const rs_edge *edge, const rs_contact *contact);

#endif
