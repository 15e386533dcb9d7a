#include "workloads/FilteredBackProjection/problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/io/image_file.hpp"
#include "common/io/table.hpp"
#include "workloads/FilteredBackProjection/projection.hpp"

namespace bemap::fbp {
namespace {

// Beyond this, a float sum over the angles may drift past the tolerance, and indices past 31 bits.
constexpr std::size_t max_side = 16384;
// The reference would take many minutes.
constexpr double max_updates = 0x1p40;
// With the largest value between this and its inverse, floats neither overflow nor lose digits.
constexpr float max_magnitude = 1e25F;

Matrix<float> numbers_of(const Table& table) {
    // Labels may stand at either side, but leaving out a column between would move the detectors.
    const std::vector<std::size_t> numeric = table.numeric_columns();
    std::vector<std::size_t> columns(numeric.back() - numeric.front() + 1);
    std::iota(columns.begin(), columns.end(), numeric.front());
    Matrix<float> matrix = table.matrix<float>(columns);

    const auto magnitude = [](float value) { return std::abs(value); };
    const std::size_t index =
        std::ranges::max_element(matrix.values, {}, magnitude) - matrix.values.begin();
    const float largest = magnitude(matrix.values[index]);
    if (largest > max_magnitude || (largest > 0 && largest < 1 / max_magnitude)) {
        throw bad_input(
            "{}, column {}: the largest magnitude, {}, must lie between {:g} and {:g}; scale the "
            "values",
            table.place(index / matrix.columns), columns[index % matrix.columns] + 1, largest,
            1 / max_magnitude, max_magnitude);
    }
    return matrix;
}

/// An image's brightness, or a table's numbers.
Matrix<float> read_values(const std::filesystem::path& path) {
    const auto admit = [&](std::size_t rows, std::size_t columns) {
        if (std::max(rows, columns) > max_side) {
            throw bad_input("{} has {} rows and {} columns; the limit is {} of each", path.string(),
                            rows, columns, max_side);
        }
    };
    const MappedFile file(path);
    if (looks_like_image(file.content())) {
        return decode_brightness(file.content(), path.string(),
                                 [&](const Image& header) { admit(header.height, header.width); });
    }
    if (file.content().starts_with({"II*\0", 4}) || file.content().starts_with({"MM\0*", 4})) {
        throw bad_input("{} is a TIFF image; convert it to a 16-bit PNG or to .npy", path.string());
    }
    const Table table(file);
    admit(table.rows(), table.columns());
    return numbers_of(table);
}

/// The options, with `angles` and `detectors` for those that are not given.
Scan requested_scan(const Request& request, std::size_t angles, std::size_t detectors) {
    Scan scan{.angles = request.options.count("angles", angles, 1, max_side),
              .detectors = request.options.count("detectors", detectors, 1, max_side)};
    scan.center = request.options.real("center", static_cast<double>(scan.middle()));
    if (scan.center < 0 || scan.center > static_cast<double>(scan.detectors - 1)) {
        throw bad_input("--center {} is off the detector; give a position from 0 to {}",
                        scan.center, scan.detectors - 1);
    }
    if (scan.updates() > max_updates) {
        throw bad_input("{} angles are too many for {} detectors; the limit is {}", scan.angles,
                        scan.detectors, static_cast<std::size_t>(max_updates) / scan.pixels());
    }
    request.require_device_memory({scan.samples() * sizeof(float), scan.pixels() * sizeof(float)});
    return scan;
}

Problem read_sinogram(const Request& request, const std::filesystem::path& path) {
    if (request.options.has("project")) {
        throw bad_input("--project makes the sinogram that --input would give; drop one of them");
    }
    const Matrix<float> sinogram = read_values(path);
    const Scan scan = requested_scan(request, sinogram.rows, sinogram.columns);
    if (scan.angles != sinogram.rows || scan.detectors != sinogram.columns) {
        throw bad_input(
            "{} has {} angles (rows) of {} detectors (columns), not {} of {}; transpose it, or "
            "drop --angles and --detectors",
            path.string(), sinogram.rows, sinogram.columns, scan.angles, scan.detectors);
    }
    return {scan, sinogram.values};
}

}  // namespace

Problem noise_problem(const Scan& scan) {
    Problem problem{scan, Array<float>(scan.samples())};
    for (std::size_t sample = 0; sample < scan.samples(); ++sample) {
        problem.sinogram[sample] = static_cast<float>(random_uniform(scan.angles, sample, -1, 1));
    }
    return problem;
}

Problem make_problem(const Request& request) {
    if (request.input) {
        return read_sinogram(request, *request.input);
    }
    const Arguments& options = request.options;
    if (options.has("project")) {
        const Matrix<float> image = read_values(options.text("project"));
        const std::size_t side =
            options.count("detectors", std::max(image.rows, image.columns), 1, max_side);
        const Scan scan = requested_scan(request, side, side);
        return {scan, project_image(scan, image)};
    }
    const std::size_t side =
        options.count("detectors", request.by_size(12, 256, 2048), 1, max_side);
    const Scan scan = requested_scan(request, side, side);
    return {scan, project_shepp_logan(scan)};
}

std::vector<Problem> make_probes() {
    // In noise every sample and angle counts. The counts of angles leave each remainder by four,
    // on which the symmetric stages depend.
    return {noise_problem({1, 1, 0}), noise_problem({2, 35, 20.75}), noise_problem({3, 6, 0.5}),
            noise_problem({68, 3, 1})};
}

}  // namespace bemap::fbp
