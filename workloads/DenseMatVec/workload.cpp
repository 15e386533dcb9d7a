#include <cmath>
#include <limits>

#include "common/io/table_writer.hpp"
#include "harness/workload/registry.hpp"
#include "workloads/DenseMatVec/problem.hpp"

namespace bemap::matvec {
namespace {

// Of an output's magnitude. It is 168 roundings of a float, and no stage passes a term through more
// than about 100 additions that are not compensated.
constexpr double tolerance = 1e-5;

WorkloadInfo matvec_info() {
    WorkloadInfo info{
        .name = "matvec",
        .summary = "Dense matrix times a vector",
        .options = {{"rows", "N", "Rows of the generated matrix", {"-r"}},
                    {"columns", "N", "Columns of the generated matrix", {"-c"}},
                    {"transpose", "", "Multiply by the transpose of the matrix"},
                    {"vector", "FILE", "The vector; default all ones for a matrix from a file"},
                    {"storage",
                     "TYPE",
                     "How the device holds the matrix; default f32",
                     {},
                     {"f32", "f16", "u8"}}},
        .input = "a matrix as .npy, Matrix Market or a table",
        .output_formats = {".csv", ".tsv", ".txt", ".dat", ".npy"},
        .examples = {"--rows 4Mi --columns 16 --stage best --peers", "--storage f16 --transpose",
                     "--input a.mtx --vector x.csv --output y.csv"}};
    for (std::size_t side = 64; side <= 16384; side *= 2) {
        info.sweep.push_back({{"rows", std::to_string(side)}, {"columns", std::to_string(side)}});
    }
    return info;
}

Description describe(const Problem& problem) {
    const StoredMatrix& matrix = problem.matrix;
    std::string title =
        fmt::format("{} x {}, {}", matrix.rows, matrix.columns, to_string(matrix.storage));
    if (matrix.storage != Storage::f32) {
        title += fmt::format(" (rounded by up to {:.2g})", matrix.rounding_error);
    }
    const std::size_t bytes_read = matrix.rows * matrix.columns * element_bytes(matrix.storage) +
                                   problem.terms() * sizeof(float);
    return {.title = problem.transposed ? title + ", transposed" : title,
            .facts = {{"rows", matrix.rows},
                      {"columns", matrix.columns},
                      {"transpose", problem.transposed},
                      {"storage", to_string(matrix.storage)}},
            .cost = {.bytes_read = static_cast<double>(bytes_read),
                     .bytes_written = static_cast<double>(problem.outputs() * sizeof(float)),
                     .flops = 2 * static_cast<double>(matrix.rows * matrix.columns)}};
}

std::vector<Problem> probes(const Problem& problem) {
    std::vector<Extent> extents;
    for (const auto& [outputs, terms] :
         {std::pair<std::size_t, std::size_t>{1, 1}, {37, 53}, {3, 4099}, {131, 3}}) {
        extents.push_back(problem.transposed ? Extent{terms, outputs} : Extent{outputs, terms});
    }
    // Kernels for short rows are made for one length of row.
    if (const std::size_t columns = problem.matrix.columns; columns < 4099) {
        extents.push_back({ceil_div(4099, columns), columns});
    }
    std::vector<Problem> all;
    for (const Extent extent : extents) {
        all.push_back(integer_problem(extent, problem.matrix.storage, problem.transposed));
        all.back().planned = problem.planned;
    }
    return all;
}

void reference(const Problem& problem, Reference& expected) {
    const std::span<double> y = expected.output<float, double>(
        {.name = "y", .shape = {problem.outputs()}, .tolerance = problem.exact ? 0 : tolerance});
    const std::span<float> magnitudes = expected.scales(y.size());
    multiply_exactly(problem, y, magnitudes);
    // A product below the least normal float may be lost whole.
    const auto underflow = static_cast<float>(static_cast<double>(problem.terms()) *
                                              std::numeric_limits<float>::min() / tolerance);
#pragma omp parallel for if (magnitudes.size() > least_for_threads)
    for (float& magnitude : magnitudes) {
        magnitude += underflow;
    }
}

Facts answer(const Problem& problem, const Outputs& outputs) {
    const Array<float> y = outputs.at(0).as<float>();
    double sum_abs = 0;
    for (const float value : y) {
        sum_abs += std::abs(value);
    }
    return {{"first", double{y[0]}},
            {"sum_abs", sum_abs},
            {"rounding_error", problem.matrix.rounding_error}};
}

void write(const Problem& /*problem*/, const Outputs& outputs, const std::filesystem::path& path) {
    write_matrix<float>(path, outputs.at(0).as<float>(), 1);
}

Workload<Problem> define() {
    return {.info = matvec_info(),
            .make = make_problem,
            .describe = describe,
            .probes = probes,
            .reference = reference,
            .answer = answer,
            .write = write,
            .ladder = make_ladder()};
}

}  // namespace
}  // namespace bemap::matvec

BEMAP_REGISTER_WORKLOAD(bemap::matvec::define)
