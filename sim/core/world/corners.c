/* Where platforms are within a tick, and when they turn. */
#include "core/world/corners.h"

/* Its two ends are then nearer than it has travelled, by more than rounding explains. */
static bool turns(const rs_shape *shape, rs_vec move, int32_t rate) {
    enum { ROUNDING = 4 /* units */ };
    int64_t least = shape->speed / rate - ROUNDING;
    return least > 0 && rs_dot(move, move) < least * least;
}

int32_t rs_next_corner(const rs_world *world, rs_box area, int32_t after) {
    const rs_level *level = world->level;
    int32_t next = RS_WHOLE_MOVE;
    if (!world->has_corners)
        return next;
    rs_search search =
        rs_search_begin(&level->platform_index, rs_surroundings(area, world->longest_move + 1));
    for (int32_t i = rs_search_next(&search); i >= 0; i = rs_search_next(&search)) {
        int32_t id = level->platforms[i].shape;
        const rs_shape *shape = &level->scene->shapes.items[id];
        /* By its outline and not its bounds, which would depend on how it is cut. */
        rs_collider within_a_tick = {rs_surroundings(area, shape->speed / level->rate + 1), false};
        if (turns(shape, world->moves[i], level->rate) && rs_shape_meets(world, id, within_a_tick))
            next = rs_min(next, rs_platform_next_corner(level, i, world->state->tick, after));
    }
    return next;
}

bool rs_platform_turns(const rs_world *world, int32_t index) {
    const rs_level *level = world->level;
    return turns(&level->scene->shapes.items[level->platforms[index].shape], world->moves[index],
                 level->rate);
}

/* A straight move is shared out as any other is, so that all that moves alike stays rigid. */
static rs_vec offset_at(const rs_world *world, int32_t index, int32_t time) {
    const rs_level *level = world->level;
    int64_t tick = world->state->tick;
    rs_vec start = rs_platform_offset(level, index, tick - 1);
    rs_vec move = rs_minus(rs_platform_offset(level, index, tick), start);
    return turns(&level->scene->shapes.items[level->platforms[index].shape], move, level->rate)
               ? rs_platform_offset_within(level, index, tick, time)
               : rs_plus(start, rs_part_of(move, time));
}

rs_vec rs_moved_by(const rs_world *world, int32_t shape, int32_t time) {
    int32_t index = shape < 0 ? -1 : world->level->platform_of[shape];
    if (index < 0 || !world->has_corners || time == 0)
        return rs_part_of(rs_move_of(world, shape), time);
    return rs_minus(offset_at(world, index, time), offset_at(world, index, 0));
}

static int32_t next_corner_of(const rs_world *world, int32_t shape, int32_t after) {
    int32_t index = shape < 0 ? -1 : world->level->platform_of[shape];
    return index < 0 ? RS_WHOLE_MOVE
                     : rs_platform_next_corner(world->level, index, world->state->tick, after);
}

bool rs_ways_part(const rs_world *world, const int32_t shapes[2], rs_vec moved[2]) {
    for (int32_t count = 0, time = 0; world->has_corners && count < RS_MOST_CORNERS; count++) {
        time =
            rs_min(next_corner_of(world, shapes[0], time), next_corner_of(world, shapes[1], time));
        if (time == RS_WHOLE_MOVE)
            break;
        moved[0] = rs_moved_by(world, shapes[0], time);
        moved[1] = rs_moved_by(world, shapes[1], time);
        if (!rs_is_equal(moved[0], moved[1]))
            return true;
    }
    return false;
}

void rs_narrow_tick(rs_world *world, rs_box area, int32_t from, int32_t until) {
    rs_search search = rs_search_begin(&world->level->platform_index, area);
    for (int32_t i = rs_search_next(&search); i >= 0; i = rs_search_next(&search)) {
        world->offsets[i] = offset_at(world, i, until);
        world->moves[i] = rs_minus(world->offsets[i], offset_at(world, i, from));
    }
}
