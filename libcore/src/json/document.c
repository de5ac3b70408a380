/* Whole documents: parsing with a plain cause for each syntax error, hashing and writing. */
#include "layout.h"
#include "lines.h"

#include <pawl/core/file.h>
#include <pawl/core/hash.h>
#include <pawl/core/json.h>
#include <pawl/core/text.h>

#include <errno.h>
#include <jansson.h>
#include <string.h>

static bool starts_with(const char *text, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

/* The last character before `end` that is not white space, or 0. Moves `end` onto it. */
static char previous_character(const char *text, size_t *end)
{
    while (*end > 0) {
        char mark = text[--*end];
        if (mark != ' ' && mark != '\t' && mark != '\r' && mark != '\n') {
            return mark;
        }
    }
    return '\0';
}

/* The parser's own words, or plainer ones for the mistakes that people make. */
static const char *syntax_cause(const char *text, size_t size, const json_error_t *error)
{
    if (starts_with(text, size, "\xFF\xFE") || starts_with(text, size, "\xFE\xFF")) {
        return "the text is UTF-16; save it as UTF-8";
    }
    if (size > 0 && memchr(text, 0, size)) {
        return "the text holds zero bytes: it is damaged, not JSON, or not saved as UTF-8";
    }
    size_t end = (size_t)error->position < size ? (size_t)error->position : size;
    bool at_end = end == size && json_error_code(error) != json_error_end_of_input_expected;
    char last = previous_character(text, &end);
    const char *cut_short = "the text ends in the middle of the JSON; is it cut short?";
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        return "this is not valid UTF-8; save the text as UTF-8";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "a string holds the character \\u0000, which is not allowed";
    case json_error_premature_end_of_input:
        return last ? cut_short : "the text is empty";
    case json_error_invalid_syntax:
    case json_error_end_of_input_expected:
        if (last == '/' || last == '#') {
            return "JSON does not allow comments";
        }
        if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'")) {
            return "JSON has no NaN or Infinity; write a finite number";
        }
        if (last != '}' && last != ']') {
            return at_end ? cut_short : error->text;
        }
        if (previous_character(text, &end) == ',') {
            return "JSON does not allow a trailing comma before this bracket";
        }
        return error->text;
    default:
        return error->text;
    }
}

/* When an allocation fails, jansson says nothing, or rejects the well-formed string that it had no
 * room for. */
static bool ran_out_of_memory(const char *text, size_t size, const json_error_t *error)
{
    size_t end = (size_t)error->position;
    bool after_string = end > 0 && end <= size && text[end - 1] == '"';
    size_t length = strlen(error->text);
    return errno == ENOMEM || length == 0 || json_error_code(error) == json_error_out_of_memory ||
           (after_string && (starts_with(error->text, length, "invalid token") ||
                             starts_with(error->text, length, "string or '}' expected")));
}

typedef struct Feed {
    const char *text;
    size_t size, given;
    bool starved;
} Feed;

/* When jansson's buffer for a long string cannot grow, it reads on without it, and then crashes. So
 * the text is cut off once an allocation has failed and there is no room for that buffer. */
static size_t feed_parser(void *buffer, size_t room, void *user)
{
    Feed *feed = user;
    if (errno == ENOMEM && !feed->starved) {
        json_malloc_t allocate = NULL;
        json_free_t release = NULL;
        json_get_alloc_funcs(&allocate, &release);
        void *probe = allocate(2 * feed->given + 1);
        feed->starved = !probe;
        if (probe) {
            release(probe);
            errno = 0;
        }
    }
    size_t left = feed->starved ? 0 : feed->size - feed->given;
    size_t count = left < room ? left : room;
    if (count) {
        memcpy(buffer, feed->text + feed->given, count);
    }
    feed->given += count;
    return count;
}

/* `line` is 0 unless the text is that one line of a file. */
static json_t *parse(const char *text, size_t size, size_t limit, size_t line, PawlError *error)
{
    if (size > limit) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the text is over the limit of %zu MiB",
                  limit >> 20);
        return NULL;
    }
    if (starts_with(text, size, "\xEF\xBB\xBF")) {
        text += 3;
        size -= 3;
    }
    json_error_t syntax;
    Feed feed = {.text = text, .size = size};
    errno = 0;
    json_t *value =
        json_load_callback(feed_parser, &feed, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &syntax);
    if (feed.starved || (!value && ran_out_of_memory(text, size, &syntax))) {
        json_decref(value);
        pawl_fail_memory(error);
        return NULL;
    }
    if (!value && error) {
        line = line ? line : (size_t)syntax.line;
        char place[64];
        pawl_format(place, sizeof place, "line %zu, column %d", line,
                    syntax.column > 0 ? syntax.column : 1);
        pawl_fail(error, PAWL_CAUSE_CONTENT, place, "%s", syntax_cause(text, size, &syntax));
        error->line = (uint32_t)line;
    }
    return value;
}

json_t *pawl_json_parse_value(const char *text, size_t size, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    return parse(text, size, PAWL_MAX_FILE_SIZE, 0, error);
}

static bool parse_root(PawlJson *root, const char *text, size_t size, size_t limit, size_t line,
                       PawlIssues *issues)
{
    PawlError error;
    *root = (PawlJson){
        .value = parse(text, size, limit, line, &error), .index = line, .issues = issues};
    if (!root->value) {
        pawl_issues_add_error(issues, &error);
        return false;
    }
    root->lines = line ? NULL : pawl_json_lines_create(text, size, issues->allocator);
    if (!line && !root->lines) {
        pawl_issues_add_out_of_memory(issues);
    } else if (!json_is_object(root->value)) {
        pawl_json_report(root, NULL, PAWL_ERROR, "expected an object, in { }, at the top");
    } else {
        return true;
    }
    pawl_json_free(root);
    return false;
}

bool pawl_json_parse_line(PawlJson *root, const char *text, size_t size, size_t line,
                          PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    return parse_root(root, text, size, PAWL_MAX_FILE_SIZE, line, issues);
}

bool pawl_json_parse_up_to(PawlJson *root, const char *text, size_t size, size_t limit,
                           PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    return parse_root(root, text, size, limit, 0, issues);
}

bool pawl_json_check_version(const PawlJson *root, const char *key, const char *format, int newest)
{
    PAWL_STANDARD_FLOATS;
    double version = pawl_json_double(root, key, 1);
    if (version > newest) {
        pawl_json_report(root, key, PAWL_ERROR,
                         "the %s has format version %g, but this program reads up to version %d; "
                         "it needs a newer one",
                         format, version, newest);
    }
    return version <= newest;
}

bool pawl_json_parse(PawlJson *root, const char *text, size_t size, PawlIssues *issues)
{
    return pawl_json_parse_line(root, text, size, 0, issues);
}

bool pawl_json_load(PawlJson *root, const char *path, PawlIssues *issues)
{
    *root = (PawlJson){.issues = issues};
    PawlBuffer text = {.allocator = issues->allocator};
    PawlError error;
    if (pawl_file_read(path, &text, &error)) {
        pawl_json_parse(root, text.data, text.size, issues);
    } else {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return root->value != NULL;
}

void pawl_json_free(PawlJson *root)
{
    json_decref(root->value);
    pawl_json_lines_destroy(root->lines);
    root->value = NULL;
    root->lines = NULL;
}

bool pawl_json_each_line(const char *text, size_t size, PawlIssues *issues,
                         void (*read)(const PawlJson *line, void *user), void *user)
{
    size_t errors = issues->errors;
    size_t start = starts_with(text, size, "\xEF\xBB\xBF") ? 3 : 0;
    for (size_t line = 1; start < size; line++) {
        const char *newline = memchr(text + start, '\n', size - start);
        size_t length = newline ? (size_t)(newline - text) - start : size - start;
        size_t end = length;
        bool binary = memchr(text + start, 0, length) != NULL;
        PawlJson root;
        if ((binary || previous_character(text + start, &end)) &&
            pawl_json_parse_line(&root, text + start, length, line, issues)) {
            read(&root, user);
            pawl_json_free(&root);
        }
        /* In UTF-16 every line would give the same error, so only the first is reported. */
        start = binary ? size : start + length + 1;
    }
    return issues->errors == errors;
}

static uint64_t hash_value(json_t *value, uint64_t seed)
{
    if (json_is_number(value)) {
        double number = json_number_value(value) + 0.0; /* -0 becomes 0 */
        return pawl_hash(&number, sizeof number, seed);
    }
    uint64_t hash = pawl_hash(NULL, 0, seed + 1 + (value ? json_typeof(value) : JSON_NULL));
    if (json_is_string(value)) {
        return pawl_hash_string(json_string_value(value), hash);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        hash = hash_value(json_array_get(value, i), hash);
    }
    uint64_t members = 0;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        if (!json_is_null(member)) {
            members += hash_value(member, pawl_hash_string(json_object_iter_key(at), 0));
        }
    }
    return pawl_hash(&members, sizeof members, hash);
}

uint64_t pawl_json_hash(const PawlJson *place)
{
    PAWL_STANDARD_FLOATS;
    return hash_value(place->value, 0);
}
