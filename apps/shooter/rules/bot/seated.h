/* The bot of <shooter/bot.h>, for any seat. */
#ifndef SHOOTER_BOT_SEATED_H
#define SHOOTER_BOT_SEATED_H

#include <shooter/bot.h>

/* NULL on failure. */
PawlProof *shooter_bot_find_route(const PawlSim *sim, PawlError *error);
/* `route` must outlive the bot. */
ShooterBot *shooter_bot_create_on_route(PawlSim *sim, uint32_t seat, const PawlProof *route,
                                        PawlError *error);

#endif
