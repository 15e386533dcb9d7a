// A counting sort in two steps: into buckets of neighbouring keys, and then within each bucket,
// whose counts fit a core's cache.

#include "common/mesh/topology/rank.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "common/base/arithmetic.hpp"
#include "common/platform/bulk_vector.hpp"

namespace bemap::mesh {
namespace {

constexpr std::size_t buckets = 512;
constexpr std::size_t piece_keys = 1 << 18;

struct KeyAt {
    Index key;
    Index place;
};

void rank_bucket(std::span<const KeyAt> bucket, std::size_t bucket_keys, Index* ranked) {
    const std::size_t mask = bucket_keys - 1;
    Indices next(bucket_keys);
    for (const KeyAt& entry : bucket) {
        ++next[entry.key & mask];
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), Index{0});
    for (const KeyAt& entry : bucket) {
        ranked[next[entry.key & mask]++] = entry.place;
    }
}

}  // namespace

Indices rank_by(std::span<const Index> keys, std::size_t key_count) {
    if (keys.empty()) {
        return {};
    }
    const std::size_t shift = std::bit_width(key_count / buckets);
    const std::size_t pieces = ceil_div(keys.size(), piece_keys);
    // Where each piece of the keys goes in each bucket, bucket after bucket.
    Indices starts(buckets * pieces + 1);
    const auto end_of = [&](std::size_t piece) {
        return std::min(keys.size(), (piece + 1) * piece_keys);
    };
#pragma omp parallel for if (pieces > 1)
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        std::array<Index, buckets> counts{};
        for (std::size_t place = piece * piece_keys; place < end_of(piece); ++place) {
            ++counts[keys[place] >> shift];
        }
        for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
            starts[bucket * pieces + piece] = counts[bucket];
        }
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});

    std::vector<KeyAt> bucketed = bulk_vector<KeyAt>(keys.size());
#pragma omp parallel for if (pieces > 1)
    for (std::size_t piece = 0; piece < pieces; ++piece) {
        std::array<Index, buckets> placed{};
        for (Index place = piece * piece_keys; place < end_of(piece); ++place) {
            const std::size_t bucket = keys[place] >> shift;
            bucketed[starts[bucket * pieces + piece] + placed[bucket]++] = {keys[place], place};
        }
    }

    Indices ranked = bulk_vector<Index>(keys.size());
#pragma omp parallel for schedule(dynamic) if (pieces > 1)
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        const std::size_t first = starts[bucket * pieces];
        rank_bucket(std::span(bucketed).subspan(first, starts[(bucket + 1) * pieces] - first),
                    std::size_t{1} << shift, ranked.data() + first);
    }
    return ranked;
}

}  // namespace bemap::mesh
