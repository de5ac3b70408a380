#ifndef PAWL_STATE_REPAIR_H
#define PAWL_STATE_REPAIR_H

#include <pawl/core/fields.h>

/* Makes the row pass pawl_row_check, and leaves one that does as it is. What is not finite becomes
 * 0, and what is out of range the nearest value in it. */
void pawl_row_repair(const PawlRowType *type, void *row);

#endif
