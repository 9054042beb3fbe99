/* A scene made ready to run: tuning resolved, geometry indexed, and the starting state built. */
#ifndef RS_CORE_LEVEL_LEVEL_H
#define RS_CORE_LEVEL_LEVEL_H

#include "core/geometry/edge.h"
#include "core/geometry/index.h"
#include "core/geometry/runs.h"
#include "core/geometry/tile_window.h"
#include "core/level/scene.h"

typedef enum rs_phase { RS_START, RS_CONTROL, RS_REACT, RS_INTERACT, RS_PHASES } rs_phase;

/* A kind's function for one phase: its own, or the nearest base's. */
typedef struct rs_call {
    rs_turn_fn *run;            /* may be NULL */
    const struct rs_call *base; /* what rs_turn_base runs from it, or NULL */
    int32_t first_field;        /* where the own fields and tunables of its kind begin */
    int32_t first_tunable;
} rs_call;

/* The hash's keys for four fields, as vector instructions take them; 0 past the last field. */
typedef struct rs_four_keys {
    uint64_t even[2];
    uint64_t odd[2];
} rs_four_keys;

/* The hash reads this many values past a body's fields, and multiplies them by 0. */
enum { RS_HASH_OVERRUN = 4 };

/* A kind, as this level tunes it. */
typedef struct rs_tuned_kind {
    const rs_kind *kind;
    const int32_t *tuning; /* in the order of the kind's tunables */
    rs_call calls[RS_PHASES];
    rs_turn_fn *solve;
    rs_vec size;
    bool round;
    int32_t field_count;
    /* It or a base gave fields without the size of their struct, which may so be too large. */
    bool has_unsized_fields;
    uint32_t key;                /* of its name, for the hash */
    const uint32_t *keys;        /* of its fields' names, likewise */
    const uint32_t *hashed_keys; /* the same, but 0 for a field that the scene's log lacks */
    const rs_four_keys *keys_by_four;
    const rs_four_keys *hashed_keys_by_four;
} rs_tuned_kind;

/* One axis of a grid. */
typedef struct rs_grid_axis {
    rs_fixed origin;
    rs_fixed cell_size;
    int32_t count;
    int32_t step; /* between neighbours, in `cells` */
    rs_divisor by_cell_size;
} rs_grid_axis;

/* A grid, with what makes its cells quick to find. */
typedef struct rs_tiles {
    rs_grid grid;
    rs_box bounds;
    rs_grid_axis columns;
    rs_grid_axis rows;
} rs_tiles;

/* A shape with a path. */
typedef struct rs_platform {
    int32_t shape;
    const int64_t *distances; /* along the path, to each of its points */
} rs_platform;

struct rs_level {
    const rs_scene *scene;
    int32_t rate;
    int32_t capacity;
    rs_divisor per_tick;
    const int32_t *tuning; /* in the order of the game's tunables, so the world's come first */
    const rs_tuned_kind *tuned_kinds; /* in the order of the game's kinds */
    bool is_engines;                  /* its game runs in another engine */
    bool any_kind_interacts;
    bool any_unsized_fields;
    uint32_t world_keys[RS_WORLD_FIELD_COUNT];
    uint32_t hashed_world_keys[RS_WORLD_FIELD_COUNT];

    rs_box bounds;      /* of all the geometry */
    rs_fixed fall_line; /* a body whose top passes this has fallen */
    const rs_tiles *tiles;
    int32_t grid_count;
    rs_tile_windows windows;
    rs_index grid_index; /* empty if there are few */
    const rs_edge *edges;
    rs_index edge_index;       /* each covers its whole path */
    rs_index shape_index;      /* likewise, by id */
    const rs_box *const *runs; /* by shape; NULL for one of few edges */
    const int32_t *triggers;   /* their shapes' ids */
    int32_t trigger_count;
    rs_index trigger_index;       /* by place in `triggers`; each covers its whole path */
    const rs_platform *platforms; /* in the order of their shapes */
    int32_t platform_count;
    rs_index platform_index;    /* by place in `platforms`; each covers its whole path */
    const int32_t *platform_of; /* for each shape, its place in `platforms`, or -1 */

    int32_t stride;            /* the state's values for each body: its kind, then its fields */
    int32_t switch_mask_count; /* the state's values that hold one bit for each shape */
    size_t state_size;
    const struct rs_state *start;
    uint64_t fingerprint; /* tells this level's snapshots from another's */
};

/* A level without its starting state, which rs_level_new adds by running the kinds' code. */
rs_level *rs_level_build(rs_arena *arena, const rs_scene *scene, rs_error *error);

/* The parts of rs_level_build. */
bool rs_level_tune(rs_arena *arena, rs_level *level, rs_error *error);
bool rs_level_index(rs_arena *arena, rs_level *level, rs_error *error);

/* A checksum of all that decides how the level runs, its starting state too. */
uint64_t rs_level_fingerprint(const rs_level *level);

/* The distance along a shape's path to each of its points, or NULL without memory. */
const int64_t *rs_measure_path(rs_arena *arena, const rs_shape *shape);

/* How far a platform is, at a tick, from where the scene put it. `index` is into `platforms`. */
rs_vec rs_platform_offset(const rs_level *level, int32_t index, int64_t tick);

/* The same, `time` out of RS_WHOLE_MOVE into the step that leads to `tick`; and the first such time
 * after `after` at which it is at a point of its path, or else RS_WHOLE_MOVE. */
rs_vec rs_platform_offset_within(const rs_level *level, int32_t index, int64_t tick, int32_t time);
int32_t rs_platform_next_corner(const rs_level *level, int32_t index, int64_t tick, int32_t after);

/* Whether its sideways speed is then no whole number of units a tick. */
bool rs_platform_is_uneven(const rs_level *level, int32_t index, int64_t tick);

static inline bool rs_is_solid(int32_t shape_kind) {
    return shape_kind == RS_SHAPE_SOLID || shape_kind == RS_SHAPE_GROUND ||
           shape_kind == RS_SHAPE_WALL;
}

static inline bool rs_is_blocking(int32_t shape_kind) {
    return rs_is_solid(shape_kind) || shape_kind == RS_SHAPE_ONE_WAY;
}

static inline bool rs_is_trigger(int32_t shape_kind) {
    return shape_kind == RS_SHAPE_HAZARD || shape_kind == RS_SHAPE_GOAL ||
           shape_kind == RS_SHAPE_PICKUP;
}

/* The lowest index above `after` of a grid that overlaps or touches the area, or -1. */
int32_t rs_search_for_grid(const rs_level *level, rs_box area, int32_t after);

static inline int32_t rs_next_grid(const rs_level *level, rs_box area, int32_t after) {
    if (level->grid_index.count > 0)
        return rs_search_for_grid(level, area, after);
    for (int32_t i = after + 1; i < level->grid_count; i++)
        if (rs_boxes_meet(area, level->tiles[i].bounds))
            return i;
    return -1;
}

/* The column or row at a coordinate, rounded down; -1 anywhere before the grid. */
static inline int32_t rs_cell_at(const rs_grid_axis *axis, rs_fixed at) {
    int32_t cell = rs_quotient(at - axis->origin, axis->by_cell_size);
    return at < axis->origin ? -1 : cell;
}

/* The first and the last cell whose insides meet a span's inside. */
static inline int32_t rs_first_cell(const rs_grid_axis *axis, rs_fixed from) {
    return rs_cell_at(axis, rs_max(from, axis->origin));
}

static inline int32_t rs_last_cell(const rs_grid_axis *axis, rs_fixed to) {
    return rs_min(rs_cell_at(axis, to - 1), axis->count - 1);
}

/* The cells whose insides meet the box's inside. If none do, an end is before its start. */
static inline rs_cells rs_cells_under(const rs_tiles *tiles, rs_box box) {
    return (rs_cells){rs_first_cell(&tiles->columns, box.x), rs_first_cell(&tiles->rows, box.y),
                      rs_last_cell(&tiles->columns, box.x + box.w),
                      rs_last_cell(&tiles->rows, box.y + box.h)};
}

static inline uint8_t rs_tile_at(const rs_grid *grid, int32_t column, int32_t row) {
    bool inside = column >= 0 && row >= 0 && column < grid->columns && row < grid->rows;
    return inside ? grid->cells[row * grid->columns + column] : (uint8_t)RS_TILE_EMPTY;
}

static inline rs_box rs_cell_box(const rs_grid *grid, int32_t column, int32_t row) {
    return rs_shifted(grid->first, (rs_vec){column * grid->first.w, row * grid->first.h});
}

#endif
