#include "language.h"

const char *const language_choices[LANGUAGE_COUNT + 2] = {"", "en", "vi", NULL};

const char *language_code(int index)
{
    return language_choices[index + 1];
}

int language_of_choice(int choice)
{
    return pawl_language_choose(language_choices + 1, language_choices[choice]);
}

static void require_string(const PawlJson *place, const char *key)
{
    pawl_json_require(place, key);
    pawl_json_string(place, key, NULL);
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

static void check_own_keys(const PawlJson *root)
{
    PawlJson names = pawl_json_object(root, "stageNames");
    for (PawlJson member = {0}; pawl_json_next_member(&names, &member);) {
        require_string(&member, NULL);
    }
    pawl_json_require(root, "help");
    PawlJson help = pawl_json_object(root, "help");
    pawl_json_warn_of_unknown_keys(&help, (const char *const[]){"title", "sections", NULL});
    require_string(&help, "title");
    check_items(&help, "sections", check_section);
}

PawlLanguage *language_load(const char *path, PawlIssues *issues)
{
    PawlLanguageDesc desc = {.own_keys = (const char *const[]){"stageNames", "help", NULL},
                             .check = check_own_keys};
    return pawl_language_load(path, &desc, issues);
}

const char *stage_name(const PawlLanguage *language, const char *english)
{
    PawlJson names = pawl_json_object(pawl_language_json(language), "stageNames");
    return pawl_json_string(&names, english, english);
}
