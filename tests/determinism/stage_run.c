/* Bots' moves, and between them each pair of specials, placed as boosters and swapped. In a modern
 * stage, actions and taps too. */
#include "runs.h"

enum { STEPS_PER_PAIR = 6 };

static bool open_stage(Run *run, const char *path, PawlIssues *issues)
{
    run->stage = pawl_stage_load(path, NULL, issues);
    if (!run->stage) {
        return false;
    }
    PawlError error;
    run->match3 = pawl_match3_create(&(PawlMatch3Desc){run->stage, .seed = 1}, &error);
    if (!run->match3) {
        pawl_issues_add_error(issues, &error);
        return false;
    }
    run->stepper = pawl_match3_stepper(run->match3);
    return true;
}

static PawlRecorder *record(Run *run, PawlError *error)
{
    return pawl_match3_record(run->match3, run->desc->name, error);
}

static uint32_t pair_of(uint32_t step)
{
    return step / STEPS_PER_PAIR % (PAWL_SPECIAL_COUNT * PAWL_SPECIAL_COUNT);
}

static PawlSwap find_two_regulars(Run *run, const PawlBoard *board)
{
    PawlSwap swap = {0};
    for (int tries = 0; tries < 100; tries++) {
        swap.from.row = (int16_t)pawl_random_below(&run->random, (uint32_t)run->stage->rows);
        swap.from.column = (int16_t)pawl_random_below(&run->random, (uint32_t)run->stage->columns);
        swap.to = (PawlBoardCell){swap.from.row, (int16_t)(swap.from.column + 1)};
        if (pawl_board_can_boost(board, run->stage, swap.from) &&
            pawl_board_can_boost(board, run->stage, swap.to)) {
            break;
        }
    }
    return swap;
}

static void steer(Run *run)
{
    const PawlBoard *board = pawl_match3_board(run->match3);
    PawlMatch3Input *input = &run->input.stage;
    int pair = (int)pair_of(run->steps);
    PawlStageBot bot = run->steps % 7 ? PAWL_STAGE_BOT_RANDOM : PAWL_STAGE_BOT_GREEDY;
    switch (run->steps % STEPS_PER_PAIR) {
    case 0:
        input->swap = find_two_regulars(run, board);
        input->booster = PAWL_TILE_FIRST_SPECIAL + pair / PAWL_SPECIAL_COUNT;
        break;
    case 1:
        input->swap = (PawlSwap){input->swap.to, input->swap.from};
        input->booster = PAWL_TILE_FIRST_SPECIAL + pair % PAWL_SPECIAL_COUNT;
        break;
    case 2:
        input->booster = 0;
        break;
    default:
        pawl_stage_bot_choose(bot, board, run->stage, &run->random, &input->swap);
    }
}

static uint32_t watch(const Run *run)
{
    PawlTurnEventList events = pawl_match3_events(run->match3);
    for (size_t i = 0; i < events.count && (run->steps - 1) % STEPS_PER_PAIR == 2; i++) {
        if (events.items[i].step > 0) {
            return 1U << pair_of(run->steps - 1);
        }
    }
    return 0;
}

static void steer_modern(Run *run)
{
    PawlMatch3Input *input = &run->input.stage;
    const PawlBoard *board = pawl_match3_board(run->match3);
    if (run->steps % STEPS_PER_PAIR == STEPS_PER_PAIR - 1) {
        *input = pawl_match3_action_input((PawlBoardAction){
            .kind = (PawlBoardActionKind)(PAWL_BOARD_HIT + run->steps / STEPS_PER_PAIR % 4),
            .cell = find_two_regulars(run, board).from,
            .special = PAWL_TILE_FIRST_SPECIAL + (int)(pair_of(run->steps) % PAWL_SPECIAL_COUNT),
            .moves = 3});
        return;
    }
    steer(run);
    if (run->steps % (7 * STEPS_PER_PAIR) == 2) {
        input->swap.to = input->swap.from;
    }
    if (run->steps % STEPS_PER_PAIR >= 2) {
        *input = pawl_match3_move_input(input->swap);
    }
}

static uint32_t watch_modern(const Run *run)
{
    PawlTurnEventList events = pawl_match3_events(run->match3);
    uint32_t kinds = 0;
    for (size_t i = 0; i < events.count; i++) {
        kinds |= 1U << events.items[i].kind;
    }
    return kinds & SAW_EVERY_MODERN_EVENT;
}

const RunGame modern_stage_game = {open_stage, record, steer_modern, watch_modern, NULL};
const RunGame stage_game = {open_stage, record, steer, watch, NULL};
