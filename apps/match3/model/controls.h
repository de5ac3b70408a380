/* Turning taps, drags and keys into swaps and boosters. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include "booster.h"

#include <pawl/match3.h>

#include <pawl/render/ui.h>

typedef enum IntentKind { INTENT_NONE, INTENT_SELECT, INTENT_SWAP, INTENT_BOOST } IntentKind;

typedef struct Intent {
    IntentKind kind;
    PawlSwap swap; /* a booster goes on `from`; both cells are the same for a tap that fires */
    int booster;
} Intent;

/* Zeroed, nothing is selected. */
typedef struct Controls {
    bool has_selection;
    PawlBoardCell selected;
    PawlBoardCell cursor; /* for keys and pads */

    bool dragging;           /* the button went down on the selected tile and is still down */
    bool was_selected;       /* before that press, so that letting go deselects */
    PawlVec2 press_position; /* where the button last went down */

    int booster;           /* the selected one, or 0 */
    bool dragging_booster; /* it is being dragged from its slot */
} Controls;

/* `pointer` is in cells. Call it only while the session takes input, and otherwise call
 * controls_deselect. */
Intent controls_update(Controls *controls, const PawlShow *show, const PawlUiInput *input,
                       PawlVec2 pointer);
/* Clears the selected tile and the selected booster. */
void controls_deselect(Controls *controls);
/* Taking the selected one again deselects it. */
void controls_take_booster(Controls *controls, int booster, bool dragging);

PawlBoardCell cell_under(PawlVec2 pointer);

#endif
