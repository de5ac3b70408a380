/* The tool of a game that has no levels, only a stepper: it adds up its inputs. */
#include <pawl/core.h>
#include <pawl/tool.h>

typedef struct Sum {
    uint32_t steps, total;
} Sum;

typedef struct Addend {
    uint32_t amount;
} Addend;

static const PawlField sum_fields[] = {PAWL_FIELD(Sum, steps, PAWL_U32),
                                       PAWL_FIELD(Sum, total, PAWL_U32)};
static const PawlRowType sum_type = PAWL_ROW_TYPE(Sum, sum_fields);
static const PawlField addend_fields[] = {PAWL_FIELD(Addend, amount, PAWL_U32)};
static const PawlRowType addend_type = PAWL_ROW_TYPE(Addend, addend_fields);

/* A step that adds one too many, as a faulty build might; 0: none. */
static int faulty_step;

static void add(void *user, const void *inputs, bool again)
{
    (void)again;
    Sum *sum = user;
    sum->steps++;
    sum->total += ((const Addend *)inputs)->amount + (sum->steps == (uint32_t)faulty_step);
}

static void *create(const PawlReplay *replay, PawlStepper *stepper, PawlError *error)
{
    (void)replay;
    const PawlTableDesc desc = {.name = "sum", .type = &sum_type, .capacity = 1, .count = 1};
    PawlState *state = pawl_state_create(NULL, error);
    PawlTable *table = state ? pawl_state_add_table(state, &desc, error) : NULL;
    if (!table) {
        pawl_state_destroy(state);
        return NULL;
    }
    *stepper = (PawlStepper){.game = "counter",
                             .state = state,
                             .input_type = &addend_type,
                             .step = add,
                             .user = table->rows};
    return state;
}

static void destroy(void *state)
{
    pawl_state_destroy(state);
}

static int write_run(const char *file, int larger_step)
{
    PawlError error;
    PawlStepper stepper;
    PawlState *state = create(NULL, &stepper, &error);
    PawlRecorder *recorder =
        state ? pawl_recorder_create(&stepper, &(PawlRecorderDesc){0}, &error) : NULL;
    for (int step = 1; recorder && step <= 400; step++) {
        stepper = pawl_recorder_stepper(recorder);
        pawl_stepper_step(&stepper, &(Addend){.amount = step == larger_step ? 7 : 1});
    }
    bool written = recorder && pawl_recorder_write(recorder, file, &error);
    pawl_recorder_destroy(recorder);
    destroy(state);
    return written ? PAWL_EXIT_FINE : pawl_report_error(file, &error);
}

static int record(const PawlInvocation *invocation)
{
    int larger_step = 0;
    struct poptOption options[] = {
        {"larger", 0, POPT_ARG_INT, &larger_step, 0, "give this step a larger input", "N"},
        {"faulty", 0, POPT_ARG_INT, &faulty_step, 0, "miscount in this step", "N"},
        POPT_TABLEEND};
    PawlArguments arguments;
    if (pawl_invocation_parse(invocation, &arguments, "OUT", 1, 1, options)) {
        arguments.status = write_run(arguments.operands[0], larger_step);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}

int main(int argc, char **argv)
{
    const PawlSubcommand commands[] = {{"record", "write a replay of 400 steps", record}, {0}};
    const PawlSubject subjects[] = {{.name = "sum", .commands = commands}, {0}};
    const PawlReplayGame games[] = {{.name = "counter", .create = create, .destroy = destroy}, {0}};
    return pawl_tool_main(&(PawlToolDesc){.subjects = subjects, .replay_games = games}, argc, argv);
}
