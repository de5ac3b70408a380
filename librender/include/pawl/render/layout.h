/* Screens described in JSON: pictures, buttons and labels in a design space that is scaled to fit
 * the window. The format is in docs/rendering-2d.md.
 *
 *     pawl_layout_begin(layout, &painter);
 *     for (size_t i = 0; i < layout->count; i++) {
 *         if (pawl_layout_draw(&layout->elements[i], &painter).activated) { ... }
 *     }
 *
 * To translate, move or recolour an element, draw a changed copy. */
#ifndef PAWL_RENDER_LAYOUT_H
#define PAWL_RENDER_LAYOUT_H

#include <pawl/core/issues.h>
#include <pawl/render/font.h>
#include <pawl/render/ui.h>

PAWL_BEGIN_DECLS

#define PAWL_LAYOUT_VERSION 1
#define PAWL_LAYOUT_MAX_ELEMENTS 1024

typedef enum PawlElementKind {
    PAWL_ELEMENT_IMAGE,     /* its picture is fitted inside the box */
    PAWL_ELEMENT_BUTTON,    /* likewise, unless it has a `slice` */
    PAWL_ELEMENT_CONTAINER, /* stretched */
    PAWL_ELEMENT_LABEL,
    PAWL_ELEMENT_CUSTOM,  /* one of the game's own types: its picture and text are drawn as an
                             image's */
    PAWL_ELEMENT_UNKNOWN, /* draws nothing */
} PawlElementKind;

typedef enum PawlElementMotion {
    PAWL_MOTION_NONE,
    PAWL_MOTION_SWING, /* about the top edge, by `amount` degrees */
    PAWL_MOTION_SWAY,  /* about the bottom edge, likewise */
    PAWL_MOTION_BOB,   /* up and down by `amount` */
    PAWL_MOTION_PULSE, /* larger and smaller by `amount` per cent */
    PAWL_MOTION_SPIN,
    PAWL_MOTION_DRIFT, /* rightwards across the window, again and again */
} PawlElementMotion;

typedef struct PawlElement {
    PawlElementKind kind;
    const char *type, *id;
    PawlRect box;
    const char *file, *icon, *text; /* each may be NULL */
    float slice; /* how wide a border of the picture is kept from stretching; 0: none */
    bool mirrored;
    PawlColor tint;
    PawlTextStyle style; /* with no font */
    PawlElementMotion motion;
    float period, amount;
    int number; /* see PawlElementType; -1 if absent */
} PawlElement;

/* A type that the game draws itself. It may take one whole number. */
typedef struct PawlElementType {
    const char *name;
    const char *number_key; /* may be NULL */
    int low, high;
    bool number_required;
} PawlElementType;

typedef struct PawlLayoutDesc {
    const PawlElementType *types;
    size_t type_count;
    const char *const *buttons; /* the ids that mean something, ending with NULL; NULL: any */
    const char *region;         /* the key of a rectangle that must be given, or NULL */
    const PawlAllocator *allocator;
} PawlLayoutDesc;

typedef struct PawlLayout {
    const char *screen;
    const char *background; /* may be NULL */
    PawlVec2 size;
    PawlRect region;
    const PawlElement *elements; /* in drawing order */
    size_t count;
    PawlArena arena;
} PawlLayout;

/* Both add every fault to `issues`, and return NULL if any is an error. `desc` may be NULL. They
 * need no window. */
PawlLayout *pawl_layout_parse(const char *json, size_t size, const PawlLayoutDesc *desc,
                              PawlIssues *issues);
PawlLayout *pawl_layout_load(const char *path, const PawlLayoutDesc *desc, PawlIssues *issues);
void pawl_layout_destroy(PawlLayout *layout);
/* The first with that id, or NULL. */
const PawlElement *pawl_layout_find(const PawlLayout *layout, const char *id);

typedef struct PawlLayoutPainter {
    PawlUi *ui;
    PawlTextures *textures;
    PawlFont *font;
    const char *folder; /* that file names are relative to */
    double time;        /* seconds, for motions */
    bool still;         /* no motions */
} PawlLayoutPainter;

/* Draws the background, if there is one, and fits the canvas to the design space. */
void pawl_layout_begin(const PawlLayout *layout, const PawlLayoutPainter *painter);
/* Says what happened to a button; for anything else, nothing. */
PawlWidget pawl_layout_draw(const PawlElement *element, const PawlLayoutPainter *painter);
PawlTexture pawl_layout_texture(const PawlLayoutPainter *painter, const char *file);

PAWL_END_DECLS

#endif
