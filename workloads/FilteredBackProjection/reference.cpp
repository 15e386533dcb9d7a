#include <algorithm>
#include <cmath>

#include "workloads/FilteredBackProjection/problem.hpp"

namespace bemap::fbp {
namespace {

/// The rows of the slice that take an angle's samples together, while those are in the cache.
constexpr std::size_t band_rows = 32;

std::vector<double> filter_rows(const Problem& problem) {
    const std::size_t detectors = problem.scan.detectors;
    // Apart from the middle one, only taps at odd distances count. So each sample adds a contiguous
    // run of these to the outputs of the other parity.
    const std::size_t furthest = detectors | 1;
    std::vector<double> taps(furthest + 1);
    for (std::size_t distance = 1; distance <= furthest; distance += 2) {
        taps[(furthest - distance) / 2] = taps[(furthest + distance) / 2] = ramp_tap(distance);
    }
    std::vector<double> filtered(problem.scan.samples());
#pragma omp parallel for
    for (std::size_t start = 0; start < filtered.size(); start += detectors) {
        for (const std::size_t parity : {0, 1}) {
            std::vector<double> sums((detectors + 1 - parity) / 2);
            for (std::size_t from = 1 - parity; from < detectors; from += 2) {
                const double sample = problem.sinogram[start + from];
                const double* run = &taps[(furthest + parity - from) / 2];
#pragma omp simd
                for (std::size_t k = 0; k < sums.size(); ++k) {
                    sums[k] += sample * run[k];
                }
            }
            for (std::size_t to = parity; to < detectors; to += 2) {
                filtered[start + to] = sums[to / 2] + ramp_tap(0) * problem.sinogram[start + to];
            }
        }
    }
    return filtered;
}

/// Between two samples, a filtered row is `intercept + slope * position`.
struct Line {
    double intercept;
    double slope;
};

void backproject_band(const Scan& scan, std::span<const double> filtered, std::size_t first_row,
                      std::span<double> band) {
    const int side = static_cast<int>(scan.detectors);
    const int middle = static_cast<int>(scan.middle());
    const double weight = std::numbers::pi / static_cast<double>(scan.angles);
    // No pixel projects further than this beyond an end of the detector, where all is zero.
    const int margin = side + 1;
    std::vector<Line> lines(side + 2 * margin);
    std::vector<double> offsets(side);
    std::ranges::fill(band, 0);
    for (std::size_t angle = 0; angle < scan.angles; ++angle) {
        const double* samples = &filtered[angle * side];
        for (int left = -1; left < side; ++left) {
            const double value = left < 0 ? 0 : weight * samples[left];
            const double slope = (left + 1 < side ? weight * samples[left + 1] : 0) - value;
            lines[margin + left] = {value - slope * (margin + left), slope};
        }
        const double cosine = std::cos(scan.radians(angle));
        const double sine = std::sin(scan.radians(angle));
        for (int column = 0; column < side; ++column) {
            offsets[column] = margin + scan.center + (column - middle) * cosine;
        }
        int row = static_cast<int>(first_row);
        for (double* sums = band.data(); sums != band.data() + band.size(); sums += side, ++row) {
            const double rise = (row - middle) * sine;
#pragma omp simd
            for (int column = 0; column < side; ++column) {
                const double position = offsets[column] - rise;
                const Line& line = lines[static_cast<int>(position)];
                sums[column] += line.intercept + line.slope * position;
            }
        }
    }
}

}  // namespace

double ramp_tap(std::size_t distance) {
    const double turns = std::numbers::pi * static_cast<double>(distance);
    return distance == 0 ? 0.25 : distance % 2 == 1 ? -1 / (turns * turns) : 0;
}

void reconstruct(const Problem& problem, std::span<double> slice) {
    const Scan& scan = problem.scan;
    const std::vector<double> filtered = filter_rows(problem);
#pragma omp parallel for schedule(dynamic)
    for (std::size_t row = 0; row < scan.detectors; row += band_rows) {
        const std::size_t rows = std::min(band_rows, scan.detectors - row);
        backproject_band(scan, filtered, row,
                         slice.subspan(row * scan.detectors, rows * scan.detectors));
    }
}

}  // namespace bemap::fbp
