#include <pawl/render/language.h>

#include <pawl/core/array.h>
#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#include <stdlib.h>
#include <string.h>

struct PawlLanguage {
    const PawlAllocator *allocator;
    PawlJson root;
    PawlIssues ignored; /* what reading reports after the load */
};

static void warn_of_unknown_keys(const PawlJson *root, const PawlLanguageDesc *desc)
{
    PAWL_ARRAY(const char *) keys = {0};
    bool listed = pawl_array_push(desc->allocator, &keys, "version") &&
                  pawl_array_push(desc->allocator, &keys, "phrases");
    for (const char *const *key = desc->own_keys; listed && key && *key; key++) {
        listed = pawl_array_push(desc->allocator, &keys, *key);
    }
    if (listed && pawl_array_push(desc->allocator, &keys, NULL)) {
        pawl_json_warn_of_unknown_keys(root, keys.items);
    } else {
        pawl_issues_add_out_of_memory(root->issues);
    }
    pawl_array_free(desc->allocator, &keys);
}

static void check(const PawlJson *root, const PawlLanguageDesc *desc)
{
    warn_of_unknown_keys(root, desc);
    pawl_json_require(root, "phrases");
    PawlJson phrases = pawl_json_object(root, "phrases");
    for (PawlJson member = {0}; pawl_json_next_member(&phrases, &member);) {
        pawl_json_require(&member, NULL);
        pawl_json_string(&member, NULL, NULL);
    }
    if (desc->check) {
        desc->check(root);
    }
}

PawlLanguage *pawl_language_load(const char *path, const PawlLanguageDesc *desc, PawlIssues *issues)
{
    PawlLanguage *language = pawl_alloc(desc->allocator, 1, sizeof *language);
    if (!language) {
        pawl_issues_add_out_of_memory(issues);
        return NULL;
    }
    language->allocator = language->ignored.allocator = desc->allocator;
    size_t errors_before = issues->errors;
    if (pawl_json_load(&language->root, path, issues) &&
        pawl_json_check_version(&language->root, "version", "language", 1)) {
        check(&language->root, desc);
    }
    if (issues->errors > errors_before) {
        pawl_language_destroy(language);
        return NULL;
    }
    language->root.issues = &language->ignored;
    return language;
}

void pawl_language_destroy(PawlLanguage *language)
{
    if (language) {
        pawl_json_free(&language->root);
        pawl_issues_free(&language->ignored);
        pawl_free(language->allocator, language);
    }
}

const PawlJson *pawl_language_json(const PawlLanguage *language)
{
    return &language->root;
}

const char *pawl_phrase(const PawlLanguage *language, const char *key)
{
    if (!language) {
        return key;
    }
    PawlJson phrases = pawl_json_object(&language->root, "phrases");
    return pawl_json_string(&phrases, key, key);
}

PawlPhrase pawl_phrase_with(const PawlLanguage *language, const char *key, long number)
{
    const char *pattern = pawl_phrase(language, key);
    const char *slot = strstr(pattern, "{n}");
    PawlPhrase result;
    if (slot) {
        pawl_format(result.text, sizeof result.text, "%.*s%ld%s", (int)(slot - pattern), pattern,
                    number, slot + strlen("{n}"));
    } else {
        pawl_format(result.text, sizeof result.text, "%s", pattern);
    }
    return result;
}

/* The longest code that a locale starts with, so that "pt_BR.UTF-8" prefers "pt_BR" to "pt". */
static int match_locale(const char *const *codes, const char *locale)
{
    int best = -1;
    for (int i = 0; codes[i]; i++) {
        size_t length = strlen(codes[i]);
        if (strncmp(locale, codes[i], length) == 0 && strchr(":_.@-", locale[length]) &&
            (best < 0 || length > strlen(codes[best]))) {
            best = i;
        }
    }
    return best;
}

/* Takes a list such as "fr:vi_VN.UTF-8". -1 if it names none of the codes. */
static int match_list(const char *const *codes, const char *list)
{
    int index = -1;
    while (*list && index < 0) {
        index = match_locale(codes, list);
        list += strcspn(list, ":");
        list += *list == ':';
    }
    return index;
}

int pawl_language_choose(const char *const *codes, const char *chosen)
{
    PawlPath locale = pawl_environment("LC_ALL");
    locale = locale.text[0] ? locale : pawl_environment("LC_MESSAGES");
    locale = locale.text[0] ? locale : pawl_environment("LANG");
    PawlPath languages = pawl_environment("LANGUAGE");
    const char *wishes[] = {chosen ? chosen : "", languages.text, locale.text};
    for (size_t i = 0; i < PAWL_COUNT(wishes); i++) {
        int index = match_list(codes, wishes[i]);
        if (index >= 0) {
            return index;
        }
    }
    return 0;
}
