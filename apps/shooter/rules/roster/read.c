/* Reading a roster file over the roster before it. All names are entered first, so that an entry
 * may refer to any other; then each entry's keys are read over what it had, or over its defaults.
 */
#include "format.h"

#include <shooter/inventory.h>

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

typedef struct Reader {
    const ShooterRoster *roster;
    PawlArena *arena;
    const char *entry; /* the name of the one being read */
} Reader;

static void refuse_unknown_keys(const PawlJson *object, const RosterKey *keys,
                                const char *const *others)
{
    for (PawlJson member = {0}; pawl_json_next_member(object, &member);) {
        PawlNearMiss miss = {.typed = member.key};
        bool known = pawl_json_key_is_comment(member.key);
        for (const RosterKey *key = keys; key && key->name && !known; key++) {
            known = strcmp(key->name, member.key) == 0;
            pawl_near_miss_offer(&miss, key->name);
        }
        for (const char *const *other = others; other && *other && !known; other++) {
            known = strcmp(*other, member.key) == 0;
            pawl_near_miss_offer(&miss, *other);
        }
        if (!known) {
            pawl_json_report(&member, NULL, PAWL_ERROR, "the key \"%s\" is unknown%s", member.key,
                             miss.hint);
        }
    }
}

/* Reports a name that is not in the list. */
static uint32_t id_of(const ShooterRoster *roster, RosterListId list, const PawlJson *place,
                      const char *name)
{
    uint32_t id = shooter_find_entry(roster, list, name);
    if (name && id == SHOOTER_NONE) {
        PawlNearMiss miss = {.typed = name};
        for (uint32_t i = 0; i < shooter_roster_entries(roster, list).count; i++) {
            pawl_near_miss_offer(&miss, shooter_entry_name(roster, list, i));
        }
        pawl_json_report(place, NULL, PAWL_ERROR, "no %s is named \"%s\"%s",
                         shooter_roster_lists[list].noun, name, miss.hint);
    }
    return id;
}

static void set_defaults(const RosterKey *keys, const char *name, char *record)
{
    for (const RosterKey *key = keys; key->name; key++) {
        void *member = record + key->offset;
        if (key->type == ROSTER_NUMBER) {
            *(float *)member = key->fallback;
        } else if (key->type == ROSTER_COUNT || key->type == ROSTER_COLOR ||
                   key->type == ROSTER_ID) {
            *(uint32_t *)member = key->optional ? SHOOTER_NONE : (uint32_t)key->fallback;
        } else if (key->type == ROSTER_TEXT || key->type == ROSTER_FILE) {
            *(const char **)member = key->is_named ? name : key->text;
        } else if (key->type == ROSTER_OBJECT) {
            set_defaults(key->keys, name, member);
        }
    }
}

static float read_number(const RosterKey *key, const PawlJson *place)
{
    float number = pawl_json_float(place, NULL, key->low);
    if (number < key->low || number > key->high) {
        pawl_json_report(place, NULL, PAWL_ERROR, "%s must be from %g to %g, but is %g", key->name,
                         key->low, key->high, number);
    }
    return number;
}

static const char *read_text(const Reader *reader, const RosterKey *key, const PawlJson *place)
{
    if (key->choices) {
        return key->choices[pawl_json_choice(place, NULL, key->choices, 0)];
    }
    const char *text = pawl_json_string(place, NULL, "-");
    if (!text[0] || strlen(text) > LONGEST_TEXT) {
        pawl_json_report(place, NULL, PAWL_ERROR, "%s must have from 1 to %d bytes", key->name,
                         LONGEST_TEXT);
    } else if (key->type == ROSTER_FILE &&
               (text[strspn(text, NAME_LETTERS "./")] || text[0] == '/' || strstr(text, ".."))) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "\"%s\" must name a file among the models, in letters, digits and _-./",
                         text);
    }
    return pawl_arena_copy_string(reader->arena, text);
}

static void read_keys(const Reader *reader, const RosterKey *keys, const PawlJson *object,
                      char *record, bool is_new);

static void read_object(const Reader *reader, const RosterKey *keys, const PawlJson *place,
                        char *record, bool is_new)
{
    PawlJson object = pawl_json_object(place, NULL);
    refuse_unknown_keys(&object, keys, NULL);
    read_keys(reader, keys, &object, record, is_new);
}

/* The array takes the place of any that the entry had. */
static void read_objects(const Reader *reader, const RosterKey *key, const PawlJson *place,
                         char *record)
{
    PawlJson array = pawl_json_array(place, NULL);
    size_t count = pawl_json_count(&array), most = (size_t)key->high, size = key->size / most;
    if (count > most) {
        pawl_json_report(place, NULL, PAWL_ERROR, "there are %zu; the limit is %zu", count, most);
        return;
    }
    memset(record + key->offset, 0, key->size);
    *(uint32_t *)(void *)(record + key->count_offset) = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        PawlJson item = pawl_json_object_item(&array, i);
        set_defaults(key->keys, reader->entry, record + key->offset + i * size);
        read_object(reader, key->keys, &item, record + key->offset + i * size, true);
    }
}

static void read_key(const Reader *reader, const RosterKey *key, const PawlJson *place,
                     char *record, bool is_new)
{
    void *member = record + key->offset;
    switch (key->type) {
    case ROSTER_NUMBER:
        *(float *)member = read_number(key, place);
        break;
    case ROSTER_COUNT:
        *(uint32_t *)member =
            (uint32_t)pawl_json_int(place, NULL, (int64_t)key->low, (int64_t)key->high, 0);
        break;
    case ROSTER_FLAG:
        *(bool *)member = pawl_json_bool(place, NULL, false);
        break;
    case ROSTER_TEXT:
    case ROSTER_FILE:
        *(const char **)member = read_text(reader, key, place);
        break;
    case ROSTER_COLOR:
        *(uint32_t *)member = pawl_json_rgb(place, NULL, 0);
        break;
    case ROSTER_CHOICE:
        *(int *)member = pawl_json_choice(place, NULL, key->choices, 0);
        break;
    case ROSTER_ID:
        *(uint32_t *)member =
            key->optional && json_is_false(place->value)
                ? SHOOTER_NONE
                : id_of(reader->roster, key->list, place, pawl_json_string(place, NULL, NULL));
        break;
    case ROSTER_OBJECT:
        read_object(reader, key->keys, place, member, is_new);
        break;
    case ROSTER_OBJECTS:
        read_objects(reader, key, place, record);
        break;
    }
}

static void read_keys(const Reader *reader, const RosterKey *keys, const PawlJson *object,
                      char *record, bool is_new)
{
    for (const RosterKey *key = keys; key->name; key++) {
        PawlJson place = pawl_json_member(object, key->name);
        if (place.value) {
            read_key(reader, key, &place, record, is_new);
        } else if (key->required && is_new) {
            pawl_json_require(object, key->name);
        }
    }
}

static void set_entries(ShooterRoster *roster, RosterListId list, const void *items, uint32_t count)
{
    if (list == ROSTER_LOOKS) {
        roster->looks = items;
        roster->look_count = count;
    } else if (list == ROSTER_AMMO) {
        roster->ammo = items;
        roster->ammo_count = count;
    } else if (list == ROSTER_WEAPONS) {
        roster->weapons = items;
        roster->weapon_count = count;
    } else {
        roster->species = items;
        roster->species_count = count;
    }
}

/* Reports why not. Weapons, ammunition and the other gifts share the names of a pickup's `gives`.
 */
static bool may_be_added(const ShooterRoster *roster, RosterListId list, const PawlJson *entry,
                         const char *name)
{
    const RosterList *format = &shooter_roster_lists[list];
    ShooterPickup taken;
    if (!name[0] || name[strspn(name, NAME_LETTERS)] || strlen(name) > LONGEST_NAME) {
        pawl_json_report(entry, "name", PAWL_ERROR,
                         "a name has from 1 to %d letters, digits, _ and -", LONGEST_NAME);
    } else if ((list == ROSTER_AMMO || list == ROSTER_WEAPONS) &&
               shooter_find_gift(roster, name, &taken)) {
        pawl_json_report(entry, "name", PAWL_ERROR,
                         "\"%s\" already names something else that a pickup gives", name);
    } else if (shooter_roster_entries(roster, list).count == format->limit) {
        pawl_json_report(entry, NULL, PAWL_ERROR,
                         "with this one there are too many; the limit is %u", format->limit);
    } else {
        return true;
    }
    return false;
}

/* Copies the list, and appends the new entries with only their names. NULL if there is a fault. */
static char *enter_names(ShooterRoster *roster, RosterListId list, const PawlJson *array,
                         PawlArena *arena)
{
    const RosterList *format = &shooter_roster_lists[list];
    RosterEntries had = shooter_roster_entries(roster, list);
    size_t room = had.count + pawl_json_count(array);
    char *items =
        pawl_arena_alloc(arena, room < format->limit ? room : format->limit, format->entry_size);
    if (!items) {
        return NULL;
    }
    if (had.count) {
        memcpy(items, had.items, had.count * format->entry_size);
    }
    set_entries(roster, list, items, had.count);
    bool listed[SHOOTER_MAX_SPECIES] = {0};
    for (size_t i = 0; i < pawl_json_count(array); i++) {
        PawlJson entry = pawl_json_object_item(array, i);
        const char *name =
            pawl_json_require(&entry, "name") ? pawl_json_string(&entry, "name", NULL) : NULL;
        uint32_t id = shooter_find_entry(roster, list, name);
        if (id == SHOOTER_NONE) {
            id = shooter_roster_entries(roster, list).count;
            if (!name || !may_be_added(roster, list, &entry, name) ||
                !(name = pawl_arena_copy_string(arena, name))) {
                return NULL;
            }
            memcpy(items + id * format->entry_size, &name, sizeof name);
            set_entries(roster, list, items, id + 1);
        }
        if (listed[id]) {
            pawl_json_report(&entry, "name", PAWL_ERROR, "\"%s\" is in this list twice", name);
            return NULL;
        }
        listed[id] = true;
    }
    return items;
}

/* Makes the entry a copy of the one that it is `like`, but for its name and label. */
static void copy_entry(const RosterList *format, char *record, const char *original)
{
    const char *name;
    memcpy(&name, record, sizeof name);
    memmove(record, original, format->entry_size);
    memcpy(record, &name, sizeof name);
    for (const RosterKey *key = format->keys; key->name; key++) {
        if (strcmp(key->name, "label") == 0) {
            memcpy(record + key->offset, &name, sizeof name);
        }
    }
}

static void check_plain_attack(const PawlJson *entry, const ShooterAttack *attack)
{
    if (attack->delivery > SHOOTER_PROJECTILE) {
        pawl_json_report(entry, "attack", PAWL_ERROR,
                         "only one of a monster's moves can be a leap, a shock or a summons");
    } else if (pawl_json_member(entry, "attack").value &&
               !(attack->rate > 0 && attack->range > 0)) {
        pawl_json_report(entry, "attack", PAWL_ERROR, "a new attack needs a rate and a range");
    }
}

static void check_moves(const PawlJson *owner, const ShooterMoves *moves)
{
    PawlJson array = pawl_json_member(owner, "moves");
    for (uint32_t i = 0; i < moves->count && array.value; i++) {
        const ShooterMove *move = &moves->items[i];
        PawlJson item = pawl_json_item(&array, i);
        if ((move->attack.delivery == SHOOTER_SUMMON) != (move->summons != SHOOTER_NONE)) {
            pawl_json_report(
                &item, "summons", PAWL_ERROR,
                "a move names what it summons if, and only if, its delivery is summon");
        } else if (move->from >= move->attack.range) {
            pawl_json_report(&item, "from", PAWL_ERROR, "from must be less than the range of %g",
                             move->attack.range);
        }
    }
}

static void check_species(const PawlJson *entry, const ShooterSpecies *species)
{
    if (species->height < 2 * species->radius) {
        pawl_json_report(entry, "height", PAWL_ERROR,
                         "a height of %g is less than twice the radius of %g", species->height,
                         species->radius);
    }
    if (species->attack.range == 0 && species->moves.count == 0) {
        pawl_json_report(entry, NULL, PAWL_ERROR, "a monster needs an attack or moves");
    }
    check_plain_attack(entry, &species->attack);
    check_moves(entry, &species->moves);
    PawlJson phases = pawl_json_member(entry, "phases");
    for (uint32_t i = 0; i < species->phase_count && phases.value; i++) {
        PawlJson phase = pawl_json_item(&phases, i);
        if (i > 0 && species->phases[i].below >= species->phases[i - 1].below) {
            pawl_json_report(&phase, "below", PAWL_ERROR,
                             "a phase must begin at less health than the one before it");
        }
        check_moves(&phase, &species->phases[i].moves);
    }
}

/* The first `ready` entries are whole; the rest have only names. */
static void read_entries(Reader *reader, RosterListId list, const PawlJson *array, char *items,
                         uint32_t ready)
{
    static const char *const own_keys[] = {"name", "like", NULL};
    const RosterList *format = &shooter_roster_lists[list];
    for (size_t i = 0; i < pawl_json_count(array); i++) {
        size_t errors = array->issues->errors;
        PawlJson entry = pawl_json_item(array, i), like = pawl_json_member(&entry, "like");
        uint32_t id =
            shooter_find_entry(reader->roster, list, pawl_json_string(&entry, "name", ""));
        uint32_t original = id_of(reader->roster, list, &like, pawl_json_string(&like, NULL, NULL));
        char *record = items + id * format->entry_size;
        bool is_new = id == ready;
        reader->entry = shooter_entry_name(reader->roster, list, id);
        if (original < ready) {
            copy_entry(format, record, items + original * format->entry_size);
        } else if (original != SHOOTER_NONE) {
            pawl_json_report(&like, NULL, PAWL_ERROR,
                             "it can only be like one that comes before it");
        } else if (is_new) {
            set_defaults(format->keys, reader->entry, record);
        }
        refuse_unknown_keys(&entry, format->keys, own_keys);
        read_keys(reader, format->keys, &entry, record, is_new && !like.value);
        if (array->issues->errors == errors && list == ROSTER_SPECIES) {
            check_species(&entry, (const void *)record);
        } else if (array->issues->errors == errors && list == ROSTER_WEAPONS) {
            check_plain_attack(&entry, &((const ShooterWeapon *)(const void *)record)->attack);
        }
        ready += is_new;
    }
}

static void read_stock(const PawlJson *object, const ShooterRoster *roster, ShooterLoadout *loadout)
{
    PawlJson stock = pawl_json_object(object, "ammo");
    for (PawlJson member = {0}; pawl_json_next_member(&stock, &member);) {
        ShooterAmmo ammo = pawl_json_key_is_comment(member.key)
                               ? SHOOTER_NONE
                               : id_of(roster, ROSTER_AMMO, &member, member.key);
        if (ammo != SHOOTER_NONE) {
            loadout->ammo[ammo] =
                (uint32_t)pawl_json_int(&member, NULL, 0, roster->ammo[ammo].most, 0);
        }
    }
}

void shooter_read_loadout(const PawlJson *object, const ShooterRoster *roster,
                          ShooterLoadout *loadout)
{
    static const char *const own_keys[] = {"weapons", "ammo", NULL};
    size_t errors = object->issues->errors;
    *loadout = (ShooterLoadout){0};
    set_defaults(shooter_loadout_keys, NULL, (char *)loadout);
    refuse_unknown_keys(object, shooter_loadout_keys, own_keys);
    read_keys(&(Reader){.roster = roster}, shooter_loadout_keys, object, (char *)loadout, true);
    read_stock(object, roster, loadout);
    PawlJson weapons = pawl_json_array(object, "weapons");
    for (size_t i = 0; i < pawl_json_count(&weapons); i++) {
        PawlJson item = pawl_json_item(&weapons, i);
        ShooterWeaponId weapon =
            id_of(roster, ROSTER_WEAPONS, &item, pawl_json_string(&item, NULL, NULL));
        loadout->owned |= weapon == SHOOTER_NONE ? 0 : UINT64_C(1) << weapon;
    }
    if (object->issues->errors != errors) {
        return;
    }
    if (!loadout->owned) {
        pawl_json_report(object, "weapons", PAWL_ERROR, "a loadout needs at least one weapon");
    } else if (loadout->weapon == SHOOTER_NONE) {
        loadout->weapon = shooter_best_weapon(roster, loadout->owned, loadout->ammo);
    } else if (!(loadout->owned >> loadout->weapon & 1)) {
        pawl_json_report(object, "weapon", PAWL_ERROR, "the %s in hand is not among its weapons",
                         roster->weapons[loadout->weapon].name);
    }
}

static void read_loadouts(const PawlJson *root, ShooterRoster *roster, bool alone)
{
    PawlJson usual = pawl_json_object(root, "loadout");
    PawlJson deathmatch = pawl_json_object(root, "deathmatchLoadout");
    if (usual.value) {
        shooter_read_loadout(&usual, roster, &roster->loadout);
        roster->deathmatch_loadout = roster->loadout;
    } else if (alone) {
        pawl_json_require(root, "loadout");
    }
    if (deathmatch.value) {
        shooter_read_loadout(&deathmatch, roster, &roster->deathmatch_loadout);
    }
}

void shooter_read_roster(const PawlJson *root, ShooterRoster *roster, PawlArena *arena)
{
    static const char *const keys[] = {"version",           "standalone", "looks",   "ammo",
                                       "weapons",           "monsters",   "loadout", "difficulties",
                                       "deathmatchLoadout", NULL};
    if (!pawl_json_check_version(root, "version", "roster", SHOOTER_ROSTER_VERSION)) {
        return;
    }
    refuse_unknown_keys(root, NULL, keys);
    bool alone = pawl_json_bool(root, "standalone", false) || !roster->weapons;
    if (alone) { /* traps always need a look */
        *roster = (ShooterRoster){.looks = roster->looks, .look_count = roster->look_count};
        set_defaults(shooter_difficulties_keys, NULL, (char *)roster);
    }
    const ShooterRoster before = *roster;
    PawlJson arrays[ROSTER_LIST_COUNT];
    char *items[ROSTER_LIST_COUNT];
    for (RosterListId list = 0; list < ROSTER_LIST_COUNT; list++) {
        arrays[list] = pawl_json_array(root, shooter_roster_lists[list].key);
        items[list] = enter_names(roster, list, &arrays[list], arena);
        if (!items[list]) {
            return;
        }
    }
    Reader reader = {.roster = roster, .arena = arena};
    for (RosterListId list = 0; list < ROSTER_LIST_COUNT; list++) {
        read_entries(&reader, list, &arrays[list], items[list],
                     shooter_roster_entries(&before, list).count);
    }
    PawlJson difficulties = pawl_json_member(root, "difficulties");
    read_object(&reader, shooter_difficulties_keys, &difficulties, (char *)roster, false);
    if (!root->issues->errors) {
        read_loadouts(root, roster, alone);
    }
}
