/* Sweeping a box, a circle or a ray through the world, to the first edge that stops it. */
#include "core/world/corners.h"
#include "core/world/one_way.h"
#include "core/world/sweep_tiles.h"

enum { FACES = RS_HIT_TOPS | RS_HIT_SIDES | RS_HIT_UNDERSIDES };

/* A circle's time at an end is rounded, and must not beat the side that the end lies in. */
enum { END_PENALTY = 2 };

typedef struct sweep {
    const rs_world *world;
    const rs_nearby *nearby;
    const rs_probe *probe;
    rs_fixed length; /* on the longer axis */
    bool found;
    rs_fixed rank; /* how far the best contact is, on that axis */
    rs_contact contact;
    rs_edge edge; /* of the best contact */
    rs_hit *hit;
} sweep;

static uint32_t face_of(rs_vec away) {
    return rs_abs(away.x) > rs_abs(away.y) ? RS_HIT_SIDES
           : away.y < 0                    ? RS_HIT_TOPS
                                           : RS_HIT_UNDERSIDES;
}

static uint32_t bits_of(const rs_edge *edge) {
    static const uint32_t bits[RS_SHAPE_KINDS] = {[RS_SHAPE_SOLID] = FACES,
                                                  [RS_SHAPE_ONE_WAY] = RS_HIT_ONE_WAY,
                                                  [RS_SHAPE_GROUND] = RS_HIT_GROUND,
                                                  [RS_SHAPE_WALL] = RS_HIT_WALL};
    return bits[edge->kind];
}

static rs_vec moved_at(rs_vec move, const rs_contact *contact) {
    return (rs_vec){rs_portion(move.x, contact->part, contact->whole),
                    rs_portion(move.y, contact->part, contact->whole)};
}

/* The bit of the mask under which a contact stops the sweep, or 0. */
static uint32_t stopped_by(const sweep *self, const rs_edge *edge, const rs_contact *contact) {
    rs_vec front = rs_edge_front(edge);
    int64_t facing = rs_dot(front, contact->away);
    if (edge->kind == RS_SHAPE_ONE_WAY)
        return rs_one_way_stops(self->world, self->nearby, self->probe, edge, contact)
                   ? RS_HIT_ONE_WAY
                   : 0;
    if (edge->sides == RS_FACE && facing <= 0)
        return 0;
    if (edge->kind != RS_SHAPE_SOLID)
        return bits_of(edge);
    uint32_t face = face_of(contact->away);
    if ((self->probe->mask & FACES) == FACES)
        return face;
    bool from_front = facing > 0 || (facing < 0 && edge->sides == RS_LINE);
    return from_front && face == face_of(facing > 0 ? front : rs_negated(front))
               ? face & self->probe->mask
               : 0;
}

static int64_t reach_of(rs_vec from, rs_vec to, rs_vec direction) {
    return rs_dot(from, direction) > rs_dot(to, direction) ? rs_dot(from, direction)
                                                           : rs_dot(to, direction);
}

static int32_t facing_of(const rs_world *world) {
    return world->acting < 0 ? 1 : rs_body_of(world, world->acting)->facing;
}

/* A circle's times are rounded, so of two ends that it meets at once one may be nearer. This is the
 * square of how far the end is from its centre. */
static int64_t distance_to_end(const sweep *self, const rs_edge *edge) {
    rs_contact when = {.part = (uint64_t)(self->rank - END_PENALTY),
                       .whole = (uint64_t)self->length};
    rs_vec centre =
        rs_plus(rs_centre(self->probe->collider.box), moved_at(self->probe->move, &when));
    rs_vec from = rs_minus(edge->from, centre), to = rs_minus(edge->to, centre);
    return rs_dot(from, from) < rs_dot(to, to) ? rs_dot(from, from) : rs_dot(to, to);
}

/* Between contacts at the same place: a side before an end, the nearer end, then the one more
 * squarely in the way, the one that gives way less, the calmer by its move and then by its way, a
 * solid before a one-way, the lower id, and the edge that reaches further on, or back. The order in
 * which they were found never decides, so a mirrored scene chooses alike. */
static bool wins_tie(const sweep *self, const rs_edge *edge, const rs_contact *contact) {
    const rs_hit *best = self->hit;
    rs_vec move = self->probe->move;
    if (contact->at_end != self->contact.at_end)
        return !contact->at_end;
    if (contact->at_end && self->probe->collider.round &&
        distance_to_end(self, edge) != distance_to_end(self, &self->edge))
        return distance_to_end(self, edge) < distance_to_end(self, &self->edge);
    if (rs_cross(contact->away, best->away) != 0) {
        rs_vec mine = rs_resized(contact->away, RS_MAX_SIZE),
               theirs = rs_resized(best->away, RS_MAX_SIZE);
        if (rs_dot(mine, move) != rs_dot(theirs, move))
            return rs_dot(mine, move) < rs_dot(theirs, move);
        if (mine.y != theirs.y)
            return mine.y < theirs.y;
        if (mine.x != theirs.x) /* each mirrors the other: the one that the body faces */
            return (mine.x < theirs.x) == (facing_of(self->world) > 0);
    }
    rs_vec motion = rs_move_of(self->world, edge->shape),
           other = rs_move_of(self->world, best->shape);
    if (rs_dot(motion, move) != rs_dot(other, move))
        return rs_dot(motion, move) < rs_dot(other, move);
    if (!rs_is_equal(motion, other))
        return rs_is_calmer(motion, other, facing_of(self->world));
    rs_vec ways[2];
    if (edge->shape != best->shape &&
        rs_ways_part(self->world, (int32_t[]){edge->shape, best->shape}, ways))
        return rs_is_calmer(ways[0], ways[1], facing_of(self->world));
    if ((edge->kind == RS_SHAPE_ONE_WAY) != (best->what == RS_HIT_ONE_WAY))
        return edge->kind != RS_SHAPE_ONE_WAY;
    if (edge->shape != best->shape)
        return edge->shape < best->shape;
    bool ends_alike = reach_of(edge->from, edge->to, move) == reach_of(best->from, best->to, move);
    rs_vec direction = ends_alike ? rs_negated(move) : move;
    return reach_of(edge->from, edge->to, direction) > reach_of(best->from, best->to, direction);
}

/* A one-way has no side to guard its end, on which a circle may lie below the level of the top. */
static bool moves_off_face(const rs_probe *probe, const rs_edge *edge) {
    return edge->sides == RS_FACE && rs_dot(rs_edge_front(edge), probe->move) >= 0 &&
           !(probe->collider.round && edge->kind == RS_SHAPE_ONE_WAY);
}

static void try_edge(void *context, const rs_edge *edge) {
    sweep *self = context;
    const rs_probe *probe = self->probe;
    rs_contact contact;
    if (!(bits_of(edge) & probe->mask) || moves_off_face(probe, edge) ||
        !rs_collider_contact(probe->collider, probe->move, edge, &contact))
        return;
    rs_fixed rank = rs_portion(self->length, contact.part, contact.whole) +
                    (probe->collider.round && contact.at_end ? END_PENALTY : 0);
    if (self->found &&
        (rank > self->rank || (rank == self->rank && !wins_tie(self, edge, &contact))))
        return;
    uint32_t what = stopped_by(self, edge, &contact);
    if (!what)
        return;
    self->found = true;
    self->rank = rank;
    self->contact = contact;
    self->edge = *edge;
    *self->hit = (rs_hit){.away = contact.away,
                          .from = edge->from,
                          .to = edge->to,
                          .shape = edge->shape,
                          .what = what};
}

typedef struct stop_check {
    const sweep *sweep;
    rs_collider end;
    bool blocked;
} stop_check;

/* It may pass into a one-way from below or from the side, but not because a stop is rounded. */
static bool is_rounded_into(const sweep *self, rs_box end, const rs_edge *edge) {
    rs_probe way = *self->probe;
    rs_contact contact;
    if (way.collider.round && (!rs_collider_contact(way.collider, way.move, edge, &contact) ||
                               rs_portion(self->length, contact.part, contact.whole) > self->rank))
        return true;
    way.one_way_slope = way.move.y >= rs_abs(way.move.x) ? 0 : way.one_way_slope;
    way.move = rs_minus(rs_corner(end), rs_corner(way.collider.box));
    return rs_collider_contact(way.collider, way.move, edge, &contact) &&
           rs_one_way_stops(self->world, NULL, &way, edge, &contact);
}

static void check_stop(void *context, const rs_edge *edge) {
    stop_check *at = context;
    const rs_probe *probe = at->sweep->probe;
    uint32_t bits = bits_of(edge);
    if (at->blocked || (bits & probe->mask) != bits || !rs_collider_crossed(at->end, edge) ||
        rs_collider_crossed(probe->collider, edge))
        return;
    at->blocked = edge->kind != RS_SHAPE_ONE_WAY || is_rounded_into(at->sweep, at->end.box, edge);
}

static bool can_stop_at(const sweep *self, rs_vec moved) {
    stop_check at = {
        self, {rs_shifted(self->probe->collider.box, moved), self->probe->collider.round}, false};
    if (!rs_is_zero(moved))
        rs_visit_nearby(self->world, self->nearby, at.end.box, self->probe->filter, check_stop,
                        &at);
    return !at.blocked;
}

/* Rounds one coordinate of the stop away from the surface, which may be onward. */
static inline rs_fixed rounded_away(rs_fixed move, rs_fixed away, const rs_contact *contact) {
    rs_fixed moved = rs_portion(move, contact->part, contact->whole);
    bool onward = rs_sign(move) == rs_sign(away) &&
                  rs_compare_products(rs_magnitude(moved), contact->whole, rs_magnitude(move),
                                      contact->part) < 0;
    return onward ? moved + rs_sign(move) : moved;
}

/* The exact stop is seldom a whole number of units. This finds one near it that overlaps nothing.
 */
static rs_vec round_stop(const sweep *self) {
    enum { FAR_BACK = 4 /* units; much further, and it would not be touching */ };
    rs_vec move = self->probe->move, away = self->contact.away;
    rs_vec moved = {rounded_away(move.x, away.x, &self->contact),
                    rounded_away(move.y, away.y, &self->contact)};
    if (self->probe->collider.box.w == 0 || can_stop_at(self, moved))
        return moved;
    rs_vec outward = {moved.x + rs_sign(away.x), moved.y + rs_sign(away.y)};
    if (can_stop_at(self, outward))
        return outward;
    for (int64_t back = 1; back < self->rank; back *= 2) {
        moved = moved_at(move, &(rs_contact){.part = (uint64_t)(self->rank - back -
                                                                (self->rank - back > self->length)),
                                             .whole = (uint64_t)self->length});
        if (can_stop_at(self, moved))
            return moved;
        /* A move along another surface may be rounded into that one wherever it stops. */
        rs_vec beside[] = {{moved.x + rs_sign(move.x), moved.y},
                           {moved.x, moved.y + rs_sign(move.y)}};
        for (int32_t i = 0; back >= FAR_BACK && i < RS_COUNT(beside); i++)
            if (can_stop_at(self, beside[i]))
                return beside[i];
    }
    return (rs_vec){0, 0};
}

/* A long slanted sweep goes in pieces, since the box around all of it holds too much. */
static void search_in_pieces(sweep *self) {
    enum { PIECE = RS_FIXED(256) };
    const rs_probe *probe = self->probe;
    rs_box from = probe->collider.box;
    if (self->length <= PIECE) {
        rs_visit_nearby(self->world, self->nearby, rs_grown(rs_swept(from, probe->move), 1),
                        probe->filter, try_edge, self);
        return;
    }
    for (rs_fixed done = 0; done < self->length && !(self->found && self->rank < done);) {
        done = rs_min(done + PIECE, self->length);
        rs_box to =
            rs_shifted(probe->collider.box,
                       done == self->length
                           ? probe->move
                           : moved_at(probe->move, &(rs_contact){.part = (uint64_t)done,
                                                                 .whole = (uint64_t)self->length}));
        rs_visit_nearby(self->world, self->nearby, rs_grown(rs_union(from, to), 1), probe->filter,
                        try_edge, self);
        from = to;
    }
}

/* Between grids the nearer hit counts; at the same place, a solid before a one-way. */
static int32_t tile_rank(const rs_hit *hit) {
    return 2 * rs_abs(hit->moved.x + hit->moved.y) + (hit->what == RS_HIT_ONE_WAY);
}

static void search_along_axis(sweep *self) {
    const rs_probe *probe = self->probe;
    const rs_level *level = self->world->level;
    rs_box box = probe->collider.box;
    rs_vec reach = probe->move;
    rs_box swept = rs_swept(box, reach);
    for (int32_t i = -1;
         rs_passes_tiles(probe->filter) && (i = rs_next_grid(level, swept, i)) >= 0;) {
        rs_hit found;
        if (!rs_sweep_grid(&level->tiles[i], box, reach, probe->mask, &found) ||
            (self->found && tile_rank(&found) >= tile_rank(self->hit)))
            continue;
        *self->hit = found;
        self->found = true;
        self->contact = (rs_contact){.away = found.away};
        self->rank = rs_abs(found.moved.x + found.moved.y);
    }
    reach = self->found ? self->hit->moved : reach;
    if (level->edge_index.count > 0)
        rs_visit_shape_edges(self->world, rs_swept(box, reach), probe->filter, try_edge, self);
}

bool rs_sweep_among(const rs_world *world, const rs_nearby *nearby, const rs_probe *probe,
                    rs_hit *hit, rs_direction *outward) {
    rs_vec move = probe->move;
    sweep self;
    self.world = world;
    self.nearby = nearby;
    self.probe = probe;
    self.length = rs_max(rs_abs(move.x), rs_abs(move.y));
    self.found = false;
    self.hit = hit;
    bool along_axis =
        !probe->collider.round && probe->collider.box.w > 0 && (move.x == 0 || move.y == 0);
    if (self.length > 0 && along_axis)
        search_along_axis(&self);
    else if (self.length > 0)
        search_in_pieces(&self);
    if (self.found) {
        rs_vec away = hit->away;
        hit->moved = along_axis ? (rs_vec){self.rank * rs_sign(move.x), self.rank * rs_sign(move.y)}
                                : round_stop(&self);
        bool is_slanted = away.x && away.y;
        rs_direction direction = is_slanted ? rs_contact_direction(&self.edge, away)
                                            : (rs_direction){{rs_sign(away.x), rs_sign(away.y)}, 1};
        hit->normal = is_slanted ? rs_along(direction, RS_ONE)
                                 : (rs_vec){direction.along.x * RS_ONE, direction.along.y * RS_ONE};
        if (outward)
            *outward = direction;
    } else {
        *hit = (rs_hit){.moved = move};
    }
    if (world->sink && !probe->filter.move)
        rs_report_cast(world, &(rs_cast){world->acting, probe->collider.round, probe->collider.box,
                                         move, probe->mask, self.found ? hit : NULL});
    return self.found;
}

bool rs_sweep(const rs_world *world, const rs_probe *probe, rs_hit *hit) {
    rs_box box = probe->collider.box;
    return !probe->collider.round && rs_passes_tiles(probe->filter) &&
                   rs_meets_only_tiles(world, box, probe->move)
               ? rs_sweep_only_tiles(world, box, probe->move, probe->mask, hit)
               : rs_sweep_among(world, NULL, probe, hit, NULL);
}
