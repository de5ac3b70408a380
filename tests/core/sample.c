#include "sample.h"

#include <math.h>
#include <string.h>

static const PawlField knot_fields[] = {
    PAWL_FIELD(Knot, place, PAWL_VEC2),
    PAWL_FIELD(Knot, turns, PAWL_I16),
};
static const PawlRowType knot_type = PAWL_ROW_TYPE(Knot, knot_fields);
static const PawlField tag_fields[] = {PAWL_FIELD(Tag, colour, PAWL_U32)};
static const PawlRowType tag_type = PAWL_ROW_TYPE(Tag, tag_fields);

static const PawlField sample_fields[] = {
    PAWL_FIELD(Sample, u64, PAWL_U64),
    PAWL_FIELD(Sample, i64, PAWL_I64),
    PAWL_FIELD(Sample, f64, PAWL_F64),
    PAWL_FIELD(Sample, corners, PAWL_VEC3),
    PAWL_FIELD_STRUCT(Sample, knots, &knot_type),
    {"", offsetof(Sample, tag), sizeof(Tag), PAWL_STRUCT, .nested = &tag_type},
    PAWL_FIELD_INTO(Sample, owner, PAWL_HANDLE, "ball"),
    PAWL_FIELD_INTO(Sample, rival, PAWL_WEAK_HANDLE, "ball"),
    PAWL_FIELD_RANGE(Sample, share, PAWL_F32, 0, 0.1),
    PAWL_FIELD(Sample, u32, PAWL_U32),
    PAWL_FIELD_FULL(Sample, note, PAWL_I32, -1, 1000, "note", NULL),
    PAWL_FIELD(Sample, u16, PAWL_U16),
    PAWL_FIELD(Sample, i8, PAWL_I8),
    PAWL_FIELD(Sample, u8, PAWL_U8),
    PAWL_FIELD(Sample, flags, PAWL_BOOL),
    PAWL_FIELD(Sample, padding, PAWL_PADDING),
};
static const Sample sample_defaults = {.note = -1, .u16 = 500};
const PawlRowType sample_type =
    PAWL_ROW_TYPE_FULL(Sample, sample_fields, &sample_defaults, 1, NULL);

static const PawlField note_fields[] = {PAWL_FIELD(Note, letters, PAWL_U8)};
const PawlRowType note_type = PAWL_ROW_TYPE(Note, note_fields);

static void randomise(void *bytes, size_t size, PawlRandom *random)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)pawl_random_next(random);
    }
}

static void make_finite(float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        numbers[i] = isfinite(numbers[i]) ? numbers[i] : -0.0f;
    }
}

static void scramble_sample(Sample *sample, const PawlState *state, PawlRandom *random)
{
    randomise(sample, sizeof *sample, random);
    sample->f64 = isfinite(sample->f64) ? sample->f64 : 0;
    for (int i = 0; i < 2; i++) {
        make_finite(sample->corners[i].raw, 3);
        make_finite(sample->knots[i].place.raw, 2);
    }
    const PawlTable *balls = pawl_state_find_table(state, "ball");
    sample->owner = pawl_table_handle(balls, pawl_random_below(random, balls->count));
    sample->rival = (PawlHandle){pawl_random_below(random, balls->count), 1};
    sample->share = pawl_random_between(random, 0, 0.1f);
    sample->note = (int32_t)pawl_random_below(random, pawl_state_find_table(state, "note")->count);
    for (int i = 0; i < 3; i++) {
        sample->flags[i] = pawl_random_below(random, 2);
    }
    sample->padding[0] = 0;
}

void sample_scramble(PawlState *state, PawlRandom *random)
{
    PawlTable *balls = pawl_state_find_table(state, "ball");
    for (int i = 0; i < 3; i++) {
        pawl_table_release(balls, pawl_table_handle(balls, pawl_random_below(random, 8)));
        pawl_table_acquire(balls);
    }
    PawlTable *notes = pawl_state_find_table(state, "note");
    notes->count = pawl_random_below(random, notes->count);
    for (uint32_t more = 1 + pawl_random_below(random, 5); more && notes->count < 9; more--) {
        randomise(pawl_table_push(notes), sizeof(Note), random);
    }
    PawlTable *samples = pawl_state_find_table(state, "sample");
    samples->count = 0;
    for (uint32_t more = 2 + pawl_random_below(random, 20); more; more--) {
        scramble_sample(pawl_table_push(samples), state, random);
    }
}

PawlState *sample_state(uint64_t seed)
{
    static const PawlTableDesc tables[] = {
        {"sample", &sample_type, 24},
        {"cache", &note_type, 4, .count = 4, .left_out_because = "it is rebuilt from the rest"},
        {"ball", &ball_type, 8, .pooled = true},
        {"note", &note_type, 9},
    };
    PawlState *state = pawl_state_create(NULL, NULL);
    for (size_t i = 0; i < PAWL_COUNT(tables); i++) {
        assert_non_null(pawl_state_add_table(state, &tables[i], NULL));
    }
    PawlRandom random = pawl_random_seed(seed, 0);
    sample_scramble(state, &random);
    return state;
}

Sample *sample_row(const PawlState *state, uint32_t index)
{
    return pawl_table_row(pawl_state_table(state, 0), index);
}

void check_same_state(const PawlState *a, const PawlState *b, const char *file, int line)
{
    PawlDifference difference = {"the hash"};
    if (pawl_state_diff(a, b, &difference) || pawl_state_hash(a) != pawl_state_hash(b)) {
        print_error("%s differs: %s against %s\n", difference.field, difference.a, difference.b);
        _fail(file, line);
    }
}

void open_yard(Yard *yard, uint64_t seed)
{
    assert_true(yard_open(yard, seed, NULL, NULL));
}
