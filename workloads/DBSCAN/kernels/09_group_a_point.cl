// For a few thousand points on a GPU. A grid then costs more in launches than it saves in tests,
// and with a work-item a point most of the device is idle while each walks the whole input. So
// give each point a whole group, whose items share out the other points.

#define FEW_UNIONS
#include "numbering.h"
#include "sets.h"

#define FOR_MY_POINTS(j, end) for (uint j = get_local_id(0); j < (end); j += GROUP)

INLINE void start_at(LOCAL_POINTER uint* shared, uint value) {
    if (get_local_id(0) == 0) {
        *shared = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Also empties `marks`, which saves a launch.
__kernel void find_cores(Rules rules, __global const REAL* restrict coordinates,
                         __global uint* restrict parents, __global uint* restrict marks) {
    __local uint total;
    const uint i = get_group_id(0);
    const Point point = load_point(&rules, coordinates, i);
    start_at(&total, 0);
    uint found = 0;
    FOR_MY_POINTS(j, rules.count) {
        found += in_reach(&rules, point, load_point(&rules, coordinates, j));
    }
    atomic_add(&total, found);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        parents[i] = total >= rules.min_points ? i : NONE;
        if (i % 32 == 0) {
            marks[i / 32] = 0;
        }
    }
}

__kernel void link_cores(Rules rules, __global const REAL* restrict coordinates,
                         __global uint* parents) {
    const uint i = get_group_id(0);
    const Point point = load_point(&rules, coordinates, i);
    uint root = PEEK(parents[i]);
    FOR_MY_POINTS(j, root == NONE ? 0 : i) {
        if (in_reach(&rules, point, load_point(&rules, coordinates, j))) {
            const uint other = PEEK(parents[j]);
            root = other == NONE || other == root ? root : unite(parents, root, other);
        }
    }
}

// A root is the lowest point of its set, and so its cluster's first point.
__kernel void write_labels(Rules rules, __global const REAL* restrict coordinates,
                           __global uint* parents, __global const uint* restrict marks,
                           __global const uint* restrict ranks, __global int* restrict labels) {
    __local uint lowest;
    const uint i = get_group_id(0);
    const Point point = load_point(&rules, coordinates, i);
    const bool core = is_core(parents, i);
    start_at(&lowest, NONE);
    FOR_MY_POINTS(j, core ? 0 : rules.count) {
        if (in_reach(&rules, point, load_point(&rules, coordinates, j)) && is_core(parents, j)) {
            atomic_min(&lowest, find_root(parents, j));
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        labels[i] = label_of(marks, ranks, core ? find_root(parents, i) : lowest);
    }
}
