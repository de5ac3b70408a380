#include <pawl/render/layout.h>

#include <pawl/core/json.h>
#include <pawl/core/text.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FARTHEST 100000.0f

static const PawlLayoutDesc no_desc;

typedef struct Reader {
    const PawlLayoutDesc *desc;
    PawlArena *arena;
} Reader;

static float read_number(const PawlJson *place, const char *key, float low, float fallback)
{
    float number = pawl_json_float(place, key, fallback);
    if (number != fallback && (number < low || number > FARTHEST)) {
        pawl_json_report(place, key, PAWL_ERROR, "must be from %g to %g", low, FARTHEST);
        return fallback;
    }
    return number;
}

static float require_number(const PawlJson *place, const char *key, float low)
{
    pawl_json_require(place, key);
    return read_number(place, key, low, 1);
}

static const char *read_text(const Reader *reader, const PawlJson *place, const char *key)
{
    return pawl_arena_copy_string(reader->arena, pawl_json_string(place, key, NULL));
}

static const char *require_text(const Reader *reader, const PawlJson *place, const char *key)
{
    pawl_json_require(place, key);
    const char *text = read_text(reader, place, key);
    return text ? text : "";
}

static PawlColor read_color(const PawlJson *place, const char *key)
{
    const char *text = pawl_json_string(place, key, "#ffffff");
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1]) {
        pawl_json_report(place, key, PAWL_ERROR, "must be written #rrggbb or #rrggbbaa");
        return pawl_rgb(0xffffff);
    }
    uint32_t bits = strtoul(text + 1, NULL, 16);
    return digits == 6 ? pawl_rgb(bits) : pawl_rgba(bits >> 8, (bits & 255) / 255.0f);
}

static PawlRect read_box(const PawlJson *place)
{
    pawl_json_require(place, "position");
    pawl_json_require(place, "size");
    PawlJson position = pawl_json_object(place, "position");
    PawlJson size = pawl_json_object(place, "size");
    pawl_json_warn_of_unknown_keys(&position, PAWL_NAMES("x", "y"));
    pawl_json_warn_of_unknown_keys(&size, PAWL_NAMES("w", "h"));
    float x = require_number(&position, "x", -FARTHEST);
    float y = require_number(&position, "y", -FARTHEST);
    float w = require_number(&size, "w", 1);
    return pawl_rect_around(pawl_vec2(x, y), w, require_number(&size, "h", 1));
}

static PawlTextStyle read_style(const PawlJson *place)
{
    static const char *const aligns[] = {"left", "centre", "right", NULL};
    bool outlined = pawl_json_has(place, "outlineColor");
    PawlTextStyle style = {.outline = outlined ? 0.09f : 0, .drop = outlined ? 0.05f : 0};
    style.size = read_number(place, "textSize", 1, 48);
    style.color = read_color(place, "textColor");
    style.outline_color = read_color(place, "outlineColor");
    style.align = pawl_json_choice(place, "align", aligns, PAWL_ALIGN_CENTRE);
    return style;
}

static void read_motion(PawlElement *element, const PawlJson *place)
{
    static const char *const types[] = {"none",  "swing", "sway",  "bob",
                                        "pulse", "spin",  "drift", NULL};
    PawlJson motion = pawl_json_object(place, "motion");
    pawl_json_warn_of_unknown_keys(&motion, PAWL_NAMES("type", "seconds", "amount"));
    pawl_json_require(&motion, "type");
    element->motion = pawl_json_choice(&motion, "type", types, PAWL_MOTION_NONE);
    element->period = read_number(&motion, "seconds", 0.1f, 3);
    element->amount = read_number(&motion, "amount", -FARTHEST, 2);
}

/* Returns the key of the type's number, or NULL. */
static const char *read_kind(const Reader *reader, PawlElement *element, const PawlJson *place)
{
    static const char *const kinds[] = {"image", "button", "container", "label"};
    PawlNearMiss miss = {.typed = element->type};
    for (size_t i = 0; i < PAWL_COUNT(kinds); i++) {
        pawl_near_miss_offer(&miss, kinds[i]);
        if (strcmp(element->type, kinds[i]) == 0) {
            element->kind = (PawlElementKind)i;
            pawl_json_require(place, i == PAWL_ELEMENT_LABEL ? "text" : "file");
            return NULL;
        }
    }
    for (size_t i = 0; i < reader->desc->type_count; i++) {
        const PawlElementType *type = &reader->desc->types[i];
        pawl_near_miss_offer(&miss, type->name);
        if (strcmp(element->type, type->name) != 0) {
            continue;
        }
        element->kind = PAWL_ELEMENT_CUSTOM;
        if (type->number_key &&
            (!type->number_required || pawl_json_require(place, type->number_key))) {
            element->number = pawl_json_int(place, type->number_key, type->low, type->high, -1);
        }
        return type->number_key;
    }
    if (pawl_json_has(place, "type")) {
        pawl_json_report(place, "type", PAWL_WARNING, "the unknown type \"%s\" draws nothing%s",
                         element->type, miss.hint);
    }
    return NULL;
}

static void warn_of_unused(const PawlJson *place, const char *const *keys, const char *why)
{
    for (; *keys; keys++) {
        if (pawl_json_has(place, *keys)) {
            pawl_json_report(place, *keys, PAWL_WARNING, "%s has no effect %s", *keys, why);
        }
    }
}

/* A game may give an element its picture or text later, so only what can never count is named. */
static void check_unused(const PawlElement *element, const PawlJson *place)
{
    if (element->slice > 0) {
        warn_of_unused(place, (const char *const[]){"mirrored", NULL}, "on a sliced picture");
    }
    const char *anchor = json_string_value(pawl_json_member(place, "anchor").value);
    if (!anchor || (strcmp(anchor, "center") != 0 && strcmp(anchor, "centre") != 0)) {
        warn_of_unused(place, (const char *const[]){"anchor", NULL},
                       "here: a position is a centre");
    }
    PawlJson motion = pawl_json_member(place, "motion");
    if (element->motion == PAWL_MOTION_SPIN || element->motion == PAWL_MOTION_DRIFT) {
        warn_of_unused(&motion, (const char *const[]){"amount", NULL}, "on a spin or a drift");
    }
}

static PawlElement read_element(const Reader *reader, const PawlJson *place)
{
    PawlElement element = {.kind = PAWL_ELEMENT_UNKNOWN, .number = -1};
    element.type = require_text(reader, place, "type");
    element.id = require_text(reader, place, "id");
    const char *number_key = read_kind(reader, &element, place);
    pawl_json_warn_of_unknown_keys(place, PAWL_NAMES("type", "id", "position", "size", "file",
                                                     "icon", "text", "slice", "mirrored", "tint",
                                                     "textSize", "textColor", "outlineColor",
                                                     "align", "motion", "anchor", number_key));
    element.box = read_box(place);
    element.file = read_text(reader, place, "file");
    element.icon = read_text(reader, place, "icon");
    element.text = read_text(reader, place, "text");
    element.slice = read_number(place, "slice", 0, 0);
    element.mirrored = pawl_json_bool(place, "mirrored", false);
    element.tint = read_color(place, "tint");
    element.style = read_style(place);
    read_motion(&element, place);
    check_unused(&element, place);
    return element;
}

/* `layout` holds the elements before this one. */
static void check_button(const Reader *reader, const PawlLayout *layout, const char *id,
                         const PawlJson *place)
{
    if (id[0] && pawl_layout_find(layout, id)) {
        pawl_json_report(place, "id", PAWL_ERROR, "an earlier element is also called \"%s\"", id);
    }
    PawlNearMiss miss = {.typed = id};
    for (const char *const *known = reader->desc->buttons; known && *known; known++) {
        if (strcmp(*known, id) == 0) {
            return;
        }
        pawl_near_miss_offer(&miss, *known);
    }
    if (reader->desc->buttons && id[0]) {
        pawl_json_report(place, "id", PAWL_ERROR, "this screen has no action called \"%s\"%s", id,
                         miss.hint);
    }
}

static void read_elements(const Reader *reader, PawlLayout *layout, const PawlJson *root)
{
    pawl_json_require(root, "elements");
    PawlJson list = pawl_json_array(root, "elements");
    size_t count = pawl_json_count(&list);
    if (count > PAWL_LAYOUT_MAX_ELEMENTS) {
        pawl_json_report(&list, NULL, PAWL_ERROR, "%zu elements are over the limit of %d", count,
                         PAWL_LAYOUT_MAX_ELEMENTS);
        return;
    }
    PawlElement *elements = pawl_arena_alloc(reader->arena, count, sizeof *elements);
    layout->elements = elements;
    for (size_t i = 0; elements && i < count; i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        elements[i] = read_element(reader, &place);
        if (elements[i].kind == PAWL_ELEMENT_BUTTON) {
            check_button(reader, layout, elements[i].id, &place);
        }
        layout->count++;
    }
}

static void read_layout(const Reader *reader, PawlLayout *layout, const PawlJson *root)
{
    const char *region_key = reader->desc->region;
    if (!pawl_json_check_version(root, "schemaVersion", "layout", PAWL_LAYOUT_VERSION) ||
        !pawl_json_check_version(root, "version", "layout", PAWL_LAYOUT_VERSION)) {
        return;
    }
    pawl_json_warn_of_unknown_keys(root, PAWL_NAMES("schemaVersion", "version", "screen",
                                                    "designWidth", "designHeight", "background",
                                                    "elements", region_key));
    layout->screen = require_text(reader, root, "screen");
    layout->background = read_text(reader, root, "background");
    layout->size.x = require_number(root, "designWidth", 1);
    layout->size.y = require_number(root, "designHeight", 1);
    if (region_key && pawl_json_require(root, region_key)) {
        PawlJson region = pawl_json_object(root, region_key);
        pawl_json_warn_of_unknown_keys(&region, PAWL_NAMES("x", "y", "w", "h"));
        layout->region.x = require_number(&region, "x", -FARTHEST);
        layout->region.y = require_number(&region, "y", -FARTHEST);
        layout->region.w = require_number(&region, "w", 1);
        layout->region.h = require_number(&region, "h", 1);
    }
    read_elements(reader, layout, root);
}

/* Frees the document. */
static PawlLayout *build(PawlJson *root, const PawlLayoutDesc *desc)
{
    desc = desc ? desc : &no_desc;
    PawlIssues *issues = root->issues;
    size_t earlier_errors = issues->errors;
    PawlLayout *layout = pawl_alloc(desc->allocator, 1, sizeof *layout);
    if (layout) {
        layout->arena.allocator = desc->allocator;
        read_layout(&(Reader){desc, &layout->arena}, layout, root);
    }
    pawl_json_free(root);
    if (!layout || layout->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (issues->errors > earlier_errors) {
        pawl_layout_destroy(layout);
        return NULL;
    }
    return layout;
}

PawlLayout *pawl_layout_parse(const char *json, size_t size, const PawlLayoutDesc *desc,
                              PawlIssues *issues)
{
    PawlJson root;
    return pawl_json_parse(&root, json, size, issues) ? build(&root, desc) : NULL;
}

PawlLayout *pawl_layout_load(const char *path, const PawlLayoutDesc *desc, PawlIssues *issues)
{
    PawlJson root;
    return pawl_json_load(&root, path, issues) ? build(&root, desc) : NULL;
}

void pawl_layout_destroy(PawlLayout *layout)
{
    if (layout) {
        const PawlAllocator *allocator = layout->arena.allocator;
        pawl_arena_free(&layout->arena);
        pawl_free(allocator, layout);
    }
}

const PawlElement *pawl_layout_find(const PawlLayout *layout, const char *id)
{
    for (size_t i = 0; i < layout->count; i++) {
        if (strcmp(layout->elements[i].id, id) == 0) {
            return &layout->elements[i];
        }
    }
    return NULL;
}
