/* A session's content is two JSON texts with a zero byte between them: a heading, which says how
 * the level was started, and the level as a replay embeds it. */
#include <pawl/game/online.h>

#include "runtime.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_HEADING = 1 << 20 };

struct PawlOnline {
    PawlOnlineDesc desc;
    PawlSession *session;
    json_t *heading; /* a joiner's latest */
};

static json_t *text_to_json(const char *text)
{
    return !text || strlen(text) <= PAWL_MAX_ONLINE_TEXT ? json_string(text ? text : "") : NULL;
}

static bool write_heading(const PawlOnlineLevel *level, PawlBuffer *content, PawlError *error)
{
    json_t *title = text_to_json(level->title), *mode = text_to_json(level->mode);
    if (!title || !mode) {
        json_decref(title);
        json_decref(mode);
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a level's title and mode must be UTF-8, of at most %d bytes",
                         PAWL_MAX_ONLINE_TEXT);
    }
    const PawlSimDesc *desc = &level->sim->desc;
    json_t *heading = json_pack("{so so sI sI sI so}", "title", title, "mode", mode, "seed",
                                (json_int_t)desc->seed, "players", (json_int_t)desc->players,
                                "gameData", (json_int_t)desc->kinds->content_hash, "start",
                                pawl_sim_start_to_json(level->sim));
    bool written = heading ? pawl_json_write_up_to(heading, LONGEST_HEADING, content, error)
                           : pawl_fail_memory(error);
    json_decref(heading);
    pawl_buffer_append(content, "", 1);
    return written;
}

/* The world points into `content`. */
static bool describe_world(const PawlOnlineLevel *level, PawlBuffer *content,
                           PawlSessionWorld *world, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (!level->sim) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a host needs a simulation");
    }
    const PawlLevel *own = level->sim->desc.level;
    if (!pawl_level_check_confined(own, error) || !write_heading(level, content, error) ||
        !pawl_level_embed(own, content, error)) {
        return false;
    }
    *world = (PawlSessionWorld){.stepper = level->recorder ? pawl_recorder_stepper(level->recorder)
                                                           : pawl_sim_stepper(level->sim),
                                .content = content->data,
                                .content_size = content->size,
                                .last_step = level->last_step};
    return content->size <= PAWL_MAX_SESSION_CONTENT ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "as JSON this level is %zu MiB, and one that is played online at most %zu",
                     (content->size >> 20) + 1, PAWL_MAX_SESSION_CONTENT >> 20);
}

static const char *read_text(const PawlJson *heading, const char *key)
{
    const char *text = pawl_json_string(heading, key, "");
    if (strlen(text) > PAWL_MAX_ONLINE_TEXT) {
        pawl_json_report(heading, key, PAWL_ERROR, "is over %d bytes", PAWL_MAX_ONLINE_TEXT);
    }
    return text;
}

/* NULL for a fault, which it reports. */
static PawlLevel *read_level(const char *text, size_t size, const PawlKinds *kinds,
                             PawlIssues *issues)
{
    PawlLevel *level = pawl_level_parse_embedded(text, size, issues);
    PawlError escape;
    if (level && !pawl_level_check_confined(level, &escape)) {
        pawl_issues_add_error(issues, &escape);
    } else if (level && pawl_level_validate(level, kinds, issues)) {
        level->from_peer = true;
        return level;
    }
    pawl_level_destroy(level);
    return NULL;
}

static bool build_level(const PawlOnline *online, const PawlJson *heading, const char *text,
                        size_t size, PawlOnlineLevel *built, PawlError *error)
{
    PawlSimDesc desc = online->desc.sim;
    const int64_t own_data = (int64_t)desc.kinds->content_hash;
    if (pawl_json_int(heading, "gameData", INT64_MIN, INT64_MAX, own_data) != own_data) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the host's game differs from this one in the figures of its rules");
    }
    desc.seed = (uint64_t)pawl_json_int(heading, "seed", INT64_MIN, INT64_MAX, 0);
    desc.players = (uint32_t)pawl_json_int(heading, "players", 1, PAWL_MAX_PLAYERS, 1);
    built->title = read_text(heading, "title");
    built->mode = read_text(heading, "mode");
    PawlJson start = pawl_json_object(heading, "start");
    pawl_json_require(heading, "start");
    PawlLevel *level =
        heading->issues->errors ? NULL : read_level(text, size, desc.kinds, heading->issues);
    built->sim = pawl_sim_start_again(&desc, level, &start, error);
    return built->sim != NULL;
}

static bool load_world(void *user, const void *content, size_t size, PawlSessionWorld *world,
                       PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlOnline *online = user;
    const char *gap = size ? memchr(content, 0, size) : NULL;
    if (!gap) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the host sent no level");
    }
    size_t heading_size = (size_t)(gap - (const char *)content);
    size_t level_size = size - heading_size - 1;
    PawlIssues issues = {.allocator = online->desc.sim.allocator};
    PawlJson heading;
    if (!pawl_json_parse_up_to(&heading, content, heading_size, LONGEST_HEADING, &issues)) {
        return pawl_issues_conclude(&issues, error);
    }
    PawlOnlineLevel level = {0};
    bool loaded = build_level(online, &heading, gap + 1, level_size, &level, error) &&
                  online->desc.on_level(online->desc.user, &level, error);
    if (loaded) {
        json_decref(online->heading);
        online->heading = json_incref(heading.value);
        *world = (PawlSessionWorld){.stepper = pawl_sim_stepper(level.sim),
                                    .replay = {.content_name = level.sim->desc.level->name,
                                               .content = gap + 1,
                                               .content_size = level_size,
                                               .tuning = json_object_get(online->heading, "start"),
                                               .seed = level.sim->desc.seed}};
    } else {
        pawl_sim_destroy(level.sim);
    }
    pawl_json_free(&heading);
    pawl_issues_free(&issues);
    return loaded;
}

static PawlOnline *create(const PawlOnlineDesc *desc, PawlError *error)
{
    PawlOnline *online = pawl_alloc(desc->session.allocator, 1, sizeof *online);
    if (online) {
        online->desc = *desc;
    } else {
        pawl_fail_memory(error);
    }
    return online;
}

static PawlOnline *if_it_has_a_session(PawlOnline *online)
{
    if (online && online->session) {
        return online;
    }
    pawl_online_destroy(online);
    return NULL;
}

PawlOnline *pawl_online_host(const PawlOnlineDesc *desc, const PawlOnlineLevel *level,
                             PawlError *error)
{
    PawlOnline *online = create(desc, error);
    PawlBuffer content = {.allocator = desc->session.allocator};
    PawlSessionDesc session = desc->session;
    if (online && describe_world(level, &content, &session.world, error)) {
        online->session = pawl_session_host(&session, error);
    }
    pawl_buffer_free(&content);
    return if_it_has_a_session(online);
}

PawlOnline *pawl_online_join(const PawlOnlineDesc *desc, PawlError *error)
{
    if (!desc->sim.kinds || !desc->on_level) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a joiner needs `sim.kinds` and `on_level`");
        return NULL;
    }
    PawlOnline *online = create(desc, error);
    if (online) {
        PawlSessionDesc session = desc->session;
        session.load = load_world;
        session.user = online;
        session.game = desc->sim.kinds->desc.game;
        session.version = desc->sim.kinds->desc.version;
        session.engine_version = SIM_VERSION;
        online->session = pawl_session_join(&session, error);
    }
    return if_it_has_a_session(online);
}

void pawl_online_destroy(PawlOnline *online)
{
    if (online) {
        pawl_session_destroy(online->session);
        json_decref(online->heading);
        pawl_free(online->desc.session.allocator, online);
    }
}

PawlSession *pawl_online_session(const PawlOnline *online)
{
    return online->session;
}

bool pawl_online_change_level(PawlOnline *online, const PawlOnlineLevel *level, PawlError *error)
{
    PawlBuffer content = {.allocator = online->desc.session.allocator};
    PawlSessionWorld world;
    bool changed = describe_world(level, &content, &world, error) &&
                   pawl_session_change_world(online->session, &world, error);
    pawl_buffer_free(&content);
    return changed;
}
