/* What any program needs: options, subcommands, reports and its folders. These functions print and
 * read the environment, which the libraries below never do. None of them exits. */
#ifndef PAWL_CLI_H
#define PAWL_CLI_H

#include <pawl/cli/arguments.h>
#include <pawl/cli/commands.h>
#include <pawl/cli/folders.h>
#include <pawl/cli/report.h>

#endif
