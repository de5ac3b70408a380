#include "gate.h"

#include <string.h>

/* So many wrong guesses at once, and then one in so many seconds. */
typedef struct Allowance {
    double burst, seconds;
} Allowance;

static const Allowance for_one_address = {.burst = 5, .seconds = 10};
static const Allowance for_all = {.burst = 20, .seconds = 1};

/* Crockford's base 32, which leaves out the letters that look like digits. */
PawlJoinCode pawl_join_code(uint64_t entropy)
{
    PawlJoinCode code = {"....-...."};
    for (char *letter = code.text; *letter; letter++) {
        if (*letter != '-') {
            *letter = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"[entropy & 31];
            entropy >>= 5;
        }
    }
    return code;
}

static char canonical(char letter)
{
    if (letter >= 'a' && letter <= 'z') {
        letter = (char)(letter - 'a' + 'A');
    }
    if (letter == 'O' || letter == 'I' || letter == 'L') {
        letter = letter == 'O' ? '0' : '1';
    }
    return letter;
}

bool pawl_code_parse(const char *text, Code *code, PawlError *error)
{
    *code = (Code){0};
    size_t length = 0;
    for (; text && *text; text++) {
        if (strchr("- \t\r\n", *text)) {
            continue;
        }
        if (length == PAWL_MAX_JOIN_CODE) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a join code has at most %d bytes",
                             PAWL_MAX_JOIN_CODE);
        }
        code->text[length++] = canonical(*text);
    }
    return length || pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a session needs a join code");
}

/* Takes as long wherever they differ. */
static bool codes_match(const Code *a, const Code *b)
{
    volatile uint8_t difference = 0;
    for (size_t i = 0; i < sizeof a->text; i++) {
        difference |= (uint8_t)(a->text[i] ^ b->text[i]);
    }
    return difference == 0;
}

static size_t count_from(const Gate *gate, const char *address)
{
    size_t count = 0;
    for (size_t i = 0; i < MOST_STRANGERS; i++) {
        count += strcmp(gate->strangers[i].address, address) == 0;
    }
    return count;
}

/* A free place, or else that of the oldest stranger from the address that has most. */
static Stranger *find_place(Gate *gate)
{
    Stranger *end = gate->strangers + MOST_STRANGERS;
    for (Stranger *stranger = gate->strangers; stranger < end; stranger++) {
        if (!stranger->peer) {
            return stranger;
        }
    }
    Stranger *worst = gate->strangers;
    size_t most = 0;
    for (Stranger *stranger = gate->strangers; stranger < end; stranger++) {
        size_t count = count_from(gate, stranger->address);
        if (count > most || (count == most && stranger->since < worst->since)) {
            worst = stranger;
            most = count;
        }
    }
    return worst;
}

void pawl_gate_add(Gate *gate, PawlSession *session, PawlPeer peer, const char *address)
{
    Stranger *place = find_place(gate);
    if (place->peer) {
        pawl_session_dismiss(session, place->peer, "too many are trying to join; try again");
    }
    *place = (Stranger){.peer = peer, .since = session->time_awake};
    pawl_copy_plain_text(place->address, sizeof place->address,
                         address ? address : "an unknown address");
}

bool pawl_gate_take(Gate *gate, PawlPeer peer, Stranger *stranger)
{
    for (size_t i = 0; i < MOST_STRANGERS; i++) {
        if (peer && gate->strangers[i].peer == peer) {
            *stranger = gate->strangers[i];
            gate->strangers[i].peer = 0;
            return true;
        }
    }
    return false;
}

void pawl_gate_dismiss_until(Gate *gate, PawlSession *session, double time, const char *reason)
{
    for (size_t i = 0; i < MOST_STRANGERS; i++) {
        Stranger *stranger = &gate->strangers[i];
        if (stranger->peer && stranger->since <= time) {
            pawl_session_dismiss(session, stranger->peer, reason);
            stranger->peer = 0;
        }
    }
}

/* The address's own record, or else the one that owes least. The overall allowance keeps those that
 * owe anything fewer than MOST_GUESSERS. */
static Guesser *find_guesser(Gate *gate, const char address[ADDRESS_SIZE])
{
    Guesser *least = gate->guessers;
    for (Guesser *guesser = gate->guessers; guesser < gate->guessers + MOST_GUESSERS; guesser++) {
        if (strcmp(guesser->address, address) == 0) {
            return guesser;
        }
        least = guesser->paid_until < least->paid_until ? guesser : least;
    }
    memcpy(least->address, address, ADDRESS_SIZE);
    least->paid_until = 0;
    return least;
}

static bool allows(Allowance allowance, double paid_until, double time)
{
    return paid_until - time <= (allowance.burst - 1) * allowance.seconds;
}

static void charge(Allowance allowance, double *paid_until, double time)
{
    *paid_until = (*paid_until > time ? *paid_until : time) + allowance.seconds;
}

Verdict pawl_gate_try(Gate *gate, const Stranger *stranger, const char *guess, double time)
{
    Guesser *guesser = find_guesser(gate, stranger->address);
    if (!allows(for_all, gate->all_paid_until, time) ||
        !allows(for_one_address, guesser->paid_until, time)) {
        return CODE_NOT_TRIED;
    }
    Code code;
    if (pawl_code_parse(guess, &code, NULL) && codes_match(&code, &gate->code)) {
        return CODE_RIGHT;
    }
    charge(for_all, &gate->all_paid_until, time);
    charge(for_one_address, &guesser->paid_until, time);
    return CODE_WRONG;
}
