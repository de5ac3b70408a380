#ifndef CLI_REPLAY_TRIM_H
#define CLI_REPLAY_TRIM_H

int replay_trim(int argc, char **argv);

#endif
