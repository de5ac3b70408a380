/* Who may come in: the join code, the connections that have yet to give it, and how fast wrong
 * guesses may come. All of it has a fixed size. */
#ifndef PAWL_SESSION_GATE_H
#define PAWL_SESSION_GATE_H

#include "session.h"

enum { MOST_STRANGERS = 32, MOST_GUESSERS = 128, ADDRESS_SIZE = 48 };

/* As it is compared, with zeros after it. */
typedef struct Code {
    char text[PAWL_MAX_JOIN_CODE + 1];
} Code;

/* Fails if the text is NULL, or comes to nothing or too much. */
bool pawl_code_parse(const char *text, Code *code, PawlError *error);

typedef struct Stranger {
    PawlPeer peer; /* 0: the place is free */
    double since;
    char address[ADDRESS_SIZE];
} Stranger;

typedef struct Guesser {
    char address[ADDRESS_SIZE];
    double paid_until; /* each wrong guess moves it on */
} Guesser;

typedef struct Gate {
    Code code;
    Stranger strangers[MOST_STRANGERS];
    Guesser guessers[MOST_GUESSERS];
    double all_paid_until;
} Gate;

/* When there are too many strangers, a new one replaces an old one, which is dismissed. */
void pawl_gate_add(Gate *gate, PawlSession *session, PawlPeer peer, const char *address);
/* Copies a stranger out and forgets it. False if the peer is none. */
bool pawl_gate_take(Gate *gate, PawlPeer peer, Stranger *stranger);
/* Dismisses the strangers that connected at or before this time. */
void pawl_gate_dismiss_until(Gate *gate, PawlSession *session, double time, const char *reason);

typedef enum Verdict { CODE_RIGHT, CODE_WRONG, CODE_NOT_TRIED } Verdict;

/* After too many wrong guesses none is tried, or the refusals would tell right from wrong. */
Verdict pawl_gate_try(Gate *gate, const Stranger *stranger, const char *guess, double time);

#endif
