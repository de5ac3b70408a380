#include <pawl/core/buffer.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Adds `size` bytes and a terminator, and returns where they start. */
static char *extend(PawlBuffer *buffer, size_t size)
{
    buffer->failed |= size >= SIZE_MAX - buffer->size;
    if (buffer->failed || !pawl_reserve(buffer->allocator, &buffer->data, &buffer->capacity,
                                        buffer->size + size + 1, 1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void pawl_buffer_append(PawlBuffer *buffer, const void *bytes, size_t size)
{
    char *room = extend(buffer, size);
    if (room && size) {
        memcpy(room, bytes, size);
    }
}

void pawl_buffer_print(PawlBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    buffer->failed |= length < 0;
    char *room = extend(buffer, (size_t)length);
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void pawl_buffer_append_markup_text(PawlBuffer *buffer, const char *text)
{
    extend(buffer, 0);
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            pawl_buffer_print(buffer, "&#%d;", *text);
        } else {
            /* XML has no way to write most control characters. */
            bool control = (unsigned char)*text < ' ' && *text != '\n';
            pawl_buffer_append(buffer, control ? " " : text, 1);
        }
    }
}

void pawl_buffer_free(PawlBuffer *buffer)
{
    pawl_free(buffer->allocator, buffer->data);
    *buffer = (PawlBuffer){.allocator = buffer->allocator};
}
