#include <pawl/bridge/save_slots.h>

#include <pawl/core.h>
#include <pawl/core/platform.h>

#include <string.h>

#define LONGEST_STEM 40
#define NAMED_START PAWL_NAMED_SAVES_FOLDER "/"
/* Less play than this is not kept, so that loading twice does not replace what the first left. */
#define SECONDS_WORTH_KEEPING 2

static const char *const files[] = {PAWL_SAVE_ENTRIES};
static const char *const labels[PAWL_MAX_LISTED_SAVES] = {
    "Autosave",     "Safe autosave", "Quick save",     "Quick save 2",  "Quick save 3",
    "Last attempt", "Earlier game",  "Earlier game 2", "Earlier game 3"};

/* PawlSaveSlots that keep replaced saves, the newest first. */
typedef struct History {
    const char *const *files;
    size_t count;
} History;

static const History no_history = {0};
static const History last_safe = {.files = files + 1, .count = 1};
static const History earlier_quick_saves = {.files = files + 3, .count = 2};
static const History last_attempt = {.files = files + 5, .count = 1};
static const History earlier_games = {.files = files + 6, .count = 3};

void pawl_save_slots_choose(PawlSaveSlots *slots, const char *level_file)
{
    slots->prefix[0] = '\0';
    if (level_file) {
        char stem[LONGEST_STEM];
        const char *name = pawl_path_name(level_file);
        pawl_format(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
        pawl_format(slots->prefix, sizeof slots->prefix, PAWL_FILE_SAVES_FOLDER "/%s-%016llx-",
                    stem, (unsigned long long)pawl_hash_string(level_file, 0));
    }
}

/* The file's name relative to the data folder, which has no folders within folders. */
static PawlPath name_of(const PawlSaveSlots *slots, const char *name)
{
    if (pawl_starts_with(name, NAMED_START)) {
        return pawl_path(NAMED_START "%s%s", pawl_path_name(slots->prefix),
                         name + strlen(NAMED_START));
    }
    return pawl_path("%s%s", slots->prefix, name);
}

PawlPath pawl_save_slots_path(const PawlSaveSlots *slots, const char *name)
{
    return pawl_data_folder_path(slots->data, name_of(slots, name).text);
}

/* Identifies a version of a file, even after it is renamed. */
static uint64_t identity_of(const PawlFileInfo *info)
{
    uint64_t facts[] = {info->number, info->size, (uint64_t)info->written};
    return pawl_hash(facts, sizeof facts, 0);
}

void pawl_save_slots_refuse(PawlSaveSlots *slots, const char *name, const PawlError *fault)
{
    PawlFileInfo info = pawl_file_info(pawl_save_slots_path(slots, name).text);
    if (info.kind != PAWL_FILE_ABSENT) {
        memmove(slots->refused + 1, slots->refused,
                (PAWL_MAX_LISTED_SAVES - 1) * sizeof *slots->refused);
        slots->refused[0] = (PawlRefusedSave){.file = identity_of(&info), .fault = *fault};
    }
}

static bool read_point(const char *path, PawlSavePoint *point, PawlError *error)
{
    PawlSave *save = pawl_save_read(path, NULL, error);
    if (!save) {
        return false;
    }
    PawlIssues issues = {0};
    PawlSavedGame game = {0};
    pawl_saved_game_read(&game, save, &issues);
    *point = game.point;
    pawl_save_destroy(save);
    return pawl_issues_conclude(&issues, error);
}

PawlSaveSlot pawl_save_slots_get(const PawlSaveSlots *slots, const char *name)
{
    PawlSaveSlot slot = {0};
    PawlPath path = pawl_save_slots_path(slots, name);
    PawlFileInfo info = pawl_file_info(path.text);
    pawl_format(slot.name, sizeof slot.name, "%s", name);
    slot.exists = info.kind != PAWL_FILE_ABSENT;
    if (!slot.exists) {
        return slot;
    }
    slot.written = info.written;
    for (const PawlRefusedSave *refusal = slots->refused;
         refusal < slots->refused + PAWL_MAX_LISTED_SAVES; refusal++) {
        if (refusal->file == identity_of(&info)) {
            slot.fault = refusal->fault;
            return slot;
        }
    }
    slot.readable = read_point(path.text, &slot.point, &slot.fault);
    return slot;
}

PawlPath pawl_named_slot(const char *text)
{
    char folded[PAWL_SAVE_NAME_SIZE];
    pawl_format(folded, sizeof folded, "%s", text);
    for (char *letter = folded; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    return pawl_path(NAMED_START "%016llx.json", (unsigned long long)pawl_hash_string(folded, 0));
}

typedef struct NamedFile {
    char name[32];
    int64_t written;
} NamedFile;

typedef PAWL_ARRAY(NamedFile) NamedFiles;

static int compare_newest_first(const void *a, const void *b)
{
    const NamedFile *one = a;
    const NamedFile *other = b;
    return one->written == other->written  ? strcmp(one->name, other->name)
           : one->written > other->written ? -1
                                           : 1;
}

static NamedFiles find_named(const PawlSaveSlots *slots)
{
    const char *prefix = pawl_path_name(slots->prefix);
    NamedFiles found = {0};
    PawlFolderList names = {0};
    pawl_folder_list(&names, pawl_data_folder_path(slots->data, PAWL_NAMED_SAVES_FOLDER).text,
                     NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *hash = names.items[i] + strlen(prefix);
        if (pawl_starts_with(names.items[i], prefix) && strspn(hash, "0123456789abcdef") == 16 &&
            strcmp(hash + 16, ".json") == 0) {
            NamedFile file;
            pawl_format(file.name, sizeof file.name, NAMED_START "%s", hash);
            file.written = pawl_file_info(pawl_save_slots_path(slots, file.name).text).written;
            (void)pawl_array_push(NULL, &found, file);
        }
    }
    pawl_folder_list_free(&names);
    pawl_array_sort(&found, compare_newest_first);
    return found;
}

void pawl_save_slots_list_named(const PawlSaveSlots *slots, size_t first, PawlSaveList *list)
{
    NamedFiles named = find_named(slots);
    for (list->count = 0; list->count < PAWL_MAX_LISTED_SAVES && first < named.count; first++) {
        list->items[list->count++] = pawl_save_slots_get(slots, named.items[first].name);
    }
    list->next = first < named.count ? first : 0;
    pawl_array_free(NULL, &named);
}

bool pawl_save_slots_remove(const PawlSaveSlots *slots, const char *name, PawlError *error)
{
    return pawl_data_folder_prepare(slots->data, name_of(slots, name).text, error) &&
           pawl_file_remove(pawl_save_slots_path(slots, name).text, error);
}

bool pawl_save_slots_any(const PawlSaveSlots *slots)
{
    NamedFiles named = find_named(slots);
    bool any = named.count > 0;
    pawl_array_free(NULL, &named);
    for (size_t i = 0; i < PAWL_COUNT(labels); i++) {
        any |= pawl_path_exists(pawl_save_slots_path(slots, files[i]).text);
    }
    return any;
}

void pawl_save_slots_list(const PawlSaveSlots *slots, PawlSaveList *list)
{
    list->count = list->next = 0;
    for (size_t i = 0; i < PAWL_COUNT(labels); i++) {
        PawlSaveSlot slot = pawl_save_slots_get(slots, files[i]);
        slot.label = labels[i];
        if (slot.exists) {
            list->items[list->count++] = slot;
        }
    }
}

PawlPath pawl_level_start_slot(const char *level_path)
{
    return pawl_path(PAWL_LEVEL_STARTS_FOLDER "/%s.json",
                     pawl_level_stem(pawl_path_name(level_path)).text);
}

void pawl_save_slots_list_level_starts(const PawlSaveSlots *slots, size_t first, PawlSaveList *list)
{
    PawlFolderList names = {0};
    pawl_folder_list(&names, pawl_save_slots_path(slots, PAWL_LEVEL_STARTS_FOLDER).text, NULL);
    list->count = list->next = 0;
    for (size_t i = first; i < names.count && !list->next; i++) {
        if (!pawl_ends_with(names.items[i], ".json")) {
            continue;
        }
        if (list->count < PAWL_MAX_LISTED_SAVES) {
            list->items[list->count] =
                pawl_save_slots_get(slots, pawl_level_start_slot(names.items[i]).text);
            list->count += list->items[list->count].readable;
        } else {
            list->next = i;
        }
    }
    pawl_folder_list_free(&names);
}

static void find_newest(const PawlSaveList *list, PawlSaveSlot *newest)
{
    for (const PawlSaveSlot *slot = list->items; slot < list->items + list->count; slot++) {
        if (slot->readable && (!newest->readable || slot->written > newest->written)) {
            *newest = *slot;
        }
    }
}

PawlSaveSlot pawl_save_slots_latest(const PawlSaveSlots *slots)
{
    PawlSaveSlot latest = pawl_save_slots_get(slots, PAWL_AUTO_SAVE);
    if (!latest.readable) {
        PawlSaveList list;
        pawl_save_slots_list(slots, &list);
        find_newest(&list, &latest);
        pawl_save_slots_list_named(slots, 0, &list);
        find_newest(&list, &latest);
        list.next = 0;
        do {
            pawl_save_slots_list_level_starts(slots, list.next, &list);
            find_newest(&list, &latest);
        } while (list.next);
    }
    return latest;
}

static bool move(const PawlSaveSlots *slots, const char *from, const char *to, PawlError *error)
{
    return pawl_file_move(pawl_save_slots_path(slots, from).text,
                          pawl_save_slots_path(slots, to).text, error);
}

/* Call before replacing a file. If reading it failed for lack of memory or permission, it may be a
 * good save, so the write fails instead. */
static bool set_aside_if_unreadable(const PawlSaveSlots *slots, const PawlSaveSlot *slot,
                                    PawlIssues *issues, PawlError *error)
{
    if (!slot->exists || slot->readable) {
        return true;
    }
    if (slot->fault.cause != PAWL_CAUSE_CONTENT) {
        *error = slot->fault;
        return false;
    }
    return pawl_data_folder_set_aside_and_warn(slots->data, name_of(slots, slot->name).text, issues,
                                               error);
}

/* Frees the first slot of the history, by moving saves back as far as its first gap. */
static bool make_room(const PawlSaveSlots *slots, History history, PawlIssues *issues,
                      PawlError *error)
{
    size_t last = 0;
    while (last + 1 < history.count &&
           pawl_path_exists(pawl_save_slots_path(slots, history.files[last]).text)) {
        last++;
    }
    PawlSaveSlot oldest = pawl_save_slots_get(slots, history.files[last]);
    bool made = set_aside_if_unreadable(slots, &oldest, issues, error);
    for (; made && last > 0; last--) {
        made = move(slots, history.files[last - 1], history.files[last], error);
    }
    return made;
}

/* Writes the new save under a temporary name first, so a full disk moves nothing. */
static bool write_keeping(const PawlSaveSlots *slots, const char *name, const PawlBuffer *text,
                          History history, PawlIssues *issues, PawlError *error)
{
    PawlPath staged = pawl_path("%s.0.tmp", name); /* a name that the data folder clears up */
    if (!pawl_data_folder_write(slots->data, name_of(slots, staged.text).text, text->data,
                                text->size, error)) {
        return false;
    }
    bool written = make_room(slots, history, issues, error) &&
                   move(slots, name, history.files[0], error) &&
                   move(slots, staged.text, name, error);
    if (!written) {
        pawl_file_remove(pawl_save_slots_path(slots, staged.text).text, NULL);
    }
    return written;
}

static bool replace(const PawlSaveSlots *slots, const PawlSaveSlot *old, const PawlBuffer *text,
                    History history, PawlIssues *issues)
{
    PawlError error = {0};
    bool written = old->readable && history.count > 0
                       ? write_keeping(slots, old->name, text, history, issues, &error)
                       : set_aside_if_unreadable(slots, old, issues, &error) &&
                             pawl_data_folder_write(slots->data, name_of(slots, old->name).text,
                                                    text->data, text->size, &error);
    if (!written) {
        pawl_issues_add_error(issues, &error);
    }
    return written;
}

bool pawl_save_slots_write_quick(const PawlSaveSlots *slots, const PawlBuffer *text,
                                 PawlIssues *issues)
{
    PawlSaveSlot old = pawl_save_slots_get(slots, PAWL_QUICK_SAVE);
    return replace(slots, &old, text, earlier_quick_saves, issues);
}

bool pawl_save_slots_write(const PawlSaveSlots *slots, const char *name, const PawlBuffer *text,
                           PawlIssues *issues)
{
    PawlSaveSlot old = pawl_save_slots_get(slots, name);
    return replace(slots, &old, text, no_history, issues);
}

static History history_for(const PawlSavePoint *old, const PawlSavePoint *next, bool went_back)
{
    float dropped = went_back ? pawl_save_point_distance(old, next) : 0;
    if (dropped > SECONDS_WORTH_KEEPING) {
        return dropped > PAWL_RETRY_SECONDS ? earlier_games : last_attempt;
    }
    return next->in_danger && !old->in_danger ? last_safe : no_history;
}

bool pawl_save_slots_write_auto(PawlSaveSlots *slots, const PawlBuffer *text,
                                const PawlSavePoint *point, bool went_back, PawlIssues *issues)
{
    PawlPath path = pawl_save_slots_path(slots, PAWL_AUTO_SAVE);
    PawlFileInfo info = pawl_file_info(path.text);
    PawlSaveSlot old = {
        .name = PAWL_AUTO_SAVE, .exists = true, .readable = true, .point = slots->autosave_point};
    if (went_back || identity_of(&info) != slots->autosave_file) {
        old = pawl_save_slots_get(slots, PAWL_AUTO_SAVE);
    }
    if (!replace(slots, &old, text, history_for(&old.point, point, went_back), issues)) {
        return false;
    }
    info = pawl_file_info(path.text);
    slots->autosave_file = identity_of(&info);
    slots->autosave_point = *point;
    return true;
}
