/* A box along one axis through grids: what the general sweep would find, without making edges. */
#include "core/geometry.h"

/* A grid as seen along one axis. Lines of cells lie across the way. */
typedef struct view {
    const uint8_t *cells;
    int32_t line_step, cell_step; /* in `cells` */
    int32_t line_count;
    int32_t first_cell, last_cell; /* those that the box covers */
    rs_fixed side;
    int32_t shift;
} view;

typedef struct face {
    int32_t line, cell;
    rs_fixed distance;
    uint8_t tile;
} face;

/* `front` is the box's leading side, from the grid's corner. `tiles` has a bit for each that
 * blocks. */
static inline bool scan(const view *grid, rs_fixed front, rs_fixed move, unsigned tiles,
                        face *found) {
    int32_t way = move > 0 ? 1 : -1;
    int32_t line = way > 0
                       ? rs_cell_at(front - 1, grid->side, grid->shift) + 1
                       : rs_min(rs_cell_at(front, grid->side, grid->shift), grid->line_count) - 1;
    for (; line >= 0 && line < grid->line_count; line += way) {
        rs_fixed distance = (line + (way < 0)) * grid->side - front;
        if (distance * way > move * way)
            return false;
        bool at_border = line - way < 0 || line - way >= grid->line_count;
        bool any = false;
        for (int32_t cell = grid->first_cell; cell <= grid->last_cell; cell++) {
            int32_t at = line * grid->line_step + cell * grid->cell_step;
            uint8_t tile = grid->cells[at];
            if (!(tiles >> tile & 1) ||
                (!at_border && grid->cells[at - way * grid->line_step] == RS_TILE_SOLID))
                continue;
            *found = (face){line, cell, distance, tile};
            any = true;
            if (tile == RS_TILE_SOLID)
                break;
        }
        if (any)
            return true;
    }
    return false;
}

static inline bool sweep_grid(const rs_tiles *tiles, rs_box box, rs_vec move, uint32_t mask,
                              rs_hit *hit) {
    const rs_grid *grid = &tiles->grid;
    rs_cells under = rs_cells_under(tiles, box);
    rs_vec at = rs_minus(rs_corner(box), rs_corner(grid->first));
    uint32_t what = move.x ? RS_HIT_SIDES : move.y > 0 ? RS_HIT_TOPS : RS_HIT_UNDERSIDES;
    unsigned blocking = (mask & what ? 1U << RS_TILE_SOLID : 0) |
                        (move.y > 0 && mask & RS_HIT_ONE_WAY ? 1U << RS_TILE_ONE_WAY : 0);
    face found = {0};
    if (move.x ? !scan(&(view){grid->cells, 1, grid->columns, grid->columns, under.top,
                               under.bottom, grid->first.w, tiles->shift_x},
                       at.x + (move.x > 0 ? box.w : 0), move.x, blocking, &found)
               : !scan(&(view){grid->cells, grid->columns, 1, grid->rows, under.left, under.right,
                               grid->first.h, tiles->shift_y},
                       at.y + (move.y > 0 ? box.h : 0), move.y, blocking, &found))
        return false;
    rs_box cell = move.x ? rs_cell_box(grid, found.line, found.cell)
                         : rs_cell_box(grid, found.cell, found.line);
    rs_vec away = {-rs_sign(move.x), -rs_sign(move.y)};
    *hit = (rs_hit){.moved = {move.x ? found.distance : 0, move.x ? 0 : found.distance},
                    .away = away,
                    .from = {cell.x + (away.x + away.y > 0 ? cell.w : 0),
                             cell.y + (away.y - away.x > 0 ? cell.h : 0)},
                    .to = {cell.x + (away.x - away.y > 0 ? cell.w : 0),
                           cell.y + (away.x + away.y > 0 ? cell.h : 0)},
                    .shape = RS_TILES,
                    .what = found.tile == RS_TILE_SOLID ? what : RS_HIT_ONE_WAY};
    return true;
}

/* The nearer hit counts; at the same place, a solid before a one-way. */
static int32_t rank_of(const rs_hit *hit) {
    return 2 * rs_abs(hit->moved.x + hit->moved.y) + (hit->what == RS_HIT_ONE_WAY);
}

bool rs_sweep_tiles(const rs_level *level, rs_box box, rs_vec move, uint32_t mask, rs_hit *hit) {
    bool any = false;
    rs_box area = rs_union(box, rs_shifted(box, move));
    for (const rs_tiles *tiles = level->tiles; tiles < level->tiles + level->grid_count; tiles++) {
        rs_hit found;
        if (rs_boxes_meet(area, tiles->bounds) && sweep_grid(tiles, box, move, mask, &found) &&
            (!any || rank_of(&found) < rank_of(hit))) {
            *hit = found;
            any = true;
        }
    }
    return any;
}
