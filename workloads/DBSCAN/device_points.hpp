#pragma once

#include <cstdint>

#include "workloads/DBSCAN/problem.hpp"

namespace bemap::dbscan {

/// Mirrors Rules in points.h.
struct Rules {
    double eps_squared;
    float float_eps_squared;
    float float_doubt;
    std::uint32_t count;
    std::uint32_t dimensions;
    std::uint32_t min_points;
    std::uint32_t padding = 0;
};

/// What every stage starts and ends with. Making it sets the defines that points.h needs.
struct DevicePoints {
    DevicePoints(const Problem& problem, StageContext& stage);

    /// A launch with a work-item a point.
    [[nodiscard]] Step for_each(const Kernel& kernel) const {
        return kernel.over(rules.count, group);
    }

    Rules rules;
    std::size_t group;
    std::size_t point_bytes;  // of a Point in points.h
    Memory coordinates;
    Buffer<std::int32_t> labels;
    Buffer<std::int32_t> core_count;
};

/// The set of numbers of bit_ranks.h.
struct BitRanks {
    BitRanks(StageContext& stage, std::size_t numbers);

    Buffer<std::uint32_t> words;
    Buffer<std::uint32_t> ranks;
};

/// The step of numbering.h, which leaves the clusters' first points in `marks`, which must be
/// empty. It also counts the core points.
[[nodiscard]] Step number_clusters(StageContext& stage, const DevicePoints& points,
                                   const Buffer<std::uint32_t>& parents,
                                   const Buffer<std::uint32_t>& firsts, const BitRanks& marks);

/// How many pairs of points a stage may test in one pass, for it to take seconds and not minutes.
[[nodiscard]] double pair_limit(const DeviceInfo& device);

}  // namespace bemap::dbscan
