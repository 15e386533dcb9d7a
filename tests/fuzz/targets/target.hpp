#pragma once

#include <string>
#include <string_view>
#include <vector>

// Every parser, as both the seeded mutation test and scripts/fuzz drive it.
namespace bemap::test {

struct FuzzTarget {
    std::string name;
    /// Parses the content and uses the result as a command would.
    void (*read)(std::string_view content);
    /// Sound inputs to start from.
    std::vector<std::string> samples;
    /// What the samples lack, for mutations to put in.
    std::vector<std::string> words;
};

[[nodiscard]] std::vector<FuzzTarget> file_targets();
[[nodiscard]] std::vector<FuzzTarget> harness_targets();
/// Both.
[[nodiscard]] std::vector<FuzzTarget> fuzz_targets();

/// True for a result, and false for a bad_input of one line. All else is a fault, and is thrown.
bool accepts(const FuzzTarget& target, std::string_view content);

/// Throws a fault unless a result is as it must be.
void require_that(bool holds, const char* claim);

}  // namespace bemap::test
