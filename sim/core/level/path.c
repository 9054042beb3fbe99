/* Where a moving platform is on its path. That follows from the tick alone. */
#include "core/level/level.h"

const int64_t *rs_measure_path(rs_arena *arena, const rs_shape *shape) {
    int64_t *distances = RS_NEW(arena, int64_t, shape->path_count);
    for (int32_t i = 0; distances && i < shape->path_count; i++) {
        rs_vec leg = rs_minus(shape->path[i], i == 0 ? rs_corner(shape->rect) : shape->path[i - 1]);
        distances[i] = (i == 0 ? 0 : distances[i - 1]) + rs_square_root((uint64_t)rs_dot(leg, leg));
    }
    return distances;
}

static uint64_t travelled_by(const rs_level *level, const rs_shape *shape, int64_t tick) {
    return (uint64_t)(tick / level->rate) * (uint64_t)shape->speed +
           (uint64_t)(tick % level->rate * shape->speed / level->rate);
}

/* The first leg whose end is that far along the path. */
static int32_t leg_at(const rs_platform *platform, const rs_shape *shape, int64_t distance) {
    int32_t leg = 0;
    for (int32_t last = shape->path_count - 1; leg < last;) {
        int32_t middle = (leg + last) / 2;
        if (platform->distances[middle] < distance)
            leg = middle + 1;
        else
            last = middle;
    }
    return leg;
}

/* How far along its path it is, having gone there and back. The path has some length. */
static int64_t distance_after(const rs_platform *platform, const rs_shape *shape,
                              uint64_t travelled) {
    int64_t length = platform->distances[shape->path_count - 1];
    int64_t distance = (int64_t)(travelled % (uint64_t)(2 * length));
    return distance > length ? 2 * length - distance : distance;
}

static rs_vec offset_after(const rs_platform *platform, const rs_shape *shape, uint64_t travelled) {
    if (platform->distances[shape->path_count - 1] == 0)
        return (rs_vec){0, 0};
    int64_t distance = distance_after(platform, shape, travelled);
    int32_t leg = leg_at(platform, shape, distance);
    rs_vec from = leg == 0 ? rs_corner(shape->rect) : shape->path[leg - 1];
    int64_t start = leg == 0 ? 0 : platform->distances[leg - 1];
    rs_vec offset = rs_minus(from, rs_corner(shape->rect)),
           direction = rs_minus(shape->path[leg], from);
    uint64_t part = (uint64_t)(distance - start),
             whole = (uint64_t)(platform->distances[leg] - start);
    return part == 0 ? offset
                     : rs_plus(offset, (rs_vec){rs_portion(direction.x, part, whole),
                                                rs_portion(direction.y, part, whole)});
}

rs_vec rs_platform_offset(const rs_level *level, int32_t index, int64_t tick) {
    const rs_platform *platform = &level->platforms[index];
    const rs_shape *shape = &level->scene->shapes.items[platform->shape];
    return offset_after(platform, shape, travelled_by(level, shape, tick));
}

bool rs_platform_is_uneven(const rs_level *level, int32_t index, int64_t tick) {
    const rs_platform *platform = &level->platforms[index];
    const rs_shape *shape = &level->scene->shapes.items[platform->shape];
    if (platform->distances[shape->path_count - 1] == 0)
        return false;
    int32_t leg =
        leg_at(platform, shape, distance_after(platform, shape, travelled_by(level, shape, tick)));
    int64_t across = (int64_t)shape->path[leg].x - (leg ? shape->path[leg - 1].x : shape->rect.x);
    int64_t length = platform->distances[leg] - (leg ? platform->distances[leg - 1] : 0);
    return across != 0 &&
           (shape->speed % level->rate != 0 || shape->speed / level->rate * across % length != 0);
}

rs_vec rs_platform_offset_within(const rs_level *level, int32_t index, int64_t tick, int32_t time) {
    const rs_platform *platform = &level->platforms[index];
    const rs_shape *shape = &level->scene->shapes.items[platform->shape];
    uint64_t start = travelled_by(level, shape, tick - 1),
             step = travelled_by(level, shape, tick) - start;
    return offset_after(platform, shape, start + step * (uint64_t)time / RS_WHOLE_MOVE);
}

int32_t rs_platform_next_corner(const rs_level *level, int32_t index, int64_t tick, int32_t after) {
    const rs_platform *platform = &level->platforms[index];
    const rs_shape *shape = &level->scene->shapes.items[platform->shape];
    uint64_t start = travelled_by(level, shape, tick - 1);
    int64_t step = (int64_t)(travelled_by(level, shape, tick) - start),
            done = step * after / RS_WHOLE_MOVE;
    int64_t length = platform->distances[shape->path_count - 1];
    if (length == 0)
        return RS_WHOLE_MOVE;
    int64_t lap = (int64_t)((start + (uint64_t)done) % (uint64_t)(2 * length)),
            back = 2 * length - lap;
    int32_t leg = leg_at(platform, shape, lap < length ? lap + 1 : back);
    done += lap < length ? platform->distances[leg] - lap
                         : back - (leg == 0 ? 0 : platform->distances[leg - 1]);
    return done >= step ? RS_WHOLE_MOVE : (int32_t)((done * RS_WHOLE_MOVE + step - 1) / step);
}
