#include "language.h"

#include <pawl/core/text.h>

#include <stdlib.h>
#include <string.h>

const char *const language_codes[LANGUAGE_COUNT + 1] = {"en", "vi", NULL};

static void require_string(const PawlJson *place, const char *key)
{
    pawl_json_require(place, key);
    pawl_json_string(place, key, NULL);
}

static void check_strings(const PawlJson *root, const char *key)
{
    PawlJson strings = pawl_json_object(root, key);
    for (PawlJson member = {0}; pawl_json_next_member(&strings, &member);) {
        require_string(&member, NULL);
    }
}

static void check_items(const PawlJson *place, const char *key, void (*check)(const PawlJson *))
{
    pawl_json_require(place, key);
    PawlJson list = pawl_json_array(place, key);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        check(&item);
    }
}

static void check_bullet(const PawlJson *bullet)
{
    require_string(bullet, NULL);
}

static void check_row(const PawlJson *item)
{
    PawlJson row = pawl_json_object(item, NULL);
    pawl_json_warn_of_unknown_keys(&row,
                                   (const char *const[]){"sprite", "label", "text", "with", NULL});
    require_string(&row, "sprite");
    require_string(&row, "label");
    require_string(&row, "text");
    pawl_json_string(&row, "with", NULL);
}

static void check_block(const PawlJson *item)
{
    PawlJson block = pawl_json_object(item, NULL);
    pawl_json_require(&block, "type");
    int type = pawl_json_choice(&block, "type",
                                (const char *const[]){"text", "bullets", "rows", NULL}, -1);
    if (type >= 0) {
        static const char *const contents[] = {"text", "items", "rows"};
        pawl_json_warn_of_unknown_keys(&block, (const char *const[]){"type", contents[type], NULL});
    }
    if (type == 0) {
        require_string(&block, "text");
    } else if (type > 0) {
        check_items(&block, type == 1 ? "items" : "rows", type == 1 ? check_bullet : check_row);
    }
}

static void check_section(const PawlJson *item)
{
    PawlJson section = pawl_json_object(item, NULL);
    pawl_json_warn_of_unknown_keys(&section, (const char *const[]){"header", "blocks", NULL});
    require_string(&section, "header");
    check_items(&section, "blocks", check_block);
}

bool language_load(Language *language, const char *path)
{
    *language = (Language){0};
    if (!pawl_json_load(&language->root, path, &language->issues) ||
        !pawl_json_check_version(&language->root, "version", "language", 1)) {
        pawl_json_free(&language->root);
        return false;
    }
    pawl_json_warn_of_unknown_keys(
        &language->root, (const char *const[]){"phrases", "stageNames", "help", "version", NULL});
    pawl_json_require(&language->root, "phrases");
    pawl_json_require(&language->root, "help");
    check_strings(&language->root, "phrases");
    check_strings(&language->root, "stageNames");
    PawlJson help = pawl_json_object(&language->root, "help");
    pawl_json_warn_of_unknown_keys(&help, (const char *const[]){"title", "sections", NULL});
    require_string(&help, "title");
    check_items(&help, "sections", check_section);
    return language->issues.errors == 0;
}

void language_free(Language *language)
{
    pawl_json_free(&language->root);
    pawl_issues_free(&language->issues);
}

static const char *look_up(const Language *language, const char *table, const char *key)
{
    PawlJson entries = pawl_json_object(&language->root, table);
    return pawl_json_string(&entries, key, key);
}

const char *phrase(const Language *language, const char *key)
{
    return look_up(language, "phrases", key);
}

const char *stage_name(const Language *language, const char *english)
{
    return look_up(language, "stageNames", english);
}

Phrase phrase_with(const Language *language, const char *key, long number)
{
    const char *pattern = phrase(language, key);
    const char *slot = strstr(pattern, "{n}");
    Phrase result;
    if (slot) {
        pawl_format(result.text, sizeof result.text, "%.*s%ld%s", (int)(slot - pattern), pattern,
                    number, slot + strlen("{n}"));
    } else {
        pawl_format(result.text, sizeof result.text, "%s", pattern);
    }
    return result;
}

/* Takes a list such as "fr:vi_VN.UTF-8". -1 if it names none of ours. */
static int first_known(const char *list)
{
    while (*list) {
        size_t length = strcspn(list, ":_.@-");
        for (int i = 0; i < LANGUAGE_COUNT; i++) {
            if (length == strlen(language_codes[i]) &&
                strncmp(list, language_codes[i], length) == 0) {
                return i;
            }
        }
        list += strcspn(list, ":");
        list += *list == ':';
    }
    return -1;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

int language_choose(const char *code)
{
    const char *locale = variable("LC_ALL");
    locale = locale[0] ? locale : variable("LC_MESSAGES");
    locale = locale[0] ? locale : variable("LANG");
    const char *wishes[] = {code, variable("LANGUAGE"), locale};
    for (size_t i = 0; i < PAWL_COUNT(wishes); i++) {
        int index = first_known(wishes[i]);
        if (index >= 0) {
            return index;
        }
    }
    return 0;
}
