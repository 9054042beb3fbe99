/* The platforms' part of a tick: they all move at once, and then each body catches up. */
#include "core/step/carry.h"
#include "core/world/corners.h"

static void advance_platforms(rs_world *world) {
    world->longest_move = 0;
    world->has_corners = false;
    for (int32_t i = 0; i < world->level->platform_count; i++) {
        rs_vec offset = rs_platform_offset(world->level, i, world->state->tick);
        rs_vec move = world->moves[i] = rs_minus(offset, world->offsets[i]);
        world->offsets[i] = offset;
        bool turns = rs_platform_turns(world, i);
        rs_fixed speed = world->level->scene->shapes.items[world->level->platforms[i].shape].speed;
        world->has_corners |= turns;
        world->longest_move =
            rs_max(world->longest_move,
                   turns ? speed / world->level->rate + 1 : rs_max(rs_abs(move.x), rs_abs(move.y)));
    }
}

/* It is respawned or removed at once, since a platform is now in its place. Spikes on the platform
 * have got to it first. */
static void crush_body(rs_world *world, int32_t id, rs_crush crush) {
    rs_body *body = rs_body_of(world, id);
    rs_place_body(body, rs_plus((rs_vec){body->x, body->y}, crush.shift));
    world->scratch[id].shift = crush.shift;
    if (world->level->trigger_count > 0)
        rs_meet_triggers_on_shift(world, id);
    if (!body->dead) {
        rs_emit(world, (rs_event){RS_EVENT_CRUSHED, id, crush.shape, -1});
        rs_emit(world, (rs_event){RS_EVENT_DIED, id, crush.shape, -1});
    }
    world->scratch[id].is_crushed = true;
    body->health = 0;
    body->dead = 1;
    rs_update_lifecycle(world, id);
}

/* A circle that has bounced further is in the air, though still grounded. Its kind's code should
 * find it where it is relative to its surroundings, so it goes along with them there. */
static rs_support frame_of_grounded(rs_world *world, int32_t id) {
    rs_body_scratch *scratch = &world->scratch[id];
    rs_probe down = rs_support_probe(rs_collider_of(world, id), RS_HIT_ALL);
    rs_support support = {.shape = RS_TILES};
    scratch->stands = rs_find_support(world, id, down, RS_TICK_START, &support);
    scratch->ridden = support.shape + 1;
    if (!scratch->stands && down.collider.round) {
        rs_box area =
            rs_surroundings(scratch->start, down.move.y + 2 * (int64_t)world->longest_move);
        rs_find_calmest(world, rs_list_motions(world, area), area, rs_body_of(world, id)->facing,
                        &support.move);
    }
    return support;
}

static void carry_body(rs_world *world, int32_t id) {
    rs_body *body = rs_body_of(world, id);
    rs_body_scratch *scratch = &world->scratch[id];
    *scratch = (rs_body_scratch){.start = rs_body_box(body), .stands = body->grounded != 0};
    world->acting = id;
    rs_box area = rs_grown(scratch->start, RS_CONTACT_GAP);
    if (!(scratch->stands && rs_tuned_kind_of(world, id)->round) &&
        rs_list_motions(world, area).count == 1 &&
        rs_next_corner(world, area, 0) == RS_WHOLE_MOVE) {
        body->ground_vx = 0;
        return;
    }
    rs_support frame =
        body->grounded ? frame_of_grounded(world, id) : (rs_support){.shape = RS_TILES};
    body->ground_vx = rs_velocity_of(world, rs_move_of(world, scratch->ridden - 1)).x;
    rs_crush crush;
    if (!rs_carry(world, id, frame, RS_HIT_ALL, &crush))
        crush_body(world, id, crush);
}

void rs_move_platforms(rs_world *world) {
    advance_platforms(world);
    for (int32_t id = 0; id < rs_id_end(world); id++) {
        if (!*rs_slot(world, id))
            continue;
        carry_body(world, id);
        rs_note_body(world, id);
    }
}
