/* Glyphs as distance fields, added to an atlas when first used. */
#include "font_internal.h"
#include "gl.h"

#include <pawl/core/file.h>

#include <string.h>
#include <utf8proc.h>

/* Our own copy, whatever stb the program has. */
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

enum { ATLAS_SIDE = 2048, TEXELS_PER_EM = 50, MARGIN = 10, GLYPH_SLOTS = 1024, PAIR_SLOTS = 2048 };

typedef struct Pair {
    int first, second;
    float kerning;
} Pair;

struct PawlFont {
    const PawlAllocator *allocator;
    PawlBuffer file;
    stbtt_fontinfo info;
    float ems_per_unit, cap_height;

    GLuint atlas;
    int pen_x, pen_y, shelf_height;
    PawlGlyph glyphs[GLYPH_SLOTS]; /* open addressing by character */
    size_t glyph_count;
    Pair pairs[PAIR_SLOTS]; /* the latest lookup that fell in each slot */

    int32_t *characters;
    PawlLetter *letters;
    size_t character_capacity, letter_capacity;
};

static void rasterise(PawlFont *font, PawlGlyph *glyph)
{
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    uint8_t *field = stbtt_GetGlyphSDF(
        &font->info, font->ems_per_unit * TEXELS_PER_EM, glyph->index, MARGIN, 128,
        127.5f / (PAWL_GLYPH_REACH * TEXELS_PER_EM), &width, &height, &left, &top);
    if (font->pen_x + width > ATLAS_SIDE) {
        font->pen_y += font->shelf_height;
        font->pen_x = font->shelf_height = 0;
    }
    if (field && width <= ATLAS_SIDE && font->pen_y + height <= ATLAS_SIDE) {
        glBindTexture(GL_TEXTURE_2D, font->atlas);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, font->pen_x, font->pen_y, width, height, GL_RED,
                        GL_UNSIGNED_BYTE, field);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        /* Half a texel in, so that filtering never reads a neighbour. */
        float em = TEXELS_PER_EM;
        float side = ATLAS_SIDE;
        glyph->box =
            pawl_rect((left + 0.5f) / em, (top + 0.5f) / em, (width - 1) / em, (height - 1) / em);
        glyph->uv = pawl_rect((font->pen_x + 0.5f) / side, (font->pen_y + 0.5f) / side,
                              (width - 1) / side, (height - 1) / side);
        font->pen_x += width;
        font->shelf_height = height > font->shelf_height ? height : font->shelf_height;
    }
    stbtt_FreeSDF(field, NULL);
}

static PawlGlyph find_glyph(PawlFont *font, int32_t character)
{
    size_t slot = (size_t)character % GLYPH_SLOTS;
    while (font->glyphs[slot].character && font->glyphs[slot].character != character) {
        slot = (slot + 1) % GLYPH_SLOTS;
    }
    PawlGlyph *glyph = &font->glyphs[slot];
    if (glyph->character) {
        return *glyph;
    }
    int index = stbtt_FindGlyphIndex(&font->info, character < ' ' ? ' ' : character);
    if (character != '?' && (!index || font->glyph_count >= GLYPH_SLOTS * 3 / 4)) {
        return find_glyph(font, '?');
    }
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font->info, index, &advance, NULL);
    *glyph = (PawlGlyph){character, index, advance * font->ems_per_unit};
    font->glyph_count++;
    rasterise(font, glyph);
    return *glyph;
}

static float find_kerning(PawlFont *font, int first, int second)
{
    Pair *pair = &font->pairs[(size_t)(first * 97 + second) % PAIR_SLOTS];
    if (pair->first != first || pair->second != second) {
        *pair = (Pair){first, second,
                       stbtt_GetGlyphKernAdvance(&font->info, first, second) * font->ems_per_unit};
    }
    return pair->kerning;
}

/* Fills `characters`, with accents composed, and returns how many. */
static size_t decode(PawlFont *font, const char *text)
{
    if (!pawl_reserve(font->allocator, &font->characters, &font->character_capacity,
                      strlen(text) + 1, sizeof(int32_t))) {
        return 0;
    }
    utf8proc_ssize_t count = 0;
    while (*text) {
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        font->characters[count++] = size > 0 ? character : '?';
        text += size > 0 ? size : 1;
    }
    count = utf8proc_normalize_utf32(font->characters, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    return count > 0 ? (size_t)count : 0;
}

PawlLetters pawl_font_shape(PawlFont *font, const char *text)
{
    size_t count = decode(font, text);
    if (!pawl_reserve(font->allocator, &font->letters, &font->letter_capacity, count,
                      sizeof(PawlLetter))) {
        count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        PawlGlyph glyph = find_glyph(font, font->characters[i]);
        float kerning = i ? find_kerning(font, font->letters[i - 1].glyph.index, glyph.index) : 0;
        font->letters[i] = (PawlLetter){glyph, kerning};
    }
    return (PawlLetters){font->letters, count};
}

bool pawl_font_covers(PawlFont *font, const char *text)
{
    size_t count = decode(font, text);
    for (size_t i = 0; i < count; i++) {
        if (font->characters[i] >= ' ' && !stbtt_FindGlyphIndex(&font->info, font->characters[i])) {
            return false;
        }
    }
    return true;
}

static bool read_font(PawlFont *font, const char *path, PawlError *error)
{
    PawlError cause = {0};
    if (!pawl_file_read(path, &font->file, &cause)) {
        return pawl_fail(error, cause.cause, NULL, "the font %s: %s", path, cause.message);
    }
    const uint8_t *bytes = (const uint8_t *)font->file.data;
    int offset = font->file.size >= 256 ? stbtt_GetFontOffsetForIndex(bytes, 0) : -1;
    if (offset < 0 || !stbtt_InitFont(&font->info, bytes, offset)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s is not a TrueType font", path);
    }
    return true;
}

PawlFont *pawl_font_load(PawlWindow *window, const char *path, PawlError *error)
{
    PawlFont *font = pawl_alloc(pawl_window_allocator(window), 1, sizeof *font);
    if (!font) {
        pawl_fail_memory(error);
        return NULL;
    }
    font->allocator = font->file.allocator = pawl_window_allocator(window);
    if (!read_font(font, path ? path : PAWL_DEFAULT_FONT, error)) {
        pawl_font_destroy(font);
        return NULL;
    }
    font->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    int top = 0;
    stbtt_GetCodepointBox(&font->info, 'H', NULL, NULL, NULL, &top);
    font->cap_height = top * font->ems_per_unit;
    glGenTextures(1, &font->atlas);
    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return font;
}

void pawl_font_destroy(PawlFont *font)
{
    if (!font) {
        return;
    }
    glDeleteTextures(1, &font->atlas);
    pawl_buffer_free(&font->file);
    pawl_free(font->allocator, font->characters);
    pawl_free(font->allocator, font->letters);
    pawl_free(font->allocator, font);
}

uint32_t pawl_font_atlas(const PawlFont *font)
{
    return font->atlas;
}

float pawl_font_cap_height(const PawlFont *font)
{
    return font->cap_height;
}
