/* Delta coding of rows: the body of deltas, keyframes and recorded inputs. Each row is predicted,
 * and only the words that differ from the prediction are written, as residuals.
 *
 * A row is a run of little-endian 32-bit words, the last one perhaps short. Its prediction is the
 * base's row or, past the base's end, the row before it. A table is written as its row count; then
 * for each differing word a varint (words since the last one, times 4, plus bytes - 1) and one to
 * four bytes of the zigzag-coded residual; then a zero. A block is written as the tables that
 * changed, each after a varint that counts tables since the last one; then a zero. */
#ifndef PAWL_STATE_CHANGES_H
#define PAWL_STATE_CHANGES_H

#include "wire.h"

#include <pawl/core/state.h>

/* A NULL base is empty. The target of a decoding is never its base, and holds arbitrary rows once
 * `in` has failed. */
void pawl_rows_encode(const PawlTable *base, const PawlTable *target, PawlBuffer *out);
void pawl_rows_decode(const PawlTable *base, PawlTable *target, Reader *in);
void pawl_block_encode(const PawlState *base, const PawlState *target, PawlBuffer *out);
void pawl_block_decode(const PawlState *base, PawlState *target, Reader *in);

#endif
