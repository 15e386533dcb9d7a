#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace bemap::test {

/// The content after one to three edits: a byte changed, a piece dropped or repeated, a number made
/// extreme, or one of `words` put in.
[[nodiscard]] std::string mutated(std::string content, std::span<const std::string> words,
                                  std::uint64_t seed);

}  // namespace bemap::test
