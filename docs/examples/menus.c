/* Every kind of menu row, and settings that are kept between runs. */
#include <pawl/render.h>

typedef enum Screen { MAIN, SETTINGS, CHAPTERS, QUIT } Screen;

typedef struct Program {
    Screen screen;
    int chapter, difficulty;
    char name[48];
    bool hints;
    PawlStandardSettings standard;
    PawlSettings settings;
} Program;

/* A fault of the file is printed, and the program goes on. */
static void report(PawlHost *host, PawlIssues *issues)
{
    pawl_host_report(host, PAWL_SETTINGS_FILE, issues);
    pawl_issues_free(issues);
}

static bool start(PawlHost *host)
{
    Program *program = host->state;
    *program = (Program){
        .chapter = 1, .name = "Ada", .hints = true, .standard = pawl_standard_settings_defaults()};
    PawlSettings *settings = &program->settings;
    pawl_settings_add(settings, &(PawlSetting){.key = "name",
                                               .label = "Your name",
                                               .text = program->name,
                                               .text_size = sizeof program->name});
    pawl_settings_add(settings,
                      &(PawlSetting){.key = "hints", .label = "Hints", .toggle = &program->hints});
    pawl_settings_add_standard(settings, &program->standard,
                               PAWL_SETTINGS_SOUND | PAWL_SETTINGS_FULLSCREEN);
    host->settings = &program->standard.host;
    PawlIssues issues = {0};
    pawl_settings_load(settings, &host->data, &issues);
    report(host, &issues);
    return true;
}

static void save(PawlHost *host)
{
    const Program *program = host->state;
    PawlIssues issues = {0};
    pawl_settings_save(&program->settings, &host->data, &issues);
    report(host, &issues);
}

static void main_page(Program *program, PawlMenu *menu)
{
    static const char *const difficulties[] = {"Gentle", "Fair", "Cruel", NULL};
    char chapter[32];
    pawl_format(chapter, sizeof chapter, "You are in chapter %d", program->chapter);
    pawl_menu_begin(menu, &(PawlPage){.title = "Menus"});
    pawl_menu_text(menu, "Hello, %s.", program->name);
    if (pawl_menu_captioned(menu, "Choose chapter", chapter)) {
        program->screen = CHAPTERS;
    }
    pawl_menu_choice(menu, "Difficulty", &program->difficulty, difficulties);
    if (pawl_menu_button(menu, "Settings")) {
        program->screen = SETTINGS;
    }
    if (pawl_menu_back(menu, "Quit")) {
        program->screen = QUIT;
    }
    pawl_menu_end(menu);
}

static void chapters_page(Program *program, PawlMenu *menu)
{
    pawl_menu_begin(menu, &(PawlPage){.title = "Chapters"});
    for (int chapter = 1; chapter <= 30; chapter++) {
        char label[32];
        if (chapter % 10 == 1) {
            pawl_format(label, sizeof label, "Book %d", chapter / 10 + 1);
            pawl_menu_heading(menu, label);
        }
        pawl_format(label, sizeof label, "Chapter %d", chapter);
        if (pawl_menu_entry(menu, label, chapter < program->chapter ? "read" : "new")) {
            program->chapter = chapter;
            program->screen = MAIN;
        }
    }
    if (pawl_menu_back(menu, "Back")) {
        program->screen = MAIN;
    }
    pawl_menu_end(menu);
}

static void frame(PawlHost *host)
{
    Program *program = host->state;
    pawl_draw_gradient(host->canvas, pawl_canvas_visible(host->canvas), pawl_rgb(0x4C86C6),
                       pawl_rgb(0xF2C9A0));
    if (program->screen == MAIN) {
        main_page(program, host->menu);
    } else if (program->screen == CHAPTERS) {
        chapters_page(program, host->menu);
    } else if (program->screen == SETTINGS) {
        bool closed = pawl_settings_screen(&program->settings, host->menu).closed;
        program->screen = closed ? MAIN : SETTINGS;
    } else {
        PawlReply reply = pawl_menu_ask(
            host->menu, &(PawlQuestion){.title = "Quit?", .text = "Your settings are kept."});
        program->screen = reply == PAWL_REPLY_NO ? MAIN : QUIT;
        if (reply == PAWL_REPLY_YES) {
            pawl_window_close(host->window);
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const files[] = {PAWL_SETTINGS_FILE, NULL};
    return pawl_host_run(&(PawlHostDesc){.title = "Menus",
                                         .game = "menus-example",
                                         .data_entries = files,
                                         .state_size = sizeof(Program),
                                         .start = start,
                                         .frame = frame,
                                         .save = save},
                         argc, argv);
}
