/* Triggers, enemies, attacks, death and respawning. */
#include "stage.h"

static void triggers_fire_along_the_path_at_any_speed(void **state) {
    static const int32_t events[] = {[RS_SHAPE_HAZARD] = RS_EVENT_DIED,
                                     [RS_SHAPE_GOAL] = RS_EVENT_GOAL,
                                     [RS_SHAPE_PICKUP] = RS_EVENT_COLLECTED};
    stage *s = *state;
    for (int32_t sort = RS_SHAPE_HAZARD; sort <= RS_SHAPE_PICKUP; sort++) {
        for (int32_t speed = 300; speed <= 240000; speed *= 28) {
            FOR_EACH_COLLIDER(s, kind) {
                stage_floor(s);
                stage_rect(s, sort, 50, 150, 1, 10);
                stage_rect(s, sort, 20, 100, 1, 10); /* above the path */
                stage_body(s, kind, 0, 160, speed, 0);
                stage_run(s, 25, RIGHT);
                assert_int_equal(s->events[events[sort]], 1);
                assert_int_equal(rs_shape_is_on(s->world, 1), sort != RS_SHAPE_PICKUP);
                assert_true(rs_shape_is_on(s->world, 2));
            }
        }
    }
}

static void a_trigger_behind_a_wall_does_not_fire(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_floor(s);
        SOLID(s, 49, 0, 1, 160);
        stage_rect(s, RS_SHAPE_HAZARD, 50, 0, 10, 160);
        stage_body(s, kind, 0, 160, 50000, 0);
        stage_run(s, 25, RIGHT);
        assert_int_equal(s->events[RS_EVENT_HURT], 0);
    }
}

static void a_moving_trigger_fires_at_any_speed(void **state) {
    stage *s = *state;
    for (int32_t speed = 60; speed <= 6000; speed *= 10) {
        FOR_EACH_COLLIDER(s, kind) {
            stage_floor(s);
            stage_platform(s, RS_SHAPE_HAZARD, -30, 150, 2, 2, 10000, 0, speed);
            stage_body(s, kind, 0, 160, 0, 0);
            stage_run(s, 40, 0);
            assert_int_equal(s->events[RS_EVENT_DIED], 1);
        }
    }
}

static void spikes_on_a_lift_do_not_reach_its_rider(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_platform(s, RS_SHAPE_HAZARD, 0, 150, 10, 10, 64, -20, 240);
        stage_platform(s, RS_SHAPE_SOLID, 0, 160, 32, 8, 64, -20, 240);
        stage_platform(s, RS_SHAPE_HAZARD, 22, 150, 10, 10, 64, -20, 240);
        stage_body(s, kind, 10, 160, 0, 0);
        stage_run(s, 100, 0);
        assert_int_equal(s->events[RS_EVENT_HURT], 0);
        stage_run(s, 2, LEFT);
        assert_int_equal(s->events[RS_EVENT_HURT], 1);
    }
}

static void a_solid_hazard_hurts_what_lands_on_it(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_floor(s);
        stage_rect(s, RS_SHAPE_HAZARD, 0, 160, 32, 16);
        stage_body(s, kind, 10, 100, 0, 0);
        assert_int_equal(feet(stage_run_until(s, RS_EVENT_DIED, 0)), PX(160));
    }
}

static void a_dead_body_ignores_input_and_then_respawns(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_floor(s);
        stage_rect(s, RS_SHAPE_HAZARD, 50, 150, 16, 10);
        stage_body(s, kind, 5, 160, 0, 0);
        assert_int_equal(stage_run_until(s, RS_EVENT_DIED, RIGHT).action, RS_ACTION_DEAD);
        assert_true(stage_run(s, 29, JUMP).dead);
        rs_body body = stage_run(s, 1, JUMP);
        assert_true(body.x == PX(5) && body.vx == 0 && body.health == 3 && !body.dead);
        assert_int_equal(s->events[RS_EVENT_RESPAWNED], 1);
        assert_int_equal(s->events[RS_EVENT_JUMPED], 0);
    }
}

static void a_body_that_falls_far_below_the_level_respawns(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        SOLID(s, 100, 160, 16, 16);
        stage_body(s, kind, 0, 100, 0, 0);
        rs_fixed lowest = 0;
        while (!s->events[RS_EVENT_FELL] && rs_world_tick(stage_world(s)) < 600) {
            lowest = stage_look(s, 0).y;
            stage_run(s, 1, 0);
        }
        assert_in_range(lowest, PX(2140), PX(2176));
        assert_int_equal(feet(stage_look(s, 0)), PX(100));
    }
}

static void a_goblin_patrols_between_a_wall_and_a_ledge(void **state) {
    stage *s = *state;
    SOLID(s, 0, 160, 100, 16);
    SOLID(s, -16, 100, 16, 76);
    SOLID(s, 1000, 160, 100, 16);
    stage_body(s, "walker", 1000, 160, 0, 0);
    stage_body(s, "goblin", 40, 160, 0, 0);
    int32_t at_wall = 0, at_ledge = 0;
    for (int32_t tick = 0; tick < 3000; tick++) {
        stage_run(s, 1, 0);
        rs_body goblin = stage_look(s, 1);
        assert_int_equal(feet(goblin), PX(160));
        at_wall += goblin.x == 0;
        at_ledge += goblin.x >= PX(88);
    }
    assert_true(at_wall > 3 && at_ledge > 3);
}

static void a_goblin_with_no_room_to_patrol_stands(void **state) {
    enum { POST, SLOT, WEDGE, PLACES };
    stage *s = *state;
    for (int32_t place = POST; place < PLACES; place++) {
        stage_clear(s);
        if (place == POST)
            SOLID(s, 2, 160, 8, 16);
        else if (place == SLOT)
            POLYLINE(s, 0, 100, 0, 160, 12, 160, 12, 100);
        else
            POLYLINE(s, -30, 100, 6, 172, 42, 100);
        stage_body(s, "goblin", 0, 160, 0, 0);
        assert_true(rs_body_set(stage_world(s), 0, "player", RS_NO_PLAYER));
        rs_body start = stage_run(s, 5, 0);
        int32_t hits = s->events[RS_EVENT_HIT_WALL];
        for (int32_t tick = 0; tick < 60; tick++) {
            rs_body goblin = stage_run(s, 1, 0);
            assert_int_equal(goblin.facing, start.facing);
            assert_int_equal(goblin.x, start.x);
        }
        assert_int_equal(s->events[RS_EVENT_HIT_WALL], hits);
    }
}

static void a_goblin_chases_hops_lunges_and_hurts(void **state) {
    stage *s = *state;
    stage_floor(s);
    SOLID(s, 56, 144, 8, 16);
    stage_body(s, "walker", 0, 160, 0, 0);
    stage_body(s, "goblin", 90, 160, 0, 0);
    uint32_t actions = 0;
    for (int32_t tick = 0; tick < 300 && !s->events[RS_EVENT_HURT]; tick++) {
        stage_run(s, 1, 0);
        actions |= 1U << stage_look(s, 1).action;
    }
    assert_true(actions >> RS_ACTION_JUMP & actions >> RS_ACTION_DASH & 1);
    assert_int_equal(stage_look(s, 0).health, 2);
    assert_true(stage_run(s, 5, 0).x < PX(-10));
}

static void a_goblin_climbs_back_up_a_cliff_under_diagonal_only(void **state) {
    stage *s = *state;
    for (int32_t diagonal = 0; diagonal < 2; diagonal++) {
        stage_clear(s);
        stage_floor(s);
        SOLID(s, 64, 96, 200, 64);
        stage_set(s, "solver", diagonal ? "diagonal" : "axis");
        stage_body(s, "walker", 110, 96, 0, 0);
        stage_body(s, "goblin", 30, 160, 0, 0);
        rs_fixed highest = PX(160);
        for (int32_t tick = 0; tick < 600; tick++) {
            stage_run(s, 1, 0);
            highest = feet(stage_look(s, 1)) < highest ? feet(stage_look(s, 1)) : highest;
        }
        assert_int_equal(highest <= PX(96), diagonal);
        assert_true(highest < PX(140));
    }
}

static void a_bat_hovers_near_its_start_and_chases_but_not_through_walls(void **state) {
    stage *s = *state;
    stage_floor(s);
    SOLID(s, 300, -500, 1, 660);
    stage_body(s, "walker", 1000, 160, 0, 0);
    stage_body(s, "bat", 200, 60, 0, 0);
    for (int32_t tick = 0; tick < 1000; tick++) {
        stage_run(s, 1, 0);
        assert_near(stage_look(s, 1).x, PX(200), PX(60));
        assert_near(feet(stage_look(s, 1)), PX(60), PX(60));
    }
    stage_put(s, 0, "x", 302);
    stage_put(s, 1, "x", 270);
    stage_put(s, 1, "y", 100);
    stage_run(s, 200, 0);
    assert_near(stage_look(s, 1).x, PX(280), PX(8));
    assert_int_equal(s->events[RS_EVENT_HURT], 0);
    stage_put(s, 0, "x", 240);
    stage_run_until(s, RS_EVENT_HURT, 0);
}

static void an_attack_hits_only_where_it_is_aimed(void **state) {
    static const double places[][2] = {{14, 0}, {-14, 0}, {0, -16}, {0, 12}};
    static const uint32_t aims[] = {RIGHT, LEFT, UP, DOWN};
    stage *s = *state;
    for (int32_t aim = 0; aim < 4; aim++) {
        stage_clear(s);
        stage_set(s, "bat.health", "2");
        stage_body(s, "walker", 0, 0, 0, 0);
        for (int32_t i = 0; i < 4; i++)
            stage_body(s, "bat", places[i][0], places[i][1], 0, 0);
        stage_run(s, 1, aims[aim] | ATTACK);
        for (int32_t i = 0; i < 4; i++)
            assert_int_equal(stage_look(s, 1 + i).health, i == aim ? 1 : 2);
    }
}

static stage *facing_a_still_goblin(void **state) {
    stage *s = *state;
    stage_clear(s);
    stage_floor(s);
    stage_set(s, "goblin.run_speed", "0");
    stage_set(s, "goblin.dash_ticks", "0");
    stage_body(s, "walker", 0, 160, 0, 0);
    stage_body(s, "goblin", 16, 160, 0, 0);
    return s;
}

static void knockback_goes_through_the_solver(void **state) {
    for (int32_t walled = 0; walled < 2; walled++) {
        stage *s = facing_a_still_goblin(state);
        if (walled)
            SOLID(s, 30, 0, 1, 160);
        stage_run(s, 3, ATTACK);
        assert_int_equal(stage_look(s, 1).action, RS_ACTION_HURT);
        stage_run(s, 40, 0);
        rs_body goblin = stage_look(s, 1);
        assert_near(goblin.x, walled ? PX(18) : PX(16 + 23.92), PX(0.01));
        assert_true(goblin.knock_x == 0 && goblin.health == 1 && goblin.grounded);
    }
}

static void a_hurt_body_is_invulnerable_for_a_while(void **state) {
    stage *s = facing_a_still_goblin(state);
    stage_set(s, "goblin.knockback", "0");
    stage_put(s, 0, "x", 16);
    assert_int_equal(stage_run(s, 46, 0).health, 2);
    assert_int_equal(stage_run(s, 1, 0).health, 1);
    stage_run_until(s, RS_EVENT_DIED, 0);
    assert_int_equal(stage_run_until(s, RS_EVENT_RESPAWNED, 0).health, 3);
}

static void a_slain_enemy_goes_unless_enemies_respawn(void **state) {
    for (int32_t returns = 0; returns < 2; returns++) {
        stage *s = facing_a_still_goblin(state);
        stage_set(s, "walker.attack_damage", "2");
        stage_set(s, "enemies_respawn", returns ? "true" : "false");
        stage_run(s, 1, ATTACK);
        assert_int_equal(stage_look(s, 1).action, RS_ACTION_DEAD);
        stage_run(s, 30, 0);
        assert_int_equal(rs_body_get(s->world, 1, "health", -1), returns ? 2 : -1);
    }
}

static void enemies_collect_nothing_and_do_not_hurt_each_other(void **state) {
    stage *s = *state;
    stage_floor(s);
    int32_t pickup = stage_rect(s, RS_SHAPE_PICKUP, 0, 100, 100, 60);
    stage_body(s, "walker", 1000, 160, 0, 0);
    stage_body(s, "goblin", 40, 160, 0, 0);
    stage_body(s, "goblin", 44, 160, 0, 0);
    stage_run(s, 60, 0);
    assert_true(rs_shape_is_on(s->world, pickup));
    assert_int_equal(stage_look(s, 1).health + stage_look(s, 2).health, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(triggers_fire_along_the_path_at_any_speed),
        BOTH_WAYS(a_trigger_behind_a_wall_does_not_fire),
        BOTH_WAYS(a_moving_trigger_fires_at_any_speed),
        BOTH_WAYS(spikes_on_a_lift_do_not_reach_its_rider),
        BOTH_WAYS(a_solid_hazard_hurts_what_lands_on_it),
        BOTH_WAYS(a_dead_body_ignores_input_and_then_respawns),
        BOTH_WAYS(a_body_that_falls_far_below_the_level_respawns),
        BOTH_WAYS(a_goblin_patrols_between_a_wall_and_a_ledge),
        BOTH_WAYS(a_goblin_with_no_room_to_patrol_stands),
        BOTH_WAYS(a_goblin_chases_hops_lunges_and_hurts),
        BOTH_WAYS(a_goblin_climbs_back_up_a_cliff_under_diagonal_only),
        BOTH_WAYS(a_bat_hovers_near_its_start_and_chases_but_not_through_walls),
        BOTH_WAYS(an_attack_hits_only_where_it_is_aimed),
        BOTH_WAYS(knockback_goes_through_the_solver),
        BOTH_WAYS(a_hurt_body_is_invulnerable_for_a_while),
        BOTH_WAYS(a_slain_enemy_goes_unless_enemies_respawn),
        BOTH_WAYS(enemies_collect_nothing_and_do_not_hurt_each_other),
    };
    return cmocka_run_group_tests_name("combat", tests, NULL, NULL);
}
