// Slabs of 16 rows move between global and local memory in aligned chunks of 16 bytes, wherever the
// rows start. The stage defines GROUP and SLAB_COLUMNS.
//
// Addresses can cost as much as the blur itself. So an item works out its share of a strip's first
// slab once, and from then on only moves it down.

#include "blur.h"
#include "packed.h"

// How many items move each row.
#define MOVERS (GROUP / 16)

// To save a register, NVIDIA's assembler works out again in every turn of a loop whatever follows
// from the item's number. It cannot do so with a value that came through a shuffle.
INLINE uint kept(uint value) {
#if NVIDIA_ARCH >= 30
    asm volatile("shfl.sync.bfly.b32 %0, %0, 0, 31, -1;" : "+r"(value));
#endif
    return value;
}

INLINE LOCAL_POINTER uchar* kept_place(LOCAL_POINTER uchar* place) {
#ifdef __CUDACC_RTC__
    return (uchar*)__cvta_shared_to_generic(kept(__cvta_generic_to_shared(place)));
#elif NVIDIA_ARCH
    return (LOCAL_POINTER uchar*)(size_t)kept((size_t)place);
#else
    return place;
#endif
}

// Where a slab lies in the image, and the image's size.
typedef struct {
    int left, top, width, height;
} Slab;

// An item's row of a slab, and its place among the items that move that row.
typedef struct {
    int row, place;
} Mover;

// Rare work calls this anew, so that nothing of it is worked out ahead and held in registers.
INLINE Mover this_mover(void) {
    const uint item = kept(get_local_id(0));
    const Mover mover = {(int)(item / MOVERS), (int)(item % MOVERS)};
    return mover;
}

// How far into a chunk a row starts. It keeps that skew when it is loaded.
INLINE uint skew_of(long start) {
    return ALIGNED ? 0 : start & 15;
}

// The four bytes that lie `skew` bytes on from a word, where the skew is taken modulo 4.
INLINE uint skewed_word(LOCAL_POINTER const uchar* word, uint skew) {
    LOCAL_POINTER const uint* words = (LOCAL_POINTER const uint*)word;
    return ALIGNED ? words[0] : funnel_right(words[0], words[1], 8 * skew);
}
