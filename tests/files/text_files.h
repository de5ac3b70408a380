/* Small files in the scratch folder. */
#ifndef TEST_TEXT_FILES_H
#define TEST_TEXT_FILES_H

#include "support.h"

/* Creates its folder too. */
TestPath put_text(const char *name, const char *text);
/* "(absent)" if it cannot be read. */
PawlPath text_of(const char *name);

#endif
