/* The grammar of .map files: Standard, Valve 220 and Quake 2, told apart face by face. */
#include "document.h"
#include "map.h"
#include "scanner.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>
#include <pawl/game/level.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

typedef struct MapParser {
    MapDocument *map;
    MapScanner scanner;
    PawlIssues *issues;
    const PawlAllocator *allocator;
    json_t *texture_indices; /* by name */
} MapParser;

static bool out_of_memory(MapParser *parser)
{
    pawl_issues_add_out_of_memory(parser->issues);
    return false;
}

static bool is_below(MapParser *parser, size_t count, size_t limit, const char *what)
{
    if (count >= limit) {
        pawl_map_report(parser->issues, PAWL_ERROR, parser->scanner.line,
                        "there are too many %s; the limit is %zu", what, limit);
    }
    return count < limit;
}

static bool parse_numbers(MapScanner *scanner, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (!pawl_scan_number(scanner, &numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool expect(MapScanner *scanner, char mark)
{
    return pawl_scan_accept(scanner, mark) || pawl_scan_fail(scanner, (char[]){mark, 0});
}

static bool parse_bracketed(MapScanner *scanner, const char *brackets, double *numbers, int count)
{
    return expect(scanner, brackets[0]) && parse_numbers(scanner, numbers, count) &&
           expect(scanner, brackets[1]);
}

/* The three points run clockwise, seen from outside. */
static bool parse_plane(MapScanner *scanner, PawlHalfSpace *plane)
{
    double a[3], c[3], *b = plane->point;
    if (!parse_bracketed(scanner, "()", a, 3) || !parse_bracketed(scanner, "()", b, 3) ||
        !parse_bracketed(scanner, "()", c, 3)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3, k = (axis + 2) % 3;
        plane->normal[axis] = (a[i] - b[i]) * (c[k] - b[k]) - (a[k] - b[k]) * (c[i] - b[i]);
    }
    return true;
}

static bool parse_texture(MapParser *parser, uint32_t *texture)
{
    MapDocument *map = parser->map;
    if (!pawl_scan_name(&parser->scanner, "a texture's name") ||
        !is_below(parser, parser->scanner.token.size, MAX_TEXTURE_NAME + 1,
                  "bytes in a texture's name")) {
        return false;
    }
    char *name = parser->scanner.token.data;
    for (char *at = name; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | ' ' : *at == '\\' ? '/' : *at);
    }
    json_t *known = json_object_get(parser->texture_indices, name);
    *texture = (uint32_t)(known ? (size_t)json_integer_value(known) : map->textures.count);
    if (known || !is_below(parser, map->textures.count, MAX_MAP_TEXTURES, "textures")) {
        return known;
    }
    const char *kept = pawl_arena_copy_string(&map->arena, name);
    return (kept && pawl_array_push(parser->allocator, &map->textures, kept) &&
            json_object_set_new(parser->texture_indices, name, json_integer(*texture)) == 0) ||
           out_of_memory(parser);
}

void pawl_map_sine_cosine(double degrees, double *sine, double *cosine)
{
    static const double of_quarters[] = {0, 1, 0, -1, 0};
    double within_turn = fmod(fmod(degrees, 360) + 360, 360);
    int quarters = (int)(within_turn / 90);
    bool square = within_turn == 90.0 * quarters;
    float radians = (float)(within_turn > 180 ? within_turn - 360 : within_turn) * (PAWL_PI / 180);
    *sine = square ? of_quarters[quarters] : pawl_sin(radians);
    *cosine = square ? of_quarters[quarters + 1] : pawl_cos(radians);
}

/* The Standard format projects along the axis nearest to the normal; z wins a tie, and then x. */
static void project_along_axis(MapFace *face, double degrees)
{
    const double *normal = face->plane.normal;
    double x = fabs(normal[0]), y = fabs(normal[1]), z = fabs(normal[2]), sine, cosine;
    bool level = z >= x && z >= y;
    int across = level || y > x ? 0 : 1, up = level ? 1 : 2;
    pawl_map_sine_cosine(degrees, &sine, &cosine);
    face->u[across] = cosine;
    face->u[up] = sine;
    face->v[across] = sine;
    face->v[up] = -cosine;
}

static bool parse_projection(MapScanner *scanner, MapFace *face)
{
    bool valve = pawl_scan_peek(scanner) == '[';
    double rotation, scale[2];
    bool placed =
        valve ? parse_bracketed(scanner, "[]", face->u, 4) &&
                    parse_bracketed(scanner, "[]", face->v, 4)
              : pawl_scan_number(scanner, &face->u[3]) && pawl_scan_number(scanner, &face->v[3]);
    if (!placed || !pawl_scan_number(scanner, &rotation) || !parse_numbers(scanner, scale, 2)) {
        return false;
    }
    if (!valve) {
        project_along_axis(face, rotation);
    }
    for (int axis = 0; axis < 3; axis++) {
        face->u[axis] /= fabs(scale[0]) > 1e-9 ? scale[0] : 1;
        face->v[axis] /= fabs(scale[1]) > 1e-9 ? scale[1] : 1;
    }
    return true;
}

/* Quake 2 may add contents, flags and a value. */
static bool parse_surface(MapScanner *scanner, MapFace *face)
{
    int next = pawl_scan_peek(scanner);
    double numbers[3] = {0};
    if (((next >= '0' && next <= '9') || next == '-') && !parse_numbers(scanner, numbers, 3)) {
        return false;
    }
    face->contents = (uint32_t)(int64_t)numbers[0];
    face->flags = (uint32_t)(int64_t)numbers[1];
    return true;
}

static bool parse_face(MapParser *parser)
{
    MapScanner *scanner = &parser->scanner;
    MapFace face = {.line = scanner->line};
    return parse_plane(scanner, &face.plane) && parse_texture(parser, &face.texture) &&
           parse_projection(scanner, &face) && parse_surface(scanner, &face) &&
           (pawl_array_push(parser->allocator, &parser->map->faces, face) || out_of_memory(parser));
}

static bool refuse_brush_text(MapParser *parser)
{
    static const char *const blocks[][2] = {{"patchDef2", "patch"},
                                            {"patchDef3", "patch"},
                                            {"brushDef3", "brush"},
                                            {"brushDef", "brush"}};
    MapScanner *scanner = &parser->scanner;
    for (size_t i = 0; i < PAWL_COUNT(blocks); i++) {
        size_t length = strlen(blocks[i][0]);
        if ((size_t)(scanner->end - scanner->at) >= length &&
            memcmp(scanner->at, blocks[i][0], length) == 0) {
            pawl_map_report(parser->issues, PAWL_ERROR, scanner->line,
                            "%s is a Quake 3 %s, which Pawl does not read; use plain brushes, in "
                            "the Standard, Valve or Quake 2 format",
                            blocks[i][0], blocks[i][1]);
            return false;
        }
    }
    return pawl_scan_fail(scanner, "a face or the } that ends the brush");
}

static bool parse_brush(MapParser *parser)
{
    MapDocument *map = parser->map;
    MapBrush brush = {.first_face = (uint32_t)map->faces.count, .line = parser->scanner.line};
    if (!is_below(parser, map->brushes.count, PAWL_MAX_BRUSHES, "brushes")) {
        return false;
    }
    for (; pawl_scan_peek(&parser->scanner) == '('; brush.face_count++) {
        if (!is_below(parser, brush.face_count, PAWL_MAX_CONVEX_PLANES, "faces on one brush") ||
            !parse_face(parser)) {
            return false;
        }
    }
    if (!pawl_scan_accept(&parser->scanner, '}')) {
        return refuse_brush_text(parser);
    }
    return pawl_array_push(parser->allocator, &map->brushes, brush) || out_of_memory(parser);
}

static const char *parse_string(MapParser *parser, const char *wanted)
{
    if (!pawl_scan_string(&parser->scanner, wanted)) {
        return NULL;
    }
    const char *kept = pawl_arena_copy_string(&parser->map->arena, parser->scanner.token.data);
    return kept || out_of_memory(parser) ? kept : NULL;
}

static bool parse_pair(MapParser *parser, MapEntity *entity)
{
    MapDocument *map = parser->map;
    MapPair pair = {.line = parser->scanner.line};
    pair.key = parse_string(parser, "a key");
    if (pair.key && pawl_scan_peek(&parser->scanner) != END_OF_MAP &&
        parser->scanner.line != pair.line) {
        pawl_map_report(parser->issues, PAWL_ERROR, pair.line, "the key \"%s\" has no value",
                        pair.key);
        return false;
    }
    pair.value = pair.key ? parse_string(parser, "a value in quotes") : NULL;
    if (!pair.value || !is_below(parser, entity->pair_count, MAX_MAP_KEYS, "keys on one entity")) {
        return false;
    }
    MapPair *earlier = pawl_map_pair(map, entity, pair.key);
    if (!earlier) {
        entity->pair_count++;
        return pawl_array_push(parser->allocator, &map->pairs, pair) || out_of_memory(parser);
    }
    if (strcmp(earlier->value, pair.value) != 0) {
        pawl_map_report(parser->issues, PAWL_WARNING, pair.line,
                        "the key \"%s\" is also on line %u; this later value counts", pair.key,
                        earlier->line);
    }
    *earlier = pair;
    return true;
}

static bool parse_entity(MapParser *parser)
{
    MapDocument *map = parser->map;
    MapScanner *scanner = &parser->scanner;
    MapEntity entity = {.first_pair = (uint32_t)map->pairs.count,
                        .first_brush = (uint32_t)map->brushes.count,
                        .line = scanner->line};
    bool ok = is_below(parser, map->entities.count, MAX_MAP_ENTITIES, "entities");
    while (ok && !pawl_scan_accept(scanner, '}')) {
        if (pawl_scan_accept(scanner, '{')) {
            ok = parse_brush(parser);
            entity.brush_count++;
        } else if (pawl_scan_peek(scanner) == '"') {
            ok = parse_pair(parser, &entity);
        } else {
            ok = pawl_scan_fail(scanner, "a key in quotes, a brush or the } that ends the entity");
        }
    }
    return ok &&
           (pawl_array_push(parser->allocator, &map->entities, entity) || out_of_memory(parser));
}

bool pawl_map_parse(MapDocument *map, const char *text, size_t size, PawlIssues *issues)
{
    *map = (MapDocument){.arena.allocator = issues->allocator};
    if (size > PAWL_MAX_FILE_SIZE) {
        pawl_map_report(issues, PAWL_ERROR, 0, "the map has %zu bytes; the limit is %zu", size,
                        PAWL_MAX_FILE_SIZE);
        return false;
    }
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        pawl_map_report(issues, PAWL_ERROR, 1, "the file is UTF-16; save it as UTF-8");
        return false;
    }
    MapParser parser = {.map = map,
                        .scanner = pawl_map_scanner(text, size, issues),
                        .issues = issues,
                        .allocator = issues->allocator,
                        .texture_indices = json_object()};
    bool ok;
    do {
        ok = pawl_scan_accept(&parser.scanner, '{')
                 ? parse_entity(&parser)
                 : pawl_scan_fail(&parser.scanner, "the { that starts an entity");
    } while (ok && pawl_scan_peek(&parser.scanner) != END_OF_MAP);
    pawl_buffer_free(&parser.scanner.token);
    json_decref(parser.texture_indices);
    return ok;
}

void pawl_map_free(MapDocument *map)
{
    const PawlAllocator *allocator = map->arena.allocator;
    pawl_array_free(allocator, &map->entities);
    pawl_array_free(allocator, &map->pairs);
    pawl_array_free(allocator, &map->brushes);
    pawl_array_free(allocator, &map->faces);
    pawl_array_free(allocator, &map->textures);
    pawl_arena_free(&map->arena);
}

MapPair *pawl_map_pair(const MapDocument *map, const MapEntity *entity, const char *key)
{
    for (uint32_t i = 0; i < entity->pair_count; i++) {
        MapPair *pair = &map->pairs.items[entity->first_pair + i];
        if (pair->key[0] == key[0] && strcmp(pair->key, key) == 0) {
            return pair;
        }
    }
    return NULL;
}

bool pawl_path_is_map(const char *path)
{
    return pawl_path_has_extension(path, ".map");
}

/* Both spellings start with a brace and a string. In JSON a colon follows. */
bool pawl_text_is_map(const char *text, size_t size)
{
    MapScanner scanner = pawl_map_scanner(text, size, NULL);
    if (!pawl_scan_accept(&scanner, '{') || !pawl_scan_accept(&scanner, '"')) {
        return false;
    }
    while (scanner.at < scanner.end && *scanner.at != '"') {
        scanner.at += *scanner.at == '\\' && scanner.at + 1 < scanner.end ? 2 : 1;
    }
    if (!pawl_scan_accept(&scanner, '"') || pawl_scan_peek(&scanner) != '"') {
        return false;
    }
    /* It may still be JSON that lacks a colon. */
    static const char mark[] = "\"classname\"";
    for (size_t i = 0; i + strlen(mark) <= size; i++) {
        if (text[i] == '"' && memcmp(text + i, mark, strlen(mark)) == 0) {
            return true;
        }
    }
    return false;
}
