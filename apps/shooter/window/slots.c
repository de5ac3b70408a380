#include "slots.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LONGEST_STEM 40
/* Less play than this is not kept, so that loading twice does not replace what the first left. */
#define SECONDS_WORTH_KEEPING 2

static const char *const files[] = {SLOTS_ENTRIES};
static const char *const labels[MOST_LISTED] = {"Autosave",     "Safe autosave",  "Quick save",
                                                "Quick save 2", "Quick save 3",   "Last attempt",
                                                "Earlier game", "Earlier game 2", "Earlier game 3"};

/* Slots that keep replaced saves, the newest first. */
typedef struct History {
    const char *const *files;
    size_t count;
} History;

static const History no_history = {0};
static const History last_safe = {.files = files + 1, .count = 1};
static const History earlier_quick_saves = {.files = files + 3, .count = 2};
static const History last_attempt = {.files = files + 5, .count = 1};
static const History earlier_games = {.files = files + 6, .count = 3};

void slots_choose(Slots *slots, const char *level_file)
{
    slots->prefix[0] = '\0';
    if (level_file) {
        char stem[LONGEST_STEM];
        const char *name = pawl_path_name(level_file);
        pawl_format(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
        pawl_format(slots->prefix, sizeof slots->prefix, SLOTS_OF_FILES "/%s-%016llx-", stem,
                    (unsigned long long)pawl_hash_string(level_file, 0));
    }
}

/* Within the data folder. */
static PawlPath name_of(const Slots *slots, const char *name)
{
    return pawl_path("%s%s", slots->prefix, name);
}

PawlPath slots_path(const Slots *slots, const char *name)
{
    return pawl_data_folder_path(slots->data, name_of(slots, name).text);
}

/* It stays the same when the file is renamed. */
static uint64_t identity_of(const struct stat *status)
{
    int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_mtim.tv_sec,
                       status->st_mtim.tv_nsec};
    return pawl_hash(facts, sizeof facts, 0);
}

void slots_refuse(Slots *slots, const char *name, const PawlError *fault)
{
    struct stat status;
    if (stat(slots_path(slots, name).text, &status) == 0) {
        memmove(slots->refused + 1, slots->refused, (MOST_LISTED - 1) * sizeof *slots->refused);
        slots->refused[0] = (Refusal){.file = identity_of(&status), .fault = *fault};
    }
}

static bool read_place(const char *path, Place *place, PawlError *error)
{
    PawlSave *save = pawl_save_read(path, NULL, error);
    if (!save) {
        return false;
    }
    PawlIssues issues = {0};
    SavedGame game = {0};
    saved_game_read(&game, save, &issues);
    *place = game.place;
    pawl_save_destroy(save);
    return pawl_issues_conclude(&issues, error);
}

Slot slots_look(const Slots *slots, const char *name)
{
    Slot slot = {0};
    PawlPath path = slots_path(slots, name);
    struct stat status;
    pawl_format(slot.name, sizeof slot.name, "%s", name);
    slot.exists = stat(path.text, &status) == 0;
    if (!slot.exists) {
        return slot;
    }
    slot.written = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    for (const Refusal *refusal = slots->refused; refusal < slots->refused + MOST_LISTED;
         refusal++) {
        if (refusal->file == identity_of(&status)) {
            slot.fault = refusal->fault;
            return slot;
        }
    }
    slot.readable = read_place(path.text, &slot.place, &slot.fault);
    return slot;
}

bool slots_any(const Slots *slots)
{
    bool any = false;
    for (size_t i = 0; i < PAWL_COUNT(labels); i++) {
        any |= pawl_path_exists(slots_path(slots, files[i]).text);
    }
    return any;
}

void slots_list(const Slots *slots, SlotList *list)
{
    list->count = 0;
    for (size_t i = 0; i < PAWL_COUNT(labels); i++) {
        Slot slot = slots_look(slots, files[i]);
        slot.label = labels[i];
        if (slot.exists) {
            list->items[list->count++] = slot;
        }
    }
}

static int is_json(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, ".json") == 0;
}

void slots_list_level_starts(const Slots *slots, SlotList *list)
{
    struct dirent **entries = NULL;
    int count = scandir(slots_path(slots, LEVEL_STARTS).text, &entries, is_json, alphasort);
    list->count = 0;
    for (int i = 0; i < count; i++) {
        if (list->count < MOST_LISTED) {
            list->items[list->count] =
                slots_look(slots, pawl_path_join(LEVEL_STARTS, entries[i]->d_name).text);
            list->count += list->items[list->count].readable;
        }
        free(entries[i]);
    }
    free(entries);
}

static void find_newest(const SlotList *list, Slot *newest)
{
    for (const Slot *slot = list->items; slot < list->items + list->count; slot++) {
        if (slot->readable && (!newest->readable || slot->written > newest->written)) {
            *newest = *slot;
        }
    }
}

Slot slots_latest(const Slots *slots)
{
    Slot latest = slots_look(slots, AUTO_SAVE);
    if (!latest.readable) {
        SlotList list;
        slots_list(slots, &list);
        find_newest(&list, &latest);
        slots_list_level_starts(slots, &list);
        find_newest(&list, &latest);
    }
    return latest;
}

static bool move(const Slots *slots, const char *from, const char *to, PawlError *error)
{
    return rename(slots_path(slots, from).text, slots_path(slots, to).text) == 0 ||
           pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot rename %s to %s: %s", from, to,
                     strerror(errno));
}

bool set_aside(PawlDataFolder *data, const char *name, PawlIssues *issues, PawlError *error)
{
    PawlPath aside;
    if (!pawl_data_folder_set_aside(data, name, &aside)) {
        *error = data->read_only;
        return false;
    }
    pawl_issues_add(issues, PAWL_WARNING, NULL, "%s could not be used, and is kept as %s",
                    pawl_path_name(name), pawl_path_name(aside.text));
    return true;
}

/* Before a file is replaced. One that could not be read for lack of memory may be a good one. */
static bool set_aside_if_unreadable(const Slots *slots, const Slot *slot, PawlIssues *issues,
                                    PawlError *error)
{
    if (!slot->exists || slot->readable) {
        return true;
    }
    if (slot->fault.cause != PAWL_CAUSE_CONTENT) {
        *error = slot->fault;
        return false;
    }
    return set_aside(slots->data, name_of(slots, slot->name).text, issues, error);
}

/* Frees the first slot of the history, by moving saves back as far as its first gap. */
static bool make_room(const Slots *slots, History history, PawlIssues *issues, PawlError *error)
{
    size_t last = 0;
    while (last + 1 < history.count &&
           pawl_path_exists(slots_path(slots, history.files[last]).text)) {
        last++;
    }
    Slot oldest = slots_look(slots, history.files[last]);
    bool made = set_aside_if_unreadable(slots, &oldest, issues, error);
    for (; made && last > 0; last--) {
        made = move(slots, history.files[last - 1], history.files[last], error);
    }
    return made;
}

/* Nothing is moved before the new save is whole on the disk. */
static bool write_keeping(const Slots *slots, const char *name, const PawlBuffer *text,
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
        remove(slots_path(slots, staged.text).text);
    }
    return written;
}

static bool replace(const Slots *slots, const Slot *old, const PawlBuffer *text, History history,
                    PawlIssues *issues)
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

bool slots_write_quick(const Slots *slots, const PawlBuffer *text, PawlIssues *issues)
{
    Slot old = slots_look(slots, QUICK_SAVE);
    return replace(slots, &old, text, earlier_quick_saves, issues);
}

bool slots_write(const Slots *slots, const char *name, const PawlBuffer *text, PawlIssues *issues)
{
    Slot old = slots_look(slots, name);
    return replace(slots, &old, text, no_history, issues);
}

static History history_for(const Place *old, const Place *next, bool went_back)
{
    float dropped = went_back ? place_distance(old, next) : 0;
    if (dropped > SECONDS_WORTH_KEEPING) {
        return dropped > SECONDS_OF_AN_ATTEMPT ? earlier_games : last_attempt;
    }
    return next->in_danger && !old->in_danger ? last_safe : no_history;
}

bool slots_write_auto(const Slots *slots, const PawlBuffer *text, const Place *place,
                      bool went_back, PawlIssues *issues)
{
    Slot old = slots_look(slots, AUTO_SAVE);
    return replace(slots, &old, text, history_for(&old.place, place, went_back), issues);
}
