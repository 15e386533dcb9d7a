#include "common/mesh/topology/hilbert.hpp"

#include <bit>

namespace bemap::mesh {
namespace {

// The curve visits the octants of a cube in Gray-code order, reflected so that it starts at the
// cube's entry corner, and rotated by an axis. The state is 8 * axis + entry.
struct Turn {
    std::uint8_t rank;  // of the octant along the curve
    std::uint8_t next_state;
};

constexpr unsigned gray(unsigned rank) {
    return rank ^ (rank >> 1);
}

constexpr unsigned rotate_axes(unsigned octant, unsigned by) {
    return ((octant << by) | (octant >> (3 - by))) & 7;
}

constexpr auto turns = [] {
    std::array<std::array<Turn, 8>, 24> table{};
    for (unsigned state = 0; state < table.size(); ++state) {
        const unsigned entry = state % 8;
        const unsigned rotation = state / 8 + 1;
        for (unsigned rank = 0; rank < 8; ++rank) {
            const unsigned inner_entry = rank == 0 ? 0 : gray((rank - 1) & ~1U);
            const unsigned inner_axis = rank == 0 ? 0 : std::countr_one((rank - 1) | 1U);
            const unsigned next =
                8 * ((rotation + inner_axis) % 3) + (entry ^ rotate_axes(inner_entry, rotation));
            table[state][entry ^ rotate_axes(gray(rank), rotation)] = {
                static_cast<std::uint8_t>(rank), static_cast<std::uint8_t>(next)};
        }
    }
    return table;
}();

// Each look-up waits for the one before, so one takes three levels: three bits of each axis.
struct Leap {
    std::uint16_t ranks : 9;
    std::uint16_t next_state : 5;
};

constexpr auto leaps = [] {
    std::array<std::array<Leap, 512>, turns.size()> table{};
    for (unsigned start = 0; start < table.size(); ++start) {
        for (unsigned bits = 0; bits < 512; ++bits) {
            Leap& leap = table[start][bits];
            leap.next_state = start;
            for (unsigned level = 3; level-- > 0;) {
                const unsigned axes = bits >> level;
                const Turn turn =
                    turns[leap.next_state][(axes & 1) | (axes >> 2 & 2) | (axes >> 4 & 4)];
                leap.ranks = leap.ranks << 3 | turn.rank;
                leap.next_state = turn.next_state;
            }
        }
    }
    return table;
}();

}  // namespace

std::uint64_t hilbert_key(const std::array<std::uint32_t, 3>& cell) {
    static_assert(hilbert_bits % 3 == 0);
    std::uint64_t key = 0;
    unsigned state = 0;
    for (unsigned bit = hilbert_bits; bit > 0;) {
        bit -= 3;
        const Leap leap = leaps[state][(cell[0] >> bit & 7) | (cell[1] >> bit & 7) << 3 |
                                       (cell[2] >> bit & 7) << 6];
        key = key << 9 | leap.ranks;
        state = leap.next_state;
    }
    return key;
}

}  // namespace bemap::mesh
