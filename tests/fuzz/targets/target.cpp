#include "tests/fuzz/targets/target.hpp"

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace bemap::test {

std::vector<FuzzTarget> fuzz_targets() {
    std::vector<FuzzTarget> targets = file_targets();
    for (FuzzTarget& target : harness_targets()) {
        targets.push_back(std::move(target));
    }
    return targets;
}

bool accepts(const FuzzTarget& target, std::string_view content) {
    try {
        target.read(content);
        return true;
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::bad_input ||
            one_line(error.what()) != trim(error.what())) {
            throw;
        }
        return false;
    }
}

void require_that(bool holds, const char* claim) {
    if (!holds) {
        throw failure("it is not true that {}", claim);
    }
}

}  // namespace bemap::test
