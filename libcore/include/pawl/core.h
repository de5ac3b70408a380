/* pawl-core: errors, memory, maths, JSON, files and described state. */
#ifndef PAWL_CORE_H
#define PAWL_CORE_H

#include <pawl/core/allocator.h>
#include <pawl/core/array.h>
#include <pawl/core/base.h>
#include <pawl/core/buffer.h>
#include <pawl/core/check.h>
#include <pawl/core/convex.h>
#include <pawl/core/data_folder.h>
#include <pawl/core/delta.h>
#include <pawl/core/diff.h>
#include <pawl/core/error.h>
#include <pawl/core/event_list.h>
#include <pawl/core/fields.h>
#include <pawl/core/file.h>
#include <pawl/core/float_mode.h>
#include <pawl/core/hash.h>
#include <pawl/core/issues.h>
#include <pawl/core/json.h>
#include <pawl/core/log.h>
#include <pawl/core/math.h>
#include <pawl/core/model_data.h>
#include <pawl/core/output.h>
#include <pawl/core/path.h>
#include <pawl/core/random.h>
#include <pawl/core/recorder.h>
#include <pawl/core/replay.h>
#include <pawl/core/rig.h>
#include <pawl/core/rollback.h>
#include <pawl/core/row_json.h>
#include <pawl/core/save.h>
#include <pawl/core/state.h>
#include <pawl/core/stepper.h>
#include <pawl/core/stop.h>
#include <pawl/core/sync_check.h>
#include <pawl/core/table.h>
#include <pawl/core/text.h>
#include <pawl/core/transform.h>

#endif
