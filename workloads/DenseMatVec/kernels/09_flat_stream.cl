// Read the matrix as one flat stream of aligned packs, whatever the length of its rows. Rows of 37
// elements allow no load wider than an element, and padding them would add bytes to read. But after
// 37 packs the columns line up again. So if a group reads a multiple of that many packs at a time,
// each item always meets the same columns, and keeps their sums, or their values of x, in
// registers.
//
// A pack then ends one row and starts the next: its head and its tail. The host picks WIDTH so that
// it never reaches a third, and puts zeros after the matrix and x up to a whole step.

#include "pack.h"
#include "spans.h"
#include "warp.h"

// The same as in flat_stream.cpp. A band is what a group reads with one load an item.
typedef struct {
    uint rows;
    uint packs;  // at most GROUP
} Band;

INLINE void load_step(__global const Pack* matrix, Band band, uint top, Pack* a) {
    __global const Pack* const first =
        matrix + (ulong)top * band.packs + min((uint)get_local_id(0), band.packs - 1);
#pragma unroll
    for (uint u = 0; u < UNROLL; ++u) {
        a[u] = load_pack(first + u * band.packs);
    }
}

#if TRANSPOSED

// Each group writes a partial y. Its steps are few enough for plain sums.
__kernel GROUP_SIZE(GROUP, 1) void multiply(__global const Pack* restrict matrix,
                                            __global const float* restrict x,
                                            __global float* restrict partial, Shape shape,
                                            Band band, uint bands) {
    __local float sums[GROUP * WIDTH];
    const uint start = (uint)get_local_id(0) * WIDTH;
    const uint row = min(start / shape.pitch, band.rows - 1);
    const uint head = shape.pitch - start % shape.pitch;
    float sum[WIDTH] = {0.0f};
#pragma unroll 1
    for (uint top = get_group_id(0) * UNROLL; top < bands; top += get_num_groups(0) * UNROLL) {
        Pack a[UNROLL];
        load_step(matrix, band, top, a);
        float factors[UNROLL][2];
#pragma unroll
        for (uint u = 0; u < UNROLL; ++u) {
            __global const float* const facing = x + (top + u) * band.rows + row;
            factors[u][0] = facing[0];
            factors[u][1] = facing[STRADDLES];
        }
        finish_issuing_loads();
#pragma unroll
        for (uint i = 0; i < WIDTH; ++i) {
            float part = 0.0f;
#pragma unroll
            for (uint u = 0; u < UNROLL; ++u) {
                part += element_of(a[u], i, shape) * (i < head ? factors[u][0] : factors[u][1]);
            }
            sum[i] += part;
        }
    }
#pragma unroll
    for (uint i = 0; i < WIDTH; ++i) {
        sums[start + i] = sum[i];
    }
    store_totals(sums, band.rows, shape.pitch, shape.outputs, shape.scale,
                 partial + get_group_id(0) * shape.outputs);
}

#else

// This item's share of a row: it is one of SHARERS neighbours that take turns at its packs.
INLINE float share_of_row(LOCAL_POINTER const float* heads, LOCAL_POINTER const float* tails,
                          uint row, uint pitch) {
    const uint turn = (uint)get_local_id(0) % SHARERS;
    const uint start = row * pitch;
    const uint end = (start + pitch + WIDTH - 1) / WIDTH;
    const uint first = (start + WIDTH - 1) / WIDTH;
    float sum = STRADDLES && turn == 0 && first * WIDTH > start ? tails[first - 1] : 0.0f;
#pragma unroll
    for (uint i = 0; i < TURNS; ++i) {
        const uint pack = first + turn + i * SHARERS;
        sum += pack < end ? heads[pack] : 0.0f;
    }
    return sum;
}

// The items sum the heads and tails of their packs, and then add up those of whole rows.
__kernel GROUP_SIZE(GROUP, 1) void multiply(__global const Pack* restrict matrix,
                                            __global const float* restrict x,
                                            __global float* restrict y, Shape shape, Band band,
                                            uint bands) {
    __local float heads[UNROLL * GROUP];
    __local float tails[UNROLL * GROUP];
    __local uint exchange[WARP_EXCHANGE_WORDS(GROUP)];
    const uint item = get_local_id(0);
    const uint column = item * WIDTH % shape.pitch;
    float head_factors[WIDTH];
    float tail_factors[WIDTH];
#pragma unroll
    for (uint i = 0; i < WIDTH; ++i) {
        const bool in_head = !STRADDLES || column + i < shape.pitch;
        const float factor = x[in_head ? column + i : column + i - shape.pitch];
        head_factors[i] = in_head ? factor : 0.0f;
        tail_factors[i] = in_head ? 0.0f : factor;
    }
    const uint stride = get_num_groups(0) * UNROLL;
    Pack a[UNROLL];
    load_step(matrix, band, get_group_id(0) * UNROLL, a);
    finish_issuing_loads();
#pragma unroll 1
    for (uint top = get_group_id(0) * UNROLL; top < bands; top += stride) {
        if (item < band.packs) {
#pragma unroll
            for (uint u = 0; u < UNROLL; ++u) {
                float head = 0.0f;
                float tail = 0.0f;
#pragma unroll
                for (uint i = 0; i < WIDTH; ++i) {
                    head += element_of(a[u], i, shape) * head_factors[i];
                    tail += element_of(a[u], i, shape) * tail_factors[i];
                }
                heads[u * band.packs + item] = head;
                if (STRADDLES) {
                    tails[u * band.packs + item] = tail;
                }
            }
        }
        // The next step's loads travel while the rows are added up.
        if (top + stride < bands) {
            load_step(matrix, band, top + stride, a);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint first = top * band.rows;
        const uint count = min(UNROLL * band.rows, shape.outputs - first);
#pragma unroll 1
        for (uint done = 0; done < count; done += GROUP / SHARERS) {
            const uint row = done + item / SHARERS;
            const float share = row < count ? share_of_row(heads, tails, row, shape.pitch) : 0.0f;
            const float sum = warp_sum(share, SHARERS, exchange);
            if (row < count && item % SHARERS == 0) {
                y[first + row] = shape.scale * sum;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#endif
