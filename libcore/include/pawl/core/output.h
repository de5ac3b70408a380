/* Files that a user names for a program to write. Check each before the work starts, and write it
 * with pawl_file_write or any writer of Pawl's:
 *
 *     PawlOutput output = {
 *         .path = out, .type = &pawl_replay_file, .others = &in, .other_count = 1};
 *     if (!pawl_output_check(&output, &error)) { ...refuse... } */
#ifndef PAWL_CORE_OUTPUT_H
#define PAWL_CORE_OUTPUT_H

#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

/* A type of file, known by its content. */
typedef struct PawlFileType {
    const char *name; /* "a replay" */
    /* Is given the first `head_size` bytes, or all of a shorter file, and a 0 after them. */
    bool (*matches)(const char *head, size_t size);
    size_t head_size; /* 0: 4096 */
} PawlFileType;

extern const PawlFileType pawl_replay_file, pawl_save_file;
extern const PawlFileType pawl_png_file, pawl_wav_file, pawl_svg_file, pawl_html_file;

typedef struct PawlOutput {
    const char *path; /* NULL, as for an option not given, passes */
    const PawlFileType *type;
    const char *const *others; /* the command's inputs and other outputs; any may be NULL */
    size_t other_count;
} PawlOutput;

/* Passes a stream, a new or empty file, and a file of the output's own type, if it can be written
 * and is none of the others. Also clears its folder of temporary files that a crash left. */
bool pawl_output_check(const PawlOutput *output, PawlError *error);

/* Claims a name for one more output like `first`: "run.replay" gives the first of "run-2.replay",
 * "run-3.replay" and so on that does not exist, and creates it empty. A device or an open
 * descriptor gives itself. */
bool pawl_output_claim_next(const char *first, PawlPath *next, PawlError *error);

PAWL_END_DECLS

#endif
