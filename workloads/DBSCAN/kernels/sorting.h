// The kernels before and after the radix sort, which orders the points by cell.

#include "cells.h"

// With `keep_order`, the sort that follows refines the earlier one that left `sorted_order`.
__kernel void make_keys(Rules rules, CellShape shape, __global const REAL* coordinates,
                        uint keep_order, __global const uint* sorted_order, __global uint* keys,
                        __global uint* order) {
    const uint i = get_global_id(0);
    if (i < rules.count) {
        const uint index = keep_order ? sorted_order[i] : i;
        keys[i] = key_of(&shape, coordinates + (ulong)index * rules.dimensions);
        order[i] = index;
    }
}

#define PARTNERS 8

// Looks at the cells of a few points, evenly spaced in sorted order. sizes[0] is how many points a
// cell holds, and sizes[k] about how many of them would still be searched with k more axes.
__kernel void sample_cells(Rules rules, CellShape shape, __global const REAL* coordinates,
                           __global const uint* keys, __global const uint* order, uint samples,
                           uint more_axes, __global float* all_sizes) {
    const uint sample = get_global_id(0);
    if (sample >= samples) {
        return;
    }
    const uint i = (ulong)sample * rules.count / samples;
    const Span cell = search_keys(keys, rules.count, keys[i], keys[i]);
    const uint size = cell.end - cell.begin;
    __global float* sizes = all_sizes + sample * (1 + more_axes);
    sizes[0] = size;

    __global const REAL* own = coordinates + (ulong)order[i] * rules.dimensions;
    uint searched = (1u << PARTNERS) - 1;
    FOR_GRID_AXES(k, 3) {
        if (k - 3 < more_axes) {
#pragma unroll
            for (uint partner = 0; partner < PARTNERS; ++partner) {
                const ulong other = order[cell.begin + (ulong)size * partner / PARTNERS];
                const double apart =
                    own[shape.axis[k]] - coordinates[other * rules.dimensions + shape.axis[k]];
                searched &= ~((uint)(fabs(apart) * shape.per_side > 1.5) << partner);
            }
            sizes[k - 2] = (float)size * popcount(searched) / PARTNERS;
        }
    }
}

__kernel void gather_points(Rules rules, __global const REAL* restrict coordinates,
                            __global const uint* restrict order, __global Point* restrict points) {
    const uint i = get_global_id(0);
    if (i < rules.count) {
        points[i] = load_point(&rules, coordinates, order[i]);
    }
}
