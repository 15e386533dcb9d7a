// Reading a row of links, which packed_links.hpp lays out. `start` is where its first link lies.

#include "cache_hints.h"
#include "mesh_tiles.h"

// For rows that differ in length, each tile has a start of its own. Single rows lie from the last
// to the first, so the start of one is the end of the next, and they need no table of lengths.
INLINE size_t mesh_list_start(__global const uint* tile_starts, MeshRow row) {
    return TILE == 1 ? tile_starts[row + 1] : (size_t)tile_starts[row / TILE] * TILE + row % TILE;
}

INLINE int mesh_list_length(__global const uint* tile_starts, __global const uint* degrees,
                            MeshRow row) {
    return TILE == 1 ? tile_starts[row] - tile_starts[row + 1] : degrees[row];
}

// Stands before a body's loop over a list. PoCL unrolls no loop unasked. Unrolling leaves a second
// loop for the remainder, and pays only if a CPU can predict where both end.
#if ON_CPU && MESH_REGULAR_LISTS
#define MESH_OVER_LIST _Pragma("unroll 4")
#else
#define MESH_OVER_LIST
#endif

// A wide link is the number of its target.
typedef struct {
    __global const uint* targets;
} MeshWideRow;

INLINE MeshWideRow mesh_wide_row(__global const uint* targets, size_t start) {
    const MeshWideRow links = {targets + start};
    return links;
}

INLINE uint mesh_wide_target(MeshWideRow links, uint k) {
    return links.targets[(size_t)k * TILE];
}

// Requests what later rows of a list will need: their links, since a CPU's prefetcher stops at the
// end of each page, and the values behind this row's hints (list_hints.hpp).
INLINE void mesh_request_listed(MeshWideRow links, __global const void* field, size_t row_bytes,
                                __global const uint* hints, uint per_row, MeshRow row) {
    FETCH_AHEAD(links.targets + 512);
#pragma unroll
    for (uint k = 0; k < per_row; ++k) {
        FETCH_AHEAD((__global const char*)field + row_bytes * hints[row * per_row + k]);
    }
}

// A narrow link is a 16-bit code. Most count from a base that a block of rows shares. The codes
// from MESH_NEAR_CODES up pick from the block's list of targets that lie too far from it.
#define MESH_BLOCK_ROWS 256
#define MESH_NEAR_CODES 0xc000

typedef struct {
    __global const ushort* codes;
    __global const uint* far;
    uint4 block;  // the base, the start of the list in `far`, and a range for mesh_ahead.h
} MeshNarrowRow;

INLINE MeshNarrowRow mesh_narrow_row(__global const ushort* codes, __global const uint4* blocks,
                                     __global const uint* far, MeshRow row, size_t start) {
    const MeshNarrowRow links = {codes + start, far, blocks[row / MESH_BLOCK_ROWS]};
    return links;
}

INLINE uint mesh_narrow_target(MeshNarrowRow links, uint k) {
    const uint code = links.codes[(size_t)k * TILE];
    return code < MESH_NEAR_CODES ? links.block.x + code
                                  : links.far[links.block.y + code - MESH_NEAR_CODES];
}
