/* Platforms that turn a corner, or turn back, within the tick that is being taken. Their two ends
 * do not tell where they have been. Times are out of RS_WHOLE_MOVE, from the start of the tick. */
#ifndef RS_CORE_WORLD_CORNERS_H
#define RS_CORE_WORLD_CORNERS_H

#include "core/world/collision.h"

/* Past this many in one tick, the rest of a platform's way counts as straight. */
enum { RS_MOST_CORNERS = 8 };

/* `index` is into the level's platforms. */
bool rs_platform_turns(const rs_world *world, int32_t index);

/* The first time after `after` at which a platform that may reach the area is at a corner, or else
 * RS_WHOLE_MOVE. */
int32_t rs_next_corner(const rs_world *world, rs_box area, int32_t after);

/* How far a shape, or RS_TILES, has moved by then. */
rs_vec rs_moved_by(const rs_world *world, int32_t shape, int32_t time);

/* Two shapes may end a tick alike and yet go different ways in it. This gives how far each has
 * moved at the first corner where that differs, or false if there is none. */
bool rs_ways_part(const rs_world *world, const int32_t shapes[2], rs_vec moved[2]);

/* Makes the platforms near the area look as if the tick were only this part of it. The whole tick
 * puts them back. */
void rs_narrow_tick(rs_world *world, rs_box area, int32_t from, int32_t until);

#endif
