/* A menu's life, and the way from page to page. */
#include "menu_internal.h"
#include "ui/ui_internal.h"

#include <pawl/core/hash.h>

#include <string.h>

PawlMenu *pawl_menu_create(const PawlMenuDesc *desc, PawlError *error)
{
    if (!desc->ui || !(desc->font || desc->theme.font)) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a menu needs a UI and a font");
        return NULL;
    }
    PawlCanvas *canvas = pawl_ui_canvas(desc->ui);
    const PawlAllocator *allocator = pawl_window_allocator(pawl_canvas_window(canvas));
    PawlMenu *menu = pawl_alloc(allocator, 1, sizeof *menu);
    if (!menu) {
        pawl_fail_memory(error);
        return NULL;
    }
    *menu = (PawlMenu){.ui = desc->ui,
                       .canvas = canvas,
                       .audio = desc->audio,
                       .font = desc->font ? desc->font : desc->theme.font,
                       .allocator = allocator,
                       .strings.allocator = allocator,
                       .layout.zoom = 1};
    pawl_menu_set_theme(menu, &desc->theme);
    return menu;
}

void pawl_menu_destroy(PawlMenu *menu)
{
    if (menu) {
        pawl_arena_free(&menu->strings);
        pawl_array_free(menu->allocator, &menu->rows);
        pawl_array_free(menu->allocator, &menu->before);
        pawl_free(menu->allocator, menu);
    }
}

PawlUi *pawl_menu_ui(const PawlMenu *menu)
{
    return menu->ui;
}

void pawl_menu_set_theme(PawlMenu *menu, const PawlTheme *theme)
{
    menu->theme = pawl_theme_with_defaults(theme, menu->font);
}

const PawlTheme *pawl_menu_theme(const PawlMenu *menu)
{
    return &menu->theme;
}

/* Returns to the page if it led here, and otherwise enters it afresh. */
static void visit(PawlMenu *menu, uint64_t page)
{
    size_t found = 0;
    while (found < menu->depth && menu->visits[found].page != page) {
        found++;
    }
    if (found == PAWL_MENU_MAX_DEPTH) {
        memmove(menu->visits, menu->visits + 1, --found * sizeof *menu->visits);
        menu->depth = found;
    }
    if (found == menu->depth) {
        menu->visits[found] = (PawlVisit){.page = page};
    }
    menu->depth = found + 1;
    pawl_ui_set_focused(menu->ui, menu->visits[found].focused);
}

void pawl_menu_begin(PawlMenu *menu, const PawlPage *page)
{
    menu->page = page ? *page : (PawlPage){0};
    menu->page.title = pawl_arena_copy_string(&menu->strings, menu->page.title);
    menu->columns = 1;

    uint64_t id = pawl_hash_string(menu->page.title ? menu->page.title : "", 0);
    bool was_closed = pawl_ui_frame(menu->ui) > menu->frame + 1;
    menu->frame = pawl_ui_frame(menu->ui);
    menu->depth = was_closed ? 0 : menu->depth;
    menu->arrived = menu->arrived || menu->depth == 0 || menu->visits[menu->depth - 1].page != id;
    PawlRows spare = menu->before;
    menu->before = menu->rows;
    menu->rows = spare;
    menu->rows.count = 0;
    if (menu->arrived) {
        menu->before.count = 0;
        visit(menu, id);
    }
}

void pawl_menu_end(PawlMenu *menu)
{
    pawl_page_lay_out(menu);
    pawl_page_draw(menu);
    pawl_arena_free(&menu->strings);
    menu->arrived = false;
}

PawlReply pawl_menu_ask(PawlMenu *menu, const PawlQuestion *question)
{
    pawl_menu_begin(menu, &(PawlPage){.title = question->title, .width = 720});
    if (question->text) {
        pawl_menu_text(menu, "%s", question->text);
    }
    bool no = pawl_menu_back(menu, question->no ? question->no : "No");
    bool yes = pawl_menu_button(menu, question->yes ? question->yes : "Yes");
    if (question->hint) {
        pawl_menu_colored_text(menu, menu->theme.faint, "%s", question->hint);
    }
    pawl_menu_end(menu);
    if (!no && !yes) {
        return PAWL_REPLY_NONE;
    }
    /* Forgotten, so that asking again starts on "no". */
    menu->depth--;
    menu->arrived = true;
    return no ? PAWL_REPLY_NO : PAWL_REPLY_YES;
}
