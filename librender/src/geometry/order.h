/* Writing comparison functions for qsort. */
#ifndef PAWL_GEOMETRY_ORDER_H
#define PAWL_GEOMETRY_ORDER_H

/* Returns from the comparison function unless the two are equal. */
#define ORDER_BY(a, b)                                                                             \
    if ((a) != (b)) {                                                                              \
        return (a) < (b) ? -1 : 1;                                                                 \
    }

#endif
