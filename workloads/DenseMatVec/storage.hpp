#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>

#include "common/base/array.hpp"

namespace bemap::matvec {

/// Loops over fewer elements than this are done before other threads would wake.
constexpr std::size_t least_for_threads = 256 * kibibyte;

/// The value of each is the size of an element in bytes.
enum class Storage { f32 = 4, f16 = 2, u8 = 1 };

[[nodiscard]] constexpr std::size_t element_bytes(Storage storage) {
    return static_cast<std::size_t>(storage);
}
[[nodiscard]] std::string to_string(Storage storage);

/// The bits of the nearest half, ties to even, for a magnitude below 65520.
[[nodiscard]] std::uint16_t to_half(float value);

/// The value of a finite half.
[[nodiscard]] inline float from_half(std::uint16_t bits) {
    const std::uint32_t moved = (bits & 0x8000U) << 16 | (bits & 0x7fffU) << 13;
    return std::bit_cast<float>(moved) * 0x1p112F;  // the difference of the exponents' biases
}

/// A row-major matrix, as the device holds it.
struct StoredMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t pitch = 0;  // elements from one row to the next; zero bits fill the gap
    Storage storage = Storage::f32;
    Bytes elements;
    // A u8 code stands for scale * (code - zero).
    float scale = 1;
    float zero = 0;
    double rounding_error = 0;  // the most that storing changed an element

    [[nodiscard]] bool worth_threads() const { return rows * columns > least_for_threads; }

    [[nodiscard]] double value(float element) const { return element; }
    [[nodiscard]] double value(std::uint16_t element) const { return from_half(element); }
    [[nodiscard]] double value(std::uint8_t code) const { return (code - double{zero}) * scale; }

    /// Calls `use` with a pointer to the elements in their own type.
    template <class Use>
    auto visit(const Use& use) const {
        return storage == Storage::f32   ? use(elements.as<float>().data())
               : storage == Storage::f16 ? use(elements.as<std::uint16_t>().data())
                                         : use(elements.as<std::uint8_t>().data());
    }

    auto members() {
        return std::tie(rows, columns, pitch, storage, elements, scale, zero, rounding_error);
    }
};

/// Gives a matrix its elements: finite values, rounded to its storage. Throws bad_input for one
/// beyond its range.
[[nodiscard]] StoredMatrix store(StoredMatrix blank, const Array<float>& values);

/// The same for values drawn from [-1, 1), which take no memory but the result's.
[[nodiscard]] StoredMatrix store_uniform(const StoredMatrix& blank, std::uint64_t seed);

}  // namespace bemap::matvec
