// Loads slabs with their halo. The stage defines SLAB_REACH, how far to the right of one it reads.

#include "async_copy.h"
#include "slabs.h"

#define MARGIN ROUND_UP(HALO, 16)
// A row that starts anywhere touches one more chunk.
#define SPARE (ALIGNED ? 0 : 16)
#define LOADED_BYTES (SLAB_COLUMNS + 2 * MARGIN + SPARE)
#define LOADED_CHUNKS (LOADED_BYTES / 16)
// Bytes from row to row in local memory. An odd number of chunks puts eight rows on other banks.
#define IN_PITCH ((MARGIN + SLAB_COLUMNS + ROUND_UP(SLAB_REACH, 16) + SPARE) | 16)

// Where an item's row of the next slab starts, halo included, in chunks; and where it goes in the
// first slab of local memory.
typedef struct {
    long from;
    LOCAL_POINTER uchar* to;
    int place;
} Loader;

INLINE Loader loader_of(Slab slab, LOCAL_POINTER uchar* in) {
    const Mover mover = this_mover();
    const long start = (long)(slab.top + mover.row) * slab.width + slab.left - MARGIN;
    const Loader loader = {start >> 4, kept_place(in + mover.row * IN_PITCH), mover.place};
    return loader;
}

// Starts to load any slab with its halo, but for the samples beyond the image's sides.
INLINE void start_loading_clamped(Slab slab, __global const uchar* image,
                                  LOCAL_POINTER uchar* row) {
    const Mover mover = this_mover();
    const long start = row_start(slab.top + mover.row, slab.width, slab.height);
    const long to_image_end = (long)slab.width * slab.height - start;
    const int origin = slab.left - skew_of(start);
#pragma unroll 1
    for (int at = 16 * mover.place - MARGIN; at < LOADED_BYTES - MARGIN; at += 16 * MOVERS) {
        const int x = origin + at;
        if (x <= -16 || x >= slab.width) {
            continue;
        }
        if (ALIGNED || x + 16 <= to_image_end) {
            start_copy((LOCAL_POINTER uint4*)(row + at),
                       (__global const uint4*)(image + start + x));
        } else {
#pragma unroll 1
            for (int byte = 0; x + byte < slab.width; ++byte) {
                row[at + byte] = image[start + x + byte];
            }
        }
    }
}

// Starts to load the strip's next slab, as slab `slot` of local memory.
INLINE void start_loading(Loader* loader, Slab slab, __global const uchar* image, uint slot) {
    LOCAL_POINTER uchar* to = loader->to + slot * 16 * IN_PITCH;
    // With a long row above and below the slab, what lies beyond the sides is safe to load.
    if (slab.top > 0 && slab.top < slab.height - 16 && slab.width >= LOADED_BYTES) {
        // A row's items take whole cache lines. Those that would be before its start take its end.
        const int own = loader->place - (uint)loader->from % (MOVERS < 8 ? MOVERS : 8);
#pragma unroll
        for (int i = 0; i < LOADED_CHUNKS; i += MOVERS) {
            const int turn = i == 0 && own < 0 ? ROUND_UP(LOADED_CHUNKS, MOVERS) : i;
            if ((i > 0 && i + MOVERS <= LOADED_CHUNKS) || own + turn < LOADED_CHUNKS) {
                start_copy((LOCAL_POINTER uint4*)to + own + turn,
                           (__global const uint4*)image + loader->from + own + turn);
            }
        }
    } else {
        start_loading_clamped(slab, image, to + MARGIN);
    }
    loader->from += slab.width;
}

INLINE bool reaches_a_side(Slab slab) {
    return slab.left < HALO || slab.left + SLAB_COLUMNS + HALO > slab.width;
}

// Repeats the edge pixels of a loaded slab into its halo.
INLINE void extend_edges(const Loader* loader, Slab slab, uint slot) {
    const Mover mover = this_mover();
    const int origin =
        slab.left - skew_of(row_start(slab.top + mover.row, slab.width, slab.height));
    LOCAL_POINTER uchar* row = loader->to + slot * 16 * IN_PITCH + MARGIN;
    const int end = min(slab.left + SLAB_COLUMNS, slab.width) + HALO;
#pragma unroll 1
    for (int x = slab.left - HALO + mover.place; x < 0; x += MOVERS) {
        row[x - origin] = row[channel_of(x) - origin];
    }
#pragma unroll 1
    for (int x = slab.width + mover.place; x < end; x += MOVERS) {
        row[x - origin] = row[slab.width - CHANNELS + channel_of(x) - origin];
    }
}

// Reads `count` words, a chunk apart, of loaded row y. `first` is their place were there no skew.
INLINE void read_words(uint* words, int count, LOCAL_POINTER const uchar* first, int y, Slab slab) {
    const uint start = row_start(y, slab.width, slab.height);
#pragma unroll
    for (int i = 0; i < count; ++i) {
        words[i] = skewed_word(first + (skew_of(start) & 12) + 16 * i, start);
    }
}
