/* Collects a frame's triangles into batches, and draws them from one upload. */
#include "backdrop.h"
#include "canvas_internal.h"
#include "window/gl.h"

#include <pawl/core/array.h>
#include <pawl/core/hash.h>

#include <assert.h>
#include <math.h>

typedef struct DrawState {
    PawlVec2 x_axis, y_axis, origin;
    float opacity;
    PawlRect clip, window; /* pixels */
} DrawState;

typedef struct Batch {
    PawlCanvasShader shader;
    uint32_t texture;
    PawlRect clip;
    size_t first, count;
} Batch;

enum { MAX_MARKS = 8 };

typedef struct BackdropMark {
    size_t batches; /* how many come before it */
    uint64_t hash;  /* of those */
} BackdropMark;

struct PawlCanvas {
    PawlWindow *window;
    GLuint programs[PAWL_SHADER_COUNT];
    GLuint vertex_array, buffer;

    PawlVec2 size;
    DrawState state;
    DrawState pushed[PAWL_CANVAS_MAX_DEPTH];
    size_t depth;

    PAWL_ARRAY(PawlCanvasVertex) vertices;
    PAWL_ARRAY(Batch) batches;

    BackdropMark marks[MAX_MARKS], earlier_marks[MAX_MARKS];
    size_t mark_count;
    PawlBackdrop backdrop;
};

static const char vertex_shader[] =
    "uniform vec2 size;\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 vertex_uv;\n"
    "layout(location = 2) in vec2 vertex_edge;\n"
    "layout(location = 3) in vec4 vertex_color;\n"
    "out vec2 uv; out vec2 edge; out vec4 color;\n"
    "void main() {\n"
    "    uv = vertex_uv; edge = vertex_edge; color = vertex_color;\n"
    "    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);\n"
    "}\n";

#define FRAGMENT_SHADER(colour)                                                                    \
    "uniform sampler2D picture; in vec2 uv; in vec2 edge; in vec4 color; out vec4 result;\n"       \
    "void main() { result = " colour "; }\n"

/* Biased, so that the mipmap that is chosen is hardly ever enlarged. */
#define SHARP_PICTURE "texture(picture, uv, -0.3)"

static const char *const fragment_shaders[PAWL_SHADER_COUNT] = {
    [PAWL_SHADER_COLOR] = FRAGMENT_SHADER("color"),
    [PAWL_SHADER_SPRITE] = FRAGMENT_SHADER(SHARP_PICTURE " * color"),
    [PAWL_SHADER_OPAQUE] = FRAGMENT_SHADER(SHARP_PICTURE),
    [PAWL_SHADER_DISTANCE] =
        FRAGMENT_SHADER("color * clamp(texture(picture, uv).r * edge.x + edge.y, 0.0, 1.0)"),
};

static void describe_attribute(GLuint location, GLint count, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(PawlCanvasVertex),
                          (void *)offset); /* NOLINT(performance-no-int-to-ptr): GL's API */
}

static void create_buffers(PawlCanvas *canvas)
{
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    describe_attribute(0, 2, GL_FLOAT, offsetof(PawlCanvasVertex, position));
    describe_attribute(1, 2, GL_FLOAT, offsetof(PawlCanvasVertex, uv));
    describe_attribute(2, 2, GL_FLOAT, offsetof(PawlCanvasVertex, edge));
    describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(PawlCanvasVertex, packed));
    glBindVertexArray(0);
}

PawlCanvas *pawl_canvas_create(PawlWindow *window, PawlError *error)
{
    PawlCanvas *canvas = pawl_alloc(pawl_window_allocator(window), 1, sizeof *canvas);
    if (!canvas) {
        pawl_fail_memory(error);
        return NULL;
    }
    canvas->window = window;
    for (int shader = 0; shader < PAWL_SHADER_COUNT; shader++) {
        PawlProgramDesc desc = {"canvas", NULL, vertex_shader, fragment_shaders[shader]};
        canvas->programs[shader] = pawl_gl_program(&desc, error);
        if (!canvas->programs[shader]) {
            pawl_canvas_destroy(canvas);
            return NULL;
        }
    }
    create_buffers(canvas);
    pawl_canvas_begin(canvas);
    return canvas;
}

void pawl_canvas_destroy(PawlCanvas *canvas)
{
    if (!canvas) {
        return;
    }
    for (int shader = 0; shader < PAWL_SHADER_COUNT; shader++) {
        glDeleteProgram(canvas->programs[shader]);
    }
    pawl_backdrop_destroy(&canvas->backdrop);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    const PawlAllocator *allocator = pawl_window_allocator(canvas->window);
    pawl_array_free(allocator, &canvas->vertices);
    pawl_array_free(allocator, &canvas->batches);
    pawl_free(allocator, canvas);
}

PawlWindow *pawl_canvas_window(const PawlCanvas *canvas)
{
    return canvas->window;
}

static void discard(PawlCanvas *canvas)
{
    canvas->vertices.count = canvas->batches.count = canvas->mark_count = 0;
}

void pawl_canvas_begin(PawlCanvas *canvas)
{
    PawlSize size = pawl_window_size(canvas->window);
    canvas->size = pawl_vec2(size.width, size.height);
    canvas->state = (DrawState){.x_axis = pawl_vec2(1, 0),
                                .y_axis = pawl_vec2(0, 1),
                                .opacity = 1,
                                .clip = {0, 0, size.width, size.height},
                                .window = {0, 0, size.width, size.height}};
    canvas->depth = 0;
    discard(canvas);
}

void pawl_canvas_clear(PawlCanvas *canvas, PawlColor color)
{
    discard(canvas);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void pawl_canvas_mark_backdrop(PawlCanvas *canvas)
{
    if (canvas->mark_count == MAX_MARKS || canvas->batches.count == 0) {
        return;
    }
    uint64_t hash =
        pawl_hash(canvas->vertices.items, canvas->vertices.count * sizeof(PawlCanvasVertex),
                  pawl_gl_texture_changes());
    hash = pawl_hash(canvas->batches.items, canvas->batches.count * sizeof(Batch), hash);
    canvas->marks[canvas->mark_count++] = (BackdropMark){canvas->batches.count, hash};
}

/* The last backdrop mark that is unchanged since the frame before; zeroed if there is none. */
static BackdropMark steady_mark(PawlCanvas *canvas)
{
    BackdropMark steady = {0};
    for (size_t i = 0; i < canvas->mark_count; i++) {
        steady = canvas->marks[i].hash == canvas->earlier_marks[i].hash ? canvas->marks[i] : steady;
        canvas->earlier_marks[i] = canvas->marks[i];
    }
    return steady;
}

static void draw_batch(const PawlCanvas *canvas, const Batch *batch, bool new_shader)
{
    if (new_shader) {
        GLuint program = canvas->programs[batch->shader];
        glUseProgram(program);
        glUniform2fv(glGetUniformLocation(program, "size"), 1, canvas->size.raw);
        (batch->shader == PAWL_SHADER_OPAQUE ? glDisable : glEnable)(GL_BLEND);
    }
    PawlRect clip = batch->clip;
    glScissor(clip.x, canvas->size.y - clip.y - clip.h, clip.w, clip.h);
    glBindTexture(GL_TEXTURE_2D, batch->texture);
    glDrawArrays(GL_TRIANGLES, (GLint)batch->first, (GLsizei)batch->count);
}

static void draw_batches(const PawlCanvas *canvas, size_t first, size_t end)
{
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = first; i < end; i++) {
        const Batch *batch = &canvas->batches.items[i];
        draw_batch(canvas, batch, i == first || batch[-1].shader != batch->shader);
    }
    glDisable(GL_SCISSOR_TEST);
}

PawlCanvasStats pawl_canvas_end(PawlCanvas *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, canvas->size.x, canvas->size.y);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, canvas->vertices.count * sizeof(PawlCanvasVertex),
                 canvas->vertices.items, GL_STREAM_DRAW);

    PawlCanvasStats stats = {canvas->batches.count, canvas->vertices.count / 3};
    PawlSize size = pawl_window_size(canvas->window);
    BackdropMark steady = steady_mark(canvas);
    if (steady.batches && pawl_backdrop_restore(&canvas->backdrop, size, steady.hash)) {
        const Batch *last = &canvas->batches.items[steady.batches - 1];
        stats.draw_calls -= steady.batches;
        stats.triangles -= (last->first + last->count) / 3;
    } else if (steady.batches) {
        draw_batches(canvas, 0, steady.batches);
        pawl_backdrop_keep(&canvas->backdrop, size, steady.hash);
    }
    draw_batches(canvas, steady.batches, canvas->batches.count);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    discard(canvas);
    return stats;
}

static bool same_rect(PawlRect a, PawlRect b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

/* NULL if memory has run out. */
static Batch *batch_for(PawlCanvas *canvas, PawlCanvasShader shader, uint32_t texture)
{
    size_t count = canvas->batches.count;
    bool marked = canvas->mark_count && canvas->marks[canvas->mark_count - 1].batches == count;
    if (count > 0 && !marked) {
        Batch *last = &canvas->batches.items[count - 1];
        if (last->shader == shader && last->texture == texture &&
            same_rect(last->clip, canvas->state.clip)) {
            return last;
        }
    }
    Batch batch = {.shader = shader,
                   .texture = texture,
                   .clip = canvas->state.clip,
                   .first = canvas->vertices.count};
    bool added = pawl_array_push(pawl_window_allocator(canvas->window), &canvas->batches, batch);
    return added ? &canvas->batches.items[count] : NULL;
}

static PawlRect bounds_of(const PawlVec2 points[4])
{
    PawlVec2 low = points[0];
    PawlVec2 high = points[0];
    for (int i = 1; i < 4; i++) {
        low = glms_vec2_minv(low, points[i]);
        high = glms_vec2_maxv(high, points[i]);
    }
    return pawl_rect(low.x, low.y, high.x - low.x, high.y - low.y);
}

static PawlRect intersect(PawlRect a, PawlRect b)
{
    float x = pawl_max(a.x, b.x);
    float y = pawl_max(a.y, b.y);
    return pawl_rect(x, y, pawl_max(pawl_min(a.x + a.w, b.x + b.w) - x, 0),
                     pawl_max(pawl_min(a.y + a.h, b.y + b.h) - y, 0));
}

void pawl_canvas_add_quad(PawlCanvas *canvas, PawlCanvasShader shader, uint32_t texture,
                          const PawlCanvasVertex corners[4])
{
    PawlVec2 pixels[4];
    for (int i = 0; i < 4; i++) {
        pixels[i] = pawl_canvas_to_pixels(canvas, corners[i].position);
    }
    PawlRect shown = intersect(bounds_of(pixels), canvas->state.clip);
    if (!(shown.w > 0 && shown.h > 0 && canvas->state.opacity > 0) ||
        !pawl_array_reserve(pawl_window_allocator(canvas->window), &canvas->vertices, 6)) {
        return;
    }
    Batch *batch = batch_for(canvas, shader, texture);
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; batch && i < 6; i++) {
        PawlCanvasVertex *vertex = &canvas->vertices.items[canvas->vertices.count++];
        *vertex = corners[order[i]];
        vertex->position = pixels[order[i]];
        batch->count++;
    }
}

static PawlVec2 corner_of(PawlRect rect, int corner)
{
    return pawl_vec2(rect.x + (corner == 1 || corner == 2 ? rect.w : 0),
                     rect.y + (corner >= 2 ? rect.h : 0));
}

void pawl_canvas_add_rect(PawlCanvas *canvas, PawlCanvasShader shader, uint32_t texture,
                          PawlRect rect, PawlRect uv, PawlPackedColor packed, PawlVec2 edge)
{
    PawlCanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = (PawlCanvasVertex){corner_of(rect, i), corner_of(uv, i), edge, packed};
    }
    pawl_canvas_add_quad(canvas, shader, texture, corners);
}

PawlPackedColor pawl_canvas_pack_color(const PawlCanvas *canvas, PawlColor color)
{
    float alpha = pawl_clamp(color.a * canvas->state.opacity, 0, 1) * 255;
    return (PawlPackedColor){{lroundf(pawl_clamp(color.r, 0, 1) * alpha),
                              lroundf(pawl_clamp(color.g, 0, 1) * alpha),
                              lroundf(pawl_clamp(color.b, 0, 1) * alpha), lroundf(alpha)}};
}

void pawl_canvas_push(PawlCanvas *canvas)
{
    assert(canvas->depth < PAWL_CANVAS_MAX_DEPTH);
    canvas->pushed[canvas->depth++] = canvas->state;
}

void pawl_canvas_pop(PawlCanvas *canvas)
{
    assert(canvas->depth > 0);
    canvas->state = canvas->pushed[--canvas->depth];
}

void pawl_canvas_translate(PawlCanvas *canvas, PawlVec2 offset)
{
    canvas->state.origin = pawl_canvas_to_pixels(canvas, offset);
}

/* Multiplies by the complex number (cosine, sine), which both turns and scales. */
static void turn(PawlCanvas *canvas, PawlVec2 about, float cosine, float sine)
{
    pawl_canvas_translate(canvas, about);
    PawlVec2 x = canvas->state.x_axis;
    PawlVec2 y = canvas->state.y_axis;
    canvas->state.x_axis = glms_vec2_add(glms_vec2_scale(x, cosine), glms_vec2_scale(y, sine));
    canvas->state.y_axis = glms_vec2_sub(glms_vec2_scale(y, cosine), glms_vec2_scale(x, sine));
    pawl_canvas_translate(canvas, glms_vec2_negate(about));
}

void pawl_canvas_scale(PawlCanvas *canvas, PawlVec2 about, float factor)
{
    turn(canvas, about, factor, 0);
}

void pawl_canvas_rotate(PawlCanvas *canvas, PawlVec2 about, float angle)
{
    turn(canvas, about, cosf(angle), sinf(angle));
}

void pawl_canvas_confine(PawlCanvas *canvas, PawlRect pixels)
{
    canvas->state.window = pixels;
    pawl_canvas_fit(canvas, pawl_vec2(pixels.w, pixels.h));
    pawl_canvas_clip(canvas, pawl_rect(0, 0, pixels.w, pixels.h));
}

void pawl_canvas_fit(PawlCanvas *canvas, PawlVec2 size)
{
    PawlRect area = pawl_rect_fit(canvas->state.window, size.x, size.y);
    canvas->state.x_axis = pawl_vec2(area.w / size.x, 0);
    canvas->state.y_axis = pawl_vec2(0, area.w / size.x);
    canvas->state.origin = pawl_vec2(area.x, area.y);
}

void pawl_canvas_opacity(PawlCanvas *canvas, float opacity)
{
    canvas->state.opacity *= pawl_clamp(opacity, 0, 1);
}

PawlRect pawl_canvas_pixel_bounds(const PawlCanvas *canvas, PawlRect rect)
{
    PawlVec2 pixels[4];
    for (int i = 0; i < 4; i++) {
        pixels[i] = pawl_canvas_to_pixels(canvas, corner_of(rect, i));
    }
    return bounds_of(pixels);
}

void pawl_canvas_clip(PawlCanvas *canvas, PawlRect rect)
{
    PawlRect area = pawl_canvas_pixel_bounds(canvas, rect);
    PawlRect whole = {roundf(area.x), roundf(area.y), roundf(area.x + area.w) - roundf(area.x),
                      roundf(area.y + area.h) - roundf(area.y)};
    canvas->state.clip = intersect(canvas->state.clip, whole);
}

bool pawl_canvas_shows_pixel(const PawlCanvas *canvas, PawlVec2 pixel)
{
    return pawl_rect_contains(canvas->state.clip, pixel);
}

float pawl_canvas_pixels_per_unit(const PawlCanvas *canvas)
{
    return pawl_max(glms_vec2_norm(canvas->state.x_axis), 1e-6f);
}

PawlVec2 pawl_canvas_to_pixels(const PawlCanvas *canvas, PawlVec2 point)
{
    const DrawState *state = &canvas->state;
    return pawl_vec2(state->origin.x + state->x_axis.x * point.x + state->y_axis.x * point.y,
                     state->origin.y + state->x_axis.y * point.x + state->y_axis.y * point.y);
}

PawlVec2 pawl_canvas_from_pixels(const PawlCanvas *canvas, PawlVec2 pixel)
{
    /* The axes are always perpendicular and of one length. */
    const DrawState *state = &canvas->state;
    PawlVec2 offset = glms_vec2_sub(pixel, state->origin);
    float square = pawl_max(glms_vec2_norm2(state->x_axis), 1e-12f);
    return pawl_vec2(glms_vec2_dot(offset, state->x_axis) / square,
                     glms_vec2_dot(offset, state->y_axis) / square);
}

PawlRect pawl_canvas_visible(const PawlCanvas *canvas)
{
    PawlVec2 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = pawl_canvas_from_pixels(canvas, corner_of(canvas->state.window, i));
    }
    return bounds_of(corners);
}
