/* What the game's language files hold besides phrases, and the words for a stage's own things. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <pawl/match3.h>
#include <pawl/render/language.h>

enum { LONGEST_LANGUAGE_CODE = 15 };

/* Within a campaign's folder, or the game's assets. */
PawlPath language_file(const char *code);
PawlLanguage *language_load(const char *path, PawlIssues *issues);
/* Makes the code its name in Settings, unless it has one. */
bool language_ensure_name(PawlLanguage *language, const char *code);
/* Gives `language` the phrases, stage names and help that only `other` has. */
bool language_fill_in(PawlLanguage *language, const PawlLanguage *other);

/* Stage files give their names in English. */
const char *stage_name(const PawlLanguage *language, const char *english);
PawlPhrase element_name(const PawlLanguage *language, const PawlStageElement *element);
/* How to deal with it: the language's own words for it, or else those for its traits. */
PawlPhrase element_advice(const PawlLanguage *language, const PawlStageElement *element);

#endif
