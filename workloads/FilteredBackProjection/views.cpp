#include "workloads/FilteredBackProjection/views.hpp"

#include <cmath>

namespace bemap::fbp {
namespace {

constexpr int no_row = -1;

View view_at(double radians, const std::array<int, 4>& rows) {
    const auto fixed = [](double value) {
        return static_cast<std::int32_t>(std::lround(value * 0x1p30));
    };
    const double cosine = std::cos(radians);
    const double sine = std::sin(radians);
    return {
        rows, static_cast<float>(cosine), static_cast<float>(sine), {fixed(cosine), fixed(sine)}};
}

}  // namespace

std::vector<View> every_view(const Scan& scan) {
    std::vector<View> views(scan.angles);
    for (std::size_t angle = 0; angle < scan.angles; ++angle) {
        views[angle] = view_at(scan.radians(angle), {static_cast<int>(angle)});
    }
    return views;
}

std::size_t bundle_size(const Scan& scan) {
    return scan.angles % 2 == 0 ? 4 : 2;
}

std::vector<View> symmetric_views(const Scan& scan) {
    const int half_turn = static_cast<int>(scan.angles);
    const int quarter_turn = half_turn / 2;
    std::vector<View> views;
    for (int row = 0; row * bundle_size(scan) <= scan.angles; ++row) {
        const bool own_mirror = row == 0 || row * bundle_size(scan) == scan.angles;
        views.push_back(view_at(scan.radians(row),
                                {row, own_mirror ? no_row : half_turn - row, quarter_turn + row,
                                 own_mirror ? no_row : quarter_turn - row}));
    }
    return views;
}

}  // namespace bemap::fbp
