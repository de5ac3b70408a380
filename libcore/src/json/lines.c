/* jansson keeps no positions, so the text is skimmed again once a fault needs its line. An array or
 * object is split into its children when a path first enters it, and never twice: a clean document
 * costs nothing, and any number of faults cost one pass for each level of depth. */
#include "lines.h"

#include <pawl/core/array.h>
#include <pawl/core/hash.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct Cursor {
    uint32_t offset, line;
} Cursor;

typedef struct Node {
    uint64_t key_hash;    /* an object's children are sorted by it */
    uint32_t line;        /* of its key, if it has one */
    Cursor value;         /* where its value starts */
    uint32_t first_child; /* 0 until it is split */
    uint32_t child_count;
} Node;

struct PawlJsonLines {
    const PawlAllocator *allocator;
    PAWL_ARRAY(Node) nodes; /* the root is first */
    bool failed;            /* memory ran out */
    char text[];
};

PawlJsonLines *pawl_json_lines_create(const char *text, size_t size, const PawlAllocator *allocator)
{
    PawlJsonLines *lines = pawl_alloc(allocator, 1, sizeof *lines + size + 1);
    if (lines) {
        lines->allocator = allocator;
        memcpy(lines->text, text, size);
    }
    return lines;
}

void pawl_json_lines_destroy(PawlJsonLines *lines)
{
    if (lines) {
        pawl_array_free(lines->allocator, &lines->nodes);
        pawl_free(lines->allocator, lines);
    }
}

/* Passes white space, colons, commas and a byte-order mark. */
static void skip_separators(const char *text, Cursor *at)
{
    for (; text[at->offset] && strchr(" \t\r\n:,\xEF\xBB\xBF", text[at->offset]); at->offset++) {
        at->line += text[at->offset] == '\n';
    }
}

/* From an opening quote to just after the closing one. */
static const char *string_end(const char *at)
{
    for (at++; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        }
    }
    return at + (*at == '"');
}

/* Stops at the comma or bracket that follows the value. */
static Cursor value_end(const char *text, Cursor at)
{
    static const bool matters[256] = {[0] = true,   ['"'] = true, ['\n'] = true, [','] = true,
                                      ['['] = true, [']'] = true, ['{'] = true,  ['}'] = true};
    const char *mark = text + at.offset;
    for (uint32_t depth = 0;; mark++) {
        while (!matters[(unsigned char)*mark]) {
            mark++;
        }
        if (*mark == '"') {
            mark = string_end(mark) - 1;
        } else if (*mark == '\n') {
            at.line++;
        } else if (*mark == '[' || *mark == '{') {
            depth++;
        } else if (!*mark || depth == 0) {
            return (Cursor){.offset = (uint32_t)(mark - text), .line = at.line};
        } else {
            depth -= *mark != ',';
        }
    }
}

/* `key` is as in the file, with its quotes. */
static uint64_t hash_key(const char *key, size_t size)
{
    json_t *decoded = memchr(key, '\\', size) ? json_loadb(key, size, JSON_DECODE_ANY, NULL) : NULL;
    uint64_t hash = decoded ? pawl_hash(json_string_value(decoded), json_string_length(decoded), 0)
                            : pawl_hash(key + 1, size > 2 ? size - 2 : 0, 0);
    json_decref(decoded);
    return hash;
}

static int by_key_hash(const void *a, const void *b)
{
    uint64_t first = ((const Node *)a)->key_hash;
    uint64_t second = ((const Node *)b)->key_hash;
    return (first > second) - (first < second);
}

static bool push(PawlJsonLines *lines, Node node)
{
    if (!pawl_array_reserve(lines->allocator, &lines->nodes, 1)) {
        lines->failed = true;
        return false;
    }
    lines->nodes.items[lines->nodes.count++] = node;
    return true;
}

static void split(PawlJsonLines *lines, size_t parent)
{
    const char *text = lines->text;
    Cursor at = lines->nodes.items[parent].value;
    bool object = text[at.offset++] == '{';
    size_t first = lines->nodes.count;
    for (skip_separators(text, &at); !strchr("]}", text[at.offset]); skip_separators(text, &at)) {
        Node child = {.line = at.line};
        if (object) {
            uint32_t end = (uint32_t)(string_end(text + at.offset) - text);
            child.key_hash = hash_key(text + at.offset, end - at.offset);
            at.offset = end;
            skip_separators(text, &at);
        }
        child.value = at;
        if (!push(lines, child)) {
            break;
        }
        at = value_end(text, at);
    }
    if (object) {
        qsort(lines->nodes.items + first, lines->nodes.count - first, sizeof(Node), by_key_hash);
    }
    lines->nodes.items[parent].first_child = (uint32_t)first;
    lines->nodes.items[parent].child_count = (uint32_t)(lines->nodes.count - first);
}

/* A key may itself hold dots and brackets, so the longest one that fits is taken. */
static const Node *find_member(const Node *members, size_t count, const char **path)
{
    const char *key = *path + 1;
    for (size_t length = strlen(key) + 1; length-- > 0;) {
        if (strchr(".[", key[length])) {
            const Node wanted = {.key_hash = pawl_hash(key, length, 0)};
            const Node *member = bsearch(&wanted, members, count, sizeof wanted, by_key_hash);
            if (member) {
                *path = key + length;
                return member;
            }
        }
    }
    return NULL;
}

static const Node *find_item(const Node *items, size_t count, const char **path)
{
    char *end = NULL;
    unsigned long index = strtoul(*path + 1, &end, 10);
    *path = end + (*end == ']');
    return *end == ']' && index < count ? &items[index] : NULL;
}

/* Takes one step along the path. NULL if there is none, or it leads nowhere. */
static const Node *find_child(PawlJsonLines *lines, size_t parent, const char **path)
{
    char bracket = lines->text[lines->nodes.items[parent].value.offset];
    if (!(bracket == '{' && **path == '.') && !(bracket == '[' && **path == '[')) {
        return NULL;
    }
    if (!lines->nodes.items[parent].first_child) {
        split(lines, parent);
    }
    const Node *node = &lines->nodes.items[parent];
    return (bracket == '{' ? find_member : find_item)(lines->nodes.items + node->first_child,
                                                      node->child_count, path);
}

bool pawl_json_lines_locate(PawlJsonLines *lines, PawlError *error)
{
    if (error->line || error->path[0] != '$') {
        return true;
    }
    if (lines->nodes.count == 0) {
        Cursor start = {.line = 1};
        skip_separators(lines->text, &start);
        if (!push(lines, (Node){.line = start.line, .value = start})) {
            return false;
        }
    }
    const char *path = error->path + 1;
    size_t node = 0;
    for (const Node *child; (child = find_child(lines, node, &path));) {
        node = (size_t)(child - lines->nodes.items);
    }
    error->line = lines->failed ? 0 : lines->nodes.items[node].line;
    return !lines->failed;
}

void pawl_json_locate_issues(PawlIssues *issues, size_t first, const char *text, size_t size)
{
    PAWL_STANDARD_FLOATS;
    if (first >= issues->count) {
        return;
    }
    PawlJsonLines *lines = pawl_json_lines_create(text, size, issues->allocator);
    bool located = lines != NULL;
    bool had_error = false;
    for (size_t i = 0; located && i < issues->count; i++) {
        bool error = issues->items[i].severity == PAWL_ERROR;
        if (i >= first) {
            located = pawl_json_lines_locate(lines, &issues->items[i].detail) &&
                      (!error || had_error || pawl_json_lines_locate(lines, &issues->first_error));
        }
        had_error |= error;
    }
    pawl_json_lines_destroy(lines);
    if (!located) {
        pawl_issues_add_out_of_memory(issues);
    }
}
