#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workloads/BackProjection/problem.hpp"

namespace bemap::backprojection {

/// A pixel with its score as an exact fraction.
struct Candidate {
    std::uint64_t numerator = 0;
    std::uint64_t denominator = 1;
    std::size_t pixel = 0;

    /// A higher score, or the same score at an earlier pixel.
    [[nodiscard]] bool outranks(const Candidate& other) const {
        const auto mine = static_cast<__uint128_t>(numerator) * other.denominator;
        const auto theirs = static_cast<__uint128_t>(other.numerator) * denominator;
        return mine != theirs ? mine > theirs : pixel < other.pixel;
    }
};

/// A reconstruction in progress on the host. It clears `image`, and sets its pixels one by one.
class Board {
public:
    Board(const Problem& problem, std::span<std::uint8_t> image);

    [[nodiscard]] Candidate candidate(std::size_t pixel) const;
    /// Among at most so many columns from the first on.
    [[nodiscard]] Candidate best_of_row(std::size_t row, std::size_t first = 0,
                                        std::size_t most = SIZE_MAX) const;
    void place(std::size_t pixel);

private:
    [[nodiscard]] Candidate candidate(std::size_t row, std::size_t column) const;

    const Problem* problem_;
    std::vector<Line> lines_;
    std::span<std::uint8_t> image_;
};

/// The definition: every pixel is scored again for every pick.
void reconstruct_plainly(const Problem& problem, std::span<std::uint8_t> image);

/// The same image, scoring again only the pieces of rows that may hold the next pick.
void reconstruct_lazily(const Problem& problem, std::span<std::uint8_t> image);

}  // namespace bemap::backprojection
