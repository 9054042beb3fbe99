/* What the long random runs have found, each shrunk to the shapes that matter. Many turn on a unit,
 * so their numbers are exact. */
#include "stage.h"

static void add_body(stage *s, const char *kind, const double box[4], double vx, double vy) {
    assert_true(
        stage_try_body(s, (rs_body_def){.kind = kind,
                                        .box = {PX(box[0]), PX(box[1]), PX(box[2]), PX(box[3])},
                                        .velocity = {PX(vx), PX(vy)}}));
}

#define BODY(s, kind, x, y, w, h, vx, vy) add_body(s, kind, (const double[]){x, y, w, h}, vx, vy)
#define ONE_WAY_LINE(s, ...) STAGE_POINTS(s, RS_SHAPE_ONE_WAY, RS_FORM_POLYLINE, __VA_ARGS__)

static rs_body run_without_findings(stage *s, int32_t ticks, uint32_t buttons) {
    const rs_checker *checker = rs_checker_new(s->arena, stage_world(s));
    rs_body body = stage_run(s, ticks, buttons);
    assert_null(rs_checker_finding(checker, 0));
    return body;
}

/* In the first tick the platform goes 4 px toward the wall, and back. */
static void ground_that_comes_back_within_a_tick_is_not_still_ground(void **state) {
    stage *s = *state;
    for (int32_t first = 0; first < 2; first++) {
        stage_clear(s);
        for (int32_t i = first; i < first + 2; i++)
            stage_platform(s, RS_SHAPE_SOLID, 0, 160, 100, 8, 4, 0, i % 2 ? 480 : 0);
        SOLID(s, 62, 100, 16, 60);
        stage_body(s, "walker", 50, 160, 0, 0);
        assert_int_equal(stage_run(s, 1, 0).x, PX(50));
    }
}

static void a_lift_that_sinks_past_a_cliff_keeps_its_rider(void **state) {
    stage *s = *state;
    for (int32_t speed = 7; speed <= 700; speed *= 10) {
        stage_clear(s);
        POLYGON(s, 40, 200, 80, 120, 80, 200);
        stage_platform(s, RS_SHAPE_SOLID, 0, 150, 100, 8, 0, 100, speed);
        stage_body(s, "walker", 52, 150, 0, 0);
        rs_body body = run_without_findings(s, 2100 / speed, 0);
        assert_int_equal(feet(body), PX(185));
        assert_near(body.x + body.w, PX(47.5), 2);
        assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 0);
    }
}

/* The lift turns back 10 px under the ledge. */
static void a_lift_that_a_body_falls_onto_does_not_put_it_on_a_ledge(void **state) {
    stage *s = *state;
    for (int32_t is_one_way = 0; is_one_way < 2; is_one_way++) {
        FOR_EACH_COLLIDER(s, kind) {
            if (is_one_way)
                stage_rect(s, RS_SHAPE_ONE_WAY, 0, 96, 64, 4);
            else
                SOLID(s, 32, 96, 32, 60);
            stage_platform(s, RS_SHAPE_SOLID, 0, 121, 32, 8, 0, -15, 900);
            stage_body(s, kind, 20, 105, 60, 240);
            rs_body body = stage_run(s, 1, RIGHT);
            assert_near(feet(body), PX(106), PX(0.01));
            assert_true(is_one_way || body.x == PX(20));
        }
    }
}

static void a_gap_of_its_own_size_over_a_slope_is_no_wall(void **state) {
    stage *s = *state;
    for (int32_t start = 0; start < 64; start++) {
        stage_clear(s);
        POLYLINE(s, 120, 108, 200, 92);
        SOLID(s, 80, 84, 88, 8);
        BODY(s, "walker", 150 + start * 0.0371, 95, 12, 4, 0, 0);
        assert_true(run_without_findings(s, 20, RIGHT).x > PX(170));
        assert_int_equal(s->events[RS_EVENT_HIT_WALL], 0);
    }
}

static void a_body_that_a_ceiling_leads_down_to_a_slope_lands(void **state) {
    stage *s = *state;
    for (int32_t start = 0; start < 64; start++) {
        stage_clear(s);
        POLYGON(s, 179, 158.75, 218, 134, 218, 167, 179, 167);
        POLYGON(s, 150, 105, 241, 150, 241, 105);
        BODY(s, "walker", 180 + start * 0.0371, 126, 8, 20, 0, 0);
        stage_push(s, 0, 12, 0);
        assert_true(stage_run(s, 1, 0).grounded);
    }
}

/* A step off the cliff that was as long as the fall needs would end on the one-way. */
static void a_long_slide_keeps_to_its_face(void **state) {
    stage *s = *state;
    stage_set(s, "walker.max_slope", "30");
    POLYGON(s, -16, 196, 80, 124, 80, 196);
    SOLID(s, -16, 0, 16, 200);
    stage_rect(s, RS_SHAPE_ONE_WAY, 0, 144, 16, 4);
    BODY(s, "walker", 60, 110, 4, 16, 0, 0);
    stage_push(s, 0, 0, 140);
    rs_body body = stage_run(s, 1, 0);
    assert_near(body.x, 0, PX(0.01));
    assert_near(feet(body), PX(181), PX(0.01));
}

static void a_steep_one_way_does_not_shorten_a_move_through_it(void **state) {
    stage *s = *state;
    stage_set(s, "rate", "30");
    ONE_WAY_LINE(s, 292, 68, 308, 48);
    SOLID(s, 320, 0, 16, 100);
    BODY(s, "marble", 214.13623046875, 39.71630859375, 16, 16, 3000, 180);
    assert_int_equal(stage_run(s, 1, 0).x, PX(304));
}

static void a_marble_that_meets_a_corner_is_not_rounded_into_a_cut_one_way(void **state) {
    stage *s = *state;
    stage_set(s, "gravity", "5000");
    stage_rect(s, RS_SHAPE_ONE_WAY, 221.375, 190, 10.38330078125, 2);
    stage_rect(s, RS_SHAPE_ONE_WAY, 231.75830078125, 190, 10.38330078125, 2);
    SOLID(s, 206, 172, 23.26953125, 3.8525390625);
    BODY(s, "marble", 225.666015625, 175.7734375, 14.2265625, 14.2265625, -150, 0);
    assert_int_equal(feet(stage_run(s, 1, 0)), PX(190));
    assert_int_equal(feet(stage_run(s, 5, 0)), PX(190));
}

static void a_marble_bounces_off_a_corner_and_not_off_a_seam_next_to_it(void **state) {
    stage *s = *state;
    rs_fixed whole = 0;
    for (int32_t is_cut = 0; is_cut < 2; is_cut++) {
        stage_clear(s);
        stage_set(s, "rate", "30");
        stage_set(s, "marble.bounciness", "1");
        SOLID(s, 241, 95, 34, is_cut ? 0.021484375 : 1);
        SOLID(s, 241, 95 + is_cut * 0.021484375, 34, 0.5);
        BODY(s, "marble", 228.319091796875, 88.4326171875, 12, 12, 2316.4521484375,
             1820.12548828125);
        rs_fixed vy = stage_run(s, 1, 0).vy;
        whole = is_cut ? whole : vy;
        assert_near(vy, whole, PX(1));
    }
}

static void a_marble_does_not_press_on_spikes_through_a_join_beside_it(void **state) {
    stage *s = *state;
    SOLID(s, -16, 160, 24, 16);
    SOLID(s, 8, 160, 24, 16);
    stage_rect(s, RS_SHAPE_HAZARD, 0, 160, 8, 8);
    stage_body(s, "marble", 2.02, 160, 0, 0);
    assert_int_equal(stage_run(s, 3, 0).dead, 0);
    stage_push(s, 0, -0.04, 0);
    assert_true(stage_run(s, 1, 0).dead);
}

static void spikes_on_a_sloped_ceiling_hurt_a_body_that_runs_off_a_ledge_into_it(void **state) {
    stage *s = *state;
    for (int32_t has_spikes = 0; has_spikes < 2; has_spikes++) {
        stage_clear(s);
        SOLID(s, 0, 160, 40, 16);
        POLYGON(s, 60, 130, 160, 180, 160, 130);
        if (has_spikes)
            STAGE_POINTS(s, RS_SHAPE_HAZARD, RS_FORM_POLYGON, 60, 130, 160, 180, 160, 130);
        stage_body(s, "walker", 20, 160, 0, 0);
        stage_push(s, 0, 100.3, 0);
        assert_int_equal(stage_run(s, 1, 0).dead > 0, has_spikes);
        assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
    }
}

static void spikes_on_a_wall_hurt_a_body_that_then_slides_back_from_it(void **state) {
    stage *s = *state;
    POLYGON(s, 0, 200, 40, 120, 40, 200);
    SOLID(s, 40, 100, 16, 100);
    stage_rect(s, RS_SHAPE_HAZARD, 40, 100, 16, 16);
    stage_body(s, "walker", 26, 119, 0, 0);
    stage_push(s, 0, 4, 4);
    assert_true(stage_run(s, 1, 0).dead);
}

static void the_least_push_on_a_wall_that_moves_evenly_is_a_contact(void **state) {
    stage *s = *state;
    for (int32_t speed = 0; speed <= 60; speed += 60) {
        stage_clear(s);
        stage_platform(s, RS_SHAPE_SOLID, 12, 0, 16, 200, 1000, 0, speed);
        stage_body(s, "marble", 0, 50, speed + 0.03, 0);
        assert_int_equal(stage_run(s, 1, 0).wall, 1);
    }
}

/* The crusher is then also on the place where it would respawn, and on all beside that. */
static void a_crushed_body_that_has_to_wait_is_not_moved_by_its_solver(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_floor(s);
        stage_platform(s, RS_SHAPE_SOLID, -400, -255, 800, 400, 0, 100, 240);
        stage_body(s, kind, 20, 160, 120, 0);
        rs_body body = stage_run(s, 1, 0);
        assert_int_equal(s->events[RS_EVENT_CRUSHED], 1);
        assert_int_equal(s->events[RS_EVENT_RESPAWNED], 0);
        assert_int_equal(body.x, PX(20));
    }
}

static void a_fall_between_two_one_ways_is_no_tunnel(void **state) {
    stage *s = *state;
    stage_set(s, "rate", "30");
    stage_rect(s, RS_SHAPE_ONE_WAY, 0, 176, 16, 4);
    SOLID(s, 0, 177, 35, 15);
    stage_rect(s, RS_SHAPE_ONE_WAY, 48, 176, 16, 4);
    stage_body(s, "walker", 4, 176, 0, 0);
    stage_push(s, 0, 36, 0);
    assert_true(feet(run_without_findings(s, 1, 0)) > PX(177));
}

static void nor_is_a_bounce_that_comes_back_under_one(void **state) {
    stage *s = *state;
    stage_set(s, "rate", "30");
    stage_set(s, "marble.bounciness", "0.5");
    SOLID(s, 200, 192, 200, 16);
    SOLID(s, 320, 100, 16, 92);
    stage_rect(s, RS_SHAPE_ONE_WAY, 244, 190, 45, 2);
    stage_body(s, "marble", 254, 189.2, 5300, 30);
    rs_body body = run_without_findings(s, 1, 0);
    assert_true(body.x < PX(250) && feet(body) > PX(190));
}

static void a_drift_of_a_unit_or_two_does_not_forbid_a_slip(void **state) {
    stage *s = *state;
    stage_set(s, "walker.air_friction", "0");
    SOLID(s, 0, 100, 32, 16);
    stage_body(s, "walker", 30, 132, -0.03, -300);
    assert_int_equal(stage_run(s, 1, 0).x, PX(32));
}

/* The wall rises into its way, far from the block that it starts beside. */
static void a_fast_body_is_not_lifted_round_a_block_by_a_wall_that_it_will_hit(void **state) {
    stage *s = *state;
    stage_set(s, "rate", "30");
    SOLID(s, 160, 64, 16, 16);
    SOLID(s, 144, 96, 16, 16);
    stage_platform(s, RS_SHAPE_SOLID, 300, 108, 24, 36, -72, -92, 900);
    BODY(s, "bat", 160, 100, 8, 4, 8000, 0);
    rs_body body = run_without_findings(s, 1, 0);
    assert_int_equal(body.y, PX(100));
    assert_true(body.x > PX(270));
}

static void a_marble_is_not_thrown_up_between_a_floor_and_a_wall_that_sinks(void **state) {
    stage *s = *state;
    stage_set(s, "rate", "30");
    SOLID(s, 200, 192, 100, 16);
    stage_platform(s, RS_SHAPE_SOLID, 144, 118, 100, 60, 0, 66, 900);
    stage_body(s, "marble", 252, 191.875, -436, 44);
    assert_near(feet(run_without_findings(s, 1, 0)), PX(192), PX(0.5));
}

/* The brake takes its gravity away, so the push is exactly level. */
static void a_marble_parked_on_the_end_of_a_one_way_is_not_pushed_into_it(void **state) {
    stage *s = *state;
    stage_rect(s, RS_SHAPE_ONE_WAY, 100, 180, 180, 4);
    SOLID(s, 288, 136, 52, 56);
    stage_body(s, "marble", 276, 178, 0, 0);
    assert_near(feet(stage_run(s, 30, BRAKE)), PX(180.343), PX(0.01));
    stage_push(s, 0, -40, 0);
    assert_true(stage_run(s, 1, BRAKE).x < PX(250));
    assert_near(feet(stage_run(s, 60, BRAKE)), PX(180), PX(0.01));
}

static void nor_is_one_rounded_into_a_later_piece_as_it_rolls_under_a_corner(void **state) {
    stage *s = *state;
    for (int32_t lower = 0; lower < 256; lower++) {
        stage_clear(s);
        ONE_WAY_LINE(s, 0, 100, 64, 108);
        ONE_WAY_LINE(s, 64, 108, 128, 116);
        SOLID(s, 20, 60, 30, 35 + lower * 0.0171);
        stage_body(s, "marble", 100, 112, 0, 0);
        stage_run(s, 10, BRAKE);
        stage_push(s, 0, -70, 20);
        rs_body body = stage_run(s, 1, BRAKE);
        assert_true(body.x < PX(51));
        assert_near(feet(body), PX(100.703) + body.x / 8, PX(0.01));
    }
}

/* The crusher's upper piece ends the tick on the top of the body, which is inside the lower. */
static void a_crushed_body_meets_no_ceiling_inside_its_crusher(void **state) {
    stage *s = *state;
    FOR_EACH_COLLIDER(s, kind) {
        stage_floor(s);
        stage_platform(s, RS_SHAPE_SOLID, -400, -255, 800, 400, 0, 100, 240);
        stage_platform(s, RS_SHAPE_SOLID, -400, -255, 800, 395, 0, 100, 240);
        stage_platform(s, RS_SHAPE_SOLID, -400, -255, 800, 399, 0, 100, 240);
        BODY(s, kind, 20, 148, 12, 12, 0, 0);
        stage_put(s, 0, "grounded", 1);
        stage_run(s, 1, 0);
        assert_int_equal(s->events[RS_EVENT_CRUSHED], 1);
        assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 0);
    }
}

static void rounding_on_a_slope_does_not_put_off_the_meeting_with_a_sinking_ceiling(void **state) {
    stage *s = *state;
    for (int32_t start = 0; start < 64; start++) {
        stage_clear(s);
        POLYGON(s, 0, 192, 96, 131.9 + start * 0.001, 96, 192);
        stage_platform(s, RS_SHAPE_SOLID, 0, 100, 96, 28 + start * 0.0371, 0, 20, 7);
        BODY(s, "walker", 28 + start * 0.0013, 159.9, 4, 12, 0, 0);
        assert_true(stage_run(s, 2, 0).grounded);
        stage_push(s, 0, 60, 0);
        assert_int_equal(stage_run(s, 1, 0).wall, 1);
        assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
        stage_run(s, 10, 0);
        assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(ground_that_comes_back_within_a_tick_is_not_still_ground),
        BOTH_WAYS(a_lift_that_sinks_past_a_cliff_keeps_its_rider),
        BOTH_WAYS(a_lift_that_a_body_falls_onto_does_not_put_it_on_a_ledge),
        BOTH_WAYS(a_gap_of_its_own_size_over_a_slope_is_no_wall),
        BOTH_WAYS(a_body_that_a_ceiling_leads_down_to_a_slope_lands),
        BOTH_WAYS(a_long_slide_keeps_to_its_face),
        BOTH_WAYS(a_steep_one_way_does_not_shorten_a_move_through_it),
        BOTH_WAYS(a_marble_that_meets_a_corner_is_not_rounded_into_a_cut_one_way),
        BOTH_WAYS(a_marble_bounces_off_a_corner_and_not_off_a_seam_next_to_it),
        BOTH_WAYS(a_marble_does_not_press_on_spikes_through_a_join_beside_it),
        BOTH_WAYS(spikes_on_a_sloped_ceiling_hurt_a_body_that_runs_off_a_ledge_into_it),
        BOTH_WAYS(spikes_on_a_wall_hurt_a_body_that_then_slides_back_from_it),
        BOTH_WAYS(the_least_push_on_a_wall_that_moves_evenly_is_a_contact),
        BOTH_WAYS(a_crushed_body_that_has_to_wait_is_not_moved_by_its_solver),
        BOTH_WAYS(a_fall_between_two_one_ways_is_no_tunnel),
        BOTH_WAYS(nor_is_a_bounce_that_comes_back_under_one),
        BOTH_WAYS(a_drift_of_a_unit_or_two_does_not_forbid_a_slip),
        BOTH_WAYS(a_fast_body_is_not_lifted_round_a_block_by_a_wall_that_it_will_hit),
        BOTH_WAYS(a_marble_is_not_thrown_up_between_a_floor_and_a_wall_that_sinks),
        BOTH_WAYS(a_marble_parked_on_the_end_of_a_one_way_is_not_pushed_into_it),
        BOTH_WAYS(nor_is_one_rounded_into_a_later_piece_as_it_rolls_under_a_corner),
        BOTH_WAYS(a_crushed_body_meets_no_ceiling_inside_its_crusher),
        BOTH_WAYS(rounding_on_a_slope_does_not_put_off_the_meeting_with_a_sinking_ceiling),
    };
    return cmocka_run_group_tests_name("shrunk", tests, NULL, NULL);
}
