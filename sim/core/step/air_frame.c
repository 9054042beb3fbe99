/* Choosing what a body in the air moves relative to, from what it is about to meet. */
#include "core/step/air_frame.h"

enum { NOT_MET = RS_CONTACT_GAP + 1, NEVER = INT32_MAX, ROUNDING = RS_ONE / 16 };

/* The best motion so far for one axis: that of the surface with the least gap left at the end of
 * the tick, which is negative if the body gets to it. */
typedef struct choice {
    int64_t gap;
    rs_vec motion;
} choice;

typedef struct chooser {
    const rs_turn *turn;
    rs_probe probe; /* from where the body began the tick */
    choice across;
    choice down;
} chooser;

static void offer(const chooser *self, choice *best, int64_t gap, rs_vec motion) {
    if (gap < best->gap || (gap == best->gap && gap < NOT_MET &&
                            rs_is_calmer(motion, best->motion, self->turn->body->facing)))
        *best = (choice){gap, motion};
}

/* A wall decides the sideways speed, a floor or a ceiling the upright one, and a slope both. */
static void look(chooser *self, rs_vec motion, rs_vec relative, rs_vec move) {
    rs_probe probe = self->probe;
    probe.collider.box = rs_shifted(probe.collider.box, motion);
    probe.move = move;
    rs_hit hit;
    if (!rs_sweep_motion(self->turn->world, probe, motion, &hit))
        return;
    int64_t gap = rs_dot(rs_minus(relative, hit.moved), hit.normal) / RS_ONE;
    if (hit.away.x != 0)
        offer(self, &self->across, gap, motion);
    if (hit.away.y != 0)
        offer(self, &self->down, gap, motion);
}

static void look_around(chooser *self, rs_vec motion) {
    rs_vec move = self->probe.move;
    rs_vec relative =
        rs_limited((int64_t)move.x - motion.x, (int64_t)move.y - motion.y, RS_MAX_MOVE);
    rs_vec reach =
        rs_limited((int64_t)relative.x + rs_sign(relative.x) * RS_CONTACT_GAP,
                   (int64_t)relative.y + rs_sign(relative.y) * RS_CONTACT_GAP, RS_MAX_MOVE);
    const rs_vec moves[] = {relative, {reach.x, 0}, {0, reach.y}};
    for (int32_t i = 0; i < RS_COUNT(moves); i++)
        look(self, motion, relative, moves[i]);
    /* No cast shows a one-way that it is passing through, which must not get under it again. */
    rs_collider body = {rs_shifted(self->probe.collider.box, motion), self->probe.collider.round};
    if (rs_crosses_one_way(self->turn->world, body, motion))
        offer(self, &self->down, 0, motion);
}

static rs_vec reach_from(const chooser *self, rs_vec motion, rs_vec offset, rs_vec move) {
    rs_probe probe = self->probe;
    probe.collider.box = rs_shifted(probe.collider.box, rs_plus(motion, offset));
    probe.move = move;
    rs_hit hit;
    rs_sweep_motion(self->turn->world, probe, motion, &hit);
    return hit.moved;
}

static bool is_free(const chooser *self, rs_vec motion, rs_vec offset, rs_vec move) {
    rs_vec left = rs_minus(move, reach_from(self, motion, offset, move));
    return rs_abs(left.x) <= ROUNDING && rs_abs(left.y) <= ROUNDING;
}

/* Whether an error on both axes takes the body round a corner, from where it can't come back. */
static bool goes_round(const chooser *self, rs_vec motion, rs_vec error, rs_vec risen) {
    rs_vec aside = reach_from(self, motion, risen, (rs_vec){error.x, 0});
    rs_vec end = rs_plus(risen, aside);
    end = rs_plus(end, reach_from(self, motion, end, (rs_vec){0, error.y - end.y}));
    return !is_free(self, motion, end, rs_negated(aside));
}

/* The solver starts where the frame has taken the body. Against geometry that moves otherwise, that
 * is not the height at which it began: it may be past the end of a wall, or beside another, or over
 * a one-way. Returns how far across the body gets before that matters, or NEVER. */
static rs_fixed misleads_at(const chooser *self, rs_vec frame, rs_vec motion) {
    rs_vec start = {0, 0}, error = rs_limited((int64_t)frame.x - motion.x,
                                              (int64_t)frame.y - motion.y, RS_MAX_MOVE);
    rs_vec run = rs_limited((int64_t)self->probe.move.x - motion.x, 0, RS_MAX_MOVE);
    if (error.y == 0)
        return NEVER;
    rs_vec risen = reach_from(self, motion, start, (rs_vec){0, error.y});
    if (!is_free(self, motion, risen, (rs_vec){0, -risen.y}) ||
        (error.x != 0 && risen.y != 0 && risen.y != error.y &&
         goes_round(self, motion, error, risen)))
        return 0;
    rs_fixed wrong = rs_abs(reach_from(self, motion, risen, run).x),
             right = rs_abs(reach_from(self, motion, start, run).x);
    return rs_abs(wrong - right) > ROUNDING ? rs_min(wrong, right) : NEVER;
}

/* The frame keeps the upright speed of `own`, unless another's misleads later or never. */
static rs_vec least_misleading(const chooser *self, rs_motions near, rs_fixed across, rs_vec own) {
    choice other = {.gap = NOT_MET};
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_fixed at = misleads_at(self, (rs_vec){across, own.y}, *motion);
        if (at != NEVER && at < misleads_at(self, (rs_vec){across, motion->y}, own))
            offer(self, &other, 0, *motion);
    }
    return (rs_vec){across, other.gap == NOT_MET ? own.y : other.motion.y};
}

/* With nothing to meet but triggers, its way round their corners is still relative to them. */
static rs_vec calmest_trigger(const rs_turn *turn, rs_box area) {
    const rs_level *level = turn->world->level;
    rs_search search = rs_search_begin(&level->shape_index, area);
    rs_vec calmest = {0, 0};
    bool found = false;
    for (int32_t id = rs_search_next(&search); id >= 0; id = rs_search_next(&search)) {
        const rs_shape *shape = &level->scene->shapes.items[id];
        rs_vec move = rs_move_of(turn->world, id);
        if (!rs_is_trigger(shape->kind) || !rs_is_on(turn->world, id) ||
            !rs_boxes_meet(area, rs_shifted(shape->rect, rs_offset_of(turn->world, id))))
            continue;
        calmest = !found || rs_is_calmer(move, calmest, turn->body->facing) ? move : calmest;
        found = true;
    }
    return calmest;
}

rs_vec rs_choose_air_frame(const rs_turn *turn) {
    rs_world *world = turn->world;
    rs_vec move = {turn->movement.x, rs_add(turn->movement.y, rs_turn_sag(turn))};
    chooser self = {turn, rs_turn_probe(turn, move), {.gap = NOT_MET}, {.gap = NOT_MET}};
    self.probe.collider.box = world->scratch[turn->id].start;
    /* A slope or a bounce can turn all of its movement onto either axis, in any platform's frame.
     */
    int64_t reach = (int64_t)rs_abs(move.x) + rs_abs(move.y) + 3 * (int64_t)world->longest_move +
                    rs_clamp(turn->corner_correction, 0, RS_MAX_SIZE) + 2 * RS_ROUND_CONTACT_GAP;
    rs_box area = rs_surroundings(self.probe.collider.box, reach);
    if (rs_index_is_empty(&world->level->platform_index, area))
        return (rs_vec){0, 0};
    rs_vec calmest;
    rs_motions near = rs_list_motions(world, area);
    if (!rs_find_calmest(world, near, area, turn->body->facing, &calmest))
        return calmest_trigger(turn, area);
    for (int32_t i = 0; near.count > 1 && i < near.count; i++)
        look_around(&self, near.moves[i]);
    if (self.across.gap == NOT_MET && self.down.gap == NOT_MET)
        return calmest;
    return least_misleading(&self, near,
                            (self.across.gap != NOT_MET ? self.across : self.down).motion.x,
                            (self.down.gap != NOT_MET ? self.down : self.across).motion);
}
