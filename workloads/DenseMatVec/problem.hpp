#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "harness/workload/reference.hpp"
#include "harness/workload/request.hpp"
#include "harness/workload/stage.hpp"
#include "workloads/DenseMatVec/storage.hpp"

namespace bemap::matvec {

/// Kernels and BLAS libraries count rows and columns in 32 bits.
constexpr std::size_t largest_extent = 2'000'000'000;

struct Extent {
    std::size_t rows = 0;
    std::size_t columns = 0;
};

/// y = A x, or the same with the transpose of A.
struct Problem {
    StoredMatrix matrix;
    Array<float> x;
    bool transposed = false;
    bool exact = false;  // small integers, whose sums allow no error at all
    /// The rows and pitch that stages choose their kernels for. A probe has that of the problem it
    /// guards.
    Extent planned;

    [[nodiscard]] std::size_t outputs() const { return transposed ? matrix.columns : matrix.rows; }
    [[nodiscard]] std::size_t terms() const { return transposed ? matrix.rows : matrix.columns; }

    auto members() { return std::tie(matrix, x, transposed, exact, planned); }
};

/// Reads or generates what the options ask for. Throws bad_input.
[[nodiscard]] Problem make_problem(const Request& request);

/// A problem of small integers, none of them zero, so that any dropped element shows.
[[nodiscard]] Problem integer_problem(Extent extent, Storage storage, bool transposed);

/// Computes each output in double precision, and its magnitude: the sum of |a| |x| over its terms.
void multiply_exactly(const Problem& problem, std::span<double> y, std::span<float> magnitudes);

[[nodiscard]] Ladder<Problem> make_ladder();

}  // namespace bemap::matvec
