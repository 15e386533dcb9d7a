#include <algorithm>
#include <cmath>
#include <vector>

#include "workloads/DenseMatVec/problem.hpp"

namespace bemap::matvec {
namespace {

// Transposed, a thread takes a block of columns at a time, so that it still reads along the rows.
constexpr std::size_t block_columns = 1024;
// With fewer blocks than this, the rows are shared out too.
constexpr std::size_t enough_blocks = 64;

template <class Element>
void sum_rows(const Problem& problem, const Element* elements, std::span<double> y,
              std::span<float> magnitudes) {
    const StoredMatrix& matrix = problem.matrix;
    const float* x = problem.x.data();
#pragma omp parallel for if (matrix.worth_threads())
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        double sum = 0;
        double magnitude = 0;
#pragma omp simd reduction(+ : sum, magnitude)
        for (std::size_t column = 0; column < matrix.columns; ++column) {
            const double term = matrix.value(elements[row * matrix.pitch + column]) * x[column];
            sum += term;
            magnitude += std::abs(term);
        }
        y[row] = sum;
        magnitudes[row] = static_cast<float>(magnitude);
    }
}

struct ColumnSums {
    std::vector<double> sums;
    std::vector<double> magnitudes;
};

template <class Element>
ColumnSums sum_block(const Problem& problem, const Element* elements, Extent first, Extent end) {
    const StoredMatrix& matrix = problem.matrix;
    const std::size_t count = end.columns - first.columns;
    ColumnSums block{std::vector<double>(count), std::vector<double>(count)};
    for (std::size_t row = first.rows; row < end.rows; ++row) {
        const Element* from = elements + row * matrix.pitch + first.columns;
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            const double term = matrix.value(from[i]) * problem.x[row];
            block.sums[i] += term;
            block.magnitudes[i] += std::abs(term);
        }
    }
    return block;
}

template <class Element>
void sum_columns(const Problem& problem, const Element* elements, std::span<double> y,
                 std::span<float> magnitudes) {
    const StoredMatrix& matrix = problem.matrix;
    const std::size_t blocks = ceil_div(matrix.columns, block_columns);
    const std::size_t parts = ceil_div(enough_blocks, blocks);
    // One task a block adds up its parts, in order, so any number of threads gives the same result.
    const auto sum_part = [&](std::size_t block, std::size_t part) {
        const std::size_t end_column = std::min((block + 1) * block_columns, matrix.columns);
        return sum_block(problem, elements, {matrix.rows * part / parts, block * block_columns},
                         {matrix.rows * (part + 1) / parts, end_column});
    };
    std::vector<ColumnSums> later_parts(blocks * (parts - 1));
#pragma omp parallel for if (matrix.worth_threads())
    for (std::size_t i = 0; i < later_parts.size(); ++i) {
        later_parts[i] = sum_part(i % blocks, 1 + i / blocks);
    }
#pragma omp parallel for if (matrix.worth_threads())
    for (std::size_t block = 0; block < blocks; ++block) {
        ColumnSums total = sum_part(block, 0);
        for (std::size_t i = 0; i < total.sums.size(); ++i) {
            for (std::size_t part = block; part < later_parts.size(); part += blocks) {
                total.sums[i] += later_parts[part].sums[i];
                total.magnitudes[i] += later_parts[part].magnitudes[i];
            }
            y[block * block_columns + i] = total.sums[i];
            magnitudes[block * block_columns + i] = static_cast<float>(total.magnitudes[i]);
        }
    }
}

}  // namespace

void multiply_exactly(const Problem& problem, std::span<double> y, std::span<float> magnitudes) {
    problem.matrix.visit([&](const auto* elements) {
        if (problem.transposed) {
            sum_columns(problem, elements, y, magnitudes);
        } else {
            sum_rows(problem, elements, y, magnitudes);
        }
    });
}

}  // namespace bemap::matvec
