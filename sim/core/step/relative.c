/* Running a solver relative to the surfaces that matter to the body.
 *
 * A body on the ground has been carried, and its velocity is counted from the ground's already. One
 * in the air has only been pushed. Now that its movement is known, it is carried again from where
 * it began the tick, this time along with what it is about to meet, and the solver does the rest.
 */
#include "core/step/air_frame.h"
#include "core/step/carry.h"

static bool is_where_platforms_left_it(const rs_turn *turn) {
    const rs_body_scratch *scratch = &turn->world->scratch[turn->id];
    rs_box left = rs_shifted(scratch->start, scratch->shift), box = rs_body_box(turn->body);
    return rs_is_equal(rs_corner(left), rs_corner(box)) && left.w == box.w && left.h == box.h;
}

static void add_velocity(rs_body *body, rs_vec velocity) {
    body->vx = rs_limit((int64_t)body->vx + velocity.x, RS_MAX_SPEED);
    body->vy = rs_limit((int64_t)body->vy + velocity.y, RS_MAX_SPEED);
}

/* A push that is the way it is going anyway takes the place of that much of its own movement, and
 * is no contact if it outruns it. */
static void absorb(rs_fixed push, rs_fixed *movement, int32_t *pressed) {
    if (rs_sign(push) != rs_sign(*movement))
        return;
    *pressed = rs_abs(push) < rs_abs(*movement) ? 0 : *pressed;
    *movement = rs_approach(*movement, 0, push);
}

/* A platform's steady speed is a unit more on some ticks than on others, and a body that has left
 * it has one of the two. That must not take the body into a wall or a hazard that it only touches.
 */
static bool only_drifts_into_platform(const rs_turn *turn, rs_fixed frame_x) {
    enum { DRIFT = 2 /* units */ };
    if (turn->movement.x == 0 || rs_abs(turn->movement.x) > DRIFT)
        return false;
    const rs_world *world = turn->world;
    const rs_level *level = world->level;
    rs_box box = rs_shifted(rs_body_box(turn->body), (rs_vec){turn->movement.x, 0});
    box = rs_swept(box, (rs_vec){0, turn->movement.y});
    rs_box side = {turn->movement.x > 0 ? box.x + box.w - 2 * DRIFT : box.x, box.y, 2 * DRIFT,
                   box.h};
    rs_search search = rs_search_begin(&level->platform_index, side);
    for (int32_t i = rs_search_next(&search); i >= 0; i = rs_search_next(&search)) {
        int32_t id = level->platforms[i].shape, kind = level->scene->shapes.items[id].kind;
        if ((kind == RS_SHAPE_SOLID || kind == RS_SHAPE_HAZARD) && rs_is_on(world, id) &&
            world->moves[i].x == frame_x && rs_platform_is_uneven(level, i, world->state->tick) &&
            rs_shape_meets(world, id, (rs_collider){side, false}))
            return true;
    }
    return false;
}

static void enter_air_frame(rs_turn *turn) {
    rs_world *world = turn->world;
    rs_vec frame = rs_choose_air_frame(turn);
    rs_crush unused;
    if ((rs_is_zero(frame) && rs_is_zero(world->scratch[turn->id].shift)) ||
        !rs_carry(world, turn->id, (rs_support){RS_TILES, .move = frame},
                  RS_HIT_ALL & ~turn->ignore, &unused))
        return;
    turn->frame = rs_velocity_of(world, frame);
    add_velocity(turn->body, rs_negated(turn->frame));
    turn->velocity = (rs_vec){turn->body->vx, turn->body->vy};
    turn->movement = rs_limited((int64_t)turn->movement.x - frame.x,
                                (int64_t)turn->movement.y - frame.y, RS_MAX_MOVE);
    rs_body_scratch *scratch = &world->scratch[turn->id];
    absorb(scratch->shift.x - frame.x, &turn->movement.x, &scratch->pressed.x);
    absorb(scratch->shift.y - frame.y, &turn->movement.y, &scratch->pressed.y);
    if (frame.x != 0 && only_drifts_into_platform(turn, frame.x))
        turn->movement.x = 0;
}

/* What the body passes through should not have carried or pushed it, unless it stood on nothing
 * else. */
static void leave_out_ignored(rs_turn *turn) {
    rs_body_scratch *scratch = &turn->world->scratch[turn->id];
    uint32_t mask = RS_HIT_ALL & ~turn->ignore;
    rs_support support = {scratch->ridden - 1,
                          .move = rs_move_of(turn->world, scratch->ridden - 1)};
    rs_crush unused;
    rs_find_support(turn->world, turn->id,
                    rs_support_probe((rs_collider){scratch->start, turn->round != 0}, mask),
                    RS_TICK_START, &support);
    if (!rs_carry(turn->world, turn->id, support, mask, &unused))
        return;
    scratch->ridden = support.shape + 1;
    turn->carried = rs_velocity_of(turn->world, support.move);
}

/* Kinds do their part in `react`: one that has left the ground adds `carried`, and one that has
 * landed takes off its ground's sideways speed. */
static void leave_frame(rs_turn *turn, bool stood) {
    rs_body *body = turn->body;
    rs_support support = {.shape = RS_TILES};
    rs_probe down = rs_support_probe(rs_collider_of(turn->world, turn->id), RS_HIT_ALL);
    body->ground_vx = turn->frame.x;
    /* With only tiles under it, and no frame, it makes no difference whether it stands. */
    bool matters =
        body->grounded && !(rs_is_zero(turn->frame) &&
                            rs_index_is_empty(&turn->world->level->edge_index,
                                              rs_grown(rs_swept(down.collider.box, down.move), 1)));
    /* The next tick begins with this same test, before it knows what the body ignores. */
    bool stands = matters && rs_find_support(turn->world, turn->id, down, RS_TICK_END, &support);
    down.mask &= ~turn->ignore;
    if (stands && turn->ignore)
        rs_find_support(turn->world, turn->id, down, RS_TICK_END, &support);
    rs_vec ground = rs_velocity_of(turn->world, support.move), gain = {0, 0};
    /* A wedge that changes has no one speed, and a body that lands in it keeps none from it. */
    if (turn->world->scratch[turn->id].follows_wedge && stands)
        turn->frame = ground;
    if (stands && !stood)
        gain = (rs_vec){turn->frame.x - (turn->was_grounded ? ground.x : 0),
                        turn->round ? turn->frame.y - ground.y : 0};
    else if (!stands && (!stood || body->grounded))
        gain = turn->frame;
    add_velocity(body, gain);
    turn->wall_speed = rs_add(turn->wall_speed, gain.x);
    turn->ground = support.shape;
    body->ground_vx = ground.x;
    turn->frame = stands ? (rs_vec){0, 0} : turn->frame;
}

void rs_turn_solve_relative(rs_turn *turn, rs_turn_fn *solve) {
    rs_turn_frame *running = rs_running_frame(turn);
    if (!running || !solve)
        return;
    if (turn->world->level->platform_count == 0 || running->is_relative) {
        solve(turn);
        return;
    }
    const rs_body_scratch *scratch = &turn->world->scratch[turn->id];
    bool stood = scratch->stands;
    rs_vec velocity = turn->velocity, movement = turn->movement;
    turn->frame = (rs_vec){0, 0};
    if (!stood && is_where_platforms_left_it(turn))
        enter_air_frame(turn);
    else if (turn->ignore && !rs_is_zero(scratch->shift) && is_where_platforms_left_it(turn))
        leave_out_ignored(turn);
    turn->frame = stood ? turn->carried : turn->frame;

    running->is_relative = true;
    solve(turn);
    running->is_relative = false;
    if (running->despawned)
        return;
    leave_frame(turn, stood);
    turn->velocity = velocity;
    turn->movement = movement;
}
