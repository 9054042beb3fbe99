/* Casting a carried body against each motion near it, where that has got to. */
#include "core/step/leeway.h"

static rs_motions motions_near(const rs_carried *self, rs_fixed reach) {
    int64_t room_for_pushes = 2 * (int64_t)self->world->longest_move;
    return rs_list_motions(self->world,
                           rs_surroundings(rs_box_in_world(self), room_for_pushes + reach));
}

bool rs_is_stopped(const rs_carried *self, rs_vec motion, rs_vec move, rs_hit *hit) {
    rs_probe probe = {{rs_box_against(self, motion), self->start.round},
                      move,
                      self->mask,
                      .one_way_slope = RS_FIXED(45)};
    if (!rs_sweep_motion(self->world, probe, motion, hit) || rs_is_equal(hit->moved, move))
        return false;
    rs_vec way = {rs_sign(move.x), rs_sign(move.y)};
    rs_hit shorter = *hit;
    for (rs_fixed back = 1; rs_cross(shorter.moved, way) != 0 || rs_dot(shorter.moved, way) < 0;
         back *= 2) {
        rs_fixed length = rs_clamp(rs_dot(hit->moved, way) - back, 0, RS_MAX_MOVE);
        probe.move = (rs_vec){way.x * length, way.y * length};
        rs_sweep_motion(self->world, probe, motion, &shorter);
    }
    hit->moved = shorter.moved;
    return true;
}

/* Between hits at the same distance, the flatter face and then the calmer motion count. */
static bool is_firmer(const rs_carried *self, rs_axis which, const rs_hit *hit,
                      const rs_hit *other) {
    if (!other->what ||
        rs_abs(rs_on_axis(which, hit->normal)) != rs_abs(rs_on_axis(which, other->normal)))
        return rs_abs(rs_on_axis(which, hit->normal)) > rs_abs(rs_on_axis(which, other->normal));
    if ((hit->what == RS_HIT_ONE_WAY) != (other->what == RS_HIT_ONE_WAY))
        return other->what == RS_HIT_ONE_WAY;
    return rs_is_calmer(rs_move_of(self->world, hit->shape), rs_move_of(self->world, other->shape),
                        rs_body_of(self->world, self->id)->facing);
}

bool rs_cast_carried(const rs_carried *self, rs_axis which, rs_fixed length, rs_hit *nearest) {
    rs_motions near = motions_near(self, rs_abs(length));
    *nearest = (rs_hit){.moved = rs_along_axis(which, length)};
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_hit hit;
        if (!rs_is_stopped(self, *motion, rs_along_axis(which, length), &hit))
            continue;
        rs_fixed gain =
            rs_abs(rs_on_axis(which, nearest->moved)) - rs_abs(rs_on_axis(which, hit.moved));
        if (gain > 0 || (gain == 0 && is_firmer(self, which, &hit, nearest)))
            *nearest = hit;
    }
    return nearest->what != 0;
}

static rs_fixed advance_of(const rs_carried *self, rs_vec motion, rs_axis which, int32_t until) {
    rs_vec relative = rs_minus(motion, self->frame);
    return rs_on_axis(which, rs_part_of(relative, until)) -
           rs_on_axis(which, rs_part_of(relative, self->time[which]));
}

rs_room rs_room_until(const rs_carried *self, rs_axis which, int32_t until) {
    rs_motions near = motions_near(self, 0);
    rs_fixed least = 0, most = 0;
    for (int32_t i = 0; i < near.count; i++) {
        least = rs_min(least, advance_of(self, near.moves[i], which, until));
        most = rs_max(most, advance_of(self, near.moves[i], which, until));
    }
    rs_room found = {.low = least, .high = most};
    for (const rs_vec *motion = near.moves; motion < near.moves + near.count; motion++) {
        rs_fixed advance = advance_of(self, *motion, which, until);
        rs_hit hit;
        if (rs_is_stopped(self, *motion, rs_along_axis(which, least - advance), &hit)) {
            rs_fixed low = advance + rs_on_axis(which, hit.moved);
            if (low > found.low ||
                (low == found.low && is_firmer(self, which, &hit, &found.low_hit)))
                found = (rs_room){low, found.high, hit, found.high_hit};
        }
        if (rs_is_stopped(self, *motion, rs_along_axis(which, most - advance), &hit)) {
            rs_fixed high = advance + rs_on_axis(which, hit.moved);
            if (high < found.high ||
                (high == found.high && is_firmer(self, which, &hit, &found.high_hit)))
                found = (rs_room){found.low, high, found.low_hit, hit};
        }
    }
    return found;
}

void rs_report_leg(const rs_carried *self, rs_box from) {
    rs_vec leg = rs_minus(rs_corner(rs_box_in_world(self)), rs_corner(from));
    if (self->world->sink && !rs_is_zero(leg))
        rs_report_cast(self->world, &(rs_cast){self->id, self->start.round, from, .move = leg});
}

void rs_move_aside(rs_carried *self, rs_vec leg) {
    rs_box from = rs_box_in_world(self);
    self->pushed = rs_plus(self->pushed, leg);
    rs_report_leg(self, from);
}
