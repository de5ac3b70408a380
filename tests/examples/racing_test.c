/* The racing starter's tracks, car, rules, rivals and ghost. */
#include "ghost.h"
#include "support.h"

#include <math.h>
#include <string.h>

#define THROTTLE PAWL_ACTION_BIT(ACTION_THROTTLE)
#define BRAKE PAWL_ACTION_BIT(ACTION_BRAKE)

/* Each test has one, which the teardown closes. */
static PawlKinds *kinds;
static PawlLevel *level;
static PawlSim *sim;
static const Track *track;
static Entrant own;

static int close_race(void **state)
{
    (void)state;
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    sim = NULL;
    level = NULL;
    return 0;
}

static void start_race(PawlLevel *loaded, PawlSimDesc desc)
{
    close_race(NULL);
    assert_non_null(loaded);
    desc.level = level = loaded;
    desc.kinds = kinds;
    desc.no_navigation = true;
    sim = pawl_sim_create(&desc, NULL);
    assert_non_null(sim);
    track = racing_track(sim);
    own = racing_entrant(sim, 0);
}

/* A circle, which starts at +x and turns right. Its plane rises by `grade` there. */
static PawlLevel *circle(float radius, float grade, const char *track_keys, const char *file_keys)
{
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{%s 'track': {%s 'points': [", file_keys, track_keys);
    for (int i = 0; i < 16; i++) {
        float z = radius * pawl_sin(PAWL_PI * (float)i / 8);
        pawl_buffer_print(&text, "%s{'at': [%f, %f, %f]}", i ? "," : "",
                          radius * pawl_cos(PAWL_PI * (float)i / 8), grade * z, z);
    }
    pawl_buffer_print(&text, "]}}");
    PawlLevel *parsed = pawl_level_parse(quoted(text.data), text.size, kinds, NULL);
    pawl_buffer_free(&text);
    return parsed;
}

static void hold(uint32_t steps, uint32_t held, float steer)
{
    for (uint32_t step = 0; step < steps; step++) {
        pawl_sim_step(sim, &(PawlInput){.move.x = steer, .held = held});
    }
}

static void press(PawlAction action)
{
    pawl_sim_step(sim, &(PawlInput){.pressed = PAWL_ACTION_BIT(action)});
}

static void start_trial(PawlLevel *loaded)
{
    start_race(loaded, (PawlSimDesc){0});
    press(ACTION_MODE);
}

static void let_the_bot_drive(void)
{
    PawlInput input;
    racing_bots.next(sim, 0, &input);
    pawl_sim_step(sim, &input);
    assert_true(pawl_sim_steps(sim) < 20000);
}

/* Sets the car going along the road, and across it. */
static void launch(float s, float lateral, float along, float across)
{
    Section road = track_section(track, s);
    car_place(own.car, track, s, lateral, 0);
    own.car->velocity = pawl_vec3_along(glms_vec3_scale(road.forward, along), road.side, across);
    own.car->wheel_speed = along;
}

static float speed(void)
{
    return glms_vec3_norm(own.car->velocity);
}

static void assert_all_finish(void)
{
    while (pawl_sim_outcome(sim) == PAWL_PLAYING) {
        pawl_sim_step(sim, NULL);
        assert_true(pawl_sim_steps(sim) < 20000);
    }
    uint32_t places = 0;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        Entrant rival = racing_entrant(sim, number);
        assert_int_equal(rival.progress->laps, RACE_LAPS);
        places |= 1u << place_of(sim, rival);
    }
    assert_int_equal(places, 0x1FE);
}

TEST(the_real_tracks_have_their_known_shape_and_every_rival_finishes)
{
    start_race(pawl_level_load(reference_path("racing/tracks/ring.json").text, kinds, NULL),
               (PawlSimDesc){.open_seats = true});
    assert_near(track->centre.length, 1030.296, 0.001);
    assert_vec3_near(track_section(track, 100).centre, pawl_vec3(153.453f, 0.767f, 79.219f), 0.002);
    assert_all_finish();
    start_race(pawl_level_load(reference_path("racing/tracks/gorge.json").text, kinds, NULL),
               (PawlSimDesc){.open_seats = true, .difficulty = PAWL_DIFFICULTY_HARD});
    assert_near(track->centre.length, 846.277, 0.001);
    assert_vec3_near(track_section(track, 100).centre, pawl_vec3(111.667f, 2.899f, 70.752f), 0.002);
    assert_all_finish();
}

TEST(our_tracks_terrain_lies_just_under_its_road)
{
    TestPath path = source_path("docs/examples/racing/assets/tracks/highland.json");
    start_race(pawl_level_load(path.text, kinds, NULL), (PawlSimDesc){0});
    PawlHeightfield field = pawl_terrain_field(&level->terrains[0]);
    for (int metre = 0; (float)metre < track->centre.length; metre++) {
        Section road = track_section(track, (float)metre);
        for (int side = -1; side <= 1; side++) {
            PawlVec3 at =
                section_point(&road, (road.half_width + track->shoulder) * (float)side, 0);
            assert_near(at.y - pawl_heightfield_spot(&field, at.x, at.z).height, 0.3, 0.28);
        }
    }
}

#define POINTS "'points': [{'at': [0, 0, 0]}, {'at': [90, 0, 0]}, {'at': [0, 0, 90]}]"

TEST(what_the_format_refuses_is_named_with_its_place)
{
    static const char *const faults[][3] = {
        {"{'version': 2, 'track': {" POINTS "}}", "$.version", "the track has format version 2"},
        {"{}", "$.track", "missing"},
        {"{'track': []}", "$.track", "an object"},
        {"{'track': {'closed': false, " POINTS "}}", "$.track.closed", "closed loop"},
        {"{'track': {'points': [{'at': [0, 0, 0]}]}}", "$.track.points", "from 3 to"},
        {"{'track': {'points': [{}]}}", "$.track.points[0].at", "missing"},
        {"{'track': {'points': [{'at': [0, 0, 0], 'width': 0}]}}", "$.track.points[0].width",
         "above 0"},
        {"{'track': {'checkpoints': [{'s': 9}, {'s': 9}], " POINTS "}}", "$.track.checkpoints[1].s",
         "must rise"},
        {"{'track': {'grid': {'columns': 0}, " POINTS "}}", "$.track.grid.columns", "1"},
        {"{'format': 'map', 'track': {" POINTS "}}", "$.format", "f3d.track"},
        {"{'requires': ['pits'], 'track': {" POINTS "}}", "$.requires[0]", "pits"},
        {"{'level': {'format': 'f3d.save'}, 'track': {" POINTS "}}", "$.level.format", "f3d.level"},
        {"{'level': {'version': 5, 'brushes': [{'at': [0, 0, 0]}]}, 'track': {" POINTS "}}",
         "$.level.brushes[0].size", "missing"},
        {"{'level': {'version': 5, 'entities': 3}, 'track': {" POINTS "}}", "$.level.entities",
         "array"},
        {"{'level': {'entities': [{'type': 'dor'}]}, 'track': {" POINTS "}}",
         "$.level.entities[0].type", "unknown"},
    };
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        PawlIssues issues = {0};
        assert_null(pawl_level_parse(quoted(faults[i][0]), strlen(faults[i][0]), kinds, &issues));
        assert_issue(&issues, PAWL_ERROR, faults[i][1], faults[i][2]);
        assert_int_equal(issues.errors, 1);
        pawl_issues_free(&issues);
    }
}

static void start_with_scenery(const char *keys, PawlIssues *issues)
{
    PawlBuffer text = {0};
    pawl_buffer_print(
        &text,
        "{'format': 'f3d.track', 'requires': [], 'generator': 'a tool', 'level': {%s},"
        " 'track': {" POINTS "}}",
        keys);
    start_race(pawl_level_parse(quoted(text.data), text.size, kinds, issues),
               (PawlSimDesc){.open_seats = true});
    pawl_buffer_free(&text);
}

#define SCENERY(version, lux)                                                                      \
    "'format': 'f3d.level', 'version': " #version ", 'requires': [], 'next': 'elsewhere',"         \
    "'materials': {'turf': {'texelsPerMeter': 3, 'physicalMaterial': 'sod'}},"                     \
    "'brushes': [{'id': 'b1', 'at': [0, -2, 0], 'size': [400, 2, 400], 'material': 'turf',"        \
    " 'shadowCasting': 'off', 'depthLayer': 1}],"                                                  \
    "'lights': [{'id': 'l1', 'type': 'directional', 'intensity': " #lux "}]"

TEST(a_later_level_gives_its_scenery_in_our_units_with_no_warning)
{
    static const char *const levels[] = {SCENERY(2, 2), SCENERY(4, 2), SCENERY(5, 11581.167)};
    for (size_t i = 0; i < PAWL_COUNT(levels); i++) {
        PawlIssues issues = {0};
        start_with_scenery(levels[i], &issues);
        assert_int_equal(issues.count, 0);
        assert_int_equal(level->brush_count, 1);
        assert_false(level->brushes[0].casts_shadow);
        assert_near(level->materials[0].repeats_per_metre, 3, 0);
        assert_near(level->lights[0].intensity, 2, 1e-4);
        assert_false(track->has_lawn);
    }
}

#define UNREAD ", 'heightfield': {'columns': 2}, 'entities': [{'type': 'prefab', 'props': {}}]"

TEST(what_is_left_out_of_a_later_level_is_named_in_one_warning)
{
    PawlIssues issues = {0};
    start_with_scenery(SCENERY(5, 9000) UNREAD, &issues);
    assert_issue(&issues, PAWL_WARNING, "$.level", "without its entities, heightfield");
    assert_int_equal(issues.count, 1);
    assert_int_equal(level->brush_count, 1);
    pawl_issues_free(&issues);
}

TEST(a_level_of_an_unknown_version_gives_way_to_a_lawn_with_one_warning)
{
    PawlIssues issues = {0};
    start_with_scenery(SCENERY(6, 9000) UNREAD, &issues);
    assert_issue(&issues, PAWL_WARNING, "$.level.version", "without that scenery");
    assert_int_equal(issues.count, 1);
    assert_int_equal(level->brush_count, 0);
    pawl_issues_free(&issues);
    Car stray = {0};
    car_place(&stray, track, 40, 30, 2);
    for (int step = 0; step < 120; step++) {
        car_step(&stray, sim, (Pedals){0});
    }
    assert_false(stray.on_road);
    assert_near(stray.position.y, RIDE_HEIGHT - 0.1, 0.05);
    assert_all_finish();
}

TEST(a_later_level_reaches_replays_as_it_was_read_and_is_never_saved_in_part)
{
    start_with_scenery(SCENERY(5, 11581.167) UNREAD, NULL);
    PawlBuffer text = {0};
    PawlError error;
    assert_false(pawl_level_write(level, &text, &error));
    assert_contains(error.message, "without loss");
    assert_true(pawl_level_embed(level, &text, NULL));
    const uint64_t hash = pawl_level_hash(level);
    start_race(pawl_level_parse_embedded(text.data, text.size, NULL), (PawlSimDesc){0});
    assert_int_equal(pawl_level_hash(level), hash);
    assert_near(level->lights[0].intensity, 2, 1e-4);
    assert_true(track->has_lawn);
    pawl_buffer_free(&text);
}

TEST(entities_that_only_flutter3d_draws_do_not_stop_a_race)
{
    PawlIssues issues = {0};
    start_with_scenery(
        "'entities': [{'type': 'decal', 'image': 'a'}, {'type': 'reflection_probe'}]", &issues);
    assert_int_equal(issues.count, 0);
}

TEST(rivals_finish_a_steeply_banked_hairpin_of_an_unknown_surface_with_no_checkpoints)
{
    const char *text = quoted(
        "{'track': {'surfaces': [{'centre': 'cobbles', 'shoulder': 'moss'}], 'points': ["
        "{'at': [0, 0, 0]}, {'at': [40, 0, 0]}, {'at': [60, 0, 0]},"
        "{'at': [68, 0, 8], 'bank': 35, 'width': 8}, {'at': [60, 0, 16]}, {'at': [40, 0, 16]},"
        "{'at': [0, 0, 30]}, {'at': [-50, 4, 40], 'bank': 40}, {'at': [-50, 2, 0], 'bank': 40}]}}");
    start_race(pawl_level_parse(text, strlen(text), kinds, NULL),
               (PawlSimDesc){.open_seats = true});
    assert_all_finish();
}

TEST(a_bank_lifts_the_drivers_left_and_width_blends_between_points)
{
    const char *text = quoted("{'track': {'points': [{'at': [0, 0, 0], 'bank': 30, 'width': 20},"
                              "{'at': [60, 0, 90]}, {'at': [60, 0, -90]}]}}");
    start_race(pawl_level_parse(text, strlen(text), kinds, NULL), (PawlSimDesc){0});
    Section road = track_section(track, 0);
    assert_vec3_near(road.forward, pawl_vec3(0, 0, 1), 1e-5);
    assert_vec3_near(road.side, pawl_vec3(0.866f, 0.5f, 0), 1e-3);
    assert_vec3_near(road.up, pawl_vec3(-0.5f, 0.866f, 0), 1e-3);
    float quarter = track->centre.distances[PAWL_SPLINE_CHORDS] / 4;
    assert_near(track_section(track, quarter).half_width, 10 - 4 * 0.15625, 1e-3);
    assert_near(track_grid_slot(track, 3).x, -18, 1e-3);
    assert_near(track_grid_slot(track, 3).y, 1.75, 0);
}

TEST(bands_cross_the_line_the_first_surface_wins_and_barriers_add_up)
{
    start_trial(
        circle(100, 0,
               "'surfaces': [{'fromS': 600, 'toS': 10, 'centre': 'ice'}, {'centre': 'dirt'}],"
               "'barriers': [{'toS': 50, 'left': true}, {'fromS': 40, 'right': true}],",
               ""));
    assert_string_equal(track_surface(track, -5, false), "ice");
    assert_string_equal(track_surface(track, 10, false), "dirt");
    assert_null(track_surface(track, 10, true));
    assert_true(track_has_barrier(track, 45, -1));
    assert_true(track_has_barrier(track, 45, 1));
    assert_false(track_has_barrier(track, 30, 1));
}

TEST(a_car_reaches_its_top_speed_brakes_and_reverses)
{
    start_trial(circle(4000, 0, "'shoulder': 99,", ""));
    hold(360, THROTTLE, 0);
    assert_near(speed(), TOP_SPEED, 1);
    hold(160, BRAKE, 0);
    assert_true(speed() < 3);
    hold(120, BRAKE, 0);
    assert_near(glms_vec3_dot(own.car->velocity, pawl_direction(own.car->yaw, 0)), -12, 0.2);
}

TEST(full_steer_at_speed_corners_hard_without_a_spin)
{
    start_trial(circle(4000, 0, "'shoulder': 999,", ""));
    launch(0, 0, 40, 0);
    float yaw = own.car->yaw;
    hold(120, THROTTLE, 1);
    assert_near(pawl_wrap_angle(own.car->yaw - yaw), -1.1, 0.35);
    assert_near(own.car->slip, 0.2, 0.12);
}

TEST(a_parked_car_stays_on_a_gentle_slope_and_rolls_down_a_steep_one)
{
    start_trial(circle(100, 0.02f, "", ""));
    PawlVec3 parked = own.car->position;
    hold(300, 0, 0);
    assert_vec3_near(own.car->position, parked, 0.01);
    start_trial(circle(100, 0.4f, "", ""));
    hold(120, 0, 0);
    assert_true(own.car->s < track->grid_s - 3);
}

TEST(a_barrier_holds_a_car_that_crosses_the_whole_shoulder_in_a_step)
{
    start_trial(circle(400, 0, "'shoulder': 0, 'barriers': [{'right': true}],", ""));
    launch(50, 5.9f, 0, 50);
    hold(1, 0, 0);
    assert_near(own.car->lateral, 6, 1e-3);
    assert_true(speed() < 1);
    assert_near(own.car->damage, 0.017 * 44, 0.02);
}

TEST(riding_a_barrier_is_slower_than_driving)
{
    start_trial(circle(30, 0, "'barriers': [{'left': true, 'right': true}],", ""));
    while (own.progress->laps < 2) {
        let_the_bot_drive();
    }
    float driven = own.progress->best_lap;
    hold(1500, THROTTLE, 0);
    assert_true(own.progress->laps > 2);
    assert_true(own.progress->last_lap > driven);
}

TEST(a_car_that_is_stopped_at_an_angle_to_a_barrier_drives_off_along_it)
{
    start_trial(circle(400, 0, "'barriers': [{'right': true}],", ""));
    launch(50, 6, 0, 0);
    own.car->yaw = pawl_wrap_angle(own.car->yaw + 0.8f);
    hold(120, THROTTLE, 0);
    assert_true(speed() > 10);
}

#define LAWN "'level': {'brushes': [{'at': [0, -1, 0], 'size': [999, 2, 999], 'surface': 'grass'}"

TEST(a_barrier_also_stops_a_car_that_comes_from_past_the_shoulder)
{
    start_trial(circle(400, 0, "'shoulder': 0, 'barriers': [{'right': true}],", LAWN "]},"));
    launch(50, 12, 0, -20);
    hold(60, 0, 0);
    assert_near(own.car->lateral, 6 + 2 * BARRIER_GAP, 0.05);
}

TEST(a_wall_of_the_level_stops_a_car)
{
    start_trial(circle(400, 0, "", LAWN ", {'at': [400, 2, 20], 'size': [30, 4, 2]}]},"));
    hold(240, THROTTLE, 0);
    assert_near(own.car->position.z, 19 - 0.7, 0.1);
}

TEST(the_countdown_only_lets_the_wheels_spin)
{
    start_race(circle(100, 0, "", ""), (PawlSimDesc){0});
    PawlVec3 slot = own.car->position;
    hold(COUNTDOWN_STEPS, THROTTLE | BRAKE, 1);
    assert_vec3_near(own.car->position, slot, 0);
    assert_near(own.car->wheel_speed, 42, 0.1);
    assert_near(lap_time(own.progress), 0, 0);
    hold(30, THROTTLE, 0);
    assert_true(speed() > 5);
}

TEST(with_no_checkpoints_neither_leaving_the_grid_nor_shuttling_earns_a_lap)
{
    start_trial(circle(400, 0, "", ""));
    for (int trip = 0; trip < 3; trip++) {
        while (own.car->s < 3) {
            hold(1, THROTTLE, 0);
        }
        while (own.car->s > -3) {
            hold(1, BRAKE, 0);
        }
    }
    assert_int_equal(own.progress->laps, 0);
}

TEST(a_car_on_the_grid_or_reversed_over_the_line_does_not_lead)
{
    start_race(circle(400, 0, "", ""), (PawlSimDesc){0});
    assert_int_equal(place_of(sim, own), 7); /* shared with the car beside it */
    hold(COUNTDOWN_STEPS + 240, 0, 0);
    assert_int_equal(place_of(sim, own), 8);
    launch(1, 0, -10, 0);
    hold(30, BRAKE, 0);
    assert_true(own.car->s < 0);
    assert_int_equal(place_of(sim, own), 8);
}

TEST(sectors_sum_to_the_lap_and_the_first_lap_is_a_record_with_no_differences)
{
    start_trial(circle(40, 0, "'checkpoints': [{'s': 80}, {'s': 80.01}, {'s': 160}],", ""));
    float sum = 0;
    uint32_t splits = 0;
    while (own.progress->laps < 1) {
        let_the_bot_drive();
        PAWL_EACH_EVENT (split, sim, split_event) {
            sum += split->sector;
            splits++;
            assert_near(split->behind, 0, 0);
            assert_int_equal(split->is_record, splits == 4);
        }
    }
    assert_int_equal(splits, 4);
    assert_near(sum, own.progress->best_lap, 1e-4);
    while (own.progress->next_mark == 0) {
        let_the_bot_drive();
    }
    const Split *flying = pawl_events(sim, &split_event).first;
    assert_true(flying->behind < -0.5f);
}

TEST(only_a_long_reverse_is_the_wrong_way_and_recovering_clears_it)
{
    start_trial(circle(400, 0, "", ""));
    hold(60, BRAKE, 0);
    assert_false(is_going_the_wrong_way(own.progress));
    hold(60, BRAKE, 0);
    assert_true(is_going_the_wrong_way(own.progress));
    press(ACTION_RECOVER);
    assert_false(is_going_the_wrong_way(own.progress));
}

TEST(four_seconds_off_the_road_or_a_fall_puts_a_car_back_where_it_left)
{
    start_trial(circle(400, 0, "'shoulder': 50,", ""));
    launch(100, 8, 10, 0);
    hold(240, 0, 0);
    assert_true(own.car->s > 120);
    hold(1, 0, 0);
    assert_near(own.car->s, 100, 0.01);
    assert_near(own.car->lateral, 0, 0);
    assert_near(lap_time(own.progress), 241 / 60.0, 1e-3);
    launch(100, 70, 0, 0);
    hold(150, 0, 0);
    assert_true(own.car->on_road);
}

TEST(cars_that_overlap_part_about_their_midpoint_and_bounce)
{
    Car a = {.velocity.x = 4}, b = {.position.x = 1};
    cars_collide(&a, &b);
    assert_near(a.position.x, -0.35, 1e-5);
    assert_near(b.position.x, 1.35, 1e-5);
    assert_near(b.velocity.x - a.velocity.x, 0.35 * 4, 1e-5);
    a = b;
    cars_collide(&a, &b);
    assert_near(b.position.x - a.position.x, 1.7, 1e-5);
}

TEST(a_player_takes_a_rivals_car_over_and_hands_it_back)
{
    start_race(circle(400, 0, "", ""), (PawlSimDesc){.open_seats = true});
    hold(COUNTDOWN_STEPS + 180, 0, 0);
    float s = own.car->s;
    pawl_sim_step(sim, &(PawlInput){.occupant = 1});
    own = racing_entrant(sim, 0);
    assert_true(pawl_entity_equal(own.entity, pawl_player(sim, 0)));
    assert_near(own.car->s, s + 0.5, 0.4);
    hold(60, 0, 0);
    assert_true(racing_entrant(sim, 0).car->s > s + 20);
    assert_int_equal(pawl_sim_refusals(sim), 0);
}

TEST(the_mode_changes_only_before_a_race_and_only_a_race_has_rivals)
{
    start_trial(circle(20, 0, "", ""));
    assert_null(racing_entrant(sim, 1).car);
    press(ACTION_MODE);
    while (pawl_sim_steps(sim) < 900) {
        let_the_bot_drive();
    }
    assert_int_equal(own.progress->laps, 0);
    press(ACTION_MODE);
    assert_non_null(racing_entrant(sim, 1).car);
    hold(COUNTDOWN_STEPS, 0, 0);
    press(ACTION_MODE);
    assert_int_equal(racing_race(sim)->mode, MODE_RACE);
}

TEST(rivals_finish_a_narrow_icy_track_with_no_shoulder)
{
    start_race(circle(25, 0, "'shoulder': 0, 'surfaces': [{'fromS': 50, 'centre': 'ice'}],", ""),
               (PawlSimDesc){.open_seats = true});
    assert_all_finish();
}

TEST(a_ghost_drives_the_best_lap_again)
{
    static Ghost ghost;
    start_trial(circle(40, 0, "", ""));
    GhostPose pose, halfway = {0};
    float when = 0;
    while (own.progress->laps < 2) {
        ghost_follow(&ghost, sim, own);
        assert_int_equal(ghost_at(&ghost, 1, &pose), own.progress->laps > 0);
        if (own.progress->lap_steps == 302) {
            halfway.position = own.car->position;
            when = lap_time(own.progress);
        }
        let_the_bot_drive();
    }
    ghost_follow(&ghost, sim, own);
    assert_true(ghost_at(&ghost, when, &pose));
    assert_vec3_near(pose.position, halfway.position, 0.02);
    assert_false(ghost_at(&ghost, own.progress->best_lap + 1, &pose));
}

#define RACE_TEST(claim) cmocka_unit_test_teardown(claim, close_race)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RACE_TEST(the_real_tracks_have_their_known_shape_and_every_rival_finishes),
        RACE_TEST(our_tracks_terrain_lies_just_under_its_road),
        RACE_TEST(what_the_format_refuses_is_named_with_its_place),
        RACE_TEST(a_later_level_gives_its_scenery_in_our_units_with_no_warning),
        RACE_TEST(what_is_left_out_of_a_later_level_is_named_in_one_warning),
        RACE_TEST(a_level_of_an_unknown_version_gives_way_to_a_lawn_with_one_warning),
        RACE_TEST(a_later_level_reaches_replays_as_it_was_read_and_is_never_saved_in_part),
        RACE_TEST(entities_that_only_flutter3d_draws_do_not_stop_a_race),
        RACE_TEST(rivals_finish_a_steeply_banked_hairpin_of_an_unknown_surface_with_no_checkpoints),
        RACE_TEST(a_bank_lifts_the_drivers_left_and_width_blends_between_points),
        RACE_TEST(bands_cross_the_line_the_first_surface_wins_and_barriers_add_up),
        RACE_TEST(a_car_reaches_its_top_speed_brakes_and_reverses),
        RACE_TEST(full_steer_at_speed_corners_hard_without_a_spin),
        RACE_TEST(a_parked_car_stays_on_a_gentle_slope_and_rolls_down_a_steep_one),
        RACE_TEST(a_barrier_holds_a_car_that_crosses_the_whole_shoulder_in_a_step),
        RACE_TEST(riding_a_barrier_is_slower_than_driving),
        RACE_TEST(a_car_that_is_stopped_at_an_angle_to_a_barrier_drives_off_along_it),
        RACE_TEST(a_barrier_also_stops_a_car_that_comes_from_past_the_shoulder),
        RACE_TEST(a_wall_of_the_level_stops_a_car),
        RACE_TEST(the_countdown_only_lets_the_wheels_spin),
        RACE_TEST(with_no_checkpoints_neither_leaving_the_grid_nor_shuttling_earns_a_lap),
        RACE_TEST(a_car_on_the_grid_or_reversed_over_the_line_does_not_lead),
        RACE_TEST(sectors_sum_to_the_lap_and_the_first_lap_is_a_record_with_no_differences),
        RACE_TEST(only_a_long_reverse_is_the_wrong_way_and_recovering_clears_it),
        RACE_TEST(four_seconds_off_the_road_or_a_fall_puts_a_car_back_where_it_left),
        RACE_TEST(cars_that_overlap_part_about_their_midpoint_and_bounce),
        RACE_TEST(a_player_takes_a_rivals_car_over_and_hands_it_back),
        RACE_TEST(the_mode_changes_only_before_a_race_and_only_a_race_has_rivals),
        RACE_TEST(rivals_finish_a_narrow_icy_track_with_no_shoulder),
        RACE_TEST(a_ghost_drives_the_best_lap_again),
    };
    kinds = racing_kinds();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pawl_kinds_destroy(kinds);
    return failed;
}
