/* Telling a one-way's top from its ends and joins, which stop nothing that comes from the side. */
#include "core/world/one_way.h"

enum { TOUCHING = 8 /* units between a circle and what it rolls on */ };

/* The other one-ways around a collider that has met an end of `edge`. */
typedef struct neighbours {
    rs_collider collider;
    const rs_edge *edge;
    rs_vec end;
    bool is_at_join;      /* the collider is passing through an edge that this one joins */
    bool is_through_line; /* or through one in its line */
    bool spans_gap;       /* it is a circle that has sunk into a gap in one line */
} neighbours;

static bool is_in_line(rs_vec point, const rs_edge *edge) {
    return rs_cross(rs_minus(point, edge->from), rs_minus(edge->to, edge->from)) == 0;
}

static bool lies_on(rs_vec point, const rs_edge *edge) {
    return is_in_line(point, edge) &&
           rs_boxes_meet((rs_box){point.x, point.y, 0, 0}, rs_box_between(edge->from, edge->to));
}

static void note_neighbour(void *context, const rs_edge *other) {
    enum { ROUNDING = 4 /* units by which a circle's contact may be too deep */ };
    neighbours *self = context;
    const rs_edge *edge = self->edge;
    rs_collider collider = self->collider;
    if (other->kind != RS_SHAPE_ONE_WAY || !rs_box_crossed(collider.box, other) ||
        (rs_is_equal(other->from, edge->from) && rs_is_equal(other->to, edge->to)))
        return;
    collider.box =
        rs_grown(collider.box, collider.round && collider.box.w > 2 * ROUNDING ? -ROUNDING : 0);
    bool is_in_its_line = is_in_line(other->from, edge) && is_in_line(other->to, edge);
    if (rs_collider_crossed(collider, other)) {
        self->is_at_join |= lies_on(self->end, other);
        self->is_through_line |= is_in_its_line;
    } else if (is_in_its_line) {
        rs_fixed centre = rs_centre(collider.box).x;
        self->spans_gap |= self->end.x > centre ? other->to.x < centre : other->from.x > centre;
    }
}

static rs_vec nearer_end(const rs_edge *edge, rs_collider collider, rs_vec away) {
    if (collider.round) {
        rs_vec centre = rs_centre(collider.box);
        rs_vec from = rs_minus(edge->from, centre), to = rs_minus(edge->to, centre);
        return rs_dot(from, from) < rs_dot(to, to) ? edge->from : edge->to;
    }
    int64_t lead = rs_dot(rs_minus(edge->from, edge->to), away);
    bool meets_from =
        rs_boxes_meet((rs_box){edge->from.x, edge->from.y, 0, 0}, rs_grown(collider.box, 1));
    return (lead != 0 ? lead > 0 : meets_from) ? edge->from : edge->to;
}

/* A circle meets an end after its lowest point has passed the edge's line. It came from above if,
 * traced back along its move, the square around it was over the edge as it passed that line. */
static bool came_from_above(const rs_probe *probe, const rs_edge *edge, rs_vec end, rs_vec away) {
    enum { UNIT = 1 << 16 };
    rs_vec up = rs_resized(rs_edge_front(edge), UNIT), normal = rs_resized(away, UNIT);
    rs_vec inward = rs_is_equal(end, edge->from) ? (rs_vec){-up.y, up.x} : (rs_vec){up.y, -up.x};
    int64_t below = UNIT - rs_dot(normal, up) / UNIT, over = UNIT + rs_dot(normal, inward) / UNIT;
    return below * (rs_dot(probe->move, inward) / UNIT) <= over * (-rs_dot(probe->move, up) / UNIT);
}

static bool rests_on_end(const rs_probe *probe, rs_vec end, rs_vec away) {
    rs_vec apart = rs_minus(rs_centre(probe->collider.box), end);
    int64_t reach = probe->collider.box.w / 2 + TOUCHING;
    return rs_dot(apart, apart) <= reach * reach && rs_abs(away.x) <= -away.y;
}

bool rs_one_way_stops(const rs_world *world, const rs_nearby *nearby, const rs_probe *probe,
                      const rs_edge *edge, const rs_contact *contact) {
    rs_vec front = rs_edge_front(edge), move = probe->move, away = contact->away;
    if (away.y >= 0 || rs_dot(front, away) <= 0 ||
        (probe->one_way_slope && move.y < rs_abs(move.x) &&
         !rs_is_ground(front, probe->one_way_slope)))
        return false;
    if (!contact->at_end)
        return true;
    neighbours around = {probe->collider, edge, .spans_gap = false};
    around.collider.box = rs_shifted(probe->collider.box,
                                     (rs_vec){rs_portion(move.x, contact->part, contact->whole),
                                              rs_portion(move.y, contact->part, contact->whole)});
    around.end = nearer_end(edge, around.collider, away);
    rs_visit_nearby(world, nearby, around.collider.box, probe->filter, note_neighbour, &around);
    return !around.is_at_join &&
           (!probe->collider.round || (around.spans_gap && !around.is_through_line) ||
            rests_on_end(probe, around.end, away) ||
            came_from_above(probe, edge, around.end, away));
}
