#include "job.h"

bool pawl_job_grow(Job *job, void *items, size_t *capacity, size_t size)
{
    if (!job->failed && !pawl_reserve(job->allocator, items, capacity, *capacity + 64, size)) {
        job_out_of_memory(job);
    }
    return !job->failed;
}

void *pawl_job_alloc(Job *job, size_t count, size_t size)
{
    void *memory = job->failed ? NULL : pawl_alloc(job->allocator, count, size);
    if (!memory && !job->failed) {
        job_out_of_memory(job);
    }
    return memory;
}
