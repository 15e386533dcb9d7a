// What libFuzzer calls. $BEMAP_FUZZ names the target; without it, each target's samples are written
// to a folder of its name.

#include <algorithm>
#include <cstdlib>

#include "common/base/error.hpp"
#include "common/platform/files.hpp"
#include "common/platform/system.hpp"
#include "tests/fuzz/targets/mutation.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace {

bemap::test::FuzzTarget chosen_target;

void write_samples(const bemap::test::FuzzTarget& target) {
    const std::filesystem::path folder = target.name;
    std::filesystem::create_directory(folder);
    for (std::size_t i = 0; i < target.samples.size(); ++i) {
        bemap::write_file(folder / fmt::format("sample-{}", i), target.samples[i]);
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const auto targets = bemap::test::fuzz_targets();
    const auto name = bemap::environment_variable("BEMAP_FUZZ");
    if (!name) {
        std::ranges::for_each(targets, write_samples);
        std::exit(0);
    }
    const auto found = std::ranges::find(targets, *name, &bemap::test::FuzzTarget::name);
    if (found == targets.end()) {
        fmt::print(stderr, "there is no target {}\n", *name);
        std::exit(2);
    }
    chosen_target = *found;
    return 0;
}

/// Our edits, which know numbers and words, take turns with libFuzzer's own.
std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
    return seed % 2 == 0
               ? LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(data), size, most)
               : bemap::test::mutated({data, size}, chosen_target.words, seed).copy(data, most);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    accepts(chosen_target, {data, size});
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
