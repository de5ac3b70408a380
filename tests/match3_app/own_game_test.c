/* Somebody else's campaign, played through the screens. */
#include "guide.h"
#include "rig.h"
#include "stages.h"

#include <stdio.h>

#define NEW_PLAYER "{'version':3}"

static void write_sprite(const char *name, int channel)
{
    uint8_t pixel[4] = {[3] = 255};
    pixel[channel] = 255;
    assert_true(pawl_image_save(&(PawlImage){.width = 1, .height = 1, .pixels = pixel},
                                scratch_json(name, "").text, NULL));
}

/* The first stage is won by its guided move, with four to spare. */
static Rig *open_tea_garden(int width, int height)
{
    write_modern_stage("tea/first", "12113 34524 52345 23452", "'moves':5,'stars':[1,2,3]");
    write_modern_stage("tea/second", "..... ..... ..... .....",
                       "'moves':5,'elements':[{'name':'tea chest','layer':'tile','hits':2,"
                       "'damagedBy':['effect'],'map':['.....','.....','.....','x....']}]");
    write_sprite("tea/sprites/tea_chest_1.png", 0);
    write_sprite("tea/sprites/tea_chest_2.png", 1);
    write_sprite("tea/sprites/garden.png", 2);
    scratch_json("tea/languages/fr.json", "{'phrases':{'play':'Jouer'}}");
    TestPath campaign =
        scratch_json("tea/campaign.json",
                     "{'campaign':'tea','title':'Tea Garden','languages':['fr'],'chapters':["
                     "{'name':'One','stages':[{'file':'first','guide':true}]},"
                     "{'name':'Two','backdrop':'sprites/garden.png','stages':['second']}]}");
    remove(scratch_path("campaigns/tea.json").text);
    return rig_open(width, height, NEW_PLAYER, campaign.text);
}

static void play_stage(Rig *rig, int number)
{
    flow_play_stage(rig->app, number);
    rig_settle(rig);
    assert_string_equal(rig_screen(rig), "goals");
    rig_press(rig, "play");
}

static int brightest_channel(Rig *rig, PawlVec2 at)
{
    PawlImage picture = rig_picture(rig);
    const uint8_t *pixel = pawl_image_pixel(&picture, at.x, at.y);
    int channel = pixel[0] > 200 ? 0 : pixel[1] > 200 ? 1 : pixel[2] > 200 ? 2 : -1;
    pawl_image_free(&picture);
    return channel;
}

TEST(its_words_come_first_and_the_games_fill_in_the_rest)
{
    Rig *rig = open_tea_garden(54, 96);
    assert_string_equal(pawl_phrase(rig->app->skin.language, "play"), "Jouer");
    assert_string_equal(pawl_phrase(rig->app->skin.language, "close"), "Close");
    assert_string_equal(pawl_phrase(rig->app->skin.language, "languageName"), "fr");
    rig_close(rig);
}

TEST(a_locked_lantern_does_not_open_its_stage)
{
    Rig *rig = open_tea_garden(54, 96);
    rig_press(rig, "play");
    rig_press(rig, "next");
    rig_settle(rig);
    assert_false(pawl_ui_shows(rig->host->ui, "stage_2"));
    rig_press(rig, "stage_1");
    assert_string_equal(rig_screen(rig), "map");
    assert_string_equal(rig->app->screens.toast.text.text, "Clear stage 1 first.");
    rig_close(rig);
}

TEST(the_first_move_is_guided_enter_skips_the_finale_and_home_leads_to_the_next_stage)
{
    Rig *rig = open_tea_garden(96, 54);
    play_stage(rig, 1);
    assert_true(guide_is_due(rig->app));
    assert_true(rig->app->play.has_hint);
    assert_true(session_swap(&rig->app->session, (PawlSwap){{0, 0}, {0, 1}}));
    while (!rig->app->play.in_finale) {
        assert_true(pawl_show_busy(&rig->app->session.show));
        rig_frame(rig, 0.2f, NULL, 0);
    }
    assert_false(guide_is_due(rig->app));
    rig_key(rig, PAWL_KEY_ENTER);
    rig_frame(rig, 0.25f, NULL, 0);
    assert_string_equal(rig_screen(rig), "win");
    assert_int_equal(rig->app->session.show.score, rig_board(rig)->score);
    rig_settle(rig);
    rig_press(rig, "home");
    assert_int_equal(rig->app->map.unlocked, 2);
    rig_press(rig, "stage_1");
    assert_int_equal(rig->app->session.slot.number, 2);
    assert_true(pawl_path_exists(scratch_path("campaigns/tea.json").text));
    rig_close(rig);
}

TEST(an_element_finds_its_sprite_for_each_hit_of_the_hammer_in_both_layouts)
{
    for (int wide = 0; wide <= 1; wide++) {
        Rig *rig = open_tea_garden(wide ? 192 : 108, wide ? 108 : 192);
        play_stage(rig, 2);
        PawlVec2 chest = rig_cell(rig, (PawlBoardCell){3, 0});
        assert_int_equal(brightest_channel(rig, chest), 1);
        rig_press(rig, "slot_6");
        rig_click(rig, chest);
        rig_settle(rig);
        rig_frame(rig, 1, NULL, 0);
        assert_int_equal(brightest_channel(rig, chest), 0);
        assert_int_equal(rig->app->profile.hammers, FIRST_HAMMERS - 1);
        rig_close(rig);
    }
}

TEST(a_chapter_has_its_backdrop)
{
    Rig *rig = open_tea_garden(108, 192);
    play_stage(rig, 2);
    assert_int_equal(brightest_channel(rig, pawl_vec2(54, 48)), 2);
    rig_close(rig);
}

TEST(in_a_wide_window_a_square_board_takes_over_half_the_width)
{
    Rig *rig = rig_open(192, 108, NEW_PLAYER, source_path("docs/examples/every_element.json").text);
    float cell = rig_cell(rig, (PawlBoardCell){0, 1}).x - rig_cell(rig, (PawlBoardCell){0, 0}).x;
    assert_true(8 * cell > 192 / 2.0f);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_words_come_first_and_the_games_fill_in_the_rest),
        cmocka_unit_test(a_locked_lantern_does_not_open_its_stage),
        cmocka_unit_test(
            the_first_move_is_guided_enter_skips_the_finale_and_home_leads_to_the_next_stage),
        cmocka_unit_test(an_element_finds_its_sprite_for_each_hit_of_the_hammer_in_both_layouts),
        cmocka_unit_test(a_chapter_has_its_backdrop),
        cmocka_unit_test(in_a_wide_window_a_square_board_takes_over_half_the_width),
    };
    return cmocka_run_group_tests_name("own game", tests, NULL, NULL);
}
