/* What the reactions to a step share. */
#ifndef SHOOTER_FEEDBACK_H
#define SHOOTER_FEEDBACK_H

#include "presenter.h"

/* Calls the handler for each event of a type, whose struct the compiler checks. */
#define REACT(type, handler)                                                                       \
    PAWL_EACH_EVENT (event, presenter->sim, type)                                                  \
    presenter->cause_type = &(type), presenter->cause = event, handler(presenter, event),          \
    presenter->cause = NULL

/* Whether somebody at this machine sees through its eyes. */
bool is_local(const Presenter *presenter, PawlEntity entity);
/* Whether a view here can have it in the picture: nobody sees their own body. */
bool is_seen_here(const Presenter *presenter, PawlEntity entity);
float distance_to_an_eye(const Presenter *presenter, PawlVec3 position);

/* The sound stops if a rollback undoes the event being reacted to. */
PawlVoice play(const Presenter *presenter, const char *name, PawlPlayDesc desc);
/* A local player's own sounds are not positional, and a large monster's carry further. The pitch
 * varies a little, so that repeats are not monotonous. */
void sound_from(const Presenter *presenter, const char *name, PawlEntity source, PawlVec3 position);
void play_if_by_player(Presenter *presenter, const PawlEvent *event, const char *name);

/* `amount` is from 0 to 1. */
void shake(Recent *recent, float amount);
/* Shakes the views here, fully at `position` and not at all from `reach`. */
void quake(Presenter *presenter, PawlVec3 position, float reach, float amount);

/* Whether the point is in a liquid that burns, and does not merely harm. */
bool is_molten(const Presenter *presenter, PawlVec3 point);
/* For a body whose feet have just entered a liquid, falling at `speed`. */
void splash(const Presenter *presenter, PawlEntity body, PawlVec3 feet, float speed);
/* For a shot, if it goes from the air into a liquid between the points. */
void splash_on_the_way(const Presenter *presenter, PawlVec3 from, PawlVec3 to, float size);

#endif
