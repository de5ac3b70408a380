/* The screens, in this process. PAWL_UPDATE_GOLDEN=1 rewrites the pictures in golden/. */
#include "fake_glfw.h"
#include "rig.h"
#include "stages.h"

#include <pawl/core/platform.h>

#include <AL/alc.h>
#include <AL/alext.h>
#include <jansson.h>
#include <stdlib.h>

enum { WIDTH = 216, HEIGHT = 384 };

#define NEW_PLAYER "{'version':1,'settings':{'language':'en'}}"
#define OLD_HAND                                                                                   \
    "{'version':1,'settings':{'language':'en'},'boosters':{'101':2,'103':1},"                      \
    "'results':{'1':'cleared','2':'cleared','4':'lost'}}"

static const char varied[] = "#.....# .R...C. ..SSS.. ...#... .B.F.D. ....... ##...##";

static PawlBuffer sounds_played;
static bool unplugged; /* the sound device */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
PawlVoice __wrap_pawl_audio_play(PawlAudio *audio, const char *name);
PawlVoice __wrap_pawl_audio_play_with(PawlAudio *audio, const char *name, const PawlPlayDesc *desc);

PawlVoice __wrap_pawl_audio_play(PawlAudio *audio, const char *name)
{
    assert_true(pawl_audio_has_sound(audio, name));
    pawl_buffer_print(&sounds_played, " %s ", name);
    return (PawlVoice){0};
}

PawlVoice __wrap_pawl_audio_play_with(PawlAudio *audio, const char *name, const PawlPlayDesc *desc)
{
    (void)desc;
    return __wrap_pawl_audio_play(audio, name);
}

ALCdevice *__real_alcOpenDevice(const ALCchar *name);
ALCdevice *__wrap_alcOpenDevice(const ALCchar *name);
void __real_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values);
void __wrap_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values);

ALCdevice *__wrap_alcOpenDevice(const ALCchar *name)
{
    return unplugged ? NULL : __real_alcOpenDevice(name);
}

void __wrap_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values)
{
    __real_alcGetIntegerv(device, what, size, values);
    values[0] = what == ALC_CONNECTED && unplugged ? 0 : values[0];
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void assert_golden(Rig *rig, const char *name)
{
    char relative[64];
    pawl_format(relative, sizeof relative, "tests/match3_app/golden/%s.png", name);
    PawlImage picture = rig_picture(rig);
    if (getenv("PAWL_UPDATE_GOLDEN")) {
        assert_true(pawl_image_save(&picture, source_path(relative).text, NULL));
    }
    PawlImage golden;
    assert_true(pawl_image_load(&golden, source_path(relative).text, NULL, NULL));
    /* Loose enough for another Mesa or librsvg; one wrong dish is twice as much. */
    double difference = image_difference(&picture, &golden, 48);
    if (difference > 0.002) {
        fail_msg("%.2f%% of the pixels differ from %s", 100 * difference, relative);
    }
    pawl_image_free(&picture);
    pawl_image_free(&golden);
}

TEST(menu_map_and_gameplay_look_like_their_golden_pictures)
{
    Rig *rig = rig_open(WIDTH, HEIGHT, OLD_HAND, NULL);
    assert_golden(rig, "menu");
    rig_press(rig, "play");
    assert_golden(rig, "map");
    rig_close(rig);

    TestPath stage = write_stage("Golden", varied, 6, 20, 30);
    rig = rig_open(WIDTH, HEIGHT, OLD_HAND, stage.text);
    assert_golden(rig, "gameplay");
    rig_close(rig);
    rig = rig_open(HEIGHT, WIDTH, OLD_HAND, stage.text);
    assert_golden(rig, "gameplay_wide");
    rig_close(rig);
}

static void assert_printable(const Rig *rig, const PawlJson *place)
{
    const char *text = json_string_value(place->value);
    if (text && !pawl_font_covers(rig->host->font, text)) {
        fail_msg("the font lacks part of \"%s\"", text);
    }
    for (size_t i = 0; i < json_array_size(place->value); i++) {
        PawlJson item = pawl_json_item(place, i);
        assert_printable(rig, &item);
    }
    for (PawlJson member = {0};
         json_is_object(place->value) && pawl_json_next_member(place, &member);) {
        assert_printable(rig, &member);
    }
}

/* As its file has it, with nothing filled in. */
static PawlLanguage *load_language(int index)
{
    PawlPath path = pawl_path_join(MATCH3_ASSETS, language_file(index ? "vi" : "en").text);
    return language_load(path.text, &(PawlIssues){0});
}

TEST(both_languages_have_every_phrase_and_stage_name_in_letters_that_the_font_has)
{
    Rig *rig = rig_open(WIDTH, HEIGHT, NEW_PLAYER, NULL);
    const App *app = rig->app;
    for (int i = 0; i < app->campaign.language_count; i++) {
        PawlLanguage *language = load_language(i);
        PawlLanguage *other_language = load_language(!i);
        PawlJson own = pawl_json_object(pawl_language_json(language), "phrases");
        PawlJson other = pawl_json_object(pawl_language_json(other_language), "phrases");
        for (PawlJson member = {0}; pawl_json_next_member(&other, &member);) {
            assert_true(pawl_json_has(&own, member.key));
            assert_int_equal(!strstr(pawl_phrase(language, member.key), "{n}"),
                             !strstr(json_string_value(member.value), "{n}"));
        }
        for (int screen = 0; screen < SCREEN_COUNT; screen++) {
            for (size_t k = 0; k < app->screens.tall[screen]->count; k++) {
                const char *key = app->screens.tall[screen]->elements[k].text;
                assert_true(!key || pawl_json_has(&own, key));
            }
        }
        assert_printable(rig, pawl_language_json(language));
        pawl_language_destroy(language);
        pawl_language_destroy(other_language);
    }
    for (int number = 1; number <= app->campaign.stage_count; number++) {
        PawlStage *stage = load_stage(campaign_stage_path(&app->campaign, number).text);
        assert_string_not_equal(stage_name(app->skin.languages[1], stage->name), stage->name);
        pawl_stage_destroy(stage);
    }
    rig_close(rig);
}

TEST(the_map_wraps_round_and_next_leads_through_every_stage_and_back_to_it)
{
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    rig_press(rig, "play");
    static const char *const turns[] = {"previous", "next"};
    for (size_t i = 0; i < PAWL_COUNT(turns); i++) {
        rig_press(rig, turns[i]);
        rig_settle(rig);
        assert_int_equal(rig->app->map.shown_page == 0, i);
    }
    rig_press(rig, "stage_1");
    for (int number = 1; number <= rig->app->campaign.stage_count; number++) {
        assert_string_equal(rig_screen(rig), "goals");
        assert_int_equal(rig->app->session.slot.number, number);
        screens_open_dialog(&rig->app->screens, SCREEN_WIN);
        rig_settle(rig);
        rig_press(rig, "next");
    }
    assert_string_equal(rig_screen(rig), "map");
    rig_close(rig);
}

static void press_pad(Rig *rig, PawlGamepadButton button)
{
    for (int down = 1; down >= 0; down--) {
        fake_gamepad = (FakeGamepad){.connected = true};
        fake_gamepad.buttons[button] = down;
        rig_frame(rig, 0, NULL, 0);
    }
}

/* Each device's way to do the same thing. */
typedef struct Way {
    PawlKey key;
    PawlGamepadButton button;
} Way;

static void play_without_a_mouse(bool by_pad)
{
    static const Way accept = {PAWL_KEY_ENTER, PAWL_GAMEPAD_A};
    static const Way right = {PAWL_KEY_RIGHT, PAWL_GAMEPAD_RIGHT};
    static const Way down = {PAWL_KEY_DOWN, PAWL_GAMEPAD_DOWN};
    static const Way booster = {PAWL_KEY_TAB, PAWL_GAMEPAD_RIGHT_BUMPER};
    static const Way pause = {PAWL_KEY_ESCAPE, PAWL_GAMEPAD_START};
    /* Play; the next lantern and its card; a popper, placed and swapped; and in the pause menu,
     * Quit. */
    const Way script[] = {accept, accept, accept, booster, accept, accept,
                          right,  pause,  down,   down,    accept};
    Rig *rig = rig_open(54, 96, OLD_HAND, NULL);
    for (size_t i = 0; i < PAWL_COUNT(script); i++) {
        if (by_pad) {
            press_pad(rig, script[i].button);
        } else {
            rig_key(rig, script[i].key);
        }
        rig_settle(rig);
    }
    assert_string_equal(rig_screen(rig), "map");
    assert_int_equal(rig->app->session.slot.number, 3);
    assert_int_equal(rig_board(rig)->turns, 1);
    assert_int_equal(rig->app->profile.boosters.counts[0], 1);
    fake_gamepad.connected = false;
    rig_close(rig);
}

TEST(the_keyboard_alone_or_a_gamepad_alone_is_enough)
{
    play_without_a_mouse(false);
    play_without_a_mouse(true);
}

TEST(a_hint_comes_after_five_idle_seconds_but_not_while_paused_and_is_a_legal_move)
{
    TestPath stage = campaign_stage(1);
    Rig *rig = rig_open(54, 96, NEW_PLAYER, stage.text);
    rig_frame(rig, 4, NULL, 0);
    rig_press(rig, "pause");
    rig_frame(rig, 60, NULL, 0);
    rig_key(rig, PAWL_KEY_ESCAPE);
    rig_frame(rig, 0.5f, NULL, 0);
    assert_false(rig->app->play.has_hint);
    rig_frame(rig, 0.6f, NULL, 0);
    assert_true(rig->app->play.has_hint);
    rig_click(rig, rig_cell(rig, rig->app->play.hint.from));
    rig_click(rig, rig_cell(rig, rig->app->play.hint.to));
    assert_int_equal(rig_board(rig)->turns, 1);
    assert_false(rig->app->play.has_hint);
    rig_close(rig);
}

static bool picture_moves(Rig *rig)
{
    PawlImage before = rig_picture(rig);
    rig_frame(rig, 0.4f, NULL, 0);
    PawlImage after = rig_picture(rig);
    bool moved = image_difference(&before, &after, 0) > 0;
    pawl_image_free(&before);
    pawl_image_free(&after);
    return moved;
}

TEST(with_reduced_motion_idle_screens_stand_still_and_nothing_is_thrown)
{
    Rig *rig = rig_open(108, 192, NEW_PLAYER, NULL);
    assert_true(picture_moves(rig));
    rig_press(rig, "settings");
    rig_press(rig, "reducedMotion");
    rig_press(rig, "language");
    assert_string_equal(pawl_phrase(rig->app->skin.language, "play"), "Ch\u01a1i");
    rig_press(rig, "close");
    assert_false(picture_moves(rig));
    rig_press(rig, "play");
    assert_false(picture_moves(rig));
    rig->app->profile.results[5] = RESULT_PLAYED;
    rig_press(rig, "stage_5");
    rig_press(rig, "play");
    assert_false(picture_moves(rig));
    for (rig_start_turn(rig); pawl_show_busy(&rig->app->session.show);) {
        rig_frame(rig, 0.1f, NULL, 0);
        assert_int_equal(pawl_particles_count(rig->app->play.view.particles), 0);
        assert_near(rig->app->play.view.shake_strength, 0, 0);
    }
    rig_close(rig);
}

TEST(f11_is_stored_in_the_profile_at_once)
{
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    rig_key(rig, PAWL_KEY_F11);
    rig_frame(rig, 0, NULL, 0);
    Profile stored;
    profile_open(&stored, &rig->host->data, NULL, &rig->host->log);
    assert_true(stored.settings.host.fullscreen);
    profile_close(&stored);
    rig_close(rig);
}

static void swap_and_watch(Rig *rig, TestPath stage, PawlSwap swap)
{
    assert_true(session_open(&rig->app->session, stage.text, 0, OPEN_AFRESH, &(PawlIssues){0}));
    screens_show(&rig->app->screens, SCREEN_GAMEPLAY);
    rig_settle(rig);
    session_swap(&rig->app->session, swap);
    while (pawl_show_busy(&rig->app->session.show)) {
        rig_frame(rig, 0.15f, NULL, 0);
    }
}

TEST(every_special_and_combination_is_drawn_and_every_sound_is_played)
{
    static const char kinds[] = "RCBFD1";
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    pawl_buffer_free(&sounds_played);
    PawlSwap swap = {{0, 0}, {0, 1}};
    for (int first = 0; first < PAWL_SPECIAL_COUNT; first++) {
        for (const char *second = kinds + first; *second; second++) {
            char picture[] = "??... ..... .....";
            picture[0] = kinds[first];
            picture[1] = *second;
            swap_and_watch(rig, write_stage("pair", picture, 6, 9, 99), swap);
            assert_int_equal(rig_board(rig)->turns, 1);
        }
    }
    swap_and_watch(rig, write_stage("scooter", "1211. ..S.. .....", 6, 9, 99), swap);
    swap_and_watch(rig, write_stage("refused", "1234. 3456. .....", 6, 9, 99), swap);
    static const char *const wanted[] = {" swipe ",           " bloop ",   " partyPopperLaunch ",
                                         " dragonFlyLaunch ", " gong ",    " scooter ",
                                         " firecracker ",     " yayCheer "};
    for (size_t i = 0; i < PAWL_COUNT(wanted); i++) {
        assert_contains(sounds_played.data, wanted[i]);
    }
    rig_close(rig);
}

TEST(play_goes_on_when_the_sound_device_is_lost_and_sound_returns_with_it)
{
    TestPath stage = campaign_stage(2);
    Rig *rig = rig_open(54, 96, NEW_PLAYER, stage.text);
    for (int turn = 1; turn <= 3; turn++) {
        unplugged = turn == 2;
        rig_start_turn(rig);
        rig_settle(rig);
        rig_frame(rig, 60, NULL, 0);
        assert_int_equal(pawl_audio_has_device(rig->host->audio), !unplugged);
        assert_int_equal(rig_board(rig)->turns, turn);
    }
    rig_close(rig);
}

TEST(a_dead_board_shows_the_notice_and_is_shuffled_after_it)
{
    TestPath stage = write_stage("dead", ".... .... ....", 6, 99, 999);
    Rig *rig = rig_open(108, 192, NEW_PLAYER, stage.text);
    PawlShow *show = &rig->app->session.show;
    while (rig_board(rig)->shuffles == 0) {
        pawl_show_advance(show, 100);
        rig_start_turn(rig);
    }
    PawlVec2 paper = design_to_pixels(pawl_vec2(150, 990), pawl_window_size(rig->host->window));
    for (int noticing = 1; noticing >= 0; noticing--) {
        rig_frame(rig, noticing ? show->busy - 1 : 1.1f, NULL, 0);
        PawlImage picture = rig_picture(rig);
        assert_int_equal(pawl_image_pixel(&picture, paper.x, paper.y)[1] > 230, noticing);
        assert_int_equal(session_takes_input(&rig->app->session), !noticing);
        pawl_image_free(&picture);
    }
    rig_close(rig);
}

TEST(a_result_is_final_and_its_dialog_comes_800_ms_later)
{
    TestPath stage = write_stage("lost", "1211. ..... .....", 5, 1, 99);
    Rig *rig = rig_open(54, 96, NEW_PLAYER, stage.text);
    while (rig_board(rig)->outcome == PAWL_BOARD_PLAYING) {
        rig_start_turn(rig);
        pawl_show_advance(&rig->app->session.show, 100);
    }
    rig_frame(rig, 0.7f, NULL, 0);
    assert_string_equal(rig_screen(rig), "gameplay");
    assert_false(session_takes_input(&rig->app->session));
    rig_frame(rig, 0.15f, NULL, 0);
    assert_string_equal(rig_screen(rig), "lose");
    rig_settle(rig);
    rig_press(rig, "retry");
    assert_true(session_takes_input(&rig->app->session));
    rig_close(rig);
}

TEST(restart_asks_before_it_drops_a_game_and_enter_keeps_it)
{
    TestPath stage = campaign_stage(1);
    Rig *rig = rig_open(54, 96, NEW_PLAYER, stage.text);
    rig_press(rig, "pause");
    rig_press(rig, "restart");
    assert_string_equal(rig_screen(rig), "gameplay");
    rig_start_turn(rig);
    rig_press(rig, "pause");
    rig_press(rig, "restart");
    assert_string_equal(rig_screen(rig), "confirm");
    rig_key(rig, PAWL_KEY_ENTER);
    rig_settle(rig);
    assert_int_equal(rig_board(rig)->turns, 1);
    rig_press(rig, "restart");
    rig_press(rig, "restart");
    assert_int_equal(rig_board(rig)->turns, 0);
    rig_close(rig);
}

TEST(continue_leads_to_a_saved_game_in_the_file_or_in_any_stage)
{
    TestPath stage = campaign_stage(1);
    Rig *rig = rig_open(54, 96, NEW_PLAYER, stage.text);
    rig_start_turn(rig);
    rig_press(rig, "pause");
    rig_press(rig, "quit");
    rig_press(rig, "home");
    rig_press(rig, "continue");
    assert_string_equal(rig_screen(rig), "gameplay");
    assert_int_equal(rig_board(rig)->turns, 1);
    for (int number = 2; number <= 3; number++) {
        flow_play_stage(rig->app, number);
        rig_settle(rig);
        rig_press(rig, "play");
        rig_start_turn(rig);
    }
    flow_restart(rig->app, false);
    rig_press(rig, "pause");
    rig_press(rig, "quit");
    rig_press(rig, "home");
    rig_press(rig, "continue");
    assert_int_equal(rig->app->session.slot.number, 2);
    rig_close(rig);
}

TEST(a_game_that_goes_on_by_the_old_rules_says_why_it_has_no_score_or_hammer)
{
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    Toast *toast = &rig->app->screens.toast;
    assert_true(
        session_open(&rig->app->session, classic_stage(3).text, 3, OPEN_AFRESH, &(PawlIssues){0}));
    session_skip(&rig->app->session);
    rig_start_turn(rig);
    flow_play_stage(rig->app, 3);
    assert_contains(toast->text.text, "old rules, with no score or hammer");
    rig_settle(rig);
    toast_show(toast, "");
    rig_key(rig, PAWL_KEY_6);
    assert_contains(toast->text.text, "old rules, with no score or hammer");
    rig_close(rig);
}

TEST(free_boost_tells_its_wait_in_hours_and_then_in_minutes)
{
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    rig_press(rig, "boost");
    rig_press(rig, "boost");
    assert_contains(rig->app->screens.toast.text.text, "in about 4 h.");
    rig->app->profile.next_free_boost = pawl_date() / 1000000 + INT64_C(59) * 60000;
    rig_press(rig, "boost");
    assert_contains(rig->app->screens.toast.text.text, "in 59 min.");
    rig_close(rig);
}

TEST(a_loss_leaves_the_map_and_its_trophy_badge_as_they_were)
{
    Rig *rig = rig_open(WIDTH, HEIGHT, NEW_PLAYER, NULL);
    rig_press(rig, "play");
    PawlImage before = rig_picture(rig);
    rig->app->profile.results[20] = RESULT_LOST;
    PawlImage lost = rig_picture(rig);
    rig->app->profile.results[20] = RESULT_CLEARED;
    rig->app->profile.stars[20] = 1;
    PawlImage won = rig_picture(rig);
    assert_true(image_difference(&before, &lost, 8) == 0);
    assert_true(image_difference(&before, &won, 8) > 0);
    pawl_image_free(&before);
    pawl_image_free(&lost);
    pawl_image_free(&won);
    rig_close(rig);
}

static void wait_for_reload(Rig *rig)
{
    for (int frame = 0; frame < 16; frame++) {
        rig_frame(rig, 0.1f, NULL, 0);
    }
    rig_settle(rig);
}

TEST(an_edit_asks_before_the_first_game_that_it_drops_and_before_any_with_a_booster)
{
    static const char picture[] = "...... ...... ...... ......";
    TestPath stage = write_stage("asking", picture, 6, 9, 99);
    Rig *rig = rig_open(54, 96, OLD_HAND, stage.text);
    for (int edit = 0; edit < 3; edit++) {
        if (edit == 2) {
            assert_true(session_boost(&rig->app->session, (PawlBoardCell){0, 0},
                                      PAWL_TILE_ROW_POPPER, NULL));
        } else {
            rig_start_turn(rig);
        }
        write_stage("asking", picture, 6, 20 + edit, 99);
        wait_for_reload(rig);
        assert_string_equal(rig_screen(rig), edit == 1 ? "gameplay" : "confirm");
        if (edit != 1) {
            rig_press(rig, "restart");
        }
        assert_int_equal(rig_board(rig)->moves_left, 20 + edit);
    }
    rig_close(rig);
}

static void write_plain_sprite(const char *name, int channel)
{
    uint8_t pixel[4] = {[3] = 255};
    pixel[channel] = 255;
    assert_true(pawl_path_create_folder(scratch_path("painted/sprites").text, NULL));
    assert_true(pawl_image_save(&(PawlImage){.width = 1, .height = 1, .pixels = pixel},
                                scratch_path(name).text, NULL));
}

TEST(a_sprite_is_reloaded_when_it_is_saved)
{
    write_plain_sprite("painted/sprites/banh_mi.png", 0);
    TestPath stage = write_stage("painted/stage", "1.... ..... .....", 6, 9, 99);
    Rig *rig = rig_open(108, 192, NEW_PLAYER, stage.text);
    for (int channel = 1; channel < 3; channel++) {
        write_plain_sprite("painted/sprites/banh_mi.png", channel);
        if (channel == 2) {
            write_stage("painted/stage", "1.... ..... .....", 6, 8, 99);
        }
        wait_for_reload(rig);
        PawlImage picture = rig_picture(rig);
        PawlVec2 dish = rig_cell(rig, (PawlBoardCell){0, 0});
        const uint8_t *pixel = pawl_image_pixel(&picture, dish.x, dish.y);
        assert_true(pixel[channel] > pixel[channel - 1] + 100);
        pawl_image_free(&picture);
    }
    rig_close(rig);
}

static void wait_for(Rig *rig, bool (*condition)(const Rig *, int), int value)
{
    for (int frames = 0; !condition(rig, value); frames++) {
        assert_true(frames < 3000);
        rig_frame(rig, 0, NULL, 0);
    }
}

static bool has_width(const Rig *rig, int width)
{
    return pawl_window_size(rig->host->window).width == width;
}

static bool has_selection(const Rig *rig, int wanted)
{
    return rig->app->play.controls.has_selection == wanted && !pawl_ui_input(rig->host->ui)->down;
}

/* Where the corner dish is drawn: the picture's outermost pixels of that dish's blue. */
static PawlVec2 find_corner_dish(const PawlImage *picture, int right, int lower)
{
    PawlVec2 best = pawl_vec2(0, 0);
    float best_reach = -1e9f;
    for (int y = 0; y < picture->height; y++) {
        for (int x = picture->width / 4; x < picture->width * 3 / 4; x++) {
            const uint8_t *pixel = pawl_image_pixel(picture, x, y);
            float reach = (right ? x : -x) + (lower ? y : -y);
            if (pixel[2] > 220 && pixel[0] < 90 && pixel[1] < 170 && reach > best_reach) {
                best = pawl_vec2(x, y);
                best_reach = reach;
            }
        }
    }
    return best;
}

TEST(at_any_display_scale_the_picture_fills_the_window_and_clicks_pick_the_tile_under_them)
{
    static const float scales[] = {2, 1.25f};
    TestPath stage = write_stage("corners", "3...3 ..... ..... 3...3", 6, 9, 99);
    Rig *rig = rig_open(480, 272, NEW_PLAYER, stage.text);
    uint64_t before = pawl_state_hash(pawl_match3_state(rig->app->session.game));
    for (size_t i = 0; i < PAWL_COUNT(scales); i++) {
        fake_display_scale = scales[i];
        xdotool("search --name ^Lantern windowsize %g %g", 480 * scales[i], 272 * scales[i]);
        wait_for(rig, has_width, 480 * scales[i]);
        rig_frame(rig, 0, NULL, 0);
        PawlImage picture = rig_picture(rig);
        assert_true(pawl_image_pixel(&picture, picture.width - 1, 0)[2] > 40);
        assert_true(pawl_image_pixel(&picture, 0, picture.height - 1)[2] > 40);
        for (int corner = 0; corner < 4; corner++) {
            PawlVec2 dish = find_corner_dish(&picture, corner % 2, corner / 2);
            xdotool("mousemove %g %g click 1", dish.x, dish.y);
            wait_for(rig, has_selection, true);
            assert_int_equal(rig->app->play.controls.selected.column, corner % 2 * 4);
            assert_int_equal(rig->app->play.controls.selected.row, corner / 2 * 3);
            rig_key(rig, PAWL_KEY_ESCAPE);
        }
        pawl_image_free(&picture);
    }
    assert_int_equal(pawl_state_hash(pawl_match3_state(rig->app->session.game)), before);
    fake_display_scale = 1;
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(menu_map_and_gameplay_look_like_their_golden_pictures),
        cmocka_unit_test(
            both_languages_have_every_phrase_and_stage_name_in_letters_that_the_font_has),
        cmocka_unit_test(the_map_wraps_round_and_next_leads_through_every_stage_and_back_to_it),
        cmocka_unit_test(the_keyboard_alone_or_a_gamepad_alone_is_enough),
        cmocka_unit_test(
            a_hint_comes_after_five_idle_seconds_but_not_while_paused_and_is_a_legal_move),
        cmocka_unit_test(with_reduced_motion_idle_screens_stand_still_and_nothing_is_thrown),
        cmocka_unit_test(f11_is_stored_in_the_profile_at_once),
        cmocka_unit_test(every_special_and_combination_is_drawn_and_every_sound_is_played),
        cmocka_unit_test(play_goes_on_when_the_sound_device_is_lost_and_sound_returns_with_it),
        cmocka_unit_test(a_dead_board_shows_the_notice_and_is_shuffled_after_it),
        cmocka_unit_test(a_result_is_final_and_its_dialog_comes_800_ms_later),
        cmocka_unit_test(restart_asks_before_it_drops_a_game_and_enter_keeps_it),
        cmocka_unit_test(continue_leads_to_a_saved_game_in_the_file_or_in_any_stage),
        cmocka_unit_test(a_game_that_goes_on_by_the_old_rules_says_why_it_has_no_score_or_hammer),
        cmocka_unit_test(free_boost_tells_its_wait_in_hours_and_then_in_minutes),
        cmocka_unit_test(a_loss_leaves_the_map_and_its_trophy_badge_as_they_were),
        cmocka_unit_test(
            an_edit_asks_before_the_first_game_that_it_drops_and_before_any_with_a_booster),
        cmocka_unit_test(a_sprite_is_reloaded_when_it_is_saved),
        cmocka_unit_test(
            at_any_display_scale_the_picture_fills_the_window_and_clicks_pick_the_tile_under_them),
    };
    return cmocka_run_group_tests_name("screens", tests, NULL, NULL);
}
