/* pawl: checks, plays and rates the content of both games, with no display. */
#include <shooter/bot.h>
#include <shooter/match_bots.h>
#include <shooter/rules.h>

#include <pawl/stagetool.h>
#include <pawl/tool.h>

static PawlKinds *create_kinds(void)
{
    return shooter_kinds_create(NULL);
}

static void describe_scores(const PawlSim *sim, PawlBuffer *phrase, json_t *keys)
{
    ShooterScoreboard board = shooter_scoreboard(sim);
    json_t *scores = json_array();
    for (uint32_t i = 0; i < board.count; i++) {
        const ShooterScore *row = &board.rows[i];
        pawl_buffer_print(phrase, "%sseat %u: %d frags, %u deaths", phrase->size ? "; " : "",
                          row->seat, row->frags, row->deaths);
        json_array_append_new(scores, json_pack("{si si si}", "seat", (int)row->seat, "frags",
                                                (int)row->frags, "deaths", (int)row->deaths));
    }
    json_object_set_new(keys, "scores", scores);
}

static void describe_tally(const PawlSim *sim, PawlBuffer *phrase, json_t *keys)
{
    ShooterTally tally = shooter_tally(sim);
    if (shooter_mode(sim) != SHOOTER_DEATHMATCH) {
        pawl_buffer_print(phrase, "%u of %u monsters, %u of %u secrets", tally.kills,
                          tally.monsters, tally.secrets_found, tally.secrets);
    }
    json_object_set_new(keys, "kills", json_integer(tally.kills));
    json_object_set_new(keys, "secrets", json_integer(tally.secrets_found));
    if (shooter_mode(sim) != SHOOTER_SOLO) {
        describe_scores(sim, phrase, keys);
    }
}

static void check_music(const PawlLevel *level, const char *assets, PawlIssues *issues)
{
    if (level->music && level->music[0] &&
        !pawl_path_exists(pawl_path("%s/sound/%s.ogg", assets, level->music).text) &&
        !pawl_path_exists(pawl_path("%s/sound/%s.wav", assets, level->music).text)) {
        pawl_issues_add(issues, PAWL_WARNING, "$.music", "the game has no music named \"%s\"",
                        level->music);
    }
}

int main(int argc, char **argv)
{
    const PawlToolDesc desc = {
        .program = "pawl",
        .version = PAWL_VERSION,
        .create_kinds = create_kinds,
        .prove = shooter_prove,
        .bots = &shooter_bots,
        .actors = "monsters",
        .describe = describe_tally,
        .check_files = check_music,
        .replay_games = (const PawlReplayGame[]){pawl_stage_replay_game(), {0}},
        .subjects = (const PawlSubject[]){pawl_stage_subject("match3"), {0}},
    };
    return pawl_tool_main(&desc, argc, argv);
}
