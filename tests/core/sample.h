/* A block whose rows use every kind of field, and what tests of state share. */
#ifndef TEST_SAMPLE_H
#define TEST_SAMPLE_H

#include "groups.h"
#include "yard.h"

typedef struct Knot {
    PawlVec2 place;
    int16_t turns[2];
} Knot;

typedef struct Tag {
    uint32_t colour;
} Tag;

typedef struct Sample {
    uint64_t u64;
    int64_t i64;
    double f64;
    PawlVec3 corners[2];
    Knot knots[2];
    Tag tag; /* flattened */
    PawlHandle owner, rival;
    float share; /* from 0 to 0.1 */
    uint32_t u32;
    int32_t note; /* an index into `note`, or -1 */
    uint16_t u16;
    int8_t i8;
    uint8_t u8;
    bool flags[3];
    uint8_t padding[1];
} Sample;

typedef struct Note {
    uint8_t letters[3];
} Note;

extern const PawlRowType sample_type, note_type;

/* The tables `sample`, `ball` (pooled), `note` and `cache` (left out), with random valid rows. */
PawlState *sample_state(uint64_t seed);
void sample_scramble(PawlState *state, PawlRandom *random);
Sample *sample_row(const PawlState *state, uint32_t index);

#define assert_same_state(a, b) check_same_state(a, b, __FILE__, __LINE__)
void check_same_state(const PawlState *a, const PawlState *b, const char *file, int line);
#define assert_error(error, expected_path, part)                                                   \
    (assert_contains((error).message, part), assert_string_equal((error).path, expected_path))

/* Fails the test if the yard cannot be opened. */
void open_yard(Yard *yard, uint64_t seed);

#endif
