// The kernels of sort.cl for a GPU: a group has an item a digit, and ITEMS pairs an item.

#define TOTAL uint
#include "combine.h"
#include "warp_match.h"

#define TILE (GROUP * ITEMS)
#define WARPS (GROUP / WARP_SIZE)

// Each warp takes a run of the tile, 32 pairs at a time.
INLINE uint slot_of(uint k) {
    const uint item = get_local_id(0);
    return (item / WARP_SIZE * ITEMS + k) * WARP_SIZE + item % WARP_SIZE;
}

// A full tile has no test between its loads, so all are in flight together.
#define LOAD_SLOTS(own, from, filled)                        \
    if (filled == TILE) {                                    \
        _Pragma("unroll") for (uint k = 0; k < ITEMS; ++k) { \
            own[k] = ((from) + slot_of(0))[k * WARP_SIZE];   \
        }                                                    \
    } else {                                                 \
        _Pragma("unroll") for (uint k = 0; k < ITEMS; ++k) { \
            if (slot_of(k) < filled) {                       \
                own[k] = (from)[slot_of(k)];                 \
            }                                                \
        }                                                    \
    }

// Slots past the end get the largest key, which leaves them at the end.
INLINE void load_keys(__global const KEY* keys, uint filled, KEY* own) {
#pragma unroll
    for (uint k = 0; k < ITEMS; ++k) {
        own[k] = ~(KEY)0;
    }
    LOAD_SLOTS(own, keys, filled)
}

__kernel GROUP_SIZE(GROUP, 1) void count_digits(__global const KEY* keys, ulong count, ulong tile,
                                                uint shift, uint mask, __global uint* places) {
    __local uint counts[DIGITS];
    const uint item = get_local_id(0);
    const ulong first = get_group_id(0) * tile;
    const uint filled = min(tile, count - first);
    KEY own[ITEMS];
    load_keys(keys + first, filled, own);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < ITEMS; ++k) {
        if (slot_of(k) < filled) {
            atomic_inc(&counts[digit_of(own[k], shift, mask)]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    places[place_index(item)] = counts[item];
}

// How many earlier keys of this warp have the digit. Counts this round's keys in, too.
INLINE uint rank_in_warp(uint digit, LOCAL_POINTER uint* counts, LOCAL_POINTER uint* exchange) {
    const uint same = warp_match(digit, DIGIT_BITS, exchange);
    const uint lower_lanes = same & ((1u << get_local_id(0) % WARP_SIZE) - 1);
    const uint earlier = counts[digit];
    warp_barrier();
    if (lower_lanes == 0) {
        counts[digit] = earlier + popcount(same);
    }
    warp_barrier();
    return earlier + popcount(lower_lanes);
}

// Where this tile's first pair with the item's digit goes, from counts that no scan has added up.
INLINE uint place_from_counts(__global const uint* counts, LOCAL_POINTER uint* running) {
    const uint digit = get_local_id(0), tiles = get_num_groups(0);
    uint total = 0, earlier = 0;
#pragma unroll 8
    for (uint tile = 0; tile < tiles; ++tile) {
        const uint counted = counts[digit * tiles + tile];
        earlier += tile < get_group_id(0) ? counted : 0;
        total += counted;
    }
    scan_group(SUM, total, running);
    return running[digit] - total + earlier;
}

// Sorts the tile in local memory first, so that neighbouring items write neighbouring places.
__kernel GROUP_SIZE(GROUP, 1) void move_pairs(__global const KEY* restrict keys,
                                              __global const uint* restrict values, ulong count,
                                              ulong tile, uint shift, uint mask,
                                              __global const uint* restrict places,
                                              __global KEY* restrict moved_keys,
                                              __global uint* restrict moved_values) {
    __local KEY tile_keys[TILE];
    __local uint tile_values[TILE], counts[WARPS * DIGITS], offsets[DIGITS];
    __local uint exchange[WARP_EXCHANGE_WORDS(GROUP)];
    const uint item = get_local_id(0);
    LOCAL_POINTER uint* warp_counts = counts + item / WARP_SIZE * DIGITS;
    const ulong first = get_group_id(0) * tile;
    const uint filled = min(tile, count - first), tiles = get_num_groups(0);

    KEY own[ITEMS];
    uint own_values[ITEMS] = {0}, ranks[ITEMS];
    load_keys(keys + first, filled, own);
    uint place = 0;
    if (tiles > FEW_TILES) {
        place = places[place_index(item)];
    } else if (tiles > 1) {
        place = place_from_counts(places, offsets);
    }
    for (uint warp = 0; warp < WARPS; ++warp) {
        counts[warp * DIGITS + item] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#if NVIDIA_ARCH
#pragma unroll
#endif
    for (uint k = 0; k < ITEMS; ++k) {
        ranks[k] = rank_in_warp(digit_of(own[k], shift, mask), warp_counts, exchange);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    LOAD_SLOTS(own_values, values + first, filled)
    // Turns the counts into the slot at which each warp's keys of each digit start.
    uint total = 0;
    for (uint warp = 0; warp < WARPS; ++warp) {
        total += counts[warp * DIGITS + item];
    }
    scan_group(SUM, total, offsets);
    uint start = offsets[item] - total;
    offsets[item] = tiles > 1 ? place - start : 0;
    for (uint warp = 0; warp < WARPS; ++warp) {
        const uint counted = counts[warp * DIGITS + item];
        counts[warp * DIGITS + item] = start;
        start += counted;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = warp_counts[digit_of(own[k], shift, mask)] + ranks[k];
        tile_keys[slot] = own[k];
        tile_values[slot] = own_values[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = k * GROUP + item;
        if (slot < filled) {
            const uint to = offsets[digit_of(tile_keys[slot], shift, mask)] + slot;
            moved_keys[to] = tile_keys[slot];
            moved_values[to] = tile_values[slot];
        }
    }
}
