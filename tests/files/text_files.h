/* Small files in the scratch folder. */
#ifndef TEST_TEXT_FILES_H
#define TEST_TEXT_FILES_H

#include "systems.h"

/* "(absent)" if it cannot be read. */
PawlPath text_of(const char *name);

/* The start of a replay. */
#define REPLAY "PAWL\r\n\x1A\n and the rest"

/* Why pawl_output_check refuses an output, when `other` is an input. Empty if it passes. */
PawlError refusal(const char *path, const PawlFileType *type, const char *other);
/* The same for a replay, by names in the scratch folder. */
PawlError replay_refusal(const char *name, const char *other);

#endif
