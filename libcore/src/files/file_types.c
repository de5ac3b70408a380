#include <pawl/core/output.h>
#include <pawl/core/text.h>

#include <string.h>
#include <strings.h>

#define SPACE " \t\r\n"

/* Skips a byte-order mark and white space. */
static const char *start_of_text(const char *text)
{
    text += pawl_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return text + strspn(text, SPACE);
}

/* Whether the document's type or else its first element is `name`. */
static bool is_markup(const char *head, const char *name)
{
    const char *at = start_of_text(head);
    while (pawl_starts_with(at, "<?") || pawl_starts_with(at, "<!--")) {
        const char *close = at[1] == '?' ? "?>" : "-->";
        const char *end = strstr(at, close);
        at = end ? start_of_text(end + strlen(close)) : "";
    }
    if (at[0] != '<') {
        return false;
    }
    at = start_of_text(at + (strncasecmp(at, "<!DOCTYPE", 9) == 0 ? 9 : 1));
    return strcspn(at, SPACE "/>") == strlen(name) && strncasecmp(at, name, strlen(name)) == 0;
}

static bool is_save(const char *head, size_t size)
{
    const char *at = start_of_text(head);
    return size && at[0] == '{' && pawl_starts_with(start_of_text(at + 1), "\"pawlSave\"");
}

static bool is_png(const char *head, size_t size)
{
    return size >= 8 && pawl_starts_with(head, "\x89PNG\r\n\x1A\n");
}

static bool is_wav(const char *head, size_t size)
{
    return size >= 12 && pawl_starts_with(head, "RIFF") && pawl_starts_with(head + 8, "WAVE");
}

static bool is_svg(const char *head, size_t size)
{
    return size && is_markup(head, "svg");
}

static bool is_html(const char *head, size_t size)
{
    return size && is_markup(head, "html");
}

const PawlFileType pawl_save_file = {.name = "a saved game", .matches = is_save};
const PawlFileType pawl_png_file = {.name = "a PNG picture", .matches = is_png};
const PawlFileType pawl_wav_file = {.name = "a WAV sound", .matches = is_wav};
const PawlFileType pawl_svg_file = {.name = "an SVG drawing", .matches = is_svg};
const PawlFileType pawl_html_file = {.name = "an HTML page", .matches = is_html};
