/* A game's words in one language, from a file such as languages/en.json:
 *
 *     {"phrases": {"play": "Play", "stage": "Stage {n}"}}
 *
 *     static const char *const codes[] = {"en", "vi", NULL};
 *     PawlPath path = pawl_path("languages/%s.json", codes[pawl_language_choose(codes, NULL)]);
 *     PawlLanguage *language = pawl_language_load(path.text, &(PawlLanguageDesc){0}, &issues);
 *     pawl_menu_button(menu, pawl_phrase(language, "play")); */
#ifndef PAWL_RENDER_LANGUAGE_H
#define PAWL_RENDER_LANGUAGE_H

#include <pawl/core/json.h>

PAWL_BEGIN_DECLS

typedef struct PawlLanguage PawlLanguage;

typedef struct PawlLanguageDesc {
    /* The keys that a file may have besides "version" and "phrases"; ends with NULL. */
    const char *const *own_keys;
    void (*check)(const PawlJson *root); /* reports what is wrong with those */
    const PawlAllocator *allocator;
} PawlLanguageDesc;

typedef struct PawlPhrase {
    char text[256];
} PawlPhrase;

/* NULL if the file has an error. */
PawlLanguage *pawl_language_load(const char *path, const PawlLanguageDesc *desc,
                                 PawlIssues *issues);
void pawl_language_destroy(PawlLanguage *language);
/* The whole file, for the game's own keys. Reading it reports nothing. */
const PawlJson *pawl_language_json(const PawlLanguage *language);

/* Gives `key` itself if the language lacks it, or is NULL. */
const char *pawl_phrase(const PawlLanguage *language, const char *key);
/* With the number in place of "{n}". */
PawlPhrase pawl_phrase_with(const PawlLanguage *language, const char *key, long number);

/* An index into `codes`, which ends with NULL: of `chosen`, which may be NULL; or else of the
 * user's language by LANGUAGE, LC_ALL, LC_MESSAGES and LANG; or else 0. */
int pawl_language_choose(const char *const *codes, const char *chosen);

PAWL_END_DECLS

#endif
