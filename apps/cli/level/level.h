/* The commands that speak the shooter's vocabulary. */
#ifndef CLI_LEVEL_H
#define CLI_LEVEL_H

int level_check(int argc, char **argv);
int level_play(int argc, char **argv);

#endif
