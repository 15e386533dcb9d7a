// Union-find without locks. A core point's parent is a lower point of its cluster, or itself for a
// root; other points have NONE. A parent is only ever replaced by another ancestor, so a stale read
// costs steps but is never wrong, and no work-item waits for another.

#include "points.h"

// Accesses that race by design. Oclgrind sees them as atomics, so that it reports only the others.
#if ON_OCLGRIND
#define PEEK(word) atomic_or(&(word), 0)
#define POKE(word, value) atomic_xchg(&(word), value)
#else
#define PEEK(word) (word)
#define POKE(word, value) ((word) = (value))
#endif

INLINE bool is_core(__global uint* parents, uint point) {
    return PEEK(parents[point]) != NONE;
}

// Shortens the path as it climbs it.
INLINE uint find_root(__global uint* parents, uint point) {
    uint parent = PEEK(parents[point]);
    for (uint next; (next = PEEK(parents[parent])) != parent;) {
        POKE(parents[point], next);
        point = parent;
        parent = next;
    }
    return parent;
}

#ifndef FEW_UNIONS
// Joins the sets of two points, and gives a point at or near the root of both.
INLINE uint unite(__global uint* parents, uint a, uint b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    while (a != b) {
        const uint high = max(a, b), low = min(a, b);
        const uint seen = atomic_cmpxchg(parents + high, high, low);
        if (seen == high) {
            return low;
        }
        a = find_root(parents, seen);
        b = low;
    }
    return a;
}
#else
// Joins the sets of two points, and gives an ancestor of both. Only the higher of the two climbs,
// so paths that meet end the search before either root is reached. This leaves longer paths, which
// double the time of a stage that unites every pair.
INLINE uint unite(__global uint* parents, uint a, uint b) {
    while (a != b) {
        const uint high = max(a, b);
        b = min(a, b);
        const uint parent = PEEK(parents[high]);
        if (parent == high) {
            const uint seen = atomic_cmpxchg(parents + high, high, b);
            a = seen == high ? b : seen;
        } else {
            a = PEEK(parents[parent]);
            if (a != parent) {
                POKE(parents[high], a);
            }
        }
    }
    return a;
}
#endif
