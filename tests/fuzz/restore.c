/* Saves, deltas and replays of both games. Checksums are put right, so that what lies behind them
 * is reached. */
#include "targets.h"

#include "runs.h"
#include "support.h"

#include <shooter/rules.h>

#include <string.h>

enum { DELTA_CHECKSUM = 4, REPLAY_FORMAT_AT = 8, REPLAY_BODY_AT = 12, STEPS = 12 };

/* A game in full swing, and a snapshot to go back to. */
typedef struct Scene {
    Run run;
    PawlState *snapshot;
} Scene;

static Run *rewound(Scene *scene, const RunDesc *desc, uint32_t steps)
{
    if (!scene->snapshot) {
        PawlError error;
        insist(run_open(&scene->run, desc, source_path("tests/determinism").text, &error), &error);
        while (scene->run.steps < steps) {
            run_step(&scene->run, &scene->run.stepper);
        }
        scene->snapshot = pawl_state_clone(scene->run.stepper.state, NULL);
    }
    pawl_state_copy(scene->run.stepper.state, scene->snapshot);
    return &scene->run;
}

/* A copy, so that the pilot starts afresh each time too. */
static Run fight(void)
{
    static Scene scene;
    return *rewound(&scene, &runs[2], 340);
}

static Run coop(void)
{
    static Scene scene;
    return *rewound(&scene, &runs[8], 700);
}

static Run puzzle(void)
{
    static Scene scene;
    return *rewound(&scene, &runs[3], 20);
}

static Run modern_puzzle(void)
{
    static Scene scene;
    return *rewound(&scene, &runs[10], 4);
}

static bool play_on_if(bool loaded, Run *run)
{
    for (int step = 0; loaded && step < STEPS; step++) {
        run_step(run, &run->stepper);
    }
    return loaded;
}

static bool load_save(Run run, const char *bytes, size_t size)
{
    PawlSave *save = pawl_save_parse(bytes, size, NULL, NULL);
    bool loaded = save && pawl_save_restore(save, run.stepper.state, NULL);
    pawl_save_destroy(save);
    return play_on_if(loaded, &run);
}

static void make_save(Run run, PawlBuffer *bytes)
{
    PawlError error;
    insist(pawl_save_encode(run.stepper.state, NULL, bytes, &error), &error);
}

static void append_checksum(PawlBuffer *bytes, size_t size)
{
    uint64_t checksum = pawl_hash(bytes->data, bytes->size, 0);
    pawl_buffer_append(bytes, &checksum, size);
}

/* What comes before the changes in a delta from `state`. */
static PawlBuffer delta_head(const PawlState *state)
{
    PawlBuffer delta = {0};
    pawl_delta_encode(state, state, &delta, NULL);
    delta.size -= 1 + DELTA_CHECKSUM;
    return delta;
}

/* The bytes are a delta's changes alone. */
static bool apply_delta(Run run, const char *bytes, size_t size)
{
    PawlState *state = run.stepper.state;
    PawlBuffer delta = delta_head(state);
    pawl_buffer_append(&delta, bytes, size);
    append_checksum(&delta, DELTA_CHECKSUM);
    bool applied = pawl_delta_apply(state, state, delta.data, delta.size, NULL);
    pawl_buffer_free(&delta);
    return play_on_if(applied, &run);
}

static void make_delta(Run run, PawlBuffer *bytes)
{
    PawlState *base = pawl_state_clone(run.stepper.state, NULL);
    play_on_if(true, &run);
    PawlBuffer delta = delta_head(base);
    size_t head = delta.size;
    delta.size = 0;
    pawl_delta_encode(base, run.stepper.state, &delta, NULL);
    pawl_buffer_append(bytes, delta.data + head, delta.size - head - DELTA_CHECKSUM);
    pawl_buffer_free(&delta);
    pawl_state_destroy(base);
}

/* What a well-formed save or delta could do to a state, in far fewer bytes. */
typedef struct Edit {
    uint16_t table, word;
    uint32_t flips;
} Edit;

static bool load_edits(Run run, const char *bytes, size_t size)
{
    PawlState *candidate = pawl_state_clone(run.stepper.state, NULL);
    for (Edit edit; size >= sizeof edit; bytes += sizeof edit, size -= sizeof edit) {
        memcpy(&edit, bytes, sizeof edit);
        PawlTable *table =
            pawl_state_table(candidate, edit.table % pawl_state_table_count(candidate));
        uint32_t words = table->count * table->row_size / sizeof(uint32_t);
        if (edit.word == UINT16_MAX) {
            table->count = edit.flips % (table->capacity + 1);
        } else if (words) {
            ((uint32_t *)table->rows)[edit.word % words] ^= edit.flips;
        }
    }
    bool loaded = pawl_state_load(run.stepper.state, candidate, NULL);
    pawl_state_destroy(candidate);
    return play_on_if(loaded, &run);
}

static void make_edits(PawlBuffer *bytes)
{
    for (uint16_t i = 0; i < 16; i++) {
        pawl_buffer_append(bytes, &(Edit){i, (uint16_t)(6 * i)}, sizeof(Edit));
    }
}

static void seal_format_1(char *file, size_t size)
{
    uint32_t whole = (uint32_t)size;
    memcpy(file + REPLAY_BODY_AT, &whole, sizeof whole);
    uint64_t checksum = pawl_hash(file, size - sizeof checksum, 0);
    memcpy(file + size - sizeof checksum, &checksum, sizeof checksum);
}

static void seal_chunks(char *file, size_t size)
{
    uint64_t length = 0;
    uint64_t checksum = 0;
    for (size_t at = REPLAY_BODY_AT; size - at >= sizeof length + sizeof checksum;) {
        memcpy(&length, file + at, sizeof length);
        at += sizeof length;
        if (length > size - at - sizeof checksum) {
            return;
        }
        checksum = pawl_hash(file + at, length, checksum);
        memcpy(file + at + length, &checksum, sizeof checksum);
        at += length + sizeof checksum;
    }
}

static bool play_replay(const PawlReplay *replay)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = kinds}, NULL);
    PawlMatch3 *match3 = sim ? NULL : pawl_match3_from_replay(replay, NULL, NULL);
    PawlPlayback *playback = NULL;
    if (sim || match3) {
        PawlStepper stepper = sim ? pawl_sim_stepper(sim) : pawl_match3_stepper(match3);
        playback = pawl_playback_create(replay, &stepper, NULL);
    }
    bool opened = playback != NULL;
    if (opened) {
        pawl_playback_verify(playback);
        pawl_playback_seek(playback, pawl_replay_info(replay)->steps / 2);
    }
    pawl_playback_destroy(playback);
    pawl_match3_destroy(match3);
    pawl_sim_destroy(sim);
    pawl_kinds_destroy(kinds);
    return opened;
}

static void make_replay(Run run, PawlBuffer *bytes)
{
    PawlError error;
    PawlRecorder *recorder = run.desc->game->record(&run, &error);
    insist(recorder, &error);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    for (int step = 0; step < STEPS; step++) {
        if (run.sim && step == STEPS / 2) {
            pawl_sim_set_focus(run.sim, pawl_vec3(1, 2, 3));
        }
        run_step(&run, &stepper);
    }
    insist(pawl_recorder_encode(recorder, bytes, &error), &error);
    run_end_recording(&run, recorder);
}

/* The other replay starts a step later in the same level, so that their states are compared. */
static void diff_with_a_fight(const PawlReplay *replay)
{
    static PawlReplay *other;
    if (!other) {
        Run run = fight();
        PawlBuffer bytes = {0};
        run_step(&run, &run.stepper);
        make_replay(run, &bytes);
        other = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
        pawl_buffer_free(&bytes);
    }
    PawlDivergence divergence;
    pawl_replay_diff(replay, other, &divergence, NULL, NULL);
}

static bool run_replay(const char *bytes, size_t size)
{
    PawlBuffer file = {0};
    pawl_buffer_append(&file, bytes, size);
    if (size >= 2 * REPLAY_BODY_AT) {
        (bytes[REPLAY_FORMAT_AT] == 1 ? seal_format_1 : seal_chunks)(file.data, size);
    }
    PawlReplay *replay = pawl_replay_parse(file.data, file.size, NULL, NULL);
    bool opened = replay && play_replay(replay);
    if (replay) {
        diff_with_a_fight(replay);
    }
    pawl_replay_destroy(replay);
    pawl_buffer_free(&file);
    return opened;
}

static void format_1_seed(PawlBuffer *bytes)
{
    PawlError error;
    insist(pawl_file_read(source_path("tests/stored/match3-1.replay").text, bytes, &error), &error);
}

#define ON_SCENE(scene)                                                                            \
    static bool scene##_save(const char *bytes, size_t size)                                       \
    {                                                                                              \
        return load_save(scene(), bytes, size);                                                    \
    }                                                                                              \
    static bool scene##_delta(const char *bytes, size_t size)                                      \
    {                                                                                              \
        return apply_delta(scene(), bytes, size);                                                  \
    }                                                                                              \
    static bool scene##_edits(const char *bytes, size_t size)                                      \
    {                                                                                              \
        return load_edits(scene(), bytes, size);                                                   \
    }                                                                                              \
    static void scene##_save_seed(PawlBuffer *bytes)                                               \
    {                                                                                              \
        make_save(scene(), bytes);                                                                 \
    }                                                                                              \
    static void scene##_delta_seed(PawlBuffer *bytes)                                              \
    {                                                                                              \
        make_delta(scene(), bytes);                                                                \
    }                                                                                              \
    static void scene##_replay_seed(PawlBuffer *bytes)                                             \
    {                                                                                              \
        make_replay(scene(), bytes);                                                               \
    }

ON_SCENE(fight)
ON_SCENE(puzzle)

static bool coop_edits(const char *bytes, size_t size)
{
    return load_edits(coop(), bytes, size);
}

static bool modern_puzzle_edits(const char *bytes, size_t size)
{
    return load_edits(modern_puzzle(), bytes, size);
}

const Target restore_targets[] = {
    {"level-save", fight_save, NULL, fight_save_seed},
    {"level-delta", fight_delta, NULL, fight_delta_seed},
    {"level-state", fight_edits, NULL, make_edits},
    {"level-replay", run_replay, NULL, fight_replay_seed},
    {"match-state", coop_edits, NULL, make_edits},
    {"stage-save", puzzle_save, NULL, puzzle_save_seed},
    {"stage-delta", puzzle_delta, NULL, puzzle_delta_seed},
    {"stage-state", puzzle_edits, NULL, make_edits},
    {"modern-stage-state", modern_puzzle_edits, NULL, make_edits},
    {"stage-replay", run_replay, NULL, puzzle_replay_seed},
    {"replay-format-1", run_replay, NULL, format_1_seed},
    {0},
};
