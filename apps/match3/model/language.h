/* The game's words in one language, from assets/languages/CODE.json. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <pawl/core/json.h>

enum { LANGUAGE_COUNT = 2 };
extern const char *const language_codes[LANGUAGE_COUNT + 1]; /* ends with NULL */

typedef struct Language {
    PawlJson root;
    PawlIssues issues;
} Language;

typedef struct Phrase {
    char text[256];
} Phrase;

/* Faults go to `issues`, which stay until it is freed. It must not move. */
bool language_load(Language *language, const char *path);
void language_free(Language *language);

/* A key that the language lacks is its own phrase. */
const char *phrase(const Language *language, const char *key);
/* With the number in place of "{n}". */
Phrase phrase_with(const Language *language, const char *key, long number);
/* Stage files give their names in English. */
const char *stage_name(const Language *language, const char *english);

/* The index of `code` if the game has it; otherwise of the system's language, or of English. */
int language_choose(const char *code);

#endif
