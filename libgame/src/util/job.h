/* A long computation that allocates as it goes. Once memory or its allowance of work runs out it
 * stays failed and its loops end early, so only the end needs a check. */
#ifndef PAWL_UTIL_JOB_H
#define PAWL_UTIL_JOB_H

#include <pawl/core/array.h>

typedef struct Job {
    const PawlAllocator *allocator;
    int64_t work_left; /* so that a small file cannot ask for any amount of time */
    bool failed, out_of_memory;
    bool (*cancelled)(void *user); /* may be NULL */
    void *user;
} Job;

enum { JOB_POLL_BITS = 12 }; /* `cancelled` is asked once in 2^12 units of work */

/* A job with a budget of its own, which is cancelled along with `parent`. */
static inline Job job_within(const Job *parent, int64_t work)
{
    return (Job){.allocator = parent->allocator,
                 .work_left = work,
                 .cancelled = parent->cancelled,
                 .user = parent->user};
}

/* Returns false. */
static inline bool job_out_of_memory(Job *job)
{
    job->failed = job->out_of_memory = true;
    return false;
}

/* Appends to a PAWL_ARRAY, or fails the job. */
#define job_push(job, array, ...)                                                                  \
    ((void)(pawl_array_push((job)->allocator, array, __VA_ARGS__) || job_out_of_memory(job)))

/* Zeroed; NULL once the job has failed. */
static inline void *job_alloc(Job *job, size_t count, size_t size)
{
    void *memory = job->failed ? NULL : pawl_alloc(job->allocator, count, size);
    if (!memory && !job->failed) {
        job_out_of_memory(job);
    }
    return memory;
}

/* False once the job has failed. */
static inline bool job_spend(Job *job, size_t work)
{
    uint64_t before = (uint64_t)job->work_left;
    job->work_left -= (int64_t)work;
    job->failed |= job->work_left < 0;
    if ((before ^ (uint64_t)job->work_left) >> JOB_POLL_BITS && job->cancelled) {
        job->failed |= job->cancelled(job->user);
    }
    return !job->failed;
}

#endif
