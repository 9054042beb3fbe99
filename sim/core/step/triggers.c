/* Hazards, goals and pickups, which fire in the order in which a body's path meets them.
 *
 * Platforms move before the body does, but the path is taken as if both had moved through the whole
 * tick. So only its motion relative to a trigger counts, and spikes on a lift never reach its
 * rider.
 */
#include "core/step/pressing.h"
#include "core/world/corners.h"

enum { BATCH = 32 /* meetings that are put in order at a time */, HAIR = RS_ONE / 64 };

/* A leg of a body's path. Times are out of RS_WHOLE_MOVE, back from the end of the tick. */
typedef struct passage {
    rs_world *world;
    int32_t id;
    rs_leg leg;
    int32_t left_at_start;
    int32_t left_at_end;
    rs_pressing pressing;
} passage;

typedef struct meeting {
    int32_t when; /* along the leg, as from rs_shape_entry */
    int32_t rank; /* at one moment: a pickup, a goal, and last a hazard */
    int32_t shape;
} meeting;

static bool is_before(meeting a, meeting b) {
    return a.when != b.when   ? a.when < b.when
           : a.rank != b.rank ? a.rank < b.rank
                              : a.shape < b.shape;
}

static int32_t kind_of(const rs_world *world, int32_t shape) {
    return world->level->scene->shapes.items[shape].kind;
}

/* How far a shape has still to go in this tick, less what platforms will still do to the body. */
static rs_vec lag_of(const passage *self, int32_t shape, int32_t left) {
    const rs_world *world = self->world;
    const rs_body_scratch *scratch = &world->scratch[self->id];
    rs_vec lag = rs_part_of(rs_minus(rs_move_of(world, shape), scratch->shift), left);
    if (!world->has_corners || left == 0)
        return lag;
    const int32_t shapes[] = {shape, scratch->ridden - 1};
    rs_vec bends[2]; /* how far each is off its straight way */
    for (int32_t i = 0; i < 2; i++)
        bends[i] = rs_minus(rs_moved_by(world, shapes[i], RS_WHOLE_MOVE - left),
                            rs_part_of(rs_move_of(world, shapes[i]), RS_WHOLE_MOVE - left));
    return rs_plus(lag, rs_minus(bends[1], bends[0]));
}

/* The leg as it lies against a shape, or RS_TILES, where that is at the end of the tick. */
static rs_leg leg_against(const passage *self, int32_t shape) {
    rs_vec at_start = lag_of(self, shape, self->left_at_start);
    rs_vec move =
        rs_plus(self->leg.move, rs_minus(lag_of(self, shape, self->left_at_end), at_start));
    return (rs_leg){rs_shifted(self->leg.from, at_start),
                    {rs_limit(move.x, RS_MAX_MOVE), rs_limit(move.y, RS_MAX_MOVE)}};
}

static rs_collider collider_at(const passage *self, rs_box box) {
    return (rs_collider){box, rs_tuned_kind_of(self->world, self->id)->round};
}

static bool meet(const passage *self, int32_t shape, meeting *found) {
    const rs_world *world = self->world;
    int32_t kind = kind_of(world, shape);
    if (!rs_is_on(world, shape) ||
        (kind != RS_SHAPE_HAZARD && rs_body_of(world, self->id)->team != 0))
        return false;
    rs_leg leg = leg_against(self, shape);
    rs_collider collider = collider_at(self, leg.from);
    int32_t when = rs_shape_entry(world, shape, collider, leg.move);
    int32_t pressed = kind == RS_SHAPE_HAZARD && when != 0
                          ? rs_first_press(world, shape, collider, leg.move, self->pressing)
                          : -1;
    /* It presses a hair before it enters, which must not put the hazard ahead of what it ties with.
     */
    rs_vec lead = rs_part_of(leg.move, when - pressed);
    if (pressed >= 0 && (when < 0 || (pressed < when && rs_abs(lead.x) + rs_abs(lead.y) > HAIR)))
        when = pressed;
    *found = (meeting){when, kind == RS_SHAPE_HAZARD ? 2 : kind == RS_SHAPE_GOAL, shape};
    return when >= 0;
}

/* The index has each shape along the whole of its path, so where the body truly was will do. */
static rs_search search_along(const passage *self) {
    rs_leg leg = leg_against(self, RS_TILES);
    return rs_search_begin(&self->world->level->trigger_index,
                           rs_grown(rs_swept(leg.from, leg.move), RS_ROUND_CONTACT_GAP));
}

/* The first meetings after `last`, in order. Returns how many. */
static int32_t list_meetings(const passage *self, meeting last, meeting list[BATCH + 1]) {
    rs_search search = search_along(self);
    int32_t count = 0;
    for (int32_t i = rs_search_next(&search); i >= 0; i = rs_search_next(&search)) {
        meeting found;
        if (!meet(self, self->world->level->triggers[i], &found) || !is_before(last, found))
            continue;
        int32_t place = count;
        for (; place > 0 && is_before(found, list[place - 1]); place--)
            list[place] = list[place - 1];
        list[place] = found;
        count += count < BATCH;
    }
    return count;
}

/* Goals that touch or overlap are one, so going from one into the next is no arrival. */
static bool is_in_other_goal(const passage *self, meeting entry) {
    const rs_world *world = self->world;
    rs_search search = search_along(self);
    for (int32_t i = rs_search_next(&search); i >= 0; i = rs_search_next(&search)) {
        int32_t shape = world->level->triggers[i];
        meeting other;
        if (shape == entry.shape || kind_of(world, shape) != RS_SHAPE_GOAL ||
            !meet(self, shape, &other) || !is_before(other, entry))
            continue;
        rs_leg leg = leg_against(self, shape);
        rs_box box = rs_shifted(leg.from, rs_part_of(leg.move, entry.when));
        if (rs_shape_meets(world, shape, collider_at(self, rs_grown(box, RS_CONTACT_GAP))))
            return true;
    }
    return false;
}

static void fire(const passage *self, meeting met) {
    rs_world *world = self->world;
    rs_body_scratch *scratch = &world->scratch[self->id];
    int32_t kind = kind_of(world, met.shape);
    if (kind == RS_SHAPE_HAZARD) {
        scratch->hazard = met.shape + 1;
    } else if (kind == RS_SHAPE_PICKUP) {
        rs_set_switch(world, met.shape, false);
        rs_emit(world, (rs_event){RS_EVENT_COLLECTED, self->id, met.shape, -1});
    } else {
        bool was_in_goal = scratch->met_goal || rs_body_of(world, self->id)->at_goal;
        if (!was_in_goal || (met.when > 0 && !is_in_other_goal(self, met)))
            rs_emit(world, (rs_event){RS_EVENT_GOAL, self->id, met.shape, -1});
        scratch->met_goal = true;
    }
}

/* Nothing fires after a hazard. */
static void pass_straight(const passage *self) {
    const int32_t *hazard = &self->world->scratch[self->id].hazard;
    meeting list[BATCH + 1], last = {.when = -1};
    for (int32_t count = BATCH; count == BATCH && !*hazard;) {
        count = rs_body_of(self->world, self->id)->dead ? 0 : list_meetings(self, last, list);
        for (int32_t i = 0; i < count && !*hazard; i++)
            fire(self, last = list[i]);
    }
}

/* A leg is split wherever a platform nearby turns. */
static void pass(const passage *self) {
    const rs_world *world = self->world;
    passage rest = *self;
    for (int32_t count = 0;
         world->has_corners && rest.left_at_start > rest.left_at_end && count < RS_MOST_CORNERS;
         count++) {
        rs_box near = rs_surroundings(rs_swept(rest.leg.from, rest.leg.move),
                                      2 * (int64_t)world->longest_move + RS_ROUND_CONTACT_GAP);
        passage first = rest;
        first.left_at_end =
            RS_WHOLE_MOVE - rs_next_corner(world, near, RS_WHOLE_MOVE - rest.left_at_start);
        if (first.left_at_end <= rest.left_at_end)
            break;
        int32_t part = rs_portion(RS_WHOLE_MOVE, (uint64_t)(rest.left_at_start - first.left_at_end),
                                  (uint64_t)(rest.left_at_start - rest.left_at_end));
        first.leg.move = rs_part_of(rest.leg.move, part);
        pass_straight(&first);
        rest.leg = (rs_leg){rs_shifted(rest.leg.from, first.leg.move),
                            rs_minus(rest.leg.move, first.leg.move)};
        rest.left_at_start = first.left_at_end;
    }
    pass_straight(&rest);
}

static int64_t length_of(rs_leg leg) {
    return (int64_t)rs_abs(leg.move.x) + rs_abs(leg.move.y);
}

/* True only if no search along legs within the area would find a trigger. */
static inline bool is_far_from_triggers(const rs_world *world, int32_t id, rs_box area) {
    const rs_body_scratch *scratch = &world->scratch[id];
    return !scratch->ridden && rs_is_zero(scratch->shift) &&
           rs_index_is_empty(&world->level->trigger_index, rs_grown(area, RS_ROUND_CONTACT_GAP));
}

static bool is_path_far_from_triggers(const rs_world *world, int32_t id) {
    const rs_path *path = &world->path;
    for (const rs_leg *leg = path->legs; leg < path->legs + path->count; leg++)
        if (!is_far_from_triggers(world, id, rs_swept(leg->from, leg->move)))
            return false;
    return path->count > 0 || is_far_from_triggers(world, id, rs_body_box(path->body));
}

/* The tick's time is shared among the legs by their lengths. */
static void pass_kept_legs(rs_world *world, int32_t id, rs_pressing pressing) {
    rs_path *path = &world->path;
    if (path->count == 0)
        path->legs[path->count++] = (rs_leg){rs_body_box(path->body), {0, 0}};
    int64_t total = 0;
    rs_fixed furthest = path->body->x;
    for (int32_t i = 0; i < path->count; i++) {
        rs_fixed end = path->legs[i].from.x + path->legs[i].move.x;
        furthest = rs_sign((int64_t)end - furthest) == pressing.side ? end : furthest;
        total += length_of(path->legs[i]);
    }
    passage self = {world, id, .left_at_end = path->has_begun ? 0 : RS_WHOLE_MOVE,
                    .pressing = pressing};
    int64_t left = total;
    for (int32_t i = 0; i < path->count; i++) {
        self.leg = path->legs[i];
        /* The wall is where its way across ended, even if it then slid back down a face. */
        rs_fixed end = self.leg.from.x + self.leg.move.x;
        self.pressing.side = end == path->body->x || end == furthest ? pressing.side : 0;
        left -= length_of(self.leg);
        self.left_at_start = self.left_at_end;
        self.left_at_end = left == 0 || total == 0 || path->has_begun
                               ? 0
                               : rs_portion(RS_WHOLE_MOVE, (uint64_t)left, (uint64_t)total);
        pass(&self);
    }
    path->has_begun = true;
    path->count = 0;
}

void rs_begin_path(rs_world *world, const rs_body *body) {
    world->path.body = body;
    world->path.has_begun = false;
    world->path.count = 0;
}

void rs_end_path(const rs_turn *turn) {
    const rs_body *body = turn->body;
    rs_pressing pressing = {RS_HIT_ALL & ~turn->ignore, rs_sign(body->wall),
                            turn->hit_ceiling != 0};
    if (turn->round && !(turn->contact_count || body->grounded || body->wall || pressing.up))
        pressing.mask = 0;
    if (!is_path_far_from_triggers(turn->world, turn->id))
        pass_kept_legs(turn->world, turn->id, pressing);
    turn->world->path.body = NULL;
}

static bool goes_on(rs_leg leg, rs_box from, rs_vec move) {
    rs_vec sum = rs_plus(leg.move, move);
    return rs_is_equal(rs_plus(rs_corner(leg.from), leg.move), rs_corner(from)) &&
           rs_cross(leg.move, move) == 0 && rs_dot(leg.move, move) > 0 &&
           rs_max(rs_abs(sum.x), rs_abs(sum.y)) <= RS_MAX_MOVE;
}

void rs_add_leg(rs_world *world, int32_t id, rs_vec move) {
    rs_path *path = &world->path;
    const rs_body *body = rs_body_of(world, id);
    rs_leg leg = {rs_body_box(body), move};
    if (path->body != body) {
        pass(&(passage){world, id, .leg = leg});
    } else if (path->count > 0 && goes_on(path->legs[path->count - 1], leg.from, move)) {
        path->legs[path->count - 1].move = rs_plus(path->legs[path->count - 1].move, move);
    } else {
        if (path->count == RS_MAX_LEGS) /* so many come from following the ground */
            pass_kept_legs(world, id, (rs_pressing){.mask = RS_HIT_ALL});
        path->legs[path->count++] = leg;
    }
}

static void hurt_by_hazard(rs_world *world, int32_t id) {
    int32_t hazard = world->scratch[id].hazard;
    if (hazard && !rs_body_of(world, id)->dead)
        rs_hurt(world, (rs_event){RS_EVENT_HURT, id, hazard - 1, -1}, INT32_MAX);
    world->scratch[id].hazard = 0;
}

void rs_meet_triggers_on_shift(rs_world *world, int32_t id) {
    pass(&(passage){
        world, id, {rs_body_box(rs_body_of(world, id)), {0, 0}}, .left_at_start = RS_WHOLE_MOVE});
    hurt_by_hazard(world, id);
}

void rs_finish_triggers(rs_world *world, int32_t id) {
    rs_body *body = rs_body_of(world, id);
    if (!is_far_from_triggers(world, id, rs_body_box(body)))
        pass(&(passage){world, id, .leg = {rs_body_box(body), {0, 0}}});
    body->at_goal = world->scratch[id].met_goal;
    world->scratch[id].met_goal = false;
    hurt_by_hazard(world, id);
}
