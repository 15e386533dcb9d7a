#include "common/parallel/sort.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "common/base/error.hpp"
#include "common/parallel/scan.hpp"

namespace bemap::parallel {
namespace {

constexpr std::size_t digit_bits = 8;
constexpr std::size_t digits = std::size_t{1} << digit_bits;
// Up to this many, a wide group adds up the tiles' counts sooner than a scan could be launched.
constexpr std::size_t few_tiles = 32;

/// The pairs that one group moves.
std::size_t tile_size(const Workspace& workspace, std::size_t count, std::size_t pair_bytes) {
    const DeviceInfo& device = workspace.device().info();
    if (count > std::numeric_limits<std::uint32_t>::max()) {
        throw unsupported("cannot sort {} pairs: the limit is 2^32 - 1", count);
    }
    if (workspace.group() == 1) {
        return std::max<std::size_t>(ceil_div(count, 4 * device.compute_units), 4096);
    }
    constexpr std::size_t counter_bytes = 12 * kibibyte;
    const std::size_t room = std::clamp(device.local_memory, 16 * kibibyte, 44 * kibibyte);
    return (room - counter_bytes) / pair_bytes / workspace.group() * workspace.group();
}

template <class Key>
Program build_sort(const Workspace& workspace, std::size_t tile) {
    Source source{.text = "#include \"sort.cl\"\n",
                  .name = "radix_sort.cl",
                  .defines = {{"KEY", std::string(kernel_type<Key>())},
                              {"DIGIT_BITS", std::to_string(digit_bits)},
                              {"GROUP", std::to_string(workspace.group())}}};
    if (workspace.group() > 1) {
        source.defines["ITEMS"] = std::to_string(tile / workspace.group());
        source.defines["FEW_TILES"] = std::to_string(few_tiles);
    }
    return workspace.device().build(source);
}

bool passes_are_odd(std::size_t bits) {
    return ceil_div(bits, digit_bits) % 2 == 1;
}

/// Each pass moves the pairs to the other side.
template <class Key>
Step run_passes(const Workspace& workspace, Pairs<Key> from, Pairs<Key> to, std::size_t bits) {
    const std::size_t count = from.keys.size();
    const std::size_t tile = tile_size(workspace, count, sizeof(Key) + sizeof(std::uint32_t));
    if (from.values.size() != count || to.keys.size() != count || to.values.size() != count) {
        throw failure("cannot sort {} keys with buffers of another length", count);
    }
    if (bits > 8 * sizeof(Key)) {
        throw failure("cannot sort {}-bit keys by {} bits", 8 * sizeof(Key), bits);
    }

    const Program program = build_sort<Key>(workspace, tile);
    const std::size_t group = workspace.group();
    const std::size_t tiles = ceil_div(count, tile);
    const auto places = workspace.scratch<std::uint32_t>(digits * tiles);
    const bool scanned = group == 1 || tiles > few_tiles;
    const Step scan_places = scan(workspace, places, places);
    std::vector<Step> steps;
    // Passes share the bits evenly, since fewer digits give longer runs to write.
    std::uint32_t shift = 0;
    for (std::size_t passes = ceil_div(bits, digit_bits); passes > 0; --passes) {
        const std::size_t width = ceil_div(bits - shift, passes);
        const std::uint32_t mask = (1U << width) - 1;
        if (scanned || tiles > 1) {
            steps.push_back(
                program.kernel("count_digits", from.keys, count, tile, shift, mask, places)
                    .over(tiles * group, group));
        }
        if (scanned) {
            steps.push_back(scan_places);
        }
        steps.push_back(program
                            .kernel("move_pairs", from.keys, from.values, count, tile, shift, mask,
                                    places, to.keys, to.values)
                            .over(tiles * group, group));
        std::swap(from, to);
        shift += width;
    }
    return sequence(std::move(steps));
}

}  // namespace

template <class Key>
Step sort(const Workspace& workspace, const Pairs<Key>& pairs, std::size_t bits,
          const std::optional<Pairs<std::type_identity_t<Key>>>& spare) {
    const std::size_t count = pairs.keys.size();
    const Pairs<Key> other =
        spare ? *spare
              : Pairs<Key>{workspace.scratch<Key>(count), workspace.scratch<std::uint32_t>(count)};
    const Step passes = run_passes(workspace, pairs, other, bits);
    const Step copy_back = [&device = workspace.device(), other, pairs] {
        device.copy(other.keys, pairs.keys);
        device.copy(other.values, pairs.values);
    };
    return passes_are_odd(bits) ? sequence({passes, copy_back}) : passes;
}

template <class Key>
Sorting<Key> sort_into(const Workspace& workspace, const Pairs<Key>& result, std::size_t bits,
                       const Pairs<Key>& spare) {
    const bool odd = passes_are_odd(bits);
    const Pairs<Key>& input = odd ? spare : result;
    return {input, run_passes(workspace, input, odd ? result : spare, bits)};
}

template Step sort(const Workspace&, const Pairs<std::uint32_t>&, std::size_t,
                   const std::optional<Pairs<std::uint32_t>>&);
template Step sort(const Workspace&, const Pairs<std::uint64_t>&, std::size_t,
                   const std::optional<Pairs<std::uint64_t>>&);
template Sorting<std::uint32_t> sort_into(const Workspace&, const Pairs<std::uint32_t>&,
                                          std::size_t, const Pairs<std::uint32_t>&);
template Sorting<std::uint64_t> sort_into(const Workspace&, const Pairs<std::uint64_t>&,
                                          std::size_t, const Pairs<std::uint64_t>&);

}  // namespace bemap::parallel
