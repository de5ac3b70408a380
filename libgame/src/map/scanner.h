/* The tokens of a .map file. Which one is wanted depends on the place: a texture's name may start
 * with a brace. */
#ifndef PAWL_MAP_SCANNER_H
#define PAWL_MAP_SCANNER_H

#include <pawl/core/buffer.h>
#include <pawl/core/issues.h>

enum { END_OF_MAP = -1 };

typedef struct MapScanner {
    const char *at, *end;
    uint32_t line;
    PawlBuffer token; /* the last string or name, as UTF-8 */
    PawlIssues *issues;
} MapScanner;

MapScanner pawl_map_scanner(const char *text, size_t size, PawlIssues *issues);
/* Skips white space and comments, and gives the next byte without taking it. */
int pawl_scan_peek(MapScanner *scanner);
bool pawl_scan_accept(MapScanner *scanner, char mark);
/* Reports that `wanted` is not what comes next, and returns false. */
bool pawl_scan_fail(MapScanner *scanner, const char *wanted);

/* These report a fault, and then return false. */
bool pawl_scan_number(MapScanner *scanner, double *number);
bool pawl_scan_string(MapScanner *scanner, const char *wanted);
/* A quoted string, or all up to white space. */
bool pawl_scan_name(MapScanner *scanner, const char *wanted);

#endif
