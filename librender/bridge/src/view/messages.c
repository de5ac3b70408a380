#include <pawl/bridge/messages.h>

#include <pawl/core.h>
#include <pawl/render.h>

#include <string.h>

#define SECONDS_SHOWN 4.0f
#define SECONDS_FADING 0.5f

void pawl_messages_add(PawlMessages *messages, float now, PawlColor color, const char *text)
{
    PawlMessage message = {.color = color, .at = now};
    pawl_format(message.text, sizeof message.text, "%s", text);
    if (strcmp(messages->items[0].text, message.text) != 0) {
        memmove(messages->items + 1, messages->items, (PAWL_MAX_MESSAGES - 1) * sizeof message);
    }
    messages->items[0] = message;
}

void pawl_messages_draw(const PawlMessages *messages, float now, PawlCanvas *canvas,
                        const PawlTextStyle *style, PawlVec2 at, float width)
{
    for (int i = PAWL_MAX_MESSAGES - 1; i >= 0; i--) {
        const PawlMessage *message = &messages->items[i];
        float opacity = 1 - pawl_progress(now, message->at + SECONDS_SHOWN, SECONDS_FADING);
        if (message->text[0] && opacity > 0) {
            PawlTextStyle colored = *style;
            colored.color = message->color;
            pawl_canvas_push(canvas);
            pawl_canvas_opacity(canvas, opacity);
            at.y += pawl_draw_paragraph(canvas, &colored, at, width, message->text);
            pawl_canvas_pop(canvas);
        }
    }
}
