/* Reading lines of notes such as "A4:1 C5:.5 D5 C5>D5:2 | $chorus*2". */
#include "synth.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BEATS_IN_BAR 4
#define DEEPEST_PATTERN 8
#define MOST_BEATS 4096

typedef struct Reader {
    Score *score;
    const PawlJson *patterns;
    float beat_seconds;
    double length; /* in beats; a note without one takes the last */
    int depth;
} Reader;

static void read_lines(Reader *reader, const PawlJson *lines);

/* "C4", "F#3" or "Bb2"; "x" is middle C, for drums. */
static bool read_key(const char **text, float *key)
{
    static const char letters[] = "C D EF G A B";
    const char *at = *text;
    if (*at == 'x') {
        *key = 60;
        *text = at + 1;
        return true;
    }
    const char *letter = isupper((unsigned char)*at) ? strchr(letters, *at) : NULL;
    if (!letter) {
        return false;
    }
    int sharp = (at[1] == '#') - (at[1] == 'b');
    at += sharp ? 2 : 1;
    if (!isdigit((unsigned char)*at)) {
        return false;
    }
    *key = (float)(12 * (*at - '0' + 1) + (letter - letters) + sharp);
    *text = at + 1;
    return true;
}

static bool read_length(Reader *reader, const char *text)
{
    char *end = NULL;
    double length = strtod(text, &end);
    if (*end == '/') {
        length /= strtod(end + 1, &end);
    }
    reader->length = length;
    return *end == 0 && length > 0 && length * reader->beat_seconds <= LONGEST_NOTE;
}

/* A rest, or keys joined by "+". */
static bool read_chord(Reader *reader, const char *word)
{
    const char *colon = strchr(word, ':');
    if (colon && !read_length(reader, colon + 1)) {
        return false;
    }
    Score *score = reader->score;
    const char *at = word + (*word == '-');
    for (bool more = *word != '-'; more; at += more) {
        Note note = {.start = (float)score->beats * reader->beat_seconds,
                     .tone.seconds = (float)reader->length * reader->beat_seconds};
        if (!read_key(&at, &note.tone.key)) {
            return false;
        }
        float target = note.tone.key;
        if (*at == '>' && (at++, !read_key(&at, &target))) {
            return false;
        }
        note.tone.slide = target - note.tone.key;
        note.velocity = *at == '!' ? 1.4f : *at == '?' ? 0.5f : 1;
        at += *at == '!' || *at == '?';
        if (!pawl_array_push(NULL, &score->notes, note)) {
            return false;
        }
        more = *at == '+';
    }
    score->beats += reader->length;
    return *at == 0 || at == colon;
}

static bool read_pattern(Reader *reader, char *name)
{
    char *star = strchr(name, '*');
    long times = star ? strtol(star + 1, NULL, 10) : 1;
    if (star) {
        *star = 0;
    }
    PawlJson pattern = pawl_json_member(reader->patterns, name);
    if (!pattern.value || times < 1 || times > MOST_BEATS || reader->depth == DEEPEST_PATTERN) {
        return false;
    }
    reader->depth++;
    for (long i = 0; i < times && pattern.issues->errors == 0; i++) {
        read_lines(reader, &pattern);
    }
    reader->depth--;
    return true;
}

static void read_line(Reader *reader, const PawlJson *line)
{
    const char *text = pawl_json_string(line, NULL, "");
    for (text += strspn(text, " "); *text && line->issues->errors == 0; text += strspn(text, " ")) {
        int size = (int)strcspn(text, " ");
        char word[96];
        pawl_format(word, sizeof word, "%.*s", size, text);
        if (strcmp(word, "|") == 0) {
            double over = remainder(reader->score->beats, BEATS_IN_BAR);
            if (fabs(over) > 1e-4) {
                pawl_json_report(line, NULL, PAWL_ERROR, "the bar before \"%s\" is %g beats too %s",
                                 text, fabs(over), over > 0 ? "long" : "short");
            }
        } else if (!(word[0] == '$' ? read_pattern(reader, word + 1) : read_chord(reader, word))) {
            pawl_json_report(line, NULL, PAWL_ERROR, "\"%.*s\" is no note, rest or pattern", size,
                             text);
        } else if (reader->score->beats > MOST_BEATS) {
            pawl_json_report(line, NULL, PAWL_ERROR, "the limit is %d beats", MOST_BEATS);
        }
        text += size;
    }
}

static void read_lines(Reader *reader, const PawlJson *lines)
{
    if (pawl_json_count(lines) == 0) {
        read_line(reader, lines);
    }
    for (size_t i = 0; i < pawl_json_count(lines); i++) {
        PawlJson line = pawl_json_item(lines, i);
        read_line(reader, &line);
    }
}

void score_read(Score *score, const PawlJson *lines, const PawlJson *patterns, float tempo)
{
    Reader reader = {.score = score, .patterns = patterns, .beat_seconds = 60 / tempo, .length = 1};
    read_lines(&reader, lines);
}
