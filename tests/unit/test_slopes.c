/* Steep faces, wedges and slopes that a body is steered or pushed along: a small case for each kind
 * of fault. */
#include "core/base/memory.h"
#include "core/base/number.h"
#include "stage.h"

/* A triangle that goes `across` and `down` from where it is, and back. */
static void add_moving_triangle(stage *s, const double xy[6], double across, double down,
                                double speed) {
    rs_vec points[3], corner = {INT32_MAX, INT32_MAX};
    for (size_t i = 0; i < 3; i++) {
        points[i] = (rs_vec){PX(xy[2 * i]), PX(xy[2 * i + 1])};
        corner = (rs_vec){rs_min(corner.x, points[i].x), rs_min(corner.y, points[i].y)};
    }
    stage_shape(s, (rs_shape){.form = RS_FORM_POLYGON,
                              .points = points,
                              .point_count = 3,
                              .path = &(rs_vec){corner.x + PX(across), corner.y + PX(down)},
                              .path_count = 1,
                              .speed = PX(speed)});
}

static void set_out_down_a_slope(stage *s, double drop, const char *acceleration) {
    stage_clear(s);
    stage_set(s, "marble.acceleration", acceleration);
    stage_set(s, "marble.buffer_ticks", "0");
    POLYGON(s, 0, 0, 2000, 2000 * drop, 0, 2000 * drop);
    stage_body(s, "marble", 20, 0, 0, 0);
    stage_run_until(s, RS_EVENT_LANDED, 0);
}

static void a_marble_that_is_steered_downhill_stays_on_the_ground(void **state) {
    static const char *const accelerations[] = {"240", "500", "3000"};
    stage *s = *state;
    for (int32_t i = 0; i < RS_COUNT(accelerations); i++) {
        for (int32_t tenths = 1; tenths < 12; tenths++) {
            set_out_down_a_slope(s, tenths / 10.0, accelerations[i]);
            stage_run(s, 40, RIGHT);
            assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
        }
    }
}

static void and_can_jump_on_any_tick(void **state) {
    stage *s = *state;
    for (int32_t ticks = 1; ticks < 8; ticks++) {
        set_out_down_a_slope(s, 1, "240");
        stage_run(s, ticks, RIGHT);
        assert_false(stage_run(s, 1, RIGHT | JUMP).grounded);
        assert_int_equal(s->events[RS_EVENT_JUMPED], 1);
    }
}

static void a_walker_that_runs_down_a_one_way_can_drop_through_it(void **state) {
    stage *s = *state;
    for (int32_t ticks = 1; ticks < 20; ticks += 3) {
        stage_clear(s);
        STAGE_POINTS(s, RS_SHAPE_ONE_WAY, RS_FORM_POLYLINE, 0, 0, 400, 400);
        stage_body(s, "walker", 20, 20, 0, 0);
        stage_run(s, ticks, RIGHT);
        stage_run(s, 1, RIGHT | DOWN | JUMP);
        rs_body body = stage_run(s, 30, RIGHT);
        assert_true(body.y > body.x + body.w);
    }
}

static void a_body_wedges_in_a_v_of_steep_one_ways(void **state) {
    stage *s = *state;
    for (int32_t x = 10; x < 60; x += 7) {
        FOR_EACH_COLLIDER(s, kind) {
            STAGE_POINTS(s, RS_SHAPE_ONE_WAY, RS_FORM_POLYLINE, 0, -20, 40, 80, 80, -20);
            stage_body(s, kind, x, -40, 0, 0);
            rs_body body = stage_run(s, 200, 0);
            assert_true(body.grounded);
            assert_near(body.x, PX(34), PX(0.1));
            assert_int_equal(s->events[RS_EVENT_HIT_WALL], 0);
        }
    }
}

static void a_body_sinks_with_a_wedge_that_opens(void **state) {
    stage *s = *state;
    for (int32_t speed = 10; speed <= 90; speed *= 3) {
        FOR_EACH_COLLIDER(s, kind) {
            add_moving_triangle(s, (const double[]){0, 0, 120, 200, 0, 200}, -100, 0, speed);
            POLYGON(s, 100, 0, -20, 200, 100, 200);
            stage_body(s, kind, 44, 68, 0, 0);
            rs_body landed = stage_run_until(s, RS_EVENT_LANDED, 0);
            rs_body body = stage_run(s, 1800 / speed, 0);
            assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
            assert_near(body.y - landed.y, PX(25), PX(0.1));
            assert_true(s->events[RS_EVENT_HIT_WALL] <= 2);
        }
    }
}

static void and_rises_with_one_that_closes(void **state) {
    stage *s = *state;
    for (int32_t y = 50; y <= 70; y += 5) {
        FOR_EACH_COLLIDER(s, kind) {
            add_moving_triangle(s, (const double[]){0, 0, 60, 100, 0, 100}, 60, 0, 30);
            POLYGON(s, 100, 0, 40, 100, 100, 100);
            stage_body(s, kind, 44, y, 0, 0);
            rs_body landed = stage_run_until(s, RS_EVENT_LANDED, 0);
            int32_t hits = s->events[RS_EVENT_HIT_WALL];
            assert_near(landed.y - stage_run(s, 36, 0).y, PX(15), PX(0.1));
            assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
            assert_true(s->events[RS_EVENT_HIT_WALL] <= hits + 1);
        }
    }
}

static void a_marble_is_not_rounded_through_an_uneven_v_of_one_ways(void **state) {
    stage *s = *state;
    for (int32_t x = 20; x < 40; x++) {
        stage_clear(s);
        STAGE_POINTS(s, RS_SHAPE_ONE_WAY, RS_FORM_POLYLINE, 0, 0, x, 80, 80, 0);
        stage_body(s, "marble", x - 6, 56, 0, 0);
        assert_true(stage_run(s, 60, 0).grounded);
    }
}

static void a_fall_with_some_drift_slides_down_a_steep_one_way(void **state) {
    stage *s = *state;
    for (int32_t drift = 1; drift <= 16; drift *= 4) {
        FOR_EACH_COLLIDER(s, kind) {
            stage_set(s, "walker.air_friction", "0");
            STAGE_POINTS(s, RS_SHAPE_ONE_WAY, RS_FORM_POLYLINE, 0, 0, 80, 200);
            stage_body(s, kind, 20, 10, -drift, 0);
            rs_body body = stage_run(s, 30, 0);
            assert_true(body.x > PX(30));
            assert_int_equal(s->events[RS_EVENT_HIT_WALL], 0);
        }
    }
}

static void
a_body_keeps_to_a_slope_behind_a_wall_that_gives_way_or_before_one_that_pushes(void **state) {
    stage *s = *state;
    for (int32_t pushes = 0; pushes < 2; pushes++) {
        FOR_EACH_COLLIDER(s, kind) {
            POLYGON(s, -40, 80, 560, 380, -40, 380);
            stage_platform(s, RS_SHAPE_SOLID, pushes ? -40 : 24, 0, 20, 400, 400, 0,
                           pushes ? 120 : 40);
            stage_body(s, kind, 10, 104, 0, 0);
            rs_body body = stage_run(s, 120, pushes ? BRAKE : RIGHT);
            assert_near(body.x, PX(pushes ? 220 : 92), PX(0.1));
            assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
            assert_int_equal(s->events[RS_EVENT_HIT_WALL], 1);
        }
    }
}

static void a_push_by_a_sloped_underside_is_a_contact(void **state) {
    stage *s = *state;
    for (int32_t sinks = 0; sinks < 2; sinks++) {
        FOR_EACH_COLLIDER(s, kind) {
            SOLID(s, -400, 100, 800, 20);
            if (sinks)
                add_moving_triangle(s, (const double[]){-20, -20, 20, -20, 20, 80}, 0, 100, 47);
            else
                add_moving_triangle(s, (const double[]){0, 60, 100, 60, 100, 100}, -200, 0, 47);
            stage_body(s, kind, 0, 100, 0, 0);
            rs_body body = stage_run(s, 110, BRAKE);
            assert_true(body.x < PX(-10));
            assert_int_equal(body.wall, 1);
            assert_int_equal(s->events[RS_EVENT_HIT_WALL], 1);
        }
    }
}

static void a_steep_face_that_rises_through_the_floor_is_a_wall_that_pushes(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        SOLID(s, 0, 100, 200, 20);
        add_moving_triangle(s, (const double[]){0, 200, 30, 105, 60, 200}, 0, -85, 60);
        stage_body(s, kind, 40, 100, 0, 0);
        rs_body body = stage_run(s, 80, BRAKE);
        assert_int_equal(feet(body), PX(100));
        assert_true(body.x > PX(52));
        assert_int_equal(body.wall, -1);
        assert_int_equal(s->events[RS_EVENT_HIT_WALL], 1);
        assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
    }
}

static void a_slide_along_a_sloped_ceiling_is_one_hit(void **state) {
    stage *s = *state;
    SOLID(s, 0, 100, 200, 20);
    POLYGON(s, 0, 20, 120, 20, 120, 85);
    stage_body(s, "walker", 50, 100, 0, 0);
    stage_run(s, 20, RIGHT | JUMP);
    assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
}

/* The first of these gets to the body's head exactly at the end of a tick. */
static void and_so_is_a_press_that_squeezes_a_body_down_a_slope(void **state) {
    stage *s = *state;
    for (int32_t speed = 60; speed < 64; speed++) {
        stage_clear(s);
        POLYGON(s, 0, 100, 200, 0, 200, 100);
        stage_platform(s, RS_SHAPE_SOLID, -50, -40, 200, 20, 0, 100, speed);
        stage_body(s, "walker", 100, 44, 0, 0);
        assert_true(stage_run(s, 80, 0).x <= PX(40));
        assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(a_marble_that_is_steered_downhill_stays_on_the_ground),
        BOTH_WAYS(and_can_jump_on_any_tick),
        BOTH_WAYS(a_walker_that_runs_down_a_one_way_can_drop_through_it),
        BOTH_WAYS(a_body_wedges_in_a_v_of_steep_one_ways),
        BOTH_WAYS(a_body_sinks_with_a_wedge_that_opens),
        BOTH_WAYS(and_rises_with_one_that_closes),
        BOTH_WAYS(a_marble_is_not_rounded_through_an_uneven_v_of_one_ways),
        BOTH_WAYS(a_fall_with_some_drift_slides_down_a_steep_one_way),
        BOTH_WAYS(a_body_keeps_to_a_slope_behind_a_wall_that_gives_way_or_before_one_that_pushes),
        BOTH_WAYS(a_push_by_a_sloped_underside_is_a_contact),
        BOTH_WAYS(a_steep_face_that_rises_through_the_floor_is_a_wall_that_pushes),
        BOTH_WAYS(a_slide_along_a_sloped_ceiling_is_one_hit),
        BOTH_WAYS(and_so_is_a_press_that_squeezes_a_body_down_a_slope),
    };
    return cmocka_run_group_tests_name("slopes", tests, NULL, NULL);
}
