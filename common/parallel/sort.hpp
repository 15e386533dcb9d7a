#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "common/parallel/workspace.hpp"

namespace bemap::parallel {

/// Keys of std::uint32_t or std::uint64_t, each with a value such as its first place.
template <class Key>
struct Pairs {
    Buffer<Key> keys;
    Buffer<std::uint32_t> values;
};

/// A step that sorts fewer than 2^32 pairs in place by the lowest `bits` bits of their keys. Equal
/// keys keep their order. It overwrites as many `spare` pairs, by default from the workspace.
template <class Key>
[[nodiscard]] Step sort(const Workspace& workspace, const Pairs<Key>& pairs,
                        std::size_t bits = 8 * sizeof(Key),
                        const std::optional<Pairs<std::type_identity_t<Key>>>& spare = {});

template <class Key>
struct Sorting {
    Pairs<Key> input;
    Step step;
};

/// The same sort for a caller that can write the pairs wherever `input` says, which is `result` or
/// `spare`. That saves a copy when the passes are odd in number.
template <class Key>
[[nodiscard]] Sorting<Key> sort_into(const Workspace& workspace, const Pairs<Key>& result,
                                     std::size_t bits, const Pairs<Key>& spare);

}  // namespace bemap::parallel
