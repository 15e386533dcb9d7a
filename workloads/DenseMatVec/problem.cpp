#include "workloads/DenseMatVec/problem.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "common/base/text.hpp"
#include "common/io/matrix_market.hpp"
#include "common/io/table.hpp"
#include "workloads/DenseMatVec/pitch.hpp"

namespace bemap::matvec {
namespace {

Storage requested_storage(const Arguments& options) {
    const std::string name = lower_case(options.text("storage", "f32"));
    return name == "f16" ? Storage::f16 : name == "u8" ? Storage::u8 : Storage::f32;
}

void require_room(const Request& request, std::size_t rows, std::size_t columns) {
    if (std::max(rows, columns) > largest_extent) {
        throw bad_input("a matrix has at most {} rows and columns", largest_extent);
    }
    const std::size_t element = element_bytes(requested_storage(request.options));
    request.require_device_memory({saturating_product({rows, columns, element}),
                                   rows * sizeof(float), columns * sizeof(float)});
}

template <class Draw>
Array<float> generate(std::size_t count, const Draw& draw) {
    Array<float> values(count);
#pragma omp parallel for if (count > least_for_threads)
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<float>(draw(i));
    }
    return values;
}

StoredMatrix blank_matrix(const Request& request, std::size_t rows, std::size_t columns) {
    const Storage storage = requested_storage(request.options);
    const std::size_t pitch = best_pitch(columns, storage, request.device);
    const bool fits = rows * pitch * element_bytes(storage) <= request.device.max_allocation;
    return {rows, columns, fits ? pitch : columns, storage};
}

Matrix<float> read_matrix(const Request& request, const std::filesystem::path& path) {
    const auto require = [&](std::size_t rows, std::size_t columns) {
        require_room(request, rows, columns);
    };
    const MappedFile file(path);
    if (is_matrix_market(file)) {
        return read_matrix_market(file, require);
    }
    // Labels may stand on either side. Between numbers, a column of text is a fault to report.
    const Table table(file);
    const std::vector<std::size_t> numeric = table.numeric_columns();
    std::vector<std::size_t> columns(numeric.back() - numeric.front() + 1);
    std::iota(columns.begin(), columns.end(), numeric.front());
    require(table.rows(), columns.size());
    return table.matrix<float>(columns);
}

StoredMatrix requested_matrix(const Request& request) {
    const Arguments& options = request.options;
    if (request.input) {
        if (options.has("rows") || options.has("columns")) {
            throw bad_input("--rows and --columns size a generated matrix; drop them or the input");
        }
        const Matrix<float> given = read_matrix(request, *request.input);
        return store(blank_matrix(request, given.rows, given.columns), given.values);
    }
    const std::size_t rows =
        options.count("rows", request.by_size(45, 4096, 16384), 1, largest_extent);
    const std::size_t columns =
        options.count("columns", request.by_size(68, 4096, 16384), 1, largest_extent);
    require_room(request, rows, columns);
    return store_uniform(blank_matrix(request, rows, columns), request.seed);
}

Array<float> requested_vector(const Request& request, const Problem& problem) {
    const std::size_t terms = problem.terms();
    if (!request.options.has("vector")) {
        return generate(terms, [&](std::size_t i) {
            return request.input ? 1 : random_uniform(~request.seed, i, -1, 1);
        });
    }
    const std::string path = request.options.text("vector");
    const Matrix<float> given = read_matrix(request, path);
    if (std::min(given.rows, given.columns) != 1) {
        throw bad_input("{} is {} x {}, but a vector is one row or one column", path, given.rows,
                        given.columns);
    }
    if (given.values.size() != terms) {
        const char* fix = problem.transposed ? "; drop --transpose?" : "; add --transpose?";
        throw bad_input("the vector in {} has length {}, but the matrix has {} {}{}", path,
                        given.values.size(), terms, problem.transposed ? "rows" : "columns",
                        given.values.size() == problem.outputs() ? fix : "");
    }
    return given.values;
}

// Else every stage would be called wrong, for a sum that no float can hold.
void require_finite_sums(const Problem& problem) {
    Array<double> y(problem.outputs());
    Array<float> magnitudes(problem.outputs());
    multiply_exactly(problem, y, magnitudes);
    // Kernels add up u8 codes, and apply the scale at the end.
    const float limit = std::numeric_limits<float>::max() * std::min(problem.matrix.scale, 1.0F);
    const float* largest = std::ranges::max_element(magnitudes);
    if (*largest > limit) {
        throw bad_input(
            "the sum over {} {} can pass the range of a 32-bit float; scale the matrix or the "
            "vector down",
            problem.transposed ? "column" : "row", largest - magnitudes.data() + 1);
    }
}

}  // namespace

Problem make_problem(const Request& request) {
    Problem problem;
    problem.matrix = requested_matrix(request);
    problem.transposed = request.options.has("transpose");
    problem.planned = {problem.matrix.rows, problem.matrix.pitch};
    problem.x = requested_vector(request, problem);
    if (request.input || request.options.has("vector")) {
        require_finite_sums(problem);
    }
    return problem;
}

Problem integer_problem(Extent extent, Storage storage, bool transposed) {
    const auto integers = [](std::size_t count, std::uint64_t seed) {
        return generate(count, [seed](std::size_t i) {
            const int draw = static_cast<int>(random_bits(seed, i) % 14) - 7;
            return draw < 0 ? draw : draw + 1;
        });
    };
    const auto [rows, columns] = extent;
    return {.matrix = store({rows, columns, columns, storage}, integers(rows * columns, 1)),
            .x = integers(transposed ? extent.rows : extent.columns, 2),
            .transposed = transposed,
            .exact = true,
            .planned = extent};
}

}  // namespace bemap::matvec
