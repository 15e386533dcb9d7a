// Gmsh's versions 2.2 and 4.1, as text or binary. An element's reference number is its physical
// group, which version 2 gives with the element and version 4 with its entity of the geometry.

#include <map>

#include "common/mesh/formats/gmsh_scanner.hpp"
#include "common/mesh/formats/node_tags.hpp"
#include "common/mesh/formats/readers.hpp"

namespace bemap::mesh {
namespace {

constexpr ByKind<std::int32_t> gmsh_types{{15, 1, 2, 3, 4, 7, 6, 5}};

class GmshReader {
public:
    explicit GmshReader(const MappedFile& file) : scanner_(file) {}

    MeshData read() {
        const bool has_blocks = scanner_.version() == 4;
        bool has_elements = false;
        for (auto name = scanner_.open_section(); !name.empty(); name = scanner_.open_section()) {
            if (name == "Nodes") {
                has_blocks ? read_blocks(&GmshReader::read_node_block) : read_node_list();
                index_nodes();
            } else if (name == "Elements") {
                has_blocks ? read_blocks(&GmshReader::read_element_block) : read_element_list();
                has_elements = true;
            } else if (name == "Entities" || name == "PartitionedEntities") {
                read_entities(name != "Entities");
            } else if (name == "ParametricNodes") {
                throw scanner_.error(
                    "$ParametricNodes is not handled; save the mesh in version 4.1");
            } else {
                scanner_.skip_section();
                continue;
            }
            scanner_.close_section();
        }
        if (!has_elements) {
            throw scanner_.error("expected $Elements, found the end of the file; is it cut off?");
        }
        return std::move(mesh_);
    }

private:
    /// Reads that many integers. Gives the first, or 0.
    std::int32_t first_of_list(std::uint64_t count) {
        require_room(scanner_, count, least_text_bytes, "tags");
        const std::int32_t first = count > 0 ? scanner_.integer("a tag") : 0;
        for (std::uint64_t i = 1; i < count; ++i) {
            scanner_.integer("a tag");
        }
        return first;
    }

    std::uint64_t count() { return scanner_.size("a count"); }

    void read_entities(bool partitioned) {
        if (partitioned) {
            count();                                          // of partitions
            first_of_list(saturating_product({count(), 2}));  // ghost entities
        }
        const std::array counts{count(), count(), count(), count()};
        for (int dimension = 0; dimension < 4; ++dimension) {
            for (std::uint64_t i = 0; i < counts.at(dimension); ++i) {
                const std::int32_t tag = scanner_.integer("an entity's tag");
                if (partitioned) {
                    first_of_list(2);        // its parent
                    first_of_list(count());  // its partitions
                }
                scanner_.skip_reals(dimension == 0 ? 3 : 6);
                groups_[{dimension, tag}] = first_of_list(count());
                if (dimension > 0) {
                    first_of_list(count());  // its boundary
                }
            }
        }
    }

    void read_blocks(std::uint64_t (GmshReader::*read_block)()) {
        const std::uint64_t blocks = count();
        const std::uint64_t declared = count();
        require_room(scanner_, declared, 2 * least_text_bytes, "nodes or elements");
        scanner_.size("the lowest tag");
        scanner_.size("the highest tag");
        std::uint64_t found = 0;
        for (std::uint64_t block = 0; block < blocks; ++block) {
            found += (this->*read_block)();
        }
        if (found != declared) {
            throw scanner_.error("the section declares {} entries, but holds {}", declared, found);
        }
    }

    Float3 read_position() {
        return {scanner_.coordinate(), scanner_.coordinate(), scanner_.coordinate()};
    }

    void read_node_list() {
        const std::uint64_t nodes = scanner_.leading_count();
        require_room(scanner_, nodes, 4 * least_text_bytes, "nodes");
        for (Float3& position : extend(mesh_.positions, nodes)) {
            tags_.add(scanner_.size("a node's tag"));
            position = read_position();
        }
    }

    std::uint64_t read_node_block() {
        const std::int32_t dimension = scanner_.integer("a dimension");
        scanner_.integer("an entity's tag");
        const bool is_parametric = scanner_.integer("0 or 1") != 0;
        const std::uint64_t nodes = count();
        require_room(scanner_, nodes, 4 * least_text_bytes, "nodes");
        for (std::uint64_t node = 0; node < nodes; ++node) {
            tags_.add(scanner_.size("a node's tag"));
        }
        for (Float3& position : extend(mesh_.positions, nodes)) {
            position = read_position();
            scanner_.skip_reals(is_parametric ? dimension : 0);
        }
        return nodes;
    }

    void index_nodes() {
        constexpr int most_sections = 100;  // each costs a sort of all the nodes so far
        if (++node_sections_ > most_sections) {
            throw scanner_.error("$Nodes comes more than the limit of {} times", most_sections);
        }
        if (const auto twin = tags_.sort()) {
            throw scanner_.error("two of the nodes up to here have the tag {}", *twin);
        }
        mesh_.references[Kind::vertex].resize(mesh_.positions.size());
    }

    Kind read_type() {
        const std::int32_t type = scanner_.integer("an element type");
        for (const Kind kind : all_kinds) {
            if (gmsh_types[kind] == type) {
                return kind;
            }
        }
        throw unhandled_elements(scanner_, fmt::format("elements of Gmsh's type {}", type));
    }

    Index read_node() {
        const std::uint64_t tag = scanner_.size("a node's tag");
        const std::optional<Index> vertex = tags_.find(tag);
        if (!vertex) {
            throw scanner_.error("there is no node {}", tag);
        }
        return *vertex;
    }

    /// A point element gives its group to its vertex.
    void read_element(Kind kind, std::int32_t group) {
        if (kind == Kind::vertex) {
            mesh_.references[kind][read_node()] = group;
            return;
        }
        for (std::size_t corner = shape_of(kind).corners; corner > 0; --corner) {
            mesh_.corners[kind].push_back(read_node());
        }
        mesh_.references[kind].push_back(group);
    }

    void read_element_list() {
        std::uint64_t left = scanner_.leading_count();
        require_room(scanner_, left, 4 * least_text_bytes, "elements");
        // In binary, a run of elements shares its type and its number of tags.
        const bool in_runs = scanner_.is_binary();
        while (left > 0) {
            if (!in_runs) {
                scanner_.size("an element's tag");
            }
            const Kind kind = read_type();
            const std::uint64_t run = in_runs ? count() : 1;
            if (run > left) {
                throw scanner_.error("{} elements follow, but only {} were declared", run, left);
            }
            const std::uint64_t tags = count();
            for (std::uint64_t element = 0; element < run; ++element) {
                if (in_runs) {
                    scanner_.size("an element's tag");
                }
                read_element(kind, first_of_list(tags));
            }
            left -= run;
        }
    }

    std::uint64_t read_element_block() {
        const std::int32_t dimension = scanner_.integer("a dimension");
        const std::int32_t group = groups_[{dimension, scanner_.integer("an entity's tag")}];
        const Kind kind = read_type();
        const std::uint64_t elements = count();
        require_room(scanner_, elements, (shape_of(kind).corners + 1) * least_text_bytes,
                     "elements");
        for (std::uint64_t element = 0; element < elements; ++element) {
            scanner_.size("an element's tag");
            read_element(kind, group);
        }
        return elements;
    }

    GmshScanner scanner_;
    NodeTags tags_;
    int node_sections_ = 0;
    std::map<std::pair<std::int32_t, std::int32_t>, std::int32_t> groups_;  // by dimension and tag
    MeshData mesh_;
};

}  // namespace

MeshData read_gmsh(const MappedFile& file) {
    return GmshReader(file).read();
}

}  // namespace bemap::mesh
