// A work-item takes ITEMS rows that lie TILE apart, in batches of MESH_BATCH. No branch parts the
// rows of a whole batch, so their loads are in flight at once.

#include "cache_hints.h"
#include "mesh_tiles.h"

#ifndef MESH_BATCH
#define MESH_BATCH ITEMS
#endif

// Runs a statement for each batch: `mesh_rows` rows from `mesh_first`. Rows that fill no batch
// come one by one.
#define MESH_FOR_EACH_BATCH(count, statement)                                                  \
    MeshRow mesh_first = MESH_TILED((MeshRow)get_global_id(0), ITEMS);                         \
    const MeshRow mesh_end = min((MeshRow)(count), mesh_first + ITEMS * TILE);                 \
    for (; mesh_first + (MESH_BATCH - 1) * TILE < mesh_end; mesh_first += MESH_BATCH * TILE) { \
        const uint mesh_rows = MESH_BATCH;                                                     \
        statement;                                                                             \
        if (MESH_BATCH == ITEMS) {                                                             \
            return;                                                                            \
        }                                                                                      \
    }                                                                                          \
    _Pragma("unroll 1") for (; MESH_BATCH > 1 && mesh_first < mesh_end; mesh_first += TILE) {  \
        const uint mesh_rows = 1;                                                              \
        statement;                                                                             \
    }

// The same from the last row to the first, for a TILE and a MESH_BATCH of 1.
#define MESH_FOR_EACH_BACKWARD(count, statement)                                                  \
    const long mesh_end = (long)(count) - (long)get_global_id(0) * ITEMS;                         \
    for (long mesh_first = mesh_end - 1; mesh_first >= max(0L, mesh_end - ITEMS); --mesh_first) { \
        const uint mesh_rows = 1;                                                                 \
        statement;                                                                                \
    }

// Runs a statement for each `mesh_row` of a batch, the `mesh_item`-th of it.
#define MESH_EACH_ROW(statement)                                                      \
    _Pragma("unroll") for (uint mesh_item = 0; mesh_item < MESH_BATCH; ++mesh_item) { \
        const MeshRow mesh_row = mesh_first + mesh_item * TILE;                       \
        if (mesh_item < mesh_rows) {                                                  \
            statement;                                                                \
        }                                                                             \
    }

// Stores the batch's values of type V, which `values` gives for each `mesh_item`.
#define MESH_STORE_BATCH(V, T, width, field, values) \
    MESH_EACH_ROW(mesh_store_##V(field, mesh_row, values))

// The same for a field that the loop does not read. Four rows fill whole vectors, which a CPU can
// write past its cache, and so need not read the lines that it is about to overwrite.
#if ON_CPU && TILE == 1 && MESH_BATCH == 4 && defined(__clang__)
#define MESH_PUT(V, T, width, place, values) \
    T* at = place;                           \
    const V value = values;                  \
    MESH_STORE_##width
#define MESH_STREAM_BATCH(V, T, width, field, values)                                            \
    if (mesh_rows == 4) {                                                                        \
        T##4 mesh_vectors[width];                                                                \
        MESH_EACH_ROW(MESH_PUT(V, T, width, (T*)mesh_vectors + mesh_item * width, values))       \
        _Pragma("unroll") for (uint k = 0; k < width; ++k) {                                     \
            STORE_STREAMING(mesh_vectors[k], (__global T##4 *)(field + mesh_first * width) + k); \
        }                                                                                        \
    } else {                                                                                     \
        MESH_STORE_BATCH(V, T, width, field, values)                                             \
    }
#else
#define MESH_STREAM_BATCH MESH_STORE_BATCH
#endif
