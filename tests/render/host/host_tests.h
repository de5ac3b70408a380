/* The groups of tests of the host, and what they share. */
#ifndef HOST_TESTS_H
#define HOST_TESTS_H

#include "windowed.h"

extern const char *hello_program; /* docs/examples/hello.c */
extern const char *probe_program; /* probe.c */

/* With a small window, and frames that do not wait. The words end with NULL. */
PawlHost *open_host(const PawlHostDesc *desc, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs frames until all the input sent so far has been handled. */
void await_input(PawlHost *host);

int run_drop_tests(void);
int run_files_tests(void);
int run_finger_tests(void);
int run_host_tests(void);
int run_output_tests(void);
int run_typing_tests(void);

#endif
