#include "language.h"

#include <jansson.h>
#include <string.h>

PawlPath language_file(const char *code)
{
    return pawl_path("languages/%s.json", code);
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
    pawl_json_warn_of_unknown_keys(&row, PAWL_NAMES("sprite", "label", "text", "with"));
    require_string(&row, "sprite");
    require_string(&row, "label");
    require_string(&row, "text");
    pawl_json_string(&row, "with", NULL);
}

static void check_block(const PawlJson *item)
{
    PawlJson block = pawl_json_object(item, NULL);
    pawl_json_require(&block, "type");
    int type = pawl_json_choice(&block, "type", PAWL_NAMES("text", "bullets", "rows"), -1);
    if (type >= 0) {
        static const char *const contents[] = {"text", "items", "rows"};
        pawl_json_warn_of_unknown_keys(&block, PAWL_NAMES("type", contents[type]));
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
    pawl_json_warn_of_unknown_keys(&section, PAWL_NAMES("header", "blocks"));
    require_string(&section, "header");
    check_items(&section, "blocks", check_block);
}

static void check_own_keys(const PawlJson *root)
{
    PawlJson names = pawl_json_object(root, "stageNames");
    for (PawlJson member = {0}; pawl_json_next_member(&names, &member);) {
        require_string(&member, NULL);
    }
    PawlJson help = pawl_json_object(root, "help");
    pawl_json_warn_of_unknown_keys(&help, PAWL_NAMES("title", "sections"));
    require_string(&help, "title");
    check_items(&help, "sections", check_section);
}

PawlLanguage *language_load(const char *path, PawlIssues *issues)
{
    PawlLanguageDesc desc = {.own_keys = (const char *const[]){"stageNames", "help", NULL},
                             .check = check_own_keys};
    return pawl_language_load(path, &desc, issues);
}

bool language_ensure_name(PawlLanguage *language, const char *code)
{
    json_t *phrases = json_object_get(pawl_language_json(language)->value, "phrases");
    return json_object_get(phrases, "languageName") ||
           json_object_set_new(phrases, "languageName", json_string(code)) == 0;
}

bool language_fill_in(PawlLanguage *language, const PawlLanguage *other)
{
    static const char *const tables[] = {"phrases", "stageNames"};
    json_t *root = pawl_language_json(language)->value;
    json_t *other_root = pawl_language_json(other)->value;
    int failed = 0;
    for (size_t i = 0; i < PAWL_COUNT(tables); i++) {
        json_t *own = json_object_get(root, tables[i]);
        json_t *more = json_object_get(other_root, tables[i]);
        if (json_is_object(own) && json_is_object(more)) {
            failed |= json_object_update_missing(own, more);
        }
    }
    return !failed && json_object_update_missing(root, other_root) == 0;
}

const char *stage_name(const PawlLanguage *language, const char *english)
{
    PawlJson names = pawl_json_object(pawl_language_json(language), "stageNames");
    return pawl_json_string(&names, english, english);
}

/* False, giving "", if the language has no such phrase. */
static bool find_element_phrase(const PawlLanguage *language, const PawlStageElement *element,
                                const char *ending, PawlPhrase *phrase)
{
    PawlPhrase key;
    pawl_format(key.text, sizeof key.text, "element.%s%s", element->name, ending);
    const char *text = pawl_phrase(language, key.text);
    pawl_format(phrase->text, sizeof phrase->text, "%s", text == key.text ? "" : text);
    return text != key.text;
}

static void append(PawlPhrase *phrase, const char *words)
{
    pawl_format_append(phrase->text, sizeof phrase->text, "%s%s", phrase->text[0] ? " " : "",
                       words);
}

PawlPhrase element_name(const PawlLanguage *language, const PawlStageElement *element)
{
    PawlPhrase name;
    if (!find_element_phrase(language, element, "", &name)) {
        append(&name, element->name);
    }
    return name;
}

PawlPhrase element_advice(const PawlLanguage *language, const PawlStageElement *element)
{
    PawlPhrase advice;
    if (find_element_phrase(language, element, ".about", &advice)) {
        return advice;
    }
    unsigned hit_by = element->damaged_by;
    append(&advice, pawl_phrase(language, hit_by & PAWL_HIT_BY_EXIT        ? "hitByExit"
                                          : hit_by & PAWL_HIT_BY_NEIGHBOUR ? "hitByNeighbour"
                                          : hit_by & PAWL_HIT_BY_MATCH     ? "hitByMatch"
                                          : hit_by & PAWL_HIT_BY_EFFECT    ? "hitByEffect"
                                                                           : "hitByNothing"));
    if (element->hits > 1 && hit_by && !(hit_by & PAWL_HIT_BY_EXIT)) {
        append(&advice, pawl_phrase_with(language, "takesHits", element->hits).text);
    }
    if (element->spreads) {
        append(&advice, pawl_phrase(language, "spreads"));
    }
    return advice;
}
