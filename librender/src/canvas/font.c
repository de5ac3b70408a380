/* Glyphs as distance fields, added to the pages of an atlas when first used. */
#include "distance_field.h"
#include "font_file.h"
#include "font_internal.h"
#include "window/gl.h"

#include <pawl/core/array.h>
#include <pawl/core/file.h>

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* Our own copy, whatever stb the program has. */
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
/* Its assertions fire on unusual fonts, and the code after each one recovers. */
#define STBTT_assert(condition) ((void)sizeof(condition))
/* stb scales the scaled parts of a compound glyph twice, the second time by a square root, so that
 * root is made 1. Its other roots and powers are in rasterisers that we do not call. */
#define STBTT_sqrt(x) ((void)(x), 1.0)
#define STBTT_pow(x, y) pow(x, y)
#include <stb_truetype.h>

enum { PAGE_SIDE = 2048, TEXELS_PER_EM = 50, MARGIN = 10, PAIR_SLOTS = 2048 };

typedef struct Pair {
    int first, second;
    float kerning;
} Pair;

struct PawlFont {
    const PawlAllocator *allocator;
    PawlBuffer file;
    stbtt_fontinfo info;
    float ems_per_unit, cap_height;

    PAWL_ARRAY(GLuint) pages;
    int pen_x, pen_y, shelf_height; /* on the last page */
    PawlGlyph *glyphs;              /* by index in the file; with no character until first used */
    Pair pairs[PAIR_SLOTS];         /* the latest lookup that fell in each slot */

    /* Scratch memory for shaping one string. Their counts stay 0. */
    PAWL_ARRAY(int32_t) characters;
    PAWL_ARRAY(PawlLetter) letters;
};

typedef struct Outline {
    const PawlAllocator *allocator;
    PAWL_ARRAY(PawlEdge) edges;
    bool failed;
} Outline;

/* stb's own distance fields leave out cubic curves, and show the edges of overlapping contours. */
static void add_curve(Outline *outline, const PawlVec2 controls[4], int degree)
{
    float length = 0;
    for (int i = 0; i < degree; i++) {
        length += glms_vec2_distance(controls[i], controls[i + 1]);
    }
    int steps = degree == 1 ? 1 : (int)pawl_clamp(ceilf(3 * sqrtf(length)), 1, 64);
    PawlVec2 from = controls[0];
    for (int step = 1; step <= steps && !outline->failed; step++) {
        PawlVec2 points[4];
        memcpy(points, controls, sizeof points);
        for (int level = degree; level > 0; level--) {
            for (int i = 0; i < level; i++) {
                points[i] = glms_vec2_lerp(points[i], points[i + 1], (float)step / steps);
            }
        }
        PawlVec2 to = step == steps ? controls[degree] : points[0];
        outline->failed = !pawl_array_push(outline->allocator, &outline->edges,
                                           (PawlEdge){.from = from, .to = to});
        from = to;
    }
}

/* In texels from the pen, with y down. */
static Outline trace_outline(const PawlFont *font, int index)
{
    Outline outline = {.allocator = font->allocator};
    stbtt_vertex *vertices = NULL;
    int count = stbtt_GetGlyphShape(&font->info, index, &vertices);
    float scale = font->ems_per_unit * TEXELS_PER_EM;
    for (int i = 1; i < count; i++) {
        const stbtt_vertex *to = &vertices[i];
        int degree = to->type == STBTT_vcubic ? 3 : to->type == STBTT_vcurve ? 2 : 1;
        PawlVec2 controls[4] = {pawl_vec2(to[-1].x * scale, -to[-1].y * scale)};
        if (degree > 1) {
            controls[1] = pawl_vec2(to->cx * scale, -to->cy * scale);
        }
        if (degree > 2) {
            controls[2] = pawl_vec2(to->cx1 * scale, -to->cy1 * scale);
        }
        controls[degree] = pawl_vec2(to->x * scale, -to->y * scale);
        if (to->type != STBTT_vmove) {
            add_curve(&outline, controls, degree);
        }
    }
    stbtt_FreeShape(&font->info, vertices);
    return outline;
}

/* Returns the outline's bounds plus the margin, in whole texels, and moves it to their corner. */
static PawlRect frame_outline(Outline *outline)
{
    PawlVec2 low = outline->edges.items[0].from;
    PawlVec2 high = low;
    for (size_t i = 0; i < outline->edges.count; i++) {
        low = glms_vec2_minv(low, outline->edges.items[i].to);
        high = glms_vec2_maxv(high, outline->edges.items[i].to);
    }
    low = pawl_vec2(floorf(low.x) - MARGIN, floorf(low.y) - MARGIN);
    for (size_t i = 0; i < outline->edges.count; i++) {
        outline->edges.items[i].from = glms_vec2_sub(outline->edges.items[i].from, low);
        outline->edges.items[i].to = glms_vec2_sub(outline->edges.items[i].to, low);
    }
    return pawl_rect(low.x, low.y, ceilf(high.x) + MARGIN - low.x, ceilf(high.y) + MARGIN - low.y);
}

static bool add_page(PawlFont *font)
{
    if (!pawl_array_reserve(font->allocator, &font->pages, 1)) {
        return false;
    }
    GLuint *page = &font->pages.items[font->pages.count++];
    glGenTextures(1, page);
    glBindTexture(GL_TEXTURE_2D, *page);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, PAGE_SIDE, PAGE_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    font->pen_x = font->pen_y = font->shelf_height = 0;
    return true;
}

static bool add_to_atlas(PawlFont *font, PawlGlyph *glyph, const PawlDistanceField *field)
{
    if (font->pen_x + field->width > PAGE_SIDE) {
        font->pen_y += font->shelf_height;
        font->pen_x = font->shelf_height = 0;
    }
    if ((font->pages.count == 0 || font->pen_y + field->height > PAGE_SIDE) && !add_page(font)) {
        return false;
    }
    glyph->page = font->pages.items[font->pages.count - 1];
    glBindTexture(GL_TEXTURE_2D, glyph->page);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, font->pen_x, font->pen_y, field->width, field->height, GL_RED,
                    GL_UNSIGNED_BYTE, field->texels);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    /* Half a texel in, so that filtering never reads a neighbour. */
    float side = PAGE_SIDE;
    glyph->uv = pawl_rect((font->pen_x + 0.5f) / side, (font->pen_y + 0.5f) / side,
                          (field->width - 1) / side, (field->height - 1) / side);
    font->pen_x += field->width;
    font->shelf_height = field->height > font->shelf_height ? field->height : font->shelf_height;
    return true;
}

/* Returns false if memory runs out. */
static bool rasterise(PawlFont *font, PawlGlyph *glyph)
{
    Outline outline = trace_outline(font, glyph->index);
    bool done = !outline.failed;
    PawlRect frame = done && outline.edges.count ? frame_outline(&outline) : (PawlRect){0};
    if (frame.w > 0 && frame.w <= PAGE_SIDE && frame.h <= PAGE_SIDE) {
        float em = TEXELS_PER_EM;
        PawlDistanceField field = {
            .texels = pawl_alloc(font->allocator, (size_t)frame.w, (size_t)frame.h),
            .width = (int)frame.w,
            .height = (int)frame.h,
            .reach = PAWL_GLYPH_REACH * em};
        if (field.texels) {
            pawl_distance_field_fill(&field, outline.edges.items, outline.edges.count);
        }
        done = field.texels && add_to_atlas(font, glyph, &field);
        if (done) {
            glyph->box = pawl_rect((frame.x + 0.5f) / em, (frame.y + 0.5f) / em, (frame.w - 1) / em,
                                   (frame.h - 1) / em);
        }
        pawl_free(font->allocator, field.texels);
    }
    pawl_array_free(font->allocator, &outline.edges);
    return done;
}

/* 0 if the font lacks it. */
static int glyph_index(const PawlFont *font, int32_t character)
{
    int index = stbtt_FindGlyphIndex(&font->info, character < ' ' ? ' ' : character);
    return index > 0 && index < font->info.numGlyphs ? index : 0;
}

/* Spaces, and such unseen marks as a joiner or a byte order mark, need no glyph. */
static bool is_blank(int32_t character)
{
    return character <= ' ' || utf8proc_get_property(character)->ignorable;
}

static PawlGlyph find_glyph(PawlFont *font, int32_t character)
{
    int index = glyph_index(font, character);
    if (!index && is_blank(character)) {
        return (PawlGlyph){.character = character, .advance = character <= ' ' ? 0.25f : 0};
    }
    index = index ? index : glyph_index(font, '?');
    PawlGlyph *glyph = &font->glyphs[index];
    if (!glyph->character) {
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font->info, index, &advance, NULL);
        *glyph = (PawlGlyph){.index = index, .advance = advance * font->ems_per_unit};
        glyph->character = rasterise(font, glyph) ? character : 0;
    }
    /* Several characters may share a glyph. */
    PawlGlyph found = *glyph;
    found.character = character;
    return found;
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
    size_t most = strlen(text) + 1;
    if (!pawl_array_reserve(font->allocator, &font->characters, most)) {
        return 0;
    }
    utf8proc_ssize_t count = 0;
    while (*text) {
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        font->characters.items[count++] = size > 0 ? character : '?';
        text += size > 0 ? size : 1;
    }
    count =
        utf8proc_normalize_utf32(font->characters.items, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    return count > 0 ? (size_t)count : 0;
}

PawlLetters pawl_font_shape(PawlFont *font, const char *text)
{
    size_t count = decode(font, text);
    if (!pawl_array_reserve(font->allocator, &font->letters, count)) {
        count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        PawlGlyph glyph = find_glyph(font, font->characters.items[i]);
        float kerning =
            i ? find_kerning(font, font->letters.items[i - 1].glyph.index, glyph.index) : 0;
        font->letters.items[i] = (PawlLetter){glyph, kerning};
    }
    return (PawlLetters){font->letters.items, count};
}

bool pawl_font_covers(PawlFont *font, const char *text)
{
    size_t count = decode(font, text);
    for (size_t i = 0; i < count; i++) {
        if (!is_blank(font->characters.items[i]) && !glyph_index(font, font->characters.items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_font(PawlFont *font, const char *path, PawlError *error)
{
    PawlError cause = {0};
    if (path && !pawl_file_read(path, &font->file, &cause)) {
        return pawl_fail(error, cause.cause, NULL, "the font %s: %s", path, cause.message);
    }
    const uint8_t *bytes = path ? (const uint8_t *)font->file.data : pawl_default_font;
    int start = 0;
    const char *fault =
        pawl_font_file_fault(bytes, path ? font->file.size : pawl_default_font_size, &start);
    if (!fault && (!stbtt_InitFont(&font->info, bytes, start) || font->info.numGlyphs == 0)) {
        fault = "is damaged, or has no map from Unicode to its glyphs";
    }
    font->ems_per_unit = fault ? 0 : stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    if (!fault && font->ems_per_unit > 1.0f / 16) {
        fault = "is damaged"; /* an em has 16 units or more */
    }
    if (fault) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%s %s", path ? path : "the default font",
                         fault);
    }
    font->glyphs = pawl_alloc(font->allocator, font->info.numGlyphs, sizeof *font->glyphs);
    return font->glyphs || pawl_fail_memory(error);
}

PawlFont *pawl_font_load(PawlWindow *window, const char *path, PawlError *error)
{
    PawlFont *font = pawl_alloc(pawl_window_allocator(window), 1, sizeof *font);
    if (!font) {
        pawl_fail_memory(error);
        return NULL;
    }
    font->allocator = font->file.allocator = pawl_window_allocator(window);
    if (!read_font(font, path, error)) {
        pawl_font_destroy(font);
        return NULL;
    }
    int capital = glyph_index(font, 'H');
    int top = 0;
    stbtt_GetGlyphBox(&font->info, capital, NULL, NULL, NULL, &top);
    font->cap_height = capital && top > 0 ? top * font->ems_per_unit : 0.7f;
    return font;
}

void pawl_font_destroy(PawlFont *font)
{
    if (!font) {
        return;
    }
    pawl_gl_delete_textures(font->pages.count, font->pages.items);
    pawl_array_free(font->allocator, &font->pages);
    pawl_free(font->allocator, font->glyphs);
    pawl_buffer_free(&font->file);
    pawl_array_free(font->allocator, &font->characters);
    pawl_array_free(font->allocator, &font->letters);
    pawl_free(font->allocator, font);
}

float pawl_font_cap_height(const PawlFont *font)
{
    return font->cap_height;
}
