#include <pawl/core/event_list.h>

#include <string.h>

static char *item_at(const PawlEventList *list, uint32_t index)
{
    return (char *)list->items + (size_t)index * list->size;
}

bool pawl_event_list_add(PawlEventList *list, const void *event)
{
    if (list->count + list->cancelled == list->capacity) {
        return false;
    }
    memcpy(item_at(list, list->count++), event, list->size);
    return true;
}

PawlEvents pawl_event_list_read(PawlEventList *list)
{
    list->was_read = true;
    return (PawlEvents){list->items, item_at(list, list->count), list->count};
}

PawlEvents pawl_event_list_cancelled(PawlEventList *list)
{
    list->cancelled_was_read = true;
    return (PawlEvents){item_at(list, list->capacity - list->cancelled),
                        item_at(list, list->capacity), list->cancelled};
}

void pawl_event_lists_clear(PawlEventList *lists, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        lists[i].count = lists[i].cancelled = lists[i].heard = 0;
    }
}

void pawl_event_lists_end_step(PawlEventList *lists, size_t count, bool again)
{
    if (!count || lists->held) {
        return;
    }
    if (again) {
        pawl_event_lists_clear(lists, count);
    } else {
        pawl_event_lists_notify(lists, count);
    }
}

void pawl_event_lists_notify(PawlEventList *lists, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PawlEventList *list = &lists[i];
        while (list->listener && list->heard < list->count) {
            list->was_read = true;
            list->listener(list->user, item_at(list, list->heard++));
        }
    }
}
