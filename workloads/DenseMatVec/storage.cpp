#include "workloads/DenseMatVec/storage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/base/error.hpp"

namespace bemap::matvec {
namespace {

constexpr float half_overflow = 65520;  // the least magnitude that rounds to infinity
constexpr double largest_code = 255;

struct ValueRange {
    float low = 0;  // the range always holds 0
    float high = 0;
    bool whole_numbers = true;
};

// Ties go to even, for a magnitude below 2^51. Unlike std::rint, this needs no library call.
double nearest_integer(double value) {
    return value + 0x1.8p52 - 0x1.8p52;
}

// Here and below, `source(i)` is the value of element i, counted along the rows without padding.
template <class Source>
ValueRange range_of(const Source& source, const StoredMatrix& stored) {
    float low = 0;
    float high = 0;
    bool whole = true;
#pragma omp parallel for reduction(min : low) reduction(max : high) reduction(&& : whole) \
    if (stored.worth_threads())
    for (std::size_t i = 0; i < stored.rows * stored.columns; ++i) {
        const float value = source(i);
        low = std::min(low, value);
        high = std::max(high, value);
        whole = whole && nearest_integer(value) == value;
    }
    return {low, high, whole};
}

template <class Source, class Encode>
void encode_all(Source source, StoredMatrix& stored, Encode encode) {
    Array<decltype(encode(0.0F))> elements(stored.rows * stored.pitch);
    double error = 0;
#pragma omp parallel for collapse(2) reduction(max      \
                                               : error) \
    firstprivate(source, encode, stored) if (stored.worth_threads())
    for (std::size_t row = 0; row < stored.rows; ++row) {
        for (std::size_t column = 0; column < stored.columns; ++column) {
            const float value = source(row * stored.columns + column);
            const auto element = encode(value);
            elements[row * stored.pitch + column] = element;
            error = std::max(error, std::abs(stored.value(element) - value));
        }
    }
    stored.elements = elements.template as<std::byte>();
    stored.rounding_error = error;
}

void require_halves(const Array<float>& values, std::size_t columns) {
    const float* beyond =
        std::ranges::find_if(values, [](float value) { return std::abs(value) >= half_overflow; });
    if (beyond != values.end()) {
        const std::size_t index = beyond - values.begin();
        throw bad_input(
            "row {}, column {} of the matrix is {}, and f16 ends at 65504; scale the matrix or use "
            "--storage f32",
            index / columns + 1, index % columns + 1, *beyond);
    }
}

// Zero has a code of its own, so a sparse matrix stays sparse, and whole numbers that fit are kept.
template <class Source>
void store_codes(const Source& source, StoredMatrix& stored) {
    const ValueRange range = range_of(source, stored);
    const double step = (double{range.high} - range.low) / largest_code;
    stored.scale = range.whole_numbers && step <= 1
                       ? 1
                       : std::max(static_cast<float>(step), std::numeric_limits<float>::min());
    const double codes_a_unit = 1.0 / stored.scale;
    const double zero = nearest_integer(-range.low * codes_a_unit);
    stored.zero = static_cast<float>(zero);
    encode_all(source, stored, [=](float value) {
        const double code = nearest_integer(value * codes_a_unit) + zero;
        return static_cast<std::uint8_t>(std::clamp(code, 0.0, largest_code));
    });
}

template <class Source>
StoredMatrix store_from(StoredMatrix stored, const Source& source) {
    if (stored.storage == Storage::f32) {
        encode_all(source, stored, [](float value) { return value; });
    } else if (stored.storage == Storage::f16) {
        encode_all(source, stored, [](float value) { return to_half(value); });
    } else {
        store_codes(source, stored);
    }
    return stored;
}

}  // namespace

std::string to_string(Storage storage) {
    return storage == Storage::f32 ? "f32" : storage == Storage::f16 ? "f16" : "u8";
}

std::uint16_t to_half(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t sign = bits >> 16 & 0x8000U;
    if (std::abs(value) < 0x1p-14F) {  // subnormal halves are the multiples of 2^-24
        return sign | static_cast<std::uint32_t>(nearest_integer(std::abs(value) * 0x1p24));
    }
    const std::uint32_t rebiased = (bits & 0x7fffffffU) - (112U << 23);
    return sign | (rebiased + 0xfffU + (rebiased >> 13 & 1U)) >> 13;
}

StoredMatrix store(StoredMatrix blank, const Array<float>& values) {
    if (blank.storage == Storage::f32 && blank.pitch == blank.columns) {
        blank.elements = values.as<std::byte>();
        return blank;
    }
    if (blank.storage == Storage::f16) {
        require_halves(values, blank.columns);
    }
    return store_from(blank, [from = values.data()](std::size_t i) { return from[i]; });
}

StoredMatrix store_uniform(const StoredMatrix& blank, std::uint64_t seed) {
    return store_from(blank, [seed](std::size_t i) {
        return static_cast<float>(random_uniform(seed, i, -1, 1));
    });
}

}  // namespace bemap::matvec
