// A blur is a product with a band matrix. Most of that matrix is zeros, but one tensor core
// instruction makes 4096 byte products, which is still far quicker. Weights and row sums have 16
// bits, and go in as a high and a low byte (bands.h).
//
// With so little arithmetic left, memory must never wait for it. A group walks down its strip a
// slab of 16 rows at a time, while the next slabs are on their way to local memory (slabs.h).

#define GROUP (32 * WARPS)
#define SLAB_COLUMNS (WARPS * WARP_BLOCKS * 16)
#define LEAD ROUND_UP(HALO, 4)
#define SLAB_REACH (16 * (ROW_BLOCKS - 1) - LEAD)

#include "bands.h"
#include "slab_loads.h"
#include "slab_stores.h"

// An emulated product has barriers, which CPU compilers take long over.
#if NVIDIA_ARCH
#define UNROLL_BLOCKS _Pragma("unroll")
#else
#define UNROLL_BLOCKS
#endif

// A lane has the word at this column of each of its warp's blocks, in this row and 8 rows below.
INLINE int lane_column(void) {
    const uint item = get_local_id(0);
    return item / 32 * WARP_BLOCKS * 16 + item % 4 * 4;
}

INLINE int lane_row(void) {
    return (uint)get_local_id(0) % 32 / 4;
}

INLINE void blur_rows(const Bands* bands, Slab slab, LOCAL_POINTER const uchar* in, int y,
                      Window* windows, LOCAL_POINTER uint* exchange) {
    uint upper[WARP_BLOCKS + ROW_BLOCKS - 1];
    uint lower[WARP_BLOCKS + ROW_BLOCKS - 1];
    read_words(upper, WARP_BLOCKS + ROW_BLOCKS - 1, in, y, slab);
    read_words(lower, WARP_BLOCKS + ROW_BLOCKS - 1, in + 8 * IN_PITCH, y + 8, slab);
    UNROLL_BLOCKS
    for (int i = 0; i < WARP_BLOCKS; ++i) {
        const uint4 above = row_pass(bands, upper + i, exchange);
        const uint4 below = row_pass(bands, lower + i, exchange);
        push(&windows[2 * i], above.x, above.y, below.x, below.y);
        push(&windows[2 * i + 1], above.z, above.w, below.z, below.w);
    }
}

INLINE void blur_columns(const Bands* bands, const Window* windows, LOCAL_POINTER uchar* out,
                         LOCAL_POINTER uint* exchange) {
    LOCAL_POINTER uint* upper = (LOCAL_POINTER uint*)out;
    LOCAL_POINTER uint* lower = (LOCAL_POINTER uint*)(out + 8 * OUT_PITCH);
    UNROLL_BLOCKS
    for (int i = 0; i < WARP_BLOCKS; ++i) {
        const uint4 left = column_pass(bands, &windows[2 * i], exchange);
        const uint4 right = column_pass(bands, &windows[2 * i + 1], exchange);
        upper[4 * i] = pack_results(left.x, left.y, right.x, right.y);
        lower[4 * i] = pack_results(left.z, left.w, right.z, right.w);
    }
}

INLINE Slab moved_down(Slab slab, int slabs) {
    slab.top += 16 * slabs;
    return slab;
}

__kernel GROUP_SIZE(GROUP, 1) void blur(__global const uchar* image, __global uchar* blurred,
                                        int width, int height, int rows,
                                        __global const uint4* row_band,
                                        __global const uint4* column_band) {
    __local uint4 in[IN_SLABS * IN_PITCH];
    __local uint4 out[2 * OUT_PITCH + OUT_SPARE];
    __local uint exchange[MATRIX_EXCHANGE_WORDS(GROUP, ROW_BLOCKS)];
    Slab slab = {(int)get_group_id(0) * SLAB_COLUMNS, tile_row() * rows, width, height};
    const int steps = (clamp(height - slab.top, 0, rows) + 15) / 16 + COLUMN_BLOCKS - 1;
    Storer storer = storer_of(slab, (LOCAL_POINTER uchar*)out);
    slab.top -= RADIUS;
    Loader loader = loader_of(slab, (LOCAL_POINTER uchar*)in);

#pragma unroll 1
    for (int step = 0; step < IN_SLABS - 1; ++step) {
        if (step < steps) {
            start_loading(&loader, moved_down(slab, step), image, step);
        }
        end_batch();
    }
    Bands bands;
    load_band(bands.row_high, bands.row_low, row_band, ROW_BLOCKS);
    load_band(bands.column_high, bands.column_low, column_band, COLUMN_BLOCKS);
    bands.rounding = column_band[64 * PAIRS(COLUMN_BLOCKS) + get_local_id(0) % 32];
    Window windows[2 * WARP_BLOCKS] = {0};
    LOCAL_POINTER const uchar* lane_in = kept_place(
        (LOCAL_POINTER uchar*)in + lane_row() * IN_PITCH + MARGIN - LEAD + lane_column());
    LOCAL_POINTER uchar* lane_out =
        kept_place((LOCAL_POINTER uchar*)out + lane_row() * OUT_PITCH + lane_column());
    int y = slab.top + lane_row();
    const bool at_side = reaches_a_side(slab);
    WAIT_FOR_BATCHES(IN_SLABS - 2);
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
    for (uint step = 0, steps_left = steps; steps_left > 0; ++step, --steps_left) {
        if (steps_left >= IN_SLABS) {
            start_loading(&loader, moved_down(slab, IN_SLABS - 1), image,
                          (step + IN_SLABS - 1) % IN_SLABS);
        }
        end_batch();
        if (at_side) {
            extend_edges(&loader, slab, step % IN_SLABS);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        blur_rows(&bands, slab, lane_in + step % IN_SLABS * 16 * IN_PITCH, y, windows, exchange);
        const bool window_is_full = step >= COLUMN_BLOCKS - 1;
        if (window_is_full) {
            blur_columns(&bands, windows, lane_out + step % 2 * 16 * OUT_PITCH, exchange);
        }
        // One barrier serves both: the next slab is in, and this one's results are all there.
        WAIT_FOR_BATCHES(IN_SLABS - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (window_is_full) {
            store_slab(&storer, slab, blurred, step % 2);
        }
        slab.top += 16;
        y += 16;
    }
}
