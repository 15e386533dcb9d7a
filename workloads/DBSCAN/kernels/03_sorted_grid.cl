// Neighbours are near, so look only there. The points are sorted by the cell that they lie in
// (cells.h), and a binary search finds each row of three cells. Empty cells take no memory, and
// neighbouring work-items now read the same few points.

#include "grid.h"
#include "numbering.h"
#include "sets.h"
#include "sorting.h"

#ifndef OWN_SPAN_SEARCH
#define SEARCHED_AT_ONCE 32u
#endif
#ifndef BATCH
#define BATCH 1u
#endif

// Also empties `firsts` and `marks` (numbering.h), which saves two launches.
__kernel void find_cores(GRID_PARAMETERS, __global uint* restrict parents,
                         __global uint* restrict firsts, __global uint* restrict marks) {
    const uint i = get_global_id(0);
    if (i >= rules.count) {
        return;
    }
    const Grid grid = GRID;
    const Point point = points[i];
    uint found = 0;
    Walk walk = walk_around(&grid, i, NONE);
    for (Span span; !counted_enough(&grid, found) && next_span(&grid, &walk, &span);) {
        const Span first = {count_start(&grid, span, i), span.end};
        const Span rest = {span.begin, first.begin};
        found = count_in_span(&grid, point, rest, count_in_span(&grid, point, first, found));
    }
    parents[i] = found >= rules.min_points ? i : NONE;
    firsts[i] = NONE;
    if (i % 32 == 0) {
        marks[i / 32] = 0;
    }
}

// Each pair is met once, from its later point.
__kernel void link_cores(GRID_PARAMETERS, __global uint* parents) {
    const uint i = get_global_id(0);
    if (i >= rules.count) {
        return;
    }
    const Grid grid = GRID;
    const uint own = strand_start(&grid, i);
    uint root = PEEK(parents[own]);
    if (root == NONE) {
        return;
    }
    const Point point = points[i];
    Walk walk = walk_around(&grid, i, keys[i]);
    for (Span span; next_span(&grid, &walk, &span);) {
        span.end = min(span.end, own);
        while (span.begin < span.end) {
            Span part = span;
            if (is_long(span)) {
                const uint end = pass_joined(&grid, parents, root, span.end);
                if (end != span.end) {
                    span.end = end;
                    continue;
                }
                // Other work-items may join the sets meanwhile, so look again before long.
                part.begin = span.end - min(span.end - span.begin, SEARCHED_AT_ONCE);
            }
            if (!find_last(&grid, point, &part)) {
                span.end = part.end;
                continue;
            }
            span.end = strand_start(&grid, part.end);
            const uint other = PEEK(parents[span.end]);
            if (other != NONE && other != root) {
                root = unite(parents, root, other);
            }
        }
    }
}

// Gives each root the place in the input of its cluster's first core point.
__kernel void find_first_points(GRID_PARAMETERS, __global uint* parents,
                                __global const uint* restrict order, __global uint* firsts) {
    const uint i = get_global_id(0);
    const Grid grid = GRID;
    if (i < rules.count && is_core(parents, i)) {
        const uint root = find_root(parents, strand_start(&grid, i));
        // Looking first spares a large cluster's root from an atomic for each of its points.
        if (order[i] < PEEK(firsts[root])) {
            atomic_min(firsts + root, order[i]);
        }
    }
}

// The earliest first point among the clusters that reach point i, or NONE.
INLINE uint first_in_reach(const Grid* grid, __global uint* parents, __global const uint* firsts,
                           uint i) {
    const Point point = grid->points[i];
    uint first = NONE, root = NONE;
    Walk walk = walk_around(grid, i, NONE);
    for (Span span; next_span(grid, &walk, &span);) {
        while (find_last(grid, point, &span)) {
            span.end = strand_start(grid, span.end);
            const uint other = PEEK(parents[span.end]);
            if (other != NONE && other != root) {
                root = find_root(parents, other);
                first = min(first, firsts[root]);
            }
        }
    }
    return first;
}

__kernel void write_labels(GRID_PARAMETERS, __global uint* parents,
                           __global const uint* restrict order,
                           __global const uint* restrict firsts,
                           __global const uint* restrict marks, __global const uint* restrict ranks,
                           __global int* restrict labels) {
    const uint i = get_global_id(0);
    if (i >= rules.count) {
        return;
    }
    const Grid grid = GRID;
    const uint first = is_core(parents, i) ? firsts[find_root(parents, strand_start(&grid, i))]
                                           : first_in_reach(&grid, parents, firsts, i);
    labels[order[i]] = label_of(marks, ranks, first);
}

#ifndef OWN_SPAN_SEARCH
INLINE uint count_in_span(const Grid* grid, Point point, Span span, uint found) {
    for (uint j = span.begin; j < span.end && !counted_enough(grid, found); j += BATCH) {
        found += popcount(reach_bits(grid, point, j, min(span.end - j, BATCH)));
    }
    return found;
}

INLINE bool find_last(const Grid* grid, Point point, Span* span) {
    while (span->end > span->begin) {
        const uint length = min(span->end - span->begin, BATCH);
        span->end -= length;
        const uint bits = reach_bits(grid, point, span->end, length);
        if (bits != 0) {
            span->end += 31 - clz(bits);
            return true;
        }
    }
    return false;
}
#endif

#ifndef OWN_IN_REACH
INLINE uint reach_bits(const Grid* grid, Point point, uint first, uint length) {
    return in_reach(&grid->rules, point, grid->points[first]);
}
#endif

#ifndef OWN_COUNTING
INLINE bool counted_enough(const Grid* grid, uint found) {
    return false;
}

INLINE uint count_start(const Grid* grid, Span span, uint i) {
    return span.begin;
}
#endif

#ifndef OWN_CELLS_BETWEEN
RETURNS_STRUCT Span cells_between(const Grid* grid, uint low, uint high) {
    return search_keys(grid->keys, grid->rules.count, low, high);
}
#endif

#ifndef OWN_STRANDS
INLINE uint strand_start(const Grid* grid, uint i) {
    return i;
}

INLINE bool is_long(Span span) {
    return false;
}

INLINE uint pass_joined(const Grid* grid, __global uint* parents, uint root, uint end) {
    return end;
}
#endif
