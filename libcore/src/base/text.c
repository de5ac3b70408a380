#include <pawl/core/text.h>

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

void pawl_format_v(char *text, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(text, size, format, arguments) < (int)size || size < 2) {
        return;
    }
    size_t last = size - 2;
    while (last > 0 && ((unsigned char)text[last] & 0xC0) == 0x80) {
        last--;
    }
    unsigned char lead = (unsigned char)text[last];
    size_t length = 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (last + length >= size) {
        text[last] = '\0';
    }
}

void pawl_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(text, size, format, arguments);
    va_end(arguments);
}

void pawl_format_append(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(text + used, size - used, format, arguments);
    va_end(arguments);
}

bool pawl_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool pawl_ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* jansson looks before it allocates, so the answer does not depend on memory. */
bool pawl_is_utf8(const char *text)
{
    json_error_t error = {0};
    json_t *string = json_pack_ex(&error, 0, "s", text);
    json_decref(string);
    return string || json_error_code(&error) != json_error_invalid_utf8;
}

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Whether `edits` insertions, deletions, changes or swaps of neighbours can make the names
 * equal. */
static bool within_edits(const char *a, const char *b, unsigned edits)
{
    while (*a && same_letter(*a, *b)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= edits;
    }
    if (edits-- == 0) {
        return false;
    }
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return within_edits(a + 1, b, edits) || within_edits(a, b + 1, edits) ||
           within_edits(a + 1, b + 1, edits) || (swapped && within_edits(a + 2, b + 2, edits));
}

void pawl_near_miss_offer(PawlNearMiss *miss, const char *known)
{
    size_t length = strnlen(known, LONGEST_NAME + 1);
    if (length > LONGEST_NAME) {
        return;
    }
    /* Very short names are all one edit apart, so they are allowed none. */
    unsigned allowed = (length >= 3) + (length >= 8);
    for (unsigned edits = 0; edits <= allowed && (!miss->best || edits < miss->distance); edits++) {
        if (within_edits(miss->typed, known, edits)) {
            miss->best = known;
            miss->distance = edits;
            pawl_format(miss->hint, sizeof miss->hint, "; did you mean \"%s\"?", known);
        }
    }
}
