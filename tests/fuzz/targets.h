/* Everything that Pawl parses or restores. What loads is then used. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <pawl/core.h>

typedef struct Target {
    const char *name;
    /* Returns whether the bytes were accepted. A fault crashes. */
    bool (*run)(const char *bytes, size_t size);
    /* Bytes that are accepted: a file of the repository, or else what `make_seed` appends. */
    const char *seed_file;
    void (*make_seed)(PawlBuffer *bytes);
} Target;

/* Each list ends with a zeroed target. The last is empty in a headless build. */
extern const Target content_targets[], restore_targets[], session_targets[], app_targets[];

/* NULL past the last. */
const Target *target_at(size_t index);
void target_seed(const Target *target, PawlBuffer *bytes);

/* Appends the document with one random change. Returns false if it is not JSON. */
bool mutate_json(const char *text, size_t size, PawlRandom *random, PawlBuffer *result);

bool run_gltf(const char *bytes, size_t size);
void make_glb(PawlBuffer *bytes);
bool run_puppet(const char *bytes, size_t size);
bool run_shooter_settings(const char *bytes, size_t size);
void make_shooter_settings(PawlBuffer *bytes);
bool run_shooter_records(const char *bytes, size_t size);
void make_shooter_records(PawlBuffer *bytes);
bool run_shooter_saved_game(const char *bytes, size_t size);
void make_shooter_saved_game(PawlBuffer *bytes);

/* For what only reads files. It is not made durable, which would be slow. */
void write_scratch_file(const char *name, const char *bytes, size_t size);

/* Prints the error and aborts unless `ok`. */
void insist(bool ok, const PawlError *error);

#endif
