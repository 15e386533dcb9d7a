#include "common/mesh/loops/kernel_text.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/mesh/loops/body_errors.hpp"

namespace bemap::mesh {
namespace {

constexpr const char* generated_name = "generated.cl";

// Only the kernel itself takes `restrict`: Oclgrind cannot run what inlining makes of it.
constexpr std::string_view kernel_template = R"(// A loop over {over}.

#define TILE {tile}
#define ITEMS {items}
#define MESH_BATCH {batch}
#define MESH_REGULAR_LISTS {regular:d}
#include "mesh_ahead.h"
#include "mesh_batches.h"

{types}

#define MESH_PARAMETERS(RESTRICT) \
    {parameters}
#define MESH_ARGUMENTS {arguments}

typedef struct {{
{members}}} MeshValues;

INLINE MeshValues mesh_gather(const MeshRow mesh_row, MESH_PARAMETERS()) {{
    MeshValues mesh_values;
{gather}    return mesh_values;
}}
{helpers}
INLINE MeshValues mesh_visit(const MeshRow mesh_row, MeshValues mesh_values, MESH_PARAMETERS()) {{
{before}    do {{
{body}{after}    return mesh_values;
}}

INLINE void mesh_run(const MeshRow mesh_first, const uint mesh_rows, const uint mesh_count,
                     MESH_PARAMETERS()) {{
    MeshValues mesh_batch[MESH_BATCH];
    MESH_EACH_ROW(mesh_batch[mesh_item] = mesh_gather(mesh_row, MESH_ARGUMENTS))
    MESH_EACH_ROW(mesh_batch[mesh_item] = mesh_visit(mesh_row, mesh_batch[mesh_item], MESH_ARGUMENTS))
{stores}{hints}}}

__kernel GROUP_SIZE({group}, 1) void {function}(const uint mesh_count, MESH_PARAMETERS(restrict)) {{
    {walk}(mesh_count, mesh_run(mesh_first, mesh_rows, mesh_count, MESH_ARGUMENTS))
}}
)";

constexpr std::string_view resume_mark = "#line RESUME\n";

/// The user's text between marks that make the compiler count its lines, and then ours again.
std::string marked(std::string name, const std::string& text) {
    std::ranges::replace_if(
        name, [](char c) { return c == '"' || c == '\\'; }, '_');
    return fmt::format("#line 1 \"{}\"\n{}\n{}", one_line(name), text, resume_mark);
}

void number_resume_marks(std::string& text) {
    for (auto at = text.find(resume_mark); at != std::string::npos; at = text.find(resume_mark)) {
        const auto next_line = std::count(text.data(), &text[at], '\n') + 2;
        text.replace(at, resume_mark.size(),
                     fmt::format("#line {} \"{}\"\n", next_line, generated_name));
    }
}

}  // namespace

Source assemble_kernel(const LoopDefinition& loop, const KernelParts& parts) {
    using fmt::arg;
    std::string text = fmt::format(
        kernel_template, arg("over", shape_of(loop.over).plural), arg("tile", parts.tile),
        arg("items", parts.launch.items), arg("batch", parts.batch),
        arg("regular", parts.has_regular_lists), arg("group", parts.launch.group),
        arg("types", join({parts.types.begin(), parts.types.end()}, "\n")),
        arg("parameters", join(parts.parameters, ", \\\n    ")),
        arg("arguments", join(parts.arguments, ", ")), arg("members", parts.members),
        arg("gather", parts.gather),
        arg("helpers", loop.helpers.empty() ? "" : marked(helpers_name, loop.helpers)),
        arg("before", parts.before),
        arg("body", marked(loop.name, parts.body + "\n    } while (0);")),
        arg("after", parts.after), arg("stores", parts.stores),
        arg("walk", parts.is_backward ? "MESH_FOR_EACH_BACKWARD" : "MESH_FOR_EACH_BATCH"),
        arg("hints", parts.hints), arg("function", loop_function));
    number_resume_marks(text);
    return {.text = std::move(text), .name = generated_name};
}

}  // namespace bemap::mesh
