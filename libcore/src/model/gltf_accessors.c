/* From a glTF file's buffers, through views and accessors, to plain arrays of numbers. */
#include "gltf.h"

#include <pawl/core/file.h>

#include <math.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static size_t size_at(const PawlJson *place, const char *key)
{
    return (size_t)pawl_json_int(place, key, 0, INT32_MAX, 0);
}

static void read_file(Gltf *gltf, const PawlJson *place, const char *uri, PawlBuffer *buffer)
{
    PawlPath path;
    PawlError error = {0};
    const char *refusal = pawl_gltf_uri_path(gltf, uri, &path);
    buffer->allocator = gltf->issues->allocator;
    if (!refusal && pawl_file_read_up_to(path.text, PAWL_MAX_MODEL_FILE_SIZE, buffer, &error)) {
        pawl_gltf_spend(gltf, place, buffer->size / sizeof(float));
    } else if (error.cause == PAWL_CAUSE_MEMORY) {
        pawl_issues_add_out_of_memory(gltf->issues);
    } else {
        pawl_json_report(place, "uri", PAWL_ERROR, "\"%s\" cannot be read: %s", uri,
                         refusal ? refusal : error.message);
    }
}

static void read_buffer(Gltf *gltf, const PawlJson *place, PawlBuffer *buffer)
{
    const char *uri = pawl_json_string(place, "uri", NULL);
    if (uri && !pawl_gltf_is_data_uri(uri)) {
        read_file(gltf, place, uri, buffer);
    } else if (uri || (place->index == 0 && gltf->binary_chunk.data)) {
        GltfBytes bytes = uri ? pawl_gltf_uri_data(place, &gltf->scratch) : gltf->binary_chunk;
        *buffer = (PawlBuffer){.data = (char *)bytes.data, .size = bytes.size};
    } else {
        return; /* an extension's stand-in: no view fits in it */
    }
    pawl_json_require(place, "byteLength");
    size_t length = size_at(place, "byteLength");
    if (gltf_is_sound(gltf) && length > buffer->size) {
        pawl_json_report(place, "byteLength", PAWL_ERROR,
                         "it is %zu, but the data has only %zu bytes; is it cut short?", length,
                         buffer->size);
    }
}

void pawl_gltf_read_buffers(Gltf *gltf)
{
    PawlJson buffers = pawl_json_array(&gltf->root, "buffers");
    PawlJson accessors = pawl_json_array(&gltf->root, "accessors");
    pawl_json_array(&gltf->root, "bufferViews");
    gltf->buffers = pawl_arena_alloc(&gltf->scratch, pawl_json_count(&buffers), sizeof(PawlBuffer));
    gltf->accessors =
        pawl_arena_alloc(&gltf->scratch, pawl_json_count(&accessors), sizeof(GltfNumbers));
    for (size_t i = 0; i < pawl_json_count(&buffers) && gltf_is_sound(gltf); i++) {
        PawlJson place = pawl_json_object_item(&buffers, i);
        read_buffer(gltf, &place, &gltf->buffers[gltf->buffer_count++]);
    }
}

void pawl_gltf_free_buffers(Gltf *gltf)
{
    for (size_t i = 0; i < gltf->buffer_count; i++) {
        if (gltf->buffers[i].capacity) {
            pawl_buffer_free(&gltf->buffers[i]);
        }
    }
}

GltfBytes pawl_gltf_view(const Gltf *gltf, const PawlJson *place, size_t *stride)
{
    int32_t index = pawl_gltf_required_index(gltf, place, "bufferView", "bufferViews");
    if (index == GLTF_NONE) {
        return (GltfBytes){0};
    }
    PawlJson views = pawl_json_member(&gltf->root, "bufferViews");
    PawlJson view = pawl_json_object_item(&views, (size_t)index);
    int32_t source = pawl_gltf_required_index(gltf, &view, "buffer", "buffers");
    pawl_json_require(&view, "byteLength");
    size_t offset = size_at(&view, "byteOffset");
    size_t length = size_at(&view, "byteLength");
    *stride = (size_t)pawl_json_int(&view, "byteStride", 0, 252, 0);
    if (source == GLTF_NONE) {
        return (GltfBytes){0};
    }
    const PawlBuffer *buffer = &gltf->buffers[source];
    if (!buffer->data || offset + length > buffer->size) {
        pawl_json_report(&view, NULL, PAWL_ERROR, "it ends at byte %zu, of a buffer of %zu",
                         offset + length, buffer->size);
        return (GltfBytes){0};
    }
    return (GltfBytes){(const uint8_t *)buffer->data + offset, length};
}

/* Where the elements of an accessor lie, or those of its sparse indices or values. */
typedef struct Layout {
    int type;
    bool normalized;
    uint32_t count, width;
    const uint8_t *first;
    size_t stride;
} Layout;

static size_t size_of(int type)
{
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static int read_type(const PawlJson *place, bool whole)
{
    pawl_json_require(place, "componentType");
    int type = (int)pawl_json_int(place, "componentType", BYTE, FLOAT, UNSIGNED_BYTE);
    bool is_unsigned = type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
    if (!is_unsigned && (whole || (type != BYTE && type != SHORT && type != FLOAT))) {
        pawl_json_report(place, "componentType", PAWL_ERROR, "%d is no type of %s", type,
                         whole ? "unsigned whole number" : "number");
    }
    return type;
}

/* Sets `first` and `stride`, if all the elements are inside the view. */
static bool locate(const Gltf *gltf, const PawlJson *place, Layout *layout)
{
    GltfBytes view = pawl_gltf_view(gltf, place, &layout->stride);
    size_t element = layout->width * size_of(layout->type);
    size_t offset = size_at(place, "byteOffset");
    layout->stride = layout->stride ? layout->stride : element;
    uint64_t end = offset + (uint64_t)(layout->count - 1) * layout->stride + element;
    if (view.data && end > view.size) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "its %u elements run past the end of their view, which has %zu bytes",
                         layout->count, view.size);
    }
    layout->first = view.data && end <= view.size ? view.data + offset : NULL;
    return layout->first;
}

static uint32_t whole_at(const Layout *layout, size_t element, size_t component)
{
    size_t size = size_of(layout->type);
    const uint8_t *bytes = layout->first + element * layout->stride + component * size;
    return size == 1 ? bytes[0] : size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : gltf_u32(bytes);
}

static float to_float(const Layout *layout, uint32_t bits)
{
    float number = (float)bits;
    float largest = layout->type == UNSIGNED_BYTE ? 255 : 65535;
    if (layout->type == FLOAT) {
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    if (layout->type == BYTE || layout->type == SHORT) {
        largest = layout->type == BYTE ? 127 : 32767;
        number -= number > largest ? 2 * (largest + 1) : 0;
    }
    return layout->normalized ? pawl_max(number / largest, -1) : number;
}

/* Until they are converted, the numbers are kept as the file's bits. */
static void copy_element(uint32_t *bits, size_t to, const Layout *layout, size_t from)
{
    for (size_t i = 0; i < layout->width; i++) {
        bits[to * layout->width + i] = whole_at(layout, from, i);
    }
}

static void apply_sparse(const Gltf *gltf, const PawlJson *sparse, const Layout *dense,
                         uint32_t *bits)
{
    pawl_json_require(sparse, "count");
    pawl_json_require(sparse, "indices");
    pawl_json_require(sparse, "values");
    PawlJson index_place = pawl_json_object(sparse, "indices");
    PawlJson value_place = pawl_json_object(sparse, "values");
    Layout values = *dense;
    values.count = (uint32_t)pawl_json_int(sparse, "count", 1, dense->count, 1);
    Layout indices = {.type = read_type(&index_place, true), .count = values.count, .width = 1};
    if (!locate(gltf, &index_place, &indices) || !locate(gltf, &value_place, &values)) {
        return;
    }
    for (size_t i = 0; i < values.count; i++) {
        uint32_t element = whole_at(&indices, i, 0);
        if (element >= dense->count) {
            pawl_json_report(&index_place, NULL, PAWL_ERROR, "there is no element %u, of %u",
                             element, dense->count);
            return;
        }
        copy_element(bits, element, &values, i);
    }
}

static Layout read_layout(const PawlJson *accessor, bool whole)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 16};
    pawl_json_require(accessor, "type");
    pawl_json_require(accessor, "count");
    Layout layout = {.type = read_type(accessor, whole)};
    layout.normalized = pawl_json_bool(accessor, "normalized", false);
    layout.count = (uint32_t)pawl_json_int(accessor, "count", 1, INT32_MAX, 1);
    layout.width = widths[pawl_json_choice(accessor, "type", shapes, 0)];
    return layout;
}

static void convert(const PawlJson *accessor, const Layout *layout, void *numbers)
{
    for (size_t i = 0; i < (size_t)layout->count * layout->width; i++) {
        float number = to_float(layout, ((const uint32_t *)numbers)[i]);
        if (!isfinite(number)) {
            pawl_json_report(accessor, NULL, PAWL_ERROR, "element %zu is not finite",
                             i / layout->width);
            return;
        }
        memcpy((float *)numbers + i, &number, sizeof number);
    }
}

static void unpack(Gltf *gltf, const PawlJson *accessor, bool whole, GltfNumbers *numbers)
{
    Layout layout = read_layout(accessor, whole);
    if (!gltf_is_sound(gltf) ||
        (pawl_json_has(accessor, "bufferView") && !locate(gltf, accessor, &layout)) ||
        !pawl_gltf_spend(gltf, accessor, (uint64_t)layout.count * layout.width)) {
        return;
    }
    void *bits = pawl_arena_alloc(&gltf->model->arena, layout.count, layout.width * sizeof(float));
    if (!bits) {
        return;
    }
    for (size_t i = 0; layout.first && i < layout.count; i++) {
        copy_element(bits, i, &layout, i);
    }
    PawlJson sparse = pawl_json_object(accessor, "sparse");
    if (sparse.value) {
        apply_sparse(gltf, &sparse, &layout, bits);
    }
    if (whole) {
        numbers->wholes = bits;
    } else {
        convert(accessor, &layout, bits);
        numbers->floats = bits;
    }
    numbers->count = layout.count;
    numbers->width = layout.width;
}

static GltfNumbers read_accessor(Gltf *gltf, const PawlJson *place, const char *key, bool whole,
                                 uint32_t least, uint32_t most)
{
    int32_t index = pawl_gltf_index(gltf, place, key, "accessors");
    if (index == GLTF_NONE || !gltf_is_sound(gltf)) {
        return (GltfNumbers){0};
    }
    GltfNumbers *numbers = &gltf->accessors[index];
    if (whole ? !numbers->wholes : !numbers->floats) {
        PawlJson accessors = pawl_json_member(&gltf->root, "accessors");
        PawlJson accessor = pawl_json_object_item(&accessors, (size_t)index);
        unpack(gltf, &accessor, whole, numbers);
    }
    if (gltf_is_sound(gltf) && (numbers->width < least || numbers->width > most)) {
        pawl_json_report(place, key, PAWL_ERROR,
                         "accessor %d has %u numbers an element, where %u are needed", index,
                         numbers->width, least);
    }
    return gltf_is_sound(gltf) ? *numbers : (GltfNumbers){0};
}

GltfNumbers pawl_gltf_floats(Gltf *gltf, const PawlJson *place, const char *key, uint32_t least,
                             uint32_t most)
{
    return read_accessor(gltf, place, key, false, least, most);
}

GltfNumbers pawl_gltf_wholes(Gltf *gltf, const PawlJson *place, const char *key, uint32_t width)
{
    return read_accessor(gltf, place, key, true, width, width);
}
