/* Choosing what a body stands on, from the geometry under it. */
#include "core/step/support.h"

/* A search for what a body stands on. */
typedef struct footing {
    const rs_world *world;
    int32_t id;
    rs_probe down;
    rs_moment moment;
} footing;

static bool cast_down(const footing *self, rs_box box, rs_vec motion, rs_hit *hit) {
    rs_probe down = self->down;
    down.collider.box = self->moment == RS_TICK_START ? rs_shifted(box, motion) : box;
    return rs_sweep_motion(self->world, down, motion, hit);
}

/* Whether it is the ground that the body has been on, and is under both of a box's corners. */
static bool goes_on_holding(const footing *self, rs_vec motion) {
    enum { ROUNDING = 2 /* units, by which a steady speed varies from tick to tick */ };
    int64_t jolt = (int64_t)rs_velocity_of(self->world, motion).x -
                   rs_body_of(self->world, self->id)->ground_vx;
    rs_box box = self->down.collider.box;
    rs_hit hit;
    return rs_magnitude(jolt) <= (uint64_t)ROUNDING * (uint64_t)self->world->level->rate &&
           (self->down.collider.round ||
            (cast_down(self, (rs_box){box.x, box.y, 1, box.h}, motion, &hit) &&
             cast_down(self, (rs_box){box.x + box.w - 1, box.y, 1, box.h}, motion, &hit)));
}

static bool is_ground(const footing *self, const rs_hit *hit) {
    return hit->away.x == 0 || rs_is_ground(hit->away, rs_body_tunable(self->world, self->id,
                                                                       "max_slope", RS_FIXED(45)));
}

/* A steep face that it leans on counts only if there is no ground. */
static bool holds_better(const footing *self, const rs_hit *hit, const rs_hit *best) {
    const rs_world *world = self->world;
    rs_vec move = rs_move_of(world, hit->shape), other = rs_move_of(world, best->shape);
    if (is_ground(self, hit) != is_ground(self, best))
        return is_ground(self, hit);
    if (move.y != other.y)
        return move.y < other.y;
    bool goes_on = goes_on_holding(self, move);
    return goes_on != goes_on_holding(self, other)
               ? goes_on
               : rs_is_calmer(move, other, rs_body_of(world, self->id)->facing);
}

/* How far it is above the ground, beyond what rounding explains. */
static rs_fixed height_over(const rs_hit *hit, bool round) {
    return rs_max(hit->moved.y - (round ? 2 * RS_ROUND_CONTACT_GAP : RS_CONTACT_GAP), 0);
}

bool rs_find_support(rs_world *world, int32_t id, rs_probe down, rs_moment moment,
                     rs_support *support) {
    bool round = down.collider.round, found = false;
    footing self = {world, id, down, moment};
    rs_box box = down.collider.box;
    rs_motions near = rs_list_motions(world, rs_swept(box, down.move));
    rs_hit best = {0}, hit;
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        if (!cast_down(&self, box, *motion, &hit))
            continue;
        rs_fixed nearer = height_over(&best, round) - height_over(&hit, round);
        if (!found || nearer > 0 || (nearer == 0 && holds_better(&self, &hit, &best)))
            best = hit;
        found = true;
    }
    if (found)
        *support =
            (rs_support){best.shape, rs_move_of(world, best.shape), !is_ground(&self, &best)};
    return found;
}
