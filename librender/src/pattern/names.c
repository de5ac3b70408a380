/* The stand-ins. They are pale, since a material's own colour multiplies them. */
#include <pawl/core/hash.h>
#include <pawl/core/path.h>
#include <pawl/render/pattern.h>

#include <string.h>
#include <strings.h>

typedef struct Named {
    const char *words[6];
    PawlPattern pattern;
} Named;

/* The first match wins, and materials come before places, so "wood_floor" is wood. The last is for
 * any other name. */
static const Named stand_ins[] = {
    {{"key", "gold", "brass", "bronze", "copper"},
     {PAWL_PATTERN_WHOLE, .color = 0xFFE6A8, .other_color = 0xF0C878, .mottle = 0.3f,
      .grain = 0.15f, .pitting = 0.1f, .roughness = 0.5f, .metallic = 1}},
    {{"metal", "iron", "steel", "plate", "panel"},
     {PAWL_PATTERN_COURSES, 1, 1, .gap = 0.012f, .bevel = 0.02f, .frame = 0.13f, .rivets = 0.028f,
      .color = 0x788090, .other_color = 0x707888, .gap_color = 0x28282A, .stain_color = 0x8A5430,
      .mottle = 0.5f, .grain = 0.12f, .pitting = 0.25f, .stain = 0.28f, .roughness = 0.8f,
      .metallic = 0.8f}},
    {{"wood", "plank", "crate", "timber", "board"},
     {PAWL_PATTERN_COURSES, 1, 6, 0.37f, 0.1f, 0.006f, 0.008f, .rivets = 0.006f, .color = 0xD8A870,
      .other_color = 0xB4804C, .gap_color = 0x3A2818, .mottle = 0.35f, .grain = 0.8f,
      .roughness = 0.8f}},
    {{"grass", "moss", "lawn", "leaf"},
     {PAWL_PATTERN_WHOLE, .color = 0x8CB858, .other_color = 0x6C9C48, .stain_color = 0xA8A868,
      .mottle = 1, .pitting = 0.7f, .stain = 0.3f, .roughness = 1}},
    {{"ice", "glass", "crystal", "water", "snow"},
     {PAWL_PATTERN_WHOLE, .color = 0xE4F4FF, .other_color = 0xB8DCF8, .mottle = 0.25f,
      .pitting = 0.1f, .cracks = 0.5f, .roughness = 0.3f}},
    {{"dirt", "sand", "mud", "earth", "gravel"},
     {PAWL_PATTERN_WHOLE, .color = 0xD0B890, .other_color = 0xB89C74, .mottle = 0.8f,
      .pitting = 0.9f, .roughness = 1}},
    {{"rock", "cave", "cliff", "cobble"},
     {PAWL_PATTERN_CELLS, 4, 6, 0, 1, 0.004f, 0.035f, .color = 0xC0BAB0, .other_color = 0xA09C98,
      .gap_color = 0x585450, .mottle = 0.8f, .pitting = 0.9f, .cracks = 0.4f, .roughness = 0.95f}},
    {{"brick"},
     {PAWL_PATTERN_COURSES, 4, 12, 0.5f, 0.2f, 0.01f, 0.008f, .color = 0xD08C70,
      .other_color = 0xA86850, .gap_color = 0xA09888, .mottle = 0.7f, .pitting = 0.6f,
      .roughness = 0.95f}},
    {{"ceil", "roof", "vault"},
     {PAWL_PATTERN_COURSES, 2, 2, 0, 0.1f, 0.006f, 0.012f, 0.06f, .color = 0xDCD8D0,
      .other_color = 0xC8C4BC, .gap_color = 0x686460, .stain_color = 0x98948C, .mottle = 0.6f,
      .pitting = 0.6f, .cracks = 0.35f, .stain = 0.3f, .roughness = 1}},
    {{"floor", "ground", "path", "pav", "tile"},
     {PAWL_PATTERN_COURSES, 3, 3, 0.4f, 0.7f, 0.009f, 0.014f, .color = 0xC4C0B8,
      .other_color = 0x9C9C9C, .gap_color = 0x504C46, .stain_color = 0x78766A, .mottle = 0.7f,
      .pitting = 0.55f, .cracks = 0.5f, .stain = 0.22f, .roughness = 0.7f}},
    {{"wall"},
     {PAWL_PATTERN_COURSES, 3, 6, 0.5f, 0.8f, 0.009f, 0.015f, .color = 0xCCC4B8,
      .other_color = 0x9C9894, .gap_color = 0x605A52, .stain_color = 0x747A64, .mottle = 0.75f,
      .pitting = 0.8f, .cracks = 0.35f, .stain = 0.22f, .roughness = 0.95f}},
    {{"stone", "pillar", "column", "marble", "step"},
     {PAWL_PATTERN_COURSES, 1, 2, 0.5f, 0.3f, 0.008f, 0.018f, .color = 0xCCCAC4,
      .other_color = 0xB4B2B0, .gap_color = 0x66625C, .mottle = 0.6f, .pitting = 0.5f,
      .cracks = 0.4f, .roughness = 0.85f}},
    {{NULL},
     {PAWL_PATTERN_COURSES, 2, 2, 0, 0.1f, 0.004f, 0.008f, .color = 0xD8D8D8,
      .other_color = 0xC8C8C8, .gap_color = 0x888888, .mottle = 0.45f, .pitting = 0.3f,
      .roughness = 0.9f}},
};

/* At the start of a word, so that "office" is not ice. */
static bool mentions(const char *name, const char *word)
{
    for (const char *at = name; *at; at++) {
        bool after_lower = at > name && at[-1] >= 'a' && at[-1] <= 'z';
        if ((!after_lower || *at < 'a') && strncasecmp(at, word, strlen(word)) == 0) {
            return true;
        }
    }
    return false;
}

static const Named *find_stand_in(const char *name, bool mossy)
{
    const Named *named = stand_ins;
    for (; named->words[0]; named++) {
        for (const char *const *word = named->words; *word; word++) {
            if (mentions(name, *word) && !(mossy && strcmp(*word, "moss") == 0)) {
                return named;
            }
        }
    }
    return named;
}

PawlPattern pawl_pattern_for_name(const char *path)
{
    const char *name = pawl_path_name(path);
    bool mossy = mentions(name, "mossy");
    PawlPattern pattern = find_stand_in(name, mossy)->pattern;
    if (mossy || mentions(name, "rust")) {
        pattern.stain = 0.55f;
        pattern.stain_color = mossy ? 0x6C8C44 : 0x985830;
    }
    pattern.seed = pawl_hash_string(name, 0) & 0xFFFF;
    return pattern;
}
