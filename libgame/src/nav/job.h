/* A long computation that allocates as it goes. Once memory or its allowance of work runs out it
 * has failed, appending does nothing, and its loops wind down; so only the end needs a check. */
#ifndef PAWL_NAV_JOB_H
#define PAWL_NAV_JOB_H

#include <pawl/core/allocator.h>

typedef struct Job {
    const PawlAllocator *allocator;
    int64_t work_left; /* so that a small file cannot ask for any amount of time */
    bool failed, out_of_memory;
} Job;

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

#define PUSH(job, array, ...)                                                                      \
    do {                                                                                           \
        if ((array).count < (array).capacity ||                                                    \
            pawl_job_grow(job, &(array).items, &(array).capacity, sizeof *(array).items)) {        \
            (array).items[(array).count] = __VA_ARGS__;                                            \
            (array).count++;                                                                       \
        }                                                                                          \
    } while (0)

bool pawl_job_grow(Job *job, void *items, size_t *capacity, size_t size);
/* Zeroed; NULL once the job has failed. */
void *pawl_job_alloc(Job *job, size_t count, size_t size);

static inline void job_out_of_memory(Job *job)
{
    job->failed = job->out_of_memory = true;
}

/* False once the job has failed. */
static inline bool job_spend(Job *job, size_t work)
{
    job->work_left -= (int64_t)work;
    job->failed |= job->work_left < 0;
    return !job->failed;
}

#endif
