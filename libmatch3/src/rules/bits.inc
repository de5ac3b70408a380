/* Sets of cells, and how to get them from a board's tiles. */

#define UNROLLED _Pragma("GCC unroll 16")
#define LIKELY(condition) __builtin_expect(condition, 1)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { SLOTS = WORDS * 64, NO_SLOT = -1 };
enum { RIGHT = 1, LEFT = -1, DOWN = STRIDE, UP = -STRIDE };

ALWAYS_INLINE Bitboard repeated(uint64_t pattern)
{
    const uint64_t words[] = {pattern, pattern, pattern, pattern};
    return from_words(words);
}

ALWAYS_INLINE Bitboard no_cells(void)
{
    return repeated(0);
}

ALWAYS_INLINE uint64_t union_of_words(Bitboard bits)
{
    uint64_t all = 0;
    UNROLLED
    for (int i = 0; i < WORDS; i++) {
        all |= word(bits, i);
    }
    return all;
}

ALWAYS_INLINE bool any(Bitboard bits)
{
    return union_of_words(bits) != 0;
}

/* `pattern` must fit the rest of the slot's word. */
ALWAYS_INLINE Bitboard placed(uint64_t pattern, unsigned slot)
{
    static const uint64_t one_word[][4] = {
        {UINT64_MAX}, {0, UINT64_MAX}, {0, 0, UINT64_MAX}, {0, 0, 0, UINT64_MAX}};
    return repeated(pattern << slot % 64) & from_words(one_word[slot / 64 % WORDS]);
}

ALWAYS_INLINE Bitboard only(int slot)
{
    return placed(1, slot);
}

ALWAYS_INLINE bool has(Bitboard bits, unsigned slot)
{
    return word(bits, (int)(slot / 64)) >> slot % 64 & 1;
}

/* The first in reading order, of a set that is not empty. */
ALWAYS_INLINE int first_of(Bitboard bits)
{
    int i = 0;
    while (i < WORDS - 1 && !word(bits, i)) {
        i++;
    }
    return i * 64 + __builtin_ctzll(word(bits, i));
}

ALWAYS_INLINE int last_of(Bitboard bits)
{
    int i = WORDS - 1;
    while (i > 0 && !word(bits, i)) {
        i--;
    }
    return i * 64 + (63 ^ __builtin_clzll(word(bits, i)));
}

/* Takes slots from a set in reading order. */
typedef struct SlotIterator {
    uint64_t words[WORDS]; /* what is left, moved down a word whenever the first runs out */
    ptrdiff_t base;        /* the slot of their first bit */
} SlotIterator;

ALWAYS_INLINE SlotIterator iterate_slots(Bitboard bits)
{
    SlotIterator iterator = {.base = 0};
    UNROLLED
    for (int i = 0; i < WORDS; i++) {
        iterator.words[i] = word(bits, i);
    }
    return iterator;
}

ALWAYS_INLINE bool next_slot(SlotIterator *iterator, ptrdiff_t *slot)
{
    uint64_t *words = iterator->words;
    while (!words[0]) {
        uint64_t left = 0;
        UNROLLED
        for (int i = 1; i < WORDS; i++) {
            left |= words[i - 1] = words[i];
        }
        if (!left) {
            return false;
        }
        words[WORDS - 1] = 0;
        iterator->base += 64;
    }
    *slot = iterator->base + (unsigned)__builtin_ctzll(words[0]);
    words[0] &= words[0] - 1;
    return true;
}

/* The outer loop runs once, to declare the iterator, so `break` cannot be used. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `slot` is declared here */
#define FOR_EACH_SLOT(slot, set)                                                                   \
    for (SlotIterator slot##_iterator = iterate_slots(set), *slot##_once = &slot##_iterator;       \
         slot##_once; slot##_once = NULL)                                                          \
        for (ptrdiff_t slot; next_slot(&slot##_iterator, &slot);)
/* NOLINTEND(bugprone-macro-parentheses) */

static int count_of(Bitboard bits)
{
    int count = 0;
    for (int i = 0; i < WORDS; i++) {
        count += word(bits, i) ? __builtin_popcountll(word(bits, i)) : 0;
    }
    return count;
}

ALWAYS_INLINE Bitboard column_of(unsigned slot)
{
    uint64_t every_row = 0;
    UNROLLED
    for (int bit = 0; bit < 64; bit += STRIDE) {
        every_row |= UINT64_C(1) << bit;
    }
    uint64_t words[WORDS];
    UNROLLED
    for (int i = 0; i < WORDS; i++) {
        words[i] = every_row << (slot + (STRIDE - 64 % STRIDE) * i) % STRIDE;
    }
    return from_words(words);
}

ALWAYS_INLINE Bitboard row_of(unsigned slot)
{
    const uint64_t row = (1 << STRIDE) - 1;
    unsigned first = slot - slot % STRIDE;
    unsigned room = 64 - first % 64;
    bool straddles = 64 % STRIDE && room < STRIDE;
    return placed(row, first) | (straddles ? placed(row >> room, first + room) : no_cells());
}

ALWAYS_INLINE Bitboard dilated_across(Bitboard bits)
{
    return bits | shifted(bits & ~column_of(0), RIGHT) |
           shifted(bits & ~column_of(STRIDE - 1), LEFT);
}

ALWAYS_INLINE Bitboard dilated_down(Bitboard bits)
{
    return bits | shifted(bits, DOWN) | shifted(bits, UP);
}

ALWAYS_INLINE Bitboard beside_or_in(Bitboard bits)
{
    return dilated_across(bits) | dilated_down(bits);
}

/* The body of a function that returns the slots where `test` holds. The test may use `lanes`, and
 * `here`, which points to the first of their tiles. */
#define RETURN_SLOTS_WHERE(tiles, test)                                                            \
    Bitboard found = no_cells();                                                                   \
    UNROLLED                                                                                       \
    for (int slot = 0; slot < ROWS * STRIDE; slot += LANE_COUNT) {                                 \
        const int8_t *here = (tiles) + slot;                                                       \
        Lanes lanes = load_lanes(here);                                                            \
        found = with_group(found, slot, lane_bits(test));                                          \
    }                                                                                              \
    return found

SCAN Bitboard cells_equal(const int8_t *tiles, int8_t tile)
{
    RETURN_SLOTS_WHERE(tiles, lanes == tile);
}

SCAN Bitboard cells_above(const int8_t *tiles, int8_t tile)
{
    RETURN_SLOTS_WHERE(tiles, lanes > tile);
}

SCAN Bitboard regular_cells(const int8_t *tiles)
{
    /* Adding this makes the specials wrap round to negative numbers. */
    enum { LIFT = INT8_MAX - PAWL_TILE_LAST_REGULAR };
    RETURN_SLOTS_WHERE(tiles, (Lanes)((UnsignedLanes)lanes + LIFT) > LIFT);
}

SCAN Bitboard special_cells(const int8_t *tiles)
{
    if (!GENERAL) {
        return cells_above(tiles, PAWL_TILE_LAST_REGULAR);
    }
    /* Adding this makes the elements wrap round. */
    enum { LIFT = INT8_MAX - PAWL_TILE_LAST_SPECIAL };
    RETURN_SLOTS_WHERE(tiles, (Lanes)((UnsignedLanes)lanes + LIFT) > PAWL_TILE_LAST_REGULAR + LIFT);
}

/* Row ends are ignored: the caller masks out the columns for which `offset` wraps. */
SCAN Bitboard equal_at_offset(const int8_t *tiles, int offset)
{
    RETURN_SLOTS_WHERE(tiles, lanes == load_lanes(here + offset));
}
