/* The marble: rolling, braking, bouncing and its shared jump. */
#include "stage.h"

static int32_t field(stage *s, const char *name) {
    return rs_body_get(stage_world(s), 0, name, INT32_MIN);
}

static void it_gains_speed_steadily_with_no_cap(void **state) {
    stage *s = *state;
    SOLID(s, 0, 160, 200000, 16);
    stage_body(s, "marble", 0, 160, 0, 0);
    assert_int_equal(stage_run(s, 1200, RIGHT).vx, PX(4800));
    assert_int_equal(stage_run(s, 60, 0).vx, PX(4800));
    stage_put(s, 0, "vx", 249998);
    assert_int_equal(stage_run(s, 2, RIGHT).vx, RS_MAX_SPEED);
}

static void the_brake_stops_it_and_holds_it_on_a_slope(void **state) {
    stage *s = *state;
    stage_ramp(s);
    stage_body(s, "marble", 200, 96, 300, 0);
    assert_int_equal(stage_run(s, 10, BRAKE).vx, PX(150));
    assert_int_equal(stage_run(s, 11, BRAKE).vx, 0);
    stage_put(s, 0, "x", 105);
    stage_put(s, 0, "y", 96);
    rs_body held = stage_run(s, 60, BRAKE), later = stage_run(s, 60, BRAKE);
    assert_true(held.x > PX(64) && later.x == held.x && later.y == held.y && later.grounded);
    assert_true(stage_run(s, 60, 0).x < PX(52));
    assert_int_equal(stage_run(s, 30, BRAKE).vx, 0);
}

static void the_brake_leaves_it_grounded_in_a_steep_wedge(void **state) {
    stage *s = *state;
    POLYLINE(s, 50, 100, 65, 160, 81, 100);
    stage_body(s, "marble", 59, 100, 0, 0);
    assert_true(stage_run(s, 120, 0).grounded);
    for (int32_t tick = 0; tick < 10; tick++)
        assert_true(stage_run(s, 1, BRAKE).grounded);
}

static void it_rolls_down_a_slope_without_leaving_it(void **state) {
    stage *s = *state;
    for (int32_t pieces = 1; pieces <= 50; pieces += 49) {
        stage_clear(s);
        for (int32_t i = 0; i < pieces; i++) {
            double x = 2000.0 / pieces * i, y = x * 0.75, next = 2000.0 / pieces * (i + 1);
            POLYGON(s, x, y, next, next * 0.75, x, next * 0.75);
        }
        stage_body(s, "marble", 10, 8, 0, 0);
        rs_body start = stage_run_until(s, RS_EVENT_LANDED, 0), end = stage_run(s, 120, 0);
        /* 900 * sin * cos for two seconds */
        assert_near(end.vx - start.vx, PX(864), PX(0.5));
        assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
        assert_int_equal(field(s, "contacts"), 1);
    }
}

static void it_spins_as_it_rolls_and_keeps_its_spin_in_the_air(void **state) {
    stage *s = *state;
    stage_floor(s);
    stage_body(s, "marble", 0, 160, 180, 0);
    stage_run(s, 2, 0); /* 6 px, which is one radian */
    assert_near(field(s, "angle"), s->way > 0 ? PX(57.2958) : PX(360 - 57.2958), 2);
    stage_run(s, 10, JUMP | LEFT);
    assert_near(field(s, "spin") * s->way, PX(28.6479), 1);
}

static rs_vec jump_velocity(stage *s, double x, double feet_at) {
    stage_set(s, "gravity", "0");
    stage_body(s, "marble", x, feet_at, 0, 0);
    stage_run(s, 3, 0);
    rs_body body = stage_run(s, 1, JUMP);
    return (rs_vec){body.vx, body.vy};
}

#define assert_jump(s, at_x, at_feet, wanted_x, wanted_y)  \
    do {                                                   \
        rs_vec velocity = jump_velocity(s, at_x, at_feet); \
        assert_int_equal(velocity.x, PX(wanted_x));        \
        assert_int_equal(velocity.y, PX(wanted_y));        \
        stage_clear(s);                                    \
    } while (0)

static void a_jump_is_shared_among_distinct_normals(void **state) {
    stage *s = *state;
    stage_floor(s);
    assert_jump(s, 0, 160, 0, -300);
    SOLID(s, -16, 0, 16, 160);
    assert_jump(s, 0, 100, 300, 0);
    stage_floor(s);
    SOLID(s, -16, 0, 16, 160);
    assert_jump(s, 0, 160, 150, -150);
    stage_floor(s);
    assert_jump(s, 0, 159, 0, 0);
}

static void a_surface_of_two_colliders_counts_once(void **state) {
    stage *s = *state;
    for (int32_t hundredths = 599; hundredths <= 601; hundredths++) {
        double join = hundredths / 100.0;
        SOLID(s, -16, 160, 16 + join, 16);
        SOLID(s, join, 160, 32, 16);
        assert_jump(s, 0, 160, 0, -300);
        SOLID(s, -16, 160, 16 + join, 16);
        SOLID(s, join, 160, 32, 16);
        SOLID(s, -16, 0, 16, 148 + join);
        SOLID(s, -16, 148 + join, 16, 20);
        assert_jump(s, 0, 160, 150, -150);
    }
    stage_tiles(s, -16, 144, "#..\n###\n");
    stage_floor(s);
    assert_jump(s, 0, 160, 150, -150);
}

static void normals_within_a_degree_count_once(void **state) {
    stage *s = *state;
    for (int32_t apart = 0; apart < 2; apart++) {
        double rise = apart ? 1.0 : 0.8; /* in 100 on each side: 1.15 and 0.92 degrees in all */
        stage_clear(s);
        POLYLINE(s, -100, 160 - rise, 0, 160, 100, 160 - rise);
        stage_body(s, "marble", -6, 159, 0, 0);
        stage_run_until(s, RS_EVENT_LANDED, 0);
        assert_int_equal(field(s, "contacts"), 1 + apart);
    }
}

static void a_perfect_bounce_gains_no_energy(void **state) {
    stage *s = *state;
    for (int32_t i = 0; i < 10; i++) {
        double drop = 20 + 17.3 * i;
        stage_clear(s);
        stage_floor(s);
        stage_set(s, "marble.bounciness", "1");
        stage_body(s, "marble", 0, 160 - drop, 0, 0);
        rs_fixed first = stage_look(s, 0).y;
        while (s->events[RS_EVENT_LANDED] < 100) {
            assert_true(stage_run(s, 1, 0).y >= first);
            assert_true(rs_world_tick(s->world) < 10000);
        }
        rs_fixed height = PX(160) - feet(stage_look(s, 0));
        assert_true(height + stage_rise(s, 100, 0) > PX(drop * 0.8));
    }
}

static void bouncing_round_a_bowl_gains_no_energy(void **state) {
    static const char *const bounciness[] = {"0", "0.5", "1"};
    stage *s = *state;
    for (int32_t i = 0; i < 3; i++) {
        stage_clear(s);
        POLYLINE(s, 0, -50, 0, 60, 20, 120, 70, 160, 110, 150, 130, 165, 190, 130, 200, -50);
        stage_set(s, "marble.bounciness", bounciness[i]);
        stage_body(s, "marble", 3, 0, 0, 0);
        assert_int_equal(stage_rise(s, 6000, 0), 0);
    }
}

static void it_bounces_by_bounciness_and_comes_to_rest(void **state) {
    stage *s = *state;
    stage_floor(s);
    SOLID(s, 20, 0, 16, 160);
    stage_set(s, "marble.bounciness", "0.5");
    stage_body(s, "marble", 0, 60, 200, 0);
    assert_near(stage_run_until(s, RS_EVENT_HIT_WALL, 0).vx, PX(-100), PX(0.1));
    rs_body body = stage_run(s, 300, 0);
    assert_true(feet(body) == PX(160) && body.vy == 0 && body.grounded);
}

static void it_carries_its_speed_round_a_loop(void **state) {
    stage *s = *state;
    POLYLINE(s, -200, 160, 0, 160, 15.5, 158, 30, 152, 42.4, 142.4, 52, 130, 58, 115.5, 60, 100, 58,
             84.5, 52, 70, 42.4, 57.6, 30, 48, 15.5, 42, 0, 40);
    stage_body(s, "marble", -50, 160, 900, 0);
    rs_body body = stage_run(s, 22, 0);
    assert_true(body.vx < PX(-300) && body.y < PX(60));
}

static void the_brake_holds_it_on_a_corner(void **state) {
    stage *s = *state;
    stage_set(s, "gravity", "3600");
    stage_set(s, "marble.brake", "3600");
    SOLID(s, 0, 96, 64, 16);
    stage_body(s, "marble", 60, 96, 0, 0);
    stage_run(s, 3, 0);
    rs_body held = stage_run(s, 6, BRAKE);
    for (int32_t tick = 0; tick < 30; tick++) {
        rs_body body = stage_run(s, 1, BRAKE);
        assert_true(body.grounded && body.x == held.x && body.y == held.y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(it_gains_speed_steadily_with_no_cap),
        BOTH_WAYS(the_brake_stops_it_and_holds_it_on_a_slope),
        BOTH_WAYS(the_brake_leaves_it_grounded_in_a_steep_wedge),
        BOTH_WAYS(the_brake_holds_it_on_a_corner),
        BOTH_WAYS(it_rolls_down_a_slope_without_leaving_it),
        BOTH_WAYS(it_spins_as_it_rolls_and_keeps_its_spin_in_the_air),
        BOTH_WAYS(a_jump_is_shared_among_distinct_normals),
        BOTH_WAYS(a_surface_of_two_colliders_counts_once),
        BOTH_WAYS(normals_within_a_degree_count_once),
        BOTH_WAYS(a_perfect_bounce_gains_no_energy),
        BOTH_WAYS(bouncing_round_a_bowl_gains_no_energy),
        BOTH_WAYS(it_bounces_by_bounciness_and_comes_to_rest),
        BOTH_WAYS(it_carries_its_speed_round_a_loop),
    };
    return cmocka_run_group_tests_name("marble", tests, NULL, NULL);
}
