/* Stand-ins for the textures of maps, whose names run words together and abbreviate them. The first
 * word that a name holds picks a family. The name's letters then pick a tint, so that "city4_5" and
 * "city4_7" go together, and the whole name a shade and a layout. One picture spans two metres. */
#include <pawl/core/hash.h>
#include <pawl/core/random.h>
#include <pawl/render/pattern.h>

#include "geometry/vector.h"

#include <ctype.h>
#include <string.h>

typedef enum Variety { AS_IT_IS, ANY_SHADE, ANY_MASONRY, ANY_PANELS } Variety;

typedef struct Family {
    const char *words[12];
    Variety variety;
    PawlPattern pattern;
} Family;

#define LIQUID(one, other)                                                                         \
    {                                                                                              \
        .color = (one), .other_color = (other), .stain_color = (other), .mottle = 1,               \
        .stain = 0.4f, .roughness = 0.4f                                                           \
    }

static const Family families[] = {
    {{"lava"}, AS_IT_IS, LIQUID(0x601004, 0xA84810)},
    {{"slime", "acid"}, AS_IT_IS, LIQUID(0x2C5018, 0x68902C)},
    {{"*tele"}, AS_IT_IS, LIQUID(0x201838, 0x8070C0)},
    {{"blood", "flesh", "meat"}, AS_IT_IS, LIQUID(0x581410, 0x883028)},
    {{"*", "water"}, AS_IT_IS, LIQUID(0x203844, 0x385864)},
    {{"black"}, AS_IT_IS, {.color = 0x101010, .other_color = 0x101010, .roughness = 1}},
    {{"light", "lite", "_lit", "lamp"},
     AS_IT_IS,
     {PAWL_PATTERN_COURSES, 4, 4, .gap = 0.06f, .bevel = 0.02f, .color = 0xFFF0C0,
      .other_color = 0xF0E0B0, .gap_color = 0x383430, .mottle = 0.2f, .roughness = 0.5f}},
    {{"but", "btn", "switch", "swtch", "shoot", "key"},
     AS_IT_IS,
     {PAWL_PATTERN_COURSES, 2, 2, .gap = 0.02f, .bevel = 0.02f, .frame = 0.08f,
      .motif = PAWL_MOTIF_ROSETTE, .motif_count = 4, .color = 0x807060, .other_color = 0x807060,
      .gap_color = 0x282420, .motif_color = 0xD04820, .mottle = 0.4f, .roughness = 0.6f}},
    {{"window", "win1", "glass"},
     ANY_SHADE,
     {PAWL_PATTERN_CELLS, 5, 5, 0, 0.8f, 0.02f, 0.01f, .color = 0x5878B8, .other_color = 0xC09048,
      .gap_color = 0x202020, .mottle = 0.4f, .roughness = 0.4f}},
    {{"crate"},
     ANY_SHADE,
     {PAWL_PATTERN_COURSES, 1, 1, .gap = 0.015f, .bevel = 0.015f, .frame = 0.11f, .rivets = 0.015f,
      .motif = PAWL_MOTIF_BRACE, .motif_count = 5, .color = 0x987448, .other_color = 0x886840,
      .gap_color = 0x281C10, .motif_color = 0x584028, .mottle = 0.4f, .grain = 0.6f,
      .roughness = 0.85f}},
    {{"door", "dr0", "_dr1", "_dr2", "_dr3", "gate"},
     ANY_SHADE,
     {PAWL_PATTERN_COURSES, 2, 1, .gap = 0.015f, .bevel = 0.02f, .frame = 0.08f, .rivets = 0.02f,
      .motif = PAWL_MOTIF_FLUTES, .motif_count = 4, .color = 0x8C6848, .other_color = 0x846448,
      .gap_color = 0x201810, .motif_color = 0x604430, .mottle = 0.5f, .grain = 0.3f,
      .roughness = 0.7f}},
    {{"wood", "plank", "plk"},
     ANY_SHADE,
     {PAWL_PATTERN_COURSES, 1, 6, 0.37f, 0.1f, 0.012f, 0.012f, .color = 0x886440,
      .other_color = 0x6C4C30, .gap_color = 0x281C10, .mottle = 0.4f, .grain = 0.9f,
      .roughness = 0.85f}},
    {{"grass", "leaf", "lawn", "vine", "moss"},
     ANY_SHADE,
     {.color = 0x546C34,
      .other_color = 0x405828,
      .stain_color = 0x686438,
      .mottle = 1,
      .pitting = 0.8f,
      .stain = 0.3f,
      .roughness = 1}},
    {{"snow"},
     AS_IT_IS,
     {.color = 0xC8D0DC, .other_color = 0xB0BCD0, .mottle = 0.3f, .pitting = 0.3f, .roughness = 1}},
    {{"ground", "grnd", "dirt", "drt", "gravel", "sand", "mud"},
     ANY_SHADE,
     {.color = 0x786448,
      .other_color = 0x5C5038,
      .stain_color = 0x505830,
      .mottle = 1,
      .pitting = 1,
      .stain = 0.3f,
      .roughness = 1}},
    {{"rock", "rck", "cliff", "cave", "cob", "uwall"},
     ANY_SHADE,
     {PAWL_PATTERN_CELLS, 3, 4, 0, 1, 0.006f, 0.04f, .color = 0x807464, .other_color = 0x686058,
      .gap_color = 0x403830, .mottle = 1, .pitting = 0.9f, .cracks = 0.4f, .roughness = 0.95f}},
    {{"grate", "{", "vent", "tread", "plat"},
     ANY_SHADE,
     {PAWL_PATTERN_COURSES, 1, 1, .gap = 0.012f, .bevel = 0.015f, .frame = 0.06f,
      .motif = PAWL_MOTIF_TREAD, .motif_count = 8, .color = 0x8C8880, .other_color = 0x848078,
      .gap_color = 0x242424, .motif_color = 0x585450, .mottle = 0.5f, .roughness = 0.7f}},
    {{"flat", "flt", "plaster", "conc"},
     ANY_SHADE,
     {.color = 0x807C74,
      .other_color = 0x747068,
      .mottle = 0.6f,
      .pitting = 0.4f,
      .cracks = 0.2f,
      .roughness = 0.95f}},
    {{"floor", "flor", "flr", "tile", "ceil"},
     ANY_SHADE,
     {PAWL_PATTERN_COURSES, 2, 2, 0, 0.3f, 0.016f, 0.018f, .color = 0x807868,
      .other_color = 0x686458, .gap_color = 0x302C28, .stain_color = 0x505044, .mottle = 0.8f,
      .pitting = 0.6f, .cracks = 0.4f, .stain = 0.25f, .roughness = 0.8f}},
    {{"met", "tech", "tek", "cop", "comp", "twall", "t_wall", "rust", "pipe", "trim", "slip"},
     ANY_PANELS,
     {PAWL_PATTERN_COURSES, .gap = 0.014f, .bevel = 0.018f, .color = 0x78746C,
      .other_color = 0x68645C, .gap_color = 0x242220, .motif_color = 0x4C4844,
      .stain_color = 0x503824, .mottle = 0.7f, .grain = 0.15f, .pitting = 0.35f, .stain = 0.3f,
      .roughness = 0.75f}},
    {{NULL},
     ANY_MASONRY,
     {PAWL_PATTERN_COURSES, .stagger = 0.5f, .gap = 0.016f, .bevel = 0.018f, .color = 0x8C8070,
      .other_color = 0x6C645C, .gap_color = 0x38322C, .stain_color = 0x505840, .mottle = 0.9f,
      .pitting = 0.8f, .cracks = 0.3f, .stain = 0.25f, .roughness = 0.95f}},
};

static const Family *find_family(const char *name)
{
    const Family *family = families;
    for (; family->words[0]; family++) {
        for (const char *const *word = family->words; *word; word++) {
            if (strstr(name, *word)) {
                return family;
            }
        }
    }
    return family;
}

static uint32_t tinted(uint32_t color, PawlVec3 tint)
{
    uint32_t result = 0;
    for (int channel = 0; channel < 3; channel++) {
        float byte = color >> (16 - 8 * channel) & 255;
        result = result << 8 | to_byte(byte / 255 * tint.raw[channel]);
    }
    return result;
}

static void vary_layout(PawlPattern *pattern, Variety variety, PawlRandom *random)
{
    static const PawlPatternMotif motifs[] = {PAWL_MOTIF_NONE, PAWL_MOTIF_NONE, PAWL_MOTIF_NONE,
                                              PAWL_MOTIF_RIBS, PAWL_MOTIF_FLUTES};
    if (variety == ANY_MASONRY) {
        pattern->columns = 2 + pawl_random_below(random, 2);
        pattern->rows = 4 + 2 * pawl_random_below(random, 3);
        pattern->irregularity = pawl_random_between(random, 0.2f, 0.9f);
    } else if (variety == ANY_PANELS) {
        pattern->columns = 1 + pawl_random_below(random, 2);
        pattern->rows = 1 + pawl_random_below(random, 2);
        pattern->frame = 0.07f * pawl_random_below(random, 2);
        pattern->rivets = pawl_random_below(random, 3) ? 0.018f : 0;
        pattern->motif = motifs[pawl_random_below(random, PAWL_COUNT(motifs))];
        pattern->motif_count = 3 + pawl_random_below(random, 3);
    }
}

PawlPattern pawl_pattern_for_texture(const char *name)
{
    static const PawlVec3 tints[] = {
        {{1, 1, 1}},         {{1.1f, 0.96f, 0.8f}}, {{0.88f, 0.96f, 1.1f}},
        {{0.92f, 1, 0.86f}}, {{1.12f, 0.9f, 0.8f}}, {{1.04f, 1, 0.9f}}};
    char lower[128] = {0};
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)name[i]);
    }
    const Family *family = find_family(lower);
    PawlPattern pattern = family->pattern;
    PawlRandom random = pawl_random_seed(pawl_hash_string(lower, 0), 0);
    pattern.seed = pawl_random_below(&random, 0x10000);
    if (family->variety != AS_IT_IS) {
        uint64_t stem = pawl_hash(lower, strcspn(lower, "0123456789"), 0);
        PawlVec3 tint =
            vscale(tints[stem % PAWL_COUNT(tints)], pawl_random_between(&random, 0.6f, 0.92f));
        pattern.color = tinted(pattern.color, tint);
        pattern.other_color = tinted(pattern.other_color, tint);
        pattern.stain *= pawl_random_between(&random, 0.3f, 1.2f);
        vary_layout(&pattern, family->variety, &random);
    }
    return pattern;
}
