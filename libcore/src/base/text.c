#include <pawl/core/text.h>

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

static bool same_letter(char a, char b)
{
    return a == b || ((a | 0x20) == (b | 0x20) && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Whether `slips` insertions, deletions, changes or swaps of neighbours can make the names
 * equal. */
static bool within(const char *a, const char *b, unsigned slips)
{
    while (*a && same_letter(*a, *b)) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) <= slips;
    }
    if (slips-- == 0) {
        return false;
    }
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return within(a + 1, b, slips) || within(a, b + 1, slips) || within(a + 1, b + 1, slips) ||
           (swapped && within(a + 2, b + 2, slips));
}

void pawl_near_miss_offer(PawlNearMiss *miss, const char *known)
{
    size_t length = strnlen(known, LONGEST_NAME + 1);
    if (length > LONGEST_NAME) {
        return;
    }
    /* One slip turns any very short name into any other. */
    unsigned allowed = (length >= 3) + (length >= 8);
    for (unsigned slips = 0; slips <= allowed && (!miss->best || slips < miss->distance); slips++) {
        if (within(miss->typed, known, slips)) {
            miss->best = known;
            miss->distance = slips;
            pawl_format(miss->hint, sizeof miss->hint, "; did you mean \"%s\"?", known);
        }
    }
}
