#include "trial.h"

#include <string.h>

PawlVerdict try_level(Trial *trial, const char *brushes, const char *entities)
{
    char json[4096];
    pawl_format(json, sizeof json,
                "{%s'brushes':[%s],'entities':[{'type':'player_spawn','at':[%s]},%s]}",
                trial->general ? "'version':2,'player':{'walkSpeed':6}," : "", brushes,
                trial->start ? trial->start : "0,0,0", entities);
    PawlReach reach = pawl_reach(trial->desc.tuning);
    PawlProofDesc desc = trial->desc;
    desc.kinds = trial->kinds = trial->kinds ? trial->kinds : plain_kinds();
    desc.level = trial->level = pawl_level_parse(quoted(json), strlen(json), trial->kinds, NULL);
    desc.reach = desc.reach || trial->undeclared ? desc.reach : &reach;
    assert_non_null(trial->level);
    trial->level->gravity = trial->gravity;
    trial->proof = pawl_prove(&desc, &trial->issues);
    assert_non_null(trial->proof);
    return trial->proof->verdict;
}

void finish(Trial *trial)
{
    pawl_proof_destroy(trial->proof);
    pawl_level_destroy(trial->level);
    pawl_kinds_destroy(trial->kinds);
    pawl_issues_free(&trial->issues);
    *trial = (Trial){0};
}
