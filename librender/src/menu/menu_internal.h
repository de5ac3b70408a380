/* A page is made in two passes. Each row's call answers the input at once, with the rectangle that
 * the row had in the frame before, and records what to show. pawl_menu_end then knows every row, so
 * it lays the page out and draws it in the same frame. */
#ifndef PAWL_RENDER_MENU_INTERNAL_H
#define PAWL_RENDER_MENU_INTERNAL_H

#include <pawl/core/array.h>
#include <pawl/render/menu.h>

#define PAWL_MENU_MAX_DEPTH 8 /* of pages that are remembered */
#define PAWL_ROW_MARGIN 20.0f
#define PAWL_CAPTION_HEIGHT 22.0f
#define PAWL_TEXT_PADDING 8.0f

/* Those from PAWL_ROW_BUTTON on are widgets, and those from PAWL_ROW_ENTRY on show a value. */
typedef enum PawlRowType {
    PAWL_ROW_SPACE,
    PAWL_ROW_HEADING,
    PAWL_ROW_TEXT,
    PAWL_ROW_BUTTON,
    PAWL_ROW_CAPTIONED,
    PAWL_ROW_ENTRY,
    PAWL_ROW_TOGGLE,
    PAWL_ROW_CHOICE,
    PAWL_ROW_SLIDER,
    PAWL_ROW_TEXT_FIELD,
} PawlRowType;

typedef struct PawlRow {
    PawlRowType type;
    uint64_t id; /* the hash of a widget's id */
    const char *label, *value;
    int columns;
    float height;    /* of a space */
    PawlColor color; /* of a text */
    float share;     /* how far along a slider or a switch is */
    bool editing;
    PawlTextCursor cursor;
    float text_shift; /* how far left a long text has moved, to show its caret */
    PawlWidget widget;
    PawlRect rect;
} PawlRow;

typedef PAWL_ARRAY(PawlRow) PawlRows;

/* What is kept of a page while the player is on it, or on one that it led to. */
typedef struct PawlVisit {
    uint64_t page;
    uint64_t focused;
    float scroll, scroll_target;
} PawlVisit;

/* In the page's space. */
typedef struct PawlPageLayout {
    float zoom; /* of that space, against the fitted picture */
    PawlRect panel, title;
    PawlRect view;       /* through which the rows are seen */
    PawlRect bar, thumb; /* empty if the page does not scroll */
} PawlPageLayout;

struct PawlMenu {
    PawlUi *ui;
    PawlCanvas *canvas;
    PawlAudio *audio;
    PawlFont *font;
    const PawlAllocator *allocator;
    PawlTheme theme;

    PawlPage page;
    PawlArena strings;     /* of this frame */
    PawlRows rows, before; /* of this frame, and of this page in the one before */
    int columns;
    PawlPageLayout layout;

    PawlVisit visits[PAWL_MENU_MAX_DEPTH]; /* the last is this page */
    size_t depth;
    uint64_t frame;    /* the UI's, when a page was last begun */
    bool arrived;      /* this is the page's first frame */
    bool dragging;     /* the held button went down on a slider's track or in a text's box */
    bool dragging_bar; /* or on the scroll bar */
    float caret_seconds;
};

PawlTheme pawl_theme_with_defaults(const PawlTheme *theme, PawlFont *font);
PawlColor pawl_color_or(PawlColor color, PawlColor fallback);
PawlSliderRange pawl_slider_range_with_defaults(PawlSliderRange range);
PawlTextStyle pawl_theme_style(const PawlTheme *theme, float size, PawlAlign align,
                               PawlColor color);

/* Pushes the canvas into the page's space. */
void pawl_page_push_space(const PawlMenu *menu);
/* Places the rows and scrolls them. */
void pawl_page_lay_out(PawlMenu *menu);
/* Where a row with a value shows its control. */
PawlRect pawl_row_control(PawlRect row);
PawlRect pawl_row_slider_track(PawlRect row);
PawlRect pawl_row_text_box(PawlRect row);
/* The width of a text field's first `length` bytes. */
float pawl_row_text_width(PawlMenu *menu, const char *text, size_t length);

void pawl_page_draw(PawlMenu *menu);

static inline PawlTextStyle pawl_theme_sentence_style(const PawlTheme *theme, PawlColor color)
{
    return pawl_theme_style(theme, 24, PAWL_ALIGN_CENTRE, color);
}

static inline PawlTextStyle pawl_theme_value_style(const PawlTheme *theme, PawlAlign align,
                                                   PawlColor color)
{
    return pawl_theme_style(theme, 22, align, color);
}

#endif
