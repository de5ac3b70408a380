/* Whole modern turns, drawn frame by frame. */
#include "rig.h"
#include "stages.h"

#define NEW_PLAYER "{'version':3}"

/* Returns the kinds of cue that were seen, as bits. */
static uint32_t watch_turn(Rig *rig, float frame_seconds)
{
    const PawlShow *show = &rig->app->session.show;
    uint32_t seen = 0;
    while (pawl_show_busy(show)) {
        rig_frame(rig, frame_seconds, NULL, 0);
        for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
            seen |= 1u << show->cues.items[i].kind;
        }
    }
    return seen;
}

TEST(every_strong_combination_is_drawn)
{
    static const char kinds[] = "RCBFD";
    Rig *rig = rig_open(54, 96, NEW_PLAYER, NULL);
    for (const char *first = kinds; *first; first++) {
        for (const char *second = first; *second; second++) {
            TestPath stage = write_modern_stage(
                "pair", pawl_path("%c%cS.. ..... .....", *first, *second).text, "'moves':1");
            assert_true(
                session_open(&rig->app->session, stage.text, 0, OPEN_AFRESH, &(PawlIssues){0}));
            screens_show(&rig->app->screens, SCREEN_GAMEPLAY);
            rig_settle(rig);
            assert_true(session_swap(&rig->app->session, (PawlSwap){{0, 0}, {0, 1}}));
            assert_true(watch_turn(rig, 0.15f) & 1u << PAWL_CUE_COMBINE);
        }
    }
    rig_close(rig);
}

TEST(a_stage_with_every_element_is_drawn_to_its_end)
{
    Rig *rig = rig_open(96, 54, NEW_PLAYER, source_path("docs/examples/every_element.json").text);
    uint32_t seen = 0;
    while (rig_board(rig)->outcome == PAWL_BOARD_PLAYING) {
        rig_start_turn(rig);
        seen |= watch_turn(rig, 0.3f);
    }
    assert_true(seen & 1u << PAWL_CUE_DAMAGE);
    assert_true(seen & 1u << PAWL_CUE_SPREAD);
    assert_true(seen & 1u << PAWL_CUE_PORTAL);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strong_combination_is_drawn),
        cmocka_unit_test(a_stage_with_every_element_is_drawn_to_its_end),
    };
    return cmocka_run_group_tests_name("effects", tests, NULL, NULL);
}
