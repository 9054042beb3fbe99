/* Finding where a body presses on a surface that a hazard covers. */
#include "core/step/pressing.h"

typedef struct press {
    const rs_world *world;
    int32_t hazard;
    uint32_t mask;
    rs_vec toward; /* for a box: just into the surface */
    rs_collider collider;
    bool found;
} press;

static void check_touch(void *context, const rs_edge *edge) {
    press *self = context;
    rs_vec centre = rs_centre(self->collider.box);
    rs_fixed radius = self->collider.box.w / 2;
    rs_contact contact;
    if (self->found || !rs_circle_crossed(centre, radius + RS_CONTACT_GAP, edge, &contact) ||
        (edge->kind == RS_SHAPE_ONE_WAY && (!(self->mask & RS_HIT_ONE_WAY) || contact.away.y >= 0 ||
                                            rs_collider_crossed(self->collider, edge))))
        return;
    /* The end of an edge that lies in a surface is a join, and is not where it touches that. */
    rs_probe onto = {self->collider, rs_resized(rs_negated(contact.away), 2 * RS_CONTACT_GAP),
                     self->mask, .filter = RS_EVERY_SHAPE};
    rs_hit hit;
    if (contact.at_end && rs_sweep(self->world, &onto, &hit))
        contact.away = hit.away;
    rs_vec point = rs_minus(centre, rs_resized(contact.away, radius));
    rs_box around = rs_grown((rs_box){point.x, point.y, 0, 0}, RS_CONTACT_GAP + 1);
    self->found = rs_shape_meets(self->world, self->hazard, (rs_collider){around, false});
}

/* For a box, the part of its face that is at the hazard must be what a surface stops. */
static bool presses_here(press self) {
    const rs_world *world = self.world;
    if (self.collider.round) {
        rs_visit_edges(world, rs_grown(self.collider.box, RS_CONTACT_GAP), RS_EVERY_SHAPE,
                       check_touch, &self);
        return self.found;
    }
    rs_box sunk = rs_shifted(self.collider.box, self.toward);
    if (!rs_shape_meets(world, self.hazard, (rs_collider){sunk, false}))
        return false;
    rs_box hazard = rs_shifted(world->level->scene->shapes.items[self.hazard].rect,
                               rs_offset_of(world, self.hazard));
    rs_box part = rs_intersection(sunk, rs_grown(hazard, hazard.w == 0 || hazard.h == 0));
    rs_box face = self.collider.box;
    face = self.toward.x ? (rs_box){face.x, part.y, face.w, part.h}
                         : (rs_box){part.x, face.y, part.w, face.h};
    rs_vec motion = rs_move_of(world, self.hazard);
    rs_probe probe = {{face, false}, self.toward, self.mask, .filter = {.move = &motion}};
    rs_hit hit;
    return rs_sweep(world, &probe, &hit);
}

/* From where it first comes near, it looks every half of the body's size. */
static int32_t first_press_toward(press self, rs_vec move) {
    enum { PAST_THE_CORNER = 2 /* units */ };
    rs_box start = self.collider.box;
    rs_collider near = {self.collider.round ? rs_grown(start, RS_CONTACT_GAP)
                                            : rs_shifted(start, self.toward),
                        self.collider.round};
    int64_t when = rs_shape_entry(self.world, self.hazard, near, move);
    if (when < 0)
        return -1;
    int64_t length = rs_max(rs_max(rs_abs(move.x), rs_abs(move.y)), 1);
    int64_t stride = (int64_t)RS_WHOLE_MOVE * (rs_min(start.w, start.h) / 2) / length;
    for (when += (int64_t)RS_WHOLE_MOVE * PAST_THE_CORNER / length;; when += stride) {
        int32_t now = rs_clamp(when, 0, RS_WHOLE_MOVE);
        self.collider.box = rs_shifted(start, rs_part_of(move, now));
        if (presses_here(self))
            return now;
        if (now == RS_WHOLE_MOVE)
            return -1;
    }
}

int32_t rs_first_press(const rs_world *world, int32_t hazard, rs_collider collider, rs_vec move,
                       rs_pressing pressing) {
    press self = {world, hazard, pressing.mask, .collider = collider};
    if (!pressing.mask || collider.round)
        return pressing.mask ? first_press_toward(self, move) : -1;
    const rs_vec ways[] = {{pressing.side * RS_CONTACT_GAP, 0},
                           {0, RS_CONTACT_GAP},
                           {0, -pressing.up * RS_CONTACT_GAP}};
    int32_t first = -1;
    for (int32_t i = 0; i < RS_COUNT(ways); i++) {
        self.toward = ways[i];
        int32_t when = rs_is_zero(ways[i]) ? -1 : first_press_toward(self, move);
        first = when >= 0 && (first < 0 || when < first) ? when : first;
    }
    return first;
}
