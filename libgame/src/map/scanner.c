#include "scanner.h"

#include "document.h"

#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

enum { QUOTED_BYTES = 24, DOS_END_OF_FILE = 0x1A };

/* No coordinate, offset or scale is near it, and products of a few such stay finite. */
static const double largest_number = 1e12;

static bool is_digit(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == DOS_END_OF_FILE;
}

static const char *scan_sign(const char *at, const char *end, bool *negative)
{
    *negative = at < end && *at == '-';
    return at + (*negative || (at < end && *at == '+'));
}

static const char *scan_exponent(const char *text, const char *end, int *power)
{
    bool negative = false;
    const char *at = text < end && (*text | ' ') == 'e' ? scan_sign(text + 1, end, &negative) : end;
    if (!is_digit(at, end)) {
        return text;
    }
    int exponent = 0;
    for (; is_digit(at, end); at++) {
        exponent = exponent < 10000 ? exponent * 10 + (*at - '0') : exponent;
    }
    *power += negative ? -exponent : exponent;
    return at;
}

/* strtod follows the locale, and C libraries differ in their last bit. This takes 18 digits and
 * scales them once, which is exact for up to 15 and within two units in the last place beyond. */
const char *pawl_map_scan_number(const char *text, const char *end, double *number)
{
    bool negative, in_fraction = false, any = false;
    const char *at = scan_sign(text, end, &negative);
    int64_t digits = 0;
    int power = 0;
    for (; is_digit(at, end) || (at < end && *at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
        } else if (digits < INT64_C(100000000000000000)) {
            digits = digits * 10 + (*at - '0');
            power -= in_fraction;
            any = true;
        } else {
            power += !in_fraction;
        }
    }
    *number = 0;
    if (!any) {
        return text;
    }
    at = scan_exponent(at, end, &power);
    double scale = 1;
    for (int i = 0; i < abs(power) && i < 280; i++) {
        scale *= 10;
    }
    double size = power < 0 ? (double)digits / scale : (double)digits * scale;
    *number = negative && digits ? -size : size;
    return at;
}

PawlIssue *pawl_map_report(PawlIssues *issues, PawlSeverity severity, uint32_t line,
                           const char *format, ...)
{
    PawlError detail = {.cause = PAWL_CAUSE_CONTENT, .line = line};
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(detail.message, sizeof detail.message, format, arguments);
    va_end(arguments);
    return pawl_issues_add_detail(issues, severity, &detail);
}

MapScanner pawl_map_scanner(const char *text, size_t size, PawlIssues *issues)
{
    bool marked = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    return (MapScanner){.at = text + (marked ? 3 : 0),
                        .end = text + size,
                        .line = 1,
                        .token.allocator = issues ? issues->allocator : NULL,
                        .issues = issues};
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Takes one byte. A line ends in LF, CRLF or CR. */
static void advance(MapScanner *scanner)
{
    char byte = *scanner->at++;
    bool before_feed = scanner->at < scanner->end && *scanner->at == '\n';
    scanner->line += byte == '\n' || (byte == '\r' && !before_feed);
}

int pawl_scan_peek(MapScanner *scanner)
{
    while (scanner->at < scanner->end) {
        if (is_space(*scanner->at)) {
            advance(scanner);
        } else if (scanner->at[0] == '/' && scanner->at + 1 < scanner->end &&
                   scanner->at[1] == '/') {
            while (scanner->at < scanner->end && !is_line_end(*scanner->at)) {
                scanner->at++;
            }
        } else {
            return (unsigned char)*scanner->at;
        }
    }
    return END_OF_MAP;
}

bool pawl_scan_accept(MapScanner *scanner, char mark)
{
    bool found = pawl_scan_peek(scanner) == mark;
    scanner->at += found;
    return found;
}

bool pawl_scan_fail(MapScanner *scanner, const char *wanted)
{
    int next = pawl_scan_peek(scanner);
    int length = 0;
    while (length < QUOTED_BYTES && scanner->at + length < scanner->end &&
           scanner->at[length] > ' ' && scanner->at[length] <= '~') {
        length++;
    }
    char found[QUOTED_BYTES + 8] = "the end of the file";
    if (length) {
        pawl_format(found, sizeof found, "%.*s", length, scanner->at);
    } else if (next != END_OF_MAP) {
        pawl_format(found, sizeof found, "the byte 0x%02X", (unsigned)next);
    }
    pawl_map_report(scanner->issues, PAWL_ERROR, scanner->line, "expected %s, but found %s", wanted,
                    found);
    return false;
}

bool pawl_scan_number(MapScanner *scanner, double *number)
{
    pawl_scan_peek(scanner);
    const char *after = pawl_map_scan_number(scanner->at, scanner->end, number);
    bool ends = after == scanner->end || is_space(*after) || (*after && strchr("()[]}/", *after));
    if (after == scanner->at || !ends) {
        return pawl_scan_fail(scanner, "a number");
    }
    if (fabs(*number) > largest_number) {
        return pawl_scan_fail(scanner, "a number of at most 1e12");
    }
    scanner->at = after;
    return true;
}

/* The length of the UTF-8 character at `at`, or 0 if the bytes there are none. */
static size_t character_length(const unsigned char *at, size_t left)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0x80) {
        return 1;
    }
    size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC0 || at[0] > 0xF4 || length > left) {
        return 0;
    }
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length
                                                                                         : 0;
}

/* Moves a character to the token. A byte that is not UTF-8 is read as Latin-1. */
static void take_character(MapScanner *scanner)
{
    const unsigned char *at = (const unsigned char *)scanner->at;
    size_t length = character_length(at, (size_t)(scanner->end - scanner->at));
    if (length) {
        pawl_buffer_append(&scanner->token, at, length);
    } else {
        pawl_buffer_append(&scanner->token, (unsigned char[]){0xC0 | *at >> 6, *at & 0xBF}, 2);
    }
    scanner->at += length ? length : 1;
}

static void start_token(MapScanner *scanner)
{
    scanner->token.size = 0;
    pawl_buffer_append(&scanner->token, "", 0);
}

static bool end_token(MapScanner *scanner)
{
    if (scanner->token.failed) {
        pawl_issues_add_out_of_memory(scanner->issues);
    }
    return !scanner->token.failed;
}

static bool line_has_quote(const char *at, const char *end)
{
    while (at < end && *at != '"' && !is_line_end(*at)) {
        at++;
    }
    return at < end && *at == '"';
}

/* What the backslash at `at` and the byte after it stand for, or 0 if it is only a backslash. A
 * path may end in one, so it escapes a quote only if another on the line can close the string. */
static char escaped(const char *at, const char *end, bool is_name)
{
    if (*at != '\\' || at + 1 == end) {
        return 0;
    }
    if (at[1] == '"') {
        return line_has_quote(at + 2, end) ? '"' : 0;
    }
    return (char)(is_name ? (at[1] == '\\' ? '\\' : 0) : (at[1] == 'n' ? '\n' : 0));
}

static bool scan_quoted(MapScanner *scanner, bool is_name)
{
    uint32_t first_line = scanner->line;
    start_token(scanner);
    for (scanner->at++; scanner->at < scanner->end && *scanner->at && *scanner->at != '"';) {
        char meant = escaped(scanner->at, scanner->end, is_name);
        if (meant) {
            pawl_buffer_append(&scanner->token, &meant, 1);
            scanner->at += 2;
        } else if (is_line_end(*scanner->at)) {
            uint32_t line = scanner->line;
            advance(scanner);
            pawl_buffer_append(&scanner->token, "\n", scanner->line - line);
        } else {
            take_character(scanner);
        }
    }
    /* After a missing quote, the next one opens a key, and so has text straight after it. */
    bool closed =
        scanner->at < scanner->end && *scanner->at++ == '"' &&
        (scanner->line == first_line || scanner->at == scanner->end || is_space(*scanner->at));
    if (!closed) {
        pawl_map_report(scanner->issues, PAWL_ERROR, first_line, "a quote is not closed");
    }
    return closed && end_token(scanner);
}

bool pawl_scan_string(MapScanner *scanner, const char *wanted)
{
    return pawl_scan_peek(scanner) == '"' ? scan_quoted(scanner, false)
                                          : pawl_scan_fail(scanner, wanted);
}

bool pawl_scan_name(MapScanner *scanner, const char *wanted)
{
    int next = pawl_scan_peek(scanner);
    if (next == '"') {
        return scan_quoted(scanner, true);
    }
    if (next <= ' ') {
        return pawl_scan_fail(scanner, wanted);
    }
    start_token(scanner);
    while (scanner->at < scanner->end && (unsigned char)*scanner->at > ' ') {
        take_character(scanner);
    }
    return end_token(scanner);
}
