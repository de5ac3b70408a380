/* pawl-core: errors, memory, maths, JSON, files and described state. */
#ifndef PAWL_CORE_H
#define PAWL_CORE_H

#include <pawl/core/allocator.h>
#include <pawl/core/base.h>
#include <pawl/core/buffer.h>
#include <pawl/core/error.h>
#include <pawl/core/fields.h>
#include <pawl/core/file.h>
#include <pawl/core/hash.h>
#include <pawl/core/issues.h>
#include <pawl/core/json.h>
#include <pawl/core/log.h>
#include <pawl/core/math.h>
#include <pawl/core/random.h>
#include <pawl/core/state.h>
#include <pawl/core/table.h>
#include <pawl/core/text.h>

#endif
