/* stage play */
#include "shared.h"

#include <pawl/core/platform.h>
#include <pawl/core/stop.h>

#include <inttypes.h>
#include <stdlib.h>

static const char special_signs[PAWL_SPECIAL_COUNT + 1] = "-|@*^";

/* An element is a letter, by its place in the stage's list. */
static char element_sign(int id, char first)
{
    return (char)(id ? first + id - PAWL_TILE_FIRST_ELEMENT : ' ');
}

/* The tile, then in small letters what is over it or, failing that, under it. */
static void print_cell(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell)
{
    enum { COLOURS = 6 };
    int tile = pawl_board_tile(board, stage, cell);
    if (pawl_tile_is_special(tile)) {
        printf("%3c", special_signs[tile - PAWL_TILE_FIRST_SPECIAL]);
    } else if (pawl_tile_is_element(tile)) {
        printf("%3c", element_sign(tile, 'A'));
    } else if (!pawl_tile_is_regular(tile)) {
        printf("%3s", tile == PAWL_TILE_BLOCKER ? "#" : tile == PAWL_TILE_EMPTY ? "." : "");
    } else if (pawl_is_terminal(stdout) && !pawl_environment("NO_COLOR").text[0]) {
        printf("\033[%dm%3d\033[0m", 31 + (tile - 1) % COLOURS, tile);
    } else {
        printf("%3d", tile);
    }
    int over = pawl_board_element(board, stage, cell, PAWL_STAGE_LAYER_OVER).id;
    int under = pawl_board_element(board, stage, cell, PAWL_STAGE_LAYER_UNDER).id;
    putchar(element_sign(over ? over : under, 'a'));
}

static void print_board(const PawlBoard *board, const PawlStage *stage)
{
    printf("\n  ");
    for (int column = 0; column < stage->columns; column++) {
        printf("%4c", 'a' + column);
    }
    for (int row = 0; row < stage->rows; row++) {
        printf("\n%2d ", row + 1);
        for (int column = 0; column < stage->columns; column++) {
            print_cell(board, stage, (PawlBoardCell){row, column});
        }
    }
    printf("\n\n");
}

static void print_needs(const PawlBoard *board, const PawlStage *stage)
{
    const char *before = "; needs";
    for (size_t i = 0; i < stage->objective_count; i++) {
        uint32_t needed = pawl_board_needed(board, stage, i);
        if (needed) {
            int tile = stage->objectives[i].tile;
            printf("%s %u %s", before, needed, tile ? pawl_stage_name_of(stage, tile) : "points");
            before = ",";
        }
    }
    uint32_t blockers = pawl_board_blockers(board, stage);
    if (blockers) {
        printf("%s %u blocker%s broken", before, blockers, blockers == 1 ? "" : "s");
    }
    putchar('\n');
}

static void print_turn(const PawlMatch3 *game, PawlSwap swap)
{
    PawlTurnEventList events = pawl_match3_events(game);
    printf("%3u. %c%d", pawl_match3_board(game)->turns, 'a' + swap.from.column, swap.from.row + 1);
    printf(pawl_cell_equal(swap.from, swap.to) ? " tapped" : "-%c%d", 'a' + swap.to.column,
           swap.to.row + 1);
    for (size_t i = 0; i < events.count; i++) {
        events.count = events.items[i].kind == PAWL_TURN_FINALE ? i : events.count;
    }
    int cleared = 0;
    for (size_t i = 0; i < events.count; i++) {
        cleared += events.items[i].kind == PAWL_TURN_CLEAR;
    }
    printf(" clears %d", cleared);
    for (size_t i = 0; i < events.count; i++) {
        const PawlTurnEvent *event = &events.items[i];
        bool fires = event->kind == PAWL_TURN_EFFECT && event->cause != PAWL_CLEAR_SPENT;
        if (fires || event->kind == PAWL_TURN_MAKE) {
            printf(", %s a %s", fires ? "fires" : "makes",
                   pawl_stage_name_of(pawl_match3_stage(game), event->tile));
        } else if (event->kind == PAWL_TURN_SHUFFLE) {
            printf(", then a shuffle");
        }
    }
    print_needs(pawl_match3_board(game), pawl_match3_stage(game));
}

typedef struct Play {
    const PawlRatingDesc *desc;
    PawlMatch3 *game;
    PawlRecorder *recorder; /* may be NULL */
    PawlStop stop;
} Play;

/* False if a signal stopped it. */
static bool play_out(const Play *play, bool narrated)
{
    const PawlRatingDesc *desc = play->desc;
    const PawlBoard *board = pawl_match3_board(play->game);
    PawlRandom random = pawl_random_seed(desc->seed, 1);
    PawlSwap swap;
    while (board->turns < PAWL_RATING_MAX_TURNS &&
           pawl_stage_bot_choose(desc->skill ? pawl_stage_bot_of_skill(desc->skill, &random)
                                             : desc->bot,
                                 board, desc->stage, &random, &swap)) {
        pawl_match3_swap(play->game, swap);
        if (play->recorder) {
            pawl_recorder_flush(play->recorder, NULL);
        }
        if (narrated) {
            print_turn(play->game, swap);
        }
        if (pawl_stop_signal(&play->stop)) {
            return false;
        }
    }
    return true;
}

static void play_for_people(const Play *play)
{
    static const char *const endings[] = {"Stopped", "Won", "Lost", "Stuck, and so lost,"};
    const PawlRatingDesc *desc = play->desc;
    const PawlBoard *board = pawl_match3_board(play->game);
    const PawlStage *stage = desc->stage;
    printf("%s, played by the %s bot with seed %" PRIu64 "\n%u moves", stage->name,
           pawl_rating_bot_name(desc->bot, desc->skill).text, desc->seed, stage->moves);
    print_needs(board, stage);
    print_board(board, stage);
    if (!play_out(play, true)) {
        return;
    }
    print_board(board, stage);
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        printf("%c %s  ", special_signs[i], pawl_stage_name_of(stage, PAWL_TILE_FIRST_SPECIAL + i));
    }
    for (size_t i = 0; i < stage->element_count; i++) {
        const PawlStageElement *element = &stage->elements[i];
        printf("%c %s  ",
               element_sign(element->id, element->layer == PAWL_STAGE_LAYER_TILE ? 'A' : 'a'),
               element->name);
    }
    printf("# blocker\n%s after %u of %u moves.\n", endings[board->outcome], board->turns,
           stage->moves);
    if (stage->version > 1) {
        printf("Score %u, stars %u.\n", board->score, board->stars);
    }
}

static void play_for_json(const Play *play, const char *file)
{
    const PawlBoard *board = pawl_match3_board(play->game);
    if (!play_out(play, false)) {
        return;
    }
    pawl_print_json_line(
        json_pack("{so sb ss ss sI sI so sI sI}", "file", pawl_text_to_json(file), "ok", true,
                  "bot", pawl_rating_bot_name(play->desc->bot, play->desc->skill).text, "outcome",
                  pawl_board_outcome_name(board->outcome), "turns", (json_int_t)board->turns,
                  "collected", (json_int_t)pawl_board_collected(board), "hash",
                  pawl_hash_to_json(pawl_state_hash(pawl_match3_state(play->game))), "score",
                  (json_int_t)board->score, "stars", (json_int_t)board->stars));
}

static int play_stage(const char *file, const PawlRatingDesc *desc, const char *record, bool json)
{
    PawlError error = {0};
    PawlMatch3 *game =
        pawl_match3_create(&(PawlMatch3Desc){.stage = desc->stage, .seed = desc->seed}, &error);
    Play play = {.desc = desc, .game = game};
    if (game && record) {
        play.recorder = pawl_match3_record(game, file, &error);
        play.stop = pawl_stop_catch();
    }
    int status = PAWL_EXIT_FINE;
    if (!game || (record && !play.recorder)) {
        status = pawl_stagetool_fail(file, json, &error);
    } else if (record && !pawl_recorder_stream(play.recorder, record, &error)) {
        status = pawl_stagetool_fail(record, json, &error);
    } else {
        json ? play_for_json(&play, file) : play_for_people(&play);
        if (record && !pawl_recorder_write(play.recorder, record, &error)) {
            status = pawl_report_error(record, &error);
        }
    }
    pawl_match3_destroy(game);
    fflush(stdout);
    pawl_stop_pass_on(&play.stop);
    return status;
}

int pawl_stagetool_play(const PawlInvocation *invocation)
{
    int json = 0;
    const char *record = NULL;
    BotOptions bot;
    pawl_bot_options_init(&bot, NULL);
    struct poptOption options[] = {
        {"record", 0, POPT_ARG_STRING, &record, 0, "write a replay of the game", "OUT"},
        JSON_OPTION(&json),
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, bot.table},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE", 1, 1, options);
    PawlRatingDesc desc = pawl_bot_options_read(&bot, &arguments);
    pawl_arguments_check_output(&arguments, "--record",
                                &(PawlOutput){.path = record,
                                              .type = &pawl_replay_file,
                                              .others = arguments.operands,
                                              .other_count = 1});
    record = pawl_arguments_reserve_stdout(&arguments, record);
    PawlStage *stage = arguments.finished
                           ? NULL
                           : pawl_stagetool_load(arguments.operands[0], json, &arguments.status);
    if (stage) {
        desc.stage = stage;
        arguments.status = play_stage(arguments.operands[0], &desc, record, json);
    }
    pawl_stage_destroy(stage);
    pawl_arguments_free(&arguments);
    return arguments.status;
}
