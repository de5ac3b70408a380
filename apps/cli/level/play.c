#include "level.h"

#include <shooter/bot.h>
#include <shooter/rules.h>

#include <pawl/cli.h>
#include <pawl/core/stop.h>

#include <inttypes.h>
#include <stdlib.h>

typedef struct Play {
    const char *file;
    const char *seed, *inputs, *record;
    int as_json, trace, no_monsters;
    PawlKinds *kinds;
    PawlLevel *level;
    PawlScript *script;
    ShooterBot *bot;
    PawlSim *sim;
    PawlRecorder *recorder;
    PawlStop stop; /* catches signals only while there is a recording to finish */
} Play;

static void print_step(const Play *play)
{
    PawlEntity player = pawl_player(play->sim, 0);
    PawlCharacterState body = pawl_walker_state(play->sim, player);
    const PawlHealth *health = pawl_get(play->sim, player, &pawl_health_component);
    uint32_t step = pawl_sim_steps(play->sim);
    uint64_t hash = pawl_state_hash(pawl_sim_state(play->sim));
    if (play->as_json) {
        pawl_print_json_line(json_pack("{sI s[fff] sb sf so}", "step", (json_int_t)step, "feet",
                                       body.feet.x, body.feet.y, body.feet.z, "grounded",
                                       body.grounded, "health", health->points, "hash",
                                       pawl_hash_to_json(hash)));
    } else {
        printf("step %u  feet %.3f %.3f %.3f  %s  health %.0f  hash %016" PRIx64 "\n", step,
               body.feet.x, body.feet.y, body.feet.z, body.grounded ? "grounded" : "airborne",
               health->points, hash);
    }
}

static void print_result(const Play *play)
{
    bool stuck = play->bot && pawl_sim_outcome(play->sim) == PAWL_PLAYING;
    const char *outcome = stuck ? "stuck" : pawl_outcome_name(pawl_sim_outcome(play->sim));
    uint32_t steps = pawl_sim_steps(play->sim);
    uint64_t hash = pawl_state_hash(pawl_sim_state(play->sim));
    ShooterTally tally = shooter_tally(play->sim);
    PawlError refusal;
    uint32_t refusals = pawl_sim_refusals(play->sim);
    bool refused = !pawl_sim_check_refusals(play->sim, &refusal);
    if (refused) {
        fprintf(stderr, "%s: warning: %s (%u refused in all)\n", play->file, refusal.message,
                refusals);
    }
    if (play->as_json) {
        pawl_print_json_line(json_pack(
            "{so ss sI so si si sI so*}", "file", pawl_text_to_json(play->file), "outcome", outcome,
            "steps", (json_int_t)steps, "hash", pawl_hash_to_json(hash), "kills", (int)tally.kills,
            "secrets", (int)tally.secrets_found, "refusals", (json_int_t)refusals, "refusal",
            refused ? pawl_text_to_json(refusal.message) : NULL));
    } else {
        printf("%s: %s after %u steps; %u of %u monsters, %u of %u secrets; hash %016" PRIx64 "\n",
               play->file, outcome, steps, tally.kills, tally.monsters, tally.secrets_found,
               tally.secrets, hash);
    }
}

/* Warnings about the level are `pawl level check`'s business. */
static int load(Play *play)
{
    PawlIssues issues = {0};
    const char *file = play->file;
    play->level = pawl_level_load(file, play->kinds, &issues);
    if (play->level) {
        pawl_issues_free(&issues);
        file = play->inputs;
        play->script = file ? pawl_script_load(file, play->kinds, &issues) : NULL;
    }
    pawl_report_issues(stderr, file, &issues);
    int status = pawl_issues_status(&issues);
    pawl_issues_free(&issues);
    return status;
}

static bool next_input(Play *play, PawlInput *input)
{
    return play->bot ? shooter_bot_next(play->bot, input) : pawl_script_next(play->script, input);
}

/* False if a signal stopped it. */
static bool play_out(Play *play)
{
    enum { STEPS_BETWEEN_SIGNAL_CHECKS = 32 };
    PawlStepper stepper =
        play->recorder ? pawl_recorder_stepper(play->recorder) : pawl_sim_stepper(play->sim);
    for (PawlInput input;
         pawl_sim_outcome(play->sim) == PAWL_PLAYING && next_input(play, &input);) {
        pawl_stepper_step(&stepper, &input);
        if (play->trace) {
            print_step(play);
        }
        if (pawl_sim_steps(play->sim) % STEPS_BETWEEN_SIGNAL_CHECKS == 0 &&
            pawl_stop_signal(&play->stop)) {
            return false;
        }
    }
    return true;
}

static int run(Play *play, uint64_t seed)
{
    PawlError error;
    play->sim = pawl_sim_create(&(PawlSimDesc){play->level, play->kinds, seed,
                                               .no_actors = play->no_monsters,
                                               .log = pawl_stderr_log("pawl")},
                                &error);
    if (!play->sim || (!play->script && !(play->bot = shooter_bot_create(play->sim, &error))) ||
        (play->record && !(play->recorder = pawl_sim_record(play->sim, &error)))) {
        return pawl_report_error(play->file, &error);
    }
    if (play->record) {
        play->stop = pawl_stop_catch();
        if (!pawl_recorder_stream(play->recorder, play->record, &error)) {
            return pawl_report_error(play->record, &error);
        }
    }
    if (play_out(play)) {
        print_result(play);
    }
    return !play->recorder || pawl_recorder_write(play->recorder, play->record, &error)
               ? PAWL_EXIT_FINE
               : pawl_report_error(play->record, &error);
}

int level_play(const PawlInvocation *invocation)
{
    Play play = {0};
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &play.as_json, 0, "print JSON objects", NULL},
        {"seed", 0, POPT_ARG_STRING, &play.seed, 0, "seed the random numbers (default 1)", "S"},
        {"inputs", 0, POPT_ARG_STRING, &play.inputs, 0,
         "follow a script of JSON Lines, not the bot", "SCRIPT"},
        {"trace", 0, POPT_ARG_NONE, &play.trace, 0, "first print a line for each step", NULL},
        {"no-monsters", 0, POPT_ARG_NONE, &play.no_monsters, 0, "leave the monsters out", NULL},
        {"record", 0, POPT_ARG_STRING, &play.record, 0, "write a replay", "OUT"},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_arguments_parse(&arguments, &(PawlUsage){invocation->command, "FILE", 1, 1, options},
                         invocation->argc, invocation->argv);
    uint64_t seed = pawl_arguments_seed(&arguments, play.seed, 1);
    play.file = arguments.operands[0];
    const char *inputs[] = {play.file, play.inputs};
    pawl_arguments_check_output(&arguments, "--record",
                                &(PawlOutput){.path = play.record,
                                              .type = &pawl_replay_file,
                                              .others = inputs,
                                              .other_count = PAWL_COUNT(inputs)});
    play.record = pawl_arguments_reserve_stdout(&arguments, play.record);
    if (arguments.finished) {
        pawl_arguments_free(&arguments);
        return arguments.status;
    }
    play.kinds = shooter_kinds_create(NULL);
    int status = load(&play);
    if (status == PAWL_EXIT_FINE) {
        status = run(&play, seed);
    }
    pawl_recorder_destroy(play.recorder);
    shooter_bot_destroy(play.bot);
    pawl_sim_destroy(play.sim);
    pawl_script_destroy(play.script);
    pawl_level_destroy(play.level);
    pawl_kinds_destroy(play.kinds);
    pawl_arguments_free(&arguments);
    fflush(stdout);
    pawl_stop_pass_on(&play.stop);
    return status;
}
