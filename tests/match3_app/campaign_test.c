/* Reading a campaign's file. */
#include "campaign.h"
#include "model_tests.h"

#define HEAD "{'campaign':'tea','title':'Tea',"
#define CHAPTERS "'chapters':[{'name':'One','stages':['plain']}]}"

static Campaign campaign;
static char said[2048];

static bool load(const char *text)
{
    write_stage("tea/plain", "..... ..... .....", 5, 9, 9);
    PawlIssues issues = {0};
    campaign_free(&campaign);
    bool loaded = campaign_load(&campaign, scratch_json("tea/campaign.json", text).text,
                                MATCH3_ASSETS, &issues);
    pawl_format(said, sizeof said, "%s",
                issues.count ? pawl_error_text(&issues.items[0].detail).text : "");
    pawl_issues_free(&issues);
    return loaded;
}

TEST(the_games_own_campaign_has_no_fault_and_no_warning)
{
    PawlIssues issues = {0};
    campaign_free(&campaign);
    assert_true(campaign_load(&campaign, MATCH3_ASSETS "/campaign.json", MATCH3_ASSETS, &issues));
    assert_int_equal(issues.count, 0);
}

TEST(stages_are_numbered_through_the_chapters_and_give_each_booster_in_turn)
{
    assert_true(load(HEAD
                     "'chapters':[{'name':'One','stages':['plain','plain']},"
                     "{'name':'Two','stages':[{'file':'plain','reward':'hammer'},'plain']}]}"));
    assert_int_equal(campaign.stage_count, 4);
    assert_string_equal(campaign_chapter_of(&campaign, 3)->name, "Two");
    assert_int_equal(campaign.stages[2].reward, PAWL_TILE_COLUMN_POPPER);
    assert_int_equal(campaign.stages[3].reward, BOOSTER_HAMMER);
}

TEST(each_fault_is_named_by_its_place_and_cause)
{
    static const char *const cases[][3] = {
        {"{'title':'Tea'," CHAPTERS, "$.campaign", ""},
        {"{'campaign':'../tea','title':'Tea'," CHAPTERS, "$.campaign", "a to z"},
        {HEAD "'version':2," CHAPTERS, "$.version", "version 2"},
        {HEAD "'languages':['fr']," CHAPTERS, "$.languages[0]", "languages/fr.json"},
        {HEAD "'chapters':[]}", "$.chapters", "from 1 to 50"},
        {HEAD "'chapters':[{'name':'One','stages':[]}]}", "$.chapters[0].stages", "from 1 to 500"},
        {HEAD "'chapters':[{'name':'One','stages':['plian']}]}", "stages[0]", "\"plian\""},
        {HEAD "'chapters':[{'name':'One','stages':[null]}]}", "stages[0]", ""},
        {HEAD "'chapters':[{'name':'One','stages':[{'file':'plain','reward':'hamer'}]}]}", "reward",
         "hammer"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        assert_false(load(cases[i][0]));
        assert_contains(said, cases[i][1]);
        assert_contains(said, cases[i][2]);
        assert_int_equal(campaign.stage_count, 0);
    }
}

TEST(an_absent_picture_or_music_is_a_warning_and_the_games_own_stands_in)
{
    assert_true(load(HEAD "'backdrop':'sprites/none.png'," CHAPTERS));
    assert_contains(said, "sprites/none.png");
    assert_null(campaign.backdrop);
    assert_true(load(HEAD "'music':'none'," CHAPTERS));
    assert_contains(said, "sound/none.ogg");
    assert_string_equal(campaign.music, "menu");
}

TEST(five_hundred_stages_are_read_and_one_more_is_refused)
{
    for (int over = 0; over <= 1; over++) {
        PawlBuffer text = {0};
        pawl_buffer_print(
            &text,
            HEAD "'chapters':[{'name':'A','stages':['plain']},{'name':'B','stages':['plain'");
        for (int count = 2; count < MOST_STAGES + over; count++) {
            pawl_buffer_print(&text, ",'plain'");
        }
        pawl_buffer_print(&text, "]}]}");
        assert_int_equal(load(text.data), !over);
        pawl_buffer_free(&text);
    }
    assert_contains(said, "more than 500 stages");
}

TEST(an_element_is_introduced_only_by_the_first_stage_that_has_it)
{
    write_modern_stage("tea/mossy", "..... ..... .....",
                       "'moves':9,'elements':[{'name':'moss','layer':'under','damagedBy':['match'],"
                       "'map':['x....','.....','.....']}]");
    assert_true(
        load(HEAD "'chapters':[{'name':'One','stages':['plain','mossy','plain','mossy']}]}"));
    assert_true(campaign_introduces(&campaign, 2, "moss"));
    assert_false(campaign_introduces(&campaign, 4, "moss"));
}

TEST(a_stage_is_not_taken_for_a_campaign)
{
    assert_false(campaign_is_file(campaign_stage(1).text));
    assert_true(campaign_is_file(MATCH3_ASSETS "/campaign.json"));
}

TEST(an_element_without_words_is_described_by_its_traits)
{
    PawlLanguage *english = language_load(MATCH3_ASSETS "/languages/en.json", &(PawlIssues){0});
    PawlStageElement mould = {
        .name = "mould", .hits = 2, .damaged_by = PAWL_HIT_BY_NEIGHBOUR, .spreads = true};
    assert_string_equal(element_name(english, &mould).text, "mould");
    assert_string_equal(element_advice(english, &mould).text,
                        "Make a match beside it. It takes 2 hits. Left alone, it spreads.");
    pawl_language_destroy(english);
}

int run_campaign_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_own_campaign_has_no_fault_and_no_warning),
        cmocka_unit_test(stages_are_numbered_through_the_chapters_and_give_each_booster_in_turn),
        cmocka_unit_test(each_fault_is_named_by_its_place_and_cause),
        cmocka_unit_test(an_absent_picture_or_music_is_a_warning_and_the_games_own_stands_in),
        cmocka_unit_test(five_hundred_stages_are_read_and_one_more_is_refused),
        cmocka_unit_test(an_element_is_introduced_only_by_the_first_stage_that_has_it),
        cmocka_unit_test(a_stage_is_not_taken_for_a_campaign),
        cmocka_unit_test(an_element_without_words_is_described_by_its_traits),
    };
    return cmocka_run_group_tests_name("campaign", tests, NULL, NULL);
}
