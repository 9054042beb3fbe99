/* The walker's controls, and the two solvers that a box can have. */
#include "stage.h"

static stage *walker_on_floor(void **state) {
    stage *s = *state;
    stage_clear(s);
    stage_floor(s);
    stage_body(s, "walker", 52, 160, 0, 0);
    return s;
}

static void a_held_jump_is_50_px_high_at_any_rate(void **state) {
    static const char *const rates[] = {"60", "30", "120", "240"};
    for (int32_t i = 0; i < 4; i++) {
        stage *s = walker_on_floor(state);
        stage_set(s, "rate", rates[i]);
        assert_near(stage_rise(s, 200, JUMP), PX(50), i == 0 ? 0 : PX(0.01));
        assert_int_equal(s->events[RS_EVENT_JUMPED], 1);
        assert_int_equal(s->events[RS_EVENT_LEFT_GROUND], 1);
        assert_int_equal(s->events[RS_EVENT_LANDED], 1);
    }
}

static void a_jump_is_higher_the_longer_it_is_held(void **state) {
    rs_fixed lower = 0;
    for (int32_t held = 1; held <= 18; held++) {
        stage *s = walker_on_floor(state);
        rs_fixed height = stage_rise(s, held, JUMP);
        height += stage_rise(s, 30, 0);
        assert_in_range(height, lower + 1, PX(50) - 1);
        lower = height;
    }
}

static void it_runs_and_steers_in_the_air_at_their_own_rates(void **state) {
    stage *s = walker_on_floor(state);
    assert_int_equal(stage_run(s, 1, RIGHT).vx, PX(20));
    rs_body body = stage_run(s, 20, RIGHT);
    assert_int_equal(body.vx, PX(120));
    assert_int_equal(body.action, RS_ACTION_WALK);
    assert_int_equal(body.action_ticks, 20);
    assert_int_equal(stage_run(s, 6, LEFT | RIGHT).vx, 0);
    body = stage_run(s, 5, LEFT | JUMP);
    assert_int_equal(body.vx, PX(-50));
    assert_int_equal(body.facing, -1);
}

static void it_falls_no_faster_than_max_fall(void **state) {
    stage *s = *state;
    stage_body(s, "walker", 0, 0, 0, 0);
    rs_fixed y = stage_run(s, 60, 0).y;
    assert_int_equal(stage_run(s, 1, 0).y - y, PX(8));
    assert_int_equal(stage_look(s, 0).vy, PX(480));
}

static void it_can_jump_for_grace_ticks_after_a_ledge(void **state) {
    stage *s = *state;
    for (int32_t late = 0; late < 8; late++) {
        stage_clear(s);
        SOLID(s, 0, 160, 32, 16);
        stage_body(s, "walker", 0, 160, 0, 0);
        stage_run_until(s, RS_EVENT_LEFT_GROUND, RIGHT);
        stage_run(s, late, 0);
        assert_int_equal(stage_run(s, 1, JUMP).vy < 0, late < 5);
    }
}

static void grace_gives_no_second_jump(void **state) {
    stage *s = walker_on_floor(state);
    for (int32_t taps = 0; taps < 4; taps++) {
        stage_run(s, 1, JUMP);
        stage_run(s, 1, 0);
    }
    assert_int_equal(s->events[RS_EVENT_JUMPED], 1);
}

static void a_press_just_before_landing_still_jumps(void **state) {
    stage *s = *state;
    for (int32_t early = 1; early < 9; early++) {
        stage_clear(s);
        stage_floor(s);
        stage_body(s, "walker", 0, 110, 0, 0); /* it lands on tick 20 */
        stage_run(s, 20 - early, 0);
        stage_run(s, 20, JUMP);
        assert_int_equal(s->events[RS_EVENT_JUMPED], early <= 5);
    }
}

static void a_press_late_in_a_dash_jumps_as_it_ends(void **state) {
    stage *s = walker_on_floor(state);
    stage_run(s, 5, DASH);
    assert_int_equal(stage_run(s, 3, JUMP).vy, 0);
    assert_int_equal(stage_run(s, 1, JUMP).vy, PX(-285));
}

static void landing_keeps_a_share_of_sideways_speed(void **state) {
    stage *s = walker_on_floor(state);
    stage_set(s, "walker.landing_keep", "0.25");
    assert_int_equal(stage_run_until(s, RS_EVENT_LANDED, RIGHT | JUMP).vx, PX(30));
}

static void movement_from_several_sources_is_summed_and_applied_once(void **state) {
    stage *s = walker_on_floor(state);
    SOLID(s, 70, 0, 16, 160);
    stage_push(s, 0, 100, 0); /* alone, it would end at the wall */
    stage_push(s, 0, -110, 0);
    stage_put(s, 0, "vx", 140);
    rs_body body = stage_run(s, 1, 0);
    assert_int_equal(body.x, PX(52 - 10 + 2));
    assert_int_equal(body.pending_x, 0);
    stage_put(s, 0, "vx", 0);
    assert_int_equal(stage_run(s, 5, 0).x, body.x);
}

static void walls_and_ceilings_bounce_by_bounciness(void **state) {
    stage *s = walker_on_floor(state);
    SOLID(s, 65, 0, 16, 160);
    SOLID(s, 0, 130, 65, 14);
    stage_set(s, "walker.bounciness", "0.5");
    stage_put(s, 0, "vx", 120);
    assert_int_equal(stage_run(s, 1, RIGHT).vx, PX(-60));
    assert_int_equal(s->events[RS_EVENT_HIT_WALL], 1);
    rs_body body = stage_run(s, 1, JUMP);
    assert_int_equal(body.y, PX(144));
    assert_int_equal(body.vy, PX(285 / 2.0));
    assert_int_equal(s->events[RS_EVENT_HIT_CEILING], 1);
    assert_int_equal(stage_run_until(s, RS_EVENT_LANDED, 0).vy, 0);
}

static void each_wall_mode_gives_its_own_speed_at_the_wall(void **state) {
    static const char *const modes[] = {"bounce", "stop", "keep"};
    static const int32_t speeds[] = {-60, 0, 120};
    for (int32_t i = 0; i < 3; i++) {
        stage *s = walker_on_floor(state);
        SOLID(s, 65, 128, 200, 32);
        stage_set(s, "walker.bounciness", "0.5");
        stage_set(s, "walker.wall_mode", modes[i]);
        stage_put(s, 0, "vx", 120);
        assert_int_equal(stage_run(s, 1, RIGHT | JUMP).vx, PX(speeds[i]));
        /* Its feet are level with the top after tick 8. */
        assert_int_equal(stage_run(s, 9, RIGHT | JUMP).x == PX(57), i == 2);
    }
}

static void a_wall_jump_is_optional(void **state) {
    for (int32_t on = 0; on < 2; on++) {
        stage *s = walker_on_floor(state);
        SOLID(s, 64, 0, 16, 160);
        if (on)
            stage_set(s, "walker.wall_jump_speed", "150");
        stage_run(s, 20, RIGHT | JUMP);
        stage_run(s, 1, RIGHT);
        rs_body body = stage_run(s, 1, RIGHT | JUMP);
        assert_int_equal(body.vx, on ? PX(-140) : 0);
        assert_int_equal(body.vy, on ? PX(-285) : PX(30));
    }
}

static void a_head_slips_past_a_corner_within_corner_correction(void **state) {
    for (int32_t overlap = 1; overlap <= 4; overlap++) {
        stage *s = walker_on_floor(state);
        SOLID(s, 64 - overlap, 110, 32, 16);
        assert_int_equal(stage_rise(s, 30, JUMP), overlap <= 3 ? PX(50) : PX(20));
        assert_int_equal(stage_look(s, 0).x, PX(overlap <= 3 ? 52 - overlap : 52));
    }
}

static void a_fast_head_slips_past_a_corner_and_not_around_it(void **state) {
    stage *s = walker_on_floor(state);
    SOLID(s, 62, 110, 32, 16);
    stage_push(s, 0, 0, -80);
    rs_body body = stage_run(s, 1, 0);
    assert_true(feet(body) < PX(110));
    assert_int_equal(body.x, PX(50));
}

static void a_dash_goes_40_px_in_each_of_eight_directions(void **state) {
    stage *s = *state;
    for (int32_t i = 0; i < 9; i++) {
        int32_t across = i % 3 - 1, down = i / 3 - 1;
        stage_clear(s);
        stage_body(s, "walker", 0, 14, 0, 0);
        rs_body body = stage_run(s, 8,
                                 DASH | (uint32_t[]){LEFT, 0, RIGHT}[across + 1] |
                                     (uint32_t[]){UP, 0, DOWN}[down + 1]);
        rs_fixed reach = across && down ? PX(28.2843) : PX(40);
        assert_near(body.x, (across || down ? across : body.facing) * reach, 8);
        assert_near(body.y, down * reach, 8);
        assert_int_equal(body.action, RS_ACTION_DASH);
        assert_int_equal(stage_run(s, 1, 0).action, RS_ACTION_FALL);
    }
}

static void a_dash_has_a_cooldown_and_comes_once_in_the_air(void **state) {
    stage *s = walker_on_floor(state);
    for (int32_t tick = 1; tick <= 29; tick++) {
        stage_run(s, 1, tick % 2 ? DASH : 0);
        assert_int_equal(s->events[RS_EVENT_DASHED], tick < 29 ? 1 : 2);
    }
    stage_run(s, 30, 0);
    stage_put(s, 0, "y", -1000);
    for (int32_t tick = 0; tick < 100; tick++)
        stage_run(s, 1, tick % 2 ? DASH : 0);
    assert_int_equal(s->events[RS_EVENT_DASHED], 3);
}

static void it_looks_up_anywhere_and_down_only_in_the_air(void **state) {
    stage *s = walker_on_floor(state);
    assert_int_equal(stage_run(s, 1, UP).action, RS_ACTION_LOOK_UP);
    assert_int_equal(stage_run(s, 1, DOWN).action, RS_ACTION_STAND);
    assert_int_equal(stage_run(s, 2, JUMP).action, RS_ACTION_JUMP);
    assert_int_equal(stage_run(s, 1, JUMP | DOWN).action, RS_ACTION_LOOK_DOWN);
    assert_int_equal(stage_run(s, 1, JUMP | UP).action, RS_ACTION_LOOK_UP);
}

static void scale_multiplies_all_motion(void **state) {
    stage *s = walker_on_floor(state);
    stage_set(s, "scale", "8");
    assert_int_equal(stage_rise(s, 30, JUMP | RIGHT), PX(400));
    assert_int_equal(stage_look(s, 0).vx, PX(960));
}

static void a_jump_at_a_wall_climbs_it_under_diagonal_only(void **state) {
    for (int32_t diagonal = 0; diagonal < 2; diagonal++) {
        stage *s = walker_on_floor(state);
        SOLID(s, 64, -840, 16, 1000);
        stage_set(s, "solver", diagonal ? "diagonal" : "axis");
        rs_fixed rise = stage_rise(s, 1, JUMP);
        rise += stage_rise(s, 600, JUMP | RIGHT);
        assert_in_range(rise, diagonal ? PX(100) + 1 : PX(50), diagonal ? PX(1000 + 50) : PX(50));
    }
}

static void diagonal_jumps_50_px_in_the_open_and_ignores_undersides(void **state) {
    stage *s = walker_on_floor(state);
    SOLID(s, 0, 64, 200, 64);
    stage_set(s, "solver", "diagonal");
    assert_int_equal(stage_rise(s, 60, JUMP), PX(50));
    assert_int_equal(feet(stage_look(s, 0)), PX(160));
}

static void diagonal_grounds_a_body_that_rises_past_a_ledge(void **state) {
    for (int32_t diagonal = 0; diagonal < 2; diagonal++) {
        stage *s = walker_on_floor(state);
        stage_rect(s, RS_SHAPE_ONE_WAY, 0, 128.5, 200, 4);
        stage_set(s, "solver", diagonal ? "diagonal" : "axis");
        assert_int_equal(stage_rise(s, 60, JUMP), diagonal ? PX(31.5) : PX(50));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(a_held_jump_is_50_px_high_at_any_rate),
        BOTH_WAYS(a_jump_is_higher_the_longer_it_is_held),
        BOTH_WAYS(it_runs_and_steers_in_the_air_at_their_own_rates),
        BOTH_WAYS(it_falls_no_faster_than_max_fall),
        BOTH_WAYS(it_can_jump_for_grace_ticks_after_a_ledge),
        BOTH_WAYS(grace_gives_no_second_jump),
        BOTH_WAYS(a_press_just_before_landing_still_jumps),
        BOTH_WAYS(a_press_late_in_a_dash_jumps_as_it_ends),
        BOTH_WAYS(landing_keeps_a_share_of_sideways_speed),
        BOTH_WAYS(movement_from_several_sources_is_summed_and_applied_once),
        BOTH_WAYS(walls_and_ceilings_bounce_by_bounciness),
        BOTH_WAYS(each_wall_mode_gives_its_own_speed_at_the_wall),
        BOTH_WAYS(a_wall_jump_is_optional),
        BOTH_WAYS(a_head_slips_past_a_corner_within_corner_correction),
        BOTH_WAYS(a_fast_head_slips_past_a_corner_and_not_around_it),
        BOTH_WAYS(a_dash_goes_40_px_in_each_of_eight_directions),
        BOTH_WAYS(a_dash_has_a_cooldown_and_comes_once_in_the_air),
        BOTH_WAYS(it_looks_up_anywhere_and_down_only_in_the_air),
        BOTH_WAYS(scale_multiplies_all_motion),
        BOTH_WAYS(a_jump_at_a_wall_climbs_it_under_diagonal_only),
        BOTH_WAYS(diagonal_jumps_50_px_in_the_open_and_ignores_undersides),
        BOTH_WAYS(diagonal_grounds_a_body_that_rises_past_a_ledge),
    };
    return cmocka_run_group_tests_name("walker", tests, NULL, NULL);
}
