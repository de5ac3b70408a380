/* What the game's language files hold besides phrases: the stages' names and the help. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <pawl/render/language.h>

enum { LANGUAGE_COUNT = 2 };
/* "" for the system's language, then the code of each of the game's, then NULL. */
extern const char *const language_choices[LANGUAGE_COUNT + 2];

/* `index` is from 0 to LANGUAGE_COUNT - 1. */
const char *language_code(int index);
/* The index of the language that a choice gives. */
int language_of_choice(int choice);

PawlLanguage *language_load(const char *path, PawlIssues *issues);
/* Stage files give their names in English. */
const char *stage_name(const PawlLanguage *language, const char *english);

#endif
