/* Reading JSON so that every fault is reported with its path and line.
 *
 * A PawlJson is a place in a document, whether or not a value is there; null counts as absent.
 * It points to its parent, which must outlive it. Readers take a place and a key, or NULL for the
 * place itself. They return the fallback for an absent value, and for a wrong one, which they also
 * report. So read everything, then look at the issues once. */
#ifndef PAWL_CORE_JSON_H
#define PAWL_CORE_JSON_H

#include <pawl/core/buffer.h>
#include <pawl/core/issues.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

typedef struct PawlJson {
    struct json_t *value; /* jansson's; NULL if absent */
    const struct PawlJson *parent;
    const char *key; /* NULL for an array's item */
    size_t index;
    PawlIssues *issues;
    struct PawlJsonLines *lines; /* of a parsed root */
} PawlJson;

/* Parses a document whose top is an object. Accepts a UTF-8 byte-order mark; refuses duplicate
 * keys. On failure reports line, column and cause, and leaves nothing to free. `issues` is
 * required. */
bool pawl_json_parse(PawlJson *root, const char *text, size_t size, PawlIssues *issues);
/* The same, with another limit than PAWL_MAX_FILE_SIZE. */
bool pawl_json_parse_up_to(PawlJson *root, const char *text, size_t size, size_t limit,
                           PawlIssues *issues);
/* The same for one line of a JSON Lines file. `line` counts from 1, and every issue about it is
 * placed by it: "line 7: $.steps". */
bool pawl_json_parse_line(PawlJson *root, const char *text, size_t size, size_t line,
                          PawlIssues *issues);
bool pawl_json_load(PawlJson *root, const char *path, PawlIssues *issues);
void pawl_json_free(PawlJson *root);
/* Parses any JSON value, as strictly, into a new reference. NULL if the text is wrong or memory ran
 * out, which the error's cause tells apart. */
struct json_t *pawl_json_parse_value(const char *text, size_t size, PawlError *error);

/* Reports a version under `key` that is above `newest`, naming the `format`, such as "stage". Then
 * it returns false, and the rest of the document must not be read. An absent version is 1. */
bool pawl_json_check_version(const PawlJson *root, const char *key, const char *format, int newest);

/* Calls `read` for each line that is not blank. Returns false if any line had an error. */
bool pawl_json_each_line(const char *text, size_t size, PawlIssues *issues,
                         void (*read)(const PawlJson *line, void *user), void *user);

PawlJson pawl_json_member(const PawlJson *object, const char *key);
PawlJson pawl_json_item(const PawlJson *array, size_t index);
/* Items of an array or members of an object; otherwise 0. */
size_t pawl_json_count(const PawlJson *place);
/* Steps through an object in file order. Start with a zeroed `member`. */
bool pawl_json_next_member(const PawlJson *object, PawlJson *member);

bool pawl_json_has(const PawlJson *place, const char *key);
/* As pawl_json_has, and reports an absent value, unless the object it belongs in is absent too. */
bool pawl_json_require(const PawlJson *place, const char *key);

/* The place, made absent if its value has another type. */
PawlJson pawl_json_object(const PawlJson *place, const char *key);
PawlJson pawl_json_array(const PawlJson *place, const char *key);
/* The same for an array with more than `limit` items, which is reported. `key` is required. */
PawlJson pawl_json_array_up_to(const PawlJson *place, const char *key, size_t limit);
/* An item that must be an object: null is reported too. */
PawlJson pawl_json_object_item(const PawlJson *array, size_t index);

bool pawl_json_bool(const PawlJson *place, const char *key, bool fallback);
double pawl_json_double(const PawlJson *place, const char *key, double fallback);
/* Refuses a number that no float holds. */
float pawl_json_float(const PawlJson *place, const char *key, float fallback);
/* A whole number in [low, high]; 4.0 is 4. */
int64_t pawl_json_int(const PawlJson *place, const char *key, int64_t low, int64_t high,
                      int64_t fallback);
/* Valid until the document is freed. */
const char *pawl_json_string(const PawlJson *place, const char *key, const char *fallback);
/* The index of a string among `names`, which ends with NULL. */
int pawl_json_choice(const PawlJson *place, const char *key, const char *const *names,
                     int fallback);
/* Reads an array of at least `least` numbers, and up to `most` of them, warning of any more.
 * Returns how many, or 0. */
size_t pawl_json_floats(const PawlJson *place, const char *key, float *numbers, size_t least,
                        size_t most);
PawlVec3 pawl_json_vec3(const PawlJson *place, const char *key, PawlVec3 fallback);
/* "#c08040" gives 0xC08040. */
uint32_t pawl_json_rgb(const PawlJson *place, const char *key, uint32_t fallback);

/* A list of names that ends with NULL: PAWL_NAMES("x", "y"). */
#define PAWL_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Warns of each key that is neither among `known`, which ends with NULL, nor a comment. */
void pawl_json_warn_of_unknown_keys(const PawlJson *object, const char *const *known);
/* Whether the key is for people or other tools: notes, comment, description, author, metadata,
 * generatedBy, or any that starts with _, $ or //. */
bool pawl_json_key_is_comment(const char *key);
/* For an object that others read too: warns only of keys that are close to one of `known`. */
void pawl_json_warn_of_typos(const PawlJson *object, const char *const *known);
PawlIssue *pawl_json_report(const PawlJson *place, const char *key, PawlSeverity severity,
                            const char *format, ...) PAWL_PRINTF(4, 5);
/* Writes a path such as "$.entities[3].target". */
void pawl_json_path(const PawlJson *place, char *path, size_t size);
/* The line of the place or, if it is absent, of the nearest one around it. 0 if not from a text. */
uint32_t pawl_json_line(const PawlJson *place);
/* For checks made after the document is freed: gives the issues from `first` on the lines that
 * their paths lead to in `text`, which must have parsed. */
void pawl_json_locate_issues(PawlIssues *issues, size_t first, const char *text, size_t size);

/* Ignores white space, key order, null members and whether 4 is written 4.0. */
uint64_t pawl_json_hash(const PawlJson *place);
/* Appends indented JSON and a newline. Keeps key order and every number's value. Sets
 * `text->failed` if the text could not be parsed again. */
void pawl_json_write(const struct json_t *value, PawlBuffer *text);
/* The same, and says why it failed: for memory, a zero byte or invalid UTF-8 in a string, or a size
 * or depth past the limit. */
bool pawl_json_write_checked(const struct json_t *value, PawlBuffer *text, PawlError *error);
bool pawl_json_write_up_to(const struct json_t *value, size_t limit, PawlBuffer *text,
                           PawlError *error);

PAWL_END_DECLS

#endif
