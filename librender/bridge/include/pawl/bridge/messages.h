/* The last few lines said to the player, which fade after four seconds.
 *
 *     pawl_messages_add(&messages, now, pawl_rgb(0xFFC840), "You have the red key.");
 *     pawl_messages_draw(&messages, now, canvas, &style, pawl_vec2(24, 24), 820); */
#ifndef PAWL_BRIDGE_MESSAGES_H
#define PAWL_BRIDGE_MESSAGES_H

#include <pawl/render/font.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_MESSAGES 4

typedef struct PawlMessage {
    char text[160]; /* empty if there is none */
    PawlColor color;
    float at; /* seconds, on the caller's clock */
} PawlMessage;

/* Zeroed, it is empty. */
typedef struct PawlMessages {
    PawlMessage items[PAWL_MAX_MESSAGES]; /* the newest first */
} PawlMessages;

/* A repeat of the newest line renews it. */
void pawl_messages_add(PawlMessages *messages, float now, PawlColor color, const char *text);
/* Downwards from `at`, the oldest first, wrapped to `width`. */
void pawl_messages_draw(const PawlMessages *messages, float now, PawlCanvas *canvas,
                        const PawlTextStyle *style, PawlVec2 at, float width);

PAWL_END_DECLS

#endif
