#include "common/mesh/loops/generator.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "common/mesh/loops/body.hpp"

namespace bemap::mesh {
namespace {

std::string type_arguments(const FieldType& type) {
    return fmt::format("{}, {}, {}", type.name(), type.scalar, type.width);
}

std::string links_name(Kind kind) {
    return fmt::format("mesh_{}", shape_of(kind).plural);
}

/// A GPU's few rows are one batch. A CPU's long run goes four at a time, which lets it stream its
/// stores, unless the loop spends its time in lists.
std::size_t batch_for(std::size_t items, bool has_lists) {
    if (items <= 8) {
        return items;
    }
    return items % 4 == 0 && !has_lists ? 4 : 1;
}

std::map<Kind, ListedFields> listed_fields(const std::vector<Access>& accesses) {
    std::map<Kind, ListedFields> kinds;
    for (const Access& access : accesses) {
        if (access.reach == Reach::list) {
            const FieldType& type = access.store->type();
            ListedFields& listed =
                kinds.emplace(access.store->kind(), ListedFields{.scale = 0}).first->second;
            listed.scale = std::gcd(listed.scale, type.width);
            listed.row_bytes = std::max(listed.row_bytes, type.bytes());
        }
    }
    return kinds;
}

class Generator {
public:
    Generator(Domain& domain, const LoopDefinition& loop, const std::vector<Access>& accesses)
        : domain_(domain),
          loop_(loop),
          body_(prepare_body(loop, accesses)),
          has_lists_(std::ranges::count(accesses, Reach::list, &Access::reach) > 0) {
        // Elements follow their last vertex, so a walk from the end meets new ones in order, as a
        // CPU's prefetcher likes them.
        parts_.is_backward = has_lists_ && domain.settings().tile == 1;
        if (parts_.is_backward) {
            listed_ = listed_fields(accesses);
        }
        std::set<Kind> linked;
        for (const Access& access : accesses) {
            if (access.reach != Reach::own && linked.insert(access.store->kind()).second) {
                open_links(access.store->kind());
            }
        }
        for (const Access& access : accesses) {
            bind_field(access);
        }
        for (const auto& [name, value] : loop.parameters) {
            const auto type_of = []<class T>(T) { return parallel::kernel_type<T>(); };
            add_parameter(fmt::format("const {}", std::visit(type_of, value)), name);
        }
    }

    GeneratedKernel finish() {
        const Settings& settings = domain_.settings();
        Launch& launch = result_.launch = has_lists_ ? settings.list_launch : settings.launch;
        launch.group = std::min(launch.group, domain_.device().info().max_group_size);
        parts_.tile = settings.tile;
        parts_.launch = launch;
        parts_.batch = parts_.is_backward ? 1 : batch_for(launch.items, has_lists_);
        parts_.body = body_.text;
        result_.source = assemble_kernel(loop_, parts_);
        return std::move(result_);
    }

private:
    void add_parameter(const std::string& type, const std::string& name) {
        parts_.parameters.push_back(type + ' ' + name);
        parts_.arguments.push_back(name);
    }

    void add_table(std::string_view type, const std::string& name, const Memory& table) {
        add_parameter(fmt::format("__global const {}* RESTRICT", type), name);
        result_.tables.push_back(table);
    }

    [[nodiscard]] const DeviceLinks& links_to(Kind kind) {
        return domain_.links(loop_.over, kind, body_.slots_used.contains(kind), listed_[kind]);
    }

    /// Finds the row's links to one kind, which all fields of that kind share.
    void open_links(Kind kind) {
        const DeviceLinks& links = links_to(kind);
        const std::string name = links_name(kind);
        // Sides are gathered before the body, and lists as the body asks for them.
        std::string& code = links.degree > 0 ? parts_.gather : parts_.before;
        if (links.degree > 0) {
            code += fmt::format("    const size_t {}_start = MESH_TILED((size_t)mesh_row, {});\n",
                                name, links.degree);
        } else {
            add_table("uint", name + "_starts", links.tile_starts);
            add_table("uint", name + "_degrees", links.degrees);
            parts_.has_regular_lists &= links.is_regular;
            code += fmt::format(
                "    const size_t {0}_start = mesh_list_start({0}_starts, mesh_row);\n", name);
        }
        if (links.is_narrow) {
            add_table("ushort", name + "_codes", links.targets);
            add_table("uint4", name + "_blocks", links.blocks);
            add_table("uint", name + "_far", links.far);
            parts_.hints += fmt::format(
                "    mesh_request_links({0}_codes, {0}_blocks, {0}_far, {1}, mesh_first, "
                "mesh_count);\n",
                name, links.degree);
            code += fmt::format(
                "    const MeshNarrowRow {0} = mesh_narrow_row(\n"
                "        {0}_codes, {0}_blocks, {0}_far, mesh_row, {0}_start);\n",
                name);
        } else {
            add_table("uint", name + "_targets", links.targets);
            code += fmt::format(
                "    const MeshWideRow {0} = mesh_wide_row({0}_targets, {0}_start);\n", name);
        }
        if (links.hints_per_row > 0) {
            add_table("uint", name + "_hints", links.hints);
        }
        result_.table_bytes += links.bytes;
        if (links.slots && body_.slots_used.contains(kind)) {
            add_table("uchar", name + "_slots", *links.slots);
            result_.table_bytes += links.count;
        }
    }

    void bind_field(const Access& access) {
        const FieldType& type = access.store->type();
        parts_.types.insert(fmt::format("MESH_FIELD_TYPE({})", type_arguments(type)));
        add_parameter(
            fmt::format("__global {}{}* RESTRICT", access.is_written ? "" : "const ", type.scalar),
            "mesh_field_" + access.name);
        if (access.reach == Reach::own) {
            bind_own(access);
        } else if (access.reach == Reach::sides) {
            bind_sides(access);
        } else {
            bind_list(access);
        }
    }

    void bind_own(const Access& access) {
        const std::string type = access.store->type().name();
        parts_.members += fmt::format("    {} {};\n", type, access.name);
        parts_.gather +=
            access.is_read
                ? fmt::format("    mesh_values.{0} = mesh_load_{1}(mesh_field_{0}, mesh_row);\n",
                              access.name, type)
                : fmt::format("    mesh_values.{} = mesh_zero_{}();\n", access.name, type);
        parts_.before += fmt::format("    {2}{1} {0} = mesh_values.{0};\n", access.name, type,
                                     access.is_written ? "" : "const ");
        if (access.is_written) {
            parts_.after += fmt::format("    mesh_values.{0} = {0};\n", access.name);
            parts_.stores +=
                fmt::format("    MESH_{0}_BATCH({1}, mesh_field_{2}, mesh_batch[mesh_item].{2})\n",
                            access.is_read ? "STORE" : "STREAM",
                            type_arguments(access.store->type()), access.name);
        }
    }

    void bind_sides(const Access& access) {
        const DeviceLinks& links = links_to(access.store->kind());
        const std::string type = access.store->type().name();
        parts_.members += fmt::format("    {} {}[{}];\n", type, access.name, links.degree);
        if (links.is_narrow) {
            parts_.hints += fmt::format(
                "    mesh_request_rows(mesh_field_{}, {}, {}_blocks, mesh_first, mesh_count);\n",
                access.name, access.store->type().bytes(), links_name(access.store->kind()));
        }
        for (std::size_t k = 0; k < links.degree; ++k) {
            parts_.gather += fmt::format(
                "    mesh_values.{0}[{1}] = mesh_fetch_{2}(mesh_field_{0}, mesh_{3}_target({4}, "
                "{1}));\n",
                access.name, k, type, links.is_narrow ? "narrow" : "wide",
                links_name(access.store->kind()));
        }
        parts_.before += fmt::format(
            "    const {1}* const {0} = mesh_values.{0};\n    const int {0}_count = {2};\n",
            access.name, type, links.degree);
    }

    void bind_list(const Access& access) {
        const FieldType& type = access.store->type();
        const Kind kind = access.store->kind();
        const std::string links = links_name(kind);
        std::string place = fmt::format(", mesh_wide_target({}, k)", links);
        if (parts_.is_backward) {
            place = fmt::format(" + {} * (size_t)mesh_wide_target({}, k), 0",
                                type.width / listed_[kind].scale, links);
            parts_.before += fmt::format(
                "    mesh_request_listed({2}, mesh_field_{0}, {1}, {2}_hints, {3}, mesh_row);\n",
                access.name, type.bytes(), links, links_to(kind).hints_per_row);
        }
        parts_.before += fmt::format(
            R"(    const int {0}_count = mesh_list_length({1}_starts, {1}_degrees, mesh_row);
#define {0}(k) mesh_fetch_{2}(mesh_field_{0}{3})
#define {0}_slot(k) ((int){1}_slots[{1}_start + (size_t)(k) * TILE])
)",
            access.name, links, type.name(), place);
        parts_.after += fmt::format("#undef {0}\n#undef {0}_slot\n", access.name);
    }

    Domain& domain_;
    const LoopDefinition& loop_;
    Body body_;
    bool has_lists_;
    std::map<Kind, ListedFields> listed_;
    GeneratedKernel result_;
    KernelParts parts_;
};

}  // namespace

GeneratedKernel generate_kernel(Domain& domain, const LoopDefinition& loop,
                                const std::vector<Access>& accesses) {
    return Generator(domain, loop, accesses).finish();
}

}  // namespace bemap::mesh
