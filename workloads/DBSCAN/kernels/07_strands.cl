// Where points are dense, most unions join what is joined already. But there each point is mostly
// a neighbour of the one before it in sorted order. Such a strand of core points is one set from
// the start, found by a scan and no atomics, and one neighbour in it settles all the rest. Points
// that are not core form strands too, which a search for core points passes in one step.

#define OWN_STRANDS
#define FEW_UNIONS
#include "06_float_filter.cl"

#define LOOK_BACK 9    // points, for one that bridges two
#define SHORT_SPAN 16  // points, which are quicker tested than looked up in the sets

// Whether core points i and i - 1 are neighbours, or share one of the few core points before them.
INLINE bool holds_on(const Rules* rules, __global const Point* points, __global const uint* keys,
                     __global const uint* parents, uint i) {
    const Point point = points[i], before = points[i - 1];
    if (in_reach(rules, point, before)) {
        return true;
    }
    for (uint back = 2; back <= LOOK_BACK && back <= i && keys[i] - keys[i - back] <= 1; ++back) {
        const Point between = points[i - back];
        if (in_reach(rules, point, between) && in_reach(rules, before, between) &&
            parents[i - back] != NONE) {
            return true;
        }
    }
    return false;
}

// Writes i where a strand starts and 0 elsewhere. The running maximum is then each point's start.
__kernel void cut_strands(Rules rules, __global const Point* restrict points,
                          __global const uint* restrict keys, __global const uint* restrict parents,
                          __global uint* restrict strands) {
    const uint i = get_global_id(0);
    if (i >= rules.count) {
        return;
    }
    const bool core = parents[i] != NONE;
    const bool goes_on = i > 0 && core == (parents[i - 1] != NONE) &&
                         (!core || holds_on(&rules, points, keys, parents, i));
    strands[i] = goes_on ? 0 : i;
}

INLINE uint strand_start(const Grid* grid, uint i) {
    return grid->strands[i];
}

INLINE bool is_long(Span span) {
    return span.end - span.begin > SHORT_SPAN;
}

// A strand that is in the set already, or in none, needs no distance test at all.
INLINE uint pass_joined(const Grid* grid, __global uint* parents, uint root, uint end) {
    const uint start = strand_start(grid, end - 1);
    const bool joined =
        !is_core(parents, start) || find_root(parents, start) == find_root(parents, root);
    return joined ? start : end;
}
