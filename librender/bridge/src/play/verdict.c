#include "verdict.h"

#include "colors.h"

#include <pawl/core.h>
#include <pawl/core/platform.h>
#include <pawl/game.h>
#include <pawl/render.h>

#include <ctype.h>
#include <stdatomic.h>
#include <string.h>

#define SECONDS_OF_GOOD_NEWS 8
#define SECONDS_OF_BAD_NEWS 20
#define WIDTH 380
#define MARGIN 24

struct Verdict {
    const PawlAllocator *allocator;
    size_t file_warnings;
    PawlThread thread;
    bool running;
    atomic_bool cancelled, done;

    /* These belong to the thread, until it sets `done`. */
    PawlProof *(*prove)(const PawlProofDesc *desc, PawlIssues *issues);
    PawlProofDesc desc;
    PawlIssues issues;
    PawlVerdict result;

    char text[600]; /* empty if there is nothing to say */
    uint32_t color;
    float seconds_left;
};

static bool is_cancelled(void *user)
{
    return ((Verdict *)user)->cancelled;
}

static void prove(void *argument)
{
    Verdict *verdict = argument;
    PawlProof *proof = verdict->prove(&verdict->desc, &verdict->issues);
    verdict->result = proof ? proof->verdict : PAWL_UNDECIDED;
    pawl_proof_destroy(proof);
    verdict->done = true;
}

Verdict *pawl_verdict_start(const PawlGame *game, const PawlGameDesc *desc, size_t warnings)
{
    bool provable = desc->prove || pawl_kinds_players_walk(desc->kinds);
    Verdict *verdict = game->host->options.frames || !provable
                           ? NULL
                           : pawl_alloc(desc->allocator, 1, sizeof *verdict);
    if (!verdict) {
        return NULL;
    }
    const PawlSimDesc *sim = pawl_sim_desc(game->sim);
    /* The proof has the default allocator, since the game's may not be thread-safe. */
    *verdict = (Verdict){.allocator = desc->allocator,
                         .file_warnings = warnings,
                         .running = true,
                         .prove = desc->prove ? desc->prove : pawl_prove,
                         .desc = {.level = sim->level,
                                  .kinds = sim->kinds,
                                  .tuning = sim->tuning,
                                  .difficulty = sim->difficulty,
                                  .cancelled = is_cancelled,
                                  .user = verdict},
                         .text = "Proving the level...",
                         .color = COLOR_REMARK,
                         .seconds_left = INFINITY};
    if (!pawl_thread_start(&verdict->thread, prove, verdict)) {
        pawl_free(desc->allocator, verdict);
        return NULL;
    }
    return verdict;
}

void pawl_verdict_destroy(Verdict *verdict)
{
    if (!verdict) {
        return;
    }
    verdict->cancelled = true;
    pawl_thread_join(&verdict->thread);
    pawl_issues_free(&verdict->issues);
    pawl_free(verdict->allocator, verdict);
}

/* The issue that says why the level is not proved. NULL if it has no exit to reach. */
static const PawlIssue *find_cause(const PawlIssues *issues)
{
    static const char undecided[] = "not proved";
    for (size_t i = 0; i < issues->count; i++) {
        const PawlIssue *issue = &issues->items[i];
        if (issue->severity == PAWL_ERROR ||
            strncmp(issue->detail.message, undecided, sizeof undecided - 1) == 0) {
            return issue;
        }
    }
    return NULL;
}

static void describe(Verdict *verdict)
{
    bool good = verdict->result == PAWL_COMPLETABLE;
    const PawlIssue *cause = good ? NULL : find_cause(&verdict->issues);
    if (!good && !cause) {
        verdict->text[0] = '\0';
        return;
    }
    size_t warnings = verdict->file_warnings + verdict->issues.warnings -
                      (cause && cause->severity == PAWL_WARNING);
    char line[32] = "", count[48] = "";
    if (cause && cause->detail.line > 0) {
        pawl_format(line, sizeof line, " (line %u)", (unsigned)cause->detail.line);
    }
    if (warnings > 0) {
        pawl_format(count, sizeof count, " %zu %s.", warnings,
                    warnings == 1 ? "warning" : "warnings");
    }
    pawl_format(verdict->text, sizeof verdict->text, "%s%s.%s",
                good ? "the level can be completed" : cause->detail.message, line, count);
    verdict->text[0] = (char)toupper((unsigned char)verdict->text[0]);
    verdict->color = good                                 ? COLOR_GOOD
                     : verdict->result == PAWL_IMPOSSIBLE ? COLOR_ERROR
                                                          : COLOR_WARNING;
    verdict->seconds_left = good ? SECONDS_OF_GOOD_NEWS : SECONDS_OF_BAD_NEWS;
}

static void finish(Verdict *verdict, const PawlGame *game)
{
    pawl_thread_join(&verdict->thread);
    verdict->running = false;
    describe(verdict);
    pawl_host_print_issues(game->host, game->run->entry.path.text, &verdict->issues);
    pawl_log(&game->host->log, PAWL_LOG_INFO, "verdict: %s",
             verdict->text[0] ? verdict->text : "none");
}

void pawl_verdict_update(Verdict *verdict, const PawlGame *game)
{
    if (verdict && verdict->running && verdict->done) {
        finish(verdict, game);
    } else if (verdict && game->screen == PAWL_SCREEN_PLAYING) {
        verdict->seconds_left -= game->host->seconds;
    }
}

static bool is_shown(const Verdict *verdict, const PawlGame *game)
{
    return verdict->text[0] &&
           (game->screen == PAWL_SCREEN_PLAYING ? verdict->seconds_left > 0 || game->flying
                                                : game->screen == PAWL_SCREEN_PAUSED);
}

void pawl_verdict_draw(const Verdict *verdict, const PawlGame *game)
{
    if (!verdict || !is_shown(verdict, game)) {
        return;
    }
    PawlCanvas *canvas = game->host->canvas;
    PawlRect safe = pawl_rect_grow(pawl_canvas_visible(canvas), -MARGIN);
    PawlTextStyle style = pawl_game_text_style(game, 22, PAWL_ALIGN_LEFT, verdict->color);
    PawlRect box = pawl_rect(safe.x + safe.w - WIDTH, safe.y, WIDTH, 0);
    PawlVec2 corner = pawl_vec2(box.x, box.y);
    box.h = pawl_draw_paragraph(NULL, &style, corner, box.w, verdict->text);
    pawl_draw_box(canvas, pawl_rect_grow(box, 10), 4, pawl_rgba(COLOR_SHADOW, 0.8f));
    pawl_draw_paragraph(canvas, &style, corner, box.w, verdict->text);
}

bool pawl_verdict_is_pending(const Verdict *verdict)
{
    return verdict->running;
}

const char *pawl_verdict_text(const Verdict *verdict)
{
    return verdict->text;
}
