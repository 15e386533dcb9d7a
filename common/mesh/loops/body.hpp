#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/mesh/loops/plan.hpp"

namespace bemap::mesh {

/// Throws bad_input unless a body could use the name.
void require_valid_name(const std::string& name);

struct Body {
    /// The user's text, line for line, with `list[k]` turned into `list(k)`:
    /// a list has no fixed size, so it is a macro and no array. Loops over sides and lists are
    /// marked to be unrolled.
    std::string text;
    /// The kinds whose `_slot` it reads.
    std::set<Kind> slots_used;
};

/// Throws bad_input, with the line, for mistakes that a compiler would miss or explain badly.
[[nodiscard]] Body prepare_body(const LoopDefinition& loop, const std::vector<Access>& accesses);

}  // namespace bemap::mesh
