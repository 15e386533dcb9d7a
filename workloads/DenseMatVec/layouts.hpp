#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "common/device/memory.hpp"
#include "workloads/DenseMatVec/problem.hpp"

// A layout gives each coefficient, the element that multiplies x[term] for y[output], a slot of its
// own. Slots that no coefficient takes hold zero bits.

namespace bemap::matvec {

/// A's own rows, `pitch` elements apart.
struct PaddedRows {
    std::size_t rows;
    std::size_t pitch;
    bool transposed;

    [[nodiscard]] std::size_t slots() const { return rows * pitch; }
    [[nodiscard]] std::size_t slot(std::size_t output, std::size_t term) const {
        return transposed ? term * pitch + output : output * pitch + term;
    }
};

/// Diagonal d holds the coefficient of term (j + d) mod terms at output j. With `Channels` above
/// one, that many diagonals are interleaved as the channels of one row of an image.
template <std::size_t Channels>
struct Diagonals {
    std::size_t outputs;
    std::size_t terms;

    [[nodiscard]] TextureFormat format() const {
        return {outputs, ceil_div(terms, Channels), Channels};
    }
    [[nodiscard]] std::size_t slots() const { return outputs * round_up(terms, Channels); }
    [[nodiscard]] std::size_t slot(std::size_t output, std::size_t term) const {
        const std::size_t start = output < terms ? output : output % terms;
        const std::size_t diagonal = term >= start ? term - start : term + terms - start;
        return (diagonal / Channels * outputs + output) * Channels + diagonal % Channels;
    }
};

/// The channels of texel (output, term) are the coefficients at that place in each quadrant: upper
/// left, upper right, lower left and lower right.
struct Quadrants {
    std::size_t outputs;
    std::size_t terms;

    [[nodiscard]] TextureFormat format() const { return {(outputs + 1) / 2, (terms + 1) / 2, 4}; }
    [[nodiscard]] std::size_t slots() const { return format().bytes() / sizeof(float); }
    [[nodiscard]] std::size_t slot(std::size_t output, std::size_t term) const {
        const TextureFormat image = format();
        const std::size_t lower = output >= image.width ? 1 : 0;
        const std::size_t right = term >= image.height ? 1 : 0;
        const std::size_t row = term - right * image.height;
        return (row * image.width + output - lower * image.width) * 4 + 2 * lower + right;
    }
};

/// The problem's stored elements, moved to their slots.
template <class Layout>
[[nodiscard]] Bytes lay_out(const Problem& problem, const Layout& layout) {
    // Square blocks keep both the reads and the scattered writes within the cache.
    constexpr std::size_t block = 32;
    const std::size_t rows = problem.matrix.rows;
    const std::size_t columns = problem.matrix.columns;
    return problem.matrix.visit([&]<class Element>(const Element* elements) {
        Array<Element> slots(layout.slots());
#pragma omp parallel for collapse(2) if (problem.matrix.worth_threads())
        for (std::size_t top = 0; top < rows; top += block) {
            for (std::size_t left = 0; left < columns; left += block) {
                for (std::size_t row = top; row < std::min(top + block, rows); ++row) {
                    for (std::size_t at = left; at < std::min(left + block, columns); ++at) {
                        slots[problem.transposed ? layout.slot(at, row) : layout.slot(row, at)] =
                            elements[row * problem.matrix.pitch + at];
                    }
                }
            }
        }
        return slots.template as<std::byte>();
    });
}

}  // namespace bemap::matvec
