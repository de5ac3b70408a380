/* The help of the language's file, as one scrolling column. Each part moves the pen down, and only
 * measures if the canvas is NULL. */
#include "actions.h"
#include "screens.h"

#define TEXT_SIZE 38.0f
#define ICON 120.0f

typedef struct Pen {
    App *app;
    PawlCanvas *canvas;
    PawlRect at;
} Pen;

static void write_text(Pen *pen, float indent, float size, uint32_t color, const char *text)
{
    PawlTextStyle style = skin_ink_style(&pen->app->skin, size, PAWL_ALIGN_LEFT);
    style.color = pawl_rgb(color);
    pen->at.y += pawl_draw_paragraph(pen->canvas, &style, pawl_vec2(pen->at.x + indent, pen->at.y),
                                     pen->at.w - indent, text);
}

static void write_bullet(Pen *pen, const PawlJson *item)
{
    if (pen->canvas) {
        pawl_draw_disc(pen->canvas, pawl_vec2(pen->at.x + 16, pen->at.y + TEXT_SIZE * 0.7f), 8,
                       pawl_rgb(0xe08a12));
    }
    write_text(pen, 44, TEXT_SIZE, INK, pawl_json_string(item, NULL, ""));
    pen->at.y += 12;
}

static void draw_row_icons(const Pen *pen, const PawlJson *row, PawlRect plate)
{
    const char *files[] = {pawl_json_string(row, "sprite", ""),
                           pawl_json_string(row, "with", NULL)};
    pawl_draw_box(pen->canvas, plate, 24, pawl_rgb(0x493370));
    for (int i = 0; i < 2 && files[i]; i++) {
        PawlVec2 centre =
            along(pawl_rect_centre(plate), pawl_vec2(2 * i - 1, 0), files[1] ? 50 : 0);
        PawlSprite icon = {media_picture(&pen->app->media, files[i]), centre,
                           square(files[1] ? 100 : ICON - 8)};
        pawl_draw_sprite(pen->canvas, &icon);
    }
}

static void write_row(Pen *pen, const PawlJson *row)
{
    PawlRect plate = {pen->at.x, pen->at.y + 6, pawl_json_has(row, "with") ? 220 : ICON, ICON};
    if (pen->canvas) {
        draw_row_icons(pen, row, plate);
    }
    write_text(pen, plate.w + 24, TEXT_SIZE, 0x9a4a08, pawl_json_string(row, "label", ""));
    write_text(pen, plate.w + 24, TEXT_SIZE - 4, INK, pawl_json_string(row, "text", ""));
    pen->at.y = pawl_max(pen->at.y, plate.y + plate.h) + 20;
}

static void write_each(Pen *pen, const PawlJson *parent, const char *key,
                       void (*write)(Pen *, const PawlJson *))
{
    PawlJson list = pawl_json_array(parent, key);
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson item = pawl_json_item(&list, i);
        write(pen, &item);
    }
}

static void write_block(Pen *pen, const PawlJson *block)
{
    const char *type = pawl_json_string(block, "type", "");
    if (is(type, "bullets")) {
        write_each(pen, block, "items", write_bullet);
    } else if (is(type, "rows")) {
        write_each(pen, block, "rows", write_row);
    } else {
        write_text(pen, 0, TEXT_SIZE, INK, pawl_json_string(block, "text", ""));
    }
    pen->at.y += 16;
}

static void write_section(Pen *pen, const PawlJson *section)
{
    write_text(pen, 0, 54, 0xc22620, pawl_json_string(section, "header", ""));
    if (pen->canvas) {
        pawl_draw_box(pen->canvas, pawl_rect(pen->at.x, pen->at.y + 4, pen->at.w, 5), 3,
                      pawl_rgb(0xefd3a0));
    }
    pen->at.y += 26;
    write_each(pen, section, "blocks", write_block);
    pen->at.y += 20;
}

static float draw_help(App *app, PawlCanvas *canvas, PawlRect area)
{
    Pen pen = {app, canvas, area};
    PawlJson help = pawl_json_object(pawl_language_json(app->skin.language), "help");
    write_each(&pen, &help, "sections", write_section);
    return pen.at.y - area.y;
}

static bool draw_element(App *app, PawlElement *element)
{
    if (is(element->id, "title")) {
        PawlJson help = pawl_json_object(pawl_language_json(app->skin.language), "help");
        element->text = pawl_json_string(&help, "title", "");
    } else if (is(element->type, "list")) {
        screens_draw_scrolling(&app->screens, element->box, draw_help);
    }
    return false;
}

const Screen help_screen = {
    .name = "help",
    .layout = {(const PawlElementType[]){{"list"}}, 1},
    .actions = (const Action[]){{"close", close_dialog}, {NULL}},
    .back = "close",
    .element = draw_element,
};
